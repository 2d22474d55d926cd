//! The frames of the people's socket. The web app's types are generated from these.

use std::{collections::BTreeMap, sync::Arc};

use easel_access::Timestamp;
use easel_document::{Kept, Kind, Layer, LayerId, Pages, Resolved, Seen};
use easel_error::Code;
use easel_render::{Fragment, Warning};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;
use utoipa::ToSchema;

pub const OP_VERSION: &str = "1.1.0";

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "t", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum ClientFrame {
    /// With `editorVersion` the answer holds `document`; without, `docState`.
    Join {
        #[ts(optional)]
        editor_version: Option<u32>,
    },
    /// One step. A repeated `editId` is acknowledged again and changes nothing.
    Edit {
        edit_id: String,
        label: String,
        /// Edits of one group that follow each other are undone and redone together.
        #[ts(optional)]
        undo_group: Option<String>,
        #[serde(flatten)]
        edit: SentEdit,
    },
    Undo {
        edit_id: String,
    },
    Redo {
        edit_id: String,
    },
    Paint {
        ids: Vec<String>,
    },
    /// Paints an edit without making it. Only the newest waiting draft is answered.
    Draft {
        seq: u32,
        #[serde(flatten)]
        edit: SentEdit,
        /// The layer whose caret geometry is wanted.
        #[ts(optional)]
        carets: Option<String>,
    },
    Checks,
    /// From now on paints a past revision, or the document with a proposal accepted. With neither, the present.
    Preview {
        #[ts(type = "number | null")]
        revision: Option<u64>,
        #[ts(optional)]
        proposal_id: Option<String>,
    },
    Presence {
        cursor: Option<Point>,
        selection: Vec<String>,
    },
    Claim {
        request_id: String,
        action: ClaimAction,
        #[ts(optional)]
        target: Option<ClaimTarget>,
        #[ts(optional)]
        claim_id: Option<String>,
    },
    /// `id` is the agent's member id or its invitation's id.
    PauseAgent {
        id: String,
        paused: bool,
    },
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "t", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum ServerFrame {
    JoinAck {
        you: Member,
        roster: Vec<Member>,
        /// Newest first.
        departures: Vec<Departure>,
        claims: Vec<Claim>,
        document: DocumentState,
        tool_id: String,
        brief: Value,
        undo: UndoState,
    },
    Step {
        step: StepInfo,
        layers: Vec<PlacedRow>,
        #[ts(type = "Array<string>")]
        removed_ids: Vec<LayerId>,
        moved: Vec<MovedArtboard>,
        /// All pages, when any has changed.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pages: Option<PageList>,
        /// All inputs, when any has changed.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        inputs: Option<Map<String, Value>>,
        /// The layers whose fragments are out of date.
        #[ts(type = "Array<string>")]
        repaint: Vec<LayerId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        member_id: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        edit_id: Option<String>,
    },
    Ack {
        edit_id: String,
        #[ts(type = "number")]
        revision: u64,
        changed: bool,
        id_map: BTreeMap<String, String>,
        kept: Vec<KeptField>,
    },
    /// With `retry`, the edit was not tried, and it and all later ones should be sent again.
    Refused {
        edit_id: String,
        #[ts(type = "string")]
        code: Code,
        message: String,
        retry: bool,
    },
    Paint {
        #[ts(type = "number")]
        revision: u64,
        fragments: Vec<Fragment>,
    },
    Draft {
        seq: u32,
        layers: Vec<PlacedRow>,
        fragments: Vec<Fragment>,
    },
    Checks {
        #[ts(type = "number")]
        revision: u64,
        warnings: Vec<Warning>,
    },
    Preview {
        document: DocumentState,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        proposal_id: Option<String>,
    },
    /// Sent with each ping, which a page cannot see, so that it can tell a quiet room from a dead socket.
    Heartbeat,
    /// Read the proposals again.
    ProposalsChanged,
    /// Read these threads again, and who can be mentioned.
    CommentsChanged {
        thread_ids: Vec<String>,
    },
    /// Read the names of the document and of its versions again.
    NamesChanged,
    /// One of this person's agents hands the document over. `query` is for the export route.
    ExportOffered {
        agent: String,
        name: String,
        query: String,
    },
    /// The design system or the fonts have changed, so every fragment is out of date.
    Restyle {
        brief: Value,
        /// The rows that resolve otherwise now.
        layers: Vec<PlacedRow>,
    },
    UndoState {
        undo: UndoState,
    },
    PeerJoin {
        member: Member,
    },
    PeerUpdate {
        member: Member,
    },
    PeerLeave {
        id: String,
    },
    /// It replaces any earlier departure of the same agent.
    AgentLeft {
        departure: Departure,
    },
    Presence {
        id: String,
        cursor: Option<Point>,
        selection: Vec<String>,
    },
    ClaimResult {
        request_id: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        claim: Option<Claim>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        reason: Option<ClaimReason>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        blocked_by: Option<String>,
    },
    Claims {
        claims: Vec<Claim>,
    },
    Error {
        #[ts(type = "string")]
        code: Code,
        message: String,
    },
}

impl ServerFrame {
    /// Encoded once, however many seats receive it.
    pub fn encode(&self) -> bytes::Bytes {
        crate::json::to_bytes(self).into()
    }
}

/// An edit as a tab sends it. It is parsed in its turn, so that a refusal keeps its place among the answers.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct SentEdit {
    #[ts(type = "Edit")]
    pub edit: Map<String, Value>,
    /// How the tab showed the canvas before this edit: each container's travel, which is an artboard's `moved` or a
    /// group's `x` and `y`, and the artboard of each layer that the edit places.
    #[serde(default)]
    #[ts(
        type = "{ travels: Record<string, [number, number]>, artboards: Record<string, string> }"
    )]
    pub seen: Seen,
}

/// A resolved row, in canvas pixels.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlacedRow {
    #[ts(type = "Row")]
    pub row: Arc<Layer>,
    pub order_key: String,
    /// How far an artboard has been moved with its layers, in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub moved: Option<[f64; 2]>,
}

impl PlacedRow {
    pub fn new(layer: &Arc<Layer>, document: &Resolved) -> Self {
        let moved = Some(layer.moved())
            .filter(|it| layer.kind() == Kind::Frame && *it != easel_document::Point::ZERO);
        Self {
            row: document.on_canvas(layer),
            order_key: layer.order_key().to_owned(),
            moved: moved.map(Into::into),
        }
    }

    /// The rows of those that exist.
    pub(crate) fn of_ids<'a>(
        ids: impl IntoIterator<Item = &'a LayerId>,
        document: &Resolved,
    ) -> Vec<Self> {
        let layers = ids.into_iter().filter_map(|id| document.layer(id));
        layers.map(|layer| Self::new(layer, document)).collect()
    }
}

/// An artboard that has moved. All of its layers that the frame does not list have moved with it.
#[derive(Debug, Serialize, TS)]
pub struct MovedArtboard {
    #[ts(type = "string")]
    pub id: LayerId,
    pub dx: f64,
    pub dy: f64,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PageList {
    /// In order, and never empty.
    pub list: Vec<Named>,
    /// The page of the rows that name none.
    pub default_id: String,
}

impl From<&Pages> for PageList {
    fn from(pages: &Pages) -> Self {
        let list =
            pages.iter().map(|page| Named { id: page.id().into(), name: page.name().into() });
        Self { list: list.collect(), default_id: pages.default_id().to_owned() }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct DocumentState {
    #[ts(type = "number")]
    pub revision: u64,
    pub layers: Vec<PlacedRow>,
    pub pages: PageList,
    pub inputs: Map<String, Value>,
}

impl DocumentState {
    pub(crate) fn new(revision: u64, drawn: &Resolved) -> Self {
        Self {
            revision,
            layers: drawn.layers().map(|layer| PlacedRow::new(layer, drawn)).collect(),
            pages: drawn.pages().into(),
            inputs: drawn.input_values().into_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum SeatRole {
    Writer,
    Observer,
}

/// The kind of invitation that an agent holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    Share,
    Document,
    Project,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    pub id: String,
    /// For an agent, its inviter's.
    pub user_id: String,
    pub name: String,
    pub role: SeatRole,
    pub color: String,
    pub op_version: String,
    pub presence_version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub agent: Option<AgentPresence>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AgentPresence {
    /// The invitation's id.
    pub id: String,
    pub label: String,
    pub via: Via,
    pub inviter_name: String,
    pub paused: bool,
    /// Its edits are proposals.
    pub suggests: bool,
    pub activity: String,
    /// Where it last worked.
    pub layer_ids: Vec<String>,
}

/// The end of an agent's connection, or of an invitation that no agent used.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Departure {
    /// The invitation's id.
    pub agent_id: String,
    pub label: String,
    pub inviter_id: String,
    pub had_joined: bool,
    pub reason: DepartureReason,
    #[ts(type = "string")]
    pub at: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum DepartureReason {
    /// By its own wish.
    Disconnected,
    /// By a person.
    Revoked,
    /// Nobody joined in time.
    Unused,
    /// An agent from Share made no call for too long.
    Idle,
    /// An agent with a key made no call for a while. Its next one brings it back.
    Quiet,
    /// Its key ran out.
    Expired,
    EditorClosed,
    /// Its inviter's connection was lost, and did not come back in time.
    EditorLost,
    RelayLost,
    /// Its inviter has signed out or lost access, or agents are no longer admitted.
    AccessEnded,
}

#[derive(Clone, Debug, Serialize, TS, ToSchema)]
pub struct Named {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    Edit,
    Undo,
    Redo,
    Revert,
    Restore,
    /// An earlier release wrote one when linked colours followed the design system. Nobody can undo it.
    Restyle,
}

impl StepKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Edit => "edit",
            Self::Undo => "undo",
            Self::Redo => "redo",
            Self::Revert => "revert",
            Self::Restore => "restore",
            Self::Restyle => "restyle",
        }
    }

    pub(crate) fn from_name(name: &str) -> Self {
        let others = [Self::Undo, Self::Redo, Self::Revert, Self::Restore, Self::Restyle];
        others.into_iter().find(|kind| kind.name() == name).unwrap_or(Self::Edit)
    }
}

#[derive(Clone, Debug, Serialize, TS, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StepInfo {
    #[ts(type = "number")]
    pub revision: u64,
    pub label: String,
    pub kind: StepKind,
    /// It goes on from its author's step before, as typing does after a pause. The two are undone together.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(optional, as = "Option<bool>")]
    #[schema(required = false)]
    pub continues: bool,
    #[ts(type = "string")]
    pub at: Timestamp,
    pub actor: String,
    pub author: Named,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub agent: Option<Named>,
    /// The first 500.
    #[ts(type = "Array<string>")]
    #[schema(value_type = Vec<String>)]
    pub changed_ids: Vec<LayerId>,
    /// The name of the version that this step made.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub name: Option<String>,
}

/// Something that an undo left alone, because someone else has changed it since.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct KeptField {
    /// Empty for an input.
    pub layer_id: String,
    /// Absent when it is the whole layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub field: Option<String>,
}

impl From<Kept> for KeptField {
    fn from(kept: Kept) -> Self {
        Self { layer_id: kept.layer_id.to_string(), field: kept.field }
    }
}

/// The labels of the steps that undo and redo would act on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct UndoState {
    pub undo: Option<String>,
    pub redo: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Claim {
    pub id: String,
    /// A member's id.
    pub owner: String,
    pub name: String,
    pub target: ClaimTarget,
    /// In milliseconds since 1970.
    #[ts(type = "number")]
    pub expires_at: i64,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ClaimTarget {
    pub kind: ClaimKind,
    pub collection: String,
    pub ids: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub param: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ClaimKind {
    Transform,
    Text,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ClaimAction {
    Acquire,
    Renew,
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ClaimReason {
    Claimed,
    ClaimLimit,
    ClaimLost,
    ViewOnly,
    TargetGone,
    InvalidTarget,
    Released,
}
