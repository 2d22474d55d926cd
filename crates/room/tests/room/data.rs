//! Several people and agents in one table.

use easel_live::Method;
use easel_room::Decision;
use serde_json::{Value, json};

use crate::support::*;

async fn studio_with_table() -> Studio {
    let studio = Studio::new().await;
    let rows = json!([["", "A", "B"], ["Jan", 1, 2], ["Feb", 3, 4]]);
    studio
        .agent("Maker")
        .apply(add(json!({ "id": "t", "$in": "slide", "data": rows })))
        .await
        .unwrap();
    studio
}

fn data(keys: Value) -> Value {
    json!({ "layerOperations": [with(json!({ "op": "data", "id": "t" }), keys)] })
}

fn set(row: Value, column: Value, value: i64) -> Value {
    data(json!({ "set": [{ "row": row, "column": column, "value": value }] }))
}

fn rearrange() -> Value {
    data(json!({ "insertRows": [{ "at": 1, "cells": ["Dec"] }], "moveColumns": [{ "from": "A" }] }))
}

#[tokio::test]
async fn two_people_edit_two_cells_while_rows_move_and_each_undoes_their_own() {
    let studio = studio_with_table().await;
    let (mut ann, mut bob) = (studio.tab("Owner").await, studio.tab("Bob").await);
    let ids = studio.row("t").await["dataIds"].take();
    let by_id = |row: usize, column: usize, value| {
        set(json!({ "id": ids["rows"][row] }), json!({ "id": ids["columns"][column] }), value)
    };
    ann.edit(by_id(1, 1, 10)).await;
    studio.tab("Cy").await.edit(rearrange()).await;
    bob.edit(by_id(2, 1, 30)).await;

    assert_eq!(
        studio.row("t").await["data"],
        json!([["", "B", "A"], ["Dec", "", ""], ["Jan", 2, 10], ["Feb", 4, 30]])
    );
    ann.undo().await;
    assert_eq!(studio.row("t").await["data"][2], json!(["Jan", 2, 1]));
    assert_eq!(studio.row("t").await["data"][3], json!(["Feb", 4, 30]));
    bob.undo().await;
    assert_eq!(
        studio.row("t").await["data"],
        json!([["", "B", "A"], ["Dec", "", ""], ["Jan", 2, 1], ["Feb", 4, 3]])
    );
}

#[tokio::test]
async fn a_table_is_pasted_as_it_was_read() {
    let studio = studio_with_table().await;
    let row = studio.row("t").await;
    studio.tab("Owner").await.edit(add(with(row.clone(), json!({ "id": "copy" })))).await;
    assert_eq!(studio.row("copy").await, with(row, json!({ "id": "copy" })));
}

#[tokio::test]
async fn a_merge_counts_rows_as_its_author_read_them_and_conflicts_only_in_the_same_cell() {
    let studio = studio_with_table().await;
    let mut tab = studio.tab("Owner").await;
    tab.edit(rearrange()).await;
    tab.edit(set("Jan".into(), "A".into(), 10)).await;
    let merging = |edit| with(edit, json!({ "ifRevision": "2", "onConflict": "merge" }));
    let bot = studio.agent("Bot");
    bot.apply(merging(set(2.into(), 1.into(), 30))).await.unwrap();
    bot.apply(merging(data(json!({ "insertRows": [{ "cells": ["Mar", 5, 6] }] })))).await.unwrap();
    let rows =
        json!([["", "B", "A"], ["Dec", "", ""], ["Jan", 2, 10], ["Feb", 4, 30], ["Mar", 6, 5]]);
    assert_eq!(studio.row("t").await["data"], rows);
    for edit in [
        set(1.into(), 1.into(), 0),
        data(json!({ "removeRows": ["Jan"] })),
        patch("t", json!({ "data": [["Jan"]] })),
    ] {
        let error = bot.apply(merging(edit)).await.unwrap_err();
        assert_eq!(error.details["conflicts"], json!([{ "layerId": "t", "field": "data" }]));
    }
}

#[tokio::test]
async fn suggested_cells_are_accepted_one_by_one_wherever_their_rows_have_gone() {
    let studio = studio_with_table().await;
    let bot = studio.suggester("Bot");
    bot.apply(set(1.into(), 1.into(), 10)).await.unwrap();
    bot.apply(data(json!({ "insertRows": [{ "at": "Feb", "cells": ["Mid", 7, 8] }] })))
        .await
        .unwrap();
    studio.tab("Owner").await.edit(rearrange()).await;
    studio.settle(Some(vec![2]), Decision::Accept).await.unwrap();
    let rows =
        json!([["", "B", "A"], ["Dec", "", ""], ["Jan", 2, 1], ["Mid", 8, 7], ["Feb", 4, 3]]);
    assert_eq!(studio.row("t").await["data"], rows);
    assert_eq!(bot.get(json!({ "ids": ["t"] })).await["rows"][0]["data"][2], json!(["Jan", 2, 10]));
}

#[tokio::test]
async fn a_chart_is_read_and_changed_in_few_bytes() {
    let studio = Studio::new().await;
    let bot = studio.agent("Bot");
    let months =
        (1..=12).map(|it| json!([format!("Month {it}"), 1200.5 * f64::from(it), 987 * it]));
    let rows: Vec<Value> = [json!(["", "Revenue", "Costs"])].into_iter().chain(months).collect();
    bot.apply(add(json!({ "id": "t", "$in": "slide", "chart": "line", "data": rows })))
        .await
        .unwrap();
    let read = bot.get(json!({ "ids": ["t"] })).await["rows"][0].take();
    assert!(read.to_string().len() < 2000 && read["dataIds"].is_null(), "{read}");

    let row = json!({ "insertRows": [{ "cells": ["Month 13", 15_000.5, 12_800] }] });
    for (edit, revision) in [(set("Month 3".into(), "Revenue".into(), 4000), "2"), (data(row), "3")]
    {
        let call = with(edit, json!({ "label": "Correct the figures", "ifRevision": revision }));
        assert!(call.to_string().len() < 300);
        assert_eq!(bot.apply(call).await.unwrap()["changedIds"], json!(["t"]));
    }
    let found = bot.ask(Method::Find, json!({ "query": "month 13" })).await.unwrap();
    assert_eq!(found["rows"][0]["id"], "t");
}

#[tokio::test]
async fn an_agent_finds_icons_by_their_sense_and_hears_of_the_nearest() {
    let studio = Studio::new().await;
    let bot = studio.agent("Bot");
    let found = bot.ask(Method::Find, json!({ "icons": "bicycle" })).await.unwrap();
    assert_eq!((&found["icons"][0], &found["rows"]), (&json!("person-cycling"), &json!([])));
    for (given, meant) in [("bicycle", "\"person-cycling\""), ("rockit", "\"rocket\"")] {
        let error = bot.apply(add(json!({ "id": "i", "icon": given }))).await.unwrap_err();
        assert!(error.message.contains(meant), "{}", error.message);
    }
}
