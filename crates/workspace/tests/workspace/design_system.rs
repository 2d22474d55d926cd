//! Saving a design system: versions, and two managers at once.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::*;

fn colors(navy: &str, sun: &str) -> Value {
    json!({ "tokens": { "color": { "$type": "color", "navy": { "$value": navy }, "sun": { "$value": sun } } } })
}

async fn stored(studio: &Studio) -> Value {
    studio.owner.get(&studio.at("/design-system")).await.ok()["designSystem"].take()
}

#[tokio::test]
async fn two_managers_keep_each_others_changes_and_are_told_of_a_clash() {
    let studio = Studio::new().await;
    let (owner, manager) = (&studio.owner, studio.colleague("Manager", "manager").await);
    let at = |query: &str| studio.at(&format!("/design-system{query}"));
    assert_eq!(owner.put(&at(""), colors("#111111", "#222222")).await.ok()["version"], 1);

    owner.put(&at("?base=1"), colors("#000080", "#222222")).await.ok();
    manager.put(&at("?base=1"), colors("#111111", "#ffcc00")).await.ok();
    assert_holds(&stored(&studio).await, colors("#000080", "#ffcc00"));

    let clash = owner.put(&at("?base=2"), colors("#000080", "#ff0000")).await;
    assert_eq!(clash.refusal(), (409, "CONFLICT"));
    assert_eq!(
        clash.text_at("/error/message"),
        "Manager has changed color.sun (now #ffcc00) meanwhile, so this change was not saved."
    );
    let typo = owner.put(&at(""), colors("#000080", "rgb(255, 200, 0")).await;
    assert_eq!(typo.text_at("/error/pointer"), "/tokens/color/sun");
    assert_eq!(owner.put(&at("?base=9"), json!({})).await.status, 404);
    assert_holds(&stored(&studio).await, colors("#000080", "#ffcc00"));

    owner.put(&at("?base=1&force=1"), colors("#111111", "#ff0000")).await.ok();
    assert_holds(&stored(&studio).await, colors("#000080", "#ff0000"));
}

#[tokio::test]
async fn saves_that_arrive_together_all_stay() {
    let studio = Studio::new().await;
    let (path, base) = (studio.at("/design-system?base=0"), stored(&studio).await);
    let add_style = |n| {
        let styles = json!({ "textStyles": { format!("style-{n}"): { "basedOn": "body" } } });
        studio.owner.put(&path, with(base.clone(), styles))
    };
    for reply in join_all((0..6).map(add_style)).await {
        reply.ok();
    }
    assert_eq!(stored(&studio).await["textStyles"].as_object().unwrap().len(), 6);
}

#[tokio::test]
async fn versions_say_who_changed_what_and_going_back_is_one_more() {
    let studio = Studio::new().await;
    let (owner, manager) = (&studio.owner, studio.colleague("Manager", "manager").await);
    let path = studio.at("/design-system");
    owner.put(&path, colors("#111111", "#222222")).await.ok();
    manager.put(&path, colors("#000080", "#222222")).await.ok();
    assert_eq!(manager.put(&path, stored(&studio).await).await.ok()["version"], 2);
    owner.delete(&path).await.ok();

    let restored = owner.post(&format!("{path}/versions/2/restore"), json!({})).await.ok();
    assert_holds(&restored, json!({ "version": 4, "designSystem": colors("#000080", "#222222") }));
    let versions = owner.get(&format!("{path}/versions")).await.ok()["versions"].take();
    assert_eq!(column(&versions, "/createdByName"), json!(["Owner", "Owner", "Manager", "Owner"]));
    assert_eq!(column(&versions, "/restores"), json!([2, 0, null, null]));
    assert_eq!(versions[2]["changes"], json!(["Changed color.navy from #111111 to #000080"]));
}
