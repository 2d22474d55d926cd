//! People's comments to an agent. An editor hands each over once, inside whichever result comes
//! next, so a request that we make on the agent's behalf must pass on what it picks up.

use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::time::Instant;

use crate::{Call, Editor, EditorError, Method, Params, Picture};

pub const CAPABILITY: &str = "feedback";

/// Well inside the time that a relay or a proxy allows one request.
const LONGEST_REQUEST: Duration = Duration::from_secs(20);

/// Never empty.
pub type Feedback = Vec<Box<RawValue>>;

pub fn in_result(result: &RawValue) -> Option<Feedback> {
    #[derive(Deserialize)]
    struct Carrier {
        feedback: Feedback,
    }
    serde_json::from_str::<Carrier>(result.get())
        .ok()
        .map(|it| it.feedback)
        .filter(|it| !it.is_empty())
}

pub fn add_to_picture(picture: &mut Picture, feedback: Option<Feedback>) {
    if let Some(Ok(list)) = feedback.as_ref().map(serde_json::to_string) {
        picture.description += &format!("\n{{\"feedback\":{list}}}");
    }
}

/// Returns at the first comment, or at once from an editor that has no comments to give.
pub async fn wait_for(
    editor: &dyn Editor,
    wait: Duration,
    call: &Call,
) -> Result<Option<Feedback>, EditorError> {
    let deadline = Instant::now() + wait;
    loop {
        let piece = deadline.saturating_duration_since(Instant::now()).min(LONGEST_REQUEST);
        let params = Params::from_iter([("wait".to_owned(), piece.as_secs_f64().into())]);
        let found = match editor.request(Method::Feedback, params, call).await {
            Err(error) if error.rpc_code == EditorError::UNKNOWN_METHOD => return Ok(None),
            result => in_result(&result?),
        };
        if found.is_some() || piece < LONGEST_REQUEST {
            return Ok(found);
        }
        // An editor that answers early must not be asked in a tight loop.
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
}

/// Asking for comments without waiting for any does not keep an invitation alive.
pub fn is_glance(method: Method, params: &Params) -> bool {
    method == Method::Feedback
        && params.get("wait").and_then(|wait| wait.as_f64()).is_none_or(|wait| wait <= 0.0)
}
