use std::io::Cursor;

use easel_document::notation::path;
use easel_pptx::Pictures;
use kurbo::Shape;
use serde_json::json;

use super::file::*;

const BLUE: &str = r#"<a:solidFill><a:schemeClr val="accent1"/></a:solidFill>"#;

fn preset(name: &str) -> String {
    format!(r#"<a:prstGeom prst="{name}"/>"#)
}

#[test]
fn colours_are_read_in_every_form_with_their_modifiers() {
    for (color, expected) in [
        (r#"<a:schemeClr val="accent1"><a:lumMod val="75000"/></a:schemeClr>"#, "#2f5597"),
        (
            r#"<a:schemeClr val="tx1"><a:lumMod val="65000"/><a:lumOff val="35000"/></a:schemeClr>"#,
            "#595959",
        ),
        (r#"<a:srgbClr val="FF0000"><a:alpha val="0"/></a:srgbClr>"#, "#ff000000"),
        (r#"<a:prstClr val="dkSlateGray"/>"#, "#2f4f4f"),
        (r#"<a:hslClr hue="7200000" sat="100%" lum="50%"/>"#, "#00ff00"),
        (r#"<a:scrgbClr r="100000" g="21586" b="0"/>"#, "#ff8000"),
    ] {
        let imported = File::with_shapes(&shape("Box", &solid(color), "")).read();
        imported.assert_row("Box", json!({ "bg": expected }));
    }
}

#[test]
fn a_themed_shape_grows_by_half_of_its_line() {
    let style = r#"<p:style><a:lnRef idx="1"><a:prstClr val="black"/></a:lnRef>
        <a:fillRef idx="1"><a:schemeClr val="accent1"/></a:fillRef></p:style>"#;
    let effects = r#"<a:ln><a:prstDash val="dash"/></a:ln>
        <a:effectLst><a:outerShdw blurRad="63500" dist="38100" dir="5400000"><a:prstClr val="red"/></a:outerShdw></a:effectLst>"#;
    let properties = place(100, 100, 600, 300) + &preset("roundRect") + effects;
    File::with_shapes(&shape("Card", &properties, style)).read().assert_row("Card", json!({
        "kind": "box", "x": 98, "w": 604, "shape": "rounded", "radius": 52, "bg": "#4472c4",
        "stroke": "#000000", "strokeW": 4, "strokeDashArray": "16 12", "shadow": "box", "shadowY": 6, "shadowBlur": 10,
    }));
}

#[test]
fn a_preset_is_a_path_with_its_gradient_and_its_text_rectangle() {
    let gradient = r#"<a:gradFill><a:gsLst><a:gs pos="100000"><a:prstClr val="blue"/></a:gs>
        <a:gs pos="0"><a:prstClr val="red"/></a:gs></a:gsLst><a:lin ang="5400000"/></a:gradFill>"#;
    let body = format!(
        r#"<p:txBody><a:bodyPr lIns="0" tIns="0" rIns="0" bIns="0"/>{}</p:txBody>"#,
        paragraph("Go")
    );
    let properties = place(0, 0, 400, 200) + &preset("rtTriangle") + gradient;
    File::with_shapes(&shape("Ramp", &properties, &body)).read().assert_row("Ramp", json!({
        "path": "1!line!1_0!1_0!0_1!1", "grad": "lin.srgb_180_ff0000-0_0000ff-100", "gradOnPath": true,
        "text": "Go", "textInset": [118.65, 166.67, 14.69, 33.33],
    }));
}

#[test]
fn an_arc_ends_where_its_angle_points() {
    let geometry = r#"<a:custGeom><a:gdLst><a:gd name="eighth" fmla="*/ cd4 1 2"/></a:gdLst><a:pathLst><a:path>
        <a:moveTo><a:pt x="r" y="vc"/></a:moveTo><a:arcTo wR="wd2" hR="hd2" stAng="0" swAng="eighth"/>
        </a:path></a:pathLst></a:custGeom>"#;
    let imported =
        File::with_shapes(&shape("Arc", &(place(0, 0, 400, 200) + geometry + BLUE), "")).read();
    let contours = path::parse(imported.row("Arc")["path"].as_str().unwrap()).unwrap();
    let bounds = path::outline(&contours, 400.0, 200.0).bounding_box();
    assert_eq!((bounds.x0.round(), bounds.y1.round()), (289.0, 189.0));
}

#[test]
fn a_group_scales_turns_and_flips_its_members() {
    let member = shape("Member", &(place(10, 10, 10, 20) + "<a:grpFill/>"), "");
    let inner = extent(10, 10, 40, 20).replace("a:off", "a:chOff").replace("a:ext", "a:chExt");
    let transform = format!(
        r#"<a:xfrm rot="5400000" flipH="1">{}{inner}</a:xfrm>"#,
        extent(300, 400, 400, 100)
    );
    let group = format!("<p:grpSp><p:grpSpPr>{transform}{BLUE}</p:grpSpPr>{member}</p:grpSp>");
    File::with_shapes(&group).read().assert_row("Member", json!({
        "group": "slide-1-1", "x": 450, "y": 550, "w": 100, "h": 100, "rot": 90, "flipH": true, "bg": "#4472c4",
    }));
}

#[test]
fn a_connector_is_attached_unless_that_would_change_its_course() {
    let file = |kind: &str, course: String| {
        let line = format!(r#"<a:ln>{BLUE}<a:tailEnd type="triangle"/></a:ln>"#);
        let connector = format!(
            r#"<p:cxnSp><p:nvCxnSpPr><p:cNvPr name="Arrow"/><p:cNvCxnSpPr><a:stCxn id="A"/><a:endCxn id="B"/></p:cNvCxnSpPr></p:nvCxnSpPr>
            <p:spPr>{course}{}{line}</p:spPr></p:cxnSp>"#,
            preset(kind)
        );
        let ends =
            shape("A", &place(0, 0, 200, 100), "") + &shape("B", &place(600, 300, 200, 100), "");
        File::with_shapes(&(connector + &ends)).read()
    };
    let expected = json!({ "bindStart": "slide-1-2", "bindEnd": "slide-1-3", "route": "elbow-h", "headEnd": "triangle" });
    file("bentConnector3", place(200, 50, 400, 300)).assert_row("Arrow", expected);

    let corner = file("bentConnector2", place(200, 50, 500, 250));
    corner.assert_row("Arrow", json!({ "bindStart": null, "path": "1!line!0_0!0_1!0_1!1" }));
    assert!(corner.messages()[0].contains("not attached"));
}

#[test]
fn a_picture_keeps_its_crop_and_description_and_prefers_its_svg() {
    let cropped = r#"<a:blip r:embed="bitmap"/><a:srcRect l="25000" b="10000"/><a:stretch/>"#;
    let padded = r#"<a:blip r:embed="bitmap"><a:extLst><a:ext><svgBlip r:embed="svg"/></a:ext></a:extLst></a:blip><a:srcRect l="-100000"/>"#;
    let file = File::with_shapes(&(picture("Photo", "", cropped) + &picture("Logo", "", padded)))
        .picture("bitmap", "One.png", PNG)
        .picture("svg", "two.svg", b"<svg/>");
    let imported = file.read();
    imported.assert_row("Photo", json!({ "kind": "image", "alt": "A harbour", "crop": { "x": 0.25, "y": 0.0, "w": 0.75, "h": 0.9 } }));
    imported.assert_row(
        "Logo",
        json!({ "image": "ppt/media/two.svg", "x": 300, "w": 200, "crop": null }),
    );
    let name = imported.row("Photo")["image"].as_str().unwrap();
    assert_eq!(Pictures::open(Cursor::new(file.bytes())).unwrap().read(name).unwrap(), PNG);
}

#[test]
fn smart_art_is_its_stored_drawing() {
    let step = shape(
        "Step",
        &(place(10, 20, 100, 50) + BLUE),
        &format!("<p:txBody>{}</p:txBody>", paragraph("Plan")),
    );
    let file = File::with_shapes(&graphic_frame("Process", "diagram", r#"<relIds r:dm="model"/>"#))
        .xml(
            "ppt/model.xml",
            "dataModel",
            r#"<extLst><a:ext><dataModelExt relId="drawing"/></a:ext></extLst>"#,
        )
        .xml("ppt/drawing.xml", "drawing", &format!("<spTree>{step}</spTree>"))
        .relate(SLIDE, "model", "diagramData", "../model.xml")
        .relate(SLIDE, "drawing", "diagramDrawing", "../drawing.xml");
    let imported = file.read();
    imported.assert_row("Process", json!({ "kind": "group", "id": "slide-1-1" }));
    imported
        .assert_row("Step", json!({ "group": "slide-1-1", "x": 210, "y": 320, "text": "Plan" }));
}

#[test]
fn a_picture_is_cut_to_its_shape() {
    let cut = picture("Photo", "", r#"<a:blip r:embed="bitmap"/>"#)
        .replace("</p:spPr>", &(preset("diamond") + "</p:spPr>"));
    let imported = File::with_shapes(&cut).picture("bitmap", "one.png", PNG).read();
    let path = "1!line!1_0!0.5_0.5!0_1!0.5_0.5!1";
    imported.assert_row("Photo", json!({ "kind": "image", "imageOnPath": true, "path": path }));
}

#[test]
fn tiles_and_changes_of_colour_become_a_new_picture() {
    let halves =
        image::RgbImage::from_fn(20, 20, |x, _| image::Rgb([if x < 10 { 0 } else { 255 }; 3]));
    let mut png = Cursor::new(Vec::new());
    halves.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let fill = r#"<a:blip r:embed="bitmap"><a:duotone><a:schemeClr val="accent1"/><a:prstClr val="red"/></a:duotone></a:blip>
        <a:tile sx="200000" sy="200000" flip="x"/>"#;
    let file =
        File::with_shapes(&picture("Wall", "", fill)).picture("bitmap", "one.png", png.get_ref());
    let pictures = Pictures::open(Cursor::new(file.bytes())).unwrap();
    let bytes = pictures.read(file.read().row("Wall")["image"].as_str().unwrap()).unwrap();
    let wall = image::load_from_memory(&bytes).unwrap().into_rgb8();

    // At 96 pixels to the inch a tile is 60 of the slide's pixels wide, and every other one is mirrored.
    let (blue, red) = ([0x44, 0x72, 0xc4], [255, 0, 0]);
    assert_eq!(wall.dimensions(), (400, 200));
    assert_eq!(
        [15, 45, 75, 105, 135].map(|x| wall.get_pixel(x, 100).0),
        [blue, red, red, blue, blue]
    );
}

#[test]
fn the_text_of_a_pie_lies_as_in_an_ellipse() {
    let insets = ["pie", "ellipse"].map(|name| {
        let body = format!("<p:txBody>{}</p:txBody>", paragraph("Half"));
        let round = shape("Round", &(place(0, 0, 400, 200) + &preset(name) + BLUE), &body);
        File::with_shapes(&round).read().row("Round")["textInset"].clone()
    });
    assert_eq!(insets[0], insets[1]);
    assert_eq!(insets[0][1], 72.98);
}

#[test]
fn the_lines_within_a_preset_lie_on_its_fill() {
    let line = format!(r#"<a:ln w="12700">{BLUE}</a:ln>"#);
    for (name, count) in [("chartX", 2), ("chartPlus", 2), ("chartStar", 2), ("ellipseRibbon", 3)] {
        let properties = place(0, 0, 400, 200) + &preset(name) + BLUE + &line;
        let imported = File::with_shapes(&shape(name, &properties, "")).read();
        let paths: Vec<_> = imported.rows().iter().filter(|it| it["kind"] == "path").collect();
        assert_eq!(paths.len(), count, "{name}");
        assert_eq!(paths[0]["bg"], "#4472c4", "{name}");
        assert_eq!(paths[count - 1]["stroke"], "#4472c4", "{name}");
    }
}
