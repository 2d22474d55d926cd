//! Shapes, pictures, groups and connectors, and the layers that become pictures.

use serde_json::json;

use super::support::{Sketch, picture};

#[test]
fn a_border_stays_inside_its_shape() {
    let slide = Sketch::slide(json!([{ "id": "card", "x": 100, "y": 50, "w": 410, "h": 210, "shape": "rounded", "radius": 45,
        "bg": "{color.semantic.secondary}", "stroke": "#102030", "strokeW": 10, "opacity": 40, "rot": -90 }]))
    .export()
    .slide(1);
    let card = slide.shape("card");
    assert_eq!(
        (card.place(), card.find("xfrm").attr("rot")),
        ([105.0, 55.0, 400.0, 200.0], "16200000")
    );
    assert_eq!(
        (card.find("prstGeom").attr("prst"), card.find("gd").attr("fmla")),
        ("roundRect", "val 20000")
    );
    assert_eq!(
        (card.values("schemeClr", "val"), card.values("srgbClr", "val")),
        (vec!["accent2"], vec!["102030"])
    );
    assert_eq!(card.values("alpha", "val"), ["40000", "40000"]);
}

#[test]
fn a_gradient_keeps_its_stops_and_its_direction() {
    let rows = json!([{ "id": "a", "w": 90, "h": 90, "grad": "lin.srgb_180_ff0000-0_00ff00-30_0000ff-100" }]);
    let slide = Sketch::slide(rows).export().slide(1);
    assert_eq!(slide.values("gs", "pos"), ["0", "30000", "100000"]);
    assert_eq!(slide.find("lin").attr("ang"), "5400000");
}

#[test]
fn a_picture_is_stored_once_and_cut_by_its_fit() {
    let file = Sketch::slide(json!([
        { "id": "cover", "kind": "image", "image": "quadrants.png", "w": 200, "h": 200, "fit": "cover", "shape": "ellipse", "alt": "Four" },
        { "id": "contain", "kind": "image", "image": "quadrants.png", "w": 200, "h": 200 },
        { "id": "crop", "kind": "image", "image": "quadrants.png", "w": 200, "h": 200, "fit": "fill", "crop": { "x": 0.5, "h": 0.25 } },
        { "id": "logo", "kind": "image", "image": "logo.svg", "w": 200, "h": 200 },
    ]))
    .export();
    assert_eq!(file.names_in("ppt/media/"), ["image1.png", "image2.png", "image3.svg"]);
    assert_eq!(file.0["ppt/media/image1.png"], picture("quadrants.png").unwrap());
    let slide = file.slide(1);
    let cut = |id| ["l", "t", "r", "b"].map(|side| slide.shape(id).find("srcRect").attr(side));
    assert_eq!(
        (cut("cover"), cut("crop")),
        (["25000", "", "25000", ""], ["50000", "", "", "75000"])
    );
    let cover = slide.shape("cover");
    assert_eq!(
        (cover.find("prstGeom").attr("prst"), cover.find("cNvPr").attr("descr")),
        ("ellipse", "Four")
    );
    assert_eq!(slide.shape("contain").place(), [0.0, 50.0, 200.0, 100.0]);
    assert_eq!(slide.shape("logo").all("svgBlip").len(), 1);
}

#[test]
fn containers_and_layers_of_several_parts_are_groups() {
    let slide = Sketch::slide(json!([
        { "id": "card", "bg": "#eee", "$layout": { "direction": "row", "pad": 20 }, "$children": [
            { "id": "icon", "icon": "target", "w": 80, "h": 80 },
            { "id": "code", "qr": "https://example.com", "w": 200, "h": 200 },
            { "id": "secret", "kind": "text", "text": "Secret", "hidden": true },
        ] },
    ]))
    .export()
    .slide(1);
    let groups = slide.all("grpSp");
    assert_eq!(groups[0].values("origin", "id"), ["card", "icon", "code"]);
    assert_eq!((groups.len(), groups[1].all("sp").len()), (2, 2));
    assert_eq!(
        (slide.all("custGeom").len(), slide.all("pic").len(), slide.words().len()),
        (2, 0, 0)
    );
}

#[test]
fn connectors_are_attached_at_the_nearest_sites() {
    let slide = Sketch::slide(json!([
        { "id": "a", "x": 500, "y": 0, "w": 100, "h": 100, "bg": "#ccc" },
        { "id": "b", "x": 300, "y": 500, "w": 100, "h": 100, "bg": "#ccc", "shape": "ellipse" },
        { "id": "line", "kind": "path", "bindStart": "a", "bindEnd": "b", "route": "elbow", "stroke": "#000", "strokeW": 2, "headEnd": "triangle" },
    ]))
    .export()
    .slide(1);
    let (line, id) = (slide.shape("line"), |it| slide.shape(it).find("cNvPr").attr("id"));
    let end = |name| ["id", "idx"].map(|it| line.find(name).attr(it));
    assert_eq!((end("stCxn"), end("endCxn")), ([id("a"), "2"], [id("b"), "0"]));
    assert_eq!(
        (line.find("prstGeom").attr("prst"), line.find("tailEnd").attr("type")),
        ("bentConnector3", "triangle")
    );
    assert_eq!(["rot", "flipH", "flipV"].map(|it| line.find("xfrm").attr(it)), ["5400000", "", ""]);
    assert_eq!(line.place(), [250.0, 200.0, 400.0, 200.0]);
}

#[test]
fn just_the_layers_that_the_plan_names_become_pictures() {
    let sketch = Sketch::slide(json!([
        { "id": "ground", "w": 400, "h": 400, "bg": "#ff8000", "shadow": "box" },
        { "id": "blended", "w": 20, "h": 20, "bg": "#80ffff", "blend": "multiply" },
        { "id": "frosted", "w": 20, "h": 20, "bgBlur": 4 },
        { "id": "conic", "w": 20, "h": 20, "grad": "con_red_blue" },
        { "id": "masked", "kind": "text", "text": "Cut", "x": 350, "w": 100, "h": 60, "clip": "ground" },
        { "id": "inside", "w": 20, "h": 20, "bg": "#000", "clip": "ground" },
        { "id": "star", "kind": "path", "$d": "M50 0 79 90 2 35 98 35 21 90Z", "bg": "#000" },
        { "id": "ring", "kind": "path", "$d": "M0 0H90V90H0ZM30 30V60H60V30Z", "bg": "#000" },
    ]));
    let (file, plan) = (sketch.export(), sketch.plan());
    let (slide, expected) = (file.slide(1), ["blended", "frosted", "conic", "masked", "star"]);
    assert!(plan.pictures.iter().map(|it| &it.layer_id).eq(expected), "{plan:?}");
    assert!(slide.all("pic").iter().map(|it| it.find("origin").attr("id")).eq(expected));
    assert_eq!(slide.shape("masked").find("cNvPr").attr("descr"), "Cut");
    let blended = image::load_from_memory(&file.0["ppt/media/image1.png"]).unwrap().into_rgba8();
    assert_eq!(blended[(10, 10)].0, [0x80, 0x80, 0, 255]);
}

#[test]
fn an_arc_is_an_attached_connector_that_bows_to_its_side() {
    for (route, rotation, flip) in [("arc", "18900000", ""), ("arc-flip", "2700000", "1")] {
        let sketch = Sketch::slide(json!([
            { "id": "a", "x": 100, "y": 400, "w": 100, "h": 100, "bg": "#ccc" },
            { "id": "b", "x": 900, "y": 400, "w": 100, "h": 100, "bg": "#ccc" },
            { "id": "line", "kind": "path", "bindStart": "a", "bindEnd": "b", "route": route, "stroke": "#000", "strokeW": 2 },
        ]));
        let slide = sketch.export().slide(1);
        let line = slide.shape("line");
        assert_eq!(["stCxn", "endCxn"].map(|it| line.find(it).attr("idx")), ["3", "1"]);
        assert_eq!(line.find("prstGeom").attr("prst"), "curvedConnector2");
        assert_eq!(["rot", "flipV"].map(|it| line.find("xfrm").attr(it)), [rotation, flip]);
        assert_eq!(sketch.plan().notes, [""; 0]);
    }
}

#[test]
fn a_mask_that_cuts_only_a_line_is_kept() {
    let plan = Sketch::slide(json!([
        { "id": "mask", "x": 100, "y": 100, "w": 300, "h": 200, "hidden": true },
        { "id": "cut", "kind": "path", "$d": "M100 100H400V300", "stroke": "#000", "strokeW": 40, "clip": "mask" },
        { "id": "whole", "kind": "path", "$d": "M130 130H370V270", "stroke": "#000", "strokeW": 40, "clip": "mask" },
    ]))
    .plan();
    assert!(plan.pictures.iter().map(|it| &it.layer_id).eq(["cut"]), "{plan:?}");
    assert_eq!(plan.notes, [""; 0]);
}

#[test]
fn a_path_cuts_its_picture() {
    let slide = Sketch::slide(json!([
        { "id": "photo", "kind": "path", "$d": "M0 200 100 0 200 200Z", "image": "quadrants.png", "imageOnPath": true, "fit": "cover" },
    ]))
    .export()
    .slide(1);
    let photo = slide.shape("photo");
    assert_eq!((photo.name.as_str(), photo.all("custGeom").len()), ("pic", 1));
    assert_eq!(photo.find("srcRect").attr("l"), "25000");
}
