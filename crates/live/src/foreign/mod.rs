//! `live-v1` on the side that asks: an editor in another process, whoever made it.

mod invited;
mod reply;
mod socket;

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use async_trait::async_trait;
use base64::{Engine, engine::general_purpose::STANDARD};
use easel_error::{Code, Error};
use easel_mcp::{ClientReport, MAX_MESSAGE_BYTES};
use easel_render::{Cancel, CancelOnDrop, Images};
use serde::{Deserialize, Serialize};
use serde_json::{json, value::RawValue};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;

pub use invited::{Invited, http_client, read_reply};
pub use reply::RpcReply;
pub use socket::{EditorSocket, POLICY_VIOLATION, close, first_frame, with_limits};

use crate::{
    Call, Editor, Look, Method, Params, Picture, Reply, feedback,
    protocol::{DocumentGuard, EXPORT, Feedback, Identity, PICTURE},
    status::{Status, Surface},
};

pub const MAX_REPLY_BYTES: usize = 16 * 1024 * 1024;
pub const REPLY_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Outgoing<'a> {
    pub method: Method,
    pub params: Params,
    pub client: Option<&'a ClientReport>,
}

impl Outgoing<'_> {
    /// The request as JSON-RPC. One over the limit is refused here, since an editor would hang up on it.
    pub fn encode(&self, id: u64) -> Result<String, Error> {
        #[derive(Serialize)]
        struct Request<'a> {
            jsonrpc: &'a str,
            id: u64,
            method: &'a str,
            params: &'a Params,
            #[serde(skip_serializing_if = "Option::is_none")]
            _meta: Option<Params>,
        }
        let (method, _meta) = (self.method.name(), self.client.map(ClientReport::to_meta));
        let request = Request { jsonrpc: "2.0", id, method, params: &self.params, _meta };
        let text = serde_json::to_string(&request).map_err(Error::unavailable)?;
        if text.len() > MAX_MESSAGE_BYTES {
            let message =
                "A request may be 4 MiB at most. Split the edit, or send a smaller picture.";
            return Err(Error::new(Code::RequestTooLarge, message));
        }
        Ok(text)
    }
}

/// Carries one request to an editor and its result back.
#[async_trait]
pub trait Transport: Send + Sync {
    async fn exchange(&self, request: Outgoing<'_>) -> Result<Box<RawValue>, Error>;
}

/// Reads the result of `hello` or of a read.
pub fn identity_in(result: &RawValue) -> Result<Identity, Error> {
    serde_json::from_str(result.get()).map_err(|_| unreadable())
}

pub struct ForeignEditor<T> {
    pub transport: T,
    identity: OnceLock<Identity>,
}

impl<T: Transport> ForeignEditor<T> {
    pub fn new(transport: T) -> Self {
        Self { transport, identity: OnceLock::new() }
    }

    pub fn identity(&self) -> Option<&Identity> {
        self.identity.get()
    }

    pub async fn ask(
        &self,
        method: Method,
        mut params: Params,
        call: &Call,
    ) -> Result<Box<RawValue>, Error> {
        let identity = self.identity();
        if method == Method::Feedback && identity.is_some_and(|it| !it.lists(feedback::CAPABILITY))
        {
            let message = "This editor has no comments to give.";
            return Err(Error::new(Code::UnknownMethod, message));
        }
        let exports = method == Method::Get && params.contains_key(EXPORT);
        self.check_export(exports)?;
        // If the person has opened another document meanwhile, the editor refuses and nothing lands there.
        if let Some(id) =
            identity.and_then(|it| it.document_id.as_deref()).filter(|_| method != Method::Hello)
        {
            params.entry(DocumentGuard::KEY).or_insert(id.into());
        }
        let client = call.client.as_ref().filter(|_| identity.is_none_or(Identity::is_easel));
        let result = self.transport.exchange(Outgoing { method, params, client }).await?;
        if identity.is_none() && matches!(method, Method::Hello | Method::Get) {
            self.identity.set(identity_in(&result)?).ok();
            self.check_export(exports)?;
        }
        Ok(result)
    }

    /// An editor that does not know `export` might read rows instead, as if it had exported.
    fn check_export(&self, exports: bool) -> Result<(), Error> {
        if exports && self.identity().is_some_and(|it| !it.lists(EXPORT)) {
            let message = "This editor cannot export for an agent. Ask the person to export from its own menu.";
            return Err(Error::new(Code::Unsupported, message).at("/export"));
        }
        Ok(())
    }

    /// Learns who the editor is, where another process said hello to it.
    async fn identify(&self, call: &Call) -> Result<Feedback, Error> {
        if self.identity().is_some() {
            return Ok(Feedback::default());
        }
        Ok(self.request(Method::Get, Params::new(), call).await?.feedback())
    }

    /// Asks whether the editor is still there, for a transport that holds no connection open. An editor
    /// that has comments is not asked twice: the request for them, which comes next, shows the same.
    pub async fn probe(&self, surface: Surface, call: &Call) -> Result<Status, Error> {
        if self.identity().is_some_and(|it| !it.lists(feedback::CAPABILITY)) {
            self.request(Method::Context, Params::new(), call).await?;
        }
        let feedback = self.identify(call).await?;
        Ok(Status::connected_to(surface, self.identity().ok_or_else(unreadable)?)?
            .with_feedback(feedback))
    }
}

#[async_trait]
impl<T: Transport> Editor for ForeignEditor<T> {
    async fn request(&self, method: Method, params: Params, call: &Call) -> Result<Reply, Error> {
        self.ask(method, params, call).await.map(Reply::Foreign)
    }

    async fn look(&self, look: &Look, call: &Call) -> Result<Picture, Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Answer {
            Drawn { png: String, description: String },
            Vector { svg: String },
        }
        let picked_up = self.identify(call).await?;
        let mut params = Params::new();
        if self.identity().is_some_and(Identity::is_easel) {
            params.insert(PICTURE.to_owned(), json!(look));
        } else if look.artboard_id.is_some() {
            let message =
                "This editor cannot show one artboard by id. Pass its x, y, w and h as `region`.";
            return Err(Error::new(Code::Unsupported, message).at("/artboardId"));
        }
        let answer = self.ask(Method::Look, params, call).await?;
        let answer = serde_json::from_str(&reply::replace_lone_surrogates(answer.get()));
        let mut picture = match answer.map_err(|_| unreadable())? {
            Answer::Drawn { png, description } => {
                Picture { png: STANDARD.decode(png).map_err(|_| unreadable())?, description }
            }
            Answer::Vector { svg } => draw(svg, look.clone()).await?,
        };
        picked_up.add_to(&mut picture);
        Ok(picture)
    }
}

/// Draws an editor's SVG. Anyone may attach an editor to a public relay, so only a few are drawn at once.
async fn draw(svg: String, look: Look) -> Result<Picture, Error> {
    static DRAWING: Semaphore = Semaphore::const_new(2);
    let turn = DRAWING.acquire().await.map_err(Error::unavailable)?;
    let cancel = Arc::new(Cancel::default());
    let _waiting = CancelOnDrop(cancel.clone());
    let drawn = tokio::task::spawn_blocking(move || {
        let (_turn, fonts) = (turn, easel_fonts::with_system());
        let images = Images::in_memory(fonts.for_pictures(), Handle::current());
        easel_render::look_at_svg(svg, &look, &fonts, &images, &cancel)
    });
    let drawn = drawn.await.map_err(Error::unavailable)?;
    Ok(drawn?)
}

pub fn unreadable() -> Error {
    Error::new(Code::UnreadableReply, "The editor's answer is not what live-v1 describes.")
}

pub fn timed_out() -> Error {
    let message = "The editor did not answer within a minute; its tab may be asleep. \
                   An edit may still land, so repeat it only with the same transactionId.";
    Error::new(Code::EditorTimeout, message)
}
