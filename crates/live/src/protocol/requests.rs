//! The parameters of every request but `document.apply`.

use easel_error::{Code, Error, Result};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{PROTOCOL, Params};

/// Any request may carry this beside its own parameters.
#[derive(ToSchema)]
#[schema(rename_all = "camelCase")]
pub struct DocumentGuard {
    /// Refuse if this is not the open document.
    pub document_id: Option<String>,
}

impl DocumentGuard {
    pub const KEY: &str = "documentId";

    /// Whether `params` name a document other than this one.
    pub fn names_another(params: &Params, document_id: &str) -> bool {
        params.get(Self::KEY).is_some_and(|named| named != document_id)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NoArguments {}

#[derive(Deserialize)]
pub struct Hello {
    pub protocol: String,
}

impl Hello {
    pub fn wrong_protocol() -> Error {
        Error::new(Code::WrongProtocol, format!("This editor speaks {PROTOCOL}.")).at("/protocol")
    }
}

/// Which rows to read, for `document.get` and `document.find`.
#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Query {
    /// Only these layers.
    #[schema(max_items = 100)]
    pub ids: Option<Vec<String>>,
    /// Only these fields, plus id.
    #[schema(max_items = 100)]
    pub fields: Option<Vec<String>>,
    /// Only this artboard and the layers in it.
    pub artboard_id: Option<String>,
    /// Only what the person has selected.
    #[serde(default)]
    pub selection: bool,
    /// A revision: only rows changed after it, plus `removedIds`.
    #[schema(value_type = Option<String>)]
    pub since: Option<Revision>,
    /// Part of an id, name or text, in any case.
    #[schema(max_length = 256)]
    pub query: Option<String>,
    /// frame, text, box, image, path, group, table or chart.
    pub kind: Option<String>,
    /// Words: gives names for the field `icon` instead of layers.
    #[schema(max_length = 256)]
    pub icons: Option<String>,
    /// Words: gives the brand's colour and font tokens instead.
    #[schema(max_length = 256)]
    pub tokens: Option<String>,
    /// Gives all `warnings` about the layers, house rules too, instead of rows.
    #[serde(default)]
    pub check: bool,
    #[serde(default)]
    pub offset: usize,
    /// Best left out: a page is then under 20 KB. 500 rows can be 90 KB or more, and clients cut the
    /// middle out of that.
    #[schema(minimum = 1, maximum = 500)]
    pub limit: Option<usize>,
}

impl Query {
    const MAX_LIMIT: usize = 500;
    const MAX_NAMES: usize = 100;

    /// Checks the bounds, for a request that came by JSON-RPC and so met no tool's schema.
    pub fn check(&self) -> Result<()> {
        let invalid =
            |pointer, message| Err(Error::new(Code::InvalidArgument, message).at(pointer));
        if self.limit.is_some_and(|limit| !(1..=Self::MAX_LIMIT).contains(&limit)) {
            return invalid("/limit", format!("limit is from 1 to {}", Self::MAX_LIMIT));
        }
        for (pointer, names) in [("/ids", &self.ids), ("/fields", &self.fields)] {
            if names.as_ref().is_some_and(|names| names.len() > Self::MAX_NAMES) {
                return invalid(
                    pointer,
                    format!("the list holds at most {} names", Self::MAX_NAMES),
                );
            }
        }
        Ok(())
    }
}

/// A revision as a request gives it: a string in `live-v1`, a number in the workspace tools. Both are taken anywhere.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a revision, as a read or a receipt gave it")]
pub enum Revision {
    Number(u64),
    Text(String),
}

impl Revision {
    pub fn number(&self) -> Option<u64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.parse().ok(),
        }
    }
}

/// The parameters of `feedback`, and the arguments of the status tool.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Wait {
    /// Seconds to wait for a comment, a decision on a suggestion or, while pairing, the code. Use 50 and
    /// call again: clients give up at 60.
    #[serde(default)]
    wait: f64,
}

impl Wait {
    const MAX_SECONDS: f64 = 120.0;

    pub fn duration(&self) -> std::time::Duration {
        std::time::Duration::from_secs_f64(self.wait.clamp(0.0, Self::MAX_SECONDS))
    }
}
