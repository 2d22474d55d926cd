use easel_document::{DesignSystem, Tool};
use easel_render::{Warning, WarningCode};
use serde_json::{Value, json};

use crate::support::{Sketch, merged, picture};

fn design_system(kind: &str, parameters: Value) -> DesignSystem {
    let rule = json!({ "id": "r", "label": "The rule", "kind": kind, "parameters": parameters });
    DesignSystem::from_json(json!({ "houseRules": [rule] })).unwrap()
}

fn sketch(design_system: DesignSystem, rows: Value) -> Sketch {
    Sketch::with_design_system(design_system, &Tool::design(), json!({ "boxes": rows }), picture)
}

/// One and a half times the reference width.
fn slide() -> Value {
    json!({ "id": "s", "kind": "frame", "x": 0, "y": 0, "w": 1920, "h": 1080 })
}

/// A text that breaks none of the rules here, with these fields changed.
fn text(changes: Value) -> Value {
    let text = json!({
        "id": "t", "frame": "s", "kind": "text", "x": 200, "y": 200, "w": 900, "h": 300, "text": "Harvest plan",
        "fontSize": 32, "weight": "400", "align": "left", "valign": "top", "pad": 0, "fg": "{color.ink}",
    });
    merged(text, changes)
}

fn figure(kind: &str, changes: Value) -> Value {
    let figure = json!({
        "id": "t", "frame": "s", "kind": kind, "x": 200, "y": 200, "w": 1200, "h": 600,
        "data": [["Month", "Kilos"], ["May", 4], ["June", 6]],
    });
    merged(figure, changes)
}

/// The messages with this code, in which a receipt for every layer agrees with the whole check.
fn messages(sketch: &Sketch, code: WarningCode) -> Vec<String> {
    let of_code = |warnings: Vec<Warning>| -> Vec<String> {
        warnings.into_iter().filter(|it| it.code == code).map(|it| it.message).collect()
    };
    let all = of_code(sketch.artwork().all_warnings());
    assert_eq!(of_code(sketch.artwork().warnings(sketch.document.layers().map(|it| it.id()))), all);
    all
}

/// Each case is a layer on the slide, and part of its one warning, or nothing.
#[track_caller]
fn assert_rule(kind: &str, parameters: Value, cases: &[(Value, &str)]) {
    for (layer, expected) in cases {
        let sketch = sketch(design_system(kind, parameters.clone()), json!([slide(), layer]));
        assert_one(&messages(&sketch, WarningCode::HouseRule), expected, layer);
    }
}

#[track_caller]
fn assert_one(found: &[String], expected: &str, case: &Value) {
    assert!(
        found.len() == usize::from(!expected.is_empty())
            && found.iter().all(|it| it.contains(expected)),
        "{case}\nexpected {expected:?}, found {found:?}"
    );
}

#[test]
fn a_warning_names_its_rule_and_other_tools_get_none() {
    let rule = design_system("text-align", json!({ "align": "left" }));
    let sketch = sketch(rule, json!([slide(), text(json!({ "align": "center" }))]));
    let message = "house rule \"The rule\": the text is centred; it must be aligned left";
    assert_eq!(
        json!(sketch.artwork().all_warnings()),
        json!([{ "code": "house-rule", "layerId": "t", "ruleId": "r", "message": message }])
    );
    assert_eq!(sketch.artwork().made_by("quote-card").all_warnings(), []);
}

#[test]
fn alignment_counts_paragraphs_levels_and_what_a_table_states() {
    let cases = [
        (text(json!({})), ""),
        (text(json!({ "text": "One\n{:right}Two" })), "a paragraph is aligned right"),
        (text(json!({ "text": "{:left}One", "align": "center" })), ""),
        (text(json!({ "text": "- One", "levels": "\njustify" })), "a paragraph is justified"),
        (text(json!({ "text": "{:right}One", "plainText": true })), ""),
        (text(json!({ "align": "center", "textStyle": "number" })), ""),
        (text(json!({ "align": "center", "layoutW": "hug" })), ""),
        (text(json!({ "align": "center", "hidden": true })), ""),
        (figure("table", json!({})), ""),
        (figure("table", json!({ "align": "center" })), "the text is centred"),
        (figure("chart", json!({})), ""),
    ];
    assert_rule("text-align", json!({ "align": "left", "exemptRoles": ["number"] }), &cases);
}

#[test]
fn weights_count_runs_cells_and_labels() {
    let cases = [
        (text(json!({ "text": "Plain and **bold**" })), ""),
        (text(json!({ "weight": "500" })), "the text has the weight 500; use 400 or 700"),
        (text(json!({ "text": "One {w300|two}" })), "some words have the weight 300"),
        (text(json!({ "text": "One **two**", "weight": "700" })), "bold words have the weight 900"),
        (figure("table", json!({})), ""),
        (figure("table", json!({ "data": [["{w200|Thin}"]] })), "the weight 200"),
        (figure("chart", json!({ "weight": "300" })), "the weight 300"),
    ];
    assert_rule("text-weight", json!({ "weights": [400, "700"] }), &cases);
    let cases = [(text(json!({})), ""), (text(json!({ "fontSize": 54 })), "use 800")];
    assert_rule("text-weight", json!({ "weights": [800], "target": "headline" }), &cases);
}

#[test]
fn a_tables_heading_takes_an_allowed_weight() {
    let drawn = |rule, weight: &str| {
        let table = figure("table", json!({ "data": [["Month"]], "weight": weight }));
        sketch(rule, json!([slide(), table])).svg()
    };
    let ruled = drawn(design_system("text-weight", json!({ "weights": [400, 700] })), "400");
    assert_eq!(ruled, drawn(DesignSystem::default(), "500"));
    assert_ne!(ruled, drawn(DesignSystem::default(), "400"));
}

#[test]
fn a_font_is_allowed_by_its_role_or_its_family() {
    let cases = [
        (text(json!({})), ""),
        (text(json!({ "font": "Source Sans 3" })), ""),
        (text(json!({ "font": "display" })), ""),
        (text(json!({ "font": "Nowhere" })), "the text is in the font \"Nowhere\""),
        (text(json!({ "text": "One {mono|two}" })), "some words are in the font \"mono\""),
        (figure("chart", json!({ "font": "mono" })), "use \"sans\" or \"fraunces\""),
    ];
    assert_rule("text-font", json!({ "fonts": ["sans", "fraunces"] }), &cases);
}

#[test]
fn the_smallest_size_scales_with_the_artboard_and_is_measured_as_drawn() {
    let crowded = json!({ "text": "Harvest plan ".repeat(30), "h": 60, "fitText": true });
    let cases = [
        (text(json!({ "fontSize": 24, "text": "m{sup|2}" })), ""),
        (text(json!({ "fontSize": 23 })), "the text is 23 px, and 24 px is the least"),
        (text(json!({ "text": "One {12px|two}" })), "some words are 12 px"),
        (text(json!({ "text": "- One", "levels": "\nsize=50%" })), "some words are 16 px"),
        (text(crowded), "px to fit"),
        (text(json!({ "fontSize": 12, "role": "source" })), ""),
        (figure("table", json!({ "fontSize": 20 })), "the text is 20 px"),
        (figure("chart", json!({})), ""),
        (figure("chart", json!({ "w": 300, "h": 200 })), "the smallest labels"),
    ];
    assert_rule("text-size", json!({ "min": 16, "exemptRoles": ["source"] }), &cases);
}

#[test]
fn margins_hold_content_in_and_let_shapes_and_pictures_bleed() {
    let photo = |x: u32| json!({ "id": "t", "frame": "s", "kind": "image", "image": "quadrants.png", "x": x, "y": 300, "w": 160, "h": 80 });
    let cases = [
        (text(json!({ "x": 60 })), ""),
        (text(json!({ "x": 20 })), "px into the left margin; keep it 60 px from each edge"),
        (text(json!({ "x": 0, "w": 1920, "align": "center", "bg": "#eee" })), ""),
        (text(json!({ "text": "", "x": 10, "bg": "#eee" })), ""),
        (photo(0), ""),
        (photo(1740), "the picture reaches 40 px into the right margin"),
        (figure("chart", json!({ "y": 450 })), "30 px into the bottom margin"),
    ];
    assert_rule("safe-margin", json!({ "margin": 40 }), &cases);
}

#[test]
fn the_palette_counts_every_colour_that_shows() {
    let cases = [
        (text(json!({ "bg": "#EA684780", "stroke": "#f00", "fg": "black" })), ""),
        (text(json!({ "fg": "#ea6040" })), "such as {color.semantic.secondary} (#ea6847)"),
        (text(json!({ "text": "", "fg": "#f00" })), ""),
        (text(json!({ "stroke": "#f00", "strokeW": 2 })), "the stroke is #ff0000"),
        (text(json!({ "grad": "lin_90_ea6847-0_00ff00-100" })), "the gradient is #00ff00"),
        (text(json!({ "text": "One {#00f|two}" })), "some words is #0000ff"),
        (text(json!({ "text": "- One", "levels": "\nmarkerColor=#00f" })), "markers is #0000ff"),
        (figure("table", json!({ "data": [[{ "value": 1, "bg": "#00f" }]] })), "a cell's fill"),
        (figure("table", json!({ "data": [[{ "value": 1, "fg": "#00f" }]] })), "a cell's text"),
        (figure("table", json!({ "borders": "2 #00f" })), "a border is #0000ff"),
        (figure("table", json!({ "rowColors": ["#00f"] })), "the rows' fill"),
        (figure("chart", json!({})), ""),
        (figure("chart", json!({ "colors": ["#00f"] })), "the chart's colours is #0000ff"),
    ];
    assert_rule("color-palette", json!({ "allow": ["#000"] }), &cases);
}

#[test]
fn a_required_layer_must_show_on_the_slide_or_its_master() {
    let master = json!({ "id": "m", "kind": "frame", "role": "master", "x": 0, "y": 2000, "w": 1920, "h": 1080 });
    let logo = |changes| {
        let logo = json!({ "id": "l", "frame": "s", "name": "LOGO", "image": "logo.svg", "x": 9, "y": 9, "w": 40, "h": 40 });
        merged(logo, changes)
    };
    let (named, with_role) = (json!({ "name": "Logo" }), json!({ "role": "logo" }));
    for (parameters, layer, expected) in [
        (&named, logo(json!({})), ""),
        (&named, logo(json!({ "frame": "m", "y": 2009 })), ""),
        (&named, logo(json!({ "name": "Photo" })), "no layer named \"Logo\""),
        (&named, logo(json!({ "hidden": true })), "no layer named"),
        (&named, logo(json!({ "opacity": 0 })), "no layer named"),
        (&named, logo(json!({ "x": -500 })), "no layer named"),
        (&named, logo(json!({ "image": null })), "no layer named"),
        (&with_role, logo(json!({ "role": "logo" })), ""),
        // A placeholder is not drawn on its slides.
        (&named, logo(json!({ "role": "logo", "frame": "m", "y": 2009 })), "remove that role"),
        (&with_role, logo(json!({ "role": "logo", "frame": "m", "y": 2009 })), "the role \"logo\""),
    ] {
        let rows = json!([master, merged(slide(), json!({ "master": "m" })), layer]);
        let sketch = sketch(design_system("required-layer", parameters.clone()), rows);
        assert_one(&messages(&sketch, WarningCode::HouseRule), expected, &layer);
    }
}

#[test]
fn an_unknown_token_is_a_warning_wherever_it_stands() {
    for (layer, expected) in [
        (text(json!({ "text": "{@color.coral|One} me@example.com" })), ""),
        (
            text(json!({ "bg": "{color.corral}" })),
            "the fill names an unknown colour token \"color.corral\"; did you mean \"color.coral\"?",
        ),
        (text(json!({ "shadowColor": "{gone}" })), "the shadow names"),
        (text(json!({ "text": "{@gone|One}" })), "some words names"),
        (text(json!({ "text": "{:color=@gone}One" })), "some words names"),
        (text(json!({ "text": "- One", "levels": "\nmarkerColor=@gone" })), "markers names"),
        (figure("table", json!({ "data": [["{@gone|One}"]] })), "some words names"),
    ] {
        let sketch = sketch(DesignSystem::default(), json!([slide(), layer]));
        assert_one(&messages(&sketch, WarningCode::UnknownToken), expected, &layer);
    }
    for (layer, expected) in [
        (
            figure("table", json!({ "data": [[{ "value": 1, "bg": "{color.mint}" }]] })),
            "a cell's fill",
        ),
        (figure("chart", json!({ "colors": ["{color.mint}"] })), "the chart's colours"),
    ] {
        let mut sketch = sketch(DesignSystem::default(), json!([slide(), layer]));
        let tokens = json!({ "navy": { "$type": "color", "$value": "#12304f" } });
        sketch.design_system = DesignSystem::from_json(json!({ "tokens": tokens })).unwrap();
        assert_one(&messages(&sketch, WarningCode::UnknownToken), expected, &layer);
    }
}

#[test]
fn wrong_parameters_are_refused_when_they_are_saved_and_open_when_they_are_stored() {
    for (kind, parameters, pointer) in [
        ("text-size", json!({ "minimum": 12 }), "/minimum"),
        ("text-size", json!({ "min": 0 }), "/min"),
        ("safe-margin", json!({}), "/margin"),
        ("text-font", json!({ "fonts": [] }), "/fonts"),
        ("text-weight", json!({ "weights": [400, "heavyish"] }), "/weights/1"),
        ("text-align", json!({ "align": "sideways" }), "/align"),
        ("color-palette", json!({ "allow": ["#12"] }), "/allow/0"),
        ("required-layer", json!({ "name": "Logo", "role": "logo" }), ""),
    ] {
        let stored = design_system(kind, parameters);
        let refusal = stored.check_rules(&DesignSystem::default()).unwrap_err();
        assert_eq!(refusal.pointer.unwrap(), format!("/houseRules/0/parameters{pointer}"));
        assert_eq!((stored.check_rules(&stored), stored.demands().count()), (Ok(()), 0));
    }
}

#[test]
fn a_misspelt_kind_is_refused_and_a_kind_of_ones_own_is_guidance() {
    let fault = |kind, parameters| {
        design_system(kind, parameters).check_rules(&DesignSystem::default()).err()
    };
    for (kind, parameters, meant) in [
        ("text-sise", json!({ "min": 14 }), "text-size"),
        ("colour-palette", json!({}), "color-palette"),
        ("safeMargins", json!({ "margin": 32 }), "safe-margin"),
    ] {
        let refusal = fault(kind, parameters).unwrap();
        assert_eq!(refusal.pointer.unwrap(), "/houseRules/0/kind");
        assert!(refusal.message.contains(meant), "{}", refusal.message);
    }
    assert_eq!(fault("text-tone", json!({})), None);
}

#[test]
fn a_stand_in_is_not_offered_as_the_brands_colour() {
    let tokens = json!({ "rust": { "$type": "color", "$value": "#a04020" } });
    let rules = json!([{ "id": "r", "kind": "color-palette" }]);
    let brand = DesignSystem::from_json(json!({ "tokens": tokens, "houseRules": rules })).unwrap();
    let layer = text(json!({ "fg": "#ea6040" }));
    let sketch = sketch(brand, json!([slide(), layer]));
    assert_one(&messages(&sketch, WarningCode::HouseRule), "(#a04020)", &layer);
}

#[test]
fn an_unknown_token_in_the_background_is_a_warning_where_that_shows() {
    let loose = json!({ "id": "b", "kind": "box", "w": 9, "h": 9 });
    for (rows, expected) in
        [(json!([loose]), "the page's background"), (json!([slide(), loose]), "")]
    {
        let values = json!({ "background": "{color.gone}", "boxes": rows });
        let sketch =
            Sketch::with_design_system(DesignSystem::default(), &Tool::design(), values, picture);
        let found = sketch.artwork().all_warnings().into_iter().map(|it| it.message);
        assert_one(&Vec::from_iter(found), expected, &rows);
    }
}
