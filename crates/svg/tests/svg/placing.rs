//! The layers take the picture's place, whatever that is.

use serde_json::{Value, json};

use crate::support::{Sketch, svg};

fn logo() -> String {
    svg(r##"<filter id="blur"><feGaussianBlur stdDeviation="2"/></filter>
        <rect x="6" y="8" width="70" height="44" rx="8" fill="#c33"/><path d="M90 8h100l-30 44z" fill="#249"/>
        <circle cx="30" cy="88" r="22" filter="url(#blur)"/><text x="70" y="96" font-size="28">Easel</text>"##)
}

fn converted(fields: Value, others: &[Value]) -> Sketch {
    let mut sketch = Sketch::placing(&logo(), fields.clone(), others);
    sketch.convert_unchanged(&logo(), &fields.to_string());
    assert!(sketch.resolved().layer("picture").is_none());
    sketch
}

#[test]
fn the_layers_look_as_the_picture_did() {
    for (fields, kinds) in [
        (json!({ "w": 150, "h": 160, "imgpos": "left bottom" }), "rounded path svg text"),
        (json!({ "w": 150, "h": 150, "fit": "cover" }), "rounded path svg text clip"),
        (json!({ "w": 120, "h": 150, "fit": "fill" }), "path path svg path"),
        (json!({ "crop": { "x": 0.4, "y": 0.0, "w": 0.6, "h": 0.5 } }), "path"),
        (json!({ "rot": 90, "flipV": true }), "rounded path svg text"),
        (json!({ "rot": -25, "flipH": true }), "rounded path svg text"),
        (json!({ "opacity": 40, "blend": "multiply" }), "rounded path svg text"),
        (json!({ "shape": "ellipse" }), "clip rounded path svg text"),
        (
            json!({ "bg": "#fff", "stroke": "#000", "strokeW": 5, "rot": 90, "shadow": "box" }),
            "box rounded path svg text",
        ),
    ] {
        let mut found: Vec<_> =
            converted(fields.clone(), &[]).kinds().split(' ').map(str::to_owned).collect();
        let mut expected: Vec<_> = kinds.split(' ').collect();
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected, "{fields}");
    }
}

#[test]
fn the_group_has_the_pictures_name_parent_and_place_in_the_stack() {
    let member = |id: &str| json!({ "id": id, "frame": "board", "group": "outer", "x": 20, "y": 60, "w": 99, "h": 20, "bg": "gold" });
    let others = [
        json!({ "id": "outer", "kind": "group", "frame": "board" }),
        member("below"),
        json!({ "id": "above", "frame": "board", "x": 50, "y": 40, "w": 20, "h": 99, "bg": "#000" }),
    ];
    let sketch = converted(
        json!({ "group": "outer", "name": "Logo", "link": "https://example.com/" }),
        &others,
    );
    let group = &sketch.rows()[2];
    let found = ["id", "name", "group", "link"].map(|field| group[field].as_str().unwrap());
    assert_eq!(found, ["new", "Logo", "outer", "https://example.com/"]);
}

#[test]
fn a_picture_in_a_layout_keeps_its_slot() {
    for rot in [0, 90] {
        let item = |id: &str, order: i32| json!({ "id": id, "frame": "board", "layoutOwner": "row", "layoutOrder": order, "w": 20, "h": 30, "bg": "gold" });
        let row = json!({ "id": "row", "kind": "box", "frame": "board", "x": 10, "y": 40, "w": 240, "h": 140, "rot": rot, "layout": "flex" });
        let fields = json!({ "layoutOwner": "row", "layoutOrder": 1, "w": 150, "layoutH": "hug", "layoutMarginLeft": 10 });
        let sketch = converted(fields, &[row, item("first", 0), item("last", 2)]);
        let document = sketch.resolved();
        let items: Vec<_> = document.items("row").iter().map(|it| it.id().as_str()).collect();
        assert_eq!(items, ["first", "new-box", "last"]);
        assert_eq!(document.parent("new").unwrap().id().as_str(), "new-box");
    }
}

#[test]
fn a_connector_stays_attached() {
    let others = [
        json!({ "id": "start", "frame": "board", "x": 5, "y": 5, "w": 20, "h": 20, "bg": "gold" }),
        json!({ "id": "line", "kind": "path", "frame": "board", "bindStart": "start", "bindEnd": "picture", "stroke": "#000", "strokeW": 3 }),
    ];
    assert_eq!(converted(json!({}), &others).all("bindEnd"), ["new-box"]);
}

#[test]
fn what_would_change_its_look_is_refused_by_name() {
    let overlapping =
        svg(r#"<circle cx="50" cy="60" r="30"/><circle cx="80" cy="60" r="30" fill="red"/>"#);
    for (fields, words) in [
        (json!({ "shadow": "content" }), "lose its shadow"),
        (json!({ "blur": 4 }), "lose its blur"),
        (json!({ "opacity": 50 }), "set the picture's opacity to 100% first"),
        (json!({ "image": crate::support::bitmap() }), "Only an SVG"),
    ] {
        let refusal = Sketch::placing(&overlapping, fields, &[]).convert(&overlapping).unwrap_err();
        assert!(refusal.message.contains(words), "{}", refusal.message);
    }
}
