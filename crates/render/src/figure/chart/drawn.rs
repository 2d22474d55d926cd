//! A chart as it is drawn, for formats that have charts of their own. Places are in the layer.

use easel_document::{Layer, notation::color::Rgba};
use kurbo::Rect;

use super::{Series, lay_out};
use crate::Artwork;

pub struct DrawnChart {
    pub categories: Vec<String>,
    /// Those that hold numbers.
    pub series: Vec<DrawnSeries>,
    /// A scatter chart's x values.
    pub across: Option<DrawnSeries>,
    pub is_stacked: bool,
    pub font_size: f64,
    pub ink: Rgba,
    /// The colour of the numbers on an axis.
    pub muted: Rgba,
    pub gridline: Rgba,
    /// What the chart stands on.
    pub ground: Rgba,
    pub hairline: f64,
    pub parts: ChartParts,
}

pub struct DrawnSeries {
    pub name: String,
    pub color: Rgba,
    /// How a spreadsheet would write the values.
    pub pattern: String,
    /// One for each category.
    pub points: Vec<DrawnPoint>,
}

pub struct DrawnPoint {
    pub value: Option<f64>,
    pub color: Rgba,
    /// For a label that lies on the mark.
    pub label_color: Rgba,
}

/// What the chart has decided while it was drawn.
#[derive(Clone, Default)]
pub struct ChartParts {
    /// Between the axes, or around a pie. `None` if the chart is too small to draw.
    pub plot: Option<Rect>,
    pub value_axis: Option<DrawnAxis>,
    /// A scatter chart's x axis.
    pub across_axis: Option<DrawnAxis>,
    /// The font size of the categories' names, and how far they are turned anticlockwise, in radians.
    pub names: Option<(f64, f64)>,
    /// The categories whose marks have labels.
    pub labelled: Vec<usize>,
    pub label_size: f64,
    /// Labels write 1.2M for 1,200,000.
    pub has_short_labels: bool,
    /// A bar's width and the gap to the next in its group, as shares of a category's room.
    pub bars: [f64; 2],
    pub line_width: f64,
    /// The diameter of the dots, if the points have any.
    pub dots: Option<f64>,
    /// A pie's colour for each category.
    pub slices: Vec<Rgba>,
    /// Where the series or the slices are named, and the font size.
    pub legend: Option<(Rect, f64)>,
    pub title: Option<DrawnTitle>,
    /// Of the upright axis and of the level one.
    pub axis_titles: [Option<DrawnTitle>; 2],
}

#[derive(Clone)]
pub struct DrawnAxis {
    pub min: f64,
    pub max: f64,
    /// Between its gridlines. `None` if it is not shown.
    pub step: Option<f64>,
    pub pattern: String,
    pub font_size: f64,
}

#[derive(Clone)]
pub struct DrawnTitle {
    pub text: String,
    pub rect: Rect,
    pub font_size: f64,
    pub color: Rgba,
}

impl Artwork<'_> {
    pub fn drawn_chart(self, layer: &Layer) -> DrawnChart {
        let (chart, canvas) = lay_out(layer, self.measure());
        let (pen, parts) = (&chart.pen, canvas.parts);
        let drawn = |series: &Series, color_at: &dyn Fn(usize) -> Rgba| {
            let point = |category: usize| {
                let color =
                    parts.slices.get(category).copied().unwrap_or_else(|| color_at(category));
                DrawnPoint {
                    value: series.value(category),
                    color,
                    label_color: pen.readable_on(color),
                }
            };
            DrawnSeries {
                name: series.name.clone(),
                color: series.color,
                pattern: series.pattern(parts.has_short_labels),
                points: (0..chart.categories.len()).map(point).collect(),
            }
        };
        let series = chart.series.iter().enumerate();
        DrawnChart {
            series: series
                .map(|(at, it)| drawn(it, &|category| chart.color_at(at, category)))
                .collect(),
            across: chart.across.as_ref().map(|it| drawn(it, &|_| pen.ink)),
            categories: chart.categories.clone(),
            is_stacked: chart.is_stacked() && !chart.is("scatter"),
            font_size: pen.em,
            ink: pen.ink,
            muted: pen.muted(),
            gridline: pen.faint(),
            ground: pen.ground,
            hairline: pen.scaled(0.85).hairline(),
            parts,
        }
    }
}
