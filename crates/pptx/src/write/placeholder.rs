//! A layout's placeholders, and what the shapes that fill them inherit.

use std::collections::HashMap;

use easel_document::{
    Field, Kind, Layer, LayerId,
    notation::markup::{LEVEL_INDENT, Levels, Paragraph, RunStyle},
};
use easel_render::{Frame, Parts, is_figure};

use super::{
    Writer,
    list::{LEVELS, Numbering},
    paragraph::{Level, TextStyle, paragraphs_of},
    part::Piece,
    shapes::is_painted,
    text::follows_its_lines,
    xml::{Element, el},
};

/// By the id of the master's layer.
pub type Placeholders = HashMap<LayerId, Placeholder>;

#[derive(Clone)]
pub struct Placeholder {
    /// `None` for one that takes any content.
    kind: Option<&'static str>,
    /// The `p:ph` of a shape that fills it.
    pub reference: Element,
    properties: Element,
    geometry: Element,
    pub body: Element,
    pub levels: Vec<Level>,
}

impl Placeholder {
    /// What a shape that fills it must state of its `p:spPr`.
    pub fn own_properties(&self, properties: Element) -> Element {
        // LibreOffice draws a footer that states nothing in its own default type.
        match properties.without(&self.properties).unless_empty() {
            Some(own) => own,
            None if is_footer(self.kind) => el("p:spPr").child(self.geometry.clone()),
            None => el("p:spPr"),
        }
    }
}

fn is_footer(kind: Option<&str>) -> bool {
    matches!(kind, Some("dt" | "ftr" | "sldNum"))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Nothing,
    Text,
    Picture,
    Table,
    Chart,
}

fn kind_of(placeholder: &Layer) -> Option<&'static str> {
    Some(match (placeholder.text(Field::Role), placeholder.kind()) {
        (_, Kind::Image) => "pic",
        (_, Kind::Table) => "tbl",
        (_, Kind::Chart) => "chart",
        ("title", _) => "title",
        ("subtitle", _) => "subTitle",
        ("date", _) => "dt",
        ("footer", _) => "ftr",
        ("slide-number", _) => "sldNum",
        (_, Kind::Text) => "body",
        _ => return None,
    })
}

/// A slide master can hold only these.
pub fn belongs_on_a_slide_master(placeholder: &Layer) -> bool {
    match kind_of(placeholder) {
        Some("body") => placeholder.text(Field::Role) == "body",
        kind => kind == Some("title") || is_footer(kind),
    }
}

impl Writer<'_> {
    /// Writes the placeholders of a layout or a slide master.
    pub(super) fn placeholders(
        &mut self,
        layers: &[&Layer],
        is_layout: bool,
    ) -> (Vec<Element>, Placeholders) {
        // PowerPoint moves a slide's content to another layout by these numbers, and a body is 1 in its own.
        let first = ["body", "visual", "subtitle"]
            .iter()
            .find_map(|role| layers.iter().position(|it| it.text(Field::Role) == *role));
        let write = |(position, layer): (usize, &&Layer)| {
            if let Some(master) = self.artwork.document.artboard_of(layer.id()) {
                self.part.bounds = self.artwork.board(master).bounds;
            }
            let index = if first == Some(position) { 1 } else { 10 + position };
            let is_content =
                |kind: &&str| is_layout && *kind == "body" && self.is_for_content(layer);
            let kind = kind_of(layer).filter(|kind| !is_content(kind));
            let (shape, placeholder) = self.placeholder(layer, kind, index);
            (shape, (layer.id().clone(), placeholder))
        };
        layers.iter().enumerate().map(write).unzip()
    }

    /// Whether a text's placeholder also takes tables, charts and pictures: if its prompt has a list, as that of
    /// PowerPoint's own "Title and Content" does, or if a slide has put one there.
    fn is_for_content(&self, placeholder: &Layer) -> bool {
        let prompt = paragraphs_of(placeholder, placeholder.text(Field::Text));
        let layers = self.deck.slides.iter().flat_map(|it| &it.board.layers);
        let figures = layers.filter(|it| is_figure(it) || it.image().is_some());
        let mut filled = figures.filter_map(|it| self.artwork.document.placeholder_of(it));
        prompt.iter().any(|it| it.style.list.is_some())
            || filled.any(|it| it.id() == placeholder.id())
    }

    fn placeholder(
        &mut self,
        layer: &Layer,
        kind: Option<&'static str>,
        index: usize,
    ) -> (Element, Placeholder) {
        let parts = &self.artwork.parts(layer);
        let outline = self.outline(layer, parts);
        let (style, prompt) = (self.style_in_a_shape(layer, parts), self.source(layer));
        let placeholder = Placeholder {
            kind,
            reference: el("p:ph")
                .optional("type", kind)
                .optional("idx", (kind != Some("title")).then_some(index)),
            properties: self.properties(layer, parts, &outline),
            body: self.body_properties(layer, parts, outline.text_rect),
            geometry: outline.geometry,
            levels: self.levels(&style),
        };
        let shows_prompt = !prompt.is_empty() && !is_footer(kind);
        let reference = placeholder.reference.clone().flag("hasCustomPrompt", shows_prompt);
        let own = el("p:cNvSpPr").child(el("a:spLocks").attr("noGrp", 1));
        let text = el("p:txBody")
            .children([placeholder.body.clone(), list_style("a:lstStyle", &placeholder.levels)])
            .children(self.paragraphs(&style, &prompt, &placeholder.levels));
        let non_visual = self.non_visual("p:nvSpPr", layer, Piece::Main, own, Some(reference));
        (el("p:sp").children([non_visual, placeholder.properties.clone(), text]), placeholder)
    }

    /// The first level has a bullet if the prompt starts with one. The others do too if the layer styles its lists.
    fn levels(&mut self, style: &TextStyle) -> Vec<Level> {
        let (layer, style) = (style.layer, &TextStyle { scale: 1.0, ..style.clone() });
        let prompt = paragraphs_of(layer, layer.text(Field::Text));
        let starts_a_list = prompt.first().is_some_and(|it| it.style.list.is_some());
        let styles_lists =
            Levels::parse(layer.text(Field::Levels)).is_ok_and(|it| !it.lists.is_empty());
        let item = |level: usize| " ".repeat(level * LEVEL_INDENT) + "- ";
        let line = |level: usize| match level {
            _ if starts_a_list => item(level),
            0 => String::new(),
            _ if styles_lists => item(level - 1),
            _ => format!("{{:indent={}}}", level as f64 * style.size),
        };
        let source: Vec<String> = (0..LEVELS.len()).map(line).collect();
        let level = |paragraph: Paragraph| Level {
            has_marker: paragraph.style.list.is_some(),
            paragraph: self.paragraph_properties(
                style,
                &paragraph,
                &Numbering::default().marker(&paragraph),
            ),
            run: self.run_properties(style, &paragraph, &RunStyle::default()),
        };
        paragraphs_of(layer, &source.join("\n")).into_iter().map(level).collect()
    }

    /// A text that is only shorter than its placeholder looks the same at that one's height, and can then inherit its place.
    pub(super) fn at_placeholder_height(&self, layer: &Layer, mut parts: Parts) -> Parts {
        let document = self.artwork.document;
        let Some(placeholder) = document.placeholder_of(layer) else { return parts };
        let own = parts.frame;
        let Some(master) = document.artboard_of(placeholder.id()) else { return parts };
        let other = Frame::on_canvas(placeholder, document);
        let is_in_place = own.origin - self.part.bounds.origin()
            == other.origin - Frame::of(master).origin
            && (own.size.width, own.rotation, own.mirror) == (other.size.width, 0.0, (1.0, 1.0));
        let is_only_words = layer.kind() == Kind::Text && !is_painted(layer, &parts);
        if is_in_place
            && is_only_words
            && follows_its_lines(layer)
            && layer.text(Field::Valign) == "top"
        {
            parts.frame.size.height = own.size.height.max(other.size.height);
        }
        parts
    }

    /// The placeholder that a slide's layer fills, if it takes such content. One shape fills it, and not from within a group.
    pub(super) fn fill_placeholder(
        &mut self,
        layer: &Layer,
        content: Content,
    ) -> Option<Placeholder> {
        let document = self.artwork.document;
        let is_outermost = document.parent(layer.id()).is_some_and(|it| it.kind() == Kind::Frame);
        let id = document.placeholder_of(layer).filter(|_| is_outermost)?.id();
        let takes = match (self.part.placeholders.get(id)?.kind, content) {
            (None, _) | (_, Content::Nothing) => true,
            (Some(kind), Content::Picture) => kind == "pic",
            (Some(kind), Content::Table) => kind == "tbl",
            (Some(kind), Content::Chart) => kind == "chart",
            (Some(kind), Content::Text) => !["pic", "tbl", "chart"].contains(&kind),
        };
        takes.then(|| self.part.placeholders.remove(id)).flatten()
    }
}

pub fn list_style(name: &'static str, levels: &[Level]) -> Element {
    el(name).children(levels.iter().zip(LEVELS).map(|(level, name)| {
        level.paragraph.clone().renamed(name).child(level.run.clone().renamed("a:defRPr"))
    }))
}
