//! A shape's outline and the rectangle for its text.

mod custom;
mod preset;

use easel_document::notation::path::{self, Contour, Curve, Node};
use kurbo::{BezPath, PathEl, PathSeg, Rect, Size, Vec2};
use ooxml_drawingml::PresetPathFill;

use super::{report::quoted, style::Style, xml::Element};

pub(super) enum Outline {
    Rectangle,
    /// With this radius, in pixels.
    Rounded(f64),
    Ellipse,
    /// In the order in which they are painted.
    Paths(Vec<Piece>),
}

/// One path of a shape, in fractions of the shape's size.
#[derive(Clone)]
pub(super) struct Piece {
    pub path: BezPath,
    pub fill: PresetPathFill,
    pub is_stroked: bool,
}

/// A `prstGeom` or a `custGeom`, for a shape of this size in pixels.
#[derive(Clone, Copy)]
pub(super) struct Geometry<'a> {
    pub element: Option<&'a Element>,
    pub size: Size,
    pub style: Style<'a>,
}

impl<'a> Geometry<'a> {
    pub fn preset_name(self) -> Option<&'a str> {
        self.element?.attr("prst")
    }

    /// Formulas count in EMU, and may divide by a side.
    fn size_in_emu(self) -> Size {
        (self.size / self.style.source.scale).clamp(Size::new(1.0, 1.0), Size::new(1e12, 1e12))
    }

    pub fn outline(self) -> Outline {
        let Some(element) = self.element else { return Outline::Rectangle };
        let rounded = |share: f64| Outline::Rounded(share.clamp(0.0, 0.5) * self.size.min_side());
        match self.preset_name() {
            None => Outline::Paths(custom::pieces(element, self.size_in_emu())),
            Some("rect" | "flowChartProcess" | "actionButtonBlank") => Outline::Rectangle,
            Some("ellipse" | "flowChartConnector") => Outline::Ellipse,
            Some("roundRect" | "flowChartAlternateProcess") => {
                rounded(preset::adjustments(element).next().map_or(1.0 / 6.0, |it| it.1 / 1e5))
            }
            Some(name) => preset::pieces(name, element, self.size_in_emu()).map_or_else(
                || {
                    let name = quoted(name);
                    self.style.note(format!("The shape {name} is drawn as a rectangle."));
                    Outline::Rectangle
                },
                Outline::Paths,
            ),
        }
    }

    /// In pixels from the shape's corner.
    pub fn text_rect(self) -> Rect {
        let rect = self.element.and_then(|element| match self.preset_name() {
            None => custom::text_rect(element, self.size_in_emu()),
            Some("rect") => None,
            Some(name) => preset::text_rect(name, element, self.size_in_emu()),
        });
        rect.map_or(self.size.to_rect(), |it| it.abs().scale_from_origin(self.style.source.scale))
    }
}

impl Piece {
    /// As a layer's `path`, unless that cannot hold it.
    pub fn notation(&self) -> Option<String> {
        let starts_contour = |_: &PathEl, next: &PathEl| !matches!(next, PathEl::MoveTo(_));
        let contours = self.path.elements().chunk_by(starts_contour).filter_map(contour);
        Some(path::encode(&Vec::from_iter(contours))).filter(|text| path::parse(text).is_ok())
    }
}

fn contour(elements: &[PathEl]) -> Option<Contour> {
    let node = |point| Node { point, handle_in: Vec2::ZERO, handle_out: Vec2::ZERO };
    let PathEl::MoveTo(start) = *elements.first()? else { return None };
    let (mut nodes, mut curve) = (vec![node(start)], Curve::Line);
    for segment in kurbo::segments(elements.iter().copied()) {
        if let PathSeg::Line(line) = segment {
            nodes.push(node(line.p1));
            continue;
        }
        let cubic = segment.to_cubic();
        nodes.last_mut()?.handle_out = cubic.p1 - cubic.p0;
        nodes.push(Node { handle_in: cubic.p2 - cubic.p3, ..node(cubic.p3) });
        curve = Curve::Cubic;
    }
    let closed = elements.last() == Some(&PathEl::ClosePath);
    if closed && nodes.len() > 2 {
        let last = nodes.pop()?;
        // A curve that ends a rounding error from the start is followed by a line of no length.
        let last = nodes.pop_if(|it| it.point.distance(start) < 1e-7).unwrap_or(last);
        nodes.first_mut()?.handle_in = last.handle_in;
    }
    (nodes.len() > 1).then_some(Contour { curve, closed, tension: None, nodes })
}
