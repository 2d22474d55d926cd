//! Input locks: which of a tool's inputs the people in a group, and their agents, may change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

const EVERYONE: &str = "*";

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

impl InputPolicy {
    /// For each input that has one, the rule that binds a person in these groups.
    pub fn rules_for(self, groups: &[String]) -> impl Iterator<Item = (String, InputRule)> {
        let applies = |rule: &InputRule| {
            rule.groups.iter().any(|group| group == EVERYONE || groups.contains(group))
        };
        self.input_access
            .into_iter()
            .filter_map(move |(input, rules)| Some((input, rules.into_iter().find(applies)?)))
    }
}
