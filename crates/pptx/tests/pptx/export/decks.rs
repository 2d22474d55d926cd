//! Masters, themes, notes, links and sizes.

use easel_document::{DesignSystem, Template};
use easel_pptx::{Options, Sizes, SlideSize, Theme};
use easel_render::Scope;
use serde_json::{Value, json};

use super::{support::Sketch, validity::assert_valid};

fn presentation() -> Value {
    Template::get("presentation").unwrap().values.clone()
}

#[test]
fn slides_inherit_from_the_placeholders_of_their_layouts() {
    let file = Sketch::new(presentation()).export();
    assert_eq!(
        (file.names_in("ppt/slideMasters/").len(), file.names_in("ppt/slideLayouts/").len()),
        (1, 9)
    );
    let (slide, layout) = (file.slide(1), file.layout_of(1));
    assert_eq!((layout.find("cSld").attr("name"), layout.attr("showMasterSp")), ("Cover", "0"));
    assert_eq!(slide.values("ph", "type"), ["body", "title", "subTitle"]);
    assert_eq!(slide.values("ph", "idx"), layout.values("ph", "idx"));
    assert_eq!(layout.shape("master-cover-title").place(), [120.0, 220.0, 1000.0, 560.0]);
    let title = slide.shape("opening-title");
    assert_eq!(title.words(), ["The name of your talk"]);
    assert!(
        ["xfrm", "solidFill", "latin", "pPr"].iter().all(|it| title.all(it).is_empty()),
        "{title:?}"
    );
    assert!(slide.all("bg").is_empty());
    // It hugs one line, and its placeholder two.
    assert!(file.slide(3).shape("reasons-title").all("xfrm").is_empty());
    let master = file.part("ppt/slideMasters/slideMaster1.xml");
    assert_eq!(
        (master.values("fld", "type"), master.words()),
        (vec!["slidenum"], vec!["‹#›", "Plans"])
    );
}

#[test]
fn the_design_system_is_the_theme() {
    let theme = Sketch::new(presentation()).export().part("ppt/theme/theme1.xml");
    let color = |name| theme.find(name).find("srgbClr").attr("val");
    assert_eq!(
        ["dk1", "lt1", "accent1", "accent2"].map(color),
        ["191830", "FBF8F3", "2B2A72", "EA6847"]
    );
    assert_eq!(theme.values("latin", "typeface"), ["Fraunces SemiBold", "Source Sans 3"]);
}

#[test]
fn an_adopted_theme_goes_out_whole_and_gives_charts_no_twin_colours() {
    let colors = [
        ("text1", "dk1", "000000"),
        ("background1", "lt1", "FFFFFF"),
        ("text2", "dk2", "1F497D"),
        ("background2", "lt2", "EEECE1"),
        ("accent1", "accent1", "BBE0E3"),
        ("accent2", "accent2", "990033"),
        ("accent3", "accent3", "FAFAFA"),
        ("accent4", "accent4", "8A002D"),
        ("hyperlink", "hlink", "0000FF"),
    ];
    let named = colors.iter().map(|(name, _, hex)| (name.to_string(), format!("#{hex}")));
    let tokens = Theme { colors: named.collect(), ..Theme::default() }.tokens();
    assert!(tokens["color"]["chart"].as_object().unwrap().keys().eq(["1", "2", "3"]));

    let design_system = DesignSystem::from_json(tokens).unwrap();
    let sketch = Sketch { design_system, ..Sketch::slide(json!([])) };
    let theme = sketch.export().part("ppt/theme/theme1.xml");
    for (_, slot, hex) in colors {
        assert_eq!(theme.find(slot).find("srgbClr").attr("val"), hex, "{slot}");
    }
}

/// A slide of 10 by 7.5 inches, on a master like an imported one.
fn on_a_template(layers: Value) -> Sketch {
    let placeholder = |role: &str, text: &str, y: u32| json!({ "id": role, "role": role, "kind": "text", "text": text, "fontSize": 117, "x": 0, "y": y, "w": 1900, "h": 300 });
    Sketch::new(json!([
        { "id": "base", "$artboard": true, "role": "master", "y": -4000, "w": 1920, "h": 1440, "$children": [
            { "role": "body", "kind": "text", "text": "- Points", "x": 0, "y": 0, "w": 900, "h": 300 },
        ] },
        { "id": "layout", "$artboard": true, "role": "master", "master": "base", "y": -2000, "w": 1920, "h": 1440, "$children": [
            placeholder("body", "- Points", 0),
            placeholder("body-2", "Words", 300),
            placeholder("body-3", "Caption", 600),
            placeholder("footer", "Footer", 900),
        ] },
        { "id": "slide", "$artboard": true, "master": "layout", "w": 1920, "h": 1440, "$children": layers },
    ]))
}

#[test]
fn a_body_with_a_list_or_a_chart_is_a_content_placeholder() {
    let chart = json!({ "role": "body-2", "kind": "chart", "data": [["", "V"], ["A", 1]] });
    let sketch = on_a_template(json!([chart]));
    let file = sketch.export();
    assert_eq!(file.layout_of(1).values("ph", "type"), ["", "", "body", "ftr"]);
    assert_eq!(file.slide(1).find("graphicFrame").values("ph", "idx"), ["11"]);
    let master = file.part("ppt/slideMasters/slideMaster1.xml");
    assert_eq!(master.values("ph", "type"), ["body"]);
    assert_valid(&sketch);
}

#[test]
fn a_size_that_was_rounded_to_pixels_is_whole_points_again() {
    let layout = on_a_template(json!([])).export().layout_of(1);
    assert_eq!(layout.shape("body").find("defRPr").attr("sz"), "4400");
}

#[test]
fn a_footer_inherits_its_place_but_states_its_outline() {
    let file = on_a_template(json!([{ "role": "footer", "text": "Draft" }])).export();
    assert_eq!(["xfrm", "prstGeom"].map(|it| file.slide(1).all(it).len()), [0, 1]);
}

#[test]
fn a_dark_slide_gets_a_layout_whose_footer_can_be_read() {
    let mut values = presentation();
    let dark = json!({ "id": "dark", "$artboard": true, "master": "master-body", "bg": "#000", "order": 99 });
    values["boxes"].as_array_mut().unwrap().push(dark);
    let layout = Sketch::new(values).export().layout_of(11);
    assert_eq!(
        (layout.find("cSld").attr("name"), layout.attr("showMasterSp")),
        ("Title and body 2", "0")
    );
    assert_eq!(layout.shape("master-footer").values("srgbClr", "val"), ["FFFFFF"]);
}

#[test]
fn notes_links_and_hidden_slides_carry_over() {
    let sketch = Sketch::new(json!([
        { "id": "one", "$artboard": true, "w": 1920, "h": 1080, "notes": "Say <this>\nThen that", "$children": [
            { "id": "button", "w": 90, "h": 40, "bg": "#000", "link": "#two" },
            { "id": "text", "kind": "text", "text": "[Site](https://example.com/?a=1&b=2)" },
        ] },
        { "id": "two", "$artboard": true, "x": 2000, "w": 1920, "h": 1080, "hidden": true },
    ]));
    let file = sketch.export();
    assert_eq!(file.part("ppt/notesSlides/notesSlide1.xml").words(), ["Say <this>", "Then that"]);
    assert_eq!([1, 2].map(|it| file.slide(it).attr("show").to_owned()), ["", "0"]);
    assert_eq!(file.slide(1).values("hlinkClick", "action"), ["ppaction://hlinksldjump", ""]);
    let relationships = file.part("ppt/slides/_rels/slide1.xml.rels");
    assert_eq!(
        relationships.values("Relationship", "Target")[1..3],
        ["slide2.xml", "https://example.com/?a=1&b=2"]
    );

    let first = Options { scope: Scope::Artboards(vec!["one".into()]), ..Options::default() };
    assert!(sketch.export_with(&first).slide(1).shape("button").all("hlinkClick").is_empty());
    let notes = easel_pptx::plan(sketch.artwork(), &first).unwrap().notes;
    assert_eq!(notes, ["Links to artboards that are not in the file are left out."]);
}

#[test]
fn artboards_of_other_sizes_are_fitted_or_left_out() {
    let artboard = |id: &str, x: u32, w: u32, h: u32| json!({ "id": id, "$artboard": true, "x": x, "w": w, "h": h, "$children": [{ "id": format!("{id}-box"), "x": 0, "y": 0, "w": w, "h": 100, "bg": "#000" }] });
    let sketch = Sketch::new(json!([
        artboard("a", 0, 540, 540),
        artboard("b", 2000, 1920, 1080),
        artboard("c", 4000, 1920, 1080)
    ]));
    let plan = sketch.plan();
    assert!(plan.sizes.iter().map(|it| (it.width, it.count)).eq([(1920, 2), (540, 1)]));
    assert_eq!(sketch.export().slide(1).shape("a-box").place(), [420.0, 0.0, 1080.0, 200.0]);

    let only = |width, height| Options {
        sizes: Sizes::Only(SlideSize { width, height }),
        ..Options::default()
    };
    let file = sketch.export_with(&only(540, 540));
    assert_eq!(file.names_in("ppt/slides/"), ["slide1.xml"]);
    assert_eq!(file.part("ppt/presentation.xml").find("sldSz").attr("cx"), "6858000");
    let refusal = easel_pptx::plan(sketch.artwork(), &only(1, 2)).unwrap_err();
    assert!(refusal.to_string().contains("no artboard is 1×2 pixels"), "{refusal}");
}

#[test]
fn an_artboard_for_print_keeps_its_size_on_paper() {
    let sketch =
        Sketch::new(json!([{ "id": "card", "kind": "frame", "w": 1200, "h": 1800, "dpi": 300 }]));
    let presentation = sketch.export().part("ppt/presentation.xml");
    assert_eq!(["cx", "cy"].map(|it| presentation.find("sldSz").attr(it)), ["3657600", "5486400"]);
}
