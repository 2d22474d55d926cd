//! Input locks: which of a tool's inputs the people in a group, and their agents, may change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

/// Stands for every input, or for every group.
const ANY: &str = "*";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct InputPolicy {
    /// The rules for each input's id, or for `*`. The first that names one of a person's groups decides.
    pub input_access: BTreeMap<String, Vec<InputRule>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct InputRule {
    /// `*` is everyone.
    pub groups: Vec<String>,
    pub level: InputLevel,
    /// What a locked or hidden input holds in the documents that these people create.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    /// The values that `choice` admits.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allow: Vec<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum InputLevel {
    Editable,
    Choice,
    Locked,
    Hidden,
}

/// The rules that bind one person.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InputLocks(BTreeMap<String, InputRule>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputDenial {
    #[error("An admin has locked this input.")]
    Locked,
    #[error("An admin has hidden this input.")]
    Hidden,
    #[error("An admin has limited this input to other values.")]
    NotAllowed,
}

impl InputDenial {
    pub fn code(self) -> &'static str {
        match self {
            Self::Locked => "INPUT_LOCKED",
            Self::Hidden => "INPUT_HIDDEN",
            Self::NotAllowed => "INPUT_NOT_ALLOWED",
        }
    }
}

impl InputPolicy {
    pub fn locks_for(self, groups: &[String]) -> InputLocks {
        let applies = |rule: &InputRule| rule.groups.iter().any(|group| group == ANY || groups.contains(group));
        let first_match = |(input, rules): (String, Vec<InputRule>)| Some((input, rules.into_iter().find(applies)?));
        InputLocks(self.input_access.into_iter().filter_map(first_match).collect())
    }
}

impl InputLocks {
    pub fn rule(&self, input: &str) -> Option<&InputRule> {
        self.0.get(input).or_else(|| self.0.get(ANY))
    }

    /// `value` is `None` for a change to a collection, such as Design's `boxes`.
    pub fn permit(&self, input: &str, value: Option<&Value>) -> Result<(), InputDenial> {
        let Some(rule) = self.rule(input) else { return Ok(()) };
        // JSON has one kind of number, so 2 and 2.0 are the same choice.
        let same = |a: &Value, b: &Value| a == b || a.as_f64().is_some_and(|a| b.as_f64() == Some(a));
        let is_allowed = |value| rule.allow.iter().any(|allowed| same(allowed, value));
        match rule.level {
            InputLevel::Editable => Ok(()),
            InputLevel::Choice if value.is_some_and(is_allowed) => Ok(()),
            InputLevel::Choice => Err(InputDenial::NotAllowed),
            InputLevel::Locked => Err(InputDenial::Locked),
            InputLevel::Hidden => Err(InputDenial::Hidden),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_inputs_own_first_matching_rule_wins_over_the_wildcard() {
        let policy: InputPolicy = serde_json::from_value(json!({ "inputAccess": {
            "*": [{ "groups": ["sales"], "level": "hidden" }],
            "size": [
                { "groups": ["brand"], "level": "editable" },
                { "groups": ["*"], "level": "choice", "allow": [2] },
            ],
        }}))
        .unwrap();
        let locks = |groups: &[&str]| policy.clone().locks_for(&groups.iter().map(|&g| g.into()).collect::<Vec<_>>());

        assert_eq!(locks(&["sales", "brand"]).permit("size", Some(&json!(3))), Ok(()));
        assert_eq!(locks(&["sales"]).permit("size", Some(&json!(2.0))), Ok(()));
        assert_eq!(locks(&[]).permit("size", Some(&json!(3))), Err(InputDenial::NotAllowed));
        assert_eq!(locks(&["sales"]).permit("boxes", None), Err(InputDenial::Hidden));
        assert_eq!(locks(&[]).permit("boxes", None), Ok(()));
    }
}
