//! How a document's colours and fonts differ from one project to another, and how to keep them.

use crate::{
    Document, Field, Kind, Layer, Refusal, Resolver, Tool, Value,
    data::{MAX_LINES, Part},
    design_system::STYLE_FIELDS,
    notation::{borders, color::Rgba, markup},
    resolve::{colors::link_of, inherited::Source},
};
use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

/// What a page without artboards is drawn on, unless the document has a `background`.
pub const DEFAULT_BACKGROUND: &str = "{color.semantic.surface}";

/// What a project makes of the colours and fonts that a document names.
#[derive(Clone, Copy)]
pub struct Appearance<'a> {
    pub resolver: Resolver<'a>,
    /// The family that a font's name is drawn in.
    pub family: &'a dyn Fn(&str) -> String,
}

/// Each change is what is drawn now, and what would be.
#[derive(Default)]
pub struct AppearanceChanges {
    pub colors: BTreeSet<(String, String)>,
    pub families: BTreeSet<(String, String)>,
    /// In linked styles: sizes, weights and the like, each with its style and its field.
    pub styles: BTreeSet<(String, String)>,
    /// The document with what is drawn now written in. `None` for a tool's, whose template decides that.
    pub kept: Option<Document>,
}

struct Comparison<'a> {
    old: Appearance<'a>,
    new: Appearance<'a>,
    changes: AppearanceChanges,
}

impl<'a> Appearance<'a> {
    pub fn changes_to(
        self,
        new: Self,
        tool: &Tool,
        authored: &Document,
    ) -> Result<AppearanceChanges, Refusal> {
        let mut comparison = Comparison { old: self, new, changes: AppearanceChanges::default() };
        let drawn = tool.layers(authored, self.resolver)?;
        let mut kept = drawn.clone();
        let [old_rows, new_rows] = [self, new].map(|it| it.resolver.resolve(&drawn));
        for (layer, (old_row, new_row)) in
            drawn.layers().zip(old_rows.layers().zip(new_rows.layers()))
        {
            let new = comparison.kept_layer(layer, old_row, new_row);
            if new != **layer {
                kept.write(Arc::new(new));
            }
        }
        let background = drawn.inputs().get("background").and_then(|color| color.as_str());
        let background = background.unwrap_or(DEFAULT_BACKGROUND);
        if shows_background(&drawn)
            && let Some(color) = comparison.kept_color(|it| it.color(background))
        {
            kept.write_input("background", Some(color.into()));
        }
        Ok(AppearanceChanges { kept: tool.is_design().then_some(kept), ..comparison.changes })
    }

    fn color(self, text: &str) -> Option<Rgba> {
        self.resolver.design_system.color(text)
    }

    fn color_of(self, layer: &Layer, field: Field) -> Option<Rgba> {
        match link_of(layer, field) {
            Some(_) => self.color(&self.resolver.design_system.literal(layer, field)),
            None => self.color(layer.text(field)),
        }
    }
}

/// `kept_color` and `kept_family` note a change, and give what to write against it.
impl Comparison<'_> {
    /// `old` and `new` are the row as each project resolves it.
    fn kept_layer(&mut self, layer: &Layer, old: &Layer, new: &Layer) -> Layer {
        let mut kept = layer.clone();
        let is_styled = |field: &Field| {
            layer.get(*field).is_none()
                && ![old, new].iter().all(|it| it.inherits(Source::Placeholder, *field))
        };
        for field in
            STYLE_FIELDS.into_iter().filter(|it| is_styled(it) && old.get(*it) != new.get(*it))
        {
            let described = |row: &Layer| match row.get(field).map(Value::to_json) {
                _ if field == Field::Fg => row.text(field).to_owned(),
                value => {
                    format!("{} {field} {}", old.text(Field::TextStyle), value.unwrap_or_default())
                }
            };
            let changes = if field == Field::Fg {
                &mut self.changes.colors
            } else {
                &mut self.changes.styles
            };
            changes.insert((described(old), described(new)));
            kept.copy_from(old, [field]);
        }
        for field in Field::colors().filter(|field| layer.get(*field).is_some()) {
            if let Some(color) = self.kept_color(|it| it.color_of(layer, field)) {
                kept.set(field, color.as_str());
            }
        }
        let has_data = matches!(layer.kind(), Kind::Table | Kind::Chart);
        if (has_data || layer.reference(Field::Text).is_some())
            && let Some(family) = self.kept_family(old.text(Field::Font))
        {
            kept.set(Field::Font, family.as_str());
        }
        if let Some(text) = layer.reference(Field::Text) {
            kept.set(Field::Text, self.kept_text(text, old).as_str());
        }
        if has_data {
            self.keep_data_colors(&mut kept, old);
        }
        kept
    }

    /// `row` is the text's layer as it is drawn now.
    fn kept_text(&mut self, text: &str, row: &Layer) -> String {
        if row.flag(Field::PlainText) {
            return text.to_owned();
        }
        markup::with_run_attributes(text, |run| match (run.color, run.font) {
            (Some(own), _) => {
                self.kept_color(|it| it.color(&own).or_else(|| it.color_of(row, Field::Fg)))
            }
            (_, font) => Some(format!("font=\"{}\"", self.kept_family(&font?)?)),
        })
    }

    /// The cells' fills and runs, and the colours of a heading, of series or of slices.
    fn keep_data_colors(&mut self, kept: &mut Layer, row: &Layer) {
        let mut data = kept.data();
        for place in data.places() {
            let cell = data.cell_mut(place);
            if let Some(fill) = self.kept_color(|it| it.color(&cell.bg)) {
                cell.bg = fill.into();
            }
            if let Some(color) = self.kept_color(|it| it.color(cell.style_text(Field::Fg))) {
                cell.set(Part::Fg, &color.as_str().into());
            }
            if let Some(lines) = self.kept_borders(cell.style_text(Field::Borders)) {
                cell.set(Part::Borders, &lines.as_str().into());
            }
            if let Some(text) = cell.value.as_text() {
                cell.value = self.kept_text(text, row).as_str().into();
            }
        }
        if data != kept.data() {
            kept.set_data(&data);
        }
        if let Some(lines) = self.kept_borders(kept.text(Field::Borders)) {
            kept.set(Field::Borders, lines.as_str());
        }
        let fill =
            |own: &str| self.kept_color(|it| it.color(own)).unwrap_or_else(|| own.to_owned());
        let fills: Vec<String> = kept.listed_colors(Field::RowColors).map(fill).collect();
        if !kept.listed_colors(Field::RowColors).eq(&fills) {
            kept.set(Field::RowColors, serde_json::json!(fills));
        }
        let mut colors: Vec<String> = kept.colors().map(str::to_owned).collect();
        let count = match kept.kind() {
            Kind::Table => 0,
            _ if kept.colors_categories() => {
                data.size()[0].min(MAX_LINES[1]) - usize::from(kept.flag(Field::HeadingRow))
            }
            _ => data.size()[1].max(2) - 1,
        };
        colors.resize(count.max(colors.len()), String::new());
        let ground = self.old.color(row.text(Field::Backdrop)).unwrap_or(Rgba::WHITE);
        for (index, color) in colors.iter_mut().enumerate() {
            let default = |it: Appearance| {
                it.resolver.design_system.series_colors(count, ground).get(index).copied()
            };
            if let Some(old) = self.kept_color(|it| it.color(color).or_else(|| default(it))) {
                *color = old;
            }
        }
        if colors.iter().any(|color| !color.is_empty()) && !kept.colors().eq(&colors) {
            kept.set(Field::Colors, serde_json::json!(colors));
        }
    }

    fn kept_borders(&mut self, text: &str) -> Option<String> {
        let old = borders::parse(text).ok()?;
        let mut kept = old.clone();
        for border in kept.iter_mut().flatten() {
            if let Some(color) = self.kept_color(|it| it.color(&border.color)) {
                border.color = color;
            }
        }
        (kept != old).then(|| borders::write(&kept))
    }

    fn kept_color(&mut self, color: impl Fn(Appearance) -> Option<Rgba>) -> Option<String> {
        let [old, new] = [self.old, self.new]
            .map(|it| color(it).map_or_else(|| "#00000000".to_owned(), |color| color.to_hex()));
        (old != new).then(|| {
            self.changes.colors.insert((old.clone(), new));
            old
        })
    }

    fn kept_family(&mut self, name: &str) -> Option<String> {
        let [old, new] = [self.old, self.new].map(|it| (it.family)(name));
        (old != new).then(|| {
            self.changes.families.insert((old.clone(), new));
            old
        })
    }
}

fn shows_background(document: &Document) -> bool {
    let with_artboards: HashSet<&str> =
        document.artboards().map(|artboard| document.page_of(artboard.id())).collect();
    document.children(None).any(|layer| !with_artboards.contains(document.page_of(layer.id())))
}
