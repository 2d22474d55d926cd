//! `docState`: a Design document as the workspace tools and other programs' sockets read it.

use std::sync::Arc;

use bytes::Bytes;
use easel_document::{Document, Layer, LayerId};
use easel_error::{Code, Error};
use easel_live::protocol::{Feedback, Paging, Query};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{
    AgentSeat, Result, View,
    protocol::{Claim, Member, OP_VERSION},
};

/// `order`, `orderKeys` and `boxes` each spell out a row's id once more.
const REPEATS_OF_EACH_ID: usize = 3;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CanvasState {
    revision: u64,
    server_clock: u64,
    claims: Vec<Claim>,
    #[serde(flatten)]
    paging: Option<Paging>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doc_state: Option<DocState>,
    #[serde(flatten)]
    feedback: Feedback,
}

#[derive(Default, Serialize)]
struct DocState {
    /// This and `boxes` are always empty: the layers are in `collections`.
    order: [LayerId; 0],
    boxes: Map<String, Value>,
    /// The inputs that hold one value.
    params: Map<String, Value>,
    collections: Collections,
}

#[derive(Default, Serialize)]
struct Collections {
    boxes: Collection,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Collection {
    order: Vec<LayerId>,
    order_keys: Map<String, Value>,
    boxes: Map<String, Value>,
}

impl DocState {
    fn new<'a>(
        document: &Document,
        rows: impl IntoIterator<Item = (&'a Arc<Layer>, Value)>,
    ) -> Self {
        let mut boxes = Collection::default();
        for (layer, mut row) in rows {
            if let Some(Value::Object(image)) = row.get_mut("image") {
                image.entry("url").or_insert("".into());
                row["image"] = format!("lolly-asset-v1:{}", row["image"]).into();
            }
            boxes.order.push(layer.id().clone());
            boxes.order_keys.insert(layer.id().to_string(), layer.order_key().into());
            boxes.boxes.insert(layer.id().to_string(), row);
        }
        let mut params = document.inputs().clone();
        params.retain(|_, value| !value.is_array() && !value.is_object());
        Self { params, collections: Collections { boxes }, ..Self::default() }
    }
}

impl AgentSeat {
    pub async fn read_state(&self, query: Query) -> Result<CanvasState> {
        let view = self.design_view()?.ready().await?;
        self.show_activity("Reading the document", query.artboard_id.as_deref());
        self.canvas_state(&view, Some(&query)).await
    }

    pub(super) fn design_view(&self) -> Result<Arc<View>> {
        let view = self.view();
        if !view.resources.tool.is_design() {
            let message = "This document is not a Design document. Use read_design_context and edit_layers with `inputValues`.";
            return Err(Error::new(Code::NotDesign, message));
        }
        Ok(view)
    }

    /// The revision and the claims and, with a `query`, one page of rows.
    pub(super) async fn canvas_state(
        &self,
        view: &View,
        query: Option<&Query>,
    ) -> Result<CanvasState> {
        let page = query.map(|query| self.page(view, query, REPEATS_OF_EACH_ID)).transpose()?;
        let (paging, doc_state) =
            page.map(|page| (page.paging, DocState::new(view.document(), page.rows))).unzip();
        Ok(CanvasState {
            revision: view.revision,
            server_clock: view.revision,
            claims: self.claims(),
            paging,
            doc_state,
            feedback: self.feedback().await,
        })
    }
}

/// The first frame for a socket that is not our own editor's.
pub(crate) fn join_ack(view: &View, you: Member, roster: Vec<Member>, claims: Vec<Claim>) -> Bytes {
    #[derive(Serialize)]
    #[serde(tag = "t", rename = "join-ack", rename_all = "camelCase")]
    struct JoinAck {
        you: Member,
        roster: Vec<Member>,
        claims: Vec<Claim>,
        doc_state: DocState,
        server_clock: u64,
        op_version: &'static str,
    }
    let rows =
        view.document().layers().map(|layer| (layer, view.document().on_canvas(layer).to_json()));
    let (doc_state, server_clock) = (DocState::new(view.document(), rows), view.revision);
    let ack = JoinAck { you, roster, claims, doc_state, server_clock, op_version: OP_VERSION };
    crate::json::to_bytes(&ack).into()
}
