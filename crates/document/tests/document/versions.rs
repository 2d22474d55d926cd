//! Merging changes to a design system, saying what they are, and refusing typos.

use easel_document::DesignSystem;
use serde_json::{Value, json};

fn harbour() -> Value {
    json!({
        "name": "Harbour",
        "tokens": { "color": {
            "$type": "color",
            "navy": { "$value": "#12304f" },
            "sun": { "$value": { "colorSpace": "srgb", "components": [1.0, 0.8, 0.0] } },
            "glow": { "$value": "linear-gradient(90deg, #fff, #000)" },
            "semantic": { "primary": { "$value": "{color.navy}" } },
        } },
        "textStyles": { "title": { "fontSize": 50 } },
        "houseRules": [{ "id": "rule-1", "label": "Tone" }],
    })
}

/// Harbour with a value at each dotted path. Null removes one.
fn with(changes: &[(&str, Value)]) -> DesignSystem {
    let mut source = harbour();
    for (path, value) in changes {
        let keys: Vec<&str> = path.split('.').collect();
        let (last, parents) = keys.split_last().unwrap();
        let parent = parents.iter().fold(&mut source, |node, key| &mut node[key]);
        parent[last] = value.clone();
        parent.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    }
    DesignSystem::from_json(source).unwrap()
}

const NAVY: &str = "tokens.color.navy.$value";
const SUN: &str = "tokens.color.sun.$value";

fn rules(labels: &[(&str, &str)]) -> (&'static str, Value) {
    ("houseRules", labels.iter().map(|(id, label)| json!({ "id": id, "label": label })).collect())
}

#[test]
fn changes_to_different_things_both_stay() {
    let theirs = with(&[
        (SUN, json!("#ffaa00")),
        ("textStyles.title.weight", json!("600")),
        rules(&[("rule-1", "Tone"), ("rule-2", "Margins")]),
    ]);
    let ours = with(&[
        (NAVY, json!("#000080")),
        // As a browser sends back what it has not changed.
        (SUN, json!({ "colorSpace": "srgb", "components": [1, 0.8, 0] })),
        ("textStyles.title.fontSize", json!(60)),
        rules(&[("rule-2", "Logo")]),
    ]);
    let both = with(&[
        (NAVY, json!("#000080")),
        (SUN, json!("#ffaa00")),
        ("textStyles.title", json!({ "fontSize": 60, "weight": "600" })),
        rules(&[("rule-2", "Margins"), ("rule-2-2", "Logo")]),
    ]);
    let merged = ours.merged(&with(&[]), &theirs);
    assert_eq!((merged.clashes, merged.design_system), (vec![], Ok(both)));
}

#[test]
fn changes_to_the_same_thing_clash_unless_they_agree() {
    let cases = [
        ((NAVY, json!("#111111")), (NAVY, json!("#222222")), "color.navy (now #222222)"),
        ((SUN, json!("#111111")), ("tokens.color.sun", Value::Null), "the tokens"),
        (("name", json!("A")), ("name", json!("B")), "the name"),
        (
            ("textStyles.title.fontSize", json!(60)),
            ("textStyles.title", Value::Null),
            "the text style title",
        ),
        (rules(&[]), rules(&[("rule-1", "Voice")]), "the house rule “Voice”"),
    ];
    for (ours, theirs, clash) in cases {
        let (ours, theirs, base) = (with(&[ours]), with(&[theirs]), with(&[]));
        let merged = ours.merged(&base, &theirs);
        assert_eq!(merged.clashes, [clash]);
        assert_eq!(merged.design_system.as_ref(), Ok(&ours));
        assert_eq!(ours.merged(&base, &ours).clashes, [""; 0]);
    }
}

#[test]
fn tokens_that_do_not_fit_together_clash_as_a_whole() {
    let in_sets = json!({ "$metadata": {}, "shared": { "red": { "$value": "#cc0000" } } });
    let link = ("tokens.color.semantic.primary.$value", json!("{color.sun}"));
    for (ours, theirs) in
        [((NAVY, json!("#111111")), ("tokens", in_sets)), (link, ("tokens.color.sun", Value::Null))]
    {
        let name = ("name", json!("Quay"));
        let theirs = with(&[theirs, name.clone()]);
        let merged = with(std::slice::from_ref(&ours)).merged(&with(&[]), &theirs);
        assert_eq!(merged.clashes, ["the tokens"]);
        assert_eq!(merged.design_system, Ok(with(&[ours, name])));
    }
}

#[test]
fn a_version_says_what_it_changed() {
    let changed = with(&[
        ("name", json!("Quay")),
        (NAVY, json!("#000080")),
        ("tokens.color.glow", Value::Null),
        ("textStyles.title", json!({ "fontSize": 60, "italic": true })),
        rules(&[("logo", "Logo")]),
    ]);
    assert_eq!(
        changed.changes_since(&with(&[])),
        [
            "Renamed it to “Quay”",
            "Changed color.navy from #12304f to #000080",
            "Removed color.glow",
            "Set the text style title to size 60, italic",
            "Added the house rule “Logo”",
            "Removed the house rule “Tone”",
        ]
    );
    assert_eq!(changed.changes_since(&changed), [""; 0]);

    let mut source = json!(DesignSystem::default());
    source["tokens"]["dark"]["color"]["semantic"]["edge"]["$value"] = json!("{color.slate}");
    source["tokens"]["palette"]["color"]["white"]["$value"] = json!("#fffffa");
    assert_eq!(
        DesignSystem::from_json(source).unwrap().changes_since(&DesignSystem::default()),
        [
            "Changed the edge colour in the dark set from #3a3858 to {color.slate}",
            "Changed color.white from #ffffff to #fffffa",
        ]
    );

    let greys: Value = (0..9).map(|n| (format!("g{n}"), json!({ "$value": "#777" }))).collect();
    let imported = with(&[("tokens.color.grey", greys), (NAVY, json!("#000080"))]);
    assert_eq!(
        imported.changes_since(&with(&[])),
        [
            "Replaced the tokens: 9 added, 1 changed",
            "The primary colour went from #12304f to #000080"
        ]
    );
}

#[test]
fn a_mistyped_colour_is_refused_and_a_computed_one_is_not() {
    let check = |path: &str, text: &str| {
        let mut source = harbour();
        source["tokens"]["color"][path] = json!({ "$value": text });
        DesignSystem::from_json(source)?.check_colors_since(&with(&[]))
    };
    for typo in ["rgb(255, 200, 0", "rgb(255, 200)", "rbg(1, 2, 3)", "#12304", "{color.navy", ""] {
        for path in ["sun", "new"] {
            let refusal = check(path, typo).expect_err(typo);
            assert_eq!(refusal.pointer, Some(format!("/tokens/color/{path}")));
        }
    }
    for alias in ["{color.nvy}", "{color.glow}", "{color.sun}"] {
        check("sun", alias).expect_err(alias);
    }
    for sound in ["rgb(255, 200, 0)", "{color.navy}", "rgba({color.navy}, 0.5)", "tomato"] {
        assert_eq!(check("sun", sound), Ok(()));
    }
    assert_eq!(check("new", "radial-gradient(#fff, #000)"), Ok(()));

    let stored = with(&[(SUN, json!("rgb(255, 200, 0"))]);
    let renamed = with(&[(SUN, json!("rgb(255, 200, 0")), ("name", json!("Quay"))]);
    assert_eq!(renamed.check_colors_since(&stored), Ok(()));
}
