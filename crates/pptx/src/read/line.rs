//! Outlines, with their dashes and arrowheads.

use easel_document::{Field, notation::color::Rgba};

use super::{
    fill::Fill,
    row::{Row, rounded},
    style::Style,
    xml::Element,
};

const DEFAULT_WIDTH: f64 = 9525.0;
const MAX_DASH_LENGTHS: usize = 16;

pub(super) struct Line {
    pub color: Rgba,
    /// In pixels.
    pub width: f64,
    /// Dashes and gaps, in widths.
    pub dashes: Vec<f64>,
    cap: &'static str,
    join: &'static str,
    heads: [&'static str; 2],
}

impl<'a> Style<'a> {
    /// The line that these `ln` elements describe, the nearest first, over the theme's that `reference` names.
    pub fn line(self, own: &[&'a Element], reference: Option<&Element>) -> Option<Line> {
        let mut lines: Vec<_> = own.iter().map(|line| (*line, self)).collect();
        lines.extend(reference.and_then(|it| self.referenced(it)));
        let attr = |name| lines.iter().find_map(|(line, _)| line.attr(name));
        let child = |names: &[&str]| lines.iter().find_map(|(line, _)| line.one_of(names));

        let fill = lines.iter().find_map(|(line, style)| style.fill(line))?;
        let color = fill.color()?;
        if matches!(fill, Fill::Gradient(..)) {
            self.note("A line with a gradient is drawn in one colour.");
        }
        if attr("cmpd").is_some_and(|it| it != "sng") {
            self.note("A double or triple line is drawn as one line.");
        }
        let width = lines.iter().find_map(|(line, _)| line.length("w")).unwrap_or(DEFAULT_WIDTH);
        Some(Line {
            color,
            width: self.px(width).clamp(if width > 0.0 { 0.1 } else { 1.0 }, 400.0),
            dashes: child(&["prstDash", "custDash"]).map(dashes).unwrap_or_default(),
            cap: match attr("cap") {
                Some("rnd") => "round",
                Some("sq") => "square",
                _ => "butt",
            },
            join: match child(&["round", "bevel", "miter"]).map(Element::name) {
                Some("bevel") => "bevel",
                Some("miter") => "miter",
                _ => "round",
            },
            heads: ["headEnd", "tailEnd"].map(|end| {
                match child(&[end]).and_then(|it| it.attr("type")) {
                    Some("triangle" | "stealth") => "triangle",
                    Some("arrow") => "open",
                    Some("oval") => "circle",
                    Some("diamond") => "diamond",
                    _ => "none",
                }
            }),
        })
    }
}

fn dashes(element: &Element) -> Vec<f64> {
    let preset: &[u8] = match element.attr("val").unwrap_or_default() {
        "dot" => &[1, 3],
        "dash" => &[4, 3],
        "lgDash" => &[8, 3],
        "dashDot" => &[4, 3, 1, 3],
        "lgDashDot" => &[8, 3, 1, 3],
        "lgDashDotDot" => &[8, 3, 1, 3, 1, 3],
        "sysDot" => &[1, 1],
        "sysDash" => &[3, 1],
        "sysDashDot" => &[3, 1, 1, 1],
        "sysDashDotDot" => &[3, 1, 1, 1, 1, 1],
        _ => &[],
    };
    let own = element.all("ds").flat_map(|it| ["d", "sp"].map(|name| it.fraction(name)));
    let own = own.map(|length| length.unwrap_or(1.0).clamp(0.0, 1000.0));
    preset.iter().copied().map(f64::from).chain(own).take(MAX_DASH_LENGTHS).collect()
}

impl Line {
    pub fn draw_on(&self, row: &mut Row) {
        let is_path = row.has(Field::Path);
        row.set_color(Field::Stroke, self.color);
        row.set(Field::StrokeW, self.width);
        if is_path {
            row.set_unless_default(Field::StrokeCap, self.cap);
            row.set_unless_default(Field::StrokeJoin, self.join);
            row.set_unless_default(Field::HeadStart, self.heads[0]);
            row.set_unless_default(Field::HeadEnd, self.heads[1]);
        }
        // In PowerPoint a dash's length includes its round caps.
        let caps = if is_path && self.cap == "round" { 1.0 } else { 0.0 };
        let lengths = self.dashes.iter().zip([-caps, caps].into_iter().cycle());
        let lengths: Vec<String> = lengths
            .map(|(length, change)| rounded((length + change).max(0.0) * self.width).to_string())
            .collect();
        if !lengths.is_empty() {
            row.set(Field::StrokeDash, "dashed");
            row.set(Field::StrokeDashArray, lengths.join(" "));
        }
    }
}
