//! Reads numbers as spreadsheets show them. A whole column decides what its points and commas mean.

use super::{Cell, Data, NumberFormat};
use regex::Regex;
use std::{ops::Range, sync::LazyLock};

/// Past this, sums and the steps of an axis would no longer be exact enough to draw.
const MAX_MAGNITUDE: f64 = 1e21;
const MARKS: [char; 2] = ['.', ','];
const MAGNITUDES: [(&[&str], f64); 4] = [
    (&["k", "K", "Tsd"], 1e3),
    (&["M", "MM", "mn", "mln", "Mio", "million"], 1e6),
    (&["B", "bn", "Bn", "bln", "Mrd", "Md", "Mds", "mld", "billion"], 1e9),
    (&["T", "tn", "trn"], 1e12),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Number {
    pub value: f64,
    /// How many decimals were written, if it was written as text and in full.
    pub decimals: Option<usize>,
}

/// What one column's cells mean as numbers.
#[derive(Debug, Clone, Default)]
pub struct Column {
    /// One for each row that was read. `None` is a gap.
    pub numbers: Vec<Option<Number>>,
    /// Writes further numbers as the cells do.
    pub format: NumberFormat,
    /// The indexes in `numbers` of cells that hold something else.
    pub unreadable: Vec<usize>,
    /// The index of a cell whose point or comma may mean either.
    pub ambiguous: Option<usize>,
    /// The indexes of two cells that count in different units.
    pub mixed_units: Option<[usize; 2]>,
}

/// A number's text, taken apart.
struct Written {
    prefix: String,
    suffix: String,
    /// The sign, and what a suffix such as `k` or an exponent multiplies by.
    factor: f64,
    is_compact: bool,
    /// The digits' value and the count of decimals, with each of [`MARKS`] as the decimal mark.
    readings: [Option<(f64, usize)>; 2],
    /// A sign between thousands that cannot be a decimal mark.
    group: Option<char>,
}

pub(super) fn is_number(text: &str) -> bool {
    Written::parse(text).is_some()
}

pub(super) fn year(text: &str) -> Option<u16> {
    text.parse().ok().filter(|year| (1900..=2100).contains(year))
}

impl Written {
    fn parse(text: &str) -> Option<Written> {
        static SHAPE: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r"(?x)^ (?<open>\()? \s* (?<early>[-−–+])? \s*
                (?<prefix>(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}\s|CHF|USD|EUR|GBP|(?:kr\.?|Rs\.?|Rp|R|zł)\s|%)\s*)?
                (?<late>[-−–+(])? \s*
                (?<digits>[.,]?[0-9](?:[0-9.,'’\s]*[0-9])?) (?:[eE](?<exponent>[-+]?[0-9]{1,2}))?
                (?<after>[-−)])? (?<suffix>\s*[\p{L}\p{Sc}%‰°][\p{L}\p{Sc}%°²³/.]{0,7}(?:\s\p{Sc})?)? \s*(?<close>\))? $";
            Regex::new(pattern).expect("a valid pattern")
        });
        // An accounting format writes zero as a dash beside the currency.
        static ZERO: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^(?:(\p{Sc})\s*[-–]|[-–](\s*\p{Sc}))$").expect("a valid pattern")
        });
        let text = ZERO.replace(Some(text.trim()).filter(|text| text.len() <= 64)?, "${1}0${2}");
        let parts = SHAPE.captures(&text)?;
        let part = |name| parts.name(name).map_or("", |it| it.as_str());
        let signs = ["open", "early", "late", "after", "close"].map(part).concat();
        let sign = match signs.as_str() {
            "" | "+" => 1.0,
            "-" | "−" | "–" | "()" => -1.0,
            _ => return None,
        };
        let (prefix, digits, suffix) = (part("prefix"), part("digits"), part("suffix"));
        let readings = MARKS.map(|mark| read_digits(digits, mark));
        readings[0].or(readings[1])?;
        let (magnitude, suffix) = split_magnitude(suffix, !prefix.is_empty());
        let exponent = part("exponent").parse().unwrap_or(0);
        Some(Written {
            prefix: prefix.to_owned(),
            suffix: suffix.to_owned(),
            factor: sign * magnitude * 10f64.powi(exponent),
            is_compact: magnitude > 1.0,
            readings,
            group: digits.chars().find(|it| !it.is_ascii_digit() && !MARKS.contains(it)),
        })
    }

    /// The index of the only decimal mark with which it makes sense.
    fn evidence(&self) -> Option<usize> {
        match self.readings {
            [Some(_), None] => Some(0),
            [None, Some(_)] => Some(1),
            // No one writes dollars or pounds with a decimal comma and three decimals.
            [Some((_, 0)), Some((_, 3))] if self.prefix.starts_with(['$', '£']) => Some(0),
            _ => None,
        }
    }

    fn unit(&self) -> String {
        format!("{}{}", self.prefix.trim(), self.suffix.trim())
    }
}

/// What a suffix such as `k` or `M €` multiplies by, and the rest of it. A lone `m` is metres and a `t` tonnes, unless it goes with money.
fn split_magnitude(suffix: &str, is_money: bool) -> (f64, &str) {
    let words = suffix.trim_start();
    let end = words.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(words.len());
    let (word, rest) = (&words[..end], words[end..].trim_start_matches('.'));
    let word = match (word, is_money || rest.contains(['€', '$', '£', '¥'])) {
        ("m" | "mm", true) => "M",
        ("b", true) => "B",
        ("t", true) if is_money => "T",
        _ => word,
    };
    let known = MAGNITUDES.iter().find(|(names, _)| names.contains(&word));
    let known = known.filter(|_| !rest.starts_with(|it: char| it.is_alphanumeric() || it == '/'));
    known.map_or((1.0, suffix), |(_, magnitude)| (*magnitude, rest))
}

/// `None` unless what stands before `mark` is plain digits, or grouped in thousands or as in India.
fn read_digits(digits: &str, mark: char) -> Option<(f64, usize)> {
    let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let separator = whole.chars().find(|it| !it.is_ascii_digit());
    let groups: Vec<&str> = whole.split(|it| Some(it) == separator).collect();
    let is_grouped = match groups[..] {
        [first, ref middle @ .., last] => {
            let all_have = |length| middle.iter().all(|group| group.len() == length);
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && last.len() == 3
                && (all_have(3) || (separator == Some(',') && first.len() < 3 && all_have(2)))
        }
        _ => true,
    };
    let whole = groups.concat();
    (is_grouped && is_digits(&whole) && is_digits(fraction))
        .then(|| Some((format!("0{whole}.{fraction}").parse().ok()?, fraction.len())))?
}

/// The index of the one decimal mark that the cells call for, or whether they call for both.
fn decide<'a>(cells: impl Iterator<Item = &'a Option<Written>>) -> Result<usize, bool> {
    let mut called_for = [false; 2];
    cells.flatten().filter_map(Written::evidence).for_each(|mark| called_for[mark] = true);
    match called_for {
        [true, false] => Ok(0),
        [false, true] => Ok(1),
        [both, _] => Err(both),
    }
}

impl Data {
    /// Each column as numbers, in these rows. `decimal` is the decimal mark, or empty to find it out.
    pub fn columns(&self, rows: Range<usize>, decimal: &str) -> Vec<Column> {
        let rows = self.rows().get(rows).unwrap_or_default();
        let parse = |cell: &Cell| cell.value.as_text().and_then(|_| Written::parse(&cell.words()));
        let written: Vec<Vec<Option<Written>>> = (0..self.size()[1])
            .map(|column| rows.iter().map(|row| parse(&row[column])).collect())
            .collect();
        let stated = MARKS.iter().position(|mark| decimal.starts_with(*mark));
        // The first column names things, and a name such as 1.2 says nothing about the others.
        let of_all = decide(written.iter().skip(1).flatten()).ok();
        let read = |(index, written): (usize, &Vec<Option<Written>>)| {
            let mark = match decide(written.iter()) {
                _ if stated.is_some() => stated,
                Ok(mark) => Some(mark),
                Err(is_mixed) => of_all.filter(|_| !is_mixed),
            };
            Column::read(rows.iter().map(|row| &row[index]).zip(written), mark)
        };
        written.iter().enumerate().map(read).collect()
    }
}

impl Column {
    /// Without a known decimal mark, a cell that makes sense with either has a point.
    fn read<'a>(
        cells: impl Iterator<Item = (&'a Cell, &'a Option<Written>)>,
        mark: Option<usize>,
    ) -> Column {
        let format = NumberFormat::with_decimal_mark(&MARKS[mark.unwrap_or(0)].to_string());
        let mut column = Column { format, ..Column::default() };
        let mut units: Vec<(usize, String)> = Vec::new();
        for (index, (cell, written)) in cells.enumerate() {
            let number = match written {
                Some(written) => column.read_text(index, written, mark),
                None => cell.value.as_number().map(|value| Number { value, decimals: None }),
            };
            let number = number.filter(|number| number.value.abs() <= MAX_MAGNITUDE);
            match number {
                Some(Number { value: 0.0, .. }) => {}
                Some(_) => {
                    units.push((index, written.as_ref().map(Written::unit).unwrap_or_default()))
                }
                None if matches!(cell.words().as_str(), "" | "-" | "–" | "—") => {}
                None => column.unreadable.push(index),
            }
            column.numbers.push(number);
        }
        // A bare number shares the others' unit, but beside percentages 0.3 may mean 30%.
        if units.iter().all(|(_, unit)| unit != "%") {
            units.retain(|(_, unit)| !unit.is_empty());
        }
        let differing = units.windows(2).find(|pair| pair[0].1 != pair[1].1);
        column.mixed_units = differing.map(|pair| [pair[0].0, pair[1].0]);
        if column.mixed_units.is_some() {
            column.format = column.format.without_unit();
        }
        column
    }

    fn read_text(
        &mut self,
        index: usize,
        written: &Written,
        mark: Option<usize>,
    ) -> Option<Number> {
        let [with_point, with_comma] = written.readings;
        if mark.is_none() && with_point.zip(with_comma).is_some_and(|(a, b)| a.0 != b.0) {
            self.ambiguous.get_or_insert(index);
        }
        let (digits, decimals) =
            mark.map_or(with_point.or(with_comma), |it| written.readings[it])?;
        if !written.unit().is_empty() {
            (self.format.prefix, self.format.suffix) =
                (written.prefix.clone(), written.suffix.clone());
        }
        self.format.group = written.group.or(self.format.group);
        self.format.is_compact |= written.is_compact;
        // Adding zero turns -0 into 0.
        let value = digits * written.factor + 0.0;
        Some(Number { value, decimals: (written.factor.abs() == 1.0).then_some(decimals) })
    }

    /// Whether it holds several numbers, and all may be years.
    pub fn has_years(&self) -> bool {
        let values = || self.numbers.iter().flatten().map(|number| number.value);
        values().count() > 1
            && values().all(|it| it.fract() == 0.0 && (1800.0..=2100.0).contains(&it))
    }

    /// Whether most of what it holds are numbers.
    pub fn is_numeric(&self) -> bool {
        let count = self.numbers.iter().flatten().count();
        count > 0 && count >= self.unreadable.len()
    }
}
