//! Solid, gradient, pattern and picture fills.

use easel_document::{
    Field,
    notation::{
        color::Rgba,
        gradient::{MAX_STOPS, Stop},
    },
};
use kurbo::{Point, Rect, Size, Vec2};

use super::{
    row::{Row, rounded},
    style::Style,
    xml::Element,
};

pub(super) const FILLS: [&str; 6] =
    ["noFill", "solidFill", "gradFill", "pattFill", "blipFill", "grpFill"];

#[derive(Clone)]
pub(super) enum Fill<'a> {
    None,
    Solid(Rgba),
    /// The stops in order, of which there are at least two, and the `gradFill`.
    Gradient(Vec<Stop>, &'a Element),
    /// A `blipFill`, and the style in which its colours are read.
    Picture(&'a Element, Style<'a>),
    /// That of the group.
    Group,
}

impl<'a> Style<'a> {
    /// The fill that `parent` holds, if it states one.
    pub fn fill(self, parent: &'a Element) -> Option<Fill<'a>> {
        parent.one_of(&FILLS).map(|fill| self.fill_of(fill))
    }

    /// The theme's fill that a `fillRef` or a `bgRef` names.
    pub fn referenced_fill(self, reference: &Element) -> Fill<'a> {
        self.referenced(reference).map_or(Fill::None, |(fill, style)| style.fill_of(fill))
    }

    pub fn fill_of(self, element: &'a Element) -> Fill<'a> {
        let solid = |color: Option<Rgba>| color.map_or(Fill::None, Fill::Solid);
        match element.name() {
            "solidFill" => solid(self.color(element)),
            "gradFill" => match self.stops(element) {
                stops if stops.len() > 1 => Fill::Gradient(stops, element),
                stops => solid(stops.first().map(|stop| stop.color)),
            },
            "pattFill" => Fill::Solid(self.pattern(element)),
            "blipFill" => Fill::Picture(element, self),
            "grpFill" => Fill::Group,
            _ => Fill::None,
        }
    }

    fn stops(self, gradient: &Element) -> Vec<Stop> {
        let stop = |it: &Element| {
            let position = (it.fraction("pos")? * 100.0).clamp(0.0, 100.0);
            Some(Stop { color: self.color(it)?, position })
        };
        let listed = gradient.child("gsLst").into_iter().flat_map(Element::children);
        let mut stops: Vec<Stop> = listed.filter_map(stop).collect();
        stops.sort_by(|a, b| a.position.total_cmp(&b.position));
        if stops.len() <= MAX_STOPS {
            return stops;
        }
        (0..MAX_STOPS).map(|index| stops[index * (stops.len() - 1) / (MAX_STOPS - 1)]).collect()
    }

    /// The colour that a pattern has from a distance.
    fn pattern(self, pattern: &Element) -> Rgba {
        self.note("A pattern fill is drawn as one colour.");
        let color = |name| pattern.child(name).and_then(|it| self.color(it));
        let name = pattern.attr("prst").unwrap_or_default();
        let share = match name.strip_prefix("pct").and_then(|it| it.parse::<u8>().ok()) {
            Some(percent) => f64::from(percent.min(100)) / 100.0,
            None if name.starts_with("dk") || name.ends_with("Check") => 0.5,
            None => 0.25,
        };
        let front = color("fgClr").unwrap_or(Rgba::BLACK);
        front.faded(share).over(color("bgClr").unwrap_or(Rgba::WHITE))
    }

    /// Gives the row a colour or a gradient. Pictures are the caller's.
    pub fn paint(self, row: &mut Row, fill: &Fill) {
        match fill {
            Fill::Solid(color) => row.set_color(Field::Bg, *color),
            Fill::Gradient(stops, element) => {
                let stop =
                    |it: &Stop| format!("_{}-{}", &it.color.to_hex()[1..], rounded(it.position));
                let (kind, angle) = self.direction(element, row.rect().size());
                let is_fixed = element.flag("rotWithShape") == Some(false);
                let angle = angle - if is_fixed { row.number(Field::Rot) } else { 0.0 };
                let (angle, stops) = (rounded(angle.rem_euclid(360.0)), stops.iter().map(stop));
                row.set(Field::Grad, format!("{kind}.srgb_{angle}{}", String::from_iter(stops)));
                row.set_unless_default(Field::GradOnPath, row.has(Field::Path));
            }
            Fill::None | Fill::Picture(..) | Fill::Group => {}
        }
    }

    /// A gradient's kind, and its angle as CSS counts it.
    fn direction(self, gradient: &Element, size: Size) -> (&'static str, f64) {
        let towards = |way: Vec2| ("lin", way.atan2().to_degrees() + 90.0);
        // Across the lines of equal colour, when a square's gradient is stretched to the layer.
        let stretched = |way: Vec2| towards(Vec2::new(way.x * size.height, way.y * size.width));
        let Some(path) = gradient.child("path") else {
            let line = gradient.child("lin");
            let angle = line.and_then(|it| it.angle("ang")).unwrap_or(0.0);
            let way = Vec2::from_angle(angle.to_radians());
            let is_scaled = line.and_then(|it| it.flag("scaled")) == Some(true);
            return if is_scaled { stretched(way) } else { towards(way) };
        };
        let outwards = Point::new(0.5, 0.5) - inset_rect(path.child("fillToRect")).center();
        if outwards.hypot() > 0.1 || path.attr("path") == Some("rect") {
            self.note(
                "A gradient that is rectangular or off its centre is drawn as a simpler one.",
            );
        }
        if outwards.hypot() > 0.45 { stretched(outwards) } else { ("rad", 0.0) }
    }
}

impl Fill<'_> {
    /// One colour for what can have no more, such as a line or a word.
    pub fn color(&self) -> Option<Rgba> {
        match self {
            Fill::Solid(color) => Some(*color),
            Fill::Gradient(stops, _) => {
                let (from, to) = (stops[(stops.len() - 1) / 2].color, stops[stops.len() / 2].color);
                Some(if from.a == 255 { to.faded(0.5).over(from) } else { to })
            }
            Fill::None | Fill::Picture(..) | Fill::Group => None,
        }
    }
}

/// What is left of a unit square inside the shares `l`, `t`, `r` and `b`.
pub(super) fn inset_rect(insets: Option<&Element>) -> Rect {
    let [l, t, r, b] =
        ["l", "t", "r", "b"].map(|side| insets.and_then(|it| it.fraction(side)).unwrap_or(0.0));
    Rect::new(l, t, 1.0 - r, 1.0 - b)
}
