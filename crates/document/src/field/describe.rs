//! The field declaration as data for agents and for the web app.

use super::{Field, FieldType, MAX_LENGTH};
use crate::model::value::json_number;
use serde_json::{Value as Json, json};

/// Every field that Easel draws: `{id, type, section, help, default?, min?, max?, options?}`.
pub fn layer_fields() -> Json {
    Field::supported().map(describe).collect()
}

/// The same for agents, in fewer bytes: without sections, bounds that are seldom met, defaults that are
/// empty or the first option, and help that tells them nothing new.
pub fn brief_layer_fields() -> Json {
    let brief = |field: Field| {
        let mut entry = describe(field);
        let first_option = entry["options"][0].clone();
        let is_evident = |key: &str, value: &Json| match key {
            "section" | "maxLength" | "shape" => true,
            "help" => is_as_in_css(field) || is_named_plainly(field) || is_in_guidance(field),
            "default" => {
                *value == ""
                    || *value == false
                    || *value == 0
                    || *value == first_option
                    || field.is_for_layout()
            }
            "min" | "max" => {
                is_as_in_css(field) || value.as_f64().is_some_and(|it| it.abs() >= MAX_LENGTH)
            }
            _ => false,
        };
        if let Json::Object(entry) = &mut entry {
            entry.retain(|key, value| !is_evident(key, value));
        }
        entry
    };
    let is_listed = |field: &Field| !field.is_for_the_editor() && !field.is_for_imports();
    Field::supported().filter(is_listed).map(brief).collect()
}

fn is_in_guidance(field: Field) -> bool {
    use Field::*;
    [Frame, Group, X, Y, Locked, Master, Role, Text, Image, Icon, Bg, Shape, Radius]
        .contains(&field)
        || [Path, BindStart, BindEnd, Route, LayoutW, LayoutH, TextStyle].contains(&field)
}

fn is_named_plainly(field: Field) -> bool {
    use Field::*;
    (HeadingRow..=StackedPercent).contains(&field)
        || (DataLabels..=CategoryTitle).contains(&field)
        || [Alt, Hidden, ClipChildren, FlipText, Name, Notes, Archetype, Furniture, Stroke, Fg]
            .contains(&field)
        || [PageId, PlainText, FitText, DashFit, BgBlur, StrokeW].contains(&field)
        || [Font, LineHeight, Pad, TextDirection].contains(&field)
        || [Uppercase, GradOnPath, Decimal, Dpi, Opacity, TokenLinks].contains(&field)
}

fn is_as_in_css(field: Field) -> bool {
    use Field::*;
    field.is_for_layout()
        || (LayoutMinW..=LayoutMaxH).contains(&field)
        || (ShadowColor..=ShadowBlur).contains(&field)
        || (StrokeDash..=StrokeGapLen).contains(&field)
        || [W, H, FlipH, FlipV, Blend, Blur, Fit, Imgpos, FontSize, Weight, Italic, Align, Valign]
            .contains(&field)
        || [Ligatures, Alternates, FillRule, HeadStart, HeadEnd].contains(&field)
}

fn describe(field: Field) -> Json {
    let declaration = field.declaration();
    let mut entry = match declaration.ty {
        FieldType::Number { min, max, default } => json!({
            "type": "number",
            "default": json_number(default),
            "min": json_number(min),
            "max": json_number(max),
        }),
        FieldType::Flag { default } => json!({ "type": "boolean", "default": default }),
        FieldType::Text { most, default } => {
            json!({ "type": "text", "default": default, "maxLength": most })
        }
        FieldType::Choice(options) => {
            let mut listed = options.to_vec();
            if field == Field::Weight {
                listed.sort_unstable();
            }
            json!({ "type": "select", "default": options[0], "options": listed })
        }
        FieldType::Color { default } => json!({ "type": "color", "default": default }),
        FieldType::Reference(_) => json!({ "type": "id", "default": "" }),
        FieldType::Image => json!({ "type": "asset" }),
        FieldType::Structured(shape) => json!({ "type": "json", "shape": shape }),
        FieldType::Unsupported(_) | FieldType::Internal => json!({ "type": "json" }),
    };
    if let Json::Object(entry) = &mut entry {
        entry.shift_insert(0, "id".into(), declaration.name.into());
        entry.insert("section".into(), declaration.section.into());
        entry.insert("help".into(), declaration.help.into());
    }
    entry
}
