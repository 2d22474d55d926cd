//! What a client says about itself and its model. It is a label and never a credential.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::family;

const CLIENT_INFO_KEY: &str = "io.modelcontextprotocol/clientInfo";
const AGENT_KEY: &str = "tools.lolly/agent";
const MAX_LABEL_CHARS: usize = 120;
const MAX_VERSION_CHARS: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ClientReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    pub family: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model_family: Option<String>,
    /// Always `client-reported`.
    pub source: String,
}

impl ClientReport {
    /// Builds a report from `{name, title, version}` and `{model, provider}`, keeping only bounded
    /// plain text. With neither a name nor a model there is nothing to report.
    pub fn new(client: &Value, agent: &Value) -> Option<Self> {
        let name = label(&client["name"], MAX_LABEL_CHARS);
        let model = label(&agent["model"], MAX_LABEL_CHARS);
        name.as_ref().or(model.as_ref())?;
        let provider = model.as_ref().and(label(&agent["provider"], MAX_LABEL_CHARS));
        Some(Self {
            title: name.as_ref().and(label(&client["title"], MAX_LABEL_CHARS)),
            version: name.as_ref().and(label(&client["version"], MAX_VERSION_CHARS)),
            family: family::of_client(name.as_deref()).to_owned(),
            model_family: model
                .as_deref()
                .map(|model| family::of_model(model, provider.as_deref()).to_owned()),
            source: "client-reported".to_owned(),
            name,
            model,
            provider,
        })
    }

    /// Reads a request's `_meta`. What it leaves out is taken from the client's `introduction`.
    pub fn from_meta(meta: &Value, introduction: Option<&Self>) -> Option<Self> {
        let earlier = introduction.map(Self::to_meta).unwrap_or_default();
        let part = |key| meta.get(key).or(earlier.get(key)).unwrap_or(&Value::Null);
        Self::new(part(CLIENT_INFO_KEY), part(AGENT_KEY))
    }

    pub(crate) fn from_initialize(params: &Value) -> Option<Self> {
        let meta = &params["_meta"];
        Self::new(params.get("clientInfo").unwrap_or(&meta[CLIENT_INFO_KEY]), &meta[AGENT_KEY])
    }

    /// The `_meta` members from which [`from_meta`](Self::from_meta) reads this report back.
    pub fn to_meta(&self) -> Map<String, Value> {
        let client = json!({ "name": self.name, "title": self.title, "version": self.version });
        let agent = json!({ "model": self.model, "provider": self.provider });
        Map::from_iter([(CLIENT_INFO_KEY.to_owned(), client), (AGENT_KEY.to_owned(), agent)])
    }
}

fn label(value: &Value, max_chars: usize) -> Option<String> {
    let visible: String =
        value.as_str()?.chars().filter(|&c| !c.is_control() && !is_bidi_control(c)).collect();
    let cut: String = visible.trim().chars().take(max_chars).collect();
    (!cut.is_empty()).then(|| cut.trim_end().to_owned())
}

fn is_bidi_control(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
