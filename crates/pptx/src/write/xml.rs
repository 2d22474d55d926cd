//! XML as a tree, so that a shape can leave out what it inherits.

use std::{fmt::Display, io};

use quick_xml::{
    Writer,
    escape::escape,
    events::{BytesDecl, BytesStart, BytesText, Event},
};

use crate::extension;

pub const DRAWING: &str = "http://schemas.openxmlformats.org/drawingml/2006/main";
pub const RELATIONSHIPS: &str =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PRESENTATION: &str = "http://schemas.openxmlformats.org/presentationml/2006/main";

#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Element {
    name: &'static str,
    attributes: Vec<(&'static str, String)>,
    children: Vec<Element>,
    text: String,
}

pub fn el(name: &'static str) -> Element {
    Element { name, attributes: Vec::new(), children: Vec::new(), text: String::new() }
}

/// An element with only a `val`.
pub fn val(name: &'static str, value: impl Display) -> Element {
    el(name).attr("val", value)
}

/// The root of a part of the presentation.
pub fn root(name: &'static str) -> Element {
    el(name).attr("xmlns:a", DRAWING).attr("xmlns:r", RELATIONSHIPS).attr("xmlns:p", PRESENTATION)
}

/// Easel's own notes on a slide or a shape.
pub fn origin(describe: impl FnOnce(Element) -> Element) -> Element {
    el("p:extLst").child(extension("p:ext", describe))
}

/// The same within a drawing's properties.
pub fn drawing_origin(describe: impl FnOnce(Element) -> Element) -> Element {
    el("a:extLst").child(extension("a:ext", describe))
}

pub fn extension(name: &'static str, describe: impl FnOnce(Element) -> Element) -> Element {
    let origin = describe(el("easel:origin").attr("xmlns:easel", extension::NAMESPACE));
    el(name).attr("uri", extension::URI).child(origin)
}

/// A share of one, in the format's thousandths of a percent.
pub fn percent(share: f64) -> i32 {
    (share * 100_000.0).round() as i32
}

/// In the format's sixty-thousandths of a degree, and less than a full turn.
pub fn angle(degrees: f64) -> i64 {
    ((degrees * 60_000.0).round() as i64).rem_euclid(360 * 60_000)
}

impl Element {
    pub fn attr(mut self, name: &'static str, value: impl Display) -> Self {
        self.attributes.push((name, value.to_string()));
        self
    }

    pub fn optional(self, name: &'static str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |element, value| element.attr(name, value))
    }

    /// Writes `1`, or nothing.
    pub fn flag(self, name: &'static str, is_set: bool) -> Self {
        self.optional(name, is_set.then_some(1))
    }

    pub fn child(self, child: Element) -> Self {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Element>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    pub fn renamed(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Without the attributes and the children that `inherited` has too.
    pub fn without(mut self, inherited: &Element) -> Self {
        self.attributes.retain(|it| !inherited.attributes.contains(it));
        self.children.retain(|it| !inherited.children.contains(it));
        self
    }

    pub fn unless_empty(self) -> Option<Self> {
        (!self.attributes.is_empty() || !self.children.is_empty()).then_some(self)
    }

    pub fn to_file(&self) -> io::Result<Vec<u8>> {
        let mut writer = Writer::new(Vec::new());
        writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), Some("yes"))))?;
        self.write(&mut writer)?;
        Ok(writer.into_inner())
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let mut start = BytesStart::new(self.name);
        for (name, value) in &self.attributes {
            // A parser would read a bare newline in an attribute as a space.
            let value = escape(allowed(value)).replace('\n', "&#10;");
            start.push_attribute((name.as_bytes(), value.as_bytes()));
        }
        if self.children.is_empty() && self.text.is_empty() {
            return writer.write_event(Event::Empty(start));
        }
        writer.write_event(Event::Start(start.borrow()))?;
        writer.write_event(Event::Text(BytesText::new(&allowed(&self.text))))?;
        self.children.iter().try_for_each(|child| child.write(writer))?;
        writer.write_event(Event::End(start.to_end()))
    }
}

/// XML 1.0 has no way to write most control characters. Easel draws them as spaces.
fn allowed(text: &str) -> String {
    let replace = |character| match character {
        '\t' | '\n' => character,
        ..' ' => ' ',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}
