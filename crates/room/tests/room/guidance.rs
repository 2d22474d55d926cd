//! What agents are taught, done as it is written.

use easel_document::AUTHORING_GUIDANCE;
use easel_live::{DocumentTool, Method};
use serde_json::{Deserializer, Value, json};

use crate::support::*;

const SKILL: &str = include_str!("../../../../skills/easel/SKILL.md");

/// Each whole edit, operation and patch in the text, as an edit.
fn examples(mut text: &str) -> Vec<Value> {
    let mut edits = Vec::new();
    while let Some(start) = text.find('{') {
        text = &text[start..];
        let mut values = Deserializer::from_str(text).into_iter::<Value>();
        let Some(Ok(example)) = values.next() else {
            assert!(!text.starts_with("{\"") && !text.starts_with("{\n"), "not JSON: {text}");
            text = &text[1..];
            continue;
        };
        text = &text[values.byte_offset()..];
        if let Some(operations) = example.get("layerOperations") {
            let patches = example.get("layerPatches").cloned().unwrap_or(json!([]));
            edits.push(json!({ "layerOperations": operations, "layerPatches": patches }));
        } else if example.get("op").is_some() {
            edits.push(json!({ "layerOperations": [example] }));
        } else if example.get("set").is_some() {
            edits.push(json!({ "layerPatches": [example] }));
        }
    }
    edits
}

#[tokio::test]
async fn every_example_applies_in_turn_to_an_empty_document_without_warnings() {
    let description = json!(DocumentTool::Apply.definition("apply"))["description"].take();
    for (text, count) in [(AUTHORING_GUIDANCE, 10), (SKILL, 12), (description.as_str().unwrap(), 5)]
    {
        let studio = Studio::with_rows(json!([])).await;
        let (bot, edits) = (studio.agent("Bot"), examples(text));
        assert_eq!(edits.len(), count);
        for edit in edits {
            let receipt = bot.apply(edit.clone()).await.unwrap_or_else(|it| panic!("{it}: {edit}"));
            assert_eq!(receipt["warnings"], json!([]), "{edit}");
        }
    }
}

#[tokio::test]
async fn the_skill_names_every_master_with_its_roles() {
    let studio = Studio::with_rows(json!([])).await;
    let bot = studio.agent("Bot");
    bot.apply(json!({ "layerOperations": [{ "op": "masters" }] })).await.unwrap();
    let masters = object(bot.ask(Method::Context, json!({})).await.unwrap()["masters"].take());
    assert_eq!(masters.len(), 10);
    for (id, roles) in masters {
        let line = SKILL.lines().find(|line| line.contains(&format!("`{id}`"))).expect(&id);
        let listed = line.split('|').nth(2).unwrap().replace('`', "");
        let mut listed = Vec::from_iter(listed.split_whitespace());
        listed.sort_unstable();
        assert_eq!(listed.join(" "), roles, "{id}");
    }
}
