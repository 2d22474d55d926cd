//! One layer as SVG for the editor's canvas.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use easel_document::{Field, Kind, Layer, LayerId, notation::link::Link};
use kurbo::{Affine, Size};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Artwork, CellGeometry,
    figure::Table,
    output::svg::{self, PathData},
    scene::{Builder, Frame, Group, Node, TextBox, blend_of},
    text::Caret,
};

const MAX_BACKDROPS_REPAINTED: usize = 200;

#[derive(Debug, Clone, Default)]
pub struct FragmentOptions {
    /// A picture's URL is this followed by its checksum.
    pub image_url_prefix: String,
    pub carets: bool,
}

/// A layer in its own coordinates: place it with `translate(x y) rotate(rot w/2 h/2)`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Fragment {
    pub id: String,
    /// The size that it was drawn for.
    pub w: f64,
    pub h: f64,
    /// Inner SVG markup, with flips, opacity and effects applied.
    pub svg: String,
    /// A CSS blend mode other than `normal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blend: Option<String>,
    /// An artboard's opacity from 0 to 1, which covers its children too and so is not in `svg`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opacity: Option<f64>,
    /// Path data to which an artboard clips its children.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub child_clip: Option<String>,
    /// Where a connector's route lies, unrotated, whatever its row says. `w` and `h` are then the route's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<TextGeometry>,
    /// SVG that stands in an empty placeholder on the editing canvas, and nowhere else.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
    /// A connector's whole course as path data, before its heads and its label take from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<CellGeometry>,
    /// The words that lead somewhere, a box for each of their lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub links: Option<Vec<LinkBox>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct LinkBox {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
    /// An address, or `#` and an artboard's id.
    pub link: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Position {
    pub x: f64,
    pub y: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TextGeometry {
    /// The `h` that the text needs.
    pub height: f64,
    /// Where the coordinates of the fragment's `data-words` group start. It has a child for each line.
    pub origin: Position,
    /// Less than 1 if the text has been shrunk to fit.
    pub scale: f32,
    pub lines: Vec<TextLine>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TextLine {
    pub top: f64,
    pub height: f64,
    pub baseline: f64,
    /// For each letter and for the line's end, by offset: the UTF-16 offset in the words, without markup or list
    /// markers; the x before the letter; and the x after it, which is the smaller from right to left.
    pub carets: Vec<(u32, f64, f64)>,
}

impl<'a> Artwork<'a> {
    /// A fragment for each of the ids that exists.
    pub fn fragments(
        self,
        ids: impl IntoIterator<Item = impl AsRef<str>>,
        options: &FragmentOptions,
    ) -> Vec<Fragment> {
        let builder = Builder::new(self);
        let layers = ids.into_iter().filter_map(|id| self.document.layer(id.as_ref()));
        layers.map(|layer| fragment(&builder, layer, options)).collect()
    }

    /// The other layers that look different once these have been changed or removed.
    pub fn repaint(self, changed_ids: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<LayerId> {
        let document = self.document;
        let changed: Vec<_> = changed_ids.into_iter().collect();
        let changed: HashSet<&str> = changed.iter().map(AsRef::as_ref).collect();
        // A connector to a group follows the group's members.
        let holders = changed
            .iter()
            .flat_map(|id| document.ancestors(id))
            .filter(|holder| holder.kind() == Kind::Group);
        let moved: HashSet<&str> =
            holders.map(|group| group.id().as_str()).chain(changed.iter().copied()).collect();
        let dependents = moved.iter().flat_map(|id| document.dependents(id));

        // Where a removed or reparented layer used to lie is not known here, so every backdrop is suspect.
        let frosted =
            document.frosted().filter(|_| !changed.is_empty()).take(MAX_BACKDROPS_REPAINTED);
        let others = dependents
            .chain(frosted)
            .chain(self.rerouted(&moved))
            .map(|layer| layer.id())
            .filter(|id| !changed.contains(id.as_str()));
        others.cloned().collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The connectors that may have to make way for these layers, or need no longer.
    fn rerouted(self, changed: &HashSet<&str>) -> Vec<&'a Arc<Layer>> {
        let document = self.document;
        let artboard = |id: &str| document.artboard_of(id).map(|it| it.id());
        // Where a removed layer used to lie is not known here.
        let is_any_gone = changed.iter().any(|id| document.layer(id).is_none());
        let layers = || changed.iter().filter_map(|id| document.layer(id));
        let paths = layers().filter(|it| it.has_line_label());
        let with_lines: HashSet<_> = paths.map(|it| artboard(it.id())).collect();
        let boxes = layers().filter(|it| document.dependents(it.id()).next().is_some());
        let with_boxes: HashSet<_> = boxes.map(|it| artboard(it.id())).collect();
        if !is_any_gone && with_lines.is_empty() && with_boxes.is_empty() {
            return Vec::new();
        }
        let is_suspect = |it: &&Arc<Layer>| {
            it.heeds_neighbours()
                && (is_any_gone
                    || with_lines.contains(&artboard(it.id()))
                    || (it.route_style() == "elbow" && with_boxes.contains(&artboard(it.id()))))
        };
        document.dependencies().map(|(dependent, _)| dependent).filter(is_suspect).collect()
    }

    /// The connectors and clipped layers whose fragments are out of date once these artboards have moved.
    pub fn repaint_after_moving(self, artboard_ids: &HashSet<&str>) -> Vec<LayerId> {
        if artboard_ids.is_empty() {
            return Vec::new();
        }
        let has_moved = |id: &str| {
            let artboard = self.document.artboard_of(id);
            artboard.is_some_and(|artboard| artboard_ids.contains(artboard.id().as_str()))
        };
        let pairs = self.document.dependencies();
        let stale =
            pairs.filter(|(dependent, target)| has_moved(dependent.id()) || has_moved(target));
        stale.map(|(dependent, _)| dependent.id().clone()).collect()
    }
}

fn fragment(builder: &Builder, layer: &Layer, options: &FragmentOptions) -> Fragment {
    let measure = builder.artwork.measure();
    let layer =
        &*if options.carets { layer.with_source_text(&measure) } else { Cow::Borrowed(layer) };
    let mut drawing = builder.draw(layer);
    let is_artboard = layer.kind() == Kind::Frame;
    if is_artboard {
        drawing.nodes.extend(masters(builder, layer, drawing.placement));
    }
    let size =
        drawing.fixed.map_or(Size::new(layer.rect().w, layer.rect().h), |route| route.size());
    let text = builder.artwork.text_of(layer);
    let table = (layer.kind() == Kind::Table).then(|| Table::new(layer, measure));
    let cells = table.as_ref().map(|table| table.draw().texts).unwrap_or_default();
    let own_links = text.iter().chain(&cells).flat_map(|text| link_boxes(text, &Frame::of(layer)));
    let links: Vec<_> = own_links.chain(master_links(builder, layer)).collect();
    let links = Some(links).filter(|links| !links.is_empty());
    Fragment {
        id: layer.id().to_string(),
        w: size.width.max(1.0),
        h: size.height.max(1.0),
        svg: svg::fragment(&drawing.nodes, layer.id(), options),
        blend: blend_of(layer),
        opacity: Some(layer.number(Field::Opacity) / 100.0)
            .filter(|opacity| is_artboard && *opacity < 1.0),
        child_clip: (is_artboard && layer.flag(Field::ClipChildren))
            .then(|| PathData(&Frame::of(layer).outline()).to_string()),
        fixed: drawing.fixed.map(|route| Position { x: route.x0, y: route.y0 }),
        text: (options.carets && !layer.kind().is_container())
            .then(|| geometry(&text.unwrap_or_else(|| builder.artwork.text_box(layer)))),
        prompt: builder
            .prompt(layer)
            .map(|nodes| svg::fragment(&nodes, &format!("{} prompt", layer.id()), options)),
        route: (builder.artwork.document.course(layer))
            .map(|course| PathData(&(drawing.placement.inverse() * course)).to_string()),
        table: table.map(|table| table.geometry()),
        links,
    }
}

/// What the masters draw on a slide, in its own coordinates.
fn masters(builder: &Builder, slide: &Layer, placement: Affine) -> Vec<Node> {
    let (frame, clips) = (Frame::of(slide), slide.flag(Field::ClipChildren));
    let reach = if clips { 0.0 } else { frame.size.max_side() };
    let window = placement.transform_rect_bbox(frame.rect()).inflate(reach, reach);
    let nodes =
        Group::of(builder.masters(slide, window)).transformed(placement.inverse()).into_nodes();
    if clips { Group::of(nodes).clipped(frame.outline()).into_nodes() } else { nodes }
}

fn link_boxes(text: &TextBox, frame: &Frame) -> Vec<LinkBox> {
    let to_layer = frame.flips() * text.unflip * Affine::translate(text.origin);
    let boxes = text.layout.addresses.iter().flat_map(|address| {
        let link = match &address.link {
            Link::Address(address) => address.clone(),
            Link::Artboard(id) => format!("#{id}"),
        };
        let shown = address
            .lines()
            .map(move |line| to_layer.transform_rect_bbox(line).intersect(frame.rect()));
        shown.filter(|it| !it.is_zero_area()).map(move |it| LinkBox {
            x: it.x0,
            y: it.y0,
            w: it.width(),
            h: it.height(),
            link: link.clone(),
        })
    });
    boxes.collect()
}

/// The links of the masters' layers and of their words, in the slide's coordinates.
fn master_links(builder: &Builder, slide: &Layer) -> Vec<LinkBox> {
    let mut boxes = Vec::new();
    for (layer, origin) in builder.artwork.master_layers(slide) {
        let frame = Frame::at(layer, origin);
        let (corner, Size { width: w, height: h }) =
            (frame.origin - Frame::of(slide).origin, frame.size);
        let whole = layer.link().map(|_| LinkBox {
            x: 0.0,
            y: 0.0,
            w,
            h,
            link: layer.text(Field::Link).to_owned(),
        });
        let words =
            builder.artwork.text_of(layer).into_iter().flat_map(|text| link_boxes(&text, &frame));
        boxes.extend(whole.into_iter().chain(words).map(|it| LinkBox {
            x: it.x + corner.x,
            y: it.y + corner.y,
            ..it
        }));
    }
    boxes
}

fn geometry(text: &TextBox) -> TextGeometry {
    let tidy = |number: f64| (number * 100.0).round() / 100.0;
    let across = |x: f32| tidy(text.origin.x + f64::from(x));
    let caret = |caret: &Caret| (caret.offset, across(caret.x), across(caret.x + caret.advance));
    let lines = text.layout.lines.iter().map(|line| TextLine {
        top: tidy(text.origin.y + line.top),
        height: tidy(line.height),
        baseline: tidy(text.origin.y + f64::from(line.baseline)),
        carets: line.carets.iter().map(caret).collect(),
    });
    TextGeometry {
        height: text.needed_height(),
        origin: Position { x: tidy(text.origin.x), y: tidy(text.origin.y) },
        scale: text.layout.scale,
        lines: lines.collect(),
    }
}
