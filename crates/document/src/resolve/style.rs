//! Linked text styles: sized for the artboard, and bent to the house rules.

use super::{
    hug::Axis,
    inherited::{Source, as_fields},
};
use crate::{
    DesignSystem, Document, Field, Kind, Layer, Value,
    design_system::{TextStyle, TextStyles},
    notation::color::Rgba,
};
use std::{cell::OnceCell, collections::HashMap};

/// What a layer outside any artboard, or on one that hugs, is sized for.
const CANVAS: [f64; 2] = [1920.0, 1080.0];
/// What a table or a chart is set in, unless it names a style.
const DATA_STYLE: &str = "caption";

/// Whether the layer has a style or a colour without naming a style.
pub(super) fn is_implied(layer: &Layer) -> bool {
    matches!(layer.kind(), Kind::Table | Kind::Chart)
        || layer.reference(Field::Icon).is_some()
        || layer.get(Field::ColorSlot).is_some()
}

impl Layer {
    /// A resolved layer whose style chooses its colour, as it is drawn on another backdrop.
    pub fn recolored(
        &self,
        design_system: &DesignSystem,
        backdrop: impl FnOnce() -> Vec<Rgba>,
    ) -> Option<Layer> {
        let slot = self.get(Field::ColorSlot)?.as_text()?;
        let backdrop = backdrop();
        let color = design_system.readable(slot, &backdrop).to_hex();
        let ground = backdrop.first().filter(|_| matches!(self.kind(), Kind::Table | Kind::Chart));
        let ground = ground.map(|it| Value::from(it.to_hex().as_str()));
        (self.text(Field::Fg) != color || self.get(Field::Backdrop) != ground.as_ref()).then(|| {
            let mut layer = self.clone();
            layer.assign(Field::Backdrop, ground);
            layer.set(Field::Fg, color.as_str());
            layer
        })
    }
}

impl Document {
    /// The width and height that a layer's style is sized for.
    pub(crate) fn style_space(&self, layer: &Layer) -> [f64; 2] {
        let Some(artboard) = self.artboard_around(layer) else { return CANVAS };
        let side = |axis: Axis, usual| {
            if artboard.hugs(axis) { usual } else { artboard.number(axis.size) }
        };
        [side(Axis::ACROSS, CANVAS[0]), side(Axis::DOWN, CANVAS[1])]
    }
}

/// Works each style out once for each size of artboard.
pub(super) struct Styler<'a> {
    design_system: &'a DesignSystem,
    document: &'a Document,
    styles: OnceCell<TextStyles<'a>>,
    sized: HashMap<(String, u64), Option<TextStyle>>,
}

impl<'a> Styler<'a> {
    pub fn new(design_system: &'a DesignSystem, document: &'a Document) -> Self {
        Self { design_system, document, styles: OnceCell::new(), sized: HashMap::new() }
    }

    /// Gives the layer the fields that it does not set. An `fg` that depends on what lies behind gets
    /// only its slot. `fallback` stands in for a style that is missing.
    pub fn apply(&mut self, layer: &mut Layer, fallback: Vec<(Field, Value)>) {
        let is_data = matches!(layer.kind(), Kind::Table | Kind::Chart);
        let linked = layer.reference(Field::TextStyle).filter(|_| !layer.kind().is_container());
        let (fields, slot) = match linked {
            Some(id) => match self.fields(id, layer) {
                Some((fields, slot)) => (fields, Some(slot)),
                None if fallback.is_empty() => {
                    (self.fields("body", layer).unwrap_or_default().0, Some("text"))
                }
                None => (fallback, Some("text")),
            },
            None if is_data => (self.fields(DATA_STYLE, layer).unwrap_or_default().0, Some("text")),
            None if layer.reference(Field::Icon).is_some() => (Vec::new(), Some("text")),
            None => (fallback, None),
        };
        for (field, value) in fields {
            if layer.get(field).is_none() {
                let color = value.as_text().filter(|_| field == Field::Fg);
                let color = color.and_then(|it| self.design_system.color(it)).map(|it| it.to_hex());
                layer.inherit(Source::Style, field, color.as_deref().map_or(value, Value::from));
            }
        }
        match (layer.get(Field::Fg), slot) {
            (Some(_), _) => layer.assign(Field::ColorSlot, None),
            (None, Some(slot)) => {
                layer.set(Field::ColorSlot, slot);
                layer.inherit(Source::Style, Field::Fg, "".into());
            }
            (None, None) => {}
        }
    }

    pub fn knows(&mut self, id: &str) -> bool {
        self.sized(id, CANVAS[0]).is_some()
    }

    fn fields(&mut self, id: &str, layer: &Layer) -> Option<(Vec<(Field, Value)>, &'static str)> {
        let [width, height] = self.document.style_space(layer);
        let mut style = self.sized(id, width)?.clone();
        self.design_system.fit_to_rules(&mut style, layer.get(Field::FontSize), height);
        Some((as_fields(&style.fields), style.slot))
    }

    fn sized(&mut self, id: &str, width: f64) -> Option<&TextStyle> {
        let styles = self.styles.get_or_init(|| self.design_system.styles_in(self.document));
        let entry = self.sized.entry((id.to_owned(), width.to_bits()));
        entry.or_insert_with(|| styles.named(id, width).ok()).as_ref()
    }
}
