//! The tools that come with Easel.

use std::collections::HashSet;

use easel_document::Tools;
use serde_json::{Value, json};

use crate::support::{Sketch, picture, scanned};

fn tool(id: &str, inputs: Value) -> Sketch {
    Sketch::of_tool(&Tools::builtin().get(id).unwrap(), inputs, picture)
}

#[test]
fn tools_start_at_their_declared_size_and_without_warnings() {
    for declared in Tools::builtin().iter().filter(|tool| !tool.is_design()) {
        let sketch = tool(declared.id(), json!({}));
        let (rect, render) =
            (sketch.document.artboards().next().unwrap().rect(), &declared.manifest().render);
        assert_eq!(
            (rect.w, rect.h),
            (render.width.into(), render.height.into()),
            "{}",
            declared.id()
        );
        assert_eq!(sketch.artwork().all_warnings(), [], "{}", declared.id());
    }
}

#[test]
fn the_tools_use_all_fifteen_types_of_input() {
    let tools = Tools::builtin();
    let inputs =
        tools.iter().filter(|tool| !tool.is_design()).flat_map(|tool| &tool.manifest().inputs);
    assert_eq!(inputs.map(|input| json!(input.r#type)).collect::<HashSet<_>>().len(), 15);
}

#[test]
fn the_fullest_and_the_emptiest_inputs_have_no_warnings() {
    let words = |length: usize| "Many wide words ".repeat(30)[..length].to_owned();
    let link = |length: usize| format!("https://example.com/{}", "x".repeat(length - 20));
    let session = json!({ "time": "09:30:00", "title": words(100), "note": words(100) });
    let cases = [
        (
            "quote-card",
            json!({ "quote": words(400), "author": words(60), "role": words(80), "portrait": "quadrants.png", "color": "#ffe" }),
        ),
        (
            "quote-card",
            json!({ "quote": "Yes.", "author": "", "role": "", "color": "", "shape": "wide" }),
        ),
        (
            "event-badge",
            json!({ "name": words(60), "organisation": words(60), "event": words(60), "logo": "logo.svg", "link": link(200), "pass": "press" }),
        ),
        (
            "event-badge",
            json!({ "organisation": "", "event": "", "date": "", "link": "", "color": "" }),
        ),
        ("qr-code", json!({ "link": link(1000), "caption": words(80), "margin": 10 })),
        ("qr-code", json!({ "caption": "", "ink": "", "paper": "", "margin": 0 })),
        (
            "bar-chart",
            json!({ "size": { "w": 800, "h": 700 }, "data": { "columns": ["", ""], "rows": vec![json!([words(20), "1,250,000"]); 24] } }),
        ),
        ("bar-chart", json!({ "title": "", "color": "", "data": { "columns": [], "rows": [] } })),
        ("bar-chart", json!({ "data": { "columns": ["Only"], "rows": [["5"], [""]] } })),
        (
            "agenda",
            json!({ "title": words(80), "place": words(80), "sessions": vec![session; 14] }),
        ),
        ("agenda", json!({ "title": "", "starts": "", "ends": "", "place": "", "sessions": [{}] })),
    ];
    for (id, inputs) in cases {
        assert_eq!(tool(id, inputs.clone()).artwork().all_warnings(), [], "{id}: {inputs}");
    }
}

#[test]
fn the_bar_chart_sorts_numbers_as_spreadsheets_show_them_and_only_warns_of_the_rest() {
    let rows = json!([["A", "95"], ["Odd", "soon"], ["B", "1.250,50"], ["C", "0,125"], ["", ""]]);
    let chart = tool(
        "bar-chart",
        json!({ "title": "", "sorted": true, "data": { "columns": ["", ""], "rows": rows } }),
    );
    assert_eq!(chart.words(), ["B", "A", "C", "Odd", "1.250,50", "95", "0,125"]);
    assert_eq!(chart.codes(), ["not-a-number"]);
}

#[test]
fn the_bar_chart_takes_pasted_cells() {
    let words = |cells: &str| tool("bar-chart", json!({ "title": "", "data": cells })).words();
    assert_eq!(words("North\t120\nSouth\t80\n"), ["North", "South", "120", "80"]);
    assert_eq!(
        words("Region\tSales\n\"North\nand *isles*\"\t120"),
        ["Sales", "North and *isles*", "120"]
    );
}

#[test]
fn the_qr_code_scans() {
    let sketch = tool("qr-code", json!({ "link": "https://example.com/a" }));
    assert_eq!(scanned(&sketch.pixels()), ["https://example.com/a"]);
}

#[test]
fn what_a_person_types_is_neither_markup_nor_template() {
    let card = tool("quote-card", json!({ "quote": "**{{ 6 * 7 }}**" }));
    assert!(card.svg().contains(">**{{ 6 * 7 }}**<"));
}
