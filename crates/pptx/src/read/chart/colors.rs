//! The colours of a chart's series or of its points.

use easel_document::{Field, MAX_LINES, notation::color::Rgba};

use super::{Chart, Kind, Series, value};
use crate::read::{fill::Fill, row::Row, xml::Element};

const ACCENTS: usize = 6;

impl Chart<'_> {
    /// `points` are the indexes of the rows' points.
    pub(super) fn write_colors(&self, row: &mut Row, points: &[usize]) {
        let of_series = |(position, series): (usize, &Series)| {
            let index = series.element.child("idx").and_then(|it| it.number("val"));
            let automatic =
                || self.automatic(index.map_or(position, |it| it as usize), self.series.len());
            self.stated(series, series.element).or_else(automatic)
        };
        let mut colors: Vec<_> =
            self.series.iter().enumerate().take(MAX_LINES[1]).map(of_series).collect();
        let first = &self.series[0];
        if self.kind.is_round() || (self.kind.has_bars() && self.series.len() == 1) {
            let varies =
                first.plot.child("varyColors").is_none_or(|it| it.flag("val") != Some(false))
                    && self.stated(first, first.element).is_none();
            let of_point = |index: &usize| {
                let is_meant = |it: &&Element| value(it, "idx") == Some(&index.to_string());
                let own =
                    first.element.all("dPt").find(is_meant).and_then(|it| self.stated(first, it));
                own.or(if varies { self.automatic(*index, points.len()) } else { colors[0] })
            };
            let of_points: Vec<_> = points.iter().take(MAX_LINES[1]).map(of_point).collect();
            let differ =
                of_points.iter().any(|it| *it != colors[0]) && points.len() <= MAX_LINES[1];
            if self.kind.is_round() || differ {
                row.set_unless_default(Field::ColorByCategory, !self.kind.is_round());
                colors = of_points;
            }
        } else if self
            .series
            .iter()
            .any(|series| series.element.all("dPt").any(|it| self.stated(series, it).is_some()))
        {
            self.style.note(format!(
                "Single points in the chart {} now have the colour of their series.",
                self.name
            ));
        }
        let hex = |color: Option<Rgba>| color.map(Rgba::to_hex).unwrap_or_default();
        row.set(Field::Colors, colors.into_iter().map(hex).collect::<Vec<_>>());
    }

    /// The colour that the series or one of its points states.
    fn stated(&self, series: &Series, element: &Element) -> Option<Rgba> {
        let at = |path| self.style.fill(element.at(path)?);
        let first_of = |paths: [&'static str; 2]| paths.into_iter().find_map(|it| at(it)?.color());
        match series.plot.name() {
            "scatterChart" => first_of(["marker/spPr", "spPr/ln"]),
            "lineChart" | "stockChart" | "radarChart" => {
                first_of(["spPr/ln", "marker/spPr"]).or_else(|| at("spPr")?.color())
            }
            _ => match at("spPr")? {
                // A series without a fill lifts the next one, as in a waterfall.
                Fill::None => Some(Rgba::WHITE.with_alpha(0)),
                // Easel lets areas that overlap show through by itself.
                fill if self.kind == Kind::Area => Some(fill.color()?.with_alpha(255)),
                fill => fill.color(),
            },
        }
    }

    /// By the chart's style, of which every eight have greys, all accents, and then the shades of each one.
    fn automatic(&self, index: usize, count: usize) -> Option<Rgba> {
        let style = self.space.child("style").and_then(|it| it.number("val")).unwrap_or(2.0);
        let accent = |number: usize| self.style.scheme_color(&format!("accent{number}"));
        let across = (index as f64 + 0.5) / count.max(index + 1) as f64 - 0.5;
        let (base, lighter) = match (style as usize + 7) % 8 {
            0 => (Rgba::opaque(128, 128, 128), across),
            1 => (accent(index % ACCENTS + 1)?, [0.0, -0.4, 0.3, -0.2, 0.5][index / ACCENTS % 5]),
            column => (accent(column - 1)?, across),
        };
        Some(if lighter < 0.0 { Rgba::BLACK } else { Rgba::WHITE }.faded(lighter.abs()).over(base))
    }
}
