//! The structure that a screen reader follows: a paragraph for each text, and a figure for whatever has a description.

use krilla::{
    surface::Surface,
    tagging::{ContentTag, Tag, TagGroup, TagKind, TagTree},
};

use super::Writer;
use crate::{
    RenderError,
    scene::{Group, Node},
};

#[derive(Default)]
pub(super) struct Tags {
    tree: TagTree,
    has_figures: bool,
    /// Tags do not nest.
    is_open: bool,
}

impl Tags {
    /// A file without descriptions has no need of a structure.
    pub fn finish(self) -> Option<TagTree> {
        self.has_figures.then_some(self.tree)
    }
}

impl Writer<'_> {
    pub(super) fn tagged(
        &mut self,
        node: &Node,
        surface: &mut Surface,
        paint: impl FnOnce(&mut Self, &mut Surface) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let Some(tag) = (!self.tags.is_open).then(|| tag_of(node)).flatten() else {
            return paint(self, surface);
        };
        self.tags.has_figures |= matches!(tag, TagKind::Figure(_));
        self.tags.is_open = true;
        let content = surface.start_tagged(ContentTag::Other);
        let painted = paint(self, surface);
        surface.end_tagged();
        self.tags.is_open = false;
        self.tags.tree.push(TagGroup::with_children(tag, vec![content.into()]));
        painted
    }
}

fn tag_of(node: &Node) -> Option<TagKind> {
    match node {
        Node::Text { .. } => Some(Tag::P.into()),
        // A faded or blended group is written as an object of its own, which can only be tagged as a whole.
        Node::Group(group)
            if group.alt.is_some() || group.opacity < 1.0 || group.blend.is_some() =>
        {
            let (mut descriptions, mut has_text) = (Vec::new(), false);
            gather(group, &mut descriptions, &mut has_text);
            match descriptions[..] {
                [] => has_text.then(|| Tag::P.into()),
                _ => Some(Tag::Figure(Some(descriptions.join(" "))).into()),
            }
        }
        _ => None,
    }
}

fn gather<'a>(group: &'a Group, descriptions: &mut Vec<&'a str>, has_text: &mut bool) {
    descriptions.extend(group.alt.as_deref());
    for node in &group.children {
        match node {
            Node::Group(inner) => gather(inner, descriptions, has_text),
            node => *has_text |= matches!(node, Node::Text { .. }),
        }
    }
}
