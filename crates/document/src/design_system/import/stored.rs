//! Writes themes in the form that a design system stores: plain DTCG, or sets with `$themes`.

use super::{
    super::tokens::{Author, GUESS_MARK},
    reading::{Entry, Value},
    themes::Theme,
};
use crate::keys::Object;
use serde_json::{Value as Json, json};

pub(super) fn write(themes: &[Theme]) -> Json {
    let is_shared = |path: &String, entry: &Entry| {
        let is_same =
            |other: &Entry| written(other) == written(entry) && other.author == entry.author;
        themes.iter().all(|theme| theme.reading.entries.get(path).is_some_and(is_same))
    };
    let sets_of = |theme: &Theme, name: &str, shared: bool| {
        let entries = theme.reading.entries.iter();
        let trees = trees(entries.filter(|(path, entry)| is_shared(path, entry) == shared));
        let name = |index| if index == 0 { name.to_owned() } else { format!("{name}/{index}") };
        Object::from_iter(trees.into_iter().enumerate().map(|(index, tree)| (name(index), tree)))
    };
    let shared = sets_of(&themes[0], "shared", true);
    if themes.len() == 1 && shared.len() == 1 {
        return shared["shared"].clone();
    }
    let mut document = shared.clone();
    let mut listed = Vec::new();
    for (index, theme) in themes.iter().enumerate().filter(|_| themes.len() > 1) {
        let own = sets_of(theme, &format!("theme-{}", index + 1), false);
        let selected = shared.keys().chain(own.keys()).map(|set| (set.clone(), json!("enabled")));
        listed
            .push(json!({ "name": theme.name, "selectedTokenSets": Object::from_iter(selected) }));
        document.extend(own);
    }
    let order = Json::from_iter(document.keys().cloned());
    document.insert("$metadata".to_owned(), json!({ "tokenSetOrder": order }));
    document.insert("$themes".to_owned(), listed.into());
    document.into()
}

fn written(entry: &Entry) -> String {
    match (&entry.alias, &entry.value) {
        (Some(path), _) => format!("{{{path}}}"),
        (None, Value::Color(color)) => color.to_hex(),
        (None, Value::Family(family)) => family.clone(),
    }
}

/// One tree, and more only where a path is both a token and a group. The token is then in the later one.
fn trees<'a>(entries: impl DoubleEndedIterator<Item = (&'a String, &'a Entry)>) -> Vec<Json> {
    let mut by_level: Vec<Vec<(&String, &Entry)>> = Vec::new();
    // Backwards, so that what lies within a path is placed before the path itself.
    let mut levels = std::collections::BTreeMap::<&str, usize>::new();
    for (path, entry) in entries.rev() {
        let level = levels.get(path.as_str()).copied().unwrap_or(0);
        for (end, _) in path.match_indices('.') {
            let least = levels.entry(&path[..end]).or_default();
            *least = (*least).max(level + 1);
        }
        by_level.resize_with(by_level.len().max(level + 1), Vec::new);
        by_level[level].push((path, entry));
    }
    let tree = |entries: Vec<(&String, &Entry)>| {
        let mut tree = json!({});
        for (path, entry) in entries.into_iter().rev() {
            *path.split('.').fold(&mut tree, |group, key| &mut group[key]) = token(entry);
        }
        tree
    };
    by_level.into_iter().map(tree).collect()
}

fn token(entry: &Entry) -> Json {
    let ty = if matches!(entry.value, Value::Color(_)) { "color" } else { "fontFamily" };
    let mut token = json!({ "$type": ty, "$value": written(entry) });
    match entry.author {
        Author::Files => {}
        Author::Guess => token["$extensions"][GUESS_MARK] = token["$value"].clone(),
        Author::Person => token["$extensions"][GUESS_MARK] = Json::Null,
    }
    token
}
