//! Icons, QR codes, crops and descriptions.

use easel_render::Format;
use kurbo::{BezPath, Rect, Shape};
use serde_json::json;

use crate::support::{Sketch, decode, poppler, poppler_with_complaints, scanned, svg_pixels};

#[test]
fn every_icon_is_a_path_within_its_square() {
    assert!(easel_icons::all().len() > 1500);
    for icon in easel_icons::all() {
        let bounds =
            BezPath::from_svg(icon.path).unwrap_or_else(|_| panic!("{}", icon.name)).bounding_box();
        assert!(Rect::new(-1.0, -1.0, 25.0, 25.0).contains_rect(bounds), "{}", icon.name);
        assert!(easel_icons::named(icon.name).is_some_and(|found| found.name == icon.name));
    }
    for (word, name) in [("team", "users"), ("warning", "triangle-alert"), ("tick", "check")] {
        assert_eq!(easel_icons::search(word)[0].name, easel_icons::named(name).unwrap().name);
    }
    assert_eq!(easel_icons::search("").len(), easel_icons::all().len());
    assert_eq!(easel_icons::named("home").unwrap().name, "house");
}

#[test]
fn a_qr_code_scans_in_every_export_even_on_a_dark_ground() {
    let text = "https://example.com/menü?table=12";
    let sketch = Sketch::on_board(json!([
        { "id": "ground", "w": 800, "h": 600, "bg": "#101020" },
        { "id": "code", "qr": text, "x": 100, "y": 100, "w": 250, "h": 230 },
    ]));
    let page = poppler("pdftoppm", &["-png", "-singlefile"], &sketch.file(Format::Pdf), &[]);
    for pixels in [
        sketch.pixels(),
        decode(&sketch.file(Format::Jpeg)),
        svg_pixels(&sketch.svg()),
        decode(&page),
    ] {
        assert_eq!(scanned(&pixels), [text]);
    }
    let faint =
        Sketch::on_board(json!([{ "id": "code", "qr": text, "w": 200, "h": 200, "fg": "#ccc" }]));
    assert_eq!(faint.codes(), ["low-contrast"]);
}

#[test]
fn a_description_reaches_the_pdf_and_the_svg_beside_the_text() {
    let sketch = Sketch::on_board(json!([
        { "id": "words", "text": "Hello", "w": 400, "h": 80 },
        { "id": "photo", "image": "quadrants.png", "alt": "Red & <green>", "y": 100, "w": 160, "h": 80, "opacity": 50 },
        { "id": "secret", "image": "quadrants.png", "alt": "Covered", "y": 300, "w": 160, "h": 80 },
        { "id": "cover", "bg": "#000", "y": 290, "w": 200, "h": 100 },
    ]));
    let pdf = sketch.file(Format::Pdf);
    // Poppler complains of the flag `Suspects`, which is a boolean as the standard says.
    let (structure, _) = poppler_with_complaints("pdfinfo", &["-struct-text"], &pdf, &[]);
    let structure = String::from_utf8(structure).unwrap();
    assert!(structure.contains("Figure") && structure.contains("\"Hello\""), "{structure}");
    let (pdf, svg) = (String::from_utf8_lossy(&pdf), sketch.svg());
    assert!(
        pdf.contains("(Red & <green>)") && svg.contains(r#"aria-label="Red &amp; &lt;green&gt;""#)
    );
    assert!(!pdf.contains("Covered") && !svg.contains("Covered"));
}
