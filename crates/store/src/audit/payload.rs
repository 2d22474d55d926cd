//! What an event says beyond its actor, action and subject.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::sorted_json::write_sorted;

/// Room for a tool call's payload.
const USUAL_MEMBERS: usize = 16;
const USUAL_BYTES: usize = 512;

/// A JSON object, kept as text because every call makes one and nothing reads it before it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Map<String, Value>", into = "Map<String, Value>")]
pub(super) struct Payload {
    text: Vec<u8>,
    /// In the order of their keys.
    members: Vec<Member>,
}

#[derive(Clone, Debug)]
struct Member {
    key: Range<usize>,
    /// `"key":value`
    json: Range<usize>,
}

impl Payload {
    pub fn new() -> Self {
        Self { text: Vec::with_capacity(USUAL_BYTES), members: Vec::with_capacity(USUAL_MEMBERS) }
    }

    pub fn set(&mut self, key: &str, value: &Value) {
        let Self { text, members } = self;
        let place = members.binary_search_by(|it| text[it.key.clone()].cmp(key.as_bytes()));
        let start = text.len();
        text.extend(key.as_bytes());
        serde_json::to_writer(&mut *text, key).expect("any text can be quoted");
        text.push(b':');
        write_sorted(value, text);
        let member = Member { key: start..start + key.len(), json: start + key.len()..text.len() };
        match place {
            Ok(index) => members[index] = member,
            Err(index) => members.insert(index, member),
        }
    }

    /// As [`sorted_json`](crate::sorted_json) would write it. `None` if it has no members.
    pub fn to_json(&self) -> Option<String> {
        let mut json = Vec::with_capacity(self.text.len());
        for member in &self.members {
            json.push(if json.is_empty() { b'{' } else { b',' });
            json.extend(&self.text[member.json.clone()]);
        }
        json.push(b'}');
        (!self.members.is_empty()).then(|| String::from_utf8(json).expect("JSON is UTF-8"))
    }
}

impl From<Map<String, Value>> for Payload {
    fn from(object: Map<String, Value>) -> Self {
        let mut payload = Self::new();
        object.iter().for_each(|(key, value)| payload.set(key, value));
        payload
    }
}

impl From<Payload> for Map<String, Value> {
    fn from(payload: Payload) -> Self {
        payload.to_json().and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn it_is_written_as_the_sorted_object_of_its_last_values() {
        let nested = json!({ "z": [{ "b": 1, "a": 2.5 }], "a": null });
        let members = [
            ("b", json!("first")),
            ("a\"", json!("é\n")),
            ("a#", nested),
            ("a", json!(1)),
            ("b", json!(true)),
        ];
        let (mut payload, mut object) = (Payload::new(), Map::new());
        assert_eq!(payload.to_json(), None);
        for (key, value) in members {
            payload.set(key, &value);
            object.insert(key.to_owned(), value);
        }
        let expected = Some(crate::sorted_json(&object.clone().into()));
        assert_eq!(payload.to_json(), expected);
        assert_eq!(json!(payload), Value::Object(object.clone()));
        assert_eq!(Payload::from(object).to_json(), expected);
    }
}
