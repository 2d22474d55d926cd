//! What people called an SVG's elements, as each drawing program records it.

use std::collections::HashMap;

use resvg::usvg::roxmltree::Node;

use super::{Findings, style::Style};

const MAX_CHARS: usize = 100;
/// Programs make ids of these and a number.
const STEMS: [&str; 14] = [
    "circle", "ellipse", "g", "image", "line", "path", "polygon", "polyline", "rect", "svg",
    "text", "tspan", "use", "XMLID_",
];

/// Notes an element's label, and whether it is switched off or a link.
pub(super) fn note(element: Node, style: &Style, findings: &Findings) {
    let is_drawable = STEMS.contains(&element.tag_name().name());
    if is_drawable && style.get("display") == Some("none") {
        findings.0.lock().has_hidden = true;
    }
    if element.tag_name().name() == "a" && element.attributes().any(|it| it.name() == "href") {
        findings.0.lock().has_links = true;
    }
    if let Some((id, label)) = element.attribute("id").zip(label_of(element)) {
        findings.0.lock().labels.entry(id.to_owned()).or_insert_with(|| label.to_owned());
    }
}

/// Inkscape has `inkscape:label`, Affinity `serif:id`, Illustrator `data-name`, and Graphviz a `title`.
fn label_of<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    let attribute = element.attributes().find(|it| match it.namespace() {
        Some(_) => matches!(it.name(), "label" | "id"),
        None => matches!(it.name(), "data-name" | "aria-label"),
    });
    let title = || element.first_element_child().filter(|it| it.has_tag_name("title"))?.text();
    attribute.map(|it| it.value()).or_else(title)
}

/// Empty for an element that only a program has named.
pub(super) fn name_of(id: &str, labels: &HashMap<String, String>) -> String {
    let is_made_up = |stem: &&str| {
        let number = id.strip_prefix(*stem).filter(|it| it.starts_with(char::is_numeric));
        number.is_some_and(|it| !it.contains(char::is_alphabetic))
    };
    let name = match labels.get(id) {
        Some(label) => label.clone(),
        None if STEMS.iter().any(is_made_up) || id.starts_with("easel-") => String::new(),
        None => unescaped(id),
    };
    name.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MAX_CHARS).collect()
}

/// Illustrator writes a character that an id cannot hold as `_x26_`.
fn unescaped(id: &str) -> String {
    let mut pieces = id.split("_x");
    let mut name = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let escape = piece.split_once('_').and_then(|(code, rest)| {
            let character = char::from_u32(u32::from_str_radix(code, 16).ok()?)?;
            (code.len() > 1 && !character.is_control()).then(|| format!("{character}{rest}"))
        });
        name += &escape.unwrap_or_else(|| format!("_x{piece}"));
    }
    name
}
