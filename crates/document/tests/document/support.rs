use easel_document::{
    Actor, Change, Context, DesignSystem, Document, Edit, Field, Layer, Measure, Planned, Refusal,
    Resolved, ResolvedImages, Seen, Snapshot, Tool, Values, plan,
};
use serde_json::{Value, json};

/// Each letter is 10 pixels wide, each line 20 high, and a line breaks anywhere.
pub struct TenPixelLetters;

impl Measure for TenPixelLetters {
    fn width(&self, layer: &Layer) -> f64 {
        10.0 * layer.text(Field::Text).len() as f64
    }

    fn height(&self, layer: &Layer) -> f64 {
        20.0 * (self.width(layer) / layer.number(Field::W)).ceil()
    }
}

pub fn with_context<T>(actor: Actor, run: impl FnOnce(&Context) -> T) -> T {
    run(&Context {
        design_system: &DesignSystem::default(),
        tool: &Tool::design(),
        images: &ResolvedImages::new(),
        measure: &TenPixelLetters,
        actor,
    })
}

pub fn try_import(values: Value) -> Result<Document, Refusal> {
    with_context(Actor::Person, |context| {
        Document::from_values(Values::read(values, context.tool)?, context)
    })
}

pub fn resolved(document: &Document) -> Resolved {
    with_context(Actor::Person, |context| context.resolver().resolve(document))
}

pub fn reopened(document: &Document) -> Document {
    match Snapshot::read(&document.to_snapshot()).unwrap() {
        Snapshot::Current(document) => document,
        Snapshot::Flat(_) => panic!("an earlier format was written"),
    }
}

/// Two slides, of which the first holds a title, a card and a group of two.
pub fn deck() -> Document {
    try_import(json!({ "boxes": [
        { "id": "one", "kind": "frame", "x": 0, "y": 0, "w": 1920, "h": 1080, "bg": "#ffffff" },
        { "id": "title", "kind": "text", "frame": "one", "x": 100, "y": 100, "w": 800, "h": 120, "text": "Hello" },
        { "id": "card", "kind": "box", "frame": "one", "x": 100, "y": 400, "w": 600, "h": 400, "bg": "#101828" },
        { "id": "pair", "kind": "group", "frame": "one" },
        { "id": "dot", "kind": "box", "frame": "one", "group": "pair", "x": 900, "y": 400, "w": 40, "h": 40 },
        { "id": "link", "kind": "path", "frame": "one", "group": "pair", "bindStart": "dot", "bindEnd": "card" },
        { "id": "two", "kind": "frame", "x": 2000, "y": 0, "w": 1920, "h": 1080, "bg": "#ffffff" },
    ] }))
    .unwrap()
}

pub fn try_plan(document: &Document, edit: Value, actor: Actor) -> Result<Planned, Refusal> {
    try_plan_late(document, edit, &Seen::default(), actor)
}

pub fn try_plan_late(
    document: &Document,
    edit: Value,
    seen: &Seen,
    actor: Actor,
) -> Result<Planned, Refusal> {
    let edit = Edit::from_json(serde_json::from_value(edit).unwrap())?;
    with_context(actor, |context| plan(document, &edit, seen, context))
}

#[track_caller]
pub fn planned(document: &Document, edit: Value) -> Change {
    try_plan(document, edit, Actor::Agent).unwrap().change
}

#[track_caller]
pub fn edited(document: &Document, edit: Value) -> Document {
    let mut after = document.clone();
    after.apply(&planned(document, edit), document.revision() + 1);
    after
}

/// The code and the pointer with which an agent's edit of the deck is refused.
#[track_caller]
pub fn refused(edit: Value) -> (&'static str, String) {
    refusal(&deck(), edit)
}

pub fn op(operation: Value) -> Value {
    json!({ "layerOperations": [operation] })
}

pub fn add(layer: Value) -> Value {
    op(json!({ "op": "add", "layer": layer }))
}

pub fn patch(id: &str, set: Value) -> Value {
    json!({ "layerPatches": [{ "id": id, "set": set }] })
}

/// The named fields of a row as the wire shows it, with null for those that it lacks.
#[track_caller]
pub fn fields(document: &Document, id: &str, names: &str) -> Value {
    let document = resolved(document);
    let row =
        document.on_canvas(document.layer(id).unwrap_or_else(|| panic!("no layer {id}"))).to_json();
    names.split(' ').map(|name| row[name].clone()).collect()
}

/// The code and the pointer with which an agent's edit is refused.
#[track_caller]
pub fn refusal(document: &Document, edit: Value) -> (&'static str, String) {
    let refusal = try_plan(document, edit, Actor::Agent).unwrap_err();
    (refusal.code.name(), refusal.pointer.unwrap_or_default())
}

pub fn children(document: &Document, parent: &str) -> Vec<String> {
    document.children(Some(parent)).map(|layer| layer.id().to_string()).collect()
}
