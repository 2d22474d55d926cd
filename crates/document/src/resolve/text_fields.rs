//! Fields in text: `{=slide}`, `{=slides}`, `{=slide:ID}` and `{=title}`.

use super::{Measure, Resolved, hug};
use crate::{Field, Kind, Layer, Point, model::position::XY};
use regex::{Captures, Regex};
use std::{borrow::Cow, sync::LazyLock};

/// Within a run, the editor writes a backslash before both braces. One before the first alone makes it plain text.
static FIELD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(\\?)\{=(slides|title|slide(?::([^{}\\]{1,160}))?)(\\?)\}")
        .expect("the pattern is valid")
});
/// A master's layouts leave space for this, so that two digits fit on its slides.
const NUMBER_ON_A_MASTER: &str = "00";
/// Further ones stay as they are written, which bounds what a text can grow to.
const MAX_FIELDS: usize = 500;

impl Layer {
    pub(crate) fn may_have_fields(&self) -> bool {
        self.text(Field::Text).contains("{=")
    }
}

impl Resolved {
    /// Gives a layer the text that it shows on this artboard.
    pub(super) fn fill_in_fields(&self, layer: &mut Layer, artboard_id: &str) {
        if let Some(shown) = self.text_on(layer, artboard_id, None) {
            layer.set(Field::ShownText, shown.as_str());
        }
    }

    /// The text with its fields filled in, if it may have any. `own_number` is written for `{=slide}`.
    pub fn text_on(
        &self,
        layer: &Layer,
        artboard_id: &str,
        own_number: Option<&str>,
    ) -> Option<String> {
        if !layer.may_have_fields() || layer.flag(Field::PlainText) {
            return None;
        }
        let number = |id: &str| {
            let index = self.deck_of(id).position(|slide| slide.id().as_str() == id);
            index.map_or("#".to_owned(), |index| (index + 1).to_string())
        };
        let value = |field: &Captures| match &field[2] {
            _ if !field[1].is_empty() && field[4].is_empty() => field[0][1..].to_owned(),
            "title" => without_markup(&self.title),
            "slide" if let Some(number) = own_number => number.to_owned(),
            _ if self.layer(artboard_id).is_some_and(|it| it.is_master()) => {
                NUMBER_ON_A_MASTER.to_owned()
            }
            "slides" => self.deck_of(artboard_id).count().to_string(),
            _ => number(field.get(3).map_or(artboard_id, |id| id.as_str())),
        };
        Some(FIELD.replacen(layer.text(Field::Text), MAX_FIELDS, value).into_owned())
    }

    /// An id that one of the layer's fields names, though no slide has it.
    pub fn unknown_slide_in<'a>(&self, layer: &'a Layer) -> Option<&'a str> {
        layer.get(Field::ShownText)?;
        let ids = FIELD.captures_iter(layer.text(Field::Text)).filter_map(|field| field.get(3));
        ids.map(|id| id.as_str())
            .find(|id| self.layer(id).is_none_or(|it| it.kind() != Kind::Frame))
    }

    /// A master's layer as it is drawn on a slide.
    pub fn on_slide<'a>(
        &self,
        layer: &'a Layer,
        slide: &Layer,
        measure: &dyn Measure,
    ) -> Cow<'a, Layer> {
        if layer.get(Field::ShownText).is_none() {
            return Cow::Borrowed(layer);
        }
        let mut shown = layer.clone();
        self.fill_in_fields(&mut shown, slide.id());
        Cow::Owned(refitted(shown, measure))
    }
}

impl Layer {
    /// The layer with its fields as they are written, for someone who types in it.
    pub fn with_source_text(&self, measure: &dyn Measure) -> Cow<'_, Layer> {
        if self.get(Field::ShownText).is_none() {
            return Cow::Borrowed(self);
        }
        let mut layer = self.clone();
        layer.assign(Field::ShownText, None);
        Cow::Owned(refitted(layer, measure))
    }

    /// How much of a change in a text's width goes to its left.
    pub fn leftward_share(&self) -> f64 {
        match self.text(Field::Align) {
            "center" => 0.5,
            "right" => 1.0,
            _ => 0.0,
        }
    }
}

/// Hugs other words, and keeps the edge that they are aligned to.
fn refitted(mut layer: Layer, measure: &dyn Measure) -> Layer {
    let width = layer.number(Field::W);
    if layer.kind() == Kind::Text {
        hug::fit_to_content(&mut layer, measure);
    }
    let x = (width - layer.number(Field::W)) * layer.leftward_share();
    layer.add_to(XY, Point { x, y: 0.0 });
    layer
}

/// A word joiner draws nothing, and keeps a name from being read as a list, a run or a link.
fn without_markup(name: &str) -> String {
    let escaped = name.replace('\\', "\\\u{2060}").replace('*', "\\*").replace('_', "\\_");
    let escaped = escaped.replace('{', "{\u{2060}").replace("](", "]\u{2060}(");
    let is_list = crate::notation::markup::split_line(&escaped).0.list.is_some();
    if is_list { format!("\u{2060}{escaped}") } else { escaped }
}
