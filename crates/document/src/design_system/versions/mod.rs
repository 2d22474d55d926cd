//! Compares versions of a design system as they are written: what changed, and whether two changes fit together.

mod changes;
mod merge;
mod typos;

pub use merge::Merged;

use super::{DesignSystem, tokens::value_of};
use crate::keys::Object;
use serde_json::Value as Json;
use std::collections::BTreeMap;

impl DesignSystem {
    /// The serialized form, with the house rules as an object by their ids, so that each can be told from the others.
    fn comparable(&self) -> Json {
        let mut source = serde_json::to_value(self).expect("a design system is plain JSON");
        let mut rules = Object::new();
        for rule in source["houseRules"].as_array().into_iter().flatten() {
            let id = rule["id"].as_str().unwrap_or_default();
            rules.insert(unused_key(id, |key| rules.contains_key(key)), rule.clone());
        }
        source["houseRules"] = rules.into();
        source
    }
}

fn unused_key(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut key, mut number) = (wanted.to_owned(), 1);
    while is_taken(&key) {
        number += 1;
        key = format!("{wanted}-{number}");
    }
    key
}

/// Equality in which 1 is 1.0, since a browser sends back the one for the other.
fn is_same(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Number(a), Json::Number(b)) => a.as_f64() == b.as_f64(),
        (Json::Array(a), Json::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Json::Object(a), Json::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
        }
        _ => a == b,
    }
}

struct WrittenToken<'a> {
    value: &'a Json,
    /// Its own type, or its nearest group's.
    ty: Option<&'a str>,
}

/// Every token of a document, by the keys that lead to it.
type WrittenTokens<'a> = BTreeMap<Vec<&'a str>, WrittenToken<'a>>;

fn written_tokens(document: &Json) -> WrittenTokens<'_> {
    let (mut tokens, mut pending) = (WrittenTokens::new(), vec![(Vec::new(), document, None)]);
    while let Some((keys, node, inherited)) = pending.pop() {
        let ty = node["$type"].as_str().or(node["type"].as_str()).or(inherited);
        if let Some(value) = value_of(node) {
            tokens.insert(keys, WrittenToken { value, ty });
            continue;
        }
        for (key, child) in node.as_object().into_iter().flatten() {
            if !key.starts_with('$') || key == "$root" {
                pending.push(([&keys[..], &[key.as_str()]].concat(), child, ty));
            }
        }
    }
    tokens
}

/// The set that a token is in, if the document has sets, and the token's path.
fn set_and_path<'a>(document: &Json, keys: &[&'a str]) -> (Option<&'a str>, String) {
    let has_sets = document.get("$themes").is_some() || document.get("$metadata").is_some();
    match keys {
        [set, path @ ..] if has_sets && !path.is_empty() => (Some(set), path.join(".")),
        _ => (None, keys.join(".")),
    }
}

/// `color.navy`, or `the text colour in the dark set`. The set is named only if others have the token too.
fn token_name(document: &Json, keys: &[&str]) -> String {
    let (set, path) = set_and_path(document, keys);
    let role = path.strip_prefix("color.semantic.").filter(|role| !role.contains('.'));
    let name = role.map_or_else(|| path.clone(), |role| format!("the {role} colour"));
    let has_token =
        |set: &&Json| keys[1..].iter().try_fold(*set, |node, key| node.get(key)).is_some();
    let sets = document.as_object().into_iter().flat_map(Object::values);
    match set {
        Some(set) if sets.filter(has_token).count() > 1 => format!("{name} in the {set} set"),
        _ => name,
    }
}

/// A value as it reads in a sentence.
fn shown(value: &Json) -> String {
    let text = value.as_str().or(value["hex"].as_str()).map(str::to_owned);
    let text = text.or_else(|| Some(value.as_f64()?.to_string()));
    crate::refusal::excerpt(&text.unwrap_or_else(|| value.to_string())).to_string()
}
