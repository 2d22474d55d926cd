//! Charts, from their caches.

use serde_json::json;

use super::file::*;

/// A point is given as `index:value`, or as a value that follows the one before.
fn points(list: &str) -> String {
    let point = |(position, it): (usize, &str)| {
        let (index, value) =
            it.split_once(':').map_or((position.to_string(), it), |(at, it)| (at.into(), it));
        format!(r#"<pt idx="{index}"><v>{value}</v></pt>"#)
    };
    list.split('|').enumerate().map(point).collect()
}

fn numbers(name: &str, code: &str, list: &str) -> String {
    format!(
        "<{name}><numRef><f>A1</f><numCache><formatCode>{code}</formatCode>{}</numCache></numRef></{name}>",
        points(list)
    )
}

fn names(list: &str) -> String {
    format!("<cat><strLit>{}</strLit></cat>", points(list))
}

fn series(name: &str, content: &[String]) -> String {
    format!("<ser><tx><v>{name}</v></tx>{}</ser>", content.concat())
}

fn read(area: &str, rest: &str) -> Imported {
    let chart = format!("<chart><plotArea>{area}</plotArea>{rest}</chart>");
    File::with_shapes(&graphic_frame("Sales", "chart", r#"<chart r:id="chart"/>"#))
        .xml("ppt/charts/chart1.xml", "chartSpace", &chart)
        .relate(SLIDE, "chart", "chart", "../charts/chart1.xml")
        .read()
}

#[test]
fn a_chart_keeps_its_gaps_colours_format_range_and_titles() {
    let red = format!("<spPr>{}</spPr>", solid(r#"<a:srgbClr val="FF0000"/>"#));
    let money = r#"_-[$€-407]\ * #,##0.0_-;[Red]\-#,##0.0"#;
    let one =
        series("North", &[names("*A*|B|C"), numbers("val", money, "0:8.1999999999999993|2:#N/A")]);
    let other = series("South", &[red, numbers("val", money, "1|2|3")]);
    let title = |words| format!("<title><tx><rich>{}</rich></tx></title>", paragraph(words));
    let area = format!(
        r#"<barChart><barDir val="bar"/><grouping val="percentStacked"/>{one}{other}<dLbls><showVal/></dLbls><axId val="1"/><axId val="2"/></barChart>
        <valAx><axId val="2"/><scaling><min val="0.125"/></scaling>{}</valAx>"#,
        title("Share")
    );
    let imported = read(&area, &(title("Orders") + r#"<legend><legendPos val="b"/></legend>"#));
    imported.assert_row("Sales", json!({
        "kind": "chart", "chart": "bar", "stackedPercent": true, "colors": ["#4472c4", "#ff0000"], "numberFormat": "€ #,##0.0",
        "chartTitle": "Orders", "valueTitle": "Share", "legend": "bottom", "dataLabels": "on", "axisMin": 12.5, "plainText": true,
        "data": [["", "North", "South"], ["C", "", 3], ["B", "", 2], ["*A*", 8.2, 1]],
    }));
    assert_eq!(imported.messages(), [""; 0]);
}

#[test]
fn categories_are_written_as_they_are_shown() {
    let levels = format!(
        "<cat><multiLvlStrRef><multiLvlStrCache><lvl>{}</lvl><lvl>{}</lvl></multiLvlStrCache></multiLvlStrRef></cat>",
        points("H1|H2|H1"),
        points("0:2030|2:2031")
    );
    for (categories, expected) in [
        (levels, ["2030 H1", "2030 H2", "2031 H1"]),
        (numbers("cat", r"[$-409]mmm\-yy;@", "47484|47515|47543"), ["Jan-30", "Feb-30", "Mar-30"]),
        (
            numbers("cat", "m/d/yyyy h:mm", "1|61.5|47484.26"),
            ["1/1/1900 0:00", "3/1/1900 12:00", "1/1/2030 6:14"],
        ),
        (numbers("cat", "0%", "0.1|0.2|0.3"), ["10%", "20%", "30%"]),
        (numbers("cat", "General", "2030|2031|2032"), ["2030", "2031", "2032"]),
        (String::new(), ["1", "2", "3"]),
    ] {
        let only = series("V", &[categories, numbers("val", "General", "1|2|3")]);
        let imported = read(&format!("<lineChart>{only}</lineChart>"), "");
        assert_eq!([1, 2, 3].map(|row| imported.row("Sales")["data"][row][0].clone()), expected);
    }
}

#[test]
fn other_kinds_become_the_nearest_with_all_of_their_data() {
    let of = |name| series(name, &[names("x"), numbers("val", "General", "5")]);
    let area = format!(
        r#"<lineChart>{}</lineChart><bar3DChart><grouping val="stacked"/>{}</bar3DChart>"#,
        of("A"),
        of("B")
    );
    let mixed = read(&area, "");
    mixed.assert_row(
        "Sales",
        json!({ "chart": "column", "stacked": null, "data": [["", "A", "B"], ["x", 5, 5]] }),
    );
    assert_eq!(
        mixed.messages(),
        ["The chart “Sales” was a combination. It is now a flat column chart with the same data."]
    );

    let bubble = |name, x| {
        series(
            name,
            &[numbers("xVal", "", x), numbers("yVal", "", "2"), numbers("bubbleSize", "", "30")],
        )
    };
    read(&format!("<bubbleChart>{}{}</bubbleChart>", bubble("A", "1"), bubble("B", "4")), "").assert_row("Sales", json!({
        "chart": "scatter", "data": [["", "", "A", "B"], ["Size 30", 1, 2, ""], ["Size 30", 4, "", 2]],
    }));
}

#[test]
fn what_a_chart_cannot_hold_is_reported() {
    let far = series("V", &[numbers("val", "0.0E+00", "0:1|4000000000:2")]);
    assert_eq!(
        read(&format!("<areaChart>{far}</areaChart>"), "").messages(),
        [
            "“Sales” has 4000000002 rows and 2 columns of data, more than a layer holds. Only the first 1000 rows and 2 columns were kept.",
            "The chart “Sales” had a number format that Easel lacks, and shows plain numbers.",
        ]
    );
    assert_eq!(
        read("<pieChart><ser/></pieChart>", "").messages(),
        ["The chart “Sales” was left out."]
    );
}
