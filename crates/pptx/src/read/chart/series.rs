//! A chart's series, from their caches. A cache lists only the points that it has, each with its index.

use std::collections::BTreeMap;

use super::{Chart, format, is_on};
use crate::read::{text::plain_text, xml::Element};

/// Easel draws no larger number.
const MAX_VALUE: f64 = 1e21;

pub(super) struct Series<'a> {
    pub element: &'a Element,
    pub plot: &'a Element,
    pub name: String,
    pub values: BTreeMap<usize, f64>,
    /// The innermost level first, each as it is shown.
    levels: Vec<BTreeMap<usize, String>>,
    /// The categories that are numbers or dates, or the x values.
    pub positions: BTreeMap<usize, f64>,
    pub bubble_sizes: BTreeMap<usize, f64>,
    /// One more than the last index.
    pub count: usize,
}

impl<'a> Chart<'a> {
    pub(super) fn read_series(&self) -> Vec<Series<'a>> {
        let mut all = Vec::new();
        for plot in &self.plots {
            let mut elements: Vec<&Element> = plot.all("ser").collect();
            elements.sort_by_key(|it| {
                it.child("order").and_then(|it| it.number("val")).map(|it| it as u64)
            });
            for element in elements {
                all.push(self.one_series(plot, element, all.len() + 1));
            }
        }
        all
    }

    fn one_series(&self, plot: &'a Element, element: &'a Element, number: usize) -> Series<'a> {
        let categories = cache(element, &["cat", "xVal"]);
        let positions = numbers(categories.filter(|it| it.name().starts_with("num")));
        let mut levels: Vec<BTreeMap<usize, String>> = match categories {
            Some(cache) if cache.child("lvl").is_some() => {
                cache.all("lvl").take(8).map(texts).collect()
            }
            cache => vec![cache.map(texts).unwrap_or_default()],
        };
        if element.child("cat").is_some() {
            let code =
                self.axis(plot, 0).and_then(own_pattern).or_else(|| cached_pattern(categories?));
            let from_1904 = is_on(self.space, "date1904");
            let shown =
                |number: &f64| format::written(*number, code.unwrap_or_default(), from_1904);
            levels[0].extend(positions.iter().map(|(index, number)| (*index, shown(number))));
        }
        let values = numbers(cache(element, &["val", "yVal"]));
        let last = values.keys().next_back().max(levels[0].keys().next_back());
        let name = element.child("tx").map(words_in);
        Series {
            element,
            plot,
            name: name.unwrap_or_else(|| format!("Series {number}")),
            count: last.map_or(0, |last| last + 1),
            values,
            levels,
            positions,
            bubble_sizes: numbers(cache(element, &["bubbleSize"])),
        }
    }

    pub(super) fn point_count(&self) -> usize {
        self.series.iter().map(|it| it.count).max().unwrap_or(0)
    }
}

impl<'a> Series<'a> {
    pub fn value(&self, index: usize) -> Option<f64> {
        self.values.get(&index).copied()
    }

    pub fn has_categories(&self) -> bool {
        !self.levels[0].is_empty()
    }

    /// With the groups that it lies in, such as "2031 Q1". A group is named only where it starts.
    pub fn category(&self, index: usize) -> String {
        let groups =
            self.levels[1..].iter().rev().filter_map(|it| Some(it.range(..=index).next_back()?.1));
        let names = groups.chain(self.levels[0].get(&index)).filter(|it| !it.is_empty());
        names.map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    /// Its own `dLbls`, or its plot's.
    pub fn labels(&self) -> Option<&'a Element> {
        let labels = self.element.child("dLbls").or_else(|| self.plot.child("dLbls"));
        labels.filter(|it| !is_on(it, "delete"))
    }

    /// The words that stand in place of some points' values.
    pub fn typed_labels(&self) -> BTreeMap<usize, String> {
        let typed = |label: &Element| {
            let words = label.at("tx/rich").filter(|it| it.find("fld").is_none())?;
            Some((label.child("idx")?.number("val")? as usize, plain_text(words)))
        };
        self.labels().into_iter().flat_map(|it| it.all("dLbl")).filter_map(typed).collect()
    }

    /// The pattern that its value labels state, or else that of its cells.
    pub fn label_pattern(&self) -> Option<&'a str> {
        let labels = self.labels().filter(|it| is_on(it, "showVal"));
        labels
            .and_then(own_pattern)
            .or_else(|| cached_pattern(cache(self.element, &["val", "yVal"])?))
    }
}

/// The number format of an axis or of labels, unless they take that of the cells.
pub(super) fn own_pattern(parent: &Element) -> Option<&str> {
    parent.child("numFmt").filter(|it| it.flag("sourceLinked") != Some(true))?.attr("formatCode")
}

fn cached_pattern(cache: &Element) -> Option<&str> {
    cache.child("formatCode").map(Element::text)
}

/// The words of a `tx`, typed or from cells.
pub(super) fn words_in(source: &Element) -> String {
    let cells = source.descendants().filter(|it| it.name() == "v").map(text_of);
    source.child("rich").map_or_else(|| cells.collect::<Vec<_>>().join(" "), plain_text)
}

fn cache<'a>(series: &'a Element, names: &[&str]) -> Option<&'a Element> {
    let source = series.one_of(names)?.children().next()?;
    Some(source.one_of(&["numCache", "strCache", "multiLvlStrCache"]).unwrap_or(source))
}

fn text_of(value: &Element) -> String {
    value.text().replace("_x000a_", " ").replace("_x000d_", "").replace("_x005F_", "_")
}

fn points(cache: &Element) -> impl Iterator<Item = (usize, &Element)> {
    cache.all("pt").filter_map(|it| Some((it.number("idx")? as u32 as usize, it.child("v")?)))
}

fn texts(cache: &Element) -> BTreeMap<usize, String> {
    points(cache).map(|(index, it)| (index, text_of(it))).collect()
}

/// An error such as #N/A is a gap.
fn numbers(cache: Option<&Element>) -> BTreeMap<usize, f64> {
    let read = |(index, it): (usize, &Element)| Some((index, number(it.text())?));
    cache.into_iter().flat_map(points).filter_map(read).collect()
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|it: &f64| it.abs() <= MAX_VALUE)
}
