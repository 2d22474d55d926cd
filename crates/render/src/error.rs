use easel_error::{Code, Error};
use easel_picture::PictureError;

/// Why a picture could not be read or made.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum RenderError {
    #[error("there is no artboard {0:?}")]
    UnknownArtboard(String),
    #[error("there is no page {0:?}")]
    UnknownPage(String),
    #[error("{0:?} is not a format; use png, jpg, svg or pdf")]
    UnknownFormat(String),
    #[error("the scale must be a number from 0.01 to 16")]
    InvalidScale,
    #[error(
        "bleed and crop marks need one artboard in each picture; choose artboards, or separate files"
    )]
    SeveralArtboards,
    #[error("{0}")]
    TooLarge(String),
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error("the font cannot be read: {0}")]
    InvalidFont(&'static str),
    #[error("the file could not be written: {0}")]
    Encoding(String),
    #[error("the drawing was cancelled")]
    Cancelled,
}

impl RenderError {
    pub(crate) fn encoding(cause: impl std::fmt::Display) -> Self {
        Self::Encoding(cause.to_string())
    }

    pub fn code(&self) -> Code {
        match self {
            Self::UnknownArtboard(_) => Code::UnknownArtboard,
            Self::UnknownPage(_) => Code::UnknownPageToDraw,
            Self::UnknownFormat(_) => Code::UnknownFormat,
            Self::InvalidScale => Code::InvalidScale,
            Self::SeveralArtboards => Code::SeveralArtboards,
            Self::TooLarge(_) => Code::DrawingTooLarge,
            Self::Picture(PictureError::TooLarge(_)) => Code::DrawingTooLarge,
            Self::Picture(PictureError::Unavailable(_)) => Code::Unavailable,
            Self::Picture(_) => Code::InvalidImage,
            Self::InvalidFont(_) => Code::InvalidFont,
            Self::Encoding(_) => Code::RenderFailed,
            Self::Cancelled => Code::Cancelled,
        }
    }
}

impl From<RenderError> for Error {
    fn from(error: RenderError) -> Self {
        match error.code() {
            Code::Unavailable => Self::unavailable(error),
            code => Self::new(code, error.to_string()),
        }
    }
}
