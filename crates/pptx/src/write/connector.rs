//! Connectors, attached to the shapes at their ends, and the labels on lines.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use easel_document::{BACKDROP_REACH, Field, Kind, Layer, Measure, notation::color::Rgba};
use easel_render::{Artwork, Frame, Parts};
use kurbo::{Affine, BezPath, ParamCurve, PathEl, Point, Rect, Shape, Vec2};

use super::{
    Writer, flatten,
    geometry::preset,
    paint::{no_line, opacity_of},
    part::Piece,
    xml::{Element, el},
};

/// The room around a label's words, as a share of their size.
const LABEL_MARGIN: f64 = 0.35;
/// How far the middle of a square `curvedConnector2` lies from the line between its ends, as a share of that line.
const BOW: f64 = 0.1875;

/// One of the format's connectors, turned and flipped to run along a course.
pub struct Preset {
    geometry: Element,
    frame: Frame,
    /// From the middle of the course to its own.
    shift: Vec2,
}

impl Preset {
    /// `None` for a free path, which none of them follows.
    pub fn of(layer: &Layer, parts: &Parts) -> Option<Self> {
        let course =
            parts.frame.to_canvas() * parts.path.clone().filter(|_| parts.fill.is_none())?;
        let (name, points) = match *course.elements() {
            [PathEl::MoveTo(from), PathEl::LineTo(to)] => {
                return Some(Self::between(from, to, 0.0, preset("straightConnector1", None)));
            }
            _ if !layer.is_connector() => return None,
            [PathEl::MoveTo(from), PathEl::QuadTo(peak, to)] => {
                return Some(Self::arc(from, peak, to));
            }
            [PathEl::MoveTo(a), PathEl::LineTo(b), PathEl::LineTo(c), PathEl::LineTo(d)] => {
                ("bentConnector3", [a, b, c, d])
            }
            [PathEl::MoveTo(a), PathEl::CurveTo(b, c, d)] => ("curvedConnector3", [a, b, c, d]),
            _ => return None,
        };
        // Those presets leave and arrive horizontally.
        let [from, first, second, mut to] = points;
        let leaving = (first - from) + (to - second) * (first - from).dot(to - second).signum();
        let is_vertical = leaving.y.abs() > leaving.x.abs();
        let axis = if is_vertical { Vec2::new(0.0, 1.0) } else { Vec2::new(1.0, 0.0) };
        if (to - from).dot(axis).abs() < 1.0 {
            // The turn is stated as a share of this distance.
            to += axis * (1.0 - (to - from).dot(axis));
        }
        let turn = (first - from).dot(axis) / (to - from).dot(axis);
        let rotation = if is_vertical { FRAC_PI_2 } else { 0.0 };
        Some(Self::between(from, to, rotation, preset(name, Some(("adj1", turn)))))
    }

    /// The quarter turn that has the same ends, and bows to the same side.
    fn arc(from: Point, peak: Point, to: Point) -> Self {
        let (chord, halfway) = (to - from, from.midpoint(to));
        let side = chord.cross(peak - from).signum();
        let rotation = chord.atan2() + side * FRAC_PI_4;
        let shift = halfway + chord.turn_90() * side * BOW - halfway.midpoint(peak);
        Self { shift, ..Self::between(from, to, rotation, preset("curvedConnector2", None)) }
    }

    fn between(from: Point, to: Point, rotation: f64, geometry: Element) -> Self {
        let way = Affine::rotate(-rotation) * (to - from).to_point();
        let rect = Rect::from_center_size(from.midpoint(to), (way.x.abs(), way.y.abs()));
        let sign = |length: f64| if length < -1e-6 { -1.0 } else { 1.0 };
        Self {
            geometry,
            frame: Frame { rotation, mirror: (sign(way.x), sign(way.y)), ..Frame::upright(rect) },
            shift: Vec2::ZERO,
        }
    }
}

/// The layer that an end can be attached to. A group has no connection sites.
pub fn target<'a>(artwork: Artwork<'a>, layer: &Layer, end: Field) -> Option<&'a Layer> {
    let document = artwork.document;
    let target = document.layer(layer.reference(end)?)?;
    let artboard = |it: &Layer| document.artboard_of(it.id()).map(|it| it.id());
    let has_sites = !target.kind().is_container() && !target.has_line_label();
    let is_a_shape = || flatten::reason(artwork, target, &artwork.parts(target)).is_none();
    (has_sites && artboard(target) == artboard(layer) && is_a_shape()).then_some(target)
}

impl Writer<'_> {
    /// The line, and its label.
    pub(super) fn connector(&mut self, layer: &Layer, parts: &Parts) -> Vec<Element> {
        let preset = Preset::of(layer, parts);
        let shift = preset.as_ref().map_or(Vec2::ZERO, |it| it.shift);
        let line = match preset.zip(parts.path.as_ref()) {
            Some((preset, path)) => {
                self.attached(layer, parts, preset, &(parts.frame.to_canvas() * path))
            }
            None => self.base_shape(layer, parts, false, false),
        };
        let label = self.artwork.has_text(layer).then(|| self.label(layer, parts, shift));
        [line].into_iter().chain(self.bars(layer, parts)).chain(label).collect()
    }

    fn attached(
        &mut self,
        layer: &Layer,
        parts: &Parts,
        preset: Preset,
        course: &BezPath,
    ) -> Element {
        let start = course.segments().next().map(|it| it.start());
        let end = course.segments().last().map(|it| it.end());
        let ends = [("a:stCxn", Field::BindStart, start), ("a:endCxn", Field::BindEnd, end)];
        let ends = ends.map(|(name, field, point)| {
            let is_there = |it: &&Layer| self.deck.is_shown(it) && self.is_written(it);
            let target = target(self.artwork, layer, field).filter(is_there)?;
            let site =
                nearest_site(&Frame::on_canvas(target, self.artwork.document), target, point?);
            Some(el(name).attr("id", self.part.id_of(target)).attr("idx", site))
        });
        let own = el("p:cNvCxnSpPr").children(ends.into_iter().flatten());
        let properties = el("p:spPr")
            .child(self.transform("a:xfrm", &preset.frame, preset.frame.rect()))
            .children([preset.geometry, self.line(layer, parts.line.as_ref())])
            .children(self.shadow(layer, parts).unless_empty());
        el("p:cxnSp")
            .child(self.non_visual("p:nvCxnSpPr", layer, Piece::Main, own, None))
            .child(properties)
    }

    /// A connector holds no text and has no gap, so this is a text box in the colour of what is behind it.
    fn label(&mut self, layer: &Layer, parts: &Parts, shift: Vec2) -> Element {
        let lines = self.artwork.text_setting(layer).lines;
        let measure = self.artwork.measure();
        let width = lines.width().min(measure.width(layer) - measure.insets(layer).x_value());
        let margin = LABEL_MARGIN * layer.number(Field::FontSize);
        let centre = parts.frame.to_canvas() * lines.center() + shift;
        let rect = Rect::from_center_size(centre, (width + 2.0 * margin, lines.height()));
        let frame = Frame { rotation: parts.frame.rotation, ..Frame::upright(rect) };
        let ground = ground_at(self.artwork, layer, centre);
        let properties = el("p:spPr").children([
            self.transform("a:xfrm", &frame, frame.rect()),
            preset("rect", None),
            ground.map_or(el("a:noFill"), |it| self.theme.linked(it).fill()),
            no_line(),
        ]);
        let own = el("p:cNvSpPr").attr("txBox", 1);
        let non_visual = self.non_visual("p:nvSpPr", layer, Piece::Other, own, None);
        el("p:sp").children([non_visual, properties, self.label_body(layer, parts)])
    }
}

/// The colour under a point of a line, unless a picture or a gradient is there.
fn ground_at(artwork: Artwork, line: &Layer, point: Point) -> Option<Rgba> {
    let document = artwork.document;
    let below = document.layers_below(line).take(BACKDROP_REACH).filter(|it| it.paints());
    let mut seen = Rgba::WHITE.with_alpha(0);
    for layer in below.chain(document.artboard_of(line.id()).map(AsRef::as_ref)) {
        let Parts { frame, path, fill, picture, .. } = artwork.parts(layer);
        if !(frame.to_canvas() * path.unwrap_or_else(|| frame.outline())).contains(point)
            || layer.flag(Field::Hidden)
        {
            continue;
        }
        if picture.is_some() || layer.gradient().is_some() {
            return None;
        }
        seen = fill.map_or(seen, |it| seen.over(it.faded(opacity_of(layer))));
        if seen.a == 255 {
            break;
        }
    }
    Some(seen.over(Rgba::WHITE))
}

/// Sites are counted from the top, against the clock. An ellipse has eight, and other shapes four.
fn nearest_site(frame: &Frame, target: &Layer, point: Point) -> i64 {
    let own = frame.to_canvas().inverse() * point - frame.rect().center();
    let turn = (-own.x / frame.size.width).atan2(-own.y / frame.size.height) / (2.0 * PI);
    let count = if frame.is_ellipse() && !matches!(target.kind(), Kind::Table | Kind::Chart) {
        8
    } else {
        4
    };
    ((turn * count as f64).round() as i64).rem_euclid(count)
}
