//! People and agents edit, suggest, reorder, undo, drop out and outlive restarts, all at once and from a seed.

use std::collections::BTreeMap;

use easel_room::{Decision, protocol::PlacedRow};
use futures_util::future::{join, join_all};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::support::*;

const PEOPLE: [&str; 3] = ["Owner", "Editor", "Reviewer"];
const SUGGESTER: &str = "S";

fn random_edit(random: &mut StdRng, ids: &[String], serial: &str) -> Value {
    let mut id = || ids.choose(random).cloned().unwrap_or_default();
    let (one, other) = (id(), id());
    let operation = match random.random_range(0..9) {
        0 => json!({ "op": "add", "layer": { "id": serial, "kind": "frame" } }),
        1 | 2 => json!({ "op": "add", "layer": { "id": serial, "frame": "slide" } }),
        3 => json!({ "op": "duplicate", "id": one, "newId": serial }),
        4 => json!({ "op": "remove", "id": one, "cascade": one != "slide" }),
        5 => json!({ "op": "reorder", "id": one, "beforeId": other }),
        6 => json!({ "op": "reparent", "id": one, "parentId": other }),
        7 => json!({ "op": "move", "id": one, "dx": random.random_range(-50..50) }),
        _ => return patch(&one, json!({ "name": serial })),
    };
    json!({ "layerOperations": [operation] })
}

async fn simulate(seed: u64) {
    let mut random = StdRng::seed_from_u64(seed);
    let mut studio = Studio::new().await;
    let first = studio.view().await;
    let mut tabs = join_all(PEOPLE.map(|name| studio.tab(name))).await;
    let mut acknowledged = Vec::new();
    for round in 0..30 {
        match random.random_range(0..10) {
            0 => {
                studio.restart().await;
                tabs = join_all(PEOPLE.map(|name| studio.tab(name))).await;
            }
            1 => tabs[round % 3] = studio.tab(PEOPLE[round % 3]).await,
            2 | 3 => {
                let waiting = studio
                    .rooms
                    .proposals(DOCUMENT)
                    .await
                    .unwrap()
                    .pop()
                    .map(|proposal| proposal.steps)
                    .unwrap_or_default();
                if let Some(step) = waiting.choose(&mut random) {
                    let decision = *[Decision::Accept, Decision::Accept, Decision::Reject]
                        .choose(&mut random)
                        .unwrap();
                    studio.settle(Some(vec![step.id]), decision).await.unwrap();
                }
            }
            _ => {}
        }
        let ids: Vec<String> = tabs[0].rows.keys().cloned().collect();
        let people = tabs.iter_mut().enumerate().map(|(index, tab)| {
            let edit = json!({ "t": "edit", "label": "Change", "edit": random_edit(&mut random, &ids, &format!("p{round}-{index}")) });
            tab.request([edit.clone(), edit.clone(), edit, json!({ "t": "undo" }), json!({ "t": "redo" })].choose(&mut random).unwrap().clone())
        });
        let people = join_all(people.collect::<Vec<_>>());
        let bots = ["A", "B", SUGGESTER].map(|label| {
            let serial = format!("{label}{round}");
            (
                label,
                if label == SUGGESTER { studio.suggester(label) } else { studio.agent(label) },
                with(random_edit(&mut random, &ids, &serial), json!({ "transactionId": serial })),
            )
        });
        let (_, receipts) =
            join(people, join_all(bots.iter().map(|(_, bot, edit)| bot.apply(edit.clone())))).await;
        acknowledged.extend(
            bots.into_iter()
                .zip(receipts)
                .filter_map(|((label, _, edit), receipt)| Some((label, edit, receipt.ok()?))),
        );
    }

    let last = studio.view().await;
    assert!(last.revision > 40, "seed {seed} made only {} steps", last.revision);
    let rows: BTreeMap<_, _> = last
        .document()
        .layers()
        .map(|layer| (layer.id().to_string(), json!(PlacedRow::new(layer, last.document()))))
        .collect();
    for tab in &mut tabs {
        while tab.revision < last.revision {
            tab.next("step").await;
        }
        assert_eq!(tab.rows, rows, "seed {seed}");
    }
    let suggested = studio.suggester(SUGGESTER).seat().await.unwrap().view();
    studio.restart().await;
    let reopened = studio.suggester(SUGGESTER).seat().await.unwrap().view();
    assert!(reopened.revision > last.revision, "seed {seed} suggested nothing");
    assert!(
        (reopened.revision, reopened.document()) == (suggested.revision, suggested.document()),
        "seed {seed}"
    );
    for (label, edit, receipt) in acknowledged {
        let again = studio.agent(label).apply(edit).await.unwrap();
        assert_eq!(
            (&again["replayed"], &again["revision"]),
            (&json!(true), &receipt["revision"]),
            "seed {seed}"
        );
    }
    assert!(studio.view().await.document() == last.document(), "seed {seed}");
    if studio.settle(None, Decision::Accept).await.is_ok() {
        assert!(
            studio.view().await.document() == suggested.document(),
            "seed {seed}: what is accepted is what the agent saw"
        );
    }
    studio.rooms.restore(DOCUMENT, person("Owner"), &*studio.access(), 1).await.unwrap();
    assert!(studio.view().await.document() == first.document(), "seed {seed}");
}

#[tokio::test(flavor = "multi_thread")]
async fn every_tab_converges_and_nothing_acknowledged_is_lost() {
    for seed in 0..6 {
        simulate(seed).await;
    }
}
