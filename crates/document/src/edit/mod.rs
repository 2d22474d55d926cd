//! The one edit path. An edit is parsed once, and then planned: checked against a document, and turned into a [`Change`].

mod adding;
mod anchoring;
mod connectors;
mod data;
mod data_keys;
mod data_options;
mod derived_places;
mod draft;
mod duplicate;
mod fields;
pub(crate) mod images;
mod items;
mod key;
mod lost_placeholders;
mod masters;
mod operation;
mod pages;
mod placing;
mod restructure;
pub(crate) mod row;
pub(crate) mod schema;
mod slides;
mod stacking;
mod styles;

pub use draft::Draft;
pub use placing::Seen;
pub(crate) use placing::check_position;

use crate::{
    Change, DesignSystem, Document, Field, MAX_LAYERS, Masters, Measure, Refusal, ResolvedImages,
    Resolver, Tool,
    keys::{self, Keys, Object},
    refusal::{At, quoted},
};
use easel_error::Code;
use operation::{Operation, Patch};
use row::{Reader, Row};
use serde_json::Value as Json;
use stacking::Anchor;

/// The most operations and patches, together, in one edit by an agent.
pub const MAX_AGENT_ENTRIES: usize = 500;

/// What a caller asks for. Each entry keeps its index, so that a refusal can point at it.
#[derive(Debug, Clone, Default)]
pub struct Edit {
    operations: Vec<Operation>,
    /// Each with its layer's id.
    patches: Vec<(String, Row)>,
    input_values: Object,
    masters: Option<Box<Masters>>,
}

impl Edit {
    /// Takes an object with only `layerOperations`, `layerPatches` and `inputValues`. Macros are expanded here.
    pub fn from_json(edit: Object) -> Result<Edit, Refusal> {
        let mut edit = Keys::new(edit.into(), &["layerOperations", "layerPatches", "inputValues"])?;
        let mut reader = Reader::default();
        let operations = edit.optional("layerOperations", |list| {
            keys::each(list, |entry| Operation::from_json(entry, &mut reader))
        })?;
        let patches = edit.optional("layerPatches", |list| {
            keys::each(list, |entry| Patch::from_json(entry, &mut reader))
        })?;
        Ok(Edit {
            operations: operations.unwrap_or_default(),
            patches: patches.unwrap_or_default(),
            input_values: edit.optional("inputValues", keys::object)?.unwrap_or_default(),
            masters: None,
        })
    }

    /// Whether parsing may cost far more than the JSON's length suggests, as it does for an `add` with a macro.
    pub fn may_expand(edit: &Object) -> bool {
        let is_other = |entry: &Json| entry["op"].as_str().is_some_and(|op| op != "add");
        let all_others = |list: &Json| list.as_array().is_some_and(|it| it.iter().all(is_other));
        !edit.get("layerOperations").is_none_or(all_others)
    }

    /// The number of operations, patches and inputs.
    pub fn len(&self) -> usize {
        self.operations.len() + self.patches.len() + self.input_values.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn input_ids(&self) -> impl ExactSizeIterator<Item = &str> {
        self.input_values.keys().map(String::as_str)
    }

    pub fn asks_for_masters(&self) -> bool {
        self.operations.iter().any(|operation| matches!(operation, Operation::AddMasters(_)))
    }

    /// Has the operation `masters` add these in place of Easel's own.
    pub fn set_masters(&mut self, masters: Masters) {
        self.masters = Some(Box::new(masters));
    }

    /// What [`Context::images`] must resolve before the edit is planned.
    pub fn image_sources(&self, tool: &Tool) -> Vec<String> {
        let additions = self.operations.iter().filter_map(|operation| match operation {
            Operation::Add(add) => Some(&add.layer),
            _ => None,
        });
        let patches = self.patches.iter().map(|(_, row)| row);
        tool.image_sources(additions.flat_map(|it| it.rows()).chain(patches), &self.input_values)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    /// May change locked rows, supply files and set Design's inputs.
    Person,
    Agent,
}

/// What an edit is planned with.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub design_system: &'a DesignSystem,
    pub tool: &'a Tool,
    pub images: &'a ResolvedImages,
    pub measure: &'a dyn Measure,
    pub actor: Actor,
}

impl<'a> Context<'a> {
    pub fn resolver(&self) -> Resolver<'a> {
        Resolver { design_system: self.design_system, measure: self.measure, title: "" }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Planned {
    pub change: Change,
    /// For duplicates: each source layer's id with that of its copy.
    pub id_map: std::collections::BTreeMap<String, String>,
}

/// Works out what an edit would change: inputs, then operations, then patches. All or nothing,
/// except that a person's edit passes over layers that others have removed, unless it has no others.
pub fn plan(
    document: &Document,
    edit: &Edit,
    seen: &Seen,
    context: &Context,
) -> Result<Planned, Refusal> {
    if context.actor == Actor::Agent {
        check_agent_edit(edit, context.tool)?;
    }
    let mut draft = Draft::new(document, context);
    draft.seen = Some(seen);
    draft.masters = edit.masters.as_deref();
    let has_layout = |row: &Row| {
        row.value(Field::Layout).is_some()
            || row.authoring.as_ref().is_some_and(|it| it.layout.is_some())
    };
    draft.gaining_layout =
        edit.patches.iter().filter(|it| has_layout(&it.1)).map(|it| it.0.as_str()).collect();
    for (id, value) in &edit.input_values {
        draft.write_input(id, value.clone()).at(id).at("inputValues")?;
    }
    let is_gone = |draft: &Draft, id: &str| {
        context.actor == Actor::Person && draft.document.layer(id).is_none()
    };
    let subjects = edit.operations.iter().map(Operation::subject);
    let mut subjects = subjects.chain(edit.patches.iter().map(|(id, _)| Some(id.as_str())));
    let has_work = subjects.any(|id| id.is_none_or(|id| !is_gone(&draft, id)));
    for (index, operation) in edit.operations.iter().enumerate() {
        if has_work && operation.subject().is_some_and(|id| is_gone(&draft, id)) {
            continue;
        }
        // Items that leave a flow one after another do not move each other.
        let is_reparent =
            |index| matches!(edit.operations.get(index), Some(Operation::Reparent(_)));
        if !(is_reparent(index) && is_reparent(index.wrapping_sub(1))) {
            draft.show_author_the_edit_so_far();
        }
        let row = if matches!(operation, Operation::Add(_)) { "/layer" } else { "" };
        draft.entry(format!("/layerOperations/{index}"), row, |draft| draft.operate(operation))?;
    }
    for (index, (id, row)) in edit.patches.iter().enumerate() {
        if has_work && is_gone(&draft, id) {
            continue;
        }
        draft.show_author_the_edit_so_far();
        draft.entry(format!("/layerPatches/{index}"), "/set", |draft| {
            let layer = draft.unlocked(id).at("id")?;
            draft.update(&layer, row).at("set")
        })?;
    }
    draft.check()?;
    let id_map = std::mem::take(&mut draft.id_map);
    Ok(Planned { change: draft.finish(), id_map })
}

fn check_agent_edit(edit: &Edit, tool: &Tool) -> Result<(), Refusal> {
    if edit.len() > MAX_AGENT_ENTRIES {
        let message = format!(
            "an edit holds at most {MAX_AGENT_ENTRIES} entries, not {}; split it",
            edit.len()
        );
        return Err(Refusal::new(Code::TooManyEdits, message));
    }
    if tool.is_design() && !edit.input_values.is_empty() {
        let message =
            "Design has no inputs that an agent may set; use layerOperations and layerPatches";
        return Err(Refusal::new(Code::InputNotEditable, message).at("inputValues"));
    }
    Ok(())
}

pub(crate) fn too_many_layers() -> Refusal {
    Refusal::new(Code::DocumentFull, format!("a document holds at most {MAX_LAYERS} layers"))
}

/// Checks the id of a new layer or page.
pub fn check_id(id: &str) -> Result<(), Refusal> {
    let is_reserved = matches!(id, "__proto__" | "constructor" | "prototype");
    if !(1..=160).contains(&id.chars().count()) || is_reserved || id.contains(char::is_control) {
        let message = format!("{} cannot be an id; use 1 to 160 printable characters", quoted(id));
        return Err(Refusal::invalid(message));
    }
    Ok(())
}
