//! Reads cells as spreadsheets copy and save them.

use super::{MAX_CELL_CHARS, MAX_CELLS, MAX_LINES, check_size, numbers};
use crate::{Refusal, notation::markup};

/// How many rows are looked at to find the delimiter.
const SAMPLE_ROWS: usize = 50;

/// Rows of equal length, without the empty rows and columns at the end. With `as_markup`, they are escaped for a table.
pub(crate) fn rows_of_text(text: &str, as_markup: bool) -> Result<Vec<Vec<String>>, Refusal> {
    let mut rows = block_of_text(text.trim_matches(['\r', '\n']), as_markup)?;
    let filled = |row: &Vec<String>| {
        row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    };
    let columns = rows.iter().map(filled).max().unwrap_or_default();
    // In a single column, an empty line is a gap.
    rows.retain(|row| columns == 1 || filled(row) > 0);
    while rows.pop_if(|row| filled(row) == 0).is_some() {}
    rows.iter_mut().for_each(|row| row.truncate(columns));
    Ok(rows)
}

/// Rows of equal length, with every empty line and cell in its place.
pub(crate) fn block_of_text(text: &str, as_markup: bool) -> Result<Vec<Vec<String>>, Refusal> {
    if text.contains(['\0', '\u{fffd}']) {
        return Err(Refusal::invalid("the cells are not UTF-8 text; save them as \"CSV UTF-8\""));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let (first, rest) = text.split_once('\n').unwrap_or_default();
    let (delimiter, text) = match first.trim_matches('"').strip_prefix("sep=").map(str::as_bytes) {
        Some([sign]) => (*sign, rest),
        _ => (delimiter(&text), text.as_str()),
    };
    let (mut rows, mut columns): (Vec<Vec<String>>, _) = (Vec::new(), 1);
    let mut add = |cells: Vec<String>| {
        columns = columns.max(cells.len());
        rows.push(cells);
        check_size(rows.len(), columns)
    };
    for record in records(text, delimiter) {
        // The reader passes over empty lines.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let empty_lines = text.bytes().skip(start).take_while(|byte| *byte == b'\n');
        empty_lines.map(|_| Vec::new()).try_for_each(&mut add)?;
        let cell = |cell: &str| match cell.trim() {
            cell if as_markup && cell.len() <= 4 * MAX_CELL_CHARS => markup::escaped(cell),
            cell => cell.to_owned(),
        };
        add(record.iter().take(MAX_LINES[1] + 1).map(cell).collect())?;
    }
    let ending = text.bytes().rev().take_while(|byte| *byte == b'\n');
    ending.skip(1).map(|_| Vec::new()).try_for_each(&mut add)?;
    check_quotes(text, delimiter)?;
    if delimiter == b',' {
        check_lengths(text)?;
    }
    rows.resize(rows.len().max(1), Vec::new());
    rows.iter_mut().for_each(|row| row.resize(columns, String::new()));
    Ok(rows)
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter);
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok).take(MAX_CELLS)
}

/// A tab is also the answer for a single column.
fn delimiter(text: &str) -> u8 {
    let lengths = |delimiter| -> Vec<usize> {
        records(text, delimiter).take(SAMPLE_ROWS).map(|record| record.len()).collect()
    };
    let lines = || text.lines().take(SAMPLE_ROWS);
    // 2021,120 and 2022,135 are years with their values, and no decimals.
    let is_by_year = || {
        let years = lines().map(|line| numbers::year(line.split_once(',')?.0));
        let years: Vec<u16> = years.collect::<Option<_>>().unwrap_or_default();
        years.len() > 1 && (years.is_sorted_by(|a, b| a < b) || years.is_sorted_by(|a, b| a > b))
    };
    let splits = |delimiter: &u8| {
        let lengths = lengths(*delimiter);
        let split = lengths.iter().filter(|length| **length > 1).count();
        let splits_first = lengths.first().is_some_and(|length| *length > 1);
        let is_in_cell = |line: &str| {
            numbers::is_number(line)
                || (!splits_first && line.contains(", "))
                || !line.contains(',')
        };
        match delimiter {
            b'\t' if splits_first => true,
            b',' if is_by_year() => true,
            b',' if lines().all(is_in_cell) => false,
            b',' => splits_first || 2 * split > lengths.len(),
            _ => 2 * split > lengths.len(),
        }
    };
    [b'\t', b';', b','].into_iter().find(splits).unwrap_or(b'\t')
}

/// A quote that is never closed would swallow all the rows after it, and so a row that is added at the end.
fn check_quotes(text: &str, delimiter: u8) -> Result<(), Refusal> {
    let extended = format!("{text}\nend");
    match records(&extended, delimiter).take(MAX_LINES[0] + 1).enumerate().last() {
        Some((index, last)) if &last[0] != "end" => {
            Err(Refusal::invalid(format!("a quote in row {} is never closed", index + 1)))
        }
        _ => Ok(()),
    }
}

/// A row that is longer than the first has most likely been split inside a number such as 1,250.
fn check_lengths(text: &str) -> Result<(), Refusal> {
    let mut rows = records(text, b',').zip(1..).skip_while(|(record, _)| record.len() == 1);
    let expected = rows.next().map_or(0, |(first, _)| first.len());
    match rows.find(|(record, _)| record.iter().skip(expected).any(|it| !it.trim().is_empty())) {
        Some((record, number)) => Err(Refusal::invalid(format!(
            "row {number} has {} cells and the first has {expected}; put quotes around cells that hold a comma",
            record.len()
        ))),
        None => Ok(()),
    }
}
