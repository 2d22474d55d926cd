//! Layers, changes, edits, the resolve stage, design systems and tools. No I/O and no clock.

mod appearance;
mod authoring;
mod change;
mod data;
mod design_system;
mod edit;
mod field;
mod format;
mod keys;
mod masters;
mod model;
pub mod notation;
mod opaque;
mod refusal;
mod resolve;
mod templates;
mod tool;

pub use appearance::{Appearance, AppearanceChanges, DEFAULT_BACKGROUND};
pub use authoring::{AUTHORING_GUIDANCE, AUTHORING_KEYS};
pub use change::{
    Change, Touch,
    revert::Kept,
    stamps::{ChangedSince, Conflict},
};
pub use data::{
    Cell, Column, Data, MAX_CELL_CHARS, MAX_CELLS, MAX_LINES, Number, NumberFormat, Place,
};
pub use design_system::{
    BrandAsset, Demand, DesignSystem, HouseRule, ListedToken, Merged, RequiredLayer, Target,
    TokenFiles, TokenImport, TokenNote, search_tokens,
};
pub use edit::{
    Actor, Context, Draft, Edit, MAX_AGENT_ENTRIES, Planned, Seen, check_id,
    images::{ResolvedImages, image_source},
    plan,
    schema::{edit_typescript, layer_operation_schema, layer_patch_schema},
};
pub use field::{
    DEFAULT_DPI, Field, FieldType, Relation,
    describe::{brief_layer_fields, layer_fields},
};
pub use format::{
    file::{File, MAX_FILE_BYTES, Values, check_json_density, parse_json, read_file},
    flat::FlatDocument,
    snapshot::{SNAPSHOT_VERSION, Snapshot},
};
pub use keys::json_pointer;
pub use masters::Masters;
pub use model::{
    document::{Document, MAX_LAYERS},
    layer::{Bounds, Image, Kind, Layer, LayerId},
    pages::{Page, Pages},
    position::{Origins, Point},
    size::Size,
    value::Value,
};
pub use opaque::Opaque;
pub use refusal::Refusal;
pub use resolve::{BACKDROP_REACH, Measure, Resolved, Resolver, Unmeasured};
pub use templates::Template;
pub use tool::manifest::{Input, InputType, Manifest, Render, SelectOption};
pub use tool::{DESIGN_TOOL, InputDescription, OmittedInput, Tool, Tools};

/// A map whose clones share what they have in common, with a quick hash that each process seeds anew.
type SharedMap<K, V> =
    imbl::GenericHashMap<K, V, foldhash::quality::RandomState, imbl::shared_ptr::DefaultSharedPtr>;
