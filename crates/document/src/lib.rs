//! Layers, changes, authoring keys, the design brief and tool manifests. No I/O and no clock.

mod change;
mod document;
mod field;
mod layer;
pub mod notation;
mod order;
mod refusal;
mod snapshot;
mod stamps;
mod value;

pub use change::{Change, Touch};
pub use document::{Document, MAX_LAYERS};
pub use field::{Field, FieldType, describe::layer_fields};
pub use layer::{Bounds, Image, Kind, Layer, LayerId};
pub use refusal::Refusal;
pub use snapshot::SNAPSHOT_VERSION;
pub use stamps::{ChangedSince, Conflict};
pub use value::Value;
