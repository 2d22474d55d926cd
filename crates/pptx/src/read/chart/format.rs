//! A spreadsheet's number formats (ECMA-376, 18.8.31), as far as a chart needs them.

use easel_document::NumberFormat;
use jiff::{SignedDuration, civil::date};

const MAX_LENGTH: usize = 100;

enum Piece {
    /// A character with a meaning, and how many times it comes in a row.
    Code(char, usize),
    Words(String),
}

/// The part for positive numbers, without its colours, conditions and padding.
fn pieces(code: &str) -> Vec<Piece> {
    let (mut pieces, mut signs) = (Vec::new(), code.chars().take(MAX_LENGTH));
    while let Some(sign) = signs.next() {
        let mut until = |end: char| signs.by_ref().take_while(|it| *it != end).collect::<String>();
        match sign {
            ';' => break,
            '"' => pieces.push(Piece::Words(until('"'))),
            '[' => {
                // A currency comes with a locale, as in [$€-407].
                let inside = until(']');
                let currency = inside.strip_prefix('$').and_then(|it| it.split('-').next());
                pieces.extend(currency.map(|it| Piece::Words(it.to_owned())));
            }
            '\\' => pieces.extend(signs.next().map(|it| Piece::Words(it.into()))),
            '_' | '*' => drop(signs.next()),
            _ => match pieces.last_mut() {
                Some(Piece::Code(last, count)) if *last == sign => *count += 1,
                _ => pieces.push(Piece::Code(sign, 1)),
            },
        }
    }
    pieces
}

pub(super) fn is_general(code: &str) -> bool {
    ["", "@"].contains(&code) || code.to_lowercase().contains("general")
}

/// Easel's `numberFormat` for a code, if it has one.
pub(super) fn pattern(code: &str) -> Option<String> {
    let write = |piece: Piece| match piece {
        Piece::Code('?', count) => "#".repeat(count),
        Piece::Code(sign, count) => sign.to_string().repeat(count),
        Piece::Words(words) if words.contains(|it| "0#,.%;[{".contains(it)) => {
            format!("\"{words}\"")
        }
        Piece::Words(words) => words.replace('"', "″"),
    };
    let pattern = pieces(code).into_iter().map(write).collect::<String>().trim().to_owned();
    let is_valid = pattern.chars().count() <= MAX_LENGTH
        && NumberFormat::default().with_pattern(&pattern).is_ok();
    is_valid.then_some(pattern)
}

/// A category that is a number or a date, as it is shown.
pub(super) fn written(number: f64, code: &str, from_1904: bool) -> String {
    let by_pattern =
        || Some(NumberFormat::default().with_pattern(&pattern(code)?).ok()?.write(number, None));
    let shown = (!is_general(code)).then(|| as_date(number, code, from_1904).or_else(by_pattern));
    shown.flatten().unwrap_or_else(|| number.to_string())
}

fn as_date(days: f64, code: &str, from_1904: bool) -> Option<String> {
    let has_half_days = code.to_uppercase().contains("AM/PM");
    let pieces = pieces(&code.replace("AM/PM", "p").replace("am/pm", "p"));
    let letter = |piece: &Piece| match piece {
        Piece::Code(sign, _) if "ymdhs".contains(sign.to_ascii_lowercase()) => {
            Some(sign.to_ascii_lowercase())
        }
        _ => None,
    };
    pieces.iter().find_map(letter)?;
    // Spreadsheets count a 29 February 1900, which never was.
    let start = match from_1904 {
        true => date(1904, 1, 1),
        false => date(1899, 12, if days < 60.0 { 31 } else { 30 }),
    };
    let seconds = SignedDuration::from_secs((days * 86_400.0).round() as i64);
    let moment = start.at(0, 0, 0, 0).checked_add(seconds).ok()?;
    let write = |(index, piece): (usize, &Piece)| {
        let (sign, count) = match piece {
            Piece::Code(sign, count) => (*sign, *count),
            Piece::Words(words) => return words.clone(),
        };
        let is_minutes = pieces[..index].iter().rev().find_map(letter) == Some('h')
            || pieces[index + 1..].iter().find_map(letter) == Some('s');
        let field = match (sign.to_ascii_lowercase(), count) {
            ('y', ..=2) => return format!("{:02}", moment.year().rem_euclid(100)),
            ('y', _) => "%Y",
            ('m', ..=2) if is_minutes => "%M",
            ('m', _) => ["%-m", "%m", "%b", "%B", "%b"][count.min(5) - 1],
            ('d', _) => ["%-d", "%d", "%a", "%A"][count.min(4) - 1],
            ('h', _) if has_half_days => "%-I",
            ('h', _) => ["%-H", "%H"][count.min(2) - 1],
            ('s', _) => "%S",
            ('p', _) => "%p",
            _ => return sign.to_string().repeat(count),
        };
        moment.strftime(field).to_string()
    };
    Some(pieces.iter().enumerate().map(write).collect())
}
