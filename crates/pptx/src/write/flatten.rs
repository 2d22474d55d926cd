//! Which layers become pictures, because PowerPoint lacks one of their effects.

use std::collections::HashSet;

use easel_document::{Field, Kind, Layer, notation::gradient::GradientKind};
use easel_render::{Artwork, Frame, Parts, is_figure};
use kurbo::{BezPath, Line, Point, Rect, Shape};

use super::{geometry::contours, paint::gradient_of, picture::Cut};

/// A path's fill is tried along this many lines.
const ROWS: u32 = 64;
pub const CONIC: &str = "PowerPoint has no conic gradients";

/// In words for people.
pub fn reason(artwork: Artwork, layer: &Layer, parts: &Parts) -> Option<&'static str> {
    let is_filled = parts.fill.is_some() || gradient_of(layer).is_some();
    let is_mirrored = parts.frame.mirror.0 != parts.frame.mirror.1;
    Some(match () {
        () if layer.kind() == Kind::Group => return None,
        () if is_figure(layer)
            && (parts.frame.rotation != 0.0 || parts.frame.mirror != (1.0, 1.0)) =>
        {
            "PowerPoint cannot turn or mirror a table or a chart"
        }
        () if is_figure(layer) && (parts.picture.is_some() || !parts.marks.is_empty()) => {
            "PowerPoint has no pictures or icons in a table or a chart"
        }
        () if is_figure(layer) && parts.shadow.is_some() && !is_filled => {
            "PowerPoint has no shadow for the words and lines of a table or a chart"
        }
        () if layer.text(Field::Blend) != "normal" => "PowerPoint has no blend modes",
        () if layer.number(Field::BgBlur) > 0.0 => "PowerPoint cannot blur what is behind a shape",
        () if layer.number(Field::Blur) > 0.0 => "PowerPoint cannot blur a shape",
        () if has_conic_gradient(layer) => CONIC,
        () if is_masked(artwork, layer, parts) => "PowerPoint cannot mask it in this way",
        () if is_mirrored
            && layer.flag(Field::FlipText)
            && artwork.has_text(layer)
            && !layer.has_line_label() =>
        {
            "PowerPoint cannot mirror text"
        }
        () if is_filled
            && parts.path.as_ref().is_some_and(|it| even_odd_paths(layer, it).is_none()) =>
        {
            "PowerPoint would leave holes where the path crosses itself"
        }
        () if layer.text(Field::Shadow) == "box"
            && !is_filled
            && parts.picture.is_none()
            && parts.path.is_none() =>
        {
            "PowerPoint has no shadow around a shape without a fill"
        }
        () => return None,
    })
}

pub fn has_conic_gradient(layer: &Layer) -> bool {
    gradient_of(layer).is_some_and(|it| it.kind == GradientKind::Conic)
}

/// The layer's mask, unless it hides nothing of the layer.
pub fn mask_of(artwork: Artwork, layer: &Layer, parts: &Parts) -> Option<Frame> {
    let mask = artwork.document.layer(layer.reference(Field::Clip)?)?;
    let mask = Frame::on_canvas(mask, artwork.document);
    // A box's border lies inside it, and a path's line on both sides of the path.
    let reach = parts.line.as_ref().map_or(0.0, |it| it.style.width / 2.0);
    let own = parts.path.as_ref().map(|it| it.bounding_box().inflate(reach, reach));
    let own = own.unwrap_or(parts.frame.rect());
    let Rect { x0, y0, x1, y1 } = own.inflate(-0.5, -0.5);
    let outline = mask.as_mask();
    let is_inside =
        |corner: (f64, f64)| outline.contains(parts.frame.to_canvas() * Point::from(corner));
    (![(x0, y0), (x1, y0), (x0, y1), (x1, y1)].into_iter().all(is_inside)).then_some(mask)
}

/// Whether something cuts the layer that is not the crop and the shape of a picture.
fn is_masked(artwork: Artwork, layer: &Layer, parts: &Parts) -> bool {
    match parts.picture {
        Some(_) => Cut::of(artwork, layer, parts).is_none(),
        None => mask_of(artwork, layer, parts).is_some(),
    }
}

/// The path as ones that look the same when each is filled by the even-odd rule, the only one that the format has.
pub fn even_odd_paths(layer: &Layer, path: &BezPath) -> Option<Vec<BezPath>> {
    if layer.text(Field::FillRule) == "evenodd" {
        return Some(vec![path.clone()]);
    }
    let apart: Vec<BezPath> = contours(path).collect();
    let (edges, bounds) = (edges(&apart), path.control_box());
    let (mut is_right_whole, mut is_right_apart) = (true, true);
    for row in 0..ROWS {
        // Off the grid on which corners are likely to lie.
        let y = bounds.y0 + bounds.height() * (f64::from(row) + 0.47) / f64::from(ROWS);
        let crossing = |(contour, Line { p0, p1 }): &(usize, Line)| {
            let x = p0.x + (p1.x - p0.x) * (y - p0.y) / (p1.y - p0.y);
            ((p0.y <= y) != (p1.y <= y)).then_some((x, *contour, if p0.y <= y { 1 } else { -1 }))
        };
        let mut crossings: Vec<(f64, usize, i32)> = edges.iter().filter_map(crossing).collect();
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut winding, mut inside) = (0, HashSet::new());
        for pair in crossings.windows(2) {
            let (x, contour, direction) = pair[0];
            winding += direction;
            if !inside.remove(&contour) {
                inside.insert(contour);
            }
            if pair[1].0 - x > 0.5 {
                is_right_whole &= (winding != 0) == (winding % 2 != 0);
                is_right_apart &= (winding == 0) == inside.is_empty();
            }
        }
    }
    if is_right_whole { Some(vec![path.clone()]) } else { is_right_apart.then_some(apart) }
}

/// The straight edges of the closed contours, each with its contour's index.
fn edges(contours: &[BezPath]) -> Vec<(usize, Line)> {
    let mut edges = Vec::new();
    for (index, contour) in contours.iter().enumerate() {
        let mut points = Vec::new();
        let tolerance = (contour.control_box().size().max_side() / 1000.0).max(0.1);
        kurbo::flatten(contour, tolerance, |step| points.extend(step.end_point()));
        let following = points.iter().cycle().skip(1);
        edges.extend(points.iter().zip(following).map(|(from, to)| (index, Line::new(*from, *to))));
    }
    edges
}
