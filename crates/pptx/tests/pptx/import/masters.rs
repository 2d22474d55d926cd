use easel_document::Field;
use serde_json::json;

use super::file::*;

#[test]
fn a_layout_is_a_master_whose_placeholders_hold_the_list_styles() {
    let imported = File::with_shapes("").read();
    imported.assert_row(
        "slide-1",
        json!({ "master": "layout-1", "w": 1920, "h": 1080, "dpi": 144, "bg": null }),
    );
    imported.assert_row("layout-1", json!({ "role": "master", "master": "master-1" }));
    imported
        .assert_row("master-1", json!({ "role": "master", "name": "Harbour", "bg": "#ffffff" }));
    imported.assert_row("title", json!({ "font": "Georgia", "fontSize": 80, "weight": "700", "w": 1720, "text": "Add a title" }));
    let levels = "\nindent=40 first=-40 bullet=●\nindent=80 first=-40 size=75% bullet=–";
    imported.assert_row("body", json!({ "font": "Calibri", "fontSize": 40, "levels": levels }));

    let theme = &imported.deck.theme;
    assert_eq!((theme.name.as_str(), theme.colors["accent1"].as_str()), ("Harbour", "#4472c4"));
    assert_eq!(theme.heading_font.as_deref(), Some("Georgia"));
    assert_eq!(imported.messages(), [""; 0]);
}

#[test]
fn a_layer_that_fills_a_placeholder_states_only_what_departs_from_it() {
    let items = paragraph("Boats") + r#"<a:p><a:pPr lvl="1"/><a:r><a:t>Ferries</a:t></a:r></a:p>"#;
    let title = r#"<a:p><a:r><a:rPr sz="3000" b="0"/><a:t>Fleet</a:t></a:r></a:p>"#;
    let shapes = placeholder(r#"idx="7""#, "", &items)
        + &placeholder(r#"type="ctrTitle""#, &place(100, 80, 1720, 150), title);
    let imported = File::with_shapes(&shapes).read();
    let body = json!({ "id": "slide-1-1", "kind": "text", "frame": "slide-1", "text": "- Boats\n    - Ferries", "role": "body" });
    assert_eq!(imported.row("body"), &body);
    imported.assert_row("title", json!({ "text": "Fleet", "y": 80, "x": null, "fontSize": 60, "weight": "400", "font": null }));
    imported.assert_row("slide-1", json!({ "name": "Fleet" }));
    assert_eq!(imported.resolved.layer("slide-1-2").unwrap().text(Field::Font), "Georgia");
}

#[test]
fn text_is_as_small_as_powerpoint_shrank_it() {
    let body = r#"<a:bodyPr><a:normAutofit fontScale="50000" lnSpcReduction="20000"/></a:bodyPr>"#;
    let shapes = placeholder(r#"idx="7""#, "", &(body.to_owned() + &paragraph("Boats")));
    let expected =
        json!({ "text": "- Boats", "fontSize": 20, "lineHeight": 0.96, "fitText": true });
    File::with_shapes(&shapes).read().assert_row("body", expected);
}

#[test]
fn a_slide_number_that_all_slides_show_moves_to_the_layout() {
    let number = placeholder(r#"type="sldNum" idx="9""#, "", SLIDE_NUMBER);
    let imported = File::with_shapes(&number).read();
    let numbers: Vec<_> = imported.rows().iter().filter(|row| row["text"] == "{=slide}").collect();
    assert_eq!(numbers.len(), 1);
    assert_eq!((&numbers[0]["frame"], &numbers[0]["role"]), (&json!("layout-1"), &json!(null)));

    let backdrop =
        shape("Photo", &(place(0, 0, 1920, 1080) + &solid(r#"<a:prstClr val="red"/>"#)), "");
    let covered = File::with_shapes(&(backdrop + &number)).read();
    covered.assert_row("slide-number", json!({ "frame": "slide-1", "text": "{=slide}" }));
    File::with_shapes("").read().assert_row("slide-number", json!({ "frame": "layout-1" }));
}

#[test]
fn a_slide_that_hides_or_recolours_its_masters_graphics_gets_a_layout_of_its_own() {
    let bare = File::with_slide(r#"showMasterSp="0""#, "", "").read();
    bare.assert_row("slide-1", json!({ "master": "layout-2" }));
    bare.assert_row("layout-2", json!({ "name": "Layout, without graphics", "master": null }));

    let map = r#"<p:clrMapOvr><a:overrideClrMapping bg1="dk1" tx1="lt1"/></p:clrMapOvr>"#;
    let dark = File::with_slide("", "", map).read();
    dark.assert_row("layout-2", json!({ "bg": "#000000", "master": null }));
    dark.assert_row("layout-2-1", json!({ "name": "Band", "bg": "#ffffff" }));
}

#[test]
fn a_slide_keeps_its_notes_and_stays_hidden() {
    let notes =
        placeholder(r#"type="body""#, "", &(paragraph("Smile") + &paragraph("*Then* go on")));
    let file = File::with_slide(r#"show="false""#, "", "")
        .xml("ppt/notes.xml", "p:notes", &format!("<p:cSld><p:spTree>{notes}</p:spTree></p:cSld>"))
        .relate(SLIDE, "notes", "notesSlide", "../notes.xml");
    file.read().assert_row("slide-1", json!({ "hidden": true, "notes": "Smile\n*Then* go on" }));
}

#[test]
fn a_template_says_that_it_is_one() {
    let kind = "application/vnd.openxmlformats-officedocument.presentationml.template.main+xml";
    let types = format!(r#"<Override PartName="/ppt/presentation.xml" ContentType="{kind}"/>"#);
    assert!(
        File::with_shapes("").xml("[Content_Types].xml", "Types", &types).read().deck.is_template
    );
    assert!(!File::with_shapes("").read().deck.is_template);
}

#[test]
fn the_strict_form_reads_as_the_transitional_one_does() {
    let half = |amount: &str, place: &str| {
        let color =
            format!(r#"<a:schemeClr val="accent1"><a:alpha val="{amount}"/></a:schemeClr>"#);
        File::with_shapes(&shape("Box", &(place.to_owned() + &solid(&color)), ""))
    };
    let mut strict = half(
        "50%",
        r#"<a:xfrm><a:off x="1in" y="36pt"/><a:ext cx="2.54cm" cy="25.4mm"/></a:xfrm>"#,
    );
    for bytes in strict.parts.values_mut() {
        let xml = String::from_utf8_lossy(bytes).replace("/2006/", "/");
        *bytes = xml.replace("schemas.openxmlformats.org", "purl.oclc.org/ooxml").into();
    }
    assert_eq!(strict.read().deck, half("50000", &place(144, 72, 144, 144)).read().deck);
}

#[test]
fn a_layouts_id_says_what_it_is_for() {
    let mut file = File::with_shapes("");
    let is_layout =
        |bytes: &&mut Vec<u8>| String::from_utf8_lossy(bytes).contains("</p:sldLayout>");
    let layout = file.parts.values_mut().find(is_layout).unwrap();
    let named = r#"<p:cSld name="Title, Text &amp; 2 Bilder">"#;
    *layout = String::from_utf8_lossy(layout).replace("<p:cSld>", named).into_bytes();
    file.read().assert_row("slide-1", json!({ "master": "layout-1-title-text-2-bilder" }));
}
