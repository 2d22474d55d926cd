//! The TypeScript types and the field manual follow the declaration.
//! `UPDATE_GENERATED=1 cargo test -p easel-document` rewrites them.

use easel_document::{Field, edit_typescript, layer_fields, notation::markup};
use proptest::{
    collection::vec,
    sample::select,
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};
use serde_json::{Value as Json, json};
use std::{fs, path::Path};

fn assert_fresh(path: &str, expected: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, expected).unwrap();
    }
    let found = fs::read_to_string(&file).unwrap_or_default();
    assert!(found == expected, "{path} is stale; run the tests with UPDATE_GENERATED=1");
}

fn fields() -> Vec<Json> {
    serde_json::from_value(layer_fields()).unwrap()
}

fn text<'a>(field: &'a Json, key: &str) -> &'a str {
    field[key].as_str().unwrap()
}

fn options(field: &Json) -> Vec<String> {
    field["options"].as_array().unwrap().iter().map(Json::to_string).collect()
}

fn typescript_type(field: &Json) -> String {
    match text(field, "type") {
        "number" => " number".into(),
        "boolean" => " boolean".into(),
        "json" => format!(" {}", text(field, "shape")),
        "asset" => " StoredImage | string".into(),
        "select" if options(field).len() > 6 => {
            format!("\n    | {}", options(field).join("\n    | "))
        }
        "select" => format!(" {}", options(field).join(" | ")),
        _ => " string".into(),
    }
}

#[test]
fn the_typescript_types_are_fresh() {
    let (mut row, mut metadata) = (String::new(), String::new());
    for mut field in fields() {
        let (id, help) = (text(&field, "id").to_owned(), text(&field, "help").replace("*/", "* /"));
        row += &format!("  /** {help}. */\n  {id}?:{};\n", typescript_type(&field));
        let entry = field.as_object_mut().unwrap();
        entry.retain(|key, _| !matches!(key.as_str(), "id" | "help" | "shape"));
        metadata += &format!(
            "  {id}: {},\n",
            serde_json::to_string_pretty(entry).unwrap().replace('\n', "\n  ")
        );
    }
    let references = Field::ALL.iter().filter(|field| field.names_layer());
    let references = Json::from_iter(references.map(|field| field.name()));
    let source = format!(
        "// Generated from crates/document/src/field/declaration.rs. Do not edit.

/** A picture whose bytes the server holds under `checksum`. An imported file may hold other shapes. */
export type StoredImage = {{
  id: string;
  source: string;
  type: string;
  format: string;
  width: number;
  height: number;
  checksum: string;
}};

/** What a cell may have in place of its table's fields. */
export type CellStyle = Pick<Row, \"bg\" | \"fg\" | \"fontSize\" | \"weight\" | \"align\" | \"valign\" | \"textInset\" | \"borders\">;

/** A cell of `data`. It is an object only if it has a style or a span. */
export type Cell = string | number | ({{ value: string | number; rowSpan?: number; columnSpan?: number }} & CellStyle);

/** A layer. Rows are sparse, and imported ones may carry further fields that Easel keeps but does not draw. */
export type Row = {{
  id: string;
{row}  /** The fields that the row does not set itself, with their values, by where they come from. */
  inherited?: {{ style?: Record<string, unknown>; placeholder?: Record<string, unknown> }};
}};

export type FieldName = Exclude<keyof Row, \"id\" | \"inherited\">;

/** Each field's type and limits. `default` is what is drawn when the field is absent. */
export const FIELDS = {{
{metadata}}} as const;

/** The fields that hold another layer's id. */
export const LAYER_REFERENCES = {references} as const;
"
    );
    assert_fresh("web/src/generated/fields.ts", &source);
}

#[test]
fn the_typescript_edits_are_fresh() {
    let source = format!(
        "// Generated from crates/document/src/edit/operation.rs. Do not edit.
import type {{ Cell, CellStyle, FieldName, Row }} from \"./fields\";

/** Fields to write, where null removes one, and authoring keys. */
export type RowChanges = {{ [Name in Exclude<FieldName, \"w\" | \"h\" | \"data\">]?: Row[Name] | null }} & {{
  /** A string is CSV. */
  data?: Row[\"data\"] | string | null;
  w?: number | \"hug\" | \"fill\" | null;
  h?: number | \"hug\" | \"fill\" | null;
  [key: `$${{string}}`]: unknown;
}};
{}",
        edit_typescript()
    );
    assert_fresh("web/src/generated/edit.ts", &source);
}

/// Leaves out what is not set, as the editor's model does.
fn sparse(mut json: Json) -> Json {
    if let Json::Object(entries) = &mut json {
        entries.retain(|_, value| !matches!(value, Json::Null | Json::Bool(false)));
        entries.values_mut().for_each(|value| *value = sparse(value.take()));
    }
    json
}

#[test]
fn the_editors_markup_cases_are_fresh() {
    const PARTS: &str = r##"a,1,語,😀, , ,/,.,-,(,),*,*,**,_,\,\,{,},},[,],- ,• ,12. ,*a*,_a_,{u|,{u|a},{#c00 w700 9.5px|,{@a.b sub bold|,{font="A B" s|,{link="#a" italic|,{x|,[a,](#b),](https://a.example/(c)),{:center},{:line=1.5 after=2},{:indent=9 first=-4.5 size=80% bullet=▪},{:color=@a.b numbering=(a) markerSize=50% markerColor=#c00},{:first=-0},{:size=0%},{:numbering=x}"##;
    let parts: Vec<&str> = PARTS.split(',').chain([",", "\r", "\u{b}"]).collect();
    let (sources, mut runner) = (vec(select(parts), 1..9), TestRunner::deterministic());
    let case = |_| {
        let source = sources.new_tree(&mut runner).unwrap().current().concat();
        let paragraphs = markup::parse(&source).into_iter().map(|paragraph| {
            let runs = paragraph.spans.into_iter().map(|span| {
                json!({ "text": paragraph.text[span.range], "style": sparse(json!(span.style)) })
            });
            json!({ "runs": Json::from_iter(runs), "style": sparse(json!(paragraph.style)) })
        });
        json!([source, Json::from_iter(paragraphs)]).to_string()
    };
    let count = std::env::var("EASEL_MARKUP_CASES").map_or(400, |count| count.parse().unwrap());
    let cases: Vec<String> = (0..count).map(case).collect();
    assert_fresh("web/src/generated/markup-cases.json", &format!("[\n{}\n]\n", cases.join(",\n")));
}

fn values(field: &Json) -> String {
    let bounded = |key: &str| field[key].as_f64().is_some_and(|limit| limit.abs() < 1e7);
    match text(field, "type") {
        "number" if bounded("max") => format!("{} to {}", field["min"], field["max"]),
        "number" if bounded("min") => format!("{} or more", field["min"]),
        "select" => options(field).iter().map(|option| code(option)).collect::<Vec<_>>().join(" "),
        "text" => format!("text, up to {} characters", field["maxLength"]),
        "color" => "colour".into(),
        "asset" => "image".into(),
        other => other.into(),
    }
}

fn code(json: &str) -> String {
    if json == "\"\"" { "`\"\"`".into() } else { format!("`{}`", json.trim_matches('"')) }
}

#[test]
fn the_field_manual_is_fresh() {
    let mut page = String::from(
        "# Layer fields

<!-- Generated from crates/document/src/field/declaration.rs. Do not edit. -->

A layer is a sparse JSON row with a permanent `id` of up to 160 characters. Lengths are CSS pixels, within ±10,000,000.
Any visible kind may carry a fill, a gradient, a stroke, a path, an image and text, which are painted in that order.
\"Absent\" is what is drawn when a row lacks the field. [The agent skill](../skills/easel/SKILL.md) covers how rows are changed, and
[the design system](design-system.md) covers colours.
",
    );
    let mut section = String::new();
    for field in fields() {
        if section != text(&field, "section") {
            section = text(&field, "section").to_owned();
            page += &format!(
                "\n## {section}\n\n| Field | Values | Absent | Meaning |\n|---|---|---|---|\n"
            );
        }
        let absent = field.get("default").filter(|default| *default != "");
        let absent = absent.map(|default| code(&default.to_string())).unwrap_or_default();
        let help = text(&field, "help").replace('|', "\\|").replace('*', "\\*").replace('$', "\\$");
        page += &format!("| `{}` | {} | {absent} | {help} |\n", text(&field, "id"), values(&field));
    }
    page += "\n## Kept but not drawn\n\nThese motion, audio, 3D and web fields pass through import, edits and export \
        unchanged.\nThe checks report them as `unsupported`.\n\n";
    let unsupported: Vec<_> = Field::ALL
        .iter()
        .filter(|field| !field.is_supported() && !field.is_internal())
        .map(|field| format!("`{field}`"))
        .collect();
    page.extend(unsupported.chunks(8).map(|line| line.join(" ") + "\n"));
    assert_fresh("docs/fields.md", &page);
}
