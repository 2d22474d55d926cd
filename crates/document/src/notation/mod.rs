//! The small languages that live inside string fields: colours, gradients, links, paths and text markup.
//!
//! Validation and drawing read them with the same parsers, so what is accepted can be drawn.

pub mod borders;
pub mod color;
pub mod gradient;
pub mod link;
pub mod markup;
pub mod path;
pub mod qr;
pub(crate) mod token_link;
pub mod tracks;

/// Says what is wrong with a piece of notation and what would be right.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(String);

impl NotationError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// Quotes only the start of `found`, which may be as long as a request.
    fn expected(what: &str, found: &str) -> Self {
        let start: String = found.chars().take(40).collect();
        Self(format!("expected {what}, found {start:?}"))
    }
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
