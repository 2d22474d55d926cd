//! The tools' arguments. Their input schemas are made from these types, so the doc comments of the
//! fields are what agents read.

use serde::Deserialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::files::{Asset, FilePart};
use crate::folders::ItemKind;
use crate::http::{Checksum, ContentType, Id, Name};

/// What a project key adds to the arguments of a tool that works on one document.
#[derive(Deserialize, ToSchema)]
pub(super) struct WhichDocument {
    /// The document: a session's id from read_project or create_session.
    #[serde(rename = "sessionId")]
    #[schema(value_type = String, min_length = 1, max_length = 80)]
    pub id: Id,
}

/// What a tool that creates something adds to its arguments.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Retry {
    /// New for each creation: letters, digits, _ and -. After a lost reply, repeat the same call: it
    /// creates only once.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 80)]
    pub request_id: Option<Id>,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub(super) struct ReadProject {
    /// The nextOffset of the page before.
    pub offset: u32,
    #[schema(minimum = 1, maximum = 100)]
    pub limit: Option<u32>,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct ReadSaved {
    /// The document: a session's id from read_project or create_session.
    #[serde(rename = "sessionId")]
    #[schema(min_length = 1, max_length = 80)]
    pub document_id: String,
    /// The nextOffset of the page before.
    #[serde(default)]
    pub offset: u32,
    #[schema(minimum = 1, maximum = 50_000)]
    pub limit: Option<u32>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct CreateDocument {
    #[schema(value_type = String, min_length = 1, max_length = 200)]
    pub name: Name,
    /// One of read_project's toolIds.
    #[schema(value_type = String, min_length = 1, max_length = 80)]
    pub tool_id: Id,
    #[schema(value_type = Option<String>, min_length = 1, max_length = 200)]
    pub tool_version: Option<Name>,
    /// The tool's inputs by id. In Design, `boxes` is an array of layers.
    #[serde(default)]
    #[schema(value_type = Object)]
    pub inputs: Map<String, Value>,
    /// For Design, in place of `inputs`.
    #[schema(value_type = Option<String>)]
    pub template_id: Option<Id>,
    /// Where to put it. By default, the project's root.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 80)]
    pub folder_id: Option<Id>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct CreateFolder {
    #[schema(value_type = String, min_length = 1, max_length = 200)]
    pub name: Name,
    /// By default, the project's root.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 80)]
    pub parent_id: Option<Id>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct MoveItem {
    pub kind: ItemKind,
    /// The session's or the file's id.
    #[serde(rename = "ref")]
    #[schema(min_length = 1, max_length = 80)]
    pub id: String,
    /// Null or absent is the project's root.
    pub folder_id: Option<Id>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct BeginUpload {
    #[schema(value_type = String, min_length = 1, max_length = 200)]
    pub name: Name,
    /// In bytes.
    #[schema(minimum = 1)]
    pub size: u64,
    /// SHA-256, in lower-case hex.
    pub checksum: Checksum,
    /// Such as image/png.
    pub content_type: ContentType,
    #[schema(min_items = 1, max_items = 256)]
    pub parts: Vec<DeclaredPart>,
    /// type, format, width, height and meta.name. Pictures and fonts are measured for you.
    #[schema(value_type = Option<Object>)]
    pub asset: Option<Asset>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct DeclaredPart {
    #[schema(minimum = 1)]
    size: u64,
    /// SHA-256, in lower-case hex.
    checksum: Checksum,
}

impl From<DeclaredPart> for FilePart {
    fn from(DeclaredPart { size, checksum }: DeclaredPart) -> Self {
        Self { size, checksum }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct WhichFile {
    /// The file's id, which starts with fil_.
    #[schema(value_type = String, min_length = 1, max_length = 80)]
    pub file_id: Id,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct WhichPart {
    #[schema(maximum = 255)]
    pub part: usize,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PartData {
    /// Standard, padded base64.
    #[schema(max_length = 1_398_104)]
    pub data_base64: String,
}
