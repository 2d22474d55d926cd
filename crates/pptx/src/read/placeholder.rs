//! Which placeholder of its layout and master a shape inherits from, and the role that each has in Easel.

use super::{row::Row, text::TextLook, xml::Element};

pub(super) const FOOTER_ROLES: [&str; 3] = ["date", "footer", "slide-number"];

/// A shape's `ph`.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    pub kind: &'a str,
    index: &'a str,
}

/// A layout's placeholder, as the layers that fill it need it.
pub(super) struct Placeholder {
    /// Among the layout's placeholders.
    pub number: usize,
    pub row: Row,
    pub look: TextLook,
}

/// The `nvSpPr`, `nvPicPr` or the like.
pub(super) fn description(shape: &Element) -> Option<&Element> {
    shape.children().find(|it| it.name().starts_with("nv"))
}

impl<'a> Slot<'a> {
    pub fn of(shape: &'a Element) -> Option<Self> {
        let mark = description(shape)?.at("nvPr/ph")?;
        Some(Self {
            kind: mark.attr("type").unwrap_or("obj"),
            index: mark.attr("idx").unwrap_or("0"),
        })
    }

    /// A master has one placeholder for each of these.
    pub fn kind_on_master(self) -> &'a str {
        match self.kind {
            "title" | "ctrTitle" => "title",
            "dt" | "ftr" | "sldNum" | "hdr" => self.kind,
            _ => "body",
        }
    }

    pub fn role(self) -> &'static str {
        match self.kind {
            "title" | "ctrTitle" => "title",
            "subTitle" => "subtitle",
            "pic" | "clipArt" | "chart" | "tbl" | "dgm" | "media" => "visual",
            "dt" => "date",
            "ftr" => "footer",
            "hdr" => "header",
            "sldNum" => "slide-number",
            _ => "body",
        }
    }

    /// The name of the master's list style for its text.
    pub fn text_style(self) -> &'static str {
        match self.kind_on_master() {
            "title" => "titleStyle",
            "body" => "bodyStyle",
            _ => "otherStyle",
        }
    }

    /// The number of the layout's placeholder that it fills: that of its index, or else of its kind.
    pub fn number_in(self, layout: &[(Slot, &Element)]) -> Option<usize> {
        let is_alike = |other: &Slot| other.kind_on_master() == self.kind_on_master();
        let by_index = layout.iter().position(|(it, _)| it.index == self.index && is_alike(it));
        by_index.or_else(|| layout.iter().position(|(it, _)| it.role() == self.role()))
    }
}

/// The placeholders of a layout or a master, in order.
pub(super) fn placeholders(root: &Element) -> Vec<(Slot<'_>, &Element)> {
    fn collect<'a>(tree: &'a Element, found: &mut Vec<(Slot<'a>, &'a Element)>) {
        for shape in tree.children() {
            match shape.name() {
                "grpSp" => collect(shape, found),
                _ => found.extend(Slot::of(shape).map(|slot| (slot, shape))),
            }
        }
    }
    let mut found = Vec::new();
    root.at("cSld/spTree").into_iter().for_each(|tree| collect(tree, &mut found));
    found
}

/// Numbers placeholders that have the same role. The large ones come first, so that `body` is never a caption.
pub(super) fn number_roles(rows: Vec<&mut Row>) {
    use easel_document::Field::Role;
    let largest = rows.iter().filter(|it| it.text(Role) == "body").map(|it| it.rect().area());
    let largest = largest.fold(0.0, f64::max);
    let mut rows = rows;
    rows.sort_by_key(|row| row.text(Role) == "body" && row.rect().area() < largest / 2.0);
    let mut counts = std::collections::HashMap::new();
    for row in rows {
        let role = row.text(Role).to_owned();
        let count = counts.entry(role.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            row.set(Role, format!("{role}-{count}"));
        }
    }
}
