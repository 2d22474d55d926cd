//! Numbers and CSV as spreadsheets write them.

use easel_document::{Column, Field, NumberFormat};
use serde_json::{Value, json};

use crate::support::*;

fn column_of(data: Value, decimal: &str) -> Column {
    let document = edited(&deck(), add(json!({ "id": "t", "data": data })));
    let data = document.layer("t").unwrap().data();
    data.columns(0..data.size()[0], decimal).pop().unwrap()
}

fn column(cells: &[&str]) -> Column {
    column_of(cells.iter().map(|cell| json!([cell])).collect(), "")
}

fn values(column: &Column) -> Vec<f64> {
    column.numbers.iter().flatten().map(|number| number.value).collect()
}

#[test]
fn a_whole_column_decides_what_points_and_commas_mean() {
    let cases: &[(&[&str], &[f64])] = &[
        (&["95", "1.250,50", "0,125"], &[95.0, 1250.5, 0.125]),
        (&["1.250", "3,5"], &[1250.0, 3.5]),
        (&["1,250", "3.5", "1,250,000"], &[1250.0, 3.5, 1_250_000.0]),
        (&["1 100", "1\u{a0}200,5", "1\u{202f}300", "1'400"], &[1100.0, 1200.5, 1300.0, 1400.0]),
        (
            &["-$400", "$-5", "(350)", "$(7)", "$1,250", "−3", "12-", "- 5"],
            &[-400.0, -5.0, -350.0, -7.0, 1250.0, -3.0, -12.0, -5.0],
        ),
        (&["800 €", "€ 5", "(9 €)"], &[800.0, 5.0, -9.0]),
        (&["45 %", "+3.5%", "(4.5%)"], &[45.0, 3.5, -4.5]),
        (&["$1.5M", "$800k", "$2bn", "$3m"], &[1.5e6, 8e5, 2e9, 3e6]),
        (&["12,34,567", "1.5E+03", ".5", "**12**"], &[1_234_567.0, 1500.0, 0.5, 12.0]),
        (&["$5b", "$900m", "$ -"], &[5e9, 9e8, 0.0]),
        (&["1,5 Md€", "900 M€", "- €"], &[1.5e9, 9e8, 0.0]),
        (&["12 m", "", "–", "7 m"], &[12.0, 7.0]),
    ];
    for (cells, expected) in cases {
        let column = column(cells);
        assert_eq!(values(&column), *expected, "{cells:?}");
        assert_eq!(
            (column.ambiguous, column.mixed_units, column.unreadable),
            (None, None, vec![]),
            "{cells:?}"
        );
    }
}

#[test]
fn what_may_mean_two_things_is_flagged_until_the_decimal_mark_is_stated() {
    assert_eq!(column(&["7", "1,250"]).ambiguous, Some(1));
    assert_eq!(column(&["1.5", "2,5", "1.250"]).ambiguous, Some(2));
    for (mark, value) in [(".", 1250.0), (",", 1.25)] {
        let column = column_of(json!([["1,250"]]), mark);
        assert_eq!((values(&column), column.ambiguous), (vec![value], None));
    }
    let beside_commas = column_of(json!([["a", "0,5", "1.250"]]), "");
    assert_eq!((values(&beside_commas), beside_commas.ambiguous), (vec![1250.0], None));
    assert_eq!(column(&["2 kg", "500 g"]).mixed_units, Some([0, 1]));
    assert_eq!(column(&["45%", "0.3"]).mixed_units, Some([0, 1]));
}

#[test]
fn what_is_not_one_number_is_not_read_as_one() {
    let cells = [
        "n/a",
        "Q1",
        "10-20",
        "12:30",
        "2031-04-17",
        "17.04.2031",
        "3/4",
        "1 2",
        "<5",
        "--4",
        "(5",
        "1e99",
        "NaN",
        "#DIV/0!",
    ];
    assert_eq!(column(&cells).unreadable, Vec::from_iter(0..cells.len()));
}

#[test]
fn patterns_write_numbers_as_a_spreadsheet_does() {
    for (pattern, value, text) in [
        ("$#,##0.00", -1234.5, "−$1,234.50"),
        ("0%", 0.125, "13%"),
        ("0.0#", 2.0, "2.0"),
        ("0.0,,\"M\"", 1_250_000.0, "1.3M"),
        ("0 \"%\"", 45.0, "45 %"),
        ("0", -0.2, "0"),
    ] {
        assert_eq!(NumberFormat::default().with_pattern(pattern).unwrap().write(value, None), text);
    }
    assert_eq!(column(&["1,5 %"]).format.with_pattern("0.00%").unwrap().write(1.5, None), "1,50%");
    assert_eq!(
        refused(add(json!({ "id": "c", "chart": "bar", "numberFormat": ",.2f" }))).0,
        "invalid-value"
    );
}

#[test]
fn csv_becomes_rows_and_keeps_a_first_row_that_is_no_heading() {
    for (text, rows, has_heading) in [
        ("North\t120\nSouth\t80\n", json!([["North", "120"], ["South", "80"]]), false),
        (
            "\u{feff}A,B,C\r\n\"x, \"\"y\"\"\r\nz\",\"1,250\",3\r\n",
            json!([["A", "B", "C"], ["x, \"y\"\nz", "1,250", "3"]]),
            true,
        ),
        ("Ort;Wert\nA;1,5\nB", json!([["Ort", "Wert"], ["A", "1,5"], ["B", ""]]), true),
        ("1\r\n\r\n3\r\n", json!([["1"], [""], ["3"]]), false),
        ("\"sep=|\"\r\na|b", json!([["a", "b"]]), true),
        ("A,B\nx\ty,1\nz,2", json!([["A", "B"], ["x\ty", "1"], ["z", "2"]]), true),
        ("Sales\n1,250\n2,5", json!([["Sales"], ["1,250"], ["2,5"]]), true),
        ("1,5\n2,5", json!([["1,5"], ["2,5"]]), false),
        ("Name\nDoe, Jane\nRoe, Rick", json!([["Name"], ["Doe, Jane"], ["Roe, Rick"]]), true),
        (
            "Region,2030,2031\nNorth,5,6",
            json!([["Region", "2030", "2031"], ["North", "5", "6"]]),
            true,
        ),
        ("North,2010\nSouth,1850", json!([["North", "2010"], ["South", "1850"]]), false),
        ("2021,120\n2022,135", json!([["2021", "120"], ["2022", "135"]]), false),
        ("North\tn/a\nSouth\t80", json!([["North", "n/a"], ["South", "80"]]), false),
        ("North,\nSouth,8\nEast,4", json!([["North", ""], ["South", "8"], ["East", "4"]]), false),
        ("Region,1Q,2Q\nA,1,2", json!([["Region", "1Q", "2Q"], ["A", "1", "2"]]), true),
        ("Sales;\n;\nRegion;Sum\nA;1", json!([["Region", "Sum"], ["A", "1"]]), true),
        ("Sales\nRegion,Sum\nA,1", json!([["Region", "Sum"], ["A", "1"]]), true),
        ("sep=\t\nSales\nR\tV\nA\t1", json!([["Sales", ""], ["R", "V"], ["A", "1"]]), false),
        ("\t1\nx\t2", json!([["", "1"], ["x", "2"]]), true),
    ] {
        let document = edited(&deck(), add(json!({ "id": "t", "data": text })));
        assert_eq!(fields(&document, "t", "data")[0], rows, "{text:?}");
        assert_eq!(document.layer("t").unwrap().flag(Field::HeadingRow), has_heading, "{text:?}");
    }
}

#[test]
fn a_last_row_is_a_total_only_if_it_says_so() {
    for (name, is_total) in [("Total", json!(true)), ("Mar", json!(null))] {
        let document =
            edited(&deck(), add(json!({ "id": "t", "data": format!("Jan,1\nFeb,2\n{name},3") })));
        assert_eq!(fields(&document, "t", "totalRow")[0], is_total);
    }
}

#[test]
fn csv_is_never_read_as_markup() {
    let cells = ["2*3*4", "_a_", "1. May", "- 5", "* x"];
    let document = edited(&deck(), add(json!({ "id": "t", "data": cells.join("\t") })));
    let data = document.layer("t").unwrap().data();
    let drawn =
        data.rows()[0].iter().map(|it| easel_document::notation::markup::words(&it.source()));
    assert_eq!(drawn.collect::<Vec<_>>(), cells);
}

#[test]
fn csv_that_would_be_misread_is_refused() {
    for (text, cause) in [
        ("Region,Sales\nNorth,1,250", "row 2 has 3 cells"),
        ("a,b\n\"open,1\nc,2", "row 2 is never closed"),
        ("K\u{fffd}ln,1", "UTF-8"),
    ] {
        let edit = add(json!({ "id": "t", "data": text }));
        let refusal = try_plan(&deck(), edit, easel_document::Actor::Agent).unwrap_err();
        assert!(refusal.message.contains(cause), "{refusal}");
    }
}

#[test]
fn a_spreadsheet_gets_the_pattern_that_writes_alike() {
    let plain = NumberFormat::default();
    for (stated, expected) in [
        ("$#,##0.00", "\"$\"#,##0.00"),
        ("0.0%", "0.0%"),
        ("0\"%\"", "0\"%\""),
        ("0.0,,\"M\"", "0.0,,\"M\""),
    ] {
        assert_eq!(plain.with_pattern(stated).unwrap().pattern_for(&[1.0], None), expected);
    }
    assert_eq!(plain.pattern_for(&[1200.0, 3.5], None), "#,##0.0");
    assert_eq!(plain.pattern_for(&[0.00125], None), "#,##0.00000");
    let mut short = plain;
    short.is_compact = true;
    assert_eq!(short.pattern_for(&[1.2e6, 3e5], None), "#,##0.0,,\"M\"");
}
