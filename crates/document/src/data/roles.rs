//! Tells titles, headings and totals from the rows that hold data.

use super::{
    Cell, Data,
    numbers::{is_number, year},
};
use regex::Regex;
use std::sync::LazyLock;

const MAX_TITLE_ROWS: usize = 3;
const TOTALS: [&str; 9] =
    ["total", "totals", "grand total", "sum", "summe", "gesamt", "totaal", "totale", "合計"];
const GAPS: [&str; 10] = ["", "-", "–", "—", "n/a", "#n/a", "n.a.", "nan", "null", "tbd"];

impl Data {
    /// Whether the last row says that it is a total. Its numbers do not tell, since 1, 2 and 3 may be three months.
    pub fn has_total(&self) -> bool {
        let [rows, columns] = self.size();
        let name = self.cell([rows - 1, 0]).words().to_lowercase();
        rows > 2 && columns > 1 && TOTALS.contains(&name.trim_end_matches(':'))
    }

    /// False if the first row is plainly data.
    pub(crate) fn has_heading(&self) -> bool {
        starts_with_heading(self.rows()).unwrap_or(true)
    }

    /// Whether a first row that is taken as the heading may as well be data: it has a name, and then only numbers.
    pub fn has_doubtful_heading(&self) -> bool {
        let words: Vec<String> = self.rows()[0].iter().map(Cell::words).collect();
        let names = &words[usize::from(words.len() > 1)..];
        let years: Vec<u16> = names.iter().filter_map(|it| year(it)).collect();
        let are_years = years.len() > 1
            && years.windows(2).all(|pair| (1..=10).contains(&pair[0].abs_diff(pair[1])));
        !words[0].is_empty() && !are_years && names.iter().all(|it| is_number(it) && !is_period(it))
    }

    /// How many rows of one cell stand above what is plainly the heading.
    pub(crate) fn title_rows(&self) -> usize {
        let is_title = |row: &&Vec<Cell>| row[1..].iter().all(|cell| cell.words().is_empty());
        let count = self.rows().iter().take_while(is_title).count();
        let rest = &self.rows()[count..];
        if count > MAX_TITLE_ROWS || rest.len() < 2 {
            return 0;
        }
        let is_wide = || rest[0].len() > 2 && rest[0].iter().all(|it| !it.words().is_empty());
        if starts_with_heading(rest).unwrap_or_else(is_wide) { count } else { 0 }
    }
}

/// Such as 1Q, 5Y, 2nd or 2030E, which look like numbers with a unit.
fn is_period(text: &str) -> bool {
    static SHAPE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"^(?:[0-9]{1,2}(?:[QHY]|st|nd|rd|th)|(?:19|20)[0-9]{2} ?[ABEFP])$";
        Regex::new(pattern).expect("a valid pattern")
    });
    SHAPE.is_match(text)
}

/// A heading has words or years over amounts. `None` if there are no numbers to tell by.
fn starts_with_heading(rows: &[Vec<Cell>]) -> Option<bool> {
    let columns = rows[0].len();
    let (mut has_numbers, first_column) = (false, usize::from(columns > 1));
    let firsts: Vec<String> = rows[0][first_column..].iter().map(Cell::words).collect();
    let are_years = firsts.iter().filter(|it| is_number(it)).all(|it| year(it).is_some());
    for (first, column) in firsts.iter().zip(first_column..) {
        let rest: Vec<String> = rows[1..].iter().map(|row| row[column].words()).collect();
        let has_amounts = rest.iter().any(|it| is_number(it) && !is_period(it));
        if is_number(first) && !is_period(first) {
            // Amounts that merely look like years are about as large as those below them.
            let is_alike =
                |cell: &String| cell.parse().is_ok_and(|it: u16| (1000..4000).contains(&it));
            if are_years && !rest.is_empty() && (columns > 2 || !rest.iter().all(is_alike)) {
                return Some(true);
            }
            has_numbers = true;
        } else if has_amounts && !GAPS.contains(&first.to_lowercase().as_str()) {
            return Some(true);
        }
        has_numbers |= has_amounts;
    }
    has_numbers.then(|| columns > 1 && rows[0][0].words().is_empty())
}
