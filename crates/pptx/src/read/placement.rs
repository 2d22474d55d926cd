//! Where a shape lies, also within groups that scale, turn and flip it.

use easel_document::Field;
use kurbo::{Affine, Point, Rect, Size};

use super::{row::Row, style::Style, xml::Element};

/// A box that is flipped, and then turned about its centre.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Placement {
    pub rect: Rect,
    /// Degrees clockwise.
    pub angle: f64,
    pub flip_h: bool,
    pub flip_v: bool,
}

/// A group's place, and the box of its members' coordinates that fills it.
#[derive(Clone, Copy)]
pub(super) struct GroupSpace {
    pub place: Placement,
    pub inner: Rect,
}

impl Style<'_> {
    pub fn placement(self, transform: &Element) -> Option<Placement> {
        Some(Placement {
            rect: self.rect(transform.child("off"), transform.child("ext")?),
            angle: transform.angle("rot").unwrap_or(0.0),
            flip_h: transform.flag("flipH").unwrap_or(false),
            flip_v: transform.flag("flipV").unwrap_or(false),
        })
    }

    pub fn group_space(self, transform: &Element) -> Option<GroupSpace> {
        let place = self.placement(transform)?;
        let inner = transform.child("chExt").map(|it| self.rect(transform.child("chOff"), it));
        Some(GroupSpace { place, inner: inner.unwrap_or(place.rect) })
    }

    fn rect(self, offset: Option<&Element>, extent: &Element) -> Rect {
        let px =
            |it: Option<&Element>, name| self.px(it.and_then(|it| it.length(name)).unwrap_or(0.0));
        let size = (px(Some(extent), "cx"), px(Some(extent), "cy"));
        Rect::from_origin_size((px(offset, "x"), px(offset, "y")), size)
    }
}

impl Placement {
    /// Its flips and its turn, about the origin.
    pub fn orientation(self) -> Affine {
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        Affine::scale_non_uniform(sign(self.flip_h), sign(self.flip_v))
            .then_rotate(self.angle.to_radians())
    }

    /// Where a point lies that is given from the box's own corner.
    pub fn locate(self, point: Point) -> Point {
        let from_center = point - self.rect.size().to_vec2() / 2.0;
        self.orientation() * from_center + self.rect.center().to_vec2()
    }

    /// A part of the box, given from its own corner, that is flipped and turned with it.
    pub fn part(self, part: Rect) -> Self {
        Self { rect: Rect::from_center_size(self.locate(part.center()), part.size()), ..self }
    }

    /// The same place without a vertical flip. PowerPoint never mirrors text, but that flip puts it on its head.
    pub fn for_text(self) -> Self {
        match self.flip_v {
            true => Self { angle: self.angle + 180.0, flip_h: !self.flip_h, flip_v: false, ..self },
            false => self,
        }
    }

    /// Turned further. A box that then lies on its side swaps its width and height, so it covers what it did.
    pub fn turned(self, angle: f64) -> Self {
        let Size { width, height } = self.rect.size();
        let size = if is_sideways(angle) { (height, width) } else { (width, height) };
        let rect = Rect::from_center_size(self.rect.center(), size);
        Self { rect, angle: self.angle + angle, ..self }
    }

    /// Its place outside the group. A member is stretched along its own sides, and never skewed.
    pub fn outside(self, GroupSpace { place, inner }: GroupSpace) -> Self {
        let ratio =
            |outer: f64, inner: f64| if inner > 0.0 { (outer / inner).min(1e9) } else { 1.0 };
        let (across, down) =
            (ratio(place.rect.width(), inner.width()), ratio(place.rect.height(), inner.height()));
        let offset = self.rect.center() - inner.origin();
        let center = place.locate(Point::new(offset.x * across, offset.y * down));
        let (wider, higher) = if is_sideways(self.angle) { (down, across) } else { (across, down) };
        let size = (self.rect.width() * wider, self.rect.height() * higher);
        Self {
            rect: Rect::from_center_size(center, size),
            angle: place.angle
                + if place.flip_h == place.flip_v { self.angle } else { -self.angle },
            flip_h: self.flip_h != place.flip_h,
            flip_v: self.flip_v != place.flip_v,
        }
    }

    pub fn write_to(self, row: &mut Row) {
        row.set(Field::X, self.rect.x0);
        row.set(Field::Y, self.rect.y0);
        row.set(Field::W, self.rect.width());
        row.set(Field::H, self.rect.height());
        row.set_unless_default(Field::Rot, 180.0 - (180.0 - self.angle).rem_euclid(360.0));
        row.set_unless_default(Field::FlipH, self.flip_h);
        row.set_unless_default(Field::FlipV, self.flip_v);
    }
}

fn is_sideways(angle: f64) -> bool {
    (45.0..135.0).contains(&angle.rem_euclid(180.0))
}
