//! An SVG's gradient as a layer's `grad`, which always spans the layer's box.

use std::f64::consts::FRAC_1_SQRT_2;

use easel_document::notation::gradient::MAX_STOPS;
use easel_picture::parts::{Gradient, GradientKind};
use kurbo::{Affine, Size, Vec2};

use crate::{frame::scales, piece::hex, tidy};

const MAX_STOPS_TO_THIN: usize = 256;
/// By how much of 255 a colour may differ where a stop is left out.
const MAX_COLOR_ERROR: f64 = 3.0;
/// By what share of the gradient its colours may be out of place.
const MAX_SHIFT: f64 = 0.04;
/// A layer's gradient fades with premultiplied alpha and an SVG's does not, which more stops make up for.
const STEPS_IN_A_FADE: u8 = 4;

#[derive(Clone, Copy)]
struct Stop {
    at: f64,
    color: [f64; 4],
}

/// `to_layer` takes the shape's coordinates to those of a layer of this size.
pub fn value(gradient: &Gradient, to_layer: Affine, size: Size) -> Option<String> {
    let from_center = (to_layer * Affine::new(gradient.transform)).inverse()
        * Affine::translate(size.to_vec2() / 2.0);
    let (head, start, end) = match gradient.kind {
        GradientKind::Linear => {
            let [across, _, down, _, middle, _] = from_center.as_coeffs();
            let reach = (across.abs() * size.width + down.abs() * size.height) / 2.0;
            let degrees = Vec2::new(across, down).atan2().to_degrees() + 90.0;
            (
                format!("lin.srgb_{}", tidy(degrees).rem_euclid(360.0)),
                middle - reach,
                middle + reach,
            )
        }
        GradientKind::Radial => {
            let radii = size * FRAC_1_SQRT_2;
            let (most, least) =
                scales(from_center * Affine::scale_non_uniform(radii.width, radii.height));
            let shift = from_center.translation().hypot() + (most - least) / 2.0;
            (shift <= MAX_SHIFT).then(|| ("rad.srgb_0".to_owned(), 0.0, most.midpoint(least)))?
        }
        GradientKind::Other => return None,
    };
    let shows_repeat = gradient.repeats && (start < -MAX_SHIFT || end > 1.0 + MAX_SHIFT);
    if shows_repeat || !(end - start).is_normal() || gradient.stops.len() > MAX_STOPS_TO_THIN {
        return None;
    }
    let stops = gradient.stops.iter().map(|&(at, color)| Stop { at, color: color.map(f64::from) });
    let stops = thinned(with_even_fades(&between(&stops.collect::<Vec<_>>(), start, end)?))?;
    let write = |Stop { at, color }: &Stop| {
        let color = hex(color.map(|it| it.round() as u8));
        format!("_{}-{}", &color[1..], tidy(100.0 * (at - start) / (end - start)))
    };
    Some(head + &stops.iter().map(write).collect::<String>())
}

/// The stops that show from `start` to `end`.
fn between(stops: &[Stop], start: f64, end: f64) -> Option<Vec<Stop>> {
    let from = stops.partition_point(|it| it.at <= start);
    let to = stops.partition_point(|it| it.at < end);
    let cut = |index: usize, at: f64| {
        let before = stops.get(index.saturating_sub(1))?;
        Some(Stop { at, ..stops.get(index).map_or(*before, |after| mix(*before, *after, at)) })
    };
    let mut shown = stops[from..to].to_vec();
    if from > 0 || shown.len() < 2 {
        shown.insert(0, cut(from, start)?);
    }
    if to < stops.len() || shown.len() < 2 {
        shown.push(cut(to, end)?);
    }
    Some(shown)
}

fn mix(from: Stop, to: Stop, at: f64) -> Stop {
    let share = if to.at > from.at { (at - from.at) / (to.at - from.at) } else { 0.0 };
    let channel = |index: usize| from.color[index] + (to.color[index] - from.color[index]) * share;
    Stop { at, color: std::array::from_fn(channel) }
}

fn with_even_fades(stops: &[Stop]) -> Vec<Stop> {
    let mut even = Vec::from_iter(stops.first().copied());
    for &[from, to] in stops.array_windows() {
        if fade_error(from, to) > MAX_COLOR_ERROR && to.at > from.at {
            let step = (to.at - from.at) / f64::from(STEPS_IN_A_FADE);
            even.extend(
                (1..STEPS_IN_A_FADE).map(|it| mix(from, to, from.at + step * f64::from(it))),
            );
        }
        even.push(to);
    }
    even
}

/// How far the two ways of fading differ, halfway between these stops.
fn fade_error(from: Stop, to: Stop) -> f64 {
    let change = |index: usize| (to.color[index] - from.color[index]).abs();
    (0..3).map(change).fold(0.0, f64::max) * change(3) / 255.0 / 4.0
}

/// No more stops than a layer takes, if leaving some out does not show.
fn thinned(all: Vec<Stop>) -> Option<Vec<Stop>> {
    let can_skip = |stretch: &[Stop]| {
        let (from, to) = (stretch[0], stretch[stretch.len() - 1]);
        let is_near = |stop: &Stop| {
            let mixed = mix(from, to, stop.at).color;
            mixed.iter().zip(stop.color).all(|(a, b)| (a - b).abs() <= MAX_COLOR_ERROR)
        };
        fade_error(from, to) <= MAX_COLOR_ERROR && stretch.iter().all(is_near)
    };
    if all.len() <= MAX_STOPS {
        return Some(all);
    }
    let (mut kept, mut last) = (vec![all[0]], 0);
    while last + 1 < all.len() {
        last = (last + 2..all.len())
            .take_while(|end| can_skip(&all[last..=*end]))
            .last()
            .unwrap_or(last + 1);
        kept.push(all[last]);
    }
    (kept.len() <= MAX_STOPS).then_some(kept)
}
