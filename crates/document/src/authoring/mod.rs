//! Authoring keys (`$in`, `$style`, `$points` and so on). They are turned into fields on entry and never stored.

mod layout;
pub(crate) mod macros;
mod outline;
mod style;

use crate::{
    DesignSystem, Draft, Field, Kind, Layer, Point, Refusal, Value,
    edit::{check_position, row::Row},
    keys::{self, Keys, Object},
    model::position::{XY, sum},
    notation::{
        gradient::{self, GradientKind},
        path::Fitted,
    },
    refusal::{At, quoted},
};
use easel_error::Code;
use outline::outline_of;
use serde_json::Value as Json;
use style::Style;

/// How to design well with layer edits. It holds for any `live-v1` editor, and names additions only where they are listed.
pub const AUTHORING_GUIDANCE: &str = include_str!("../../data/guidance.md");

/// The keys that an added layer may carry. A patch takes all but `$artboard`, `$children` and the macros.
pub const AUTHORING_KEYS: [&str; 14] = [
    "$in",
    "$style",
    "$layout",
    "$children",
    "$artboard",
    "$points",
    "$closed",
    "$curve",
    "$tension",
    "$d",
    "$tint",
    "$stack",
    "$grid",
    "$table",
];

#[derive(Debug, Clone, Default)]
pub(crate) struct Authoring {
    /// An artboard or a layout container.
    pub parent_id: Option<String>,
    /// What `$layout` stands for.
    pub layout: Option<Vec<(Field, Option<Value>)>>,
    is_artboard: bool,
    style: Option<Style>,
    outline: Option<Fitted>,
    tint: Option<String>,
}

impl Authoring {
    /// Takes the `$` keys out of a row. `None` if it has none.
    pub fn take(row: &mut Object) -> Result<Option<Authoring>, Refusal> {
        let names: Vec<String> = row.keys().filter(|key| key.starts_with('$')).cloned().collect();
        if names.is_empty() {
            return Ok(None);
        }
        if let Some(name) = names
            .iter()
            .find(|name| *name == "$children" || macros::MACROS.contains(&name.as_str()))
        {
            return Err(Refusal::invalid(format!(
                "{name} makes new layers, so it works only in an add operation"
            ))
            .at(name));
        }
        let outline = outline_of(row)?;
        let taken: Object = names.iter().filter_map(|name| row.shift_remove_entry(name)).collect();
        let mut keys = Keys::new(taken.into(), &AUTHORING_KEYS)?;
        Ok(Some(Authoring {
            parent_id: keys.optional_id("$in")?,
            layout: keys.optional("$layout", layout::read)?,
            is_artboard: keys.optional("$artboard", keys::flag)?.unwrap_or(false),
            style: keys.optional("$style", Style::read)?,
            tint: keys.optional("$tint", keys::string)?,
            outline,
        }))
    }

    /// Gives a new layer its parent and its kind.
    pub fn identify_new(&self, layer: &mut Layer, row: &Row, draft: &Draft) -> Result<(), Refusal> {
        if self.is_artboard {
            layer.set_if_absent(Field::Kind, "frame");
        }
        if let Some(id) = &self.parent_id {
            put_in(layer, id, row, self.outline.is_some(), draft).at("$in")?;
        }
        draft.infer_kind_from_master(layer);
        let has = |field| layer.get(field).is_some();
        let kind = if self.layout.is_some() || has(Field::Icon) || has(Field::Qr) {
            "box"
        } else if self.style.is_some() || has(Field::Text) {
            "text"
        } else if self.outline.is_some()
            || [Field::Path, Field::BindStart, Field::BindEnd].into_iter().any(has)
        {
            "path"
        } else if has(Field::Image) {
            "image"
        } else {
            "box"
        };
        layer.set_if_absent(Field::Kind, kind);
        let has_size = (row.gives_size(Field::W) && row.gives_size(Field::H))
            || draft.document().master_of(layer).is_some();
        if self.is_artboard && (layer.kind() != Kind::Frame || !has_size) {
            let message = "an artboard needs w and h, or a master, and no other kind";
            return Err(Refusal::invalid(message).at("$artboard"));
        }
        Ok(())
    }

    /// Settles a new layer's defaults and position. One that fills a placeholder has its defaults from that.
    pub fn place_new(&self, layer: &mut Layer, row: &Row, draft: &Draft) -> Result<(), Refusal> {
        let fills_placeholder = draft.document().placeholder_of(layer).is_some();
        if !fills_placeholder {
            fill_in_defaults(layer);
            if self.style.is_some() && layer.kind() == Kind::Text && layer.get(Field::H).is_none() {
                layer.set_if_absent(Field::LayoutH, "hug");
            }
        }
        self.draw_outline(layer, row)?;
        self.start_layout(layer, None, row, draft);
        let Some(id) = &self.parent_id else { return Ok(()) };
        if layer.owner_id().is_some() {
            return draft.place_in_owner(layer, row);
        }
        for (field, at) in corner_of(id, draft)?.in_fields(XY) {
            if !fills_placeholder || layer.get(field).is_some() {
                layer.set(field, sum(layer.number(field), at));
            }
        }
        check_position(layer.position())
    }

    /// `$layout` without a direction or tracks still makes a container. A new grid stretches its items, as in CSS.
    pub fn start_layout(
        &self,
        layer: &mut Layer,
        before: Option<&Layer>,
        row: &Row,
        draft: &Draft,
    ) {
        if self.layout.is_none() {
            return;
        }
        let inherits_one = draft.document().placeholder_of(layer).is_some_and(|it| it.has_layout());
        if !layer.has_layout() && !inherits_one && !row.gives(Field::Layout) {
            layer.set(Field::Layout, "flex");
        }
        let is_grid = |layer: &Layer| layer.text(Field::Layout) == "grid";
        if is_grid(layer) && !before.is_some_and(is_grid) {
            let fields = [Field::LayoutAlign, Field::LayoutAlignContent, Field::LayoutJustify];
            fields.into_iter().for_each(|field| layer.set_if_absent(field, "stretch"));
        }
    }

    /// Settles the position of a patched layer. Only the coordinates that the patch gives are relative.
    pub fn place_existing(
        &self,
        layer: &mut Layer,
        row: &Row,
        draft: &Draft,
    ) -> Result<(), Refusal> {
        if self.is_artboard {
            return Err(
                Refusal::invalid("$artboard works only in an add operation").at("$artboard")
            );
        }
        self.draw_outline(layer, row)?;
        let Some(id) = &self.parent_id else { return Ok(()) };
        let Point { x, y } = corner_of(id, draft).at("$in")?;
        let parent = draft.document().parent_id(layer);
        if !parent.is_some_and(|it| draft.document().lineage(it).any(|it| it.id().as_str() == id)) {
            let message =
                format!("{} does not lie in {}; reparent it first", quoted(layer.id()), quoted(id));
            return Err(Refusal::invalid(message).at("$in"));
        }
        let by = |field, delta| {
            if self.outline.is_some() || row.gives(field) { delta } else { 0.0 }
        };
        translate(layer, Point { x: by(Field::X, x), y: by(Field::Y, y) })
    }

    /// The fields that `$style` and `$tint` stand for, once the layer is in its place.
    pub fn paint(
        &self,
        layer: &mut Layer,
        row: &Row,
        is_new: bool,
        draft: &Draft,
    ) -> Result<Object, Refusal> {
        let mut fields = Object::new();
        let body = Style::Named("body".to_owned());
        let is_unstyled = is_new
            && layer.kind() == Kind::Text
            && !row.gives(Field::TextStyle)
            && draft.document().placeholder_of(layer).is_none();
        if let Some(style) = self.style.as_ref().or(is_unstyled.then_some(&body)) {
            fields = style.apply(layer, row, draft).at("$style")?;
        }
        if let Some(color) = &self.tint {
            fields.insert(
                Field::Grad.name().to_owned(),
                tinted(layer, color, draft.context.design_system).at("$tint")?.into(),
            );
        }
        Ok(fields)
    }

    pub fn has_style(&self) -> bool {
        self.style.is_some()
    }

    pub fn has_outline(&self) -> bool {
        self.outline.is_some()
    }

    fn draw_outline(&self, layer: &mut Layer, row: &Row) -> Result<(), Refusal> {
        let Some(Fitted { path, x, y, w, h }) = &self.outline else { return Ok(()) };
        let derived = [Field::Path, Field::X, Field::Y, Field::W, Field::H];
        if let Some(field) = derived.iter().find(|field| row.gives(**field)) {
            return Err(Refusal::invalid(format!(
                "{field} is worked out from $points or $d; leave it out"
            ))
            .at(field));
        }
        if layer.kind() != Kind::Path {
            return Err(
                Refusal::invalid("$points and $d need a layer of kind path").at(Field::Kind)
            );
        }
        let values =
            [path.as_str().into(), Json::from(*x), Json::from(*y), Json::from(*w), Json::from(*h)];
        for (field, value) in derived.into_iter().zip(values) {
            layer.assign(field, field.normalize(value)?);
        }
        Ok(())
    }
}

fn translate(layer: &mut Layer, distance: Point) -> Result<(), Refusal> {
    layer.add_to(XY, distance);
    check_position(layer.position())
}

/// Makes `id` a new layer's parent. On an artboard, a layer with a position of its own stays out of the layout.
fn put_in(
    layer: &mut Layer,
    id: &str,
    row: &Row,
    has_outline: bool,
    draft: &Draft,
) -> Result<(), Refusal> {
    if layer.kind() == Kind::Frame {
        return Err(Refusal::new(Code::NestedArtboard, "an artboard cannot lie in another"));
    }
    let parent = parent(id, draft)?;
    let artboard = draft.document().artboard_of(id).map_or("", |artboard| artboard.id().as_str());
    if layer.reference(Field::Frame).is_some_and(|frame| frame != artboard) {
        return Err(Refusal::invalid("$in and frame name different artboards; leave frame out"));
    }
    layer.set(Field::Frame, artboard);
    let has_position = has_outline || XY.into_iter().any(|field| row.gives(field));
    let is_loose = has_position || draft.document().placeholder_of(layer).is_some();
    if parent.kind() == Kind::Box || (parent.has_layout() && !is_loose) {
        layer.set(Field::LayoutOwner, id);
    }
    Ok(())
}

fn parent<'a>(id: &str, draft: &'a Draft) -> Result<&'a Layer, Refusal> {
    let document = draft.document();
    let parent = document.layer(id).filter(|it| it.kind() == Kind::Frame || draft.takes_items(it));
    parent.map(AsRef::as_ref).ok_or_else(|| {
        let ids = document.artboards().take(200).map(|artboard| artboard.id().as_str());
        Refusal::unknown(Code::MissingParent, "artboard or layout container", id, ids)
    })
}

/// A parent's corner as it is drawn: on a whole pixel.
fn corner_of(id: &str, draft: &Draft) -> Result<Point, Refusal> {
    let Point { x, y } = draft.as_seen(parent(id, draft)?).position();
    Ok(Point { x: x.round(), y: y.round() })
}

fn fill_in_defaults(layer: &mut Layer) {
    layer.set_if_absent(Field::Rot, 0.0);
    match layer.kind() {
        Kind::Path => return layer.set_if_absent(Field::Bg, ""),
        Kind::Frame => layer.set_if_absent(Field::ClipChildren, true),
        Kind::Image => {
            layer.set_if_absent(Field::Fit, "contain");
            layer.set_if_absent(Field::Imgpos, "center");
        }
        _ => {}
    }
    // A radius has one meaning, and would be lost on a plain rectangle.
    let shape = if layer.number(Field::Radius) > 0.0 { "rounded" } else { "rect" };
    layer.set_if_absent(Field::Shape, shape);
}

fn tinted(layer: &Layer, color: &str, design_system: &DesignSystem) -> Result<String, Refusal> {
    let color = design_system
        .require_color(color)
        .or_else(|refusal| design_system.color(&format!("{{{color}}}")).ok_or(refusal))?;
    let gradient = gradient::parse(layer.text(Field::Grad))
        .ok()
        .filter(|gradient| gradient.kind == GradientKind::Linear);
    let mut gradient = gradient
        .ok_or_else(|| Refusal::invalid("$tint recolours a linear grad, and the layer has none"))?;
    for stop in &mut gradient.stops {
        stop.color = color.with_alpha(stop.color.a);
    }
    Ok(gradient.to_string())
}
