//! A table's style: the file's, or one of PowerPoint's own that the file only names (ECMA-376, 20.1.4.2).

use std::ops::Range;

use easel_document::Place;
use oxml_drawing::table::{CT_TableStyle, CT_TableStyleList};

use crate::read::{
    fill::Fill,
    style::Style,
    xml::{self, Element, Relationships},
};

pub(super) enum Definition<'a> {
    InFile(&'a Element),
    /// A list that holds it.
    BuiltIn(Element),
}

pub(super) fn definition<'a>(style: Style<'a>, table: &'a Element) -> Option<Definition<'a>> {
    if let Some(own) = table.at("tblPr/tableStyle") {
        return Some(Definition::InFile(own));
    }
    let id = table.at("tblPr/tableStyleId")?.text().trim().to_uppercase();
    let mut listed = style.source.table_styles.into_iter().flat_map(Element::children);
    let found = listed.find(|it| it.attr("styleId").is_some_and(|it| it.eq_ignore_ascii_case(&id)));
    found.map(Definition::InFile).or_else(|| built_in(&id).map(Definition::BuiltIn))
}

fn built_in(id: &str) -> Option<Element> {
    const EMPTY: &str =
        r#"<a:tblStyleLst xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"/>"#;
    let mut list = CT_TableStyleList::from_xml(EMPTY.as_bytes()).ok()?;
    list.styles.push(CT_TableStyle::builtin(id)?);
    let (source, mut allowance) = (String::from_utf8(list.to_xml().ok()?).ok()?, usize::MAX);
    xml::parse(&source, &Relationships::new(), &mut allowance).ok()
}

pub(super) struct TableStyle<'a> {
    properties: Option<&'a Element>,
    definition: Option<&'a Element>,
    pub size: [usize; 2],
}

/// A part of the style, such as `firstRow`, with the rows and columns that it covers around a cell.
pub(super) struct Region<'a> {
    pub element: &'a Element,
    pub lines: [Range<usize>; 2],
    /// A higher one lies over a lower one.
    pub rank: usize,
}

impl<'a> TableStyle<'a> {
    pub fn new(table: &'a Element, definition: Option<&'a Definition>, size: [usize; 2]) -> Self {
        let definition = definition.and_then(|it| match it {
            Definition::InFile(element) => Some(*element),
            Definition::BuiltIn(list) => list.child("tblStyle"),
        });
        Self { properties: table.child("tblPr"), definition, size }
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.properties.and_then(|it| it.flag(name)).unwrap_or(false)
    }

    pub fn background(&self, style: Style<'a>) -> Option<Fill<'a>> {
        let own = self.properties.and_then(|it| style.fill(it));
        own.or_else(|| fill_in(style, self.definition?.child("tblBg")?))
    }

    /// Those that a cell lies in, the uppermost first.
    pub fn regions(&self, [row, column]: Place, span: [usize; 2]) -> Vec<Region<'a>> {
        let [rows, columns] = self.size;
        let (top, left) = (self.is_on("firstRow"), self.is_on("firstCol"));
        let (is_top, is_left) = (top && row == 0, left && column == 0);
        let is_bottom = self.is_on("lastRow") && row + 1 == rows;
        let is_right = self.is_on("lastCol") && column + 1 == columns;
        let in_row = [row..row + span[0], 0..columns];
        let in_column = [0..rows, column..column + span[1]];
        let alone = [in_row[0].clone(), in_column[1].clone()];
        let has_row_band = self.is_on("bandRow") && !is_top && !is_bottom;
        let has_column_band = self.is_on("bandCol") && !is_left && !is_right;
        let is_first_band =
            |index: usize, is_after_one: bool| index % 2 == usize::from(is_after_one);
        let layers = [
            ("wholeTbl", true, &[0..rows, 0..columns]),
            (if is_first_band(row, top) { "band1H" } else { "band2H" }, has_row_band, &in_row),
            (
                if is_first_band(column, left) { "band1V" } else { "band2V" },
                has_column_band,
                &in_column,
            ),
            ("lastCol", is_right, &in_column),
            ("firstCol", is_left, &in_column),
            ("lastRow", is_bottom, &in_row),
            ("seCell", is_bottom && is_right, &alone),
            ("swCell", is_bottom && is_left, &alone),
            ("firstRow", is_top, &in_row),
            ("neCell", is_top && is_right, &alone),
            ("nwCell", is_top && is_left, &alone),
        ];
        let region = |(rank, (name, applies, lines)): (usize, (&str, bool, &[Range<usize>; 2]))| {
            let element = self.definition.filter(|_| applies)?.child(name)?;
            Some(Region { element, lines: lines.clone(), rank })
        };
        layers.into_iter().enumerate().rev().filter_map(region).collect()
    }
}

/// The fill of a style's `tcStyle` or `tblBg`, if it states one.
pub(super) fn fill_in<'a>(style: Style<'a>, parent: &'a Element) -> Option<Fill<'a>> {
    let referenced = || Some(style.referenced_fill(parent.child("fillRef")?));
    parent.child("fill").and_then(|it| style.fill(it)).or_else(referenced)
}
