//! The templates and their masters, in other projects and with other styles.

use easel_document::{
    Actor, Context, DesignSystem, Document, ResolvedImages, Template, Tool, Values,
};
use easel_render::{Artwork, TextMeasure, Warning};
use serde_json::{Value, json};

fn warnings(values: Value, design_system: &DesignSystem) -> Vec<Warning> {
    let (tool, fonts) = (&Tool::design(), &easel_fonts::bundled());
    let context = Context {
        design_system,
        tool,
        images: &ResolvedImages::new(),
        measure: &TextMeasure { design_system, fonts },
        actor: Actor::Person,
    };
    let document = Document::from_values(Values::read(values, tool).unwrap(), &context).unwrap();
    Artwork::new(&context.resolver().resolve(&document), design_system, fonts).all_warnings()
}

fn brand(primary: &str, surface: &str, text_styles: Value) -> DesignSystem {
    let semantic = json!({ "primary": { "$value": primary }, "surface": { "$value": surface } });
    let tokens = json!({ "color": { "$type": "color", "semantic": semantic } });
    DesignSystem::from_json(json!({ "tokens": tokens, "textStyles": text_styles })).unwrap()
}

#[test]
fn no_template_has_warnings_in_a_light_a_dark_or_a_bright_brand() {
    let green_titles = json!({ "title": { "fg": "{color.semantic.primary}" } });
    let brands = [
        ("Easel", DesignSystem::default()),
        ("dark", brand("#c9c6f5", "#191830", json!({}))),
        ("yellow", brand("#ffd400", "#ffffff", json!({}))),
        ("green", brand("#0d4d3a", "#f3f5ee", green_titles)),
    ];
    for (name, design_system) in &brands {
        for Template { id, values, .. } in Template::all() {
            assert_eq!(warnings(values.clone(), design_system), [], "{id} in {name}");
        }
    }
}

#[test]
fn larger_titles_move_the_rest_of_a_slide_down() {
    let mut values = Template::get("presentation").unwrap().values.clone();
    values["textStyles"]["title"]["fontSize"] = 92.into();
    assert_eq!(warnings(values, &DesignSystem::default()), []);
}
