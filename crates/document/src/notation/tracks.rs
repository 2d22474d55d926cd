//! A grid's tracks, such as `120px 1fr 25% auto`, and an item's area in it.

use super::NotationError;
use cssparser::{ParseError, Parser, Token};
use taffy::prelude::*;

/// In each direction.
pub const MAX_TRACKS: usize = 100;

type Parsed<T> = Result<T, ParseError<()>>;

pub fn parse(text: &str) -> Result<Vec<TrackSizingFunction>, NotationError> {
    match list(&mut Parser::new(text), true) {
        Ok(tracks) if tracks.len() <= MAX_TRACKS => Ok(tracks),
        Ok(_) => {
            Err(NotationError::new(format!("a grid has at most {MAX_TRACKS} tracks each way")))
        }
        Err(_) => Err(NotationError::new(
            "expected tracks such as \"120px 1fr 25% auto\", \"repeat(3, 1fr)\" or \"minmax(200px, 1fr)\"",
        )),
    }
}

fn list(parser: &mut Parser, may_repeat: bool) -> Parsed<Vec<TrackSizingFunction>> {
    let mut tracks = Vec::new();
    while !parser.is_exhausted() && tracks.len() <= MAX_TRACKS {
        let mut is_at = |name| parser.try_parse(|it| it.expect_function_matching(name)).is_ok();
        if may_repeat && is_at("repeat") {
            tracks.extend(parser.parse_nested_block(repeated)?);
        } else if is_at("minmax") {
            tracks.push(parser.parse_nested_block(|parser| {
                let min = track(parser)?.min;
                parser.expect_comma()?;
                Ok(TrackSizingFunction { min, max: track(parser)?.max })
            })?);
        } else {
            tracks.push(track(parser)?);
        }
    }
    Ok(tracks)
}

fn repeated(parser: &mut Parser) -> Parsed<Vec<TrackSizingFunction>> {
    let count = usize::try_from(parser.expect_integer()?).ok().filter(|count| *count > 0);
    let count = count.ok_or(ParseError::custom(()))?;
    parser.expect_comma()?;
    Ok(list(parser, false)?.repeat(count.min(MAX_TRACKS + 1)))
}

fn track(parser: &mut Parser) -> Parsed<TrackSizingFunction> {
    let is_size = |number: f32| (0.0..=1e7).contains(&number);
    Ok(match parser.next()?.clone() {
        Token::Number { value, .. } if is_size(value) => length(value),
        Token::Dimension { value, unit, .. } if is_size(value) && &*unit == "px" => length(value),
        Token::Dimension { value, unit, .. } if is_size(value) && &*unit == "fr" => fr(value),
        Token::Percentage { unit_value, .. } if (0.0..=1.0).contains(&unit_value) => {
            percent(unit_value)
        }
        Token::Ident(name) if &*name == "auto" => auto(),
        Token::Ident(name) if &*name == "min-content" => min_content(),
        Token::Ident(name) if &*name == "max-content" => max_content(),
        _ => return Err(ParseError::custom(())),
    })
}

/// The text of each track, with repeats written out.
pub(crate) fn split(text: &str) -> Vec<String> {
    fn read(parser: &mut Parser<'_>) -> Vec<String> {
        let mut tracks = Vec::new();
        while !parser.is_exhausted() {
            let start = parser.position();
            let is_repeat = match parser.next() {
                Ok(Token::Function(name)) => Some(name.eq_ignore_ascii_case("repeat")),
                _ => None,
            };
            let repeated = is_repeat.and_then(|is_repeat| {
                let inside = |parser: &mut Parser<'_>| -> Parsed<Vec<String>> {
                    let count = if is_repeat { parser.expect_integer()? as usize } else { 0 };
                    let once: Vec<_> = read(parser).into_iter().filter(|it| it != ",").collect();
                    Ok(vec![once; count.min(MAX_TRACKS)].concat())
                };
                parser.parse_nested_block(inside).ok().filter(|_| is_repeat)
            });
            tracks.extend(
                repeated.unwrap_or_else(|| vec![parser.slice_from(start).trim().to_owned()]),
            );
        }
        tracks
    }
    read(&mut Parser::new(text))
}

/// The widths of a table's columns, each of which needs at least and at most so much. They add up to `room`.
pub fn column_widths(text: &str, needed: &[[f64; 2]], room: Option<f64>) -> Vec<f64> {
    let mut tracks = parse(text).unwrap_or_default();
    tracks.resize(needed.len(), auto());
    let grid = Style {
        display: Display::Grid,
        size: Size { width: room.map_or(auto(), |room| length(room as f32)), height: auto() },
        grid_template_columns: tracks.into_iter().map(GridTemplateComponent::Single).collect(),
        ..Style::default()
    };
    let lay_out = || -> taffy::TaffyResult<Vec<f64>> {
        let mut tree = TaffyTree::new();
        let columns = needed.iter().map(|it| tree.new_leaf_with_context(Style::default(), *it));
        let columns = columns.collect::<Result<Vec<_>, _>>()?;
        let root = tree.new_with_children(grid, &columns)?;
        tree.compute_layout_with_measure(root, Size::MAX_CONTENT, |input, _, needed, style| {
            let [least, most] = needed.map_or([0.0; 2], |it| it.map(|width| width as f32));
            taffy::compute_leaf_layout(
                input,
                style,
                |_, _| 0.0,
                |_, available| {
                    let width =
                        if available.width == AvailableSpace::MinContent { least } else { most };
                    Size { width, height: 0.0 }
                },
            )
        })?;
        columns.iter().map(|it| Ok(f64::from(tree.layout(*it)?.size.width).max(1.0))).collect()
    };
    let widths = lay_out().unwrap_or_else(|_| vec![1.0; needed.len()]);
    let scale = room.map_or(1.0, |room| room / widths.iter().sum::<f64>());
    widths.into_iter().map(|width| width * scale).collect()
}

/// The least heights of a table's rows. The last track also counts for the rows after it, and only a length sets one.
pub fn least_heights(text: &str, count: usize) -> Vec<f64> {
    let pixels = |track: &String| track.trim_end_matches("px").parse().unwrap_or(0.0);
    let mut heights: Vec<f64> = split(text).iter().map(pixels).collect();
    heights.resize(count, heights.last().copied().unwrap_or(0.0));
    heights
}

/// The rows and the columns of `row / column / row end / column end`, of which the last may be left out.
pub(crate) fn parse_area(text: &str) -> Result<[Line<GridPlacement>; 2], NotationError> {
    let count = |digits: &str| digits.parse().ok().filter(|it| (1..=MAX_TRACKS + 1).contains(it));
    let placement = |part: &str| match part.split_whitespace().collect::<Vec<_>>()[..] {
        ["auto"] => Some(GridPlacement::Auto),
        ["span", digits] => count(digits).map(|count| span(count as u16)),
        ["-1"] => Some(line(-1)),
        [digits] => count(digits).map(|number| line(number as i16)),
        _ => None,
    };
    let parts: Option<Vec<GridPlacement>> = text.split('/').map(placement).collect();
    let parts = parts.filter(|parts| parts.len() <= 4).ok_or_else(|| {
        NotationError::new(
            "expected row / column / row end / column end, as in \"1 / 2 / span 2 / 4\"",
        )
    })?;
    let part = |index: usize| parts.get(index).cloned().unwrap_or(GridPlacement::Auto);
    Ok([0, 1].map(|start| Line { start: part(start), end: part(start + 2) }))
}
