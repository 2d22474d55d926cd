//! Shadows, blurs, masks and opacity.

use easel_document::{Field, Kind, Layer, notation::color::Rgba};
use kurbo::{Affine, Rect, Shape, Vec2};

use super::{Area, BLUR_REACH, Builder, Filter, Frame, Group, Node, rect_of};
use crate::Artwork;

const DEPTH_SHADOW: Rgba = Rgba::BLACK.with_alpha(0x55);
const MAX_HEIGHT: f64 = 900.0;
const MAX_LAYERS_IN_A_BACKDROP: usize = 2000;

#[derive(Debug, Clone, Copy)]
pub struct Shadow {
    /// In the layer's own coordinates.
    pub offset: Vec2,
    /// A radius, as in CSS.
    pub blur: f64,
    pub color: Rgba,
}

impl Artwork<'_> {
    pub(super) fn shadow_of(self, layer: &Layer) -> Option<Shadow> {
        match layer.text(Field::Shadow) {
            "none" => None,
            "depth" => {
                let height = layer.number(Field::Z).clamp(0.0, MAX_HEIGHT);
                let offset = Vec2::new(0.0, 0.15 * height);
                Some(Shadow { offset, blur: 10.0 + 0.2 * height, color: DEPTH_SHADOW })
            }
            _ => Some(Shadow {
                offset: Vec2::new(layer.number(Field::ShadowX), layer.number(Field::ShadowY)),
                blur: layer.number(Field::ShadowBlur),
                color: self.color(layer, Field::ShadowColor).unwrap_or(DEPTH_SHADOW),
            }),
        }
    }
}

impl Builder<'_> {
    pub(super) fn with_effects(
        &self,
        layer: &Layer,
        area: &Area,
        paint: Vec<Node>,
        to_canvas: Affine,
        shows_backdrop: bool,
    ) -> Vec<Node> {
        let mut nodes = match layer.text(Field::Shadow) {
            "box" if layer.kind() != Kind::Path => self.box_shadow(layer, area),
            _ if layer.kind() == Kind::Frame => Vec::new(),
            kind @ ("box" | "content" | "depth") => self.shadow(layer, kind, &paint),
            _ => Vec::new(),
        };
        nodes.extend(paint);
        if layer.kind() == Kind::Frame {
            return nodes;
        }
        if let sigma @ 0.01.. = layer.number(Field::Blur) {
            nodes = Group::of(nodes).filtered(Filter { sigma, tint: None }).into_nodes();
        }
        if shows_backdrop && layer.number(Field::BgBlur) > 0.0 {
            nodes.splice(..0, self.backdrop(layer, area, to_canvas));
        }
        let mut group = Group::of(nodes).faded(layer.number(Field::Opacity) / 100.0);
        if let Some(mask) =
            layer.reference(Field::Clip).and_then(|id| self.artwork.document.layer(id))
        {
            group = group.clipped(
                to_canvas.inverse() * Frame::on_canvas(mask, self.artwork.document).as_mask(),
            );
        }
        group.into_nodes()
    }

    /// The silhouette of `caster`, if the layer has this kind of shadow.
    pub(super) fn shadow(&self, layer: &Layer, kind: &str, caster: &[Node]) -> Vec<Node> {
        let shadow = self.artwork.shadow_of(layer).filter(|_| layer.text(Field::Shadow) == kind);
        let Some(Shadow { offset, blur, color }) = shadow else { return Vec::new() };
        // A CSS blur radius is twice the sigma.
        let silhouette =
            Group::of(caster.to_vec()).filtered(Filter { sigma: blur / 2.0, tint: Some(color) });
        silhouette.transformed(Affine::translate(offset)).into_nodes()
    }

    /// As in CSS, it falls only outside the shape, so it does not darken a see-through fill.
    fn box_shadow(&self, layer: &Layer, area: &Area) -> Vec<Node> {
        let shadow = Group::of(self.shadow(layer, "box", &[Node::fill(area.clone(), Rgba::BLACK)]));
        if self.artwork.fill_of(layer).is_some_and(|fill| fill.a == 255) {
            return shadow.into_nodes();
        }
        let mut outside =
            shadow.bounds.union(area.path.control_box()).inflate(1.0, 1.0).to_path(1.0);
        outside.extend(area.path.iter());
        shadow.clipped(Area { path: outside, even_odd: true }).into_nodes()
    }

    /// SVG and PDF cannot read what is already painted, so what lies behind is painted again, blurred.
    fn backdrop(&self, layer: &Layer, area: &Area, to_canvas: Affine) -> Vec<Node> {
        let sigma = layer.number(Field::BgBlur);
        let seen = to_canvas
            .transform_rect_bbox(area.path.control_box())
            .inflate(sigma * BLUR_REACH, sigma * BLUR_REACH);
        let behind =
            Group::of(self.behind(layer, seen)).transformed(to_canvas.inverse()).into_nodes();
        Group::of(behind).filtered(Filter { sigma, tint: None }).clipped(area.clone()).into_nodes()
    }

    /// What is painted under the layer within `seen`, in canvas coordinates.
    pub fn behind(&self, layer: &Layer, seen: Rect) -> Vec<Node> {
        let document = self.artwork.document;
        let below: Vec<&Layer> = document
            .layers_below(layer)
            .take(self.backdrop_budget.get().min(MAX_LAYERS_IN_A_BACKDROP))
            .collect();
        self.backdrop_budget.update(|budget| budget - below.len());

        let artboard = document.artboard_of(layer.id()).map(AsRef::as_ref);
        let mut behind = Vec::new();
        // Without an opaque ground the sharp original would show through the blurred copy.
        let ground = artboard
            .map_or_else(|| self.artwork.canvas_color(), |artboard| self.artwork.fill_of(artboard));
        behind.extend(
            ground
                .filter(|ground| ground.a == 255)
                .map(|ground| Node::fill(seen.to_path(1.0), ground)),
        );
        let on_pasteboard = artboard.is_none().then(|| document.artboards().map(AsRef::as_ref));
        let boards = artboard.into_iter().chain(on_pasteboard.into_iter().flatten());
        let contents = |board: &'_ Layer| {
            let is_under = artboard.is_none() && rect_of(board.bounds()).overlaps(seen);
            document
                .descendants(board.id())
                .take(if is_under { MAX_LAYERS_IN_A_BACKDROP } else { 0 })
                .map(AsRef::as_ref)
        };
        let layers = boards
            .flat_map(|board| std::iter::once(board).chain(contents(board)))
            .chain(below.into_iter().rev());
        // A master's own blur would otherwise paint the masters below it once more for each of their blurs.
        let shows_masters = !artboard.is_some_and(Layer::is_master);
        // All pages share the canvas's coordinates.
        let page = artboard.is_none().then(|| document.page_of(layer.id()));
        let is_shown = |other: &&Layer| {
            !document.is_hidden(other.id())
                && page.is_none_or(|page| document.page_of(other.id()) == page)
        };
        for other in layers.filter(is_shown) {
            behind.extend(self.placed(other, seen, false));
            if shows_masters {
                behind.extend(self.masters(other, seen));
            }
        }
        behind
    }
}
