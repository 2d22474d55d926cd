//! The standard's preset shapes. One library has their outlines, and another their text rectangles.

use kurbo::{PathEl, Point, Rect, Size};
use ooxml_drawingml::{
    GeometryPathCommand as Command, PresetPathFill, preset_geometry_layers, preset_geometry_to_path,
};
use oxml_drawing::geometry::CT_PresetGeometry2D;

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
    let values = adjustments(geometry).map(|(name, value)| (name.to_owned(), value / 1e5));
    let (values, aspect) = (values.collect(), size.width / size.height);
    let piece = |commands: Vec<Command>, fill, is_stroked| Piece {
        path: commands.into_iter().map(element).collect(),
        fill,
        is_stroked,
    };
    if let Some(layers) = preset_geometry_layers(name, &values, aspect) {
        return Some(layers.into_iter().map(|it| piece(it.commands, it.fill, it.stroke)).collect());
    }
    let commands = preset_geometry_to_path(name, &values, aspect)?;
    let is_closed = commands.iter().any(|it| matches!(it, Command::Close));
    let fill = if is_closed { PresetPathFill::Normal } else { PresetPathFill::None };
    Some(vec![piece(commands, fill, true)])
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
    let mut preset = CT_PresetGeometry2D::new(name).ok()?;
    for guide in preset.default_adjust_values().ok()? {
        let own = adjustments(geometry).find(|(name, _)| *name == guide.name);
        let default = match guide.args.first() {
            Some(oxml_drawing::geometry::GuideOperand::Literal(value)) => *value,
            _ => continue,
        };
        // The library refuses a corner without a radius.
        let value = Some(own.map_or(default, |it| it.1)).filter(|it| *it != 0.0).unwrap_or(1.0);
        preset.set_adjust_value(&guide.name, value).ok()?;
    }
    let rect = preset.evaluate(size.into()).ok()??.text_rectangle?;
    Some(Rect::new(rect.left, rect.top, rect.right, rect.bottom))
}
