//! Why an edit, a file or a design system was turned down.

use serde::Serialize;
use std::fmt;

/// A program branches on `code`; a person or an agent reads `message` and knows what to do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
pub struct Refusal {
    /// Stable, in kebab-case.
    pub code: &'static str,
    pub message: String,
    /// A JSON pointer to the offending part of the input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pointer: Option<String>,
}

impl Refusal {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), pointer: None }
    }

    /// Puts one more segment in front of the pointer, as the refusal travels outwards.
    #[must_use]
    pub fn at(mut self, segment: impl fmt::Display) -> Self {
        let segment = excerpt(&segment.to_string()).replace('~', "~0").replace('/', "~1");
        self.pointer = Some(format!("/{segment}{}", self.pointer.unwrap_or_default()));
        self
    }

    /// Puts a whole pointer in front.
    pub(crate) fn below(mut self, pointer: &str) -> Self {
        let joined = format!("{pointer}{}", self.pointer.unwrap_or_default());
        self.pointer = Some(joined).filter(|pointer| !pointer.is_empty());
        self
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new("invalid-value", message)
    }

    pub(crate) fn unknown_layer(id: &str) -> Self {
        let message = format!("there is no layer {}; read the document for its ids", quoted(id));
        Self::new("unknown-layer", message)
    }

    /// Refuses `given` as a `noun`, naming the nearest of the `known` ones.
    pub(crate) fn unknown<'a>(
        code: &'static str,
        noun: &str,
        given: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::new(code, format!("unknown {noun} {}; {}", quoted(given), advice(given, known)))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.pointer {
            Some(pointer) => write!(f, "{pointer}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// [`Refusal::at`] for results.
pub(crate) trait At {
    #[must_use]
    fn at(self, segment: impl fmt::Display) -> Self;
}

impl<T> At for Result<T, Refusal> {
    fn at(self, segment: impl fmt::Display) -> Self {
        self.map_err(|refusal| refusal.at(segment))
    }
}

/// The start of `text`, so that a message never repeats megabytes of input.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(160) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub(crate) fn quoted(text: &str) -> String {
    serde_json::Value::from(excerpt(text)).to_string()
}

/// The nearest name when one is close, and the whole choice when it is short.
pub(crate) fn advice<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 20;
    let known: Vec<&str> = known.into_iter().collect();
    let given = excerpt(given).to_lowercase();
    let nearest = known
        .iter()
        .map(|name| (likeness(&given, &name.to_lowercase()), *name))
        .rev()
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let Some((score, name)) = nearest else { return "there are none".to_owned() };
    let choice = || known.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    match (score >= 0.7, known.len() <= MOST_LISTED) {
        (true, _) => format!("did you mean {}?", quoted(name)),
        (false, true) => format!("use one of {}", choice()),
        (false, false) => format!("the nearest is {}", quoted(name)),
    }
}

fn likeness(a: &str, b: &str) -> f64 {
    // Edit distance alone misjudges abbreviations, and Jaro-Winkler alone favours short names.
    (strsim::jaro_winkler(a, b) * 2.0 + strsim::normalized_damerau_levenshtein(a, b)) / 3.0
}
