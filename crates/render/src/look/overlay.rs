//! The grid and labels that are drawn over the artwork, in pixels.

use easel_document::{Layer, notation::color::Rgba};
use kurbo::{Affine, BezPath, Cap, Point, Rect, RoundedRect, Shape, Stroke, Vec2};

use super::{Framing, short};
use crate::{
    Fonts,
    scene::{Group, Node, View},
    text::{self, Align, Exact, TextSpec},
};

const INSET: f64 = 3.0;
const LABEL_SIZE: f64 = 10.0;
const LABEL_HEIGHT: f64 = 13.0;
const ARTBOARD_LABEL: Rgba = Rgba::opaque(0x19, 0x18, 0x30);
const MAX_ID_CHARS: usize = 40;

/// Dark dashes on a light hairline, which shows on any ground and leaves text readable.
pub(super) fn grid(framing: &Framing, fonts: &Fonts) -> Vec<Node> {
    let Some(step) = framing.grid_step else { return Vec::new() };
    let (window, size, to_pixels) = (framing.window, framing.size, framing.to_pixels());
    let multiples = |from: f64, to: f64| {
        ((from / step).ceil() as i64..(to / step).ceil() as i64)
            .map(move |index| index as f64 * step)
    };
    let mut lines = BezPath::new();
    let mut labels = Labels::new(fonts, size.to_rect(), Rgba::BLACK, Rgba::WHITE.with_alpha(230));
    for x in multiples(window.x0, window.x1) {
        let at = (to_pixels * Point::new(x, 0.0)).x.floor() + 0.5;
        lines.move_to((at, 0.0));
        lines.line_to((at, size.height));
        labels.add(&short(x).to_string(), Point::new(at + INSET, INSET));
    }
    for y in multiples(window.y0, window.y1) {
        let at = (to_pixels * Point::new(0.0, y)).y.floor() + 0.5;
        lines.move_to((0.0, at));
        lines.line_to((size.width, at));
        labels.add(&short(y).to_string(), Point::new(INSET, at + INSET));
    }
    let hairline = Stroke::new(1.0).with_caps(Cap::Butt);
    let light = Node::Stroke {
        path: lines.clone(),
        color: Rgba::WHITE.faded(0.35),
        style: hairline.clone(),
    };
    let dark = Node::Stroke {
        path: lines,
        color: Rgba::BLACK.faded(0.35),
        style: hairline.with_dashes(0.0, [3.0, 3.0]),
    };
    [light, dark].into_iter().chain(labels.nodes).collect()
}

/// Each artboard's id, in its bottom left corner, away from the grid's numbers.
pub(super) fn artboard_labels(framing: &Framing, artboards: &[&Layer], fonts: &Fonts) -> Vec<Node> {
    let picture = framing.size.to_rect();
    let mut labels = Labels::new(fonts, picture, Rgba::WHITE, ARTBOARD_LABEL);
    for artboard in artboards {
        let shown = framing
            .to_pixels()
            .transform_rect_bbox(View::of_artboard(artboard).bounds)
            .intersect(picture);
        if !shown.is_zero_area() {
            let id: String = artboard.id().chars().take(MAX_ID_CHARS).collect();
            labels.add(&id, Point::new(shown.x0 + INSET, shown.y1 - INSET - LABEL_HEIGHT));
        }
    }
    labels.nodes
}

/// Labels on plates. One that would run into another, or off the picture, is left out.
struct Labels<'a> {
    fonts: &'a Fonts,
    picture: Rect,
    ink: Rgba,
    plate: Rgba,
    taken: Vec<Rect>,
    nodes: Vec<Node>,
}

impl<'a> Labels<'a> {
    fn new(fonts: &'a Fonts, picture: Rect, ink: Rgba, plate: Rgba) -> Self {
        Self { fonts, picture, ink, plate, taken: Vec::new(), nodes: Vec::new() }
    }

    fn add(&mut self, label: &str, corner: Point) {
        let spec = TextSpec {
            text: label.replace('\n', " "),
            is_plain: true,
            is_italic: false,
            is_uppercase: false,
            levels: String::new(),
            family: "sans".to_owned(),
            run_families: Default::default(),
            size: Exact::new(LABEL_SIZE),
            weight: 600,
            line_height: Exact::new(LABEL_HEIGHT / LABEL_SIZE),
            tracking: Exact::new(0.0),
            ligatures: false,
            alternates: false,
            is_rtl: Some(false),
            align: Align::Left,
            width: Exact::new(4096.0),
            fit: None,
            links_addresses: false,
        };
        let layout = text::layout(spec, self.fonts);
        let plate = Rect::from_origin_size(
            corner.round(),
            (layout.ink().unwrap_or_default().x1.ceil() + 4.0, LABEL_HEIGHT),
        );
        if !self.picture.contains_rect(plate)
            || self.taken.iter().any(|other| other.overlaps(plate))
        {
            return;
        }
        self.taken.push(plate);
        self.nodes.push(Node::fill(RoundedRect::from_rect(plate, 2.0).to_path(0.1), self.plate));
        let text = Node::Text { colors: vec![self.ink; layout.runs().count()], layout };
        self.nodes.extend(
            Group::of(vec![text])
                .transformed(Affine::translate(plate.origin().to_vec2() + Vec2::new(2.0, 0.0)))
                .into_nodes(),
        );
    }
}
