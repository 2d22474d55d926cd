//! The templates and tools that come with Easel.

use std::collections::HashSet;

use easel_document::{Field, Template, Tools};
use serde_json::{Value, json};

use crate::support::{Sketch, picture};

fn tool(id: &str, inputs: Value) -> Sketch {
    Sketch::of_tool(&Tools::builtin().get(id).unwrap(), inputs, picture)
}

fn text_of<'a>(sketch: &'a Sketch, id: &str) -> &'a str {
    sketch.document.layer(id).unwrap().text(Field::Text)
}

#[test]
fn templates_have_no_warnings() {
    for template in Template::all() {
        assert_eq!(
            Sketch::new(template.values.clone()).artwork().all_warnings(),
            [],
            "{}",
            template.id
        );
    }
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
        ("bar-chart", json!({ "data": { "columns": ["Only"], "rows": [["labels"], [""]] } })),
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
fn bars_are_in_proportion_and_a_cell_that_is_no_number_says_so() {
    let rows = json!([["Loss", "-500"], ["Odd", "1,5"], ["Gain", "$1,000"], ["", ""]]);
    let chart =
        tool("bar-chart", json!({ "sorted": true, "data": { "columns": ["", ""], "rows": rows } }));
    assert_eq!(
        ["label-1", "value-2", "label-3"].map(|id| text_of(&chart, id)),
        ["Gain", "1,5 (not a number)", "Loss"]
    );
    let [gain, loss] = ["bar-1", "bar-3"].map(|id| chart.document.layer(id).unwrap().rect());
    assert!(
        (gain.w - 2.0 * loss.w).abs() < 1e-6 && (loss.x + loss.w - gain.x).abs() < 1e-6,
        "{gain:?} {loss:?}"
    );
    assert!(chart.document.layer("bar-2").is_none() && chart.document.layer("label-4").is_none());
}

#[test]
fn the_qr_code_is_drawn_square_for_square() {
    let code =
        qrcodegen::QrCode::encode_text("https://example.com/a", qrcodegen::QrCodeEcc::Medium)
            .unwrap();
    let sketch = tool("qr-code", json!({ "link": "https://example.com/a" }));
    let (rect, pixels) = (sketch.document.layer("code").unwrap().rect(), sketch.pixels());
    let middle = |start: f64, module: i32| {
        (start + (f64::from(module) + 0.5) * rect.w / f64::from(code.size())) as u32
    };
    for (x, y) in (0..code.size()).flat_map(|x| (0..code.size()).map(move |y| (x, y))) {
        assert_eq!(
            pixels[(middle(rect.x, x), middle(rect.y, y))][0] < 128,
            code.get_module(x, y),
            "{x}, {y}"
        );
    }
}

#[test]
fn what_a_person_types_is_neither_markup_nor_template() {
    let card = tool("quote-card", json!({ "quote": "**{{ 6 * 7 }}**" }));
    assert!(card.svg().contains(">**{{ 6 * 7 }}**<"));
}
