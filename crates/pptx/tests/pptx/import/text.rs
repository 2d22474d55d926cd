use easel_document::{Field, notation::markup};
use serde_json::json;

use super::file::*;

fn run(attributes: &str, properties: &str, words: &str) -> String {
    format!("<a:r><a:rPr {attributes}>{properties}</a:rPr><a:t>{words}</a:t></a:r>")
}

#[test]
fn the_usual_look_goes_on_the_layer_and_the_rest_in_runs() {
    let runs = [
        run(r#"sz="1200""#, "", "Mostly plain words, "),
        run(r#"sz="1200" b="1""#, "", "bold"),
        "<a:br><a:rPr sz=\"1200\"/></a:br>".to_owned(),
        run(r#"sz="2400" u="sng" baseline="30000""#, &solid(r#"<a:srgbClr val="C00000"/>"#), "red"),
    ];
    let body = format!(
        r#"<a:bodyPr lIns="0" anchor="b" wrap="none"/><a:p><a:pPr algn="r"/>{}</a:p>"#,
        runs.concat()
    );
    File::with_shapes(&text_box("Words", &body)).read().assert_row("Words", json!({
        "kind": "text", "text": "Mostly plain words, **bold**\u{b}{u sup 48px #c00000|red}", "fontSize": 24,
        "align": "right", "valign": "bottom", "wrapText": false, "pad": 0, "textInset": [8.52, 14.4, 5.88, 0],
    }));
}

#[test]
fn words_that_look_like_markup_stay_words() {
    let words = ["- 2*3 and **not bold** &lt;b&gt; &amp; {u|x}", "1. [a](#b)", "{=slide}"];
    let imported = File::with_shapes(&text_box("Words", &words.map(paragraph).concat())).read();
    let shown = markup::words(imported.resolved.layer("slide-1-1").unwrap().shown_text());
    let expected = "- 2*3 and **not bold** <b> & {u|x}\n1. [a](#b)\n{=slide}";
    assert_eq!(shown.replace('\u{2060}', ""), expected);
}

#[test]
fn a_slide_number_is_a_field_in_any_run() {
    let field = r#"<a:fld type="slidenum"><a:rPr u="sng"/><a:t>7</a:t></a:fld>"#;
    let body = format!("<a:p>{}{field}</a:p>{SLIDE_NUMBER}", run("", "", "Page "));
    let imported = File::with_shapes(&text_box("Words", &body)).read();
    let layer = imported.resolved.layer("slide-1-1").unwrap();
    assert!(layer.text(Field::Text).ends_with("{=slide}"));
    assert_eq!(layer.shown_text(), "Page {u|1}\n1");
}

#[test]
fn numbering_goes_on_past_deeper_items_and_starts_again_after_plain_ones() {
    let item = |level: u8, scheme: &str| {
        let start = 254_000 * (u32::from(level) + 1);
        let marker = format!(r#"<a:buAutoNum type="{scheme}"/>"#);
        format!(
            r#"<a:p><a:pPr lvl="{level}" marL="{start}" indent="-254000">{marker}</a:pPr>{}</a:p>"#,
            run("", "", "x")
        )
    };
    let (outer, inner) = (item(0, "arabicPeriod"), item(1, "alphaLcParenR"));
    let body = format!("{outer}{inner}{inner}{outer}{}{outer}", paragraph("y"));
    File::with_shapes(&text_box("List", &body)).read().assert_row(
        "List",
        json!({
            "text": "1. x\n    1. x\n    2. x\n2. x\ny\n1. x",
            "levels": "\nindent=40 first=-40\nindent=80 first=-40 numbering=a)",
        }),
    );
}

#[test]
fn links_lead_to_addresses_and_slides_but_not_to_files() {
    let link = |id: &str| run("", &format!(r#"<a:hlinkClick r:id="{id}"/>"#), id);
    let body = format!("<a:p>{}{}{}</a:p>", link("web"), link("slide"), link("disk"));
    let imported = File::with_shapes(&text_box("Links", &body))
        .relate(SLIDE, "web", "hyperlink", "https://example.com/a")
        .relate(SLIDE, "slide", "slide", "slide1.xml")
        .relate(SLIDE, "disk", "hyperlink", "file:///C:/plan.xlsx")
        .read();
    let text = "[{#0000ee|web}](https://example.com/a)[{#0000ee|slide}](#slide-1)disk";
    imported.assert_row("Links", json!({ "text": text }));
    assert!(imported.messages()[0].starts_with("The link to “file:///C:/plan.xlsx” was left out"));
}

#[test]
fn vertical_text_turns_by_itself_and_leaves_its_shape_upright() {
    let body = format!(r#"<p:txBody><a:bodyPr vert="vert270"/>{}</p:txBody>"#, paragraph("Up"));
    let filled = place(100, 100, 600, 200) + &solid(r#"<a:schemeClr val="accent1"/>"#);
    let imported = File::with_shapes(&shape("Tab", &filled, &body)).read();
    imported.assert_row(
        "slide-1-2",
        json!({ "group": "slide-1-1", "w": 600, "rot": null, "text": null }),
    );
    imported.assert_row(
        "slide-1-3",
        json!({ "x": 300, "y": -100, "w": 200, "h": 600, "rot": -90, "text": "Up" }),
    );
}
