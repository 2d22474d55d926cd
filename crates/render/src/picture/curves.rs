//! Refuses the curves that would cost too much to read: an arc is cut into more pieces the larger it is.

use easel_document::notation::path::check_idle_commands;
use resvg::usvg::roxmltree::Document;
use svgtypes::{Length, PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

use super::invalid;
use crate::RenderError;

/// Browsers and design tools write about 3e7 for a corner that is as round as can be.
const MAX_MAGNITUDE: f64 = 1e9;

pub(super) fn check(svg: &Document) -> Result<(), RenderError> {
    svg.descendants().flat_map(|element| element.attributes()).try_for_each(|attribute| {
        match attribute.name() {
            "d" | "path" => check_path(attribute.value()),
            "r" | "rx" | "ry" | "cx" | "cy" => attribute
                .value()
                .parse()
                .map_or(Ok(()), |length: Length| in_range(&[length.number])),
            _ => Ok(()),
        }
    })
}

fn check_path(data: &str) -> Result<(), RenderError> {
    check_idle_commands(data).map_err(invalid)?;
    let mut has_arcs = false;
    for segment in PathParser::from(data) {
        if let Ok(PathSegment::EllipticalArc { rx, ry, x, y, .. }) = segment {
            in_range(&[rx, ry, x, y])?;
            has_arcs = true;
        }
    }
    if !has_arcs {
        return Ok(());
    }
    // An arc grows until it reaches its end from where the segment before it stopped.
    SimplifyingPathParser::from(data).map_while(Result::ok).try_for_each(|segment| match segment {
        SimplePathSegment::MoveTo { x, y }
        | SimplePathSegment::LineTo { x, y }
        | SimplePathSegment::Quadratic { x, y, .. }
        | SimplePathSegment::CurveTo { x, y, .. } => in_range(&[x, y]),
        SimplePathSegment::ClosePath => Ok(()),
    })
}

fn in_range(numbers: &[f64]) -> Result<(), RenderError> {
    if numbers.iter().all(|number| number.abs() <= MAX_MAGNITUDE) {
        return Ok(());
    }
    Err(RenderError::TooLarge(
        "the SVG has a circle or an arc with a number beyond ±1,000,000,000".into(),
    ))
}
