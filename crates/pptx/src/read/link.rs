//! Where a click on a shape or on words leads.

use easel_document::notation::link::{self, Link};

use super::{report::quoted, style::Style, xml::Element};

const MAX_LINK: usize = 2000;

impl Style<'_> {
    /// The link of the `hlinkClick` that `parent` holds.
    pub fn link(self, parent: &Element) -> Option<String> {
        let click = parent.child("hlinkClick")?;
        let (action, ids) = (click.attr("action").unwrap_or_default(), &self.source.slide_ids);
        let to_slide = |index: Option<usize>| Some(format!("#{}", ids.get(index?)?));
        let here = || ids.iter().position(|id| id == self.artboard_id);
        let found = match (click.relationship("id"), action.rsplit("jump=").next()) {
            (_, Some("ppaction://media" | "ppaction://noaction")) | (None, Some("")) => {
                return None;
            }
            (Some(to), _) if to.is_external => match link::parse(&to.target) {
                Ok(Link::Address(address)) if address.len() <= MAX_LINK => Some(address),
                _ => {
                    let target = quoted(&to.target);
                    self.note(format!("The link to {target} was left out. Links lead to web pages, email addresses and slides."));
                    return None;
                }
            },
            (Some(to), _) => to_slide(self.source.slide_indexes.get(&to.target).copied()),
            (_, Some("firstslide")) => to_slide(Some(0)),
            (_, Some("lastslide")) => to_slide(ids.len().checked_sub(1)),
            (_, Some("nextslide")) => to_slide(here().map(|index| index + 1)),
            (_, Some("previousslide")) => to_slide(here().and_then(|index| index.checked_sub(1))),
            _ => None,
        };
        if found.is_none() {
            self.note("An action on a click was left out.");
        }
        found
    }
}
