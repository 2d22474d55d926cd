//! Joins two changes that were made to the same version.

use super::{is_same, shown, token_name, unused_key, value_of};
use crate::{DesignSystem, Refusal, keys::Object};
use serde_json::Value as Json;

const ALL_TOKENS: &str = "the tokens";

pub struct Merged {
    /// Holds our side of each clash.
    pub design_system: Result<DesignSystem, Refusal>,
    /// What both sides changed, each in its own way, in words for people.
    pub clashes: Vec<String>,
}

impl DesignSystem {
    /// Makes the change that leads from `base` to this design system, in `theirs`.
    pub fn merged(&self, base: &DesignSystem, theirs: &DesignSystem) -> Merged {
        let [base, mut ours, theirs] = [base, self, theirs].map(DesignSystem::comparable);
        rename_new_rules(&base["houseRules"], &mut ours["houseRules"], &theirs["houseRules"]);
        let mut merge = Merge {
            their_tokens: &theirs["tokens"],
            keys: vec![],
            clashes: vec![],
            lost_group: false,
        };
        let mut source = merge.value(Some(&base), Some(&ours), Some(&theirs)).unwrap_or_default();
        let rules = source["houseRules"].as_object().into_iter().flat_map(Object::values);
        source["houseRules"] = rules.cloned().collect();
        let mut design_system = DesignSystem::from_json(source.clone());
        // After an import, say, the two sides' tokens may not fit together. Then they clash as a whole.
        if merge.lost_group || design_system.is_err() {
            source["tokens"] = ours["tokens"].clone();
            source["theme"] = ours["theme"].clone();
            if let Ok(with_our_tokens) = DesignSystem::from_json(source) {
                design_system = Ok(with_our_tokens);
                merge.clashes.retain(|clash| clash != ALL_TOKENS);
                merge.clashes.insert(0, ALL_TOKENS.to_owned());
            }
        }
        merge.clashes.dedup();
        Merged { design_system, clashes: merge.clashes }
    }
}

/// Two people who each add a rule are offered the same id for it, and still mean two rules.
fn rename_new_rules(base: &Json, ours: &mut Json, theirs: &Json) {
    let rules = ours.as_object().cloned().unwrap_or_default();
    let mut renamed = Object::new();
    for (id, rule) in &rules {
        let (mut id, mut rule) = (id.clone(), rule.clone());
        if base.get(&id).is_none() && theirs.get(&id).is_some_and(|other| !is_same(other, &rule)) {
            id = unused_key(&id, |key| rules.contains_key(key) || theirs.get(key).is_some());
            rule["id"] = id.clone().into();
        }
        renamed.insert(id, rule);
    }
    *ours = renamed.into();
}

struct Merge<'a> {
    their_tokens: &'a Json,
    /// The way to the value in hand.
    keys: Vec<&'a str>,
    clashes: Vec<String>,
    /// One side has removed a group or a set in which the other has changed a token.
    lost_group: bool,
}

impl<'a> Merge<'a> {
    /// `None` is a key that is absent.
    fn value(
        &mut self,
        base: Option<&'a Json>,
        ours: Option<&'a Json>,
        theirs: Option<&'a Json>,
    ) -> Option<Json> {
        let agree = |a: Option<&Json>, b: Option<&Json>| match a.zip(b) {
            Some((a, b)) => is_same(a, b),
            None => a == b,
        };
        if agree(base, ours) || agree(ours, theirs) {
            return theirs.cloned();
        }
        let Some((our_parts, their_parts)) = self.parts(ours).zip(self.parts(theirs)) else {
            if !agree(base, theirs) {
                self.clashes.push(self.name(theirs, ours));
                self.lost_group |=
                    self.keys.first() == Some(&"tokens") && self.parts(ours.xor(theirs)).is_some();
            }
            return ours.cloned();
        };
        let added = our_parts.keys().filter(|key| !their_parts.contains_key(*key));
        let mut merged = Object::new();
        for key in their_parts.keys().chain(added) {
            self.keys.push(key);
            let base = base.and_then(|base| base.get(key));
            if let Some(value) = self.value(base, our_parts.get(key), their_parts.get(key)) {
                merged.insert(key.clone(), value);
            }
            self.keys.pop();
        }
        Some(merged.into())
    }

    /// The members that can change apart. A token and a rule have none: half of each side's would mean neither.
    fn parts(&self, value: Option<&'a Json>) -> Option<&'a Object> {
        let is_whole = value_of(value?).is_some() || matches!(self.keys[..], ["houseRules", _]);
        value?.as_object().filter(|_| !is_whole)
    }

    fn name(&self, theirs: Option<&Json>, ours: Option<&Json>) -> String {
        match &self.keys[..] {
            ["name"] => "the name".to_owned(),
            ["theme"] => "the theme".to_owned(),
            ["referenceWidth"] => "the reference width".to_owned(),
            ["textStyles", id, ..] => format!("the text style {id}"),
            ["houseRules", _] => {
                let label = theirs.or(ours).map(|rule| shown(&rule["label"]));
                format!("the house rule “{}”", label.unwrap_or_default())
            }
            ["tokens", keys @ ..] => match theirs.and_then(value_of) {
                Some(value) => {
                    format!("{} (now {})", token_name(self.their_tokens, keys), shown(value))
                }
                None => ALL_TOKENS.to_owned(),
            },
            _ => ALL_TOKENS.to_owned(),
        }
    }
}
