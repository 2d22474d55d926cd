//! What tables and charts say and warn of. The golden pictures show how they look.

use easel_render::{Format, FragmentOptions};
use resvg::usvg::roxmltree;
use serde_json::{Value, json};

use crate::support::{Sketch, merged, poppler};

const KINDS: [&str; 7] = ["column", "bar", "line", "area", "pie", "donut", "scatter"];

fn figure(data: Value, more: Value) -> Value {
    merged(
        json!({ "id": "f", "kind": "chart", "w": 800, "h": 600, "fontSize": 20, "data": data }),
        more,
    )
}

fn sketch(data: Value, more: Value) -> Sketch {
    Sketch::on_board(json!([figure(data, more)]))
}

#[test]
fn what_cannot_be_drawn_is_a_warning_and_no_words_on_the_chart() {
    let rows = |value: Value| json!([["", "Sales"], ["A", 5], ["B", value]]);
    for (data, more, codes) in [
        (rows("soon".into()), json!({}), &["not-a-number"][..]),
        (rows("1,250".into()), json!({}), &["ambiguous-number"]),
        (rows("1,250".into()), json!({ "decimal": "." }), &[]),
        (rows((-1).into()), json!({ "chart": "pie" }), &["chart-data"]),
        (rows(9.into()), json!({ "axisMax": 6 }), &["chart-data"]),
        (rows(9.into()), json!({ "highlight": "C" }), &["chart-data"]),
        (rows(9.into()), json!({ "fg": "#ddd" }), &["low-contrast"]),
        (rows(9.into()), json!({ "y": 100 }), &["outside-artboard"]),
        (json!([["", "Sales", "Margin"], ["A", "$12", "5%"]]), json!({}), &["chart-data"]),
        ("North,2010\nSouth,80".into(), json!({}), &["chart-data"]),
        ("Region,2010\nSouth,80".into(), json!({ "headingRow": true }), &[]),
        ("Region,2010,2011\nSouth,80,90".into(), json!({}), &[]),
        ("1,12\n2,35".into(), json!({}), &["chart-data"]),
        (json!([["", "V"], ["A", 1], ["Total", 1]]), json!({}), &["chart-data"]),
        (rows(9.into()), json!({ "totalRow": true }), &["chart-data"]),
        (rows(5.into()), json!({ "totalRow": true }), &[]),
        (json!([["Only a heading"]]), json!({}), &["chart-data"]),
    ] {
        let sketch = sketch(data, more.clone());
        assert_eq!(sketch.codes(), codes, "{more}");
        assert!(!sketch.words().concat().contains("soon"));
    }
}

#[test]
fn values_are_written_as_their_cells_are_and_axes_take_round_steps() {
    let data = json!([["", "Profit"], ["A", "-$400"], ["B", "(350)"], ["C", "$1,250.50"]]);
    assert_eq!(
        sketch(data.clone(), json!({})).words(),
        ["A", "B", "C", "−$400", "−$350", "$1,250.50"]
    );
    let axis = sketch(data, json!({ "dataLabels": "off" })).words();
    assert_eq!(axis[3..], ["−$500", "$0", "$500", "$1,000", "$1,500"]);
}

/// The boxes of the upright texts in an SVG, without ascenders and descenders.
fn text_boxes(svg: &str) -> Vec<kurbo::Rect> {
    let xml = roxmltree::Document::parse(svg).unwrap();
    let boxes = xml.descendants().filter(|node| node.has_tag_name("text")).filter_map(|text| {
        let number = |name| text.attribute(name).unwrap().parse::<f64>().unwrap();
        let shift = text.parent()?.attribute("transform")?.strip_prefix("translate(")?;
        let (dx, dy) = shift.trim_end_matches(')').split_once(' ')?;
        let (x, y) = (number("x") + dx.parse::<f64>().ok()?, number("y") + dy.parse::<f64>().ok()?);
        Some(kurbo::Rect::new(x, y - 0.65 * number("font-size"), x + number("textLength"), y))
    });
    boxes.collect()
}

#[test]
fn no_two_labels_meet_and_none_leaves_the_chart() {
    let mut compared = 0;
    for (kind, (rows, series, w, h)) in KINDS.into_iter().flat_map(|kind| {
        [(1, 1, 800, 600), (7, 3, 300, 500), (40, 2, 800, 250), (5, 12, 500, 300)]
            .map(|it| (kind, it))
    }) {
        let cell = |row: i32, column: i32| match (row, column) {
            (0, _) | (_, 0) => json!("A rather long name ".repeat(1 + (row + column) as usize % 3)),
            _ => json!((row * 37 + column * 11) % 23 * 10i32.pow(row as u32 % 7) - 5),
        };
        let data = (0..=rows).map(|row| (0..=series).map(|it| cell(row, it)).collect::<Value>());
        let options = json!({ "chart": kind, "w": w, "h": h, "dataLabels": "on", "stacked": series == 3, "valueTitle": "Units" });
        let boxes = text_boxes(&sketch(data.collect(), options.clone()).svg());
        for (index, one) in boxes.iter().enumerate() {
            assert!(
                kurbo::Rect::new(-1.0, -1.0, f64::from(w + 1), f64::from(h + 1))
                    .contains_rect(*one),
                "{options}: {one}"
            );
            assert!(
                boxes[..index].iter().all(|other| one.intersect(*other).is_zero_area()),
                "{options}: {one}"
            );
            compared += 1;
        }
    }
    assert!(compared > 300);
}

#[test]
fn extreme_data_draws_finite_shapes() {
    for kind in KINDS {
        for (data, more) in [
            (json!([]), json!({})),
            (
                json!([["", "", ""], [1e-300, 1e21, -1e21], [1e300, 5e-324, 1]]),
                json!({ "stacked": true }),
            ),
            (json!([["", ""], [1, 1e15], [1, 1e15 + 1.0]]), json!({ "axisMin": 9, "axisMax": 9 })),
            (
                json!([["", ""], [1, 2], [3, 4]]),
                json!({ "w": 1, "h": 1, "fontSize": 9000, "axisMin": 5, "axisMax": -5 }),
            ),
        ] {
            let svg = sketch(data, merged(more, json!({ "chart": kind }))).svg();
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{kind}");
        }
    }
}

#[test]
fn a_table_is_as_high_as_its_cells_and_tells_the_editor_where_they_lie() {
    let data = json!([["Item", "Price"], ["One\nTwo [lines](https://example.com)", "1.250,50 €"]]);
    let sketch = sketch(
        data,
        json!({ "kind": "table", "gridColumns": "1fr 200px", "lineHeight": 1, "pad": 10 }),
    );
    let fragment = sketch.artwork().fragments(["f"], &FragmentOptions::default()).remove(0);
    let cells = json!({ "columns": [0.0, 600.0, 800.0], "rows": [0.0, 40.0, 100.0], "padX": 10.0, "padY": 10.0, "align": ["left", "right"] });
    assert_eq!((json!(fragment.table), fragment.h), (cells, 100.0));
    assert_eq!(fragment.links.unwrap()[0].link, "https://example.com/");
    let listed = poppler("pdfinfo", &["-url"], &sketch.file(Format::Pdf), &[]);
    assert!(String::from_utf8(listed).unwrap().contains("https://example.com"));
}

#[test]
fn a_styles_alignment_reaches_neither_cells_nor_a_connectors_label() {
    let sketch = Sketch::on_board(json!([
        figure(json!([["A", "B"], ["x", 3]]), json!({ "kind": "table", "$style": "body" })),
        { "id": "a", "y": 300, "w": 100, "h": 100 },
        { "id": "b", "x": 500, "y": 300, "w": 100, "h": 100 },
        { "id": "line", "kind": "path", "bindStart": "a", "bindEnd": "b", "text": "Yes", "$style": "caption", "w": 300, "h": 200 },
    ]));
    let options = FragmentOptions { carets: true, ..FragmentOptions::default() };
    let mut fragments = sketch.artwork().fragments(["f", "line"], &options);
    let (line, cells) =
        (fragments.remove(1).text.unwrap().lines.remove(0), fragments.remove(0).table.unwrap());
    assert!(cells.align == ["left", "right"] && cells.pad_x > 0.0, "{cells:?}");
    let middle = ((line.carets[0].1 + line.carets[3].1) / 2.0, line.top + line.height / 2.0);
    assert_eq!((middle.0.round(), middle.1.round()), (200.0, 0.0));
}

#[test]
fn covered_cells_are_reported_and_left_out_of_the_file() {
    let table = figure(
        json!([["Name", "Pay"], ["Ann", "Secret"]]),
        json!({ "kind": "table", "gridColumns": "1fr 1fr" }),
    );
    let sketch = Sketch::on_board(
        json!([table, { "id": "cover", "bg": "#000", "x": 400, "w": 400, "h": 200 }]),
    );
    assert_eq!(
        (sketch.words(), sketch.codes()),
        (vec!["Name".to_owned(), "Ann".to_owned()], vec!["hidden-text"])
    );
}

#[test]
fn a_pattern_neither_rounds_an_axis_nor_groups_years() {
    let data = json!([["", "Churn"], ["Jan", 0.011], ["Feb", 0.019]]);
    let options = json!({ "chart": "line", "numberFormat": "0%", "dataLabels": "off" });
    let words = sketch(data, options).words();
    assert!(["1.2%", "1.4%"].iter().all(|it| words.contains(&(*it).to_owned())), "{words:?}");

    let data = json!([["A", "Year", "Sum"], [0.1 + 0.2, 2019, 2019], ["b", 2020, 5]]);
    let words = sketch(data, json!({ "kind": "table", "numberFormat": "#,##0" })).words();
    assert_eq!(words[3..6], ["0.3", "2019", "2,019"]);
}

#[test]
fn a_connector_that_is_hard_to_follow_is_reported_and_repainted_with_its_neighbours() {
    let flow = |more: Value| {
        let line = |id: &str, start: &str, end: &str| json!({ "id": id, "kind": "path", "bindStart": start, "bindEnd": end, "keepsOrder": true, "fontSize": 20 });
        let step = |id: &str, x: i32| json!({ "id": id, "x": x, "y": 100, "w": 100, "h": 100 });
        let last = merged(line("line", "b", "c"), more);
        Sketch::on_board(json!([
            step("a", 0),
            step("b", 150),
            step("c", 300),
            line("ab", "a", "b"),
            last
        ]))
    };
    for (more, codes) in [
        (json!({ "text": "no" }), &[][..]),
        (json!({ "text": "if approved by finance" }), &["text-overlap"]),
        (json!({ "bindStart": "a" }), &["text-overlap"]),
        (json!({ "bindStart": "a", "route": "elbow" }), &[]),
        (json!({ "bindStart": "c" }), &["unsupported"]),
    ] {
        assert_eq!(flow(more.clone()).codes(), codes, "{more}");
    }
    let stale = flow(json!({ "bindStart": "a", "route": "elbow" })).artwork().repaint(["b"]);
    assert_eq!(stale, ["ab".into(), "line".into()]);
}

#[test]
fn a_table_that_outgrows_its_placeholder_is_reported() {
    for (rows, codes) in [(2, &[][..]), (9, &["text-overflow"])] {
        let sketch = Sketch::new(json!([
            { "id": "m", "kind": "frame", "role": "master", "y": -900, "w": 800, "h": 600 },
            { "id": "p", "frame": "m", "role": "visual", "x": 50, "y": -850, "w": 600, "h": 200 },
            { "id": "logo", "frame": "m", "x": 50, "y": -600, "w": 9, "h": 30, "bg": "red" },
            { "id": "s", "kind": "frame", "master": "m", "w": 800, "h": 600 },
            { "id": "t", "frame": "s", "role": "visual", "kind": "table", "fontSize": 20, "data": vec![["a", "b"]; rows] },
        ]));
        assert_eq!(sketch.codes(), codes);
    }
}
