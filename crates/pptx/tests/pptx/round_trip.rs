//! Export, then import: the same text, data, order and masters, with positions within a pixel.

use std::{
    fmt::Debug,
    io::{Cursor, Write},
};

use easel_document::{
    Bounds, Field, Kind, Layer, Point, Template,
    notation::markup::{self, Paragraph},
};
use easel_pptx::{Options, Sizes, SlideSize};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use crate::export::support::Sketch;

fn imported(file: &[u8]) -> Sketch {
    let deck = easel_pptx::read(Cursor::new(file), |_, _| {}).unwrap();
    Sketch::with_pictures(deck.values, |name| {
        easel_pptx::Pictures::open(Cursor::new(file)).unwrap().read(name).ok()
    })
}

/// The slides and masters of each size are compared by themselves.
fn assert_comes_back(before: &Sketch) {
    for size in before.plan().sizes {
        let sizes = Sizes::Only(SlideSize { width: size.width, height: size.height });
        let after = imported(&before.bytes(&Options { sizes, ..Options::default() }));
        let has_size =
            |it: &&Layer| (it.rect().w, it.rect().h) == (size.width.into(), size.height.into());
        let [slides, masters] = [false, true].map(|is_master| {
            [before, &after].map(|sketch| {
                let artboards = sketch.document.artboards().map(AsRef::as_ref).filter(has_size);
                artboards
                    .filter(|it| it.is_master() == is_master)
                    .map(|it| it.id().as_str())
                    .collect::<Vec<_>>()
            })
        });
        assert_eq!(slides[0], slides[1]);
        let [mut old_masters, mut new_masters] = masters;
        old_masters.sort();
        new_masters.sort();
        assert_eq!(old_masters, new_masters);
        let mut differences = Differences::default();
        for id in slides[0].iter().chain(&old_masters) {
            compare_artboards(before, &after, id, &mut differences);
        }
        assert!(differences.0.is_empty(), "{}", differences.0.join("\n"));
    }
}

#[derive(Default)]
struct Differences(Vec<String>);

impl Differences {
    fn compare<T: Debug + PartialEq>(&mut self, id: &str, [old, new]: [T; 2]) {
        self.0.extend((old != new).then(|| format!("{id}: {old:?} came back as {new:?}")));
    }
}

fn compare_artboards(before: &Sketch, after: &Sketch, id: &str, differences: &mut Differences) {
    let artboards = [before, after].map(|it| it.document.layer(id).unwrap());
    differences.compare(id, artboards.map(|it| [it.text(Field::Master), it.text(Field::Notes)]));
    differences.compare(id, artboards.map(|it| (it.flag(Field::Hidden), it.dpi())));

    // A layer that needs several shapes comes back with further layers.
    let mut old_ids: Vec<_> = drawn(before, id).into_iter().map(Layer::id).collect();
    let pictures = before.plan().pictures;
    old_ids.retain(|id| pictures.iter().all(|it| it.layer_id != id.as_str()));
    let new_ids = drawn(after, id).into_iter().map(Layer::id).filter(|it| old_ids.contains(it));
    let new_ids: Vec<_> = new_ids.collect();
    differences.compare(id, [&old_ids, &new_ids]);
    for id in new_ids {
        let both = [before, after].map(|it| (it, it.document.layer(id).unwrap().as_ref()));
        let kept = [Field::Link, Field::Alt];
        let ends = [Field::BindStart, Field::BindEnd];
        differences.compare(id, both.map(|(_, it)| ends.map(|end| it.text(end))));
        differences.compare(id, both.map(|(sketch, it)| paragraphs(sketch, it)));
        differences.compare(id, both.map(|(_, it)| (kept.map(|field| it.text(field)), cells(it))));
        differences.compare(id, both.map(|(_, it)| it.image().map(|it| it.checksum)));
        let [old, new] = both.map(|(sketch, it)| place(sketch, it));
        let moves = [old.x - new.x, old.y - new.y, old.w - new.w, old.h - new.h];
        if moves.iter().any(|it| it.abs() > 1.0) {
            differences.compare(id, [old, new]);
        }
    }
}

/// In paint order, but for a master's placeholders, which come last. A container that paints nothing comes back as a group.
fn drawn<'a>(sketch: &'a Sketch, artboard_id: &str) -> Vec<&'a Layer> {
    let document = &sketch.document;
    let is_drawn = |it: &&Layer| it.paints() || document.children(Some(it.id())).next().is_none();
    let mut layers: Vec<&Layer> =
        document.descendants(artboard_id).map(AsRef::as_ref).filter(is_drawn).collect();
    let is_master = document.layer(artboard_id).unwrap().is_master();
    layers.sort_by_key(|it| is_master && it.placeholder_role().is_some());
    layers
}

/// On its artboard.
fn place(sketch: &Sketch, layer: &Layer) -> Bounds {
    let document = &sketch.document;
    let own = match document.course(layer).map(|it| kurbo::Shape::bounding_box(&it)) {
        Some(it) => Bounds { x: it.x0, y: it.y0, w: it.width(), h: it.height() },
        None => document.bounds(layer.id()).unwrap(),
    };
    own.moved(Point::ZERO - document.artboard_of(layer.id()).unwrap().position())
}

/// Each one's level, marker and words, with the look of each letter.
fn paragraphs(sketch: &Sketch, layer: &Layer) -> Vec<String> {
    let describe = |paragraph: &Paragraph| {
        let letters = paragraph.spans.iter().flat_map(|span| {
            let style = &span.style;
            let weight = style.weight_over(layer.text(Field::Weight).parse().unwrap());
            let font = sketch
                .artwork()
                .measure()
                .drawn_family(style.font.as_deref().unwrap_or(layer.text(Field::Font)));
            let look = format!(
                "{font} {weight} {} {:?}",
                style.italic || layer.flag(Field::Italic),
                style.link
            );
            paragraph.text[span.range.clone()]
                .chars()
                .filter(|it| !it.is_whitespace())
                .map(move |_| look.clone())
        });
        let letters: Vec<String> = letters.collect();
        let looks: Vec<_> = letters.chunk_by(|a, b| a == b).map(|it| (it.len(), &it[0])).collect();
        let level = paragraph.style.list.as_ref().map(|it| it.level());
        format!("{level:?} {:?} {:?} {looks:?}", paragraph.style.marker(), paragraph.text)
    };
    markup::parse(layer.shown_text()).iter().map(describe).collect()
}

/// The words of each cell. A table's look comes back as the styles of its cells.
fn cells(layer: &Layer) -> Option<Vec<Vec<String>>> {
    let words = |cell: &Value| {
        let value = cell.get("value").unwrap_or(cell);
        value.as_str().map_or_else(|| value.to_string(), markup::words)
    };
    let row = |row: &Value| row.as_array().unwrap().iter().map(words).collect();
    let has_data = matches!(layer.kind(), Kind::Table | Kind::Chart);
    has_data.then(|| layer.to_json()["data"].as_array().unwrap().iter().map(row).collect())
}

#[test]
fn templates_come_back() {
    for template in Template::all() {
        assert_comes_back(&Sketch::new(template.values.clone()));
    }
}

#[test]
fn arcs_come_back_attached() {
    for route in ["arc", "arc-flip", "arc-wide", "arc-flip-wide"] {
        assert_comes_back(&Sketch::slide(json!([
            { "id": "a", "x": 100, "y": 500, "w": 80, "h": 60, "bg": "#ccc" },
            { "id": "b", "x": 1300, "y": 300, "w": 80, "h": 60, "bg": "#ccc" },
            { "id": "line", "kind": "path", "bindStart": "a", "bindEnd": "b", "route": route, "stroke": "#000", "strokeW": 2, "text": "Back", "keepsOrder": true },
        ])));
    }
}

#[test]
fn an_edit_in_powerpoint_wins_over_what_was_noted() {
    let rows = json!([
        { "id": "text", "kind": "text", "text": "a", "w": 400, "h": "hug", "layoutMinH": 200 },
        { "id": "copy", "w": 9, "h": 9, "bg": "#000" },
    ]);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in Sketch::slide(rows).export().0 {
        let resized = String::from_utf8(bytes).unwrap().replace("\"1270000\"", "\"1905000\"");
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(resized.replace("\"copy\"", "\"text\"").as_bytes()).unwrap();
    }
    let after = imported(&zip.finish().unwrap().into_inner());
    let text = after.document.layer("text").unwrap();
    assert_eq!((text.number(Field::H), text.text(Field::LayoutH)), (300.0, "fixed"));
    assert_eq!(after.document.children(Some("slide")).count(), 2);
}

fn text() -> impl Strategy<Value = String> {
    let words = select(
        &[
            "one",
            "**two**",
            "*three*",
            "{w300 mono|four}",
            "<&>",
            "[five](#slide-0)",
            "é\u{b}日本",
            "{=slide}",
        ][..],
    );
    let start = select(&["", "", "- ", "    - ", "7. "][..]);
    let paragraph = (start, prop::collection::vec(words, 1..4))
        .prop_map(|(start, words)| start.to_owned() + &words.join(" "));
    // PowerPoint cannot give two items in a row the same number.
    let has_no_twins =
        |lines: &Vec<String>| lines.iter().filter(|it| it.starts_with('7')).count() < 2;
    prop::collection::vec(paragraph, 1..4)
        .prop_filter("twins", has_no_twins)
        .prop_map(|it| it.join("\n"))
}

fn layer() -> impl Strategy<Value = Value> {
    let shape = select(&["rect", "rounded", "pill", "ellipse"][..]);
    let picture = (
        select(&["contain", "cover", "fill"][..]),
        select(&["center", "left top", "right bottom"][..]),
    );
    let content = prop_oneof![
        (text(), select(&["400", "600", "700"][..]), any::<bool>()).prop_map(|(text, weight, hugs)| {
            json!({ "kind": "text", "text": text, "weight": weight, "fontSize": 24, "layoutH": if hugs { "hug" } else { "fixed" } })
        }),
        (shape, 0..9_u8, text()).prop_map(|(shape, border, text)| {
            json!({ "shape": shape, "radius": 12, "bg": "#fc0", "stroke": "#000", "strokeW": border, "text": text, "link": "#slide-0" })
        }),
        picture.prop_map(|(fit, position)| json!({ "kind": "image", "image": "quadrants.png", "fit": fit, "imgpos": position, "alt": "Four" })),
        Just(json!({ "kind": "path", "path": "1!cubic!1_0!1_0!0!!!0.5523!0_1!1!0!-0.5523!!", "bg": "#08f", "flipH": true })),
        Just(json!({ "icon": "target" })),
    ];
    (content, [-50..700_i32, -50..500, 300..600, 30..400], select(&[0, 0, 30, -135][..])).prop_map(
        |(mut row, place, angle)| {
            for (field, number) in ["x", "y", "w", "h"].into_iter().zip(place) {
                row[field] = json!(number);
            }
            row["rot"] = json!(angle);
            row
        },
    )
}

fn deck() -> impl Strategy<Value = Value> {
    let slide = (
        prop::collection::vec(layer(), 0..6),
        select(&["", "base", "layout"][..]),
        any::<bool>(),
        text(),
    );
    (prop::collection::vec(slide, 1..4), layer(), select(&[(1280, 720), (800, 1100)][..])).prop_map(|(slides, logo, (w, h))| {
        let title = json!({ "id": "prompt", "role": "title", "kind": "text", "text": "Title", "x": 40, "y": 30, "w": 600, "h": 90 });
        let master = |id, beneath, child| json!({ "id": id, "$artboard": true, "role": "master", "master": beneath, "w": w, "h": h, "$children": [child] });
        let mut rows = vec![master("base", "", logo), master("layout", "base", title)];
        for (index, (mut layers, master, is_hidden, text)) in slides.into_iter().enumerate() {
            layers.extend((master == "layout").then(|| json!({ "role": "title", "text": text })));
            rows.push(json!({ "id": format!("slide-{index}"), "$artboard": true, "x": 2000 * index, "y": 2000, "w": w, "h": h,
                "master": master, "hidden": is_hidden, "notes": format!("Notes\n{index}"), "$children": layers }));
        }
        rows.into()
    })
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(22), failure_persistence: None, max_shrink_iters: 64, ..Config::default() })]

    #[test]
    fn random_decks_come_back(values in deck()) {
        assert_comes_back(&Sketch::new(values));
    }
}
