//! The colours of a chart's series.

use super::DesignSystem;
use crate::notation::color::Rgba;
use color::{AlphaColor, Oklab, Oklch, Srgb};

/// Tokens in these groups are the project's own choice for charts.
const CHART_GROUPS: [&str; 4] = ["color.chart.", "color.data.", "chart.", "colors.chart."];
/// A large shape stands out from its ground at this contrast; the first series needs more.
const VISIBLE: f64 = 1.45;
const PROMINENT: f64 = 2.5;
/// In Oklab: how far apart two series' colours must be, and how far from grey.
const DISTINCT: f32 = 0.11;
const COLORFUL: f32 = 0.06;

impl DesignSystem {
    /// Colours that show on `ground` and differ from each other: the project's first, then others that go with them.
    pub fn series_colors(&self, count: usize, ground: Rgba) -> Vec<Rgba> {
        let tokens = &self.themes[0].colors;
        // A pale tint shows on paper, but a dark one is lost on a dark ground.
        let least = |color: &Rgba| if color.luminance() < 0.1 { PROMINENT } else { VISIBLE };
        let shows = |color: &Rgba| color.a == 255 && color.contrast(ground) >= least(color);
        let mut own: Vec<_> = tokens
            .iter()
            .filter(|(path, _)| CHART_GROUPS.iter().any(|it| path.starts_with(it)))
            .collect();
        own.sort_by_key(|(path, _)| (path.len(), *path));
        let mut chosen: Vec<Rgba> =
            own.into_iter().map(|(_, color)| *color).filter(shows).collect();
        if chosen.is_empty() {
            chosen.push(self.leading_color(ground));
        }
        let secondary = self.themes[0].slot("secondary");
        let is_colorful = |color: &Rgba| oklch(*color)[1] >= COLORFUL;
        let mut add = |candidates: Vec<Rgba>, least: f32| {
            let mut candidates: Vec<_> =
                candidates.into_iter().filter(shows).map(|it| (it, oklab(it))).collect();
            while chosen.len() < count {
                let taken: Vec<_> = chosen.iter().map(|it| oklab(*it)).collect();
                let gap =
                    |lab: &[f32; 3]| taken.iter().map(|it| distance(it, lab)).fold(1.0, f32::min);
                candidates.retain(|(_, lab)| gap(lab) >= least);
                let Some((next, _)) =
                    candidates.iter().max_by(|a, b| gap(&a.1).total_cmp(&gap(&b.1)))
                else {
                    break;
                };
                chosen.push(*next);
            }
        };
        add(secondary.into_iter().collect(), DISTINCT);
        add(tokens.values().copied().filter(is_colorful).collect(), DISTINCT);
        let hues =
            |lightness| (0..24).map(move |step| from_oklch([lightness, 0.11, 15.0 * step as f32]));
        add([0.55, 0.68, 0.8].into_iter().flat_map(hues).collect(), 0.01);
        chosen.into_iter().cycle().take(count).collect()
    }

    /// The primary colour of the first theme in which it stands out from `ground`, or else a lighter or darker one.
    fn leading_color(&self, ground: Rgba) -> Rgba {
        let primaries: Vec<Rgba> = self.themes.iter().filter_map(|it| it.slot("primary")).collect();
        let [_, chroma, hue] = oklch(primaries.first().copied().unwrap_or(Rgba::BLACK));
        let lightness = if oklch(ground)[0] < 0.6 { 0.85 } else { 0.4 };
        let fitting = primaries.into_iter().find(|it| it.contrast(ground) >= PROMINENT);
        fitting.unwrap_or_else(|| from_oklch([lightness, chroma.min(0.1), hue]))
    }
}

fn oklab(color: Rgba) -> [f32; 3] {
    AlphaColor::from(color).convert::<Oklab>().discard_alpha().components
}

pub(super) fn oklch(color: Rgba) -> [f32; 3] {
    AlphaColor::from(color).convert::<Oklch>().discard_alpha().components
}

pub(super) fn from_oklch([lightness, chroma, hue]: [f32; 3]) -> Rgba {
    AlphaColor::<Oklch>::new([lightness, chroma, hue, 1.0]).convert::<Srgb>().into()
}

fn distance(a: &[f32; 3], b: &[f32; 3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt()
}
