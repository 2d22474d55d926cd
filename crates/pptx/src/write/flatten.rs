//! Which layers become pictures, because PowerPoint lacks one of their effects.

use easel_document::{Field, Kind, Layer, notation::gradient::GradientKind};
use easel_render::{Artwork, Frame, Parts};
use kurbo::{BezPath, Point, Rect, Shape};

use super::{figure::is_figure, geometry::contours, paint::gradient_of, picture::Cut};

/// A path's fill is tried at this many points each way.
const SAMPLES: u32 = 24;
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
    let own = parts.path.as_ref().map_or(parts.frame.rect(), Shape::bounding_box);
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
    let mut closed: Vec<BezPath> = contours(path).collect();
    closed.iter_mut().for_each(BezPath::close_path);
    let bounds = path.bounding_box();
    // Off the grid on which edges are likely to lie.
    let share = |index: u32| (f64::from(index) + 0.47) / f64::from(SAMPLES);
    let (mut is_right_whole, mut is_right_apart) = (true, true);
    let count = if layer.text(Field::FillRule) == "evenodd" { 0 } else { SAMPLES * SAMPLES };
    for index in 0..count {
        let (x, y) =
            (share(index % SAMPLES) * bounds.width(), share(index / SAMPLES) * bounds.height());
        let windings = closed.iter().map(|it| it.winding(bounds.origin() + (x, y)));
        let (sum, has_odd) =
            windings.fold((0, false), |(sum, odd), it| (sum + it, odd || it % 2 != 0));
        is_right_whole &= (sum != 0) == (sum % 2 != 0);
        is_right_apart &= (sum != 0) == has_odd;
    }
    match is_right_whole {
        true => Some(vec![path.clone()]),
        false => is_right_apart.then(|| contours(path).collect()),
    }
}
