//! What a seat asks the writer for, and the receipt that it gets.

use std::collections::BTreeMap;

use easel_document::{Change, Document, Edit, LayerId, ResolvedImages, Seen};
use easel_error::Code;
use easel_render::Warning;
use easel_store::{audit::NewEvent, comments::Reply};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::BatchEdit;
use crate::{Author, proposal::Decision, protocol::KeptField};

const MAX_LABEL_CHARS: usize = 80;

pub(crate) struct Write {
    pub author: Author,
    pub label: String,
    pub intent: Intent,
    pub base: Option<Base>,
    /// Where a tab showed the containers that its edit places layers in.
    pub seen: Seen,
    /// It is undone together with its author's step before.
    pub continues: bool,
    /// An agent's edit asks for the project's masters.
    pub brings_masters: bool,
    pub transaction: Option<Transaction>,
    /// The seat that sent it.
    pub member_id: Option<String>,
    /// An agent's answers to comments.
    pub replies: Vec<Reply>,
    /// Committed with the step or the receipt.
    pub events: Vec<NewEvent>,
}

pub(crate) enum Intent {
    Edit {
        edit: Edit,
        images: ResolvedImages,
    },
    Batch {
        edits: Vec<easel_error::Result<BatchEdit>>,
        images: ResolvedImages,
    },
    Undo,
    Redo,
    /// Takes these back, newest first, as far as nobody has changed the same things since.
    Revert(Vec<Change>),
    /// Accepts, rejects or reopens steps of an agent's proposal, or all of them.
    Settle {
        agent_id: String,
        steps: Option<Vec<u64>>,
        decision: Decision,
    },
    OnlyReplies,
    /// Makes the document equal to this one.
    Replace {
        document: Box<Document>,
        images: Vec<String>,
    },
}

/// The revision that the author last saw.
#[derive(Clone, Copy)]
pub(crate) struct Base {
    /// `None` for one that this document never had.
    pub revision: Option<u64>,
    pub merge: bool,
}

pub(crate) struct Transaction {
    pub id: String,
    pub fingerprint: String,
}

/// What came of a write. It is stored in this form, to answer retries.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Receipt {
    pub revision: u64,
    pub changed: bool,
    pub label: String,
    pub layers: usize,
    /// Added and changed layers, then removed ones.
    pub changed_ids: Vec<LayerId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changed_input_ids: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub id_map: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<KeptField>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
    /// How many slides wait to be resolved, and so have no say in `warnings`.
    #[serde(skip_serializing_if = "is_zero")]
    pub unchecked_artboards: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rejections: Vec<Rejection>,
    /// The edit went to the agent's proposal.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub proposed: bool,
    #[serde(skip)]
    pub settled_steps: Vec<u64>,
    #[serde(skip)]
    pub replayed: bool,
    /// Whether the write's audit events were committed.
    #[serde(skip)]
    pub recorded: bool,
}

/// An edit that was left out of its batch.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rejection {
    pub index: usize,
    #[serde(with = "easel_error::wire::canvas_ops")]
    pub code: Code,
    pub message: String,
}

impl Write {
    pub fn new(author: Author, label: &str, intent: Intent) -> Self {
        Self {
            author,
            label: tidy_label(label),
            intent,
            base: None,
            seen: Seen::default(),
            continues: false,
            brings_masters: false,
            transaction: None,
            member_id: None,
            replies: Vec::new(),
            events: Vec::new(),
        }
    }
}

impl Intent {
    /// The checksums of the pictures that it brings into the document.
    pub fn pictures(&self) -> Vec<String> {
        match self {
            Intent::Edit { images, .. } | Intent::Batch { images, .. } => checksums(images),
            Intent::Replace { images, .. } => images.clone(),
            _ => Vec::new(),
        }
    }
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

pub(crate) fn checksums(images: &ResolvedImages) -> Vec<String> {
    images.values().flatten().map(|image| image.checksum.clone()).collect()
}

impl Transaction {
    /// Two requests are the same when they differ only in the order of their keys.
    pub fn new(id: String, request: &Value) -> Self {
        Self {
            fingerprint: easel_access::sha256_hex(easel_store::sorted_json(request)),
            ..Self::by_id_alone(&id)
        }
    }

    /// Any request with this id is the same.
    pub fn by_id_alone(id: &str) -> Self {
        Self { id: easel_store::storable(id).into_owned(), fingerprint: String::new() }
    }
}

/// One line of at most 80 characters.
pub(crate) fn tidy_label(label: &str) -> String {
    let words =
        label.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let line: String = words
        .flat_map(|word| " ".chars().chain(word.chars()))
        .skip(1)
        .take(MAX_LABEL_CHARS + 1)
        .collect();
    if line.chars().count() <= MAX_LABEL_CHARS {
        line
    } else {
        line.chars().take(MAX_LABEL_CHARS - 1).chain(['…']).collect()
    }
}
