//! Shapes that bring their own formulas and paths.

use std::f64::consts::{PI, TAU};

use kurbo::{Affine, Arc, BezPath, Point, Rect, Size, Vec2};
use ooxml_drawingml::PresetPathFill;
use oxml_drawing::geometry::{Guide, GuideEvaluator};

use super::Piece;
use crate::read::xml::Element;

struct Guides(Option<GuideEvaluator>);

impl Guides {
    fn new(geometry: &Element, size: Size) -> Self {
        let lists = geometry.all("avLst").chain(geometry.all("gdLst"));
        let parse = |it: &Element| Guide::parse(it.attr("name")?, it.attr("fmla")?).ok();
        Self(GuideEvaluator::new(size.width, size.height).ok().map(|mut evaluator| {
            for guide in lists.flat_map(Element::children).filter_map(parse) {
                // One that fails, as by dividing by zero, stays unknown and so counts as zero.
                drop(evaluator.evaluate_guides(&[guide]));
            }
            evaluator
        }))
    }

    fn value(&self, element: &Element, name: &str) -> f64 {
        let guide = || self.0.as_ref()?.value(element.attr(name)?).ok();
        element.length(name).or_else(guide).unwrap_or(0.0).clamp(-1e14, 1e14)
    }
}

pub(super) fn text_rect(geometry: &Element, size: Size) -> Option<Rect> {
    let (rect, guides) = (geometry.child("rect")?, Guides::new(geometry, size));
    let [left, top, right, bottom] = ["l", "t", "r", "b"].map(|side| guides.value(rect, side));
    Some(Rect::new(left, top, right, bottom)).filter(|rect| !rect.is_zero_area())
}

pub(super) fn pieces(geometry: &Element, size: Size) -> Vec<Piece> {
    let guides = Guides::new(geometry, size);
    let piece = |path: &Element| {
        let side = |name, own: f64| path.length(name).filter(|it| *it > 0.0).unwrap_or(own);
        let (width, height) = (side("w", size.width), side("h", size.height));
        Piece {
            path: Affine::scale_non_uniform(1.0 / width, 1.0 / height) * draw(path, &guides),
            fill: match path.attr("fill") {
                Some("none") => PresetPathFill::None,
                Some("darken") => PresetPathFill::Darken,
                Some("darkenLess") => PresetPathFill::DarkenLess,
                Some("lighten") => PresetPathFill::Lighten,
                Some("lightenLess") => PresetPathFill::LightenLess,
                _ => PresetPathFill::Normal,
            },
            is_stroked: path.flag("stroke").unwrap_or(true),
        }
    };
    geometry.child("pathLst").into_iter().flat_map(Element::children).map(piece).collect()
}

fn draw(commands: &Element, guides: &Guides) -> BezPath {
    let mut path = BezPath::new();
    let (mut start, mut is_open) = (Point::ZERO, false);
    for command in commands.children() {
        let point = |it: &Element| Point::new(guides.value(it, "x"), guides.value(it, "y"));
        let points: Vec<Point> = command.children().map(point).collect();
        if let ("moveTo", [to]) = (command.name(), &points[..]) {
            (start, is_open) = (*to, false);
            continue;
        } else if !is_open {
            path.move_to(start);
        }
        is_open = command.name() != "close";
        match (command.name(), &points[..]) {
            ("lnTo", &[to]) => path.line_to(to),
            ("quadBezTo", &[control, to]) => path.quad_to(control, to),
            ("cubicBezTo", &[first, second, to]) => path.curve_to(first, second, to),
            ("arcTo", _) => arc(&mut path, command, guides),
            ("close", _) => path.close_path(),
            _ => {}
        }
    }
    path
}

/// The format gives the angles at which an arc's ends are seen from its centre, not an ellipse's parameters.
fn arc(path: &mut BezPath, command: &Element, guides: &Guides) {
    let radii = Vec2::new(guides.value(command, "wR").abs(), guides.value(command, "hR").abs());
    let [from, sweep] =
        ["stAng", "swAng"].map(|name| (guides.value(command, name) / 60_000.0).to_radians());
    let parameter = |angle: f64| {
        let nearest = (radii.x * angle.sin()).atan2(radii.y * angle.cos());
        angle + (nearest - angle + PI).rem_euclid(TAU) - PI
    };
    let (start, end) = (parameter(from), parameter(from + sweep.clamp(-TAU, TAU)));
    let Some(pen) = path.current_position().filter(|_| radii.hypot() > 0.0) else { return };
    let center = pen - Vec2::new(radii.x * start.cos(), radii.y * start.sin());
    path.extend(
        Arc::new(center, radii, start, end - start, 0.0).append_iter(radii.hypot() / 2000.0),
    );
}
