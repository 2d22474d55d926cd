//! The workbook that Edit Data opens: one sheet of words and numbers, with no formula (ECMA-376, 18).

use std::io::Cursor;

use easel_error::Result;

use super::sheet::{Column, NAME, Sheet, letters, literal};
use crate::write::{
    package::{Package, Relationships},
    xml::{Element, RELATIONSHIPS, el, val},
};

pub const CONTENT_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const SPREADSHEET: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const WORKBOOK: &str = "xl/workbook.xml";
/// Lower numbers name the built-in formats.
const FIRST_FORMAT: usize = 164;
/// The built-in format with which words stay words when they are edited, even if they start with `=`.
const TEXT_FORMAT: usize = 49;

pub fn write(sheet: &Sheet) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    let (mut package, mut parts) = (Package::new(&mut file), Relationships::default());
    let mut ids = Vec::new();
    for (kind, name, root) in [
        ("worksheet", "xl/worksheets/sheet1.xml", worksheet(sheet)),
        ("styles", "xl/styles.xml", styles(sheet)),
    ] {
        let (kind_of_part, root) =
            (format!("officedocument.spreadsheetml.{kind}"), root.attr("xmlns", SPREADSHEET));
        package.add_xml(name, &kind_of_part, &root, &Relationships::default())?;
        ids.push(parts.add(kind, name));
    }
    let entry = el("sheet").attr("name", NAME).attr("sheetId", 1).attr("r:id", &ids[0]);
    let root = el("workbook").attr("xmlns", SPREADSHEET).attr("xmlns:r", RELATIONSHIPS);
    let root =
        root.children([el("bookViews").child(el("workbookView")), el("sheets").child(entry)]);
    package.add_xml(WORKBOOK, "officedocument.spreadsheetml.sheet.main", &root, &parts)?;
    let mut of_package = Relationships::default();
    of_package.add("officeDocument", WORKBOOK);
    package.relate("", &of_package)?;
    package.finish()?;
    Ok(file.into_inner())
}

fn worksheet(sheet: &Sheet) -> Element {
    let texts: Vec<Vec<String>> = sheet.columns.iter().map(Column::texts).collect();
    let cell = |row: usize, column: usize| {
        let text = if row == 0 { sheet.columns[column].heading() } else { &texts[column][row - 1] };
        let cell = el("c").attr("r", format!("{}{}", letters(column), row + 1));
        (!text.is_empty()).then(|| match sheet.columns[column] {
            Column::Numbers(_) if row > 0 => cell.attr("s", 2 + column).child(el("v").text(text)),
            _ => cell
                .attr("s", 1)
                .attr("t", "inlineStr")
                .child(el("is").child(el("t").text(literal(text)))),
        })
    };
    let row = |row: usize| {
        el("row").attr("r", row + 1).children((0..texts.len()).filter_map(|it| cell(row, it)))
    };
    let widths =
        el("col").attr("min", 1).attr("max", texts.len()).attr("width", 16).attr("customWidth", 1);
    el("worksheet").children([
        el("cols").child(widths),
        el("sheetData").children((0..=texts[0].len()).map(row)),
    ])
}

/// The cell formats are the default one, that for words, and then one for each column.
fn styles(sheet: &Sheet) -> Element {
    let number_format = |(index, column): (usize, &Column)| {
        let code = if let Column::Numbers(series) = column { &series.pattern } else { "@" };
        el("numFmt").attr("numFmtId", FIRST_FORMAT + index).attr("formatCode", code)
    };
    let format = |id: usize| {
        let plain =
            ["fontId", "fillId", "borderId"].iter().fold(el("xf"), |it, name| it.attr(name, 0));
        plain.attr("numFmtId", id).flag("applyNumberFormat", id > 0)
    };
    let formats = [0, TEXT_FORMAT].into_iter().chain((FIRST_FORMAT..).take(sheet.columns.len()));
    let fills =
        ["none", "gray125"].map(|it| el("fill").child(el("patternFill").attr("patternType", it)));
    let normal = el("cellStyle").attr("name", "Normal").attr("xfId", 0).attr("builtinId", 0);
    el("styleSheet").children([
        el("numFmts").children(sheet.columns.iter().enumerate().map(number_format)),
        el("fonts").child(el("font").children([val("sz", 11), val("name", "Calibri")])),
        el("fills").children(fills),
        el("borders").child(el("border")),
        el("cellStyleXfs").child(format(0)),
        el("cellXfs").children(formats.map(|id| format(id).attr("xfId", 0))),
        el("cellStyles").child(normal),
    ])
}
