//! Answers a slow request with its progress first, for a caller that asks for that.

use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use serde::Serialize;
use serde_json::json;
use tokio::sync::watch;

use super::ApiResult;

const JSON_LINES: &str = "application/x-ndjson";
const INTERVAL: Duration = Duration::from_millis(200);

/// With `Accept: application/x-ndjson` the status is 200, and the body has lines of `{progress}`, then one of `{result}` or
/// `{error}`. Otherwise it is the result alone, with `status`. Hanging up drops `work`.
pub(crate) async fn reply_with_progress<P: Serialize + Send + Sync + 'static, T: Serialize>(
    request: &HeaderMap,
    status: StatusCode,
    progress: watch::Receiver<P>,
    work: impl Future<Output = ApiResult<T>> + Send + 'static,
) -> ApiResult<Response> {
    #[derive(Serialize)]
    struct Done<T> {
        result: T,
    }
    if request.get(header::ACCEPT).is_none_or(|accepted| accepted != JSON_LINES) {
        return Ok((status, Json(work.await?)).into_response());
    }
    let lines = stream::unfold(Some((Box::pin(work), progress)), |state| async move {
        let (mut work, progress) = state?;
        let (line, next) = match tokio::time::timeout(INTERVAL, &mut work).await {
            Ok(Ok(result)) => (serde_json::to_string(&Done { result }), None),
            Ok(Err(error)) => (serde_json::to_string(&error.into_body()), None),
            Err(_) => {
                let line = json!({ "progress": *progress.borrow() }).to_string();
                (Ok(line), Some((work, progress)))
            }
        };
        Some((line.map(|line| line + "\n"), next))
    });
    // nginx would otherwise hold the lines back.
    let headers =
        [(header::CONTENT_TYPE, JSON_LINES), (HeaderName::from_static("x-accel-buffering"), "no")];
    Ok((headers, Body::from_stream(lines)).into_response())
}
