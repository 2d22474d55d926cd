//! The range of an axis, and its round steps.

use easel_document::NumberFormat;

/// From here on, an axis writes 50k for 50,000.
const SHORT_FROM: f64 = 1e5;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub min: f64,
    pub max: f64,
    pub step: f64,
}

impl Scale {
    /// Holds the values in about `steps` steps. An end that is not `stated` is a multiple of the step.
    pub fn around(values: &[f64], needs_zero: bool, stated: [Option<f64>; 2], steps: f64) -> Self {
        let Scale { min, max, .. } = Scale::tight(values, needs_zero, stated);
        let rough = (max - min) / steps.clamp(2.0, 5.0).floor();
        let unit = 10f64.powf(rough.log10().floor());
        let least =
            if values.iter().all(|it| it.fract() == 0.0) && max - min >= 1.0 { 1.0 } else { 0.0 };
        let steps = [1.0, 2.0, 2.5, 5.0, 10.0].map(|times| times * unit);
        let is_fit = |step: &f64| *step >= rough * 0.8 && *step != 2.5 * least;
        let step = steps.into_iter().find(is_fit).unwrap_or(rough).max(least);
        Scale {
            min: stated[0].filter(|it| *it == min).unwrap_or((min / step + 1e-9).floor() * step),
            max: stated[1].filter(|it| *it == max).unwrap_or((max / step - 1e-9).ceil() * step),
            step,
        }
    }

    /// Holds the values and no more. Zero is left out only where that shows the values much larger.
    pub fn tight(values: &[f64], needs_zero: bool, stated: [Option<f64>; 2]) -> Self {
        let low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let high = values.iter().copied().reduce(f64::max).unwrap_or(0.0);
        let has_zero = needs_zero || low == high || high - low > 0.6 * high.abs().max(low.abs());
        let (low, high) = if has_zero { (low.min(0.0), high.max(0.0)) } else { (low, high) };
        let (mut min, mut max) = (stated[0].unwrap_or(low), stated[1].unwrap_or(high));
        let size = min.abs().max(max.abs());
        if max - min <= 1e-12 * size.max(1.0) {
            let span = if size < 1e-12 { 1.0 } else { size };
            if stated[0].is_none() && stated[1].is_some() {
                min = max - span
            } else {
                max = min + span
            }
        }
        Scale { min, max, step: max - min }
    }

    /// The values, with a little more at either end but zero, so that no dot lies on the edge of its plot.
    pub fn with_margins(values: &[f64]) -> Vec<f64> {
        let Scale { min, max, .. } = Scale::tight(values, false, [None; 2]);
        let margin = if values.iter().all(|it| it.fract() == 0.0) {
            (0.02 * (max - min)).ceil()
        } else {
            0.02 * (max - min)
        };
        let low = if min >= 0.0 { (min - margin).max(0.0) } else { min - margin };
        let high = if max <= 0.0 { (max + margin).min(0.0) } else { max + margin };
        [values, &[low, high]].concat()
    }

    pub fn holds(&self, value: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&((value - self.min) / (self.max - self.min)))
    }

    /// From 0 at the least value to 1 at the most, and further for a value outside the range.
    pub fn share(&self, value: f64) -> f64 {
        ((value - self.min) / (self.max - self.min)).clamp(-100.0, 100.0)
    }

    /// Each step's value and text.
    pub fn ticks(&self, format: &NumberFormat) -> Vec<(f64, String)> {
        let is_exact = |decimals: &usize| {
            let scaled = self.step * 10f64.powi(*decimals as i32);
            (scaled / scaled.round() - 1.0).abs() < 1e-6
        };
        let (decimals, format) = ((0..12).find(is_exact), self.format(format));
        let text = |value: f64| format.write(value, if value == 0.0 { Some(0) } else { decimals });
        self.steps().into_iter().map(|value| (value, text(value))).collect()
    }

    /// The spreadsheet's pattern that is nearest to those texts.
    pub fn pattern(&self, format: &NumberFormat) -> String {
        self.format(format).pattern_for(&self.steps(), None)
    }

    fn steps(&self) -> Vec<f64> {
        let first = (self.min / self.step - 1e-9).ceil();
        let values = (0..20).map(|count| (first + f64::from(count)) * self.step + 0.0);
        values.take_while(|value| self.holds(*value)).collect()
    }

    fn format(&self, of_values: &NumberFormat) -> NumberFormat {
        let size = self.min.abs().max(self.max.abs());
        let mut format = of_values.exact_for(self.step);
        // A short form has three digits, which must tell the steps apart.
        format.is_compact = (format.is_compact || size >= SHORT_FROM)
            && !format.is_pattern()
            && self.step * 20.0 >= size;
        format
    }
}
