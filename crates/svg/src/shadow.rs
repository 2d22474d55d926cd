//! A shape with a drop shadow as one layer.

use easel_picture::parts::Group;
use kurbo::{Affine, Point};

use crate::{
    frame::{scales, turn},
    piece::{Row, hex},
    shape, tidy,
};

/// Of a layer's shadow: its offsets and its blur.
const MAX_LENGTH: f64 = 300.0;

/// `None` unless a layer would look the same. `transform` takes the group's parent to the canvas.
pub fn row(group: &Group, transform: Affine) -> Option<Row> {
    let (shape, shadow) = group.shadowed.as_deref()?;
    let transform = transform * Affine::new(group.transform);
    let (most, least) = scales(transform);
    let rows = shape::rows(shape, &shape.area.outline.to_path(), transform).ok()?;
    let [mut row] = <[Row; 1]>::try_from(rows).ok()?;
    // A layer's shadow turns with it.
    let degrees = row.0.get("rot").and_then(|it| it.as_f64()).unwrap_or(0.0);
    let to_layer = turn(-degrees) * transform;
    let offset = to_layer * Point::new(shadow.offset[0], shadow.offset[1]) - to_layer * Point::ZERO;
    let lengths =
        [("shadowX", offset.x), ("shadowY", offset.y), ("shadowBlur", 2.0 * shadow.sigma * most)];
    let fits = most < 1.01 * least && lengths.iter().all(|it| it.1.abs() <= MAX_LENGTH);
    row.set("shadow", "content");
    row.set("shadowColor", hex(shadow.color));
    lengths.into_iter().for_each(|(name, length)| row.set(name, tidy(length)));
    (fits && group.clip.is_none() && group.blend.is_none()).then_some(row)
}
