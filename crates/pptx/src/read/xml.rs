//! A part's XML as a tree of local names, so that the Transitional and Strict forms read alike.

use std::{collections::HashMap, rc::Rc};

use quick_xml::{
    NsReader, XmlVersion,
    escape::resolve_predefined_entity,
    events::{BytesStart, Event},
    name::ResolveResult,
};

use super::package::Relationship;

pub(super) const MAX_DEPTH: usize = 128;
const EMU_PER_INCH: f64 = 914_400.0;
/// Larger numbers are not valid anywhere in the format, and products of them would overflow.
const MAX_NUMBER: f64 = 1e14;

#[derive(Debug, Default)]
pub(super) struct Element {
    name: Box<str>,
    attributes: Box<[(Box<str>, Value)]>,
    children: Vec<Element>,
    text: String,
    /// It is what the file offers to programs that lack a newer feature.
    pub is_fallback: bool,
}

#[derive(Debug)]
enum Value {
    Text(Box<str>),
    Relationship(Rc<Relationship>),
}

pub(super) enum Fault {
    Malformed(String),
    HasDoctype,
    TooDeep,
    TooMany,
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(cause: E) -> Self {
        Self::Malformed(cause.to_string())
    }
}

pub(super) type Relationships = HashMap<String, Rc<Relationship>>;

/// Takes one from `allowance` for each element and attribute.
pub(super) fn parse(
    xml: &str,
    relationships: &Relationships,
    allowance: &mut usize,
) -> Result<Element, Fault> {
    let mut reader = NsReader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let text = match reader.read_event()? {
            Event::Start(_) if open.len() == MAX_DEPTH => return Err(Fault::TooDeep),
            Event::Start(tag) => {
                let element = start(&tag, &reader, relationships)?;
                let count = 1 + element.attributes.len();
                *allowance = allowance.checked_sub(count).ok_or(Fault::TooMany)?;
                open.push(element);
                continue;
            }
            Event::End(_) => {
                let mut element = open.pop().unwrap_or_default();
                element.children.shrink_to_fit();
                match open.last_mut() {
                    Some(parent) => parent.adopt(element),
                    None => return Ok(element),
                }
                continue;
            }
            Event::Text(text) => text.xml10_content()?,
            Event::CData(text) => text.xml10_content()?,
            Event::GeneralRef(entity) => match entity.resolve_char_ref()? {
                Some(character) => character.to_string().into(),
                None => resolve_predefined_entity(&entity.decode()?)
                    .ok_or_else(|| Fault::Malformed("it uses an unknown entity".to_owned()))?
                    .into(),
            },
            Event::DocType(_) => return Err(Fault::HasDoctype),
            Event::Eof => return Err(Fault::Malformed("it ends too early".to_owned())),
            _ => continue,
        };
        if let Some(element) = open.last_mut() {
            element.text.push_str(&text);
        }
    }
}

fn start(
    tag: &BytesStart,
    reader: &NsReader<&[u8]>,
    relationships: &Relationships,
) -> Result<Element, Fault> {
    let mut attributes = Vec::new();
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        let (namespace, name) = reader.resolver().resolve_attribute(attribute.key);
        let value = match namespace {
            ResolveResult::Unbound => Some(Value::Text(value.into())),
            ResolveResult::Bound(uri) if uri.as_ref().ends_with(b"/relationships") => {
                relationships.get(value.as_ref()).cloned().map(Value::Relationship)
            }
            _ => None,
        };
        let name = str::from_utf8(name.into_inner())?;
        attributes.extend(value.map(|value| (name.into(), value)));
    }
    let name = str::from_utf8(tag.local_name().into_inner())?.into();
    Ok(Element { name, attributes: attributes.into(), ..Element::default() })
}

impl Element {
    /// Of alternate contents we take the last, which asks the least of a reader.
    fn adopt(&mut self, mut child: Element) {
        if child.name() != "AlternateContent" {
            return self.children.push(child);
        }
        let Some(branch) = child.children.into_iter().rfind(|it| !it.children.is_empty()) else {
            return;
        };
        child = branch;
        let is_fallback = child.name() == "Fallback";
        self.children.extend(child.children.into_iter().map(|it| Element { is_fallback, ..it }));
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn children(&self) -> std::slice::Iter<'_, Element> {
        self.children.iter()
    }

    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Element> {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.all(name).next()
    }

    /// The first child that has one of these names.
    pub fn one_of(&self, names: &[&str]) -> Option<&Element> {
        self.children().find(|child| names.contains(&child.name()))
    }

    /// The element at a path of names, such as `cSld/spTree`.
    pub fn at(&self, path: &str) -> Option<&Element> {
        path.split('/').try_fold(self, Element::child)
    }

    /// Itself and all that it holds, in the order of the file.
    pub fn descendants(&self) -> impl Iterator<Item = &Element> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.children().rev());
            Some(next)
        })
    }

    pub fn find(&self, name: &str) -> Option<&Element> {
        self.descendants().find(|it| it.name() == name)
    }

    pub fn attr(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find_map(|(key, value)| match value {
            Value::Text(text) if **key == *name => Some(&**text),
            _ => None,
        })
    }

    /// What an attribute such as `r:embed` leads to, by its local name.
    pub fn relationship(&self, name: &str) -> Option<&Relationship> {
        self.attributes.iter().find_map(|(key, value)| match value {
            Value::Relationship(relationship) if **key == *name => Some(&**relationship),
            _ => None,
        })
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.attr(name).map(|value| matches!(value.trim(), "1" | "true" | "on"))
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        number(self.attr(name)?)
    }

    /// In degrees.
    pub fn angle(&self, name: &str) -> Option<f64> {
        self.number(name).map(|angle| angle / 60_000.0)
    }

    /// A percentage, of which all is 1. It is written in thousandths of a percent, or with a percent sign.
    pub fn fraction(&self, name: &str) -> Option<f64> {
        let value = self.attr(name)?;
        match value.trim().strip_suffix('%') {
            Some(percent) => Some(number(percent)? / 100.0),
            None => Some(number(value)? / 100_000.0),
        }
    }

    /// In EMU, the format's unit, unless it is written with another.
    pub fn length(&self, name: &str) -> Option<f64> {
        let value = self.attr(name)?.trim();
        let per_inch =
            [("in", 1.0), ("cm", 2.54), ("mm", 25.4), ("pt", 72.0), ("pc", 6.0), ("pi", 6.0)];
        let converted =
            |(unit, count)| Some(number(value.strip_suffix(unit)?)? * EMU_PER_INCH / count);
        number(value).or_else(|| per_inch.into_iter().find_map(converted))
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() <= MAX_NUMBER)
}
