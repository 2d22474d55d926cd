//! Lays a chart's series out as the rows of `data`.

use easel_document::MAX_CELL_CHARS;
use serde_json::Value;

use super::{Chart, Kind, Series, value};

impl Chart<'_> {
    /// The rows and columns that all of its data needs.
    pub(super) fn size(&self) -> [usize; 2] {
        let points = match self.kind {
            Kind::Scatter if !self.shares_x_values() => {
                self.series.iter().map(|it| it.values.len()).sum()
            }
            _ => self.point_count(),
        };
        [1 + points, 1 + usize::from(self.names_points()) + self.series.len()]
    }

    fn shares_x_values(&self) -> bool {
        self.series
            .iter()
            .all(|it| it.positions == self.series[0].positions && it.bubble_sizes.is_empty())
    }

    fn names_points(&self) -> bool {
        let has_names = |it: &Series| !it.bubble_sizes.is_empty() || !it.typed_labels().is_empty();
        self.kind == Kind::Scatter && self.series.iter().any(has_names)
    }

    /// Whether its first category lies where Easel draws the last. The format counts bars from the bottom.
    pub(super) fn is_reversed(&self) -> bool {
        let orientation =
            self.axis(self.main_plot(), 0).and_then(|it| value(it, "scaling/orientation"));
        self.kind != Kind::Scatter && (orientation == Some("maxMin")) != (self.kind == Kind::Bar)
    }

    /// The indexes of the first points, in the order in which they are drawn.
    pub(super) fn points_in_order(&self, most: usize) -> Vec<usize> {
        let mut points: Vec<usize> = (0..self.point_count().min(most)).collect();
        if self.axis(self.main_plot(), 0).is_some_and(|it| it.name() == "dateAx") {
            let day =
                |index: &usize| self.series[0].positions.get(index).copied().unwrap_or(f64::MAX);
            points.sort_by(|a, b| day(a).total_cmp(&day(b)));
        }
        if self.is_reversed() {
            points.reverse();
        }
        points
    }

    pub(super) fn rows(&self, points: &[usize], [rows, columns]: [usize; 2]) -> Vec<Vec<Value>> {
        let corner = vec![Value::from(""); 1 + usize::from(self.names_points())];
        let names = self.series.iter().map(|it| self.text_cell(&it.name));
        let heading = corner.into_iter().chain(names).take(columns).collect();
        let body = match self.kind {
            Kind::Scatter => self.scatter_rows(points, [rows - 1, columns]),
            _ => self.category_rows(points, columns),
        };
        [vec![heading], body].concat()
    }

    fn category_rows(&self, points: &[usize], columns: usize) -> Vec<Vec<Value>> {
        let named =
            self.series.iter().rev().filter(|it| it.has_categories()).max_by_key(|it| it.count);
        let row = |index: &usize| {
            let name = named.map_or_else(|| (index + 1).to_string(), |it| it.category(*index));
            let values = self.series.iter().map(|it| number_cell(it.value(*index)));
            [self.text_cell(&name)].into_iter().chain(values).take(columns).collect()
        };
        points.iter().map(row).collect()
    }

    /// Series with different x values each have rows of their own.
    fn scatter_rows(&self, points: &[usize], [rows, columns]: [usize; 2]) -> Vec<Vec<Value>> {
        let (is_shared, has_names) = (self.shares_x_values(), self.names_points());
        let labels: Vec<_> = self.series.iter().map(Series::typed_labels).collect();
        let row = |(owner, index): (usize, usize)| {
            let (series, is_in_row) = (&self.series[owner], |at: usize| is_shared || at == owner);
            let label =
                (0..labels.len()).filter(|at| is_in_row(*at)).find_map(|at| labels[at].get(&index));
            let size = series.bubble_sizes.get(&index).map(|size| format!("Size {size}"));
            let name: Vec<String> = label.cloned().into_iter().chain(size).collect();
            // Points whose x values are words are counted.
            let x = if series.positions.is_empty() {
                Some(index as f64 + 1.0)
            } else {
                series.positions.get(&index).copied()
            };
            let values = self.series.iter().enumerate();
            let values = values.map(|(at, it)| it.value(index).filter(|_| is_in_row(at)));
            let name = has_names.then(|| self.text_cell(&name.join(", ")));
            name.into_iter()
                .chain([x].into_iter().chain(values).map(number_cell))
                .take(columns)
                .collect()
        };
        if is_shared {
            return points.iter().map(|index| row((0, *index))).collect();
        }
        let owned = self.series.iter().enumerate();
        owned
            .flat_map(|(at, it)| it.values.keys().map(move |index| (at, *index)))
            .take(rows)
            .map(row)
            .collect()
    }

    fn text_cell(&self, text: &str) -> Value {
        if text.chars().count() > MAX_CELL_CHARS {
            self.style.note(format!(
                "A name in the chart {} was cut to {MAX_CELL_CHARS} characters.",
                self.name
            ));
        }
        format!("{text:.MAX_CELL_CHARS$}").into()
    }
}

/// With the fifteen digits that a spreadsheet shows, so that 8.1999999999999993 is 8.2.
fn number_cell(number: Option<f64>) -> Value {
    match number {
        None => "".into(),
        Some(whole) if whole.fract() == 0.0 && whole.abs() < 1e15 => (whole as i64).into(),
        Some(number) => format!("{number:.14e}").parse().unwrap_or(number).into(),
    }
}
