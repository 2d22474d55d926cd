//! Tables and their styles.

use serde_json::json;

use super::file::*;

const MEDIUM_STYLE_2: &str =
    "<a:tableStyleId>{5c22544a-7ee6-4342-b048-85bdc9fd1c3a}</a:tableStyleId>";

fn cell(attributes: &str, words: &str, properties: &str) -> String {
    format!("<a:tc {attributes}><a:txBody>{}</a:txBody>{properties}</a:tc>", paragraph(words))
}

fn plain(words: &[&str]) -> String {
    words.iter().map(|it| cell("", it, "")).collect()
}

/// Its columns are 300 and 500 pixels wide. Its first row is 80 high, and the others 60.
fn table(properties: &str, rows: &[String]) -> File {
    let row = |(index, cells)| {
        format!(r#"<a:tr h="{}">{cells}</a:tr>"#, if index == 0 { 508_000 } else { 381_000 })
    };
    let rows: String = rows.iter().enumerate().map(row).collect();
    let grid = r#"<a:tblGrid><a:gridCol w="1905000"/><a:gridCol w="3175000"/></a:tblGrid>"#;
    File::with_shapes(&graphic_frame(
        "Prices",
        "table",
        &format!("<a:tbl>{properties}{grid}{rows}</a:tbl>"),
    ))
}

#[test]
fn a_built_in_style_becomes_fields_so_that_the_body_is_plain_values() {
    let rows = [["Plan", "Price"], ["Solo", "0"], ["*Team*", "1.250"], ["007", "12.5"]]
        .map(|it| plain(&it));
    let imported =
        table(&format!(r#"<a:tblPr firstRow="1" bandRow="1">{MEDIUM_STYLE_2}</a:tblPr>"#), &rows)
            .read();
    let head = |value| json!({ "value": value, "fg": "#ffffff", "weight": "700", "borders": ";;6 #ffffff;" });
    imported.assert_row("Prices", json!({
        "kind": "table", "x": 200, "y": 300, "w": 800, "gridColumns": "300px 500px", "gridRows": "80px 60px",
        "headingRow": true, "banded": true, "colors": ["#4472c4"], "rowColors": ["#cfd5ea", "#e9ebf5"],
        "borders": "2 #ffffff", "font": "Calibri", "fontSize": 36, "fg": "#000000", "align": "left", "valign": "top",
        "data": [[head("Plan"), head("Price")], ["Solo", 0], ["\\*Team\\*", "1.250"], ["007", 12.5]],
    }));
    assert_eq!(imported.messages(), [""; 0]);
}

#[test]
fn the_files_own_style_comes_first_and_a_cell_overrides_it() {
    let red = solid(r#"<a:srgbClr val="FF0000"/>"#);
    let style = format!(
        r#"<a:tblStyle styleId="{{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}}">
        <a:wholeTbl><a:tcStyle><a:tcBdr><a:insideH><a:ln w="6350">{red}</a:ln></a:insideH></a:tcBdr></a:tcStyle></a:wholeTbl>
        <a:firstCol><a:tcTxStyle i="on"/></a:firstCol></a:tblStyle>"#
    );
    let own = format!(r#"<a:tcPr anchor="b"><a:lnT><a:noFill/></a:lnT>{red}</a:tcPr>"#);
    let rows = [plain(&["a", "b"]), plain(&["c"]) + &cell("", "d", &own), plain(&["e", "f"])];
    let file = table(&format!(r#"<a:tblPr firstCol="1">{MEDIUM_STYLE_2}</a:tblPr>"#), &rows)
        .xml("ppt/tableStyles.xml", "a:tblStyleLst", &style)
        .relate("ppt/presentation.xml", "styles", "tableStyles", "tableStyles.xml");
    file.read().assert_row(
        "Prices",
        json!({
            "headingRow": false, "borders": "0;0;0;0;1 #ff0000;0",
            "data": [
                ["*a*", { "value": "b", "borders": ";;0;" }],
                ["*c*", { "value": "d", "bg": "#ff0000", "valign": "bottom" }],
                ["*e*", "f"],
            ],
        }),
    );
}

#[test]
fn merges_stay_within_the_table_and_apart_and_follow_its_direction() {
    let rows = [
        plain(&["a"]) + &cell(r#"rowSpan="2""#, "b", ""),
        cell(r#"gridSpan="9""#, "c", ""),
        cell(r#"gridSpan="2" rowSpan="9""#, "d", ""),
    ];
    let wide = json!({ "value": "d", "align": "left", "columnSpan": 2 });
    table(r#"<a:tblPr rtl="1"/>"#, &rows).read().assert_row(
        "Prices",
        json!({
            "gridColumns": "500px 300px",
            "data": [[{ "value": "b", "rowSpan": 2 }, "a"], ["", "c"], [wide, ""]],
        }),
    );
}

#[test]
fn what_a_table_cannot_hold_is_reported() {
    let mut rows = vec![plain(&["a", "b"]); 1001];
    rows[0] = plain(&[&"é".repeat(2001), "b"]);
    let imported = table("", &rows).read();
    assert_eq!(imported.row("Prices")["data"].as_array().unwrap().len(), 1000);
    assert_eq!(
        imported.messages(),
        [
            "“Prices” has 1001 rows and 2 columns of data, more than a layer holds. Only the first 1000 rows and 2 columns were kept.",
            "A cell holds 2000 characters, so a longer one has lost its styles and any words past that.",
        ]
    );
    assert_eq!(table("", &[]).read().messages(), ["The table “Prices” was left out."]);
}
