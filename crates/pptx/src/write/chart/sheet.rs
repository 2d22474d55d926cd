//! A chart's data as its worksheet holds it, and the references to that with their caches.

use easel_render::{DrawnChart, DrawnSeries};

use crate::write::{
    paragraph::literal_pieces,
    xml::{Element, el, val},
};

pub const NAME: &str = "Sheet1";

/// The categories or the x values, then the series, then the names of a scatter chart's points.
pub struct Sheet<'c> {
    pub columns: Vec<Column<'c>>,
}

/// Each has a heading in the first row.
pub enum Column<'c> {
    Names(&'c [String]),
    Numbers(&'c DrawnSeries),
}

impl Column<'_> {
    pub fn heading(&self) -> &str {
        match self {
            Self::Names(_) => "",
            Self::Numbers(series) => &series.name,
        }
    }

    /// Empty for a gap.
    pub fn texts(&self) -> Vec<String> {
        match self {
            Self::Names(names) => names.to_vec(),
            Self::Numbers(series) => series
                .points
                .iter()
                .map(|it| it.value.map(|it| it.to_string()).unwrap_or_default())
                .collect(),
        }
    }
}

impl<'c> Sheet<'c> {
    pub fn of(chart: &'c DrawnChart) -> Self {
        let numbers = chart.across.iter().chain(&chart.series).map(Column::Numbers);
        let mut columns: Vec<Column> = numbers.collect();
        let at = if chart.across.is_some() { columns.len() } else { 0 };
        columns.insert(at, Column::Names(&chart.categories));
        Self { columns }
    }

    pub fn heading_reference(&self, column: usize) -> Element {
        let range = format!("{NAME}!${}$1", letters(column));
        reference(
            ["c:strRef", "c:strCache"],
            range,
            None,
            &[self.columns[column].heading().to_owned()],
        )
    }

    /// To the cells under the heading.
    pub fn reference(&self, column: usize) -> Element {
        let (letters, texts) = (letters(column), self.columns[column].texts());
        let range = format!("{NAME}!${letters}$2:${letters}${}", texts.len() + 1);
        match self.columns[column] {
            Column::Names(_) => reference(["c:strRef", "c:strCache"], range, None, &texts),
            Column::Numbers(it) => {
                reference(["c:numRef", "c:numCache"], range, Some(&it.pattern), &texts)
            }
        }
    }
}

fn reference(
    names: [&'static str; 2],
    range: String,
    pattern: Option<&str>,
    texts: &[String],
) -> Element {
    let points = texts.iter().enumerate().filter(|(_, text)| !text.is_empty());
    let points = points
        .map(|(index, text)| el("c:pt").attr("idx", index).child(el("c:v").text(literal(text))));
    let cache = el(names[1])
        .children(pattern.map(|it| el("c:formatCode").text(it)))
        .child(val("c:ptCount", texts.len()))
        .children(points);
    el(names[0]).children([el("c:f").text(range), cache])
}

/// A spreadsheet reads `_x0041_` as the letter A, unless its underscore is written in that way too.
pub fn literal(text: &str) -> String {
    literal_pieces(text).collect::<Vec<_>>().join("x005F_")
}

/// A column's name: A for 0, and AA for 26.
pub fn letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
