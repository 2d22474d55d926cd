//! One spelling for a JSON value, whatever the order of its keys.

use serde::{Serialize, Serializer};
use serde_json::Value;

/// Compact, with the keys sorted at every depth. Stored hashes depend on these very bytes.
pub fn sorted_json(value: &Value) -> String {
    serde_json::to_string(&Sorted(value)).expect("a JSON value can be written")
}

pub(crate) fn write_sorted(value: &Value, onto: &mut Vec<u8>) {
    serde_json::to_writer(onto, &Sorted(value)).expect("a JSON value can be written");
}

struct Sorted<'a>(&'a Value);

impl Serialize for Sorted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Object(object) => {
                let mut members: Vec<_> =
                    object.iter().map(|(key, value)| (key, Sorted(value))).collect();
                members.sort_unstable_by_key(|(key, _)| *key);
                serializer.collect_map(members)
            }
            Value::Array(items) => serializer.collect_seq(items.iter().map(Sorted)),
            scalar => scalar.serialize(serializer),
        }
    }
}
