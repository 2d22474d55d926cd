//! The borders of a table or a cell, such as `2 #ccc` or `4 #000; 0; 1 dotted #999; 0`.

use super::NotationError;

const MAX_WIDTH: f64 = 400.0;

/// Top, right, bottom and left, then between the rows and between the columns. `None` is not stated.
pub type Borders = [Option<Border>; 6];

/// One with no width says that there is no line.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Border {
    pub width: f64,
    pub dash: Dash,
    /// Empty for the colour of the text.
    pub color: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Dash {
    #[default]
    Solid,
    Dashed,
    Dotted,
}

const DASHES: [(&str, Dash); 3] =
    [("solid", Dash::Solid), ("dashed", Dash::Dashed), ("dotted", Dash::Dotted)];

pub fn parse(text: &str) -> Result<Borders, NotationError> {
    let stated = text.split(';').map(border).collect::<Option<Vec<_>>>();
    match stated.as_deref() {
        Some([all]) => Ok(std::array::from_fn(|_| all.clone())),
        Some(sides) if [4, 6].contains(&sides.len()) => {
            Ok(std::array::from_fn(|side| sides.get(side).cloned().flatten()))
        }
        _ => Err(NotationError::new(
            "expected a width and a colour such as \"2 #ccc\", or one for each of \"top; right; bottom; left; between rows; between columns\"",
        )),
    }
}

fn border(text: &str) -> Option<Option<Border>> {
    let (width, rest) = first_word(text);
    let width = match width {
        "" => return Some(None),
        "none" => 0.0,
        _ => width.trim_end_matches("px").parse().ok()?,
    };
    let (word, after) = first_word(rest);
    let dash = DASHES.into_iter().find(|(name, _)| *name == word);
    let (dash, color) = dash.map_or((Dash::Solid, rest), |(_, dash)| (dash, after));
    (0.0..=MAX_WIDTH).contains(&width).then(|| Some(Border { width, dash, color: color.into() }))
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

/// Takes four sides or all six.
pub fn write(borders: &[Option<Border>]) -> String {
    let side = |border: &Option<Border>| {
        let Some(Border { width, dash, color }) = border else { return String::new() };
        let dash = DASHES[1..].iter().find(|it| it.1 == *dash).map_or("", |it| it.0);
        let width = ((width.min(MAX_WIDTH) * 100.0).round() / 100.0).to_string();
        let words = [width.as_str(), dash, color];
        words.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
    };
    let mut sides: Vec<String> = borders.iter().map(side).collect();
    if sides.iter().all(|it| *it == sides[0]) {
        sides.truncate(1);
    }
    sides.join(";")
}

/// The colours that valid borders name.
pub fn colors(text: &str) -> impl Iterator<Item = String> + use<> {
    parse(text).unwrap_or_default().into_iter().flatten().map(|border| border.color)
}
