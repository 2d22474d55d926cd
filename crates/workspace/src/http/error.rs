//! The one error that routes and services return.

use std::fmt::Display;
use std::time::Duration;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use easel_access::Denial;
use easel_document::Refusal;
use easel_live::EditorError;
use easel_store::StoreError;
use serde::Serialize;
use utoipa::ToSchema;

pub type ApiResult<T> = Result<T, ApiError>;

/// A program branches on `code`; a person or an agent reads `message` and knows what to do.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct ApiError {
    pub status: StatusCode,
    pub code: &'static str,
    pub message: String,
    /// A JSON pointer to the part of the request that is at fault.
    pub pointer: Option<String>,
    pub retry_after: Option<Duration>,
}

#[derive(Serialize, ToSchema)]
pub struct ErrorBody {
    error: ErrorDetail,
}

#[derive(Serialize, ToSchema)]
struct ErrorDetail {
    code: &'static str,
    message: String,
    /// A JSON pointer to the part of the request that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pointer: Option<String>,
}

impl ApiError {
    pub fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into(), pointer: None, retry_after: None }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "INVALID_INPUT", message)
    }

    pub fn unauthorized() -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "UNAUTHORIZED", "Sign in to continue.")
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, "FORBIDDEN", message)
    }

    /// `thing` is a noun, such as "project".
    pub fn not_found(thing: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, "NOT_FOUND", format!("There is no such {thing}."))
    }

    pub fn conflict(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(StatusCode::CONFLICT, code, message)
    }

    pub fn wrong_method() -> Self {
        Self::new(
            StatusCode::METHOD_NOT_ALLOWED,
            "METHOD_NOT_ALLOWED",
            "This route does not take that method.",
        )
    }

    pub fn json_required() -> Self {
        let message = "Send the body with Content-Type: application/json.";
        Self::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "JSON_REQUIRED", message)
    }

    pub fn too_large(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, code, message)
    }

    /// Nothing was acknowledged, and the same request can be sent again.
    pub fn unavailable(code: &'static str, message: &str) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, code, message)
            .retry_after(Duration::from_secs(1))
    }

    /// Logs the cause and tells the caller nothing of it.
    pub fn internal(cause: impl Display) -> Self {
        tracing::error!(%cause, "a request failed");
        let message = "The server could not do this. Try again; the cause is in its log.";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "INTERNAL", message)
    }

    #[must_use]
    pub fn at(self, pointer: impl Into<String>) -> Self {
        Self { pointer: Some(pointer.into()), ..self }
    }

    /// For a fault found in one member of the request: puts that member in front of the pointer.
    #[must_use]
    pub fn within(self, member: &str) -> Self {
        Self { pointer: self.pointer.map(|pointer| format!("/{member}{pointer}")), ..self }
    }

    #[must_use]
    pub fn retry_after(self, wait: Duration) -> Self {
        Self { retry_after: Some(wait), ..self }
    }

    pub fn into_body(self) -> ErrorBody {
        let Self { code, message, pointer, .. } = self;
        ErrorBody { error: ErrorDetail { code, message, pointer } }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let seconds = self.retry_after.map(|wait| wait.as_millis().div_ceil(1000).max(1));
        let retry_after = seconds.map(|seconds| [(header::RETRY_AFTER, seconds.to_string())]);
        (self.status, retry_after, Json(self.into_body())).into_response()
    }
}

impl From<Denial> for ApiError {
    fn from(denial: Denial) -> Self {
        let (status, code) = match denial {
            Denial::Disabled => (StatusCode::UNAUTHORIZED, "UNAUTHORIZED"),
            Denial::NoAccess | Denial::Forbidden => (StatusCode::FORBIDDEN, "FORBIDDEN"),
            Denial::ReadOnly | Denial::Archived => (StatusCode::FORBIDDEN, "READ_ONLY"),
            Denial::AgentsPaused => (StatusCode::FORBIDDEN, "AGENTS_PAUSED"),
            Denial::ClosedToAgents => (StatusCode::FORBIDDEN, "CLOSED_TO_AGENTS"),
        };
        Self::new(status, code, denial.to_string())
    }
}

impl From<StoreError> for ApiError {
    fn from(cause: StoreError) -> Self {
        if let StoreError::NulInText = cause {
            return Self::invalid("Text cannot hold the NUL character.");
        }
        tracing::error!(%cause, "storage failed");
        Self::unavailable("STORAGE_UNAVAILABLE", "Storage is not available just now. Try again.")
    }
}

impl From<tokio::task::JoinError> for ApiError {
    fn from(cause: tokio::task::JoinError) -> Self {
        Self::internal(cause)
    }
}

impl From<serde_json::Error> for ApiError {
    fn from(cause: serde_json::Error) -> Self {
        Self::internal(cause)
    }
}

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> Self {
        easel_room::refusal_to_error(refusal).into()
    }
}

impl From<EditorError> for ApiError {
    fn from(error: EditorError) -> Self {
        let (status, code) = match (error.code.as_str(), error.rpc_code) {
            ("stale-revision" | "transaction-conflict", _) => (StatusCode::CONFLICT, "CONFLICT"),
            ("claimed", _) => (StatusCode::CONFLICT, "CLAIMED"),
            ("read-only" | "paused", _) => (StatusCode::FORBIDDEN, "READ_ONLY"),
            ("input-locked" | "input-hidden" | "input-not-allowed", _) => {
                (StatusCode::FORBIDDEN, "INPUT_LOCKED")
            }
            ("not-found" | "unknown-revision", _) => (StatusCode::NOT_FOUND, "NOT_FOUND"),
            ("document-damaged", _) => (StatusCode::SERVICE_UNAVAILABLE, "DOCUMENT_DAMAGED"),
            ("room-busy" | "room-full", _) | (_, EditorError::INTERNAL) => {
                (StatusCode::SERVICE_UNAVAILABLE, "BUSY")
            }
            (_, EditorError::NOT_CONNECTED) => (StatusCode::FORBIDDEN, "FORBIDDEN"),
            (_, EditorError::OVER_LIMIT) => (StatusCode::PAYLOAD_TOO_LARGE, "PAYLOAD_TOO_LARGE"),
            _ => (StatusCode::BAD_REQUEST, "INVALID_INPUT"),
        };
        let retry_after = status.is_server_error().then_some(Duration::from_secs(1));
        Self { status, code, message: error.message, pointer: error.pointer, retry_after }
    }
}

impl From<ApiError> for EditorError {
    fn from(error: ApiError) -> Self {
        if error.status.is_server_error() {
            return Self::internal(error);
        }
        Self { pointer: error.pointer, ..Self::refused(error.code, error.message) }
    }
}
