//! Fills, lines and shadows. The format has no opacity for a whole shape, so each colour takes the layer's.

use easel_document::{
    Field, Layer,
    notation::{
        color::Rgba,
        gradient::{self, Gradient, GradientKind, Stop},
    },
};
use easel_render::{Line, Parts};
use kurbo::{Cap, Join, Stroke};
use serde_json::Value as Json;

use super::{
    Writer,
    theme::Color,
    xml::{Element, angle, el, percent, val},
};

const MAX_LINE_WIDTH: i64 = 20_116_800;
/// An arrowhead is a multiple of its line's width, or of two points if the line is thinner.
const MIN_HEAD_UNIT: i64 = 25_400;
/// How far a channel may stray where a gradient's stop is left out. Few stops are easier to edit.
const STOP_TOLERANCE: f64 = 32.0;

pub fn opacity_of(layer: &Layer) -> f64 {
    layer.number(Field::Opacity) / 100.0
}

pub fn gradient_of(layer: &Layer) -> Option<Gradient> {
    gradient::parse(layer.gradient()?).ok()
}

pub fn no_line() -> Element {
    el("a:ln").child(el("a:noFill"))
}

/// Whether the field's colour comes from the design system.
fn is_linked(layer: &Layer, field: Field) -> bool {
    let is_styled =
        layer.reference(Field::TextStyle).is_some() || layer.get(Field::ColorSlot).is_some();
    let links: Json = serde_json::from_str(layer.text(Field::TokenLinks)).unwrap_or_default();
    let link = &links[field.name()];
    (link.is_object() && link["custom"] != true)
        || names_a_token(layer.text(field))
        || (field == Field::Fg && is_styled)
}

fn names_a_token(color: &str) -> bool {
    color.starts_with('{') || color.starts_with("var(")
}

impl Writer<'_> {
    /// `rgba` is what the field is drawn as.
    pub(super) fn color_of(&self, layer: &Layer, field: Field, rgba: Rgba) -> Color {
        let color = if is_linked(layer, field) { self.theme.linked(rgba) } else { rgba.into() };
        color.faded(opacity_of(layer))
    }

    pub(super) fn color(&self, layer: &Layer, field: Field) -> Option<Color> {
        Some(self.color_of(layer, field, self.artwork.color(layer, field)?))
    }

    /// A colour as markup or a cell has it.
    pub(super) fn written_color(&self, text: &str) -> Option<Color> {
        let rgba = self.artwork.design_system.color(text)?;
        Some(if names_a_token(text) { self.theme.linked(rgba) } else { rgba.into() })
    }

    /// The layer's gradient over `ground`, or that alone.
    pub(super) fn fill(&self, layer: &Layer, ground: Option<Rgba>) -> Element {
        let Some(gradient) = gradient_of(layer) else {
            return ground.map_or(el("a:noFill"), |it| self.color_of(layer, Field::Bg, it).fill());
        };
        let mut stops = gradient.srgb_stops();
        for stop in &mut stops {
            stop.color = ground.filter(|it| it.a > 0).map_or(stop.color, |it| stop.color.over(it));
        }
        let is_authored =
            |stop: &Stop| gradient.stops.iter().any(|it| it.position == stop.position);
        let mut kept = vec![stops[0]];
        append_needed(&stops, &is_authored, &mut kept);
        let stops = kept.iter().map(|stop| {
            let color = Color::from(stop.color).faded(opacity_of(layer));
            el("a:gs").attr("pos", percent(stop.position / 100.0)).child(color.element())
        });
        let shape = match gradient.kind {
            GradientKind::Linear => {
                el("a:lin").attr("ang", angle(gradient.angle - 90.0)).attr("scaled", 0)
            }
            _ => {
                let sides = ["l", "t", "r", "b"].iter();
                let centre = sides.fold(el("a:fillToRect"), |it, side| it.attr(side, percent(0.5)));
                el("a:path").attr("path", "circle").child(centre)
            }
        };
        el("a:gradFill").attr("rotWithShape", 1).child(el("a:gsLst").children(stops)).child(shape)
    }

    pub(super) fn line(&self, layer: &Layer, line: Option<&Line>) -> Element {
        let Some(Line { color, style, head_size }) = line else { return no_line() };
        let ends = [("a:headEnd", Field::HeadStart), ("a:tailEnd", Field::HeadEnd)];
        let heads = ends.into_iter().filter_map(|(name, field)| {
            let size = self.head_size((*head_size)?, style.width);
            Some(
                el(name)
                    .attr("type", head_type(layer.text(field))?)
                    .attr("w", size)
                    .attr("len", size),
            )
        });
        self.stroke(self.color_of(layer, Field::Stroke, *color), style).children(heads)
    }

    pub(super) fn stroke(&self, color: Color, style: &Stroke) -> Element {
        let cap = match style.start_cap {
            Cap::Butt => "flat",
            Cap::Round => "rnd",
            Cap::Square => "sq",
        };
        let join = match style.join {
            Join::Round => el("a:round"),
            Join::Bevel => el("a:bevel"),
            Join::Miter => el("a:miter").attr("lim", percent(style.miter_limit)),
        };
        let width = self.length(style.width).min(MAX_LINE_WIDTH);
        el("a:ln").attr("w", width).attr("cap", cap).children([color.fill(), dashes(style), join])
    }

    /// `width` is in pixels.
    pub(super) fn plain_line(&self, color: Color, width: f64) -> Element {
        el("a:ln").attr("w", self.length(width).min(MAX_LINE_WIDTH)).child(color.fill())
    }

    fn head_size(&self, size: f64, width: f64) -> &'static str {
        match self.length(size) as f64 / self.length(width).max(MIN_HEAD_UNIT) as f64 {
            ..2.5 => "sm",
            ..=4.0 => "med",
            _ => "lg",
        }
    }

    /// The effects of a shape that casts the layer's shadow.
    pub(super) fn shadow(&self, layer: &Layer, parts: &Parts) -> Element {
        el("a:effectLst").children(parts.shadow.map(|shadow| {
            let to_canvas = parts.frame.to_canvas();
            let offset = to_canvas * shadow.offset.to_point() - to_canvas * kurbo::Point::ZERO;
            el("a:outerShdw")
                .attr("blurRad", self.length(shadow.blur))
                .attr("dist", self.length(offset.hypot()))
                .attr("dir", angle(offset.atan2().to_degrees()))
                .attr("algn", "ctr")
                .attr("rotWithShape", 0)
                .child(self.color_of(layer, Field::ShadowColor, shadow.color).element())
        }))
    }
}

/// A bar is drawn apart, since the format has none.
fn head_type(head: &str) -> Option<&'static str> {
    match head {
        "triangle" => Some("triangle"),
        "open" => Some("arrow"),
        "circle" => Some("oval"),
        "diamond" => Some("diamond"),
        _ => None,
    }
}

/// The format counts in line widths, and a dash's length takes in its caps.
fn dashes(style: &Stroke) -> Element {
    let caps = if style.start_cap == Cap::Butt { 0.0 } else { 1.0 };
    let pairs = style.dash_pattern.chunks_exact(2);
    let pairs =
        pairs.map(|it| (it[0] / style.width + caps, (it[1] / style.width - caps).max(0.01)));
    let pairs: Vec<(f64, f64)> = pairs.collect();
    let presets = [
        ("sysDot", 1.0, 1.0),
        ("sysDash", 3.0, 1.0),
        ("dash", 4.0, 3.0),
        ("lgDash", 8.0, 3.0),
        ("dot", 1.0, 3.0),
    ];
    let preset = presets.iter().find(|(_, dash, gap)| {
        matches!(pairs[..], [own] if (own.0 - dash).abs() + (own.1 - gap).abs() < 0.1)
    });
    match preset {
        _ if pairs.is_empty() => val("a:prstDash", "solid"),
        Some((name, ..)) => val("a:prstDash", name),
        None => el("a:custDash").children(pairs.iter().map(|(dash, gap)| {
            el("a:ds").attr("d", percent(*dash).max(1)).attr("sp", percent(*gap))
        })),
    }
}

/// Appends the stops after the first that were authored, or that a straight blend would miss.
fn append_needed(stops: &[Stop], is_authored: &dyn Fn(&Stop) -> bool, kept: &mut Vec<Stop>) {
    let (first, last) = (stops[0], stops[stops.len() - 1]);
    let channels = |Rgba { r, g, b, a }: Rgba| [r, g, b, a].map(f64::from);
    let error = |stop: &Stop| {
        let share = (stop.position - first.position) / (last.position - first.position);
        let [from, own, to] = [first, *stop, last].map(|it| channels(it.color));
        let errors = (0..4).map(|it| (from[it] + (to[it] - from[it]) * share - own[it]).abs());
        if is_authored(stop) { f64::INFINITY } else { errors.fold(0.0, f64::max) }
    };
    let inner = (1..stops.len() - 1).map(|index| (index, error(&stops[index])));
    match inner.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| it.1 > STOP_TOLERANCE) {
        Some((index, _)) => {
            append_needed(&stops[..=index], is_authored, kept);
            append_needed(&stops[index..], is_authored, kept);
        }
        None => kept.push(last),
    }
}
