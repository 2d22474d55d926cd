//! The resolve stage with real text: colours by what lies behind, masters, fields, and doing it step by step.

use easel_document::{
    Actor, Change, Context, DesignSystem, Document, Edit, Field, Kind, Layer, Refusal, Resolved,
    ResolvedImages, Resolver, Seen, Tool, Values, plan,
};
use easel_render::{
    Artwork, Export, Fonts, Format, FragmentOptions, Images, TextMeasure, WarningCode,
};
use proptest::{
    prelude::Rng,
    test_runner::{RngAlgorithm, TestRng},
};
use serde_json::{Value, json};

use crate::support::{Sketch, merged, poppler};

/// A document that is resolved step by step, as a room does it.
struct Deck {
    authored: Document,
    resolved: Resolved,
    design_system: DesignSystem,
    fonts: Fonts,
}

impl Deck {
    fn new(rows: Value) -> Self {
        let Sketch { document: resolved, design_system, fonts, .. } = Sketch::new(json!([]));
        let mut deck = Self { authored: Document::default(), resolved, design_system, fonts };
        deck.authored = deck.read(json!({ "boxes": rows }));
        deck.resolved = deck.with(|_, resolver| resolver.resolve(&deck.authored));
        deck
    }

    fn with<T>(&self, run: impl FnOnce(&Context, Resolver) -> T) -> T {
        let context = Context {
            design_system: &self.design_system,
            tool: &Tool::design(),
            images: &ResolvedImages::new(),
            measure: &TextMeasure { design_system: &self.design_system, fonts: &self.fonts },
            actor: Actor::Agent,
        };
        run(&context, Resolver { title: "Plans *for* 2030", ..context.resolver() })
    }

    fn read(&self, values: Value) -> Document {
        self.with(|context, _| {
            Document::from_values(Values::read(values, context.tool).unwrap(), context).unwrap()
        })
    }

    fn try_edit(&mut self, edit: Value) -> Result<Change, Refusal> {
        let edit = Edit::from_json(serde_json::from_value(edit).unwrap())?;
        let change =
            self.with(|context, _| plan(&self.authored, &edit, &Seen::default(), context))?.change;
        self.apply(&change);
        Ok(change)
    }

    fn apply(&mut self, change: &Change) {
        self.authored.apply(change, self.authored.revision() + 1);
        self.resolved =
            self.with(|_, resolver| resolver.after(&self.resolved, change, &self.authored));
    }

    #[track_caller]
    fn op(&mut self, operation: Value) {
        self.try_edit(json!({ "layerOperations": [operation] })).unwrap();
    }

    #[track_caller]
    fn patch(&mut self, id: &str, set: Value) {
        self.try_edit(json!({ "layerPatches": [{ "id": id, "set": set }] })).unwrap();
    }

    fn complete(&self) -> Resolved {
        self.with(|_, resolver| resolver.complete(&self.resolved, &self.authored))
    }

    fn artwork(&self) -> Artwork<'_> {
        Artwork::new(&self.resolved, &self.design_system, &self.fonts)
    }

    fn color(&self, id: &str) -> &str {
        self.resolved.layer(id).unwrap().text(Field::Fg)
    }

    fn pdf_pages(&self) -> Vec<String> {
        let pdf = self.artwork().export(&Export::new(Format::Pdf), &Images::default()).unwrap();
        let text = String::from_utf8(poppler("pdftotext", &[], &pdf, &["-"])).unwrap();
        text.split_terminator('\u{c}')
            .map(|page| page.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect()
    }
}

const INK: &str = "#191830";
const WHITE: &str = "#ffffff";

fn slide(id: &str, children: Value) -> Value {
    json!({ "id": id, "$artboard": true, "w": 1280, "h": 720, "$children": children })
}

fn master() -> Value {
    merged(
        slide(
            "master",
            json!([
                { "id": "band", "x": 0, "y": 0, "w": 1280, "h": 140, "bg": "{color.semantic.primary}" },
                { "id": "column", "x": 60, "y": 40, "w": 900, "h": 600, "$layout": { "direction": "column", "gap": 70 }, "$children": [
                    { "id": "heading", "role": "title", "$style": "title", "text": "Add a title" },
                    { "role": "body", "$style": "body", "h": "fill" },
                ] },
                { "id": "footer", "$style": "caption", "text": "{=title}, {=slide} of {=slides}", "x": 60, "y": 660, "w": "hug" },
            ]),
        ),
        json!({ "role": "master", "bg": "{color.semantic.surface}" }),
    )
}

fn on_master(id: &str, title: &str) -> Value {
    json!({ "id": id, "master": "master", "$children": [{ "id": format!("{id}-title"), "role": "title", "text": title }, { "role": "body" }] })
}

#[test]
fn a_styles_colour_follows_what_is_behind_the_letters() {
    let mut deck = Deck::new(json!([slide(
        "one",
        json!([
            { "id": "ring", "$d": "M0 0H400V400H0Z M40 40V360H360V40Z", "bg": "#000" },
            { "id": "inside", "$style": "body", "text": "On paper", "x": 100, "y": 180, "w": 200 },
            { "id": "card", "x": 500, "y": 0, "w": 200, "h": 400, "bg": "#000" },
            { "id": "wide", "$style": "body", "text": "Short", "x": 520, "y": 180, "w": 700 },
            { "id": "inline", "$style": { "fontSize": 20 }, "text": "Short", "x": 520, "y": 280, "w": 700 },
        ])
    )]));
    assert_eq!(["inside", "wide", "inline"].map(|id| deck.color(id)), [INK, WHITE, WHITE]);
    deck.patch("card", json!({ "bg": "#eee" }));
    assert_eq!(deck.color("wide"), INK);
    deck.patch("one", json!({ "bg": "#000" }));
    assert_eq!(["inside", "wide"].map(|id| deck.color(id)), [WHITE, INK]);
    deck.try_edit(json!({ "layerPatches": [{ "id": "inside", "unset": ["textStyle"] }] })).unwrap();
    deck.patch("one", json!({ "bg": "#fff" }));
    assert_eq!(deck.color("inside"), WHITE, "a text that is detached keeps its look");
}

#[test]
fn slides_show_their_master_with_their_own_numbers_and_no_prompt() {
    let mut deck = Deck::new(json!([master(), on_master("a", "First"), on_master("b", "")]));
    assert_eq!(deck.color("a-title"), WHITE, "on the master's band");
    deck.op(json!({ "op": "add", "afterId": "a", "layer": on_master("new", "Second, before {=slide:b}") }));
    assert_eq!(
        deck.pdf_pages(),
        [
            "First Plans *for* 2030, 1 of 3",
            "Second, before 3 Plans *for* 2030, 2 of 3",
            "Plans *for* 2030, 3 of 3",
        ]
    );
    let export = Export { separate: true, ..Export::new(Format::Svg) };
    let images = Images::default();
    let files = deck.artwork().export_files(&export, "", &images).unwrap();
    assert_eq!(
        Vec::from_iter(files.map(|it| it.unwrap().name)),
        ["01-First.svg", "02-Second-before-3.svg", "03-b.svg"]
    );
    let fragments = deck.artwork().fragments(["a-title", "b-title"], &FragmentOptions::default());
    assert_eq!(fragments.iter().map(|it| it.prompt.is_some()).collect::<Vec<_>>(), [false, true]);
    assert_eq!(deck.artwork().all_warnings(), []);
}

#[test]
fn content_that_outgrows_its_container_or_its_slide_says_by_how_much() {
    let card = json!({ "w": 100, "h": 100 });
    let mut deck = Deck::new(json!([slide(
        "one",
        json!([
            { "id": "list", "x": 0, "y": 400, "w": 200, "h": 250, "$layout": { "direction": "column", "gap": 10, "pad": 20 }, "$children": [card, card] },
        ])
    )]));
    assert_eq!(deck.artwork().all_warnings(), []);
    deck.op(json!({ "op": "add", "layer": { "id": "third", "$in": "list", "w": 100, "h": 100 } }));
    let warning = deck.artwork().warnings(["third"]).remove(0);
    assert_eq!(
        (warning.code, &*warning.layer_id, warning.needed_height),
        (WarningCode::LayoutOverflow, "list", Some(360.0))
    );
    assert!(warning.message.contains("110 px too tall"), "{}", warning.message);
    deck.patch("list", json!({ "h": "hug" }));
    let warning = deck.artwork().warnings(["list"]).remove(0);
    assert!(warning.message.contains("20 px past the bottom edge"), "{}", warning.message);
}

#[test]
fn a_change_that_reaches_many_slides_leaves_most_until_they_are_read() {
    let slides = (0..250).map(|n| on_master(&format!("s{n}"), "Title"));
    let mut deck = Deck::new([master()].into_iter().chain(slides).collect());
    let (revision, size) = (deck.authored.revision(), |it: &Resolved| {
        it.layer("s249-title").unwrap().number(Field::FontSize)
    });
    deck.op(json!({ "op": "style", "id": "title", "set": { "fontSize": 50 } }));
    assert_eq!((deck.resolved.waiting_count(), size(&deck.resolved)), (100, 37.0));
    deck.patch("s248-title", json!({ "text": "Edited" }));
    let complete = deck.complete();
    assert_eq!(
        (deck.resolved.waiting_count(), complete.waiting_count(), size(&complete)),
        (99, 0, 50.0)
    );
    assert!(complete.derived_since(revision, &deck.authored).contains(&"s249-title".into()));
    assert!(!complete.derived_since(revision + 1, &deck.authored).contains(&"s249-title".into()));
}

fn random_edit(random: &mut TestRng, document: &Document, step: usize) -> Value {
    let mut pick = |count: usize| random.next_u32() as usize % count;
    let all: Vec<_> = document.layers().collect();
    let holders: Vec<_> = all
        .iter()
        .filter(|it| it.kind().is_container() || it.get(Field::Layout).is_some())
        .collect();
    let (id, other, holder) =
        (all[pick(all.len())].id(), all[pick(all.len())].id(), holders[pick(holders.len())].id());
    let (new, number) = (format!("n{step}"), pick(300));
    let color = ["#000", "#fff", "{color.semantic.primary}", "#0008"][pick(4)];
    let [w, h] =
        [0, 1].map(|_| [json!("hug"), json!("fill"), json!(40 + pick(400))][pick(3)].clone());
    let layout = [
        json!({ "direction": "row", "gap": 12, "wrap": true }),
        json!({ "direction": "column", "pad": 16, "align": "stretch" }),
        json!({ "columns": 2 }),
    ][pick(3)]
    .clone();
    let op = |operation: Value| json!({ "layerOperations": [operation] });
    let add = |layer: Value| {
        op(json!({ "op": "add", "layer": merged(json!({ "id": new, "$in": holder }), layer) }))
    };
    let set = |id, fields: Value| json!({ "layerPatches": [{ "id": id, "set": fields }] });
    match pick(25) {
        0 | 1 => add(
            json!({ "$style": "body", "text": "Slide {=slide} and some words".split_at(13 + number % 16).0 }),
        ),
        2 => add(
            json!({ "bg": color, "$layout": layout, "$children": [{ "text": "One" }, { "$style": "label", "text": "Two more", "w": w }] }),
        ),
        3 => add(
            json!({ "role": (["title", "body"][number % 2]), "text": "A long title ".repeat(number % 9) }),
        ),
        4 => op(json!({ "op": "add", "afterId": other, "layer": on_master(&new, "New") })),
        5 => op(json!({ "op": "remove", "id": id, "cascade": true })),
        6 => op(json!({ "op": "duplicate", "id": id, "newId": new, "makeRoom": true })),
        7 | 8 => op(json!({ "op": "reparent", "id": id, "parentId": holder })),
        9 => op(json!({ "op": "reorder", "id": id, "afterId": other })),
        10 => op(json!({ "op": "move", "id": id, "dx": number, "dy": 30 })),
        11 => op(
            json!({ "op": "style", "id": (["title", "body"][number % 2]), "set": { "fontSize": 12 + number / 6 } }),
        ),
        12 => op(json!({ "op": "arrange", "columns": 1 + number % 3 })),
        13 => op(json!({ "op": "add", "layer": { "id": new, "kind": "group", "$in": holder } })),
        14 | 15 => set(id, json!({ "bg": color })),
        16 => set(id, json!({ "w": w, "h": h })),
        17 => set(holder, json!({ "$layout": layout })),
        18 => set(holder, json!({ "layout": "none" })),
        19 => set(id, json!({ "hidden": number % 2 == 0 })),
        20 => set(id, json!({ "layoutAbsolute": number % 3 > 0 })),
        23 => set(id, json!({ "text": "More words ".repeat(number % 20) })),
        21 => set(holder, json!({ "master": (["master", ""][number % 2]) })),
        22 => set(id, json!({ "rot": number % 4 * 30 })),
        _ => set(id, json!({ "x": number, "y": number / 2 })),
    }
}

/// Every row as the wire shows it.
fn wire(resolved: &Resolved) -> Vec<Value> {
    resolved.layers().map(|layer| resolved.on_canvas(layer).to_json()).collect()
}

/// Where each layer is drawn and in what colour and size, in paint order.
fn looks(resolved: &Resolved) -> Vec<Value> {
    let layers =
        resolved.children(None).flat_map(|root| resolved.descendants(root.id()).chain([root]));
    let look = |layer: std::sync::Arc<Layer>| {
        let numbers = [Field::X, Field::Y, Field::W, Field::H, Field::Rot, Field::FontSize];
        json!([
            layer.id(),
            numbers.map(|it| layer.number(it).round() + 0.0),
            layer.text(Field::Fg),
            layer.text(Field::Bg)
        ])
    };
    layers.filter(|it| it.kind() != Kind::Group).map(|it| look(resolved.on_canvas(it))).collect()
}

#[track_caller]
fn assert_same_rows(found: &[Value], expected: &[Value], why: &str) {
    assert_eq!(found.len(), expected.len(), "{why}");
    found
        .iter()
        .zip(expected)
        .for_each(|(found, expected)| assert!(found == expected, "{why}\n{found}\n{expected}"));
}

#[test]
fn resolving_step_by_step_equals_resolving_from_nothing() {
    let seeds = std::env::var("EASEL_SEEDS").map_or(6, |seeds| seeds.parse().unwrap());
    let mut made = 0;
    for seed in 0..seeds {
        let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        let mut deck = Deck::new(json!([
            master(),
            on_master("a", "First"),
            slide("b", json!([{ "text": "Loose" }])),
            slide("c", json!([]))
        ]));
        let mut changes: Vec<Change> = Vec::new();
        for step in 0..120 {
            let (before, edit) =
                (deck.resolved.clone(), random_edit(&mut random, &deck.authored, step));
            let mut why = format!("seed {seed}, step {step}: {edit}");
            if step % 7 == 6 && !changes.is_empty() {
                let (change, _) =
                    changes[random.next_u32() as usize % changes.len()].revert(&deck.authored);
                why = format!("seed {seed}, step {step}: {change:?}");
                deck.apply(&change);
            } else if let Ok(change) = deck.try_edit(edit) {
                changes.push(change);
            } else {
                continue;
            }
            made += 1;
            let (found, expected) =
                (wire(&deck.complete()), wire(&deck.with(|_, it| it.resolve(&deck.authored))));
            assert_same_rows(&found, &expected, &why);

            let since = deck.authored.changed_since(before.revision()).changed_ids;
            let since =
                [since, deck.resolved.derived_since(before.revision(), &deck.authored)].concat();
            let old = wire(&before);
            let missed = found.iter().find(|row| {
                !old.contains(row) && !since.contains(&row["id"].as_str().unwrap().into())
            });
            assert_eq!(missed, None, "`since` misses a row. {why}");
            if deck.authored.artboards().next().is_none() {
                break;
            }
        }
        let imported =
            deck.with(|_, resolver| resolver.resolve(&deck.read(deck.resolved.to_values())));
        assert_same_rows(
            &looks(&imported),
            &looks(&deck.resolved),
            &format!("seed {seed}, through a file"),
        );
    }
    assert!(made > 60 * usize::from(seeds), "only {made} edits were made");
}
