//! What the words of a token's name say about its use.

/// A colour for a moment of a control, which no slide needs.
pub(super) const STATES: &str = "hover hovered press pressed active down focus focused disabled \
    disable selected checked visited dragged placeholder";
pub(super) const STATUSES: &str = "error danger critical negative destructive warning caution \
    attention notice severe blocking success positive info informative";

/// `color.onPrimary-500` has the words `color`, `on`, `primary` and `500`.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for letter in name.chars() {
        if letter.is_alphanumeric() {
            let goes_on = last.is_alphanumeric()
                && last.is_numeric() == letter.is_numeric()
                && !(last.is_lowercase() && letter.is_uppercase());
            match words.last_mut().filter(|_| goes_on) {
                Some(word) => word.extend(letter.to_lowercase()),
                None => words.push(letter.to_lowercase().collect()),
            }
        }
        last = letter;
    }
    words
}

/// `list` holds words with spaces between them.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

pub(super) fn has_any(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_among(word, list))
}

/// What the name of a theme or a token set says of its ground.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scheme {
    Light,
    Unstated,
    Dark,
}

impl Scheme {
    pub fn of(name: &str) -> Self {
        match words(name) {
            words if has_any(&words, "dark night dimmed inverted inverse") => Self::Dark,
            words if has_any(&words, "light day") => Self::Light,
            _ => Self::Unstated,
        }
    }
}
