//! Puts layers together into what one picture shows.

use std::borrow::Cow;

use easel_document::{Field, Kind, Layer, notation::color::Rgba};
use kurbo::{Rect, Shape};

use super::{BLUR_REACH, Builder, Frame, Group, Node, blend_of, canvas_bounds, rect_of};
use crate::{Artwork, RenderError};

const CANVAS: Rect = Rect::new(0.0, 0.0, 1920.0, 1080.0);

/// Some of a page's artboards and loose layers, and the part of the canvas that they fill.
pub(crate) struct View<'a> {
    pub bounds: Rect,
    pub artboards: Vec<&'a Layer>,
    pub loose: Vec<&'a Layer>,
    pub background: Option<Rgba>,
    /// How far a lone artboard is drawn past `bounds`.
    pub bleed: f64,
}

impl<'a> View<'a> {
    pub fn of_artboard(artboard: &'a Layer) -> Self {
        let frame = Frame::of(artboard);
        let bounds = Rect::from_origin_size(frame.origin, frame.size);
        Self { bounds, artboards: vec![artboard], loose: Vec::new(), background: None, bleed: 0.0 }
    }

    /// Leaves out what lies on the pasteboard, unless there is nothing else.
    pub fn without_pasteboard(self) -> Self {
        match self
            .artboards
            .iter()
            .map(|artboard| Self::of_artboard(artboard).bounds)
            .reduce(|a, b| a.union(b))
        {
            Some(bounds) => Self { bounds, loose: Vec::new(), ..self },
            None => self,
        }
    }
}

impl<'a> Artwork<'a> {
    /// What a document without artboards is drawn on.
    pub(crate) fn canvas_color(self) -> Option<Rgba> {
        let background = self.document.inputs().get("background").and_then(|color| color.as_str());
        self.design_system.color(background.unwrap_or(easel_document::DEFAULT_BACKGROUND))
    }

    pub(crate) fn artboard_view(self, id: &str) -> Result<View<'a>, RenderError> {
        let artboard = self.document.layer(id).filter(|layer| layer.kind() == Kind::Frame);
        artboard
            .map(|artboard| View::of_artboard(artboard))
            .ok_or_else(|| RenderError::UnknownArtboard(id.to_owned()))
    }

    /// All of a page, or of the first, but for its masters.
    pub(crate) fn page_view(self, page: Option<&str>) -> Result<View<'a>, RenderError> {
        let document = self.document;
        let pages = document.pages();
        let page = page.or(pages.ids().next()).unwrap_or_default();
        if pages.get(page).is_none() {
            return Err(RenderError::UnknownPage(page.to_owned()));
        }
        let is_shown = |layer: &&Layer| {
            !layer.flag(Field::Hidden)
                && !layer.is_master()
                && (!pages.has_several() || document.page_of(layer.id()) == page)
        };
        let (artboards, loose): (Vec<&Layer>, Vec<&Layer>) = document
            .children(None)
            .map(AsRef::as_ref)
            .filter(is_shown)
            .partition(|layer| layer.kind() == Kind::Frame);
        let is_canvas = artboards.is_empty();
        let boxes = artboards.iter().map(|artboard| View::of_artboard(artboard).bounds);
        let loose_boxes = loose
            .iter()
            .filter_map(|layer| document.bounds(layer.id()))
            .map(|bounds| rect_of(bounds).round());
        let bounds = boxes
            .chain(loose_boxes)
            .chain(is_canvas.then_some(CANVAS))
            .reduce(|a, b| a.union(b))
            .unwrap_or(CANVAS);
        Ok(View {
            bounds,
            artboards,
            loose,
            background: self.canvas_color().filter(|_| is_canvas),
            bleed: 0.0,
        })
    }
}

impl Builder<'_> {
    /// What the view paints within `window`, in canvas coordinates.
    pub fn scene(&self, view: &View, window: Rect) -> Result<Vec<Node>, RenderError> {
        let mut nodes: Vec<Node> = view
            .background
            .map(|color| Node::fill(window.inflate(1.0, 1.0).to_path(1.0), color))
            .into_iter()
            .collect();
        nodes.extend(
            view.artboards.iter().flat_map(|artboard| self.artboard(artboard, view.bleed, window)),
        );
        self.append_siblings(view.loose.iter().copied(), &as_it_is, window, &mut nodes);
        self.artwork.cancel.check()?;
        Ok(nodes)
    }

    fn artboard(&self, artboard: &Layer, bleed: f64, window: Rect) -> Vec<Node> {
        let frame = Frame::of(artboard);
        let rect = View::of_artboard(artboard).bounds.inflate(bleed, bleed);
        let clips = artboard.flag(Field::ClipChildren);
        let drawing = self.draw(artboard);
        let mut own = drawing.nodes;
        // The shadow is all that lies outside the clip.
        let shadow = own.drain(..usize::from(artboard.text(Field::Shadow) == "box")).collect();
        let mut inside = if bleed > 0.0 {
            self.artboard_with_bleed(artboard, bleed)
        } else {
            Group::of(own).transformed(drawing.placement).into_nodes()
        };
        if !clips || rect.overlaps(window) {
            let children = self.artwork.document.children(Some(artboard.id())).map(AsRef::as_ref);
            let window = if clips { rect.intersect(window) } else { window };
            inside.extend(self.masters(artboard, window));
            self.append_siblings(children, &as_it_is, window, &mut inside);
        }
        let mut inside = Group::of(inside);
        let is_cut_by_the_picture =
            (frame.is_rectangle() || bleed > 0.0) && rect.contains_rect(window);
        if clips && !is_cut_by_the_picture {
            inside = inside.clipped(drawing.placement * frame.outline());
        }
        let mut nodes = Group::of(shadow).transformed(drawing.placement).into_nodes();
        nodes.extend(inside.into_nodes());
        Group::of(nodes)
            .faded(artboard.number(Field::Opacity) / 100.0)
            .blended(blend_of(artboard))
            .into_nodes()
    }

    /// `shown` gives the form in which a layer is drawn. Without one it is left out, with all that it holds.
    pub(super) fn append_siblings<'l>(
        &'l self,
        siblings: impl Iterator<Item = &'l Layer>,
        shown: &dyn Fn(&'l Layer) -> Option<Cow<'l, Layer>>,
        window: Rect,
        nodes: &mut Vec<Node>,
    ) {
        let (connectors, others): (Vec<&Layer>, Vec<&Layer>) = siblings
            .filter(|layer| !layer.flag(Field::Hidden))
            .partition(|layer| layer.paints_first());
        let is_wanted = |_: &&Layer| !self.artwork.cancel.is_cancelled();
        for layer in connectors.into_iter().chain(others).take_while(is_wanted).filter_map(shown) {
            if layer.kind() != Kind::Group {
                nodes.extend(self.placed(&layer, window, true));
            }
            if layer.kind().can_hold_layers() {
                let children = self.artwork.document.children(Some(layer.id()));
                self.append_siblings(children.map(AsRef::as_ref), shown, window, nodes);
            }
        }
    }

    /// The layer on the canvas, or nothing if it stays outside `window`.
    pub fn placed(&self, layer: &Layer, window: Rect, shows_backdrop: bool) -> Vec<Node> {
        // A path can run anywhere; any other layer is ruled out before its text is laid out.
        let reach = reach_of(layer);
        if layer.kind() != Kind::Path
            && !canvas_bounds(layer, self.artwork.document).inflate(reach, reach).overlaps(window)
        {
            return Vec::new();
        }
        let drawing = self.draw_with_backdrop(layer, shows_backdrop);
        let mut nodes = Group::of(drawing.nodes)
            .transformed(drawing.placement)
            .blended(blend_of(layer))
            .into_nodes();
        nodes.retain(|node| node.bounds().overlaps(window));
        nodes
    }
}

fn as_it_is(layer: &Layer) -> Option<Cow<'_, Layer>> {
    Some(Cow::Borrowed(layer))
}

/// No less than how far past its box a layer may paint.
fn reach_of(layer: &Layer) -> f64 {
    let shadow = match layer.text(Field::Shadow) {
        "none" => 0.0,
        _ => 900.0,
    };
    let overhang =
        if layer.reference(Field::Text).is_some() { layer.number(Field::FontSize) } else { 1.0 };
    shadow + overhang + BLUR_REACH * layer.number(Field::Blur)
}
