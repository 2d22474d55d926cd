//! Tables and charts that are exported and then imported.

use std::io::Cursor;

use easel_document::{Layer, notation::color::Rgba};
use serde_json::{Value, json};

use crate::{
    export::support::Sketch,
    import::file::{File, Imported},
};

fn figure_in(sketch: &Sketch) -> &Layer {
    sketch.document.layers().find(|it| it.get(easel_document::Field::Data).is_some()).unwrap()
}

/// `edit` stands for what is done to the chart's part in PowerPoint.
fn reimported(row: &Value, edit: impl Fn(String) -> String) -> Imported {
    let mut file = File::with_shapes("");
    file.parts = Sketch::slide(json!([row])).export().0;
    let chart = file.parts.get_mut("ppt/charts/chart1.xml").unwrap();
    *chart = edit(String::from_utf8(chart.clone()).unwrap()).into();
    file.read()
}

#[test]
fn a_chart_comes_back_with_its_cells_as_they_were_typed_unless_they_were_edited() {
    let data = json!([
        ["Year", "Web", "Shop"],
        ["2030", "$1.2M", "$0.4M"],
        [2031, "$1.99M", ""],
        ["Total", "$3.19M", "$0.4M"]
    ]);
    for kind in ["column", "bar", "line", "area", "pie", "donut", "scatter"] {
        let row = json!({ "id": "f", "name": "Sales", "kind": "chart", "chart": kind, "x": 90, "y": 80, "w": 900, "h": 600,
            "data": data, "totalRow": true, "chartTitle": "Orders", "numberFormat": "0" });
        let mut expected = row.clone();
        expected.as_object_mut().unwrap().remove("id");
        (expected["axisMin"], expected["axisMax"]) = (Value::Null, Value::Null);
        reimported(&row, |it| it).assert_row("Sales", expected);

        let edited = reimported(&row, |it| it.replace("<c:v>1200000<", "<c:v>7<"));
        assert_eq!(edited.row("Sales")["data"][1][1], 7, "{kind}");
        assert_eq!(edited.row("Sales")["totalRow"], false);
    }
}

#[test]
fn a_table_comes_back_as_it_was_drawn() {
    let data = json!([
        [{ "value": "Plans", "columnSpan": 2 }, "", "Price"],
        [{ "value": "Small", "rowSpan": 2, "bg": "#112233" }, "*Solo* & [more](https://example.com)", 0],
        ["", "Team\nof ten", 90.5],
        ["Total", "", 90.5],
    ]);
    let row = json!({ "id": "f", "kind": "table", "x": 90, "y": 80, "w": 900, "data": data, "totalRow": true, "banded": true });
    let before = Sketch::slide(json!([row]));
    let file = Cursor::new(before.bytes(&Default::default()));
    let after = Sketch::new(easel_pptx::read(file, |_, _| {}).unwrap().values);
    let [before, after] = [&before, &after].map(|sketch| {
        let drawn = sketch.artwork().drawn_table(figure_in(sketch));
        let cells = drawn.cells.iter().map(|it| {
            let lines = it.rules.map(|rule| rule.map(|it| (it.width, it.color.over(Rgba::WHITE))));
            let words = easel_document::notation::markup::words(&it.text);
            (it.place, it.span, words, it.fill, it.color, it.weight >= 600, it.align, lines)
        });
        (cells.collect::<Vec<_>>(), drawn.rows.clone(), drawn.columns.clone())
    });
    assert_eq!(after, before);
}
