//! The requests and replies of `live-v1`.
//!
//! The tools' input schemas are made from the request types, so the doc comments of their fields are
//! what agents read.

mod apply;
mod export;
mod method;
mod replies;
mod requests;

use easel_error::{Code, Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, value::RawValue};

pub use apply::{Answer, Apply, OnConflict};
pub use export::{EXPORT, ExportArgument, ExportFormat, ExportOffer, ExportRequest};
pub use method::Method;
pub use replies::*;
pub use requests::*;

pub const PROTOCOL: &str = "live-v1";

/// How our own editor names itself in the result of `hello`.
pub const ENGINE: &str = concat!("easel ", env!("CARGO_PKG_VERSION"));

/// With this parameter, `look` takes the look tool's arguments and answers `{png, description}`. An
/// editor that lists it in `capabilities` draws with its own fonts and images, which no SVG carries.
pub(crate) const PICTURE: &str = "picture";

/// Serde repeats the value or the name at fault, which can be megabytes long.
const MAX_EXPLANATION_CHARS: usize = 400;

/// A request's parameters as they were sent. Another editor gets them so, with keys that we do not know.
pub type Params = Map<String, Value>;

/// Gives parameters their type, or refuses them with a pointer to the value at fault.
pub fn parse<T: DeserializeOwned>(params: Params) -> Result<T> {
    serde_path_to_error::deserialize(Value::Object(params)).map_err(|error| {
        let cut = |text: String| text.chars().take(MAX_EXPLANATION_CHARS).collect::<String>();
        let pointer = Some(cut(easel_document::json_pointer(error.path())));
        Error {
            pointer: pointer.filter(|pointer| !pointer.is_empty()),
            ..Error::new(Code::InvalidArgument, cut(error.into_inner().to_string()))
        }
    })
}

pub(crate) fn to_json(value: &impl Serialize) -> Result<Box<RawValue>> {
    serde_json::value::to_raw_value(value).map_err(Error::unavailable)
}
