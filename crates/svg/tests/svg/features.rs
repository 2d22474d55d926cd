//! Each thing that an SVG can hold: what it becomes, what is reported, and that it looks the same.

use serde_json::json;

use crate::support::{
    RUNTIME, Sketch, assert_alike, bitmap, data_uri, differing, svg, typesetting,
};

const DEFINITIONS: &str = r##"<defs>
<linearGradient id="slope" x1=".1" y1=".2" x2=".8" y2="1.3"><stop stop-color="#f80"/><stop offset=".4" stop-color="#fff"/><stop offset="1" stop-color="#206"/></linearGradient>
<linearGradient id="fade"><stop stop-color="red"/><stop offset="1" stop-color="blue" stop-opacity="0"/></linearGradient>
<linearGradient id="stripes" href="#slope" x2=".3" y2=".2" spreadMethod="repeat"/>
<radialGradient id="glow"><stop stop-color="#ff0"/><stop offset="1" stop-color="#c00"/></radialGradient>
<radialGradient id="spot" href="#glow" cx=".2"/>
<pattern id="dots" width="10" height="10" patternUnits="userSpaceOnUse"><circle cx="5" cy="5" r="3" fill="url(#glow)"/></pattern>
<filter id="blur"><feGaussianBlur stdDeviation="2"/></filter>
<filter id="shadow" x="-.3" y="-.3" width="1.6" height="1.6"><feDropShadow dx="3" dy="5" stdDeviation="2" flood-color="#248" flood-opacity=".6"/></filter>
<mask id="half"><rect width="70" height="120" fill="#fff"/></mask>
<clipPath id="window"><rect x="40" y="30" width="100" height="60"/></clipPath>
<clipPath id="round"><circle cx="80" cy="60" r="40"/></clipPath>
<clipPath id="wedge"><path d="M20 20H150L20 110z"/></clipPath>
<marker id="tip" markerWidth="4" markerHeight="4" refX="2" refY="2" orient="auto"><path d="M0 0L4 2L0 4z"/></marker>
<marker id="cut" markerWidth="4" markerHeight="4" refX="2" refY="2" orient="auto"><circle cx="2" cy="2" r="2.5"/></marker>
<path id="arch" d="M20 90Q100 0 180 90"/></defs>"##;

/// The content, the layers that it becomes, and words of the one line of its report. A square follows each.
const CASES: &[(&str, &str, &str)] = &[
    (
        r##"<rect x="20" y="20" width="80" height="50" fill="#c33" stroke="#000" stroke-width="4"/>"##,
        "box",
        "",
    ),
    (
        r#"<rect x="20" y="20" width="80" height="50" rx="9" fill="none" stroke="red" stroke-width="6"/>"#,
        "rounded",
        "",
    ),
    (r#"<rect x="50" y="30" width="80" height="40" transform="rotate(110 90 50)"/>"#, "box", ""),
    (
        r#"<path d="M20 20h60v40H20z"/><circle cx="130" cy="60" r="30" fill="red" stroke="blue" stroke-width="8"/>"#,
        "box ellipse",
        "",
    ),
    (
        r#"<rect x="20.5" y="20.5" width="3" height="60"/><rect x="40" y="20" width="90" height="60" rx="30" ry="10"/>"#,
        "path path",
        "",
    ),
    (
        r#"<rect x="20" y="20" width="80" height="50" fill="red" stroke="blue" stroke-opacity=".5" stroke-width="10"/>"#,
        "path",
        "",
    ),
    (
        r#"<path d="M20 20h90v80H20zM40 40h40v30H40z" fill-rule="evenodd" transform="skewX(20)"/>"#,
        "path",
        "",
    ),
    (
        r#"<g fill="none" stroke="red" stroke-width="4"><path d="M20 20L60 90L100 20" stroke-dasharray="9 3 2"/><circle cx="140" cy="60" r="30" stroke-dasharray="8 5"/></g>"#,
        "path path",
        "",
    ),
    (
        r#"<path d="M30 30zM60 30h.01M20 80h90" stroke="red" stroke-width="12" stroke-linecap="round"/>"#,
        "path",
        "",
    ),
    (
        r#"<path d="M20 20L90 40L30 90z" fill="gold" stroke="red" stroke-width="10" paint-order="stroke"/>"#,
        "path path",
        "",
    ),
    (
        r##"<path d="M20 90L120 30" stroke="#000" stroke-width="4" marker-start="url(#cut)" marker-end="url(#tip)"/>"##,
        "path clip ellipse path",
        "",
    ),
    (
        r##"<rect x="10" y="20" width="80" height="60" fill="url(#slope)"/><path d="M100 20h70l-30 80z" fill="url(#slope)" transform="rotate(10 130 50)"/>"##,
        "box path",
        "",
    ),
    (
        r##"<rect x="10" y="20" width="80" height="60" fill="url(#fade)"/><ellipse cx="140" cy="60" rx="40" ry="25" fill="url(#glow)"/>"##,
        "box ellipse",
        "",
    ),
    (
        r#"<g opacity=".5"><circle cx="60" cy="60" r="40" fill="none" stroke="red" stroke-width="4"/><path d="M40 60l15 15l25-30z"/></g>"#,
        "ellipse path",
        "",
    ),
    (
        r##"<rect width="200" height="120" fill="gold"/><circle cx="60" cy="60" r="40" fill="#39f" style="mix-blend-mode:multiply"/>"##,
        "box ellipse",
        "",
    ),
    (
        r##"<g clip-path="url(#window)"><rect width="200" height="120" fill="gold"/><circle cx="50" cy="50" r="30"/><circle cx="110" cy="60" r="20"/></g>"##,
        "box clip ellipse ellipse",
        "",
    ),
    (r##"<rect x="10" y="10" width="90" height="70" clip-path="url(#round)"/>"##, "clip box", ""),
    (
        r#"<circle cx="10" cy="60" r="40"/><circle cx="-90" cy="60" r="40"/>"#,
        "clip ellipse",
        "outside",
    ),
    (
        r#"<image href="BITMAP" x="20" y="20" width="96" height="48" transform="matrix(-1 0 0 1 150 0)"/>"#,
        "png",
        "",
    ),
    (
        r#"<image href="BITMAP" x="20" y="20" width="60" height="60" preserveAspectRatio="xMidYMid slice"/>"#,
        "clip png",
        "",
    ),
    (
        r#"<text x="20.4" y="50.3" font-size="17.4" font-weight="bold">Wide *AV* 1. office</text>"#,
        "text",
        "",
    ),
    (
        r#"<text x="100" y="40" text-anchor="middle" font-family="Arial">One <tspan fill="red" font-style="italic">two</tspan><tspan x="100" dy="22" font-size="20">three</tspan></text>"#,
        "text",
        "",
    ),
    (
        r#"<text transform="translate(50 110) rotate(-70)" letter-spacing="2" font-family="monospace">Upward</text>"#,
        "text",
        "",
    ),
    (
        r#"<text y="50"><tspan x="10">Left</tspan><tspan x="120">Right</tspan></text>"#,
        "text text",
        "",
    ),
    (
        r##"<text font-size="20"><textPath href="#arch">Over the arch</textPath></text>"##,
        "path",
        "follow a path",
    ),
    (
        r#"<text x="10" y="50" transform="scale(2 1)">Wide</text>"#,
        "path",
        "(“Wide”), because text layers cannot be stretched",
    ),
    (r#"<text x="10 50 60 120" y="50">Gaps</text>"#, "path path path path", "same places"),
    (
        r##"<g transform="translate(9 4)" opacity=".6"><circle id="Moon" cx="60" cy="60" r="30" filter="url(#blur)"/></g>"##,
        "svg",
        "One part stays a picture (“Moon”), because layers cannot have an SVG filter",
    ),
    (r##"<circle cx="60" cy="60" r="40" mask="url(#half)"/>"##, "svg", "mask"),
    (r##"<circle cx="20" cy="60" r="40" fill="url(#dots)"/>"##, "svg", "pattern"),
    (
        r##"<g clip-path="url(#wedge)"><circle cx="90" cy="70" r="30"/><circle cx="50" cy="45" r="15" fill="red"/></g>"##,
        "svg ellipse",
        "clip",
    ),
    (
        r#"<g opacity=".5"><circle cx="50" cy="60" r="30"/><circle cx="150" cy="60" r="20"/><circle cx="80" cy="60" r="30" fill="red"/></g>"#,
        "ellipse svg",
        "opacity",
    ),
    (
        r##"<circle cx="50" cy="60" r="30" fill="red"/><circle cx="80" cy="60" r="30" fill="#39f" style="mix-blend-mode:screen"/>"##,
        "svg",
        "blend mode",
    ),
    (
        r#"<rect width="99" height="99" fill="red"/><circle cx="50" cy="50" r="30" fill="blue" style="mix-blend-mode:plus-lighter"/>"#,
        "svg",
        "blend mode",
    ),
    (
        r#"<path d="M10 20L50 90L70 20" fill="none" stroke="red" stroke-width="8" transform="scale(2 1)"/>"#,
        "svg",
        "stretched or skewed",
    ),
    (
        r#"<path d="M20 50L120 60L20 75" fill="none" stroke="red" stroke-width="8" stroke-miterlimit="10"/>"#,
        "svg",
        "sharp corners",
    ),
    (
        r##"<circle cx="50" cy="60" r="40" fill="url(#spot)"/><circle cx="140" cy="60" r="40" fill="url(#stripes)"/>"##,
        "svg svg",
        "2 parts stay pictures",
    ),
    (
        r##"<circle cx="60" cy="60" r="40" fill="none" stroke="url(#slope)" stroke-width="9"/>"##,
        "svg",
        "gradient as their stroke",
    ),
    (
        r#"<g style="display:none"><circle r="40"/></g><circle cx="60" cy="60" r="40"/>"#,
        "ellipse",
        "hidden",
    ),
    (r#"<a href="https://example.com"><circle cx="60" cy="60" r="40"/></a>"#, "ellipse", "links"),
    (
        r##"<rect x="50" y="30" width="80" height="50" fill="#fc0" filter="url(#shadow)"/>"##,
        "box",
        "",
    ),
    (
        r##"<path d="M0 0h40l-9 24z" transform="translate(70 35) rotate(30) scale(1.2)" fill="#fc0" opacity=".7" style="filter:drop-shadow(4px 2px 1px #248)"/>"##,
        "path",
        "",
    ),
    // The filter's region cuts this shadow off.
    (r##"<rect x="50" y="30" width="80" height="8" filter="url(#shadow)"/>"##, "svg", "filter"),
];

fn file_of(content: &str) -> String {
    let content = content.replace("BITMAP", &bitmap());
    svg(&format!(r#"{DEFINITIONS}{content}<rect x="184" y="104" width="14" height="14"/>"#))
}

fn check(cases: impl Iterator<Item = &'static (&'static str, &'static str, &'static str)>) {
    for (content, kinds, reported) in cases {
        let file = file_of(content);
        let mut sketch = Sketch::placing(&file, json!({}), &[]);
        let report = sketch.convert_unchanged(&file, content);
        assert_eq!(sketch.kinds(), format!("{kinds} box"), "{content}");
        assert_eq!(report.len(), usize::from(!reported.is_empty()), "{content}: {report:?}");
        assert!(report.concat().contains(reported), "{content}: {report:?}");
    }
}

#[test]
fn what_layers_can_express_becomes_layers() {
    check(CASES.iter().filter(|(.., reported)| reported.is_empty()));
}

#[test]
fn the_rest_looks_the_same_and_is_reported() {
    check(CASES.iter().filter(|(.., reported)| !reported.is_empty()));
}

#[test]
fn the_comparison_sees_a_shift_of_two_pixels_and_another_shade() {
    let drawn = |content| Sketch::placing(&svg(content), json!({}), &[]).pixels();
    let word = drawn(r#"<text x="20" y="50">Word</text>"#);
    assert!(differing(&word, &drawn(r#"<text x="22" y="50">Word</text>"#)) > 100);
    let grey = drawn(r##"<circle r="30" fill="#888"/>"##);
    assert!(differing(&grey, &drawn(r##"<circle r="30" fill="#999"/>"##)) > 100);
}

#[test]
fn an_imported_file_looks_like_its_picture_and_holds_a_bitmap_once() {
    let file = file_of(
        r##"<circle cx="10" cy="60" r="40" fill="url(#glow)"/><circle cx="90" cy="80" r="20" filter="url(#blur)"/>
        <image href="BITMAP" x="60" y="10" width="64" height="32"/><image href="BITMAP" x="130" y="10" width="64" height="32"/>"##,
    );
    let imported = RUNTIME.block_on(easel_svg::import(file.clone().into(), typesetting())).unwrap();
    assert_eq!(imported.values.to_string().matches("base64").count(), 2);
    let mut boxes = json!([imported.values["boxes"][0], {}]);
    boxes[1] = json!({ "id": "picture", "frame": boxes[0]["id"], "w": 200, "h": 120, "image": data_uri(file.as_bytes()) });
    let sketch = Sketch::new(imported.values);
    assert_eq!(sketch.kinds(), "ellipse svg png png box");
    assert_alike(&Sketch::new(json!({ "boxes": boxes })).pixels(), &sketch.pixels(), "import");
}

#[test]
fn too_many_shapes_are_refused_in_a_document_and_imported_as_a_picture() {
    let file = svg(&r#"<path d="M9 9h1v1z"/>"#.repeat(5001));
    let refusal = Sketch::placing(&file, json!({}), &[]).convert(&file).unwrap_err();
    assert!(refusal.message.contains("has 5001 shapes, and at most 5000"), "{}", refusal.message);
    let imported = RUNTIME.block_on(easel_svg::import(file.into(), typesetting())).unwrap();
    assert_eq!(imported.report, [refusal.message]);
    assert_eq!(Sketch::new(imported.values).kinds(), "svg");
}

#[test]
fn many_pictures_in_a_row_become_one() {
    let dot =
        |index| format!(r##"<circle cx="{}" cy="60" r="9" fill="url(#spot)"/>"##, 10 + 3 * index);
    let file = file_of(&(0..50).map(dot).collect::<String>());
    let mut sketch = Sketch::placing(&file, json!({}), &[]);
    sketch.convert_unchanged(&file, "many pictures");
    assert_eq!(sketch.kinds(), "svg box");
}

#[test]
fn groups_deeper_than_a_document_takes_still_convert() {
    let nested = |inner: String, level| {
        format!(r#"<g id="Level-{level}">{inner}<circle cx="{level}" cy="60" r="1"/></g>"#)
    };
    let file = svg(&(10..90).fold(String::new(), nested));
    let report = Sketch::placing(&file, json!({}), &[]).convert_unchanged(&file, "deep groups");
    assert!(report[0].contains("so many groups"), "{report:?}");
}
