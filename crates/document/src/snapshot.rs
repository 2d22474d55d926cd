//! A document with its stamps as bytes, for storage.

use crate::{Document, LayerId, Refusal, layer::StoredLayer, stamps::Stamp};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

/// The first byte of a snapshot. JSON follows.
pub const SNAPSHOT_VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Snapshot {
    revision: u64,
    horizon: u64,
    is_design: bool,
    layers: Vec<StoredLayer>,
    inputs: Map<String, Json>,
    layer_stamps: Vec<(LayerId, Stamp)>,
    input_stamps: Vec<(String, u64)>,
}

impl Document {
    pub fn to_snapshot(&self) -> Vec<u8> {
        let snapshot = Snapshot {
            revision: self.stamps.revision,
            horizon: self.stamps.horizon,
            is_design: self.is_design,
            layers: self.layers().cloned().map(StoredLayer).collect(),
            inputs: self.inputs().clone(),
            layer_stamps: self
                .stamps
                .layers
                .iter()
                .map(|(id, it)| (id.clone(), Stamp::clone(it)))
                .collect(),
            input_stamps: self.stamps.inputs.clone().into_iter().collect(),
        };
        let mut bytes = vec![SNAPSHOT_VERSION];
        serde_json::to_writer(&mut bytes, &snapshot).expect("a snapshot is plain JSON");
        bytes
    }

    pub fn from_snapshot(bytes: &[u8]) -> Result<Document, Refusal> {
        let unreadable = |why: String| Refusal::new("invalid-snapshot", why);
        let [SNAPSHOT_VERSION, json @ ..] = bytes else {
            return Err(unreadable("the document was saved by a newer version of Easel".into()));
        };
        let snapshot: Snapshot = serde_json::from_slice(json)
            .map_err(|error| unreadable(format!("the stored document is damaged: {error}")))?;
        let mut document = Document::default();
        for StoredLayer(layer) in snapshot.layers {
            document.write(layer);
        }
        for (id, value) in snapshot.inputs {
            document.write_input(&id, Some(value));
        }
        for (id, stamp) in snapshot.layer_stamps {
            let alive = document.layer(&id).is_some();
            document.stamps.insert(id, stamp, alive);
        }
        document.stamps.inputs = snapshot.input_stamps.into_iter().collect();
        document.is_design = snapshot.is_design;
        document.stamps.revision = snapshot.revision;
        document.stamps.horizon = snapshot.horizon;
        Ok(document)
    }
}
