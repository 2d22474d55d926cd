//! A cell, with all that it has from its table's style.

use easel_document::{
    Field, MAX_CELL_CHARS, Place,
    notation::{
        borders::{Border, Dash},
        color::Rgba,
        markup,
    },
};
use serde_json::Value;

use super::style::{Region, TableStyle, fill_in};
use crate::read::{
    fill::Fill,
    row::{Row, rounded},
    style::Style,
    text::{Paragraph, TextLook, TextStyles},
    xml::Element,
};

/// Each side's line in a cell, in a style at the edge of a region and within one, and its margin with the default.
const SIDES: [(&str, &str, &str, &str, f64); 4] = [
    ("lnT", "top", "insideH", "marT", 45_720.0),
    ("lnR", "right", "insideV", "marR", 91_440.0),
    ("lnB", "bottom", "insideH", "marB", 45_720.0),
    ("lnL", "left", "insideV", "marL", 91_440.0),
];

/// Sides are in the order top, right, bottom, left.
pub(super) struct Cell {
    pub place: Place,
    pub span: [usize; 2],
    pub fill: Option<Rgba>,
    /// Each with the rank of what states it, which decides against the neighbour's.
    pub lines: [Option<(usize, Border)>; 4],
    /// At least one.
    pub paragraphs: Vec<Paragraph>,
    margins: [f64; 4],
    valign: &'static str,
}

/// Row by row, without those that lie under a merged one. Every place lies in exactly one.
pub(super) fn read_all<'a>(
    style: Style<'a>,
    table: &'a Element,
    table_style: &TableStyle<'a>,
    other_text: Option<&'a Element>,
) -> Vec<Cell> {
    let [rows, columns] = table_style.size;
    let (missing, mut cells) = (Element::default(), Vec::new());
    // For each column, the first row that no cell covers yet.
    let mut free_from = vec![0; columns];
    for (row, elements) in table.all("tr").take(rows).enumerate() {
        let elements = elements.all("tc").chain(std::iter::repeat(&missing));
        for (column, element) in elements.take(columns).enumerate() {
            let room = free_from[column..].iter().take_while(|it| **it <= row).count();
            if room == 0 {
                continue;
            }
            let count = |name, most| (element.number(name).unwrap_or(1.0) as usize).clamp(1, most);
            let (place, span) =
                ([row, column], [count("rowSpan", rows - row), count("gridSpan", room)]);
            free_from[column..][..span[1]].fill(row + span[0]);
            let regions = table_style.regions(place, span);
            cells.push(Cell::read(style, element, [place, span], &regions, other_text));
        }
    }
    cells
}

impl Cell {
    fn read<'a>(
        style: Style<'a>,
        element: &'a Element,
        [place, span]: [Place; 2],
        regions: &[Region<'a>],
        other_text: Option<&'a Element>,
    ) -> Self {
        let (own, body) = (element.child("tcPr"), element.child("txBody"));
        let styled = |path: &'static str| regions.iter().filter_map(move |it| it.element.at(path));
        let fill = own.and_then(|it| style.fill(it));
        let fill = fill.or_else(|| styled("tcStyle").find_map(|it| fill_in(style, it)));
        note_losses(style, own, fill.as_ref());

        let lists = body.and_then(|it| it.child("lstStyle")).into_iter().chain(styled("tcTxStyle"));
        let styles =
            TextStyles::new(style, lists.chain(styled("tcTxStyle/fontRef")).chain(other_text));
        let mut paragraphs = body.map(|it| styles.paragraphs(it)).unwrap_or_default();
        if paragraphs.is_empty() {
            paragraphs.push(styles.plain_paragraph(0));
        }

        let line = |side: usize| {
            let (name, outer, inner, ..) = SIDES[side];
            let stated = own.and_then(|it| it.child(name)).filter(|it| style.fill(it).is_some());
            let of_region = |region: &Region| {
                let (way, lines) = (side % 2, &region.lines[side % 2]);
                let is_outer = match side {
                    0 | 3 => place[way] == lines.start,
                    _ => place[way] + span[way] == lines.end,
                };
                let stated = region.element.at("tcStyle/tcBdr")?.child(if is_outer {
                    outer
                } else {
                    inner
                })?;
                Some((region.rank, border(style, stated.child("ln"), stated.child("lnRef"))))
            };
            let stated = stated.map(|it| (usize::MAX, border(style, Some(it), None)));
            stated.or_else(|| regions.iter().find_map(of_region))
        };
        let margin =
            |name, default| style.px(own.and_then(|it| it.length(name)).unwrap_or(default));
        Self {
            place,
            span,
            fill: fill.and_then(|it| it.color()).filter(|it| it.a > 0),
            lines: std::array::from_fn(line),
            paragraphs,
            margins: SIDES.map(|(.., name, default)| margin(name, default).clamp(0.0, 1e5)),
            valign: match own.and_then(|it| it.attr("anchor")) {
                Some("ctr" | "just" | "dist") => "middle",
                Some("b") => "bottom",
                _ => "top",
            },
        }
    }

    /// For a table that runs from right to left.
    pub fn mirror(&mut self, columns: usize) {
        self.place[1] = columns - self.place[1] - self.span[1];
        self.lines.swap(1, 3);
    }

    /// Its value, and the fields that it would have as a layer.
    pub fn text(&self, style: Style, of_table: &TextLook) -> (Value, Row) {
        let (look, mut fields) = (of_table.for_cell(&self.paragraphs), Row::default());
        look.write_to(&mut fields);
        fields.set(Field::Valign, self.valign);
        fields.set(Field::TextInset, self.margins.map(rounded).to_vec());
        let source = match &self.paragraphs[..] {
            [only] if only.is_blank() => String::new(),
            all => look.markup(all),
        };
        (value_of(style, source), fields)
    }
}

fn value_of(style: Style, source: String) -> Value {
    if source.chars().count() > MAX_CELL_CHARS {
        style.note(format!(
            "A cell holds {MAX_CELL_CHARS} characters, so a longer one has lost its styles and any words past that."
        ));
        return format!("{:.MAX_CELL_CHARS$}", markup::words(&source)).into();
    }
    // 1.250 may be more than a thousand, which its column decides.
    let is_certain = source.split_once('.').is_none_or(|(_, decimals)| decimals.len() != 3);
    let number = source.parse::<serde_json::Number>().ok().filter(|_| is_certain);
    let is_as_written = |it: &serde_json::Number| {
        source.len() <= 15 && it.as_f64().is_some_and(|it| (it + 0.0).to_string() == source)
    };
    number.filter(is_as_written).map_or_else(|| source.clone().into(), Value::Number)
}

fn border(style: Style, own: Option<&Element>, reference: Option<&Element>) -> Border {
    let Some(line) = style.line(own.as_slice(), reference) else { return Border::default() };
    let dash = match line.dashes.first() {
        None => Dash::Solid,
        Some(..2.0) => Dash::Dotted,
        Some(_) => Dash::Dashed,
    };
    Border { width: line.width, dash, color: line.color.to_hex() }
}

fn note_losses(style: Style, own: Option<&Element>, fill: Option<&Fill>) {
    let has = |path| own.and_then(|it| it.at(path)).is_some();
    let is_turned = own.and_then(|it| it.attr("vert")).is_some_and(|it| it != "horz");
    let losses = [
        (matches!(fill, Some(Fill::Gradient(..))), "A cell's gradient is drawn as one colour."),
        (matches!(fill, Some(Fill::Picture(..))), "The picture in a cell was left out."),
        (
            has("lnTlToBr/solidFill") || has("lnBlToTr/solidFill"),
            "A cell's diagonal line was left out.",
        ),
        (has("cell3D"), "A cell's bevel was left out."),
        (is_turned, "Turned words in a cell are set level."),
    ];
    losses.into_iter().filter(|it| it.0).for_each(|it| style.note(it.1));
}
