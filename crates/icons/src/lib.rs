//! The Lucide icons, and a search of their names and tags.

use std::{cmp::Reverse, sync::LazyLock};

/// The side of the square that an icon is drawn in.
pub const SIZE: f64 = 24.0;
/// An icon is a line of this width, with round caps and joins.
pub const STROKE_WIDTH: f64 = 2.0;
pub const LICENCE: &str =
    include_str!(concat!(env!("OUT_DIR"), "/node_modules/lucide-static/LICENSE"));

const MAX_WORDS: usize = 8;
#[rustfmt::skip]
const COMMON: [&str; 24] = [
    "check", "x", "plus", "arrow-right", "star", "heart", "user", "users", "mail", "phone", "map-pin", "calendar",
    "clock", "globe", "house", "search", "settings", "lock", "lightbulb", "target", "trending-up", "rocket", "zap", "leaf",
];

/// The icon that people mean by a word which many icons have as a tag, or none has.
#[rustfmt::skip]
const USUAL: [(&str, &str); 8] = [
    ("team", "users"), ("people", "users"), ("warning", "triangle-alert"), ("error", "circle-alert"),
    ("tick", "check"), ("done", "check"), ("idea", "lightbulb"), ("growth", "trending-up"),
];

pub struct Icon {
    pub name: &'static str,
    /// SVG path data.
    pub path: &'static str,
    /// Its names in earlier releases of Lucide. Like the tags, they are separated by commas.
    aliases: &'static str,
    tags: &'static str,
}

/// In the order of their names.
pub fn all() -> &'static [Icon] {
    static ICONS: LazyLock<Vec<Icon>> = LazyLock::new(|| {
        let icon = |line: &'static str| {
            let mut parts = line.split('\t');
            let (name, aliases, tags) = (parts.next()?, parts.next()?, parts.next()?);
            Some(Icon { name, aliases, tags, path: parts.next()? })
        };
        include_str!(concat!(env!("OUT_DIR"), "/icons.tsv")).lines().filter_map(icon).collect()
    });
    &ICONS
}

/// The icon that has this name, or used to.
pub fn named(name: &str) -> Option<&'static Icon> {
    match all().binary_search_by_key(&name, |icon| icon.name) {
        Ok(index) => Some(&all()[index]),
        Err(_) => all().iter().find(|icon| icon.names().any(|known| known == name)),
    }
}

/// The icons that any of the words fits, best first. Without words, all of them, the common ones first.
pub fn search(query: &str) -> Vec<&'static Icon> {
    let query = query.to_lowercase();
    let words: Vec<&str> = words(&query).take(MAX_WORDS).collect();
    if words.is_empty() {
        let others = all().iter().filter(|icon| !COMMON.contains(&icon.name));
        let listed = COMMON.into_iter().filter_map(named).chain(others);
        return listed.filter(|_| query.trim().is_empty()).collect();
    }
    let whole = words.join("-");
    let usual = USUAL.iter().find(|(word, _)| *word == whole).map(|(_, name)| *name);
    let scored = all().iter().map(|icon| {
        let bonus =
            if icon.names().any(|name| name == whole || Some(name) == usual) { 100 } else { 0 };
        (bonus + words.iter().map(|word| icon.score(word)).sum::<u32>(), icon)
    });
    let mut found: Vec<_> = scored.filter(|(score, _)| *score > 0).collect();
    found.sort_by_key(|(score, icon)| (Reverse(*score), icon.name.len()));
    found.into_iter().map(|(_, icon)| icon).collect()
}

/// What someone who wrote an unknown name may have meant, by its spelling and then by its sense.
pub fn nearest(name: &str) -> Vec<&'static str> {
    let distance = |icon: &&Icon| {
        icon.names().map(|known| strsim::osa_distance(name, known)).min().unwrap_or(usize::MAX)
    };
    let by_sense = search(name);
    let closest = all().iter().min_by_key(distance);
    let by_spelling = closest.filter(|it| by_sense.is_empty() || distance(it) <= name.len() / 5);
    let mut names: Vec<_> = by_spelling.into_iter().chain(by_sense).map(|it| it.name).collect();
    names.dedup();
    names.truncate(3);
    names
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

impl Icon {
    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.aliases.split_terminator(',').chain([self.name])
    }

    fn score(&self, word: &str) -> u32 {
        let singular = word.strip_suffix('s').filter(|it| it.len() > 2).unwrap_or(word);
        let is_it = |known: &str| known == word || known == singular;
        let starts_it = |known: &str| known.starts_with(word);
        let matches = [
            (12, self.names().any(is_it)),
            (10, words(self.name).any(is_it)),
            (7, self.tags.split(',').any(is_it)),
            (6, words(self.name).any(starts_it)),
            (5, words(self.tags).chain(words(self.aliases)).any(is_it)),
            (2, words(self.tags).any(starts_it)),
        ];
        matches.into_iter().find(|(_, fits)| *fits).map_or(0, |(score, _)| score)
    }
}
