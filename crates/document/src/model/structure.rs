//! The rules that keep layers a tree: every parent and page exists, and nothing holds itself.

use crate::{
    Document, Field, Kind, Layer, Refusal, Relation,
    model::{
        document::MAX_ANCESTORS,
        items::{MAX_ITEMS, MAX_NESTING},
        slides::MAX_MASTER_DEPTH,
    },
    refusal::quoted,
};
use easel_error::Code;

/// The fields that say where a layer is in the tree.
pub(crate) fn placement_fields() -> impl Iterator<Item = Field> {
    [Field::Kind].into_iter().chain(Field::related(&[Relation::Parent, Relation::Page]))
}

impl Document {
    /// Checks a layer of this document that is new or has moved in the tree.
    pub(crate) fn check_placement(&self, layer: &Layer) -> Result<(), Refusal> {
        let id = quoted(layer.id());
        let kind_of = |id: &str| self.layer(id).map(|layer| layer.kind());
        let missing = |field: Field, what: &str| {
            let message =
                format!("layer {id} is in {}, which is not {what}", quoted(layer.text(field)));
            Err(Refusal::new(Code::MissingParent, message).at(field))
        };
        let group = layer.reference(Field::Group);
        let in_group = group.and_then(kind_of) == Some(Kind::Group);
        let (frame, owner) = (layer.reference(Field::Frame), layer.owner_id());
        if self.has_stray_group(layer) {
            return missing(Field::Group, "a group of this document");
        } else if owner.is_some_and(|id| !matches!(kind_of(id), Some(Kind::Box | Kind::Frame))) {
            return missing(Field::LayoutOwner, "a box or an artboard of this document");
        } else if layer.kind() == Kind::Frame {
            if owner.is_some() {
                let message = format!("artboard {id} cannot be an item of a layout");
                return Err(Refusal::new(Code::NestedArtboard, message).at(Field::LayoutOwner));
            }
            if in_group || frame.is_some_and(|frame| frame != layer.id().as_str()) {
                let message = format!("artboard {id} cannot lie in another layer");
                return Err(Refusal::new(Code::NestedArtboard, message).at(if in_group {
                    "group"
                } else {
                    "frame"
                }));
            }
        } else if !in_group
            && owner.is_none()
            && frame.is_some_and(|frame| kind_of(frame) != Some(Kind::Frame))
        {
            return missing(Field::Frame, "an artboard of this document");
        }
        self.check_page(layer)?;
        self.check_ancestors(layer)?;
        let is_crowded =
            |id| self.child_slots(Some(id)).len() > MAX_ITEMS && self.items(id).len() > MAX_ITEMS;
        if owner.is_some_and(is_crowded) {
            let message = format!("a container holds at most {MAX_ITEMS} items");
            return Err(Refusal::new(Code::TooLarge, message).at(Field::LayoutOwner));
        }
        Ok(())
    }

    /// Refuses an artboard whose masters lead back to one of them, or go on too long.
    pub(crate) fn check_masters(&self, artboard: &Layer) -> Result<(), Refusal> {
        let masters = std::iter::successors(self.master_of(artboard), |it| self.master_of(it));
        let masters: Vec<&str> =
            masters.take(MAX_MASTER_DEPTH + 1).map(|it| it.id().as_str()).collect();
        // A slide may yet be laid on a master, so a master leaves one level for it.
        if masters.len() + usize::from(artboard.is_master()) <= MAX_MASTER_DEPTH {
            return Ok(());
        }
        let refusal = match cycle_in(&masters) {
            Some(ids) => Refusal::new(
                Code::ParentCycle,
                format!("masters name each other in a cycle: {}", ids.join(" lies on ")),
            ),
            None => Refusal::new(
                Code::TooDeep,
                format!("at most {MAX_MASTER_DEPTH} masters lie on each other"),
            ),
        };
        Err(refusal.at(Field::Master))
    }

    /// In a document without group rows, `group` is a free tag. With them, it must name one.
    pub(crate) fn has_stray_group(&self, layer: &Layer) -> bool {
        let is_stray = |id| self.layer(id).is_none_or(|group| group.kind() != Kind::Group);
        self.has_groups() && layer.reference(Field::Group).is_some_and(is_stray)
    }

    /// Moving a group or a box also deepens all that it holds.
    pub(crate) fn check_depth_below(&self, layer: &Layer) -> Result<(), Refusal> {
        if !matches!(layer.kind(), Kind::Group | Kind::Box) {
            return Ok(());
        }
        self.descendants(layer.id()).try_for_each(|member| self.check_ancestors(member))
    }

    pub(crate) fn check_page(&self, layer: &Layer) -> Result<(), Refusal> {
        match layer.reference(Field::PageId) {
            Some(page) if self.pages().get(page).is_none() => {
                let message = format!(
                    "layer {} is on page {}, which does not exist",
                    quoted(layer.id()),
                    quoted(page)
                );
                Err(Refusal::new(Code::UnknownPage, message).at(Field::PageId))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_ancestors(&self, layer: &Layer) -> Result<(), Refusal> {
        let count =
            |(all, boxes), it: &Layer| (all + 1, boxes + usize::from(it.kind() == Kind::Box));
        let (depth, nesting) = self.ancestors(layer.id()).map(AsRef::as_ref).fold((0, 0), count);
        if depth <= MAX_ANCESTORS && nesting <= MAX_NESTING {
            return Ok(());
        }
        let chain: Vec<&str> = self.lineage(layer.id()).map(|layer| layer.id().as_str()).collect();
        let limit = if nesting > MAX_NESTING {
            format!("{MAX_NESTING} layouts")
        } else {
            format!("{MAX_ANCESTORS} containers")
        };
        let refusal = match cycle_in(&chain) {
            Some(ids) => Refusal::new(
                Code::ParentCycle,
                format!("layers hold each other in a cycle: {}", ids.join(" is in ")),
            ),
            None => Refusal::new(
                Code::TooDeep,
                format!("layer {} lies more than {limit} deep", quoted(layer.id())),
            ),
        };
        Err(refusal.at(if layer.owner_id().is_some() { Field::LayoutOwner } else { Field::Group }))
    }
}

/// From the first id that comes again, to where it does.
fn cycle_in<'a>(chain: &'a [&'a str]) -> Option<&'a [&'a str]> {
    (1..chain.len()).find_map(|end| {
        chain[..end].iter().position(|id| *id == chain[end]).map(|start| &chain[start..=end])
    })
}
