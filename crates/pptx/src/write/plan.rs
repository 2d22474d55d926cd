//! Says beforehand what an export will not carry over.

use std::collections::BTreeSet;

use easel_document::{
    Field, Kind, Layer,
    notation::link::{self, Link},
};
use easel_error::Result;
use easel_render::Artwork;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    Options, chart,
    connector::{self, Preset},
    deck::Deck,
    figure::is_native_table,
    flatten,
    paragraph::paragraphs_of,
    part::name_of,
    sizes::{SizeCount, SlideSize},
    theme::{face, weight_of},
};

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = PresentationPlan)]
pub struct Plan {
    pub slides: usize,
    /// Of every slide.
    pub size: SlideSize,
    /// Of the artboards that were asked for, the commonest first.
    pub sizes: Vec<SizeCount>,
    pub pictures: Vec<Flattened>,
    /// The reader needs these installed, under these names.
    pub fonts: Vec<String>,
    /// What else changes or is left out, in words for people.
    pub notes: Vec<String>,
}

/// A layer that becomes a picture.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Flattened {
    pub layer_id: String,
    pub artboard_id: Option<String>,
    pub name: String,
    pub reason: String,
}

/// Draws nothing, and reads no picture.
pub fn plan(artwork: Artwork, options: &Options) -> Result<Plan> {
    let deck = &Deck::new(artwork, options)?;
    let (mut pictures, mut fonts, mut notes) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for artboard in deck.artboards() {
        notes.extend(notes_on_artboard(deck, artboard));
        if flatten::has_conic_gradient(artboard) {
            pictures.push(flattened(artwork, artboard, flatten::CONIC));
        }
    }
    for layer in deck.layers() {
        if !deck.is_shown(layer) {
            let mut dependents = artwork.document.dependents(layer.id());
            let is_mask = dependents.any(|it| it.text(Field::Clip) == layer.id().as_str());
            notes.extend(match layer.kind() {
                Kind::Unsupported => Some("Audio, video, 3D and web layers are left out."),
                _ => (!is_mask).then_some("Hidden layers are left out."),
            });
            continue;
        }
        notes.extend(notes_on_layer(deck, layer));
        let is_placeholder = layer.placeholder_role().is_some()
            && artwork.document.artboard_of(layer.id()).is_some_and(|it| it.is_master());
        match flatten::reason(artwork, layer, &artwork.parts(layer)).filter(|_| !is_placeholder) {
            Some(reason) => pictures.push(flattened(artwork, layer, reason)),
            None => fonts.extend(fonts_of(artwork, layer)),
        }
    }
    Ok(Plan {
        slides: deck.slides.len(),
        size: deck.page.pixels,
        sizes: deck.sizes.clone(),
        pictures,
        fonts: fonts.into_iter().collect(),
        notes: notes.into_iter().map(str::to_owned).collect(),
    })
}

fn flattened(artwork: Artwork, layer: &Layer, reason: &str) -> Flattened {
    Flattened {
        layer_id: layer.id().to_string(),
        artboard_id: artwork.document.artboard_of(layer.id()).map(|it| it.id().to_string()),
        name: name_of(layer).to_owned(),
        reason: reason.to_owned(),
    }
}

fn fonts_of(artwork: Artwork, layer: &Layer) -> Vec<String> {
    let (font, weight) = (layer.text(Field::Font), weight_of(layer));
    let of_text = |source: &str, weight: u16| -> Vec<String> {
        let runs =
            paragraphs_of(layer, source).into_iter().flat_map(|it| it.spans).map(|it| it.style);
        runs.map(|run| {
            face(artwork, run.font.as_deref().unwrap_or(font), run.weight_over(weight)).name
        })
        .collect()
    };
    match layer.kind() {
        Kind::Table => artwork
            .drawn_table(layer)
            .cells
            .iter()
            .flat_map(|it| of_text(&it.text, it.weight))
            .collect(),
        Kind::Chart => chart::weights(layer).map(|it| face(artwork, font, it).name).into(),
        _ if artwork.has_text(layer) => of_text(layer.shown_text(), weight),
        _ => Vec::new(),
    }
}

fn those_that_apply<const N: usize>(
    notes: [(bool, &'static str); N],
) -> impl Iterator<Item = &'static str> {
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note)
}

fn notes_on_artboard(deck: &Deck, artboard: &Layer) -> impl Iterator<Item = &'static str> {
    let depth = deck.artwork.document.masters_of(artboard).len();
    let has_effects =
        artboard.number(Field::Opacity) < 100.0 || artboard.text(Field::Shape) != "rect";
    those_that_apply([
        (
            !artboard.is_master() && artboard.flag(Field::Hidden),
            "Hidden slides are in the file, and stay hidden. PowerPoint counts them in its slide numbers.",
        ),
        (
            artboard.is_master() && depth > 1,
            "PowerPoint has two levels of masters, so a layout holds copies of the layers of those in between.",
        ),
        (has_effects, "Slides are opaque rectangles, whatever an artboard's opacity and corners."),
        (artboard.bleed() > 0.0, "Slides have no bleed."),
    ])
}

fn notes_on_layer(deck: &Deck, layer: &Layer) -> impl Iterator<Item = &'static str> {
    let artwork = deck.artwork;
    let runs = paragraphs_of(layer, layer.text(Field::Text)).into_iter().flat_map(|it| it.spans);
    let mut links = runs.filter_map(|it| link::parse(&it.style.link?).ok()).chain(layer.link());
    let leads_nowhere =
        links.any(|it| matches!(it, Link::Artboard(id) if deck.index_of(&id).is_none()));
    let is_loose = |end: &Field| {
        layer.reference(*end).is_some() && connector::target(artwork, layer, *end).is_none()
    };
    let is_detached = layer.is_connector()
        && (Preset::of(layer, &artwork.parts(layer)).is_none()
            || [Field::BindStart, Field::BindEnd].iter().any(is_loose));
    let is_grouped = artwork.document.parent(layer.id()).is_some_and(|it| it.kind() != Kind::Frame);
    let text = if layer.flag(Field::PlainText) { "" } else { layer.text(Field::Text) };
    those_that_apply([
        (
            layer.has_layout(),
            "Layouts become groups and fixed places: they do not rearrange themselves in PowerPoint.",
        ),
        (
            is_detached,
            "Connectors that lead to a group or to a layer that becomes a picture are drawn but not attached.",
        ),
        (
            is_grouped && is_native_table(artwork, layer),
            "PowerPoint cannot group a table, so the layers around one are not grouped.",
        ),
        (
            layer.has_line_label() && artwork.has_text(layer),
            "A line's label is a text box of its own.",
        ),
        (
            layer.kind() == Kind::Chart,
            "Charts are PowerPoint's own, so a stack has no sum, a donut no total, and a legend no values.",
        ),
        (leads_nowhere, "Links to artboards that are not in the file are left out."),
        (
            ["{=title", "{=slides", "{=slide:"].iter().any(|it| text.contains(it)),
            "A slide's own number stays a field. Other fields become the words that they show now.",
        ),
        (
            layer.unsupported_fields().next().is_some(),
            "Animations and other fields that Easel does not draw are left out.",
        ),
    ])
}
