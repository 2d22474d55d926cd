//! What one version changed, in words for people.

use super::{is_same, shown, token_name, written_tokens};
use crate::DesignSystem;
use serde_json::Value as Json;

/// More changes of one kind than this are counted, and not listed.
const MAX_LISTED: usize = 6;

const STYLE_WORDS: [(&str, &str); 7] = [
    ("basedOn", "base style"),
    ("fontSize", "size"),
    ("lineHeight", "line height"),
    ("tracking", "letter spacing"),
    ("fg", "colour"),
    ("valign", "vertical alignment"),
    ("pad", "padding"),
];

impl DesignSystem {
    /// Sentences without full stops. There are none only if nothing has changed.
    pub fn changes_since(&self, earlier: &DesignSystem) -> Vec<String> {
        let [old, new] = [earlier, self].map(DesignSystem::comparable);
        let differs = |key: &str| !is_same(&old[key], &new[key]);
        let mut changes = Vec::new();
        if differs("name") {
            changes.push(format!("Renamed it to “{}”", shown(&new["name"])));
        }
        if differs("tokens") {
            changes.extend(self.token_changes(earlier, &old["tokens"], &new["tokens"]));
        }
        if differs("theme") {
            changes.push(format!("Chose the {} theme", self.theme().unwrap_or("default")));
        }
        if differs("referenceWidth") {
            changes.push(format!("Set the reference width to {}", self.reference_width));
        }
        changes.extend(member_changes(
            "text styles",
            &old["textStyles"],
            &new["textStyles"],
            style,
        ));
        changes.extend(member_changes("house rules", &old["houseRules"], &new["houseRules"], rule));
        let is_unchanged = || is_same(&serde_json::json!(earlier), &serde_json::json!(self));
        if changes.is_empty() && !is_unchanged() {
            changes.push("Rearranged it".to_owned());
        }
        changes
    }

    fn token_changes(&self, earlier: &DesignSystem, old: &Json, new: &Json) -> Vec<String> {
        let (old_tokens, new_tokens) = (written_tokens(old), written_tokens(new));
        let (mut added, mut changed) = (Vec::new(), Vec::new());
        for (keys, token) in &new_tokens {
            let (name, value) = (token_name(new, keys), shown(token.value));
            match old_tokens.get(keys) {
                None => added.push(format!("Set {name} to {value}")),
                Some(before) if is_same(before.value, token.value) => {}
                Some(before) => {
                    changed.push(format!("Changed {name} from {} to {value}", shown(before.value)));
                }
            }
        }
        let gone = old_tokens.keys().filter(|keys| !new_tokens.contains_key(*keys));
        let removed: Vec<_> =
            gone.map(|keys| format!("Removed {}", token_name(old, keys))).collect();
        let counts =
            [(added.len(), "added"), (changed.len(), "changed"), (removed.len(), "removed")];
        let listed = [changed, added, removed].concat();
        if (1..=MAX_LISTED).contains(&listed.len()) {
            return listed;
        }
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let counts: Vec<_> = counts.map(|(count, verb)| format!("{count} {verb}")).collect();
        let summary = match listed.len() {
            0 => "Changed the tokens’ themes, types or descriptions".to_owned(),
            _ => format!("Replaced the tokens: {}", counts.join(", ")),
        };
        let role_change = |role: &str| {
            let color = |of: &DesignSystem| of.color(&format!("{{color.semantic.{role}}}"));
            let (from, to) = (color(earlier)?.to_hex(), color(self)?.to_hex());
            (from != to).then(|| format!("The {role} colour went from {from} to {to}"))
        };
        let roles = ["primary", "secondary", "surface", "text"].into_iter().filter_map(role_change);
        [summary].into_iter().chain(roles).collect()
    }
}

/// A sentence from `say` for each member that was added, changed or removed. An absent one is null.
fn member_changes(
    plural: &str,
    old: &Json,
    new: &Json,
    say: fn(&str, &Json, &Json) -> String,
) -> Vec<String> {
    let changes: Vec<_> =
        differing_keys(old, new).map(|key| say(key, &old[key], &new[key])).collect();
    match changes.len() {
        ..=MAX_LISTED => changes,
        count => vec![format!("Changed {count} {plural}")],
    }
}

fn differing_keys<'a>(old: &'a Json, new: &'a Json) -> impl Iterator<Item = &'a str> {
    let keys = |object: &'a Json| object.as_object().into_iter().flat_map(|it| it.keys());
    let all = keys(new).chain(keys(old).filter(move |key| new.get(*key).is_none()));
    all.map(String::as_str).filter(move |key| !is_same(&old[*key], &new[*key]))
}

fn style(id: &str, old: &Json, new: &Json) -> String {
    if new.is_null() {
        return format!("Removed the project’s text style {id}");
    }
    let setting = |key: &str| {
        let word = STYLE_WORDS.iter().find(|(known, _)| *known == key).map_or(key, |it| it.1);
        match &new[key] {
            Json::Null => format!("the usual {word}"),
            Json::Bool(true) => word.to_owned(),
            Json::Bool(false) => format!("not {word}"),
            value => format!("{word} {}", shown(value)),
        }
    };
    let settings: Vec<_> = differing_keys(old, new).map(setting).collect();
    match settings.len() {
        0 => format!("Added the text style {id}"),
        _ => format!("Set the text style {id} to {}", settings.join(", ")),
    }
}

fn rule(_id: &str, old: &Json, new: &Json) -> String {
    let (verb, rule) = match (old, new) {
        (Json::Null, _) => ("Added", new),
        (_, Json::Null) => ("Removed", old),
        _ => ("Changed", new),
    };
    format!("{verb} the house rule “{}”", shown(&rule["label"]))
}
