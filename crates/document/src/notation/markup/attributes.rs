//! The attributes of a run, `{u #c00|…}`, and of a paragraph, `{:center after=12}`.

use percent_encoding::utf8_percent_encode;

use super::{Align, ParagraphStyle, Position, RunStyle, list::NUMERALS};

// In UTF-16 units, as the editor counts them.
const MAX_ATTRIBUTES: usize = 2400;
const MAX_ADDRESS: usize = 2048;
const MAX_FONT: usize = 200;
const MAX_MARKER: usize = 8;
const RESERVED: [char; 5] = ['"', '{', '}', '|', '\\'];

/// Nothing, if there is no attribute or one is unknown.
pub(super) fn of_run(attributes: &str) -> Option<RunStyle> {
    let mut style = RunStyle::default();
    for word in words(attributes)? {
        match word.as_bytes() {
            b"bold" => style.bold = true,
            b"italic" => style.italic = true,
            b"u" => style.underline = true,
            b"s" => style.strike = true,
            b"sup" => style.position = Some(Position::Raised),
            b"sub" => style.position = Some(Position::Lowered),
            b"sans" | b"mono" => style.font = Some(word.to_owned()),
            [b'w', hundreds @ b'1'..=b'9', b'0', b'0'] => {
                style.weight = Some(u16::from(hundreds - b'0') * 100);
            }
            _ if let Some(color) = color(word) => style.color = Some(color),
            _ if let Some(font) = quoted(word, "font").filter(|font| fits(font, MAX_FONT)) => {
                style.font = Some(font.to_owned());
            }
            _ if let Some(link) = quoted(word, "link").filter(|link| is_address(link)) => {
                style.link = Some(link.to_owned());
            }
            _ => {
                let size = number(word.strip_suffix("px")?);
                style.size = Some(size.filter(|size| (1.0..=10_000.0).contains(size))?);
            }
        }
    }
    Some(style)
}

pub(super) fn of_paragraph(attributes: &str) -> Option<ParagraphStyle> {
    let mut style = ParagraphStyle::default();
    for word in words(attributes)? {
        match word.split_once('=') {
            Some(("before", value)) => style.before = Some(number(value)?),
            Some(("after", value)) => style.after = Some(number(value)?),
            Some(("line", value)) => style.line_height = Some(number(value)?),
            Some(("indent", value)) => style.indent = Some(number(value)?),
            Some(("first", value)) => {
                let hanging = value.strip_prefix('-').and_then(number).map(|length| 0.0 - length);
                style.first = Some(hanging.or_else(|| number(value))?);
            }
            Some(("size", value)) => style.size = Some(percent(value)?),
            Some(("color", value)) => style.color = Some(color(value)?),
            Some(("bullet", value)) if fits(value, MAX_MARKER) => {
                style.bullet = Some(value.to_owned());
            }
            Some(("numbering", value)) if fits(value, MAX_MARKER) && value.contains(NUMERALS) => {
                style.numbering = Some(value.to_owned());
            }
            Some(("markerSize", value)) => style.marker_size = Some(percent(value)?),
            Some(("markerColor", value)) => style.marker_color = Some(color(value)?),
            _ => style.align = Some(Align::from_name(word)?),
        }
    }
    Some(style)
}

/// Leaves out what [`of_run`] would not read back.
pub(super) fn to_run(style: &RunStyle) -> String {
    let flag = |is_set: bool, word: &str| is_set.then(|| word.to_owned());
    let words = [
        flag(style.bold, "bold"),
        flag(style.italic, "italic"),
        flag(style.underline, "u"),
        flag(style.strike, "s"),
        flag(style.position == Some(Position::Raised), "sup"),
        flag(style.position == Some(Position::Lowered), "sub"),
        style.weight.map(|weight| format!("w{weight}")),
        style.size.map(|size| format!("{}px", rounded(size))),
        style.color.as_deref().map(color_word),
        style.font.as_deref().map(|font| match font {
            "sans" | "mono" => font.to_owned(),
            _ => format!("font=\"{font}\""),
        }),
        style.link.as_deref().map(|link| format!("link=\"{}\"", encoded_address(link))),
    ];
    joined(words, |word| of_run(word).is_some())
}

/// Leaves out what [`of_paragraph`] would not read back.
pub(super) fn to_paragraph(style: &ParagraphStyle) -> String {
    let length = |name, value: Option<f64>| value.map(|it| format!("{name}={}", rounded(it)));
    let share = |name, value: Option<f64>| value.map(|it| format!("{name}={}%", rounded(it)));
    let word = |name, value: Option<String>| value.map(|it| format!("{name}={it}"));
    let words = [
        style.align.map(|align| align.name().to_owned()),
        length("before", style.before),
        length("after", style.after),
        length("line", style.line_height),
        length("indent", style.indent),
        length("first", style.first),
        share("size", style.size),
        word("color", style.color.as_deref().map(color_word)),
        word("bullet", style.bullet.clone()),
        word("numbering", style.numbering.clone()),
        share("markerSize", style.marker_size),
        word("markerColor", style.marker_color.as_deref().map(color_word)),
    ];
    joined(words, |word| !word.contains(char::is_whitespace) && of_paragraph(word).is_some())
}

fn joined<const N: usize>(words: [Option<String>; N], is_valid: fn(&str) -> bool) -> String {
    let is_kept = |word: &String| !word.contains(['{', '}', '|', '\n', '\r']) && is_valid(word);
    words.into_iter().flatten().filter(is_kept).collect::<Vec<_>>().join(" ")
}

/// Adding zero makes a negative zero positive.
fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

fn color_word(color: &str) -> String {
    let token = color.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    token.map_or(color.to_owned(), |path| format!("@{path}"))
}

/// With the characters that would end an attribute percent-encoded.
fn encoded_address(address: &str) -> String {
    let encoded = |letter: char| match letter.is_whitespace() || RESERVED.contains(&letter) {
        true => {
            utf8_percent_encode(&letter.to_string(), percent_encoding::NON_ALPHANUMERIC).to_string()
        }
        false => letter.to_string(),
    };
    address.chars().map(encoded).collect()
}

fn color(word: &str) -> Option<String> {
    match word.as_bytes() {
        [b'#', digits @ ..] if is_hex_color(digits) => Some(word.to_owned()),
        [b'@', _, ..] if !word.contains('\\') => Some(format!("{{{}}}", &word[1..])),
        _ => None,
    }
}

fn percent(word: &str) -> Option<f64> {
    number(word.strip_suffix('%')?).filter(|percent| (1.0..=1000.0).contains(percent))
}

pub(super) fn is_address(text: &str) -> bool {
    let schemes = ["https://", "http://", "mailto:", "#"];
    schemes.iter().any(|scheme| text.strip_prefix(scheme).is_some_and(|rest| !rest.is_empty()))
        && fits(text, MAX_ADDRESS)
        && !text.contains(char::is_whitespace)
}

/// A run's attributes, each replaced by what `replace` gives for its meaning, if that is valid.
pub(super) fn replaced(
    attributes: &str,
    replace: &mut impl FnMut(RunStyle) -> Option<String>,
) -> Option<String> {
    let old = words(attributes)?;
    let new = old
        .iter()
        .map(|word| of_run(word).and_then(&mut *replace).unwrap_or_else(|| (*word).to_owned()));
    let new: Vec<String> = new.collect();
    (new != old).then(|| new.join(" ")).filter(|new| of_run(new).is_some())
}

/// Splits at spaces, but for those in a quoted value.
fn words(attributes: &str) -> Option<Vec<&str>> {
    if attributes.encode_utf16().nth(MAX_ATTRIBUTES).is_some() {
        return None;
    }
    let mut words = Vec::new();
    let mut rest = attributes.trim_start();
    while !rest.is_empty() {
        let value = rest.strip_prefix("font=\"");
        let from = value.and_then(|value| Some(rest.len() - value.len() + value.find('"')?));
        let from = from.unwrap_or(0);
        let end = rest[from..].find(char::is_whitespace).map_or(rest.len(), |end| from + end);
        words.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    (!words.is_empty()).then_some(words)
}

fn quoted<'a>(word: &'a str, name: &str) -> Option<&'a str> {
    word.strip_prefix(name)?.strip_prefix("=\"")?.strip_suffix('"')
}

fn fits(value: &str, max: usize) -> bool {
    (1..=max).contains(&value.encode_utf16().count()) && !value.contains(RESERVED)
}

fn is_hex_color(digits: &[u8]) -> bool {
    matches!(digits.len(), 3 | 4 | 6 | 8) && digits.iter().all(u8::is_ascii_hexdigit)
}

/// Up to five digits, and up to two more after a point.
fn number(text: &str) -> Option<f64> {
    let are_digits = |digits: &str, max| {
        (1..=max).contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_digit())
    };
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    text.parse().ok().filter(|_| are_digits(whole, 5) && are_digits(fraction, 2))
}
