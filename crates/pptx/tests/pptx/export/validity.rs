//! Exports against Microsoft's Open XML SDK, which `scripts/install-test-tools` fetches.

use std::{path::Path, process::Command};

use easel_document::Template;
use easel_pptx::Options;
use serde_json::json;

use super::support::Sketch;

#[track_caller]
pub fn assert_valid(sketch: &Sketch) {
    let file = tempfile::Builder::new().suffix(".pptx").tempfile().unwrap();
    let options = Options { title: Some("<Plans>".into()), ..Options::default() };
    std::fs::write(&file, sketch.bytes(&options)).unwrap();
    let fetched = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../target/ooxml-validator/node_modules/.bin/ooxml-validator");
    let program = if fetched.exists() { &fetched } else { Path::new("ooxml-validator") };
    let run = Command::new(program).arg(file.path()).output();
    let output = run.expect("scripts/install-test-tools installs the validator");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
    );
}

#[test]
fn the_starter_deck_is_valid() {
    assert_valid(&Sketch::new(Template::starter().values.clone()));
}

#[test]
fn values_at_the_ends_of_their_ranges_are_valid() {
    let text = "{:before=99999 indent=99999 first=-99999 markerSize=1000% line=9}- [a](#tiny) {1px sup|b}\n999. c\n0. d";
    assert_valid(&Sketch::new(json!([
        { "id": "tiny", "$artboard": true, "w": 400, "h": 1, "dpi": 2400, "notes": "\u{0}", "stroke": "#000", "strokeW": 400, "$children": [
            { "id": "far", "kind": "text", "x": -9e6, "w": 9e6, "h": 1, "fontSize": 10_000, "tracking": 400, "text": text, "shadow": "text", "fitText": true },
            { "id": "line", "kind": "path", "$d": "M0 0Q9 9 20 0", "stroke": "#000", "strokeW": 400, "strokeDashArray": "0 0.1 900", "headEnd": "open" },
            { "id": "link", "kind": "path", "bindStart": "far", "bindEnd": "line", "route": "curved", "stroke": "#000", "strokeW": 1, "text": "Label" },
            { "id": "logo", "kind": "image", "image": "logo.svg", "w": 1, "h": 1, "opacity": 50, "stroke": "#000", "strokeW": 9, "shadow": "depth" },
        ] },
        { "id": "photo", "$artboard": true, "x": 900, "w": 40, "h": 90, "image": "quadrants.webp", "grad": "rad_red_blue", "hidden": true },
    ])));
}
