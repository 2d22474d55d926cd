//! The standard's preset shapes, from two libraries.
//!
//! `oxml_drawing` evaluates the standard's own definitions, but misplaces arcs on ellipses and does not say how
//! each path is painted. `ooxml_drawingml` gets both right for the shapes that it has in layers, and simplifies the rest.

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Size};
use ooxml_drawingml::{
    GeometryPathCommand as Command, PresetPathFill, preset_geometry_layers, preset_geometry_to_path,
};
use oxml_drawing::geometry::{
    CT_PresetGeometry2D, EvaluatedCustomGeometry, EvaluatedPathCommand, GuideOperand,
};

use super::Piece;
use crate::read::xml::Element;

/// No preset has more.
const MAX_ADJUSTMENTS: usize = 8;

/// The names and values of the handles that were moved.
pub(super) fn adjustments(geometry: &Element) -> impl Iterator<Item = (&str, f64)> {
    let guides = geometry.child("avLst").into_iter().flat_map(Element::children);
    guides.take(MAX_ADJUSTMENTS).filter_map(|guide| {
        let value: f64 = guide.attr("fmla")?.strip_prefix("val")?.trim().parse().ok()?;
        Some((guide.attr("name")?, value)).filter(|_| value.abs() < 1e10)
    })
}

pub(super) fn pieces(name: &str, geometry: &Element, size: Size) -> Option<Vec<Piece>> {
    if name == "ellipseRibbon" {
        // Only its mirror image comes with its folds.
        let mirror = Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 1.0]);
        let mut mirrored = pieces("ellipseRibbon2", geometry, size)?;
        mirrored.iter_mut().for_each(|it| it.path.apply_affine(mirror));
        return Some(mirrored);
    }
    let values = adjustments(geometry).map(|(name, value)| (name.to_owned(), value / 1e5));
    let (values, aspect) = (values.collect(), size.width / size.height);
    let piece = |commands: Vec<Command>, fill, is_stroked| Piece {
        path: commands.into_iter().map(element).collect(),
        fill,
        is_stroked,
    };
    if let Some(mut layers) = preset_geometry_layers(name, &values, aspect) {
        // The standard lists their lines before the fill, which would hide them.
        if matches!(name, "chartX" | "chartPlus" | "chartStar") {
            layers.reverse();
        }
        return Some(layers.into_iter().map(|it| piece(it.commands, it.fill, it.stroke)).collect());
    }
    if ["noSmoking", "wedgeEllipseCallout"].contains(&name) {
        let commands = preset_geometry_to_path(name, &values, aspect)?;
        return Some(vec![piece(commands, PresetPathFill::Normal, true)]);
    }
    // Of several paths, the first is the fill and the others are lines. A ribbon's second is its folds.
    let paths = evaluated(name, geometry, size)?.paths;
    let to_fractions = Affine::scale_non_uniform(1.0 / size.width, 1.0 / size.height);
    let piece = |(index, commands): (usize, &Vec<EvaluatedPathCommand>)| {
        let fill = match index {
            0 if commands.contains(&EvaluatedPathCommand::Close) => PresetPathFill::Normal,
            1 if name == "ribbon" => PresetPathFill::DarkenLess,
            _ => PresetPathFill::None,
        };
        let path = to_fractions * commands.iter().map(evaluated_element).collect::<BezPath>();
        Piece { path, fill, is_stroked: paths.len() == 1 || fill == PresetPathFill::None }
    };
    Some(paths.iter().enumerate().map(piece).collect())
}

fn evaluated_element(command: &EvaluatedPathCommand) -> PathEl {
    let at = Point::new;
    match *command {
        EvaluatedPathCommand::MoveTo { x, y } => PathEl::MoveTo(at(x, y)),
        EvaluatedPathCommand::LineTo { x, y } => PathEl::LineTo(at(x, y)),
        EvaluatedPathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
            PathEl::CurveTo(at(x1, y1), at(x2, y2), at(x, y))
        }
        EvaluatedPathCommand::Close => PathEl::ClosePath,
    }
}

fn element(command: Command) -> PathEl {
    let at = Point::new;
    match command {
        Command::Move { x, y } => PathEl::MoveTo(at(x, y)),
        Command::Line { x, y } => PathEl::LineTo(at(x, y)),
        Command::Quad { cpx, cpy, x, y } => PathEl::QuadTo(at(cpx, cpy), at(x, y)),
        Command::Cubic { cp1x, cp1y, cp2x, cp2y, x, y } => {
            PathEl::CurveTo(at(cp1x, cp1y), at(cp2x, cp2y), at(x, y))
        }
        Command::Close => PathEl::ClosePath,
    }
}

pub(super) fn text_rect(name: &str, geometry: &Element, size: Size) -> Option<Rect> {
    // The standard swaps two sides of a pie's, and has faulty formulas for these arrows.
    if matches!(name, "pie" | "circularArrow" | "leftCircularArrow" | "leftRightCircularArrow") {
        return text_rect("ellipse", geometry, size);
    }
    let rect = evaluated(name, geometry, size)?.text_rectangle?;
    Some(Rect::new(rect.left, rect.top, rect.right, rect.bottom))
}

fn evaluated(name: &str, geometry: &Element, size: Size) -> Option<EvaluatedCustomGeometry> {
    // The library refuses an arc without a radius, so a handle at its limit is moved by a hair.
    [0.0, 1.0, -1.0].into_iter().find_map(|nudge| {
        let mut preset = CT_PresetGeometry2D::new(name).ok()?;
        for guide in preset.default_adjust_values().ok()? {
            let own = adjustments(geometry).find(|(name, _)| *name == guide.name);
            let &GuideOperand::Literal(default) = guide.args.first()? else { continue };
            preset.set_adjust_value(&guide.name, own.map_or(default, |it| it.1) + nudge).ok()?;
        }
        preset.evaluate(size.into()).ok()?
    })
}
