//! List items, and the markers that are drawn before them.

use serde::Serialize;

/// The spaces that the editor and imports write for each level.
pub const LEVEL_INDENT: usize = 4;
/// Each stands for the number in a `numbering` pattern.
pub(super) const NUMERALS: [char; 5] = ['1', 'a', 'A', 'i', 'I'];

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ListItem {
    /// The spaces before the marker.
    pub indent: usize,
    /// One to three digits. Without them the marker is a bullet.
    pub number: Option<String>,
}

impl ListItem {
    /// From 0.
    pub fn level(&self) -> usize {
        self.indent.div_ceil(LEVEL_INDENT)
    }
}

/// The number as a pattern such as `(a)` writes it.
pub(super) fn numbered(digits: &str, pattern: &str) -> String {
    let Some(at) = pattern.find(NUMERALS) else { return pattern.to_owned() };
    let number = digits.parse().unwrap_or(0);
    let numeral = match &pattern[at..=at] {
        _ if number == 0 => digits.to_owned(),
        "a" => letters(number),
        "A" => letters(number).to_uppercase(),
        "i" => roman(number),
        "I" => roman(number).to_uppercase(),
        _ => digits.to_owned(),
    };
    format!("{}{numeral}{}", &pattern[..at], &pattern[at + 1..])
}

/// After z come aa, bb and so on, as in PowerPoint.
fn letters(number: usize) -> String {
    let letter = char::from(b'a' + ((number - 1) % 26) as u8);
    letter.to_string().repeat(number.div_ceil(26))
}

fn roman(number: usize) -> String {
    let digit = |digit: usize, [one, five, ten]: [&str; 3]| match digit {
        4 => format!("{one}{five}"),
        9 => format!("{one}{ten}"),
        _ => five.repeat(digit / 5) + &one.repeat(digit % 5),
    };
    digit(number / 100, ["c", "d", "m"])
        + &digit(number / 10 % 10, ["x", "l", "c"])
        + &digit(number % 10, ["i", "v", "x"])
}
