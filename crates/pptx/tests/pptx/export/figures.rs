//! Tables, and charts with their workbooks.

use std::io::{Cursor, Read};

use serde_json::{Value, json};

use super::{
    support::{Exported, Sketch, Xml},
    validity::assert_valid,
};

const KINDS: [&str; 7] = ["column", "bar", "line", "area", "pie", "donut", "scatter"];

fn figure(kind: &str, data: Value, more: Value) -> Value {
    let mut row =
        json!({ "id": "f", "kind": kind, "x": 100, "y": 100, "w": 900, "h": 600, "data": data });
    row.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    row
}

fn export(kind: &str, data: Value, more: Value) -> Exported {
    Sketch::slide(json!([figure(kind, data, more)])).export()
}

fn chart(data: Value, more: Value) -> Xml {
    export("chart", data, more).part("ppt/charts/chart1.xml")
}

fn cached(parent: &Xml) -> Vec<(&str, &str)> {
    parent.all("pt").into_iter().map(|it| (it.attr("idx"), it.find("v").text.as_str())).collect()
}

#[test]
fn a_table_has_its_merges_fills_and_numbers_as_they_are_drawn() {
    let data = json!([[{ "value": "Plans", "columnSpan": 2 }, "Hidden"], ["*Team*", { "value": 1490, "bg": "#000" }]]);
    let more = json!({ "gridColumns": "1fr 2fr", "gridRows": "100px", "numberFormat": "$#,##0", "borders": "2 #f00" });
    let slide = export("table", data, more).slide(1);
    assert_eq!(slide.find("graphicFrame").place(), [100.0, 100.0, 900.0, 200.0]);
    assert_eq!(slide.values("gridCol", "w"), ["1905000", "3810000"]);
    assert_eq!(slide.words(), ["Plans", "Team", "$1,490"]);
    assert_eq!((slide.values("tc", "gridSpan")[0], slide.values("tc", "hMerge")[1]), ("2", "1"));
    let amount = slide.all("tc")[3];
    assert_eq!(amount.find("pPr").attr("algn"), "r");
    assert_eq!(amount.find("lnB").attr("w"), "12700");
    assert_eq!(
        amount.find("tcPr").values("srgbClr", "val"),
        ["FF0000", "FF0000", "FF0000", "FF0000", "000000"]
    );
}

#[test]
fn a_chart_and_its_workbook_hold_numbers_as_they_were_read_and_words_as_words() {
    let data = json!([
        ["", "=SUM(A1)"],
        ["a_x0041_b & <b>", "1.250,5 €"],
        ["Gap", "soon"],
        ["Loss", "(300 €)"],
        ["Total", "950,5 €"]
    ]);
    let file = export("chart", data, json!({ "totalRow": true }));
    let chart = file.part("ppt/charts/chart1.xml");
    assert_eq!(cached(chart.find("val")), [("0", "1250.5"), ("2", "-300")]);
    assert_eq!(cached(chart.find("cat"))[0], ("0", "a_x005F_x0041_b & <b>"));
    assert_eq!(chart.find("val").find("f").text, "Sheet1!$B$2:$B$4");
    assert_eq!(chart.find("formatCode").text, "#,##0.0\" €\"");

    let workbook = Cursor::new(&file.0["ppt/embeddings/Microsoft_Excel_Sheet1.xlsx"]);
    let (mut workbook, mut bytes) = (zip::ZipArchive::new(workbook).unwrap(), Vec::new());
    workbook.by_name("xl/worksheets/sheet1.xml").unwrap().read_to_end(&mut bytes).unwrap();
    let sheet = Exported([("sheet".to_owned(), bytes)].into()).part("sheet");
    assert_eq!(sheet.values("c", "r"), ["B1", "A2", "B2", "A3", "A4", "B4"]);
    assert_eq!(sheet.words(), ["=SUM(A1)", "a_x005F_x0041_b & <b>", "Gap", "Loss"]);
    assert!(sheet.all("f").is_empty());
}

#[test]
fn an_axis_is_left_to_follow_new_data_where_that_looks_the_same() {
    let ends = |top: u32, more: Value| {
        let chart = chart(json!([["", "V"], ["A", 10], ["B", top]]), more);
        ["min", "max"].map(|end| chart.find("valAx").values(end, "val").concat())
    };
    assert_eq!(ends(99, json!({})), ["", ""]);
    assert_eq!(ends(85, json!({ "dataLabels": "off" })), ["", ""]);
    assert_eq!(ends(99, json!({ "dataLabels": "off" })), ["", "100"]);
    assert_eq!(ends(85, json!({ "axisMin": 5, "axisMax": 200 })), ["5", "200"]);
    assert_eq!(ends(85, json!({ "stackedPercent": true, "axisMin": 50 })), ["0.5", ""]);
}

#[test]
fn a_hidden_axis_ends_at_the_same_step_with_any_headroom_up_to_powerpoints() {
    let chart = chart(json!([["", "V"], ["A", 120], ["B", 260]]), json!({}));
    let step: f64 = chart.find("majorUnit").attr("val").parse().unwrap();
    assert_eq!([260.0, 260.0 * 1.05].map(|top| (top / step).ceil()), [10.0, 10.0]);
}

#[test]
fn a_table_is_in_no_group() {
    let table = json!({ "id": "f", "kind": "table", "w": 900, "data": [["A"]], "bg": "#eee", "shape": "rounded", "radius": 9 });
    let sketch = Sketch::slide(json!([
        { "id": "card", "bg": "#ccc", "$layout": { "direction": "column" }, "$children": [
            table,
            { "id": "badge", "icon": "target", "bg": "#fff", "w": 80, "h": 80 },
        ] },
    ]));
    let slide = sketch.export().slide(1);
    assert_eq!(slide.find("spTree").values("origin", "id"), ["card", "f", "badge"]);
    assert_eq!((slide.all("tbl").len(), slide.all("grpSp").len()), (1, 1));
    assert_eq!(slide.find("grpSp").values("origin", "id"), ["badge"]);
    assert!(sketch.plan().notes.iter().any(|it| it.contains("cannot group a table")));
}

#[test]
fn only_a_figure_that_powerpoint_cannot_hold_becomes_a_picture() {
    let pictures =
        |more| Sketch::slide(json!([figure("table", json!([["A"]]), more)])).plan().pictures.len();
    assert_eq!(
        pictures(json!({ "bg": "#eee", "shape": "rounded", "radius": 9, "shadow": "box" })),
        0
    );
    assert_eq!(pictures(json!({ "rot": 10 })), 1);
}

#[test]
fn every_kind_is_valid_whatever_its_data() {
    let full = json!([["", "A", "B"], ["x", 1, -2], ["y", "", 1e21], ["z", 3, "5 %"]]);
    let options = [
        (
            full.clone(),
            json!({ "dataLabels": "on", "chartTitle": "T", "valueTitle": "V", "categoryTitle": "C" }),
        ),
        (
            full.clone(),
            json!({ "stackedPercent": true, "highlight": "x", "legend": "right", "bg": "#eee" }),
        ),
        (full.clone(), json!({ "w": 1, "h": 1, "stroke": "#000", "strokeW": 400 })),
        (json!([["Nothing"]]), json!({ "shape": "rounded", "grad": "lin_0_fff_000" })),
    ];
    let mut rows = Vec::new();
    for (data, more) in options {
        for kind in KINDS.into_iter().chain(["table"]) {
            let mut row = figure("chart", data.clone(), more.clone());
            row[if kind == "table" { "kind" } else { "chart" }] = kind.into();
            row["id"] = format!("f{}", rows.len()).into();
            rows.push(row);
        }
    }
    let sketch = Sketch::slide(rows.into());
    assert_eq!(sketch.export().slide(1).all("graphicFrame").len(), 32);
    assert_valid(&sketch);
}
