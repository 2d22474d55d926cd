use easel_render::{Export, Format, RenderError};
use resvg::usvg::roxmltree;
use serde_json::json;

use crate::support::{Sketch, decode, poppler};

fn deck() -> Sketch {
    let text = |id: &str, frame: &str, x: u32, text: &str| json!({ "id": id, "frame": frame, "x": x, "w": 400, "h": 200, "fontSize": 30, "text": text });
    Sketch::new(json!({
        "pages": [{ "id": "page-1", "order": 0 }, { "id": "notes", "order": 1 }],
        "boxes": [
            { "id": "second", "kind": "frame", "x": 500, "w": 400, "h": 200, "order": 1, "bg": "#ffff00" },
            { "id": "first", "kind": "frame", "w": 400, "h": 200, "order": 0, "bg": "#00ffff" },
            { "id": "third", "kind": "frame", "w": 400, "h": 300, "pageId": "notes", "image": "quadrants.png" },
            { "id": "skipped", "kind": "frame", "x": 1000, "w": 400, "h": 200, "hidden": true },
            text("a", "first", 0, "The **office** staff’s café"),
            text("b", "second", 500, "Привет *world* 🎉"),
            text("c", "third", 0, "Appendix"),
            text("loose", "", 0, "Pasteboard"),
        ],
    }))
}

#[test]
fn a_pdf_has_a_page_for_each_artboard_and_its_text_can_be_read() {
    let text =
        String::from_utf8(poppler("pdftotext", &[], &deck().file(Format::Pdf), &["-"])).unwrap();
    let pages: Vec<String> = text
        .split_terminator('\x0c')
        .map(|page| page.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(pages, ["The office staff’s café", "Привет world 🎉", "Appendix"]);
}

#[test]
fn text_under_a_shadow_or_a_frosted_pane_is_in_the_pdf_once() {
    let rows = json!([{ "id": "t", "w": 400, "h": 100, "text": "Once", "shadow": "text" }, { "id": "pane", "w": 300, "h": 300, "bgBlur": 4 }]);
    let sketch = Sketch::on_board(rows);
    assert_eq!(
        String::from_utf8(poppler("pdftotext", &[], &sketch.file(Format::Pdf), &["-"]))
            .unwrap()
            .trim(),
        "Once"
    );
    assert_eq!(sketch.svg().matches(">Once<").count(), 1);
}

#[test]
fn one_artboard_is_cropped_to_itself_at_the_chosen_scale() {
    let deck = deck();
    let export =
        Export { artboard_id: Some("second".into()), scale: 0.5, ..Export::new(Format::Png) };
    let picture = decode(&deck.artwork().export(&export, &deck.images).unwrap());
    assert_eq!(
        (picture.dimensions(), picture[(0, 0)].0, picture[(199, 99)].0),
        ((200, 100), [255, 255, 0, 255], [255, 255, 0, 255])
    );
}

#[test]
fn the_gap_between_artboards_is_clear_in_a_png_and_white_in_a_jpeg() {
    let deck = deck();
    assert_eq!((deck.pixels().dimensions(), deck.pixels()[(450, 100)][3]), ((900, 200), 0));
    assert!(decode(&deck.file(Format::Jpeg))[(450, 100)].0.iter().all(|channel| *channel > 250));
}

#[test]
fn a_document_without_artboards_is_drawn_on_its_background() {
    let sketch = Sketch::new(
        json!({ "background": "#102030", "boxes": [{ "id": "a", "x": 1900, "w": 100, "h": 100, "bg": "red" }] }),
    );
    let picture = decode(
        &sketch
            .artwork()
            .export(&Export { scale: 0.1, ..Export::new(Format::Png) }, &sketch.images)
            .unwrap(),
    );
    assert_eq!(
        (picture.dimensions(), picture[(5, 5)].0, picture[(195, 5)].0),
        ((200, 108), [16, 32, 48, 255], [255, 0, 0, 255])
    );
}

#[test]
fn an_export_asks_only_for_the_pictures_that_it_shows() {
    let deck = deck();
    let needs = |export: Export| deck.artwork().export_images(&export).len();
    assert_eq!((needs(Export::new(Format::Png)), needs(Export::new(Format::Pdf))), (0, 1));
    assert_eq!(needs(Export { page_id: Some("notes".into()), ..Export::new(Format::Png) }), 1);
}

#[test]
fn a_thumbnail_shows_the_first_artboard() {
    let deck = deck();
    let picture = decode(&deck.artwork().thumbnail(100, &deck.images).unwrap());
    assert_eq!((picture.dimensions(), picture[(1, 1)].0), ((100, 50), [0, 255, 255, 255]));
}

#[test]
fn what_does_not_exist_is_named() {
    let deck = deck();
    let refusal = |export: Export| deck.artwork().export(&export, &deck.images).unwrap_err();
    assert_eq!(
        refusal(Export { artboard_id: Some("a".into()), ..Export::new(Format::Png) }),
        RenderError::UnknownArtboard("a".into())
    );
    assert_eq!(
        refusal(Export { page_id: Some("x".into()), ..Export::new(Format::Pdf) }),
        RenderError::UnknownPage("x".into())
    );
}

#[test]
fn text_stays_text_in_an_svg() {
    let hostile = "</text><script>alert(\"&amp;\")</script>]]>";
    let id = "\"><script>";
    let sketch = Sketch::on_board(
        json!([{ "id": id, "name": hostile, "font": hostile, "w": 800, "h": 90, "fontSize": 12, "text": hostile }]),
    );
    let fragment = &sketch.artwork().fragments([id], &Default::default())[0].svg;
    for svg in [sketch.svg(), format!("<svg>{fragment}</svg>")] {
        let xml = roxmltree::Document::parse(&svg).unwrap();
        assert!(xml.descendants().all(|node| !node.has_tag_name("script")));
        assert_eq!(
            xml.descendants()
                .filter(|node| node.has_tag_name("text"))
                .filter_map(|node| node.text())
                .collect::<String>(),
            hostile
        );
    }
}
