//! Runs, lists, fields and fitting.

use serde_json::{Value, json};

use super::support::{Sketch, Xml};

fn text(fields: Value) -> Xml {
    let mut row = json!({ "id": "text", "kind": "text", "w": 600, "h": 400, "fontSize": 40, "weight": "400" });
    row.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    Sketch::slide(json!([row])).export().slide(1).shape("text").clone()
}

#[test]
fn runs_keep_their_styles() {
    let shape = text(
        json!({ "text": "a **b** {italic u 60px #c00 font=\"Georgia\"|c} {@color.semantic.primary|d}" }),
    );
    assert_eq!(shape.words(), ["a ", "b", " ", "c", " ", "d"]);
    assert_eq!(shape.values("rPr", "b"), ["", "1", "", "", "", ""]);
    let runs = shape.all("rPr");
    assert_eq!(["sz", "i", "u"].map(|it| runs[3].attr(it)), ["3000", "1", "sng"]);
    assert_eq!(
        (runs[3].find("srgbClr").attr("val"), runs[3].find("latin").attr("typeface")),
        ("CC0000", "Georgia")
    );
    assert_eq!(
        (runs[5].find("schemeClr").attr("val"), runs[5].find("latin").attr("typeface")),
        ("accent1", "+mn-lt")
    );
}

#[test]
fn a_weight_is_named_as_its_face_is_installed() {
    let sketch = Sketch::slide(json!([
        { "id": "a", "kind": "text", "text": "a", "font": "display", "weight": "600" },
        { "id": "b", "kind": "text", "text": "b", "font": "Calibri", "weight": "600" },
        { "id": "c", "kind": "text", "text": "c {mono|d}", "font": "Brand Sans", "weight": "400" },
    ]));
    let fonts = ["Fraunces SemiBold", "Calibri", "Brand Sans", "JetBrains Mono"];
    assert_eq!(sketch.export().slide(1).values("latin", "typeface"), fonts);
    assert_eq!(
        sketch.plan().fonts,
        ["Brand Sans", "Calibri", "Fraunces SemiBold", "JetBrains Mono"]
    );
}

#[test]
fn lists_are_counted_as_they_are_written() {
    let shape =
        text(json!({ "text": "3. a\n    - b\n4. c\n{:numbering=(a)}1. d\n{:numbering=(a)}1. e" }));
    assert_eq!(shape.values("pPr", "lvl"), ["", "1", "", "", ""]);
    assert_eq!(shape.values("buChar", "char"), ["•"]);
    assert_eq!(
        shape.values("buAutoNum", "type"),
        ["arabicPeriod", "arabicPeriod", "alphaLcParenBoth"]
    );
    assert_eq!(shape.values("buAutoNum", "startAt"), ["3", "3", ""]);
    // PowerPoint would count this one as (b).
    assert_eq!(shape.words()[4..], ["(a)\t", "e"]);
    assert!(shape.values("pPr", "indent").iter().all(|it| it.starts_with('-')));
}

#[test]
fn boxes_shrink_and_hug_as_they_do_in_easel() {
    let shrunk = text(json!({ "text": "word ".repeat(200), "fitText": true }));
    let scale: u32 = shrunk.find("normAutofit").attr("fontScale").parse().unwrap();
    assert!((20_000..80_000).contains(&scale), "{scale}");
    let hugging = text(json!({ "text": "word", "w": "hug", "h": "hug" }));
    assert_eq!((hugging.find("bodyPr").attr("wrap"), hugging.all("spAutoFit").len()), ("none", 1));
    assert_eq!(
        text(json!({ "text": "word", "h": "hug", "layoutMinH": 300 })).all("noAutofit").len(),
        1
    );
}

#[test]
fn only_the_slides_own_number_is_a_field() {
    let shape = text(json!({ "text": "{=title}: **{=slide}** of {=slides}, \\{=slide}" }));
    assert_eq!(shape.words(), ["Plans: ", "1", " of 1, {=slide}"]);
    assert_eq!(
        (shape.values("fld", "type"), shape.find("fld").find("rPr").attr("b")),
        (vec!["slidenum"], "1")
    );
}

#[test]
fn text_stays_text() {
    let words = "</a:t>&amp;]]>\u{1}\u{ffff}_x0041_\u{b}\"'";
    let shape =
        text(json!({ "text": words, "plainText": true, "name": "<\"&\u{8}", "alt": "a\nb" }));
    assert_eq!(shape.words(), ["</a:t>&amp;]]> \u{fffd}_", "x0041_", "\"'"]);
    assert_eq!(shape.all("br").len(), 1);
    assert_eq!(["name", "descr"].map(|it| shape.find("cNvPr").attr(it)), ["<\"& ", "a\nb"]);
}
