//! Writes numbers: as a column's cells do, or by a pattern such as `$#,##0.00`.

use crate::notation::NotationError;

const SHORT_FORMS: [(f64, &str); 4] = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
const MAX_DECIMALS: usize = 12;

#[derive(Debug, Clone, PartialEq)]
pub struct NumberFormat {
    pub(super) prefix: String,
    pub(super) suffix: String,
    pub(super) group: Option<char>,
    mark: char,
    /// The least and the most decimals, if a pattern says so.
    decimals: Option<[usize; 2]>,
    factor: f64,
    /// Writes 1,200,000 as 1.2M.
    pub is_compact: bool,
}

impl Default for NumberFormat {
    fn default() -> Self {
        Self {
            prefix: String::new(),
            suffix: String::new(),
            group: Some(','),
            mark: '.',
            decimals: None,
            factor: 1.0,
            is_compact: false,
        }
    }
}

impl NumberFormat {
    /// A spreadsheet's pattern, with this format's decimal mark. Its `%` multiplies by 100 unless the cells were percentages.
    pub fn with_pattern(&self, pattern: &str) -> Result<Self, NotationError> {
        let mut format = Self { is_compact: false, factor: 1.0, ..self.without_unit() };
        let (mut digits, mut is_quoted) = (String::new(), false);
        for sign in pattern.chars() {
            match sign {
                '"' => is_quoted = !is_quoted,
                '0' | '#' | ',' | '.' if !is_quoted && format.suffix.is_empty() => {
                    digits.push(sign)
                }
                '0' | '#' | ';' | '[' | '{' if !is_quoted => return Err(not_a_pattern()),
                _ if digits.is_empty() => format.prefix.push(sign),
                _ => format.suffix.push(sign),
            }
            if sign == '%' && !is_quoted && !self.is_percentage() {
                format.factor = 100.0;
            }
        }
        // Each comma at the end divides by a thousand.
        let kept = digits.trim_end_matches(',');
        format.factor /= 1e3f64.powi((digits.len() - kept.len()) as i32);
        let (whole, fraction) = kept.split_once('.').unwrap_or((kept, ""));
        if !kept.contains(['0', '#'])
            || fraction.contains(['.', ','])
            || fraction.len() > MAX_DECIMALS
        {
            return Err(not_a_pattern());
        }
        format.group = self.group.filter(|_| whole.contains(','));
        format.decimals = Some([fraction.matches('0').count(), fraction.len()]);
        Ok(format)
    }

    pub fn with_decimal_mark(mark: &str) -> Self {
        let (mark, group) = if mark == "," { (',', '.') } else { ('.', ',') };
        Self { mark, group: Some(group), ..Self::default() }
    }

    #[must_use]
    pub fn without_unit(&self) -> Self {
        Self { prefix: String::new(), suffix: String::new(), ..self.clone() }
    }

    #[must_use]
    pub fn without_groups(&self) -> Self {
        Self { group: None, ..self.clone() }
    }

    /// For shares from 0 to 100.
    #[must_use]
    pub fn for_percentages(&self) -> Self {
        Self { suffix: "%".to_owned(), mark: self.mark, ..Self::default() }
    }

    /// With as many more decimals as a pattern needs to write every multiple of `step` exactly.
    #[must_use]
    pub fn exact_for(&self, step: f64) -> Self {
        let is_exact = |decimals: &usize| {
            let scaled = step * self.factor * 10f64.powi(*decimals as i32);
            (scaled / scaled.round() - 1.0).abs() < 1e-6
        };
        let needed = (0..MAX_DECIMALS).find(is_exact).unwrap_or(0);
        let widen = |stated: [usize; 2]| if stated[1] < needed { [needed; 2] } else { stated };
        Self { decimals: self.decimals.map(widen), ..self.clone() }
    }

    pub fn has_unit(&self) -> bool {
        !self.has_unit_of(&Self::default())
    }

    pub fn has_unit_of(&self, other: &Self) -> bool {
        (self.prefix.trim(), self.suffix.trim()) == (other.prefix.trim(), other.suffix.trim())
    }

    pub fn is_percentage(&self) -> bool {
        self.prefix.contains('%') || self.suffix.contains('%')
    }

    pub fn is_pattern(&self) -> bool {
        self.decimals.is_some()
    }

    /// The pattern with which a spreadsheet writes these values most alike. `decimals` counts as in [`Self::write`].
    pub fn pattern_for(&self, values: &[f64], decimals: Option<usize>) -> String {
        let largest = values.iter().fold(0.0, |most, it| it.abs().max(most));
        let short = SHORT_FORMS.iter().find(|(size, _)| self.is_compact && largest >= *size);
        let (size, letter) = short.copied().unwrap_or((1.0, ""));
        let shows_all = |decimals: &usize| {
            let scaled = values.iter().map(|it| it / size * 10f64.powi(*decimals as i32));
            scaled.into_iter().all(|it| (it - it.round()).abs() < 1e-6)
        };
        let for_three_digits = (2.0 - (largest / size).max(1e-9).log10().floor()).max(0.0) as usize;
        let most = for_three_digits.max(if short.is_some() { 0 } else { 2 });
        let needed = decimals.filter(|_| short.is_none()).or_else(|| (0..most).find(shows_all));
        let [least, most] = self.decimals.unwrap_or([needed.unwrap_or(most).min(MAX_DECIMALS); 2]);

        // The factor is a power of a thousand, times 100 for a percent sign that multiplies.
        let exponent = (self.factor / size).log10().round() as i32;
        let multiplies = exponent.rem_euclid(3) == 2;
        let commas = ",".repeat(((2 * i32::from(multiplies) - exponent) / 3).max(0) as usize);
        let quoted = |text: &str| {
            let parts = text.split(|it| it == '%' && multiplies);
            let parts =
                parts.map(|it| if it.is_empty() { String::new() } else { format!("\"{it}\"") });
            parts.collect::<Vec<_>>().join("%")
        };
        let whole = if self.group.is_some() { "#,##0" } else { "0" };
        let point = if most > 0 { "." } else { "" };
        let fraction = "0".repeat(least) + &"#".repeat(most - least);
        let (prefix, suffix) = (quoted(&self.prefix), quoted(&format!("{letter}{}", self.suffix)));
        format!("{prefix}{whole}{point}{fraction}{commas}{suffix}")
    }

    /// `decimals` counts unless a pattern or a short form decides. Without it there are as many as say something.
    pub fn write(&self, value: f64, decimals: Option<usize>) -> String {
        let value = value * self.factor;
        let short =
            SHORT_FORMS.iter().find(|(size, _)| self.is_compact && value.abs() >= size * 0.9995);
        let (size, letter) = short.copied().unwrap_or((1.0, ""));
        let amount = value.abs() / size;
        let for_three_digits = (2.0 - amount.max(1e-12).log10().floor()).max(0.0) as usize;
        let [least, most] = match (self.decimals, decimals) {
            (Some(stated), _) => stated,
            (_, Some(decimals)) if short.is_none() => [decimals; 2],
            _ if self.is_compact => [0, for_three_digits],
            _ => [0, for_three_digits.max(2)],
        };
        let (least, most) = (least.min(MAX_DECIMALS), most.min(MAX_DECIMALS));
        // Halves round away from zero, as in a spreadsheet.
        let digits =
            format!("{:.most$}", amount * (1.0 + f64::EPSILON * f64::from(amount.fract() != 0.0)));
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        let fraction = &fraction[..fraction.trim_end_matches('0').len().max(least)];

        let is_negative = value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
        let mut text = format!("{}{}", if is_negative { "−" } else { "" }, self.prefix);
        for (index, digit) in whole.chars().enumerate() {
            text.extend(self.group.filter(|_| index > 0 && (whole.len() - index) % 3 == 0));
            text.push(digit);
        }
        text.extend((!fraction.is_empty()).then_some(self.mark));
        text + fraction + letter + &self.suffix
    }
}

fn not_a_pattern() -> NotationError {
    NotationError::new("expected one pattern such as 0.0, #,##0, 0%, $#,##0.00 or 0.0,,\"M\"")
}
