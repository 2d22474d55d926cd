//! Carries out the operations.

use super::{
    Actor, Anchor, Draft, items,
    operation::{Move, Operation, Reparent},
};
use crate::{
    Field, Kind, Layer, Point, Refusal,
    refusal::{At, quoted},
};
use easel_error::Code;

impl Operation {
    /// The layer that it acts on, which must be there.
    pub(super) fn subject(&self) -> Option<&str> {
        match self {
            Self::Add(_)
            | Self::EditPage(_)
            | Self::EditStyle(_)
            | Self::Arrange(_)
            | Self::AddMasters(_) => None,
            Self::Duplicate(it) => Some(&it.id),
            Self::Remove(it) => Some(&it.id),
            Self::EditData(it) => Some(&it.id),
            Self::Reparent(it) => Some(&it.id),
            Self::Reorder(it) => Some(&it.id),
            Self::Move(it) => Some(&it.id),
        }
    }
}

impl Draft<'_> {
    pub(super) fn operate(&mut self, operation: &Operation) -> Result<(), Refusal> {
        match operation {
            Operation::Add(add) => {
                let anchor = Anchor::of(&add.before_id, &add.after_id)?;
                self.add(&add.layer, anchor.as_ref()).map_err(|refusal| match refusal.code {
                    Code::InvalidAnchor => refusal,
                    _ => refusal.at("layer"),
                })
            }
            Operation::Duplicate(duplicate) => self.duplicate(duplicate),
            Operation::Remove(remove) => {
                self.check_unlocked(&remove.id).at("id")?;
                let cascade = remove.cascade.unwrap_or(false);
                if !cascade && self.context.actor == Actor::Person {
                    self.release_members(&remove.id)?;
                }
                self.delete(&remove.id, cascade)
            }
            Operation::Reparent(reparent) => self.reparent(reparent),
            Operation::Reorder(reorder) => self.reorder(reorder),
            Operation::Move(operation) => self.move_by(operation),
            Operation::EditData(operation) => self.edit_data(operation),
            Operation::EditPage(operation) => self.edit_page(operation),
            Operation::EditStyle(operation) => self.edit_style(operation),
            Operation::Arrange(operation) => self.arrange(operation),
            Operation::AddMasters(_) => self.add_masters(),
        }
    }

    /// Writes one row, since all that the layer holds follows its shift.
    fn move_by(&mut self, Move { id, dx, dy }: &Move) -> Result<(), Refusal> {
        let layer = self.unlocked(id).at("id")?;
        if dx.is_none() && dy.is_none() {
            return Err(Refusal::new(Code::MissingKey, "move needs dx, dy or both"));
        }
        if self.is_in_flow(&layer) {
            return Err(items::placed_by_layout(&layer).at("id"));
        }
        if self.context.actor == Actor::Agent && layer.kind().is_container() {
            let mut locked = self.document.descendants(id).filter(|it| it.flag(Field::Locked));
            locked.try_for_each(|member| self.check_unlocked(member.id())).at("id")?;
        }
        let distance = Point { x: dx.unwrap_or_default(), y: dy.unwrap_or_default() };
        self.store(self.moved(&layer, distance)?).at("id")
    }

    fn reparent(&mut self, operation: &Reparent) -> Result<(), Refusal> {
        let anchor = Anchor::of(&operation.before_id, &operation.after_id)?;
        let layer = self.unlocked(&operation.id).at("id")?;
        let pages = self.document.pages();
        if let Some(page) = operation.page_id.as_deref().filter(|id| pages.get(id).is_none()) {
            return Err(Refusal::unknown(Code::UnknownPage, "page", page, pages.ids()).at("pageId"));
        }
        let parent = self.new_parent(&layer, operation)?;
        let is_item = operation.parent_id.get().is_some();
        self.put_in(&layer, parent, is_item, operation.page_id.as_deref(), anchor)
    }

    /// A person who ungroups means the members that others have added meanwhile, too.
    fn release_members(&mut self, id: &str) -> Result<(), Refusal> {
        let Some(holder) = self.document.layer(id).filter(|it| it.kind() != Kind::Frame).cloned()
        else {
            return Ok(());
        };
        let parent = self.document.parent_id(&holder).map(str::to_owned);
        let is_item = self.document.owner_of(&holder).is_some();
        let members = if holder.kind() == Kind::Box {
            self.document.items(id)
        } else {
            self.document.members(id)
        };
        for member in members.into_iter().cloned().collect::<Vec<_>>() {
            let anchor =
                (is_item || holder.kind() == Kind::Box).then(|| Anchor::below(holder.id()));
            self.put_in(&member, parent.as_deref(), is_item, None, anchor)?;
        }
        Ok(())
    }

    /// With `is_item`, an artboard's layout places the layer, if it has one.
    fn put_in(
        &mut self,
        layer: &Layer,
        parent: Option<&str>,
        is_item: bool,
        page: Option<&str>,
        anchor: Option<Anchor>,
    ) -> Result<(), Refusal> {
        let artboard = parent
            .and_then(|id| self.document.artboard_of(id))
            .map(|artboard| artboard.id().to_string());
        let page = match (parent, page) {
            (None, Some(page)) => page.to_owned(),
            _ => self.document.page_of(parent.unwrap_or(layer.id())).to_owned(),
        };
        let has_pages = self.document.pages().has_several();
        let follow = |member: &mut Layer| {
            if layer.kind() != Kind::Frame {
                member.set(Field::Frame, artboard.as_deref().unwrap_or_default());
            }
            if has_pages || member.get(Field::PageId).is_some() {
                member.set(Field::PageId, page.as_str());
            }
        };
        let mut root = self.as_seen(layer);
        follow(&mut root);
        let holder = parent.and_then(|id| self.document.layer(id));
        let group = holder.filter(|it| it.kind() == Kind::Group);
        let gets_layout =
            |it: &Layer| it.has_layout() || self.gaining_layout.contains(it.id().as_str());
        let owner = holder.filter(|it| it.kind() == Kind::Box || (is_item && gets_layout(it)));
        for (field, holder) in [(Field::Group, group), (Field::LayoutOwner, owner)] {
            if holder.is_some() || root.get(field).is_some() {
                root.set(field, holder.map_or("", |it| it.id().as_str()));
            }
        }
        if root.owner_id() != layer.owner_id() {
            items::leave_owner(&mut root);
        }
        root.order_key = match &anchor {
            Some(anchor) => self.key_beside(anchor, &root)?,
            None => self.key_on_top(parent, &root),
        };
        let left_flow =
            (self.is_in_flow(layer) && !self.is_in_flow(&root)).then(|| self.drawn(layer));
        self.store(self.as_moved_into_parent(root, layer)).at("id")?;
        self.place_in_flow(layer.id(), anchor.as_ref());
        self.keep_sizes(left_flow.into_iter().collect(), None);
        for member in self.subtree(layer.id())?.split_off(1) {
            let mut member = Layer::clone(&member);
            follow(&mut member);
            self.store(member).at("id")?;
        }
        Ok(())
    }

    /// `None` is the pasteboard.
    fn new_parent<'a>(
        &self,
        layer: &Layer,
        operation: &'a Reparent,
    ) -> Result<Option<&'a str>, Refusal> {
        let Reparent { artboard_id, parent_id, page_id, .. } = operation;
        let has_page = page_id.is_some();
        let one_of = "reparent needs one of artboardId and parentId; null means the pasteboard";
        if !artboard_id.is_given && !parent_id.is_given && !has_page {
            return Err(Refusal::new(Code::MissingKey, one_of));
        }
        let (key, parent) = match (artboard_id.get(), parent_id.get()) {
            (Some(_), Some(_)) => return Err(Refusal::invalid(one_of).at("parentId")),
            (Some(artboard), None) => ("artboardId", Some(artboard)),
            (None, parent) => ("parentId", parent),
        };
        if layer.kind() == Kind::Frame && (parent.is_some() || !has_page) {
            let message = "an artboard has no parent; it can only move to another pageId";
            return Err(Refusal::new(Code::NestedArtboard, message).at("id"));
        }
        let Some(parent) = parent else { return Ok(None) };
        let holder = self.existing(parent).at(key)?;
        let kind = holder.kind();
        if !(kind.is_container() || self.takes_items(&holder))
            || (key == "artboardId" && kind != Kind::Frame)
        {
            let what = if key == "artboardId" {
                "an artboard; for a group or a layout container use parentId"
            } else {
                "an artboard, a group or a layout container"
            };
            return Err(Refusal::new(
                Code::MissingParent,
                format!("{} is not {what}", quoted(parent)),
            )
            .at(key));
        }
        if self.document.lineage(parent).any(|ancestor| ancestor.id() == layer.id()) {
            return Err(Refusal::new(
                Code::ParentCycle,
                format!("{} cannot move into itself", quoted(layer.id())),
            )
            .at(key));
        }
        self.check_unlocked(parent).at(key)?;
        Ok(Some(parent))
    }
}
