//! Adds a layer with its children, and gives it what it does not state.

use super::{
    Actor, Anchor, Draft, check_id,
    row::{Addition, NewLayer, Row},
};
use crate::{
    Field, Kind, Layer, LayerId, Refusal,
    model::{connector::ENDS, order, position::XY},
    refusal::{At, quoted},
    resolve::hug::Axis,
};
use easel_error::Code;
use std::{borrow::Cow, collections::HashSet};

const NEW_POSITION: f64 = 120.0;

impl Draft<'_> {
    pub(crate) fn add(
        &mut self,
        addition: &Addition,
        anchor: Option<&Anchor>,
    ) -> Result<(), Refusal> {
        match addition {
            Addition::Layer(layer) => self.add_tree(layer, anchor, None),
            Addition::Macro(layers) if anchor.is_some() && layers.len() > 1 => Err(
                Refusal::invalid("a macro that makes several layers takes no beforeId or afterId"),
            ),
            Addition::Macro(layers) => layers.iter().try_for_each(|layer| {
                let id = layer.id.as_deref().unwrap_or_default();
                self.add_tree(layer, anchor, None).map_err(|refusal| refusal.in_macro_layer(id))
            }),
        }
    }

    /// A child comes with its parent's id, and its own number among the children.
    fn add_tree(
        &mut self,
        new: &NewLayer,
        anchor: Option<&Anchor>,
        parent: Option<(&LayerId, usize)>,
    ) -> Result<(), Refusal> {
        self.check_has_layers()?;
        let id = match (&new.id, parent) {
            (None, Some((parent, number))) => {
                self.invent_id(&format!("{parent}-{number}"), &HashSet::new())
            }
            (id, _) => self.unused_id(id.as_deref().unwrap_or_default()).at("id")?,
        };
        let mut row = Cow::Borrowed(&new.row);
        if let Some((parent, _)) = parent {
            row.to_mut().authoring.get_or_insert_default().parent_id = Some(parent.to_string());
        }
        self.add_layer(id.clone(), &row, &new.children, anchor)?;
        for (index, child) in new.children.iter().enumerate() {
            self.add_tree(child, None, Some((&id, index + 1))).at(index).at("$children")?;
        }
        Ok(())
    }

    fn add_layer(
        &mut self,
        id: LayerId,
        row: &Row,
        children: &[NewLayer],
        anchor: Option<&Anchor>,
    ) -> Result<(), Refusal> {
        let mut layer = Layer::new(id.clone(), order::after(self.document.last_order_key()));
        self.write_fields(&mut layer, row)?;
        let is_as_read = self.importing && row.authoring.is_none();
        match &row.authoring {
            Some(authoring) => {
                authoring.identify_new(&mut layer, row, self)?;
                self.prepare_for_children(&mut layer, children, row)?;
                authoring.place_new(&mut layer, row, self)?;
            }
            None if is_as_read => {}
            None => self.infer_kind_from_master(&mut layer),
        }
        self.check_master_and_role(&layer, row)?;
        let is_artboard = layer.kind() == Kind::Frame;
        let needs_place =
            is_artboard && !is_as_read && XY.iter().all(|it| layer.get(*it).is_none());
        if !is_as_read {
            self.fill_in(&mut layer, anchor);
        }
        if let Some(anchor) = anchor {
            layer.order_key = self.key_beside(anchor, &layer)?;
        }
        let mut layer = if is_as_read { layer } else { self.as_added(layer, row)? };
        if let Some(inherited) = &row.inherited {
            inherited.take_from(&mut layer);
        }
        if let Some(authoring) = &row.authoring {
            self.write_style(authoring, &mut layer, row, true)?;
        }
        self.style_new_connector(&mut layer, row)?;
        self.follow_style_link(&mut layer, None, row)?;
        self.check_drawable(&layer, row)?;
        self.store_new(layer)?;
        if is_artboard
            && (needs_place || !self.importing)
            && (anchor.is_some() || !row.gives(Field::Order))
        {
            self.place_artboard(&id, anchor);
        } else if !is_as_read && (anchor.is_some() || !row.gives(Field::LayoutOrder)) {
            self.place_in_flow(&id, anchor);
        }
        if needs_place {
            self.make_room_for(&id)?;
        }
        Ok(())
    }

    pub(crate) fn unused_id(&self, id: &str) -> Result<LayerId, Refusal> {
        check_id(id)?;
        if self.document.layer(id).is_some() {
            let message = format!("the id {} is already in use", quoted(id));
            return Err(Refusal::new(Code::DuplicateId, message));
        }
        Ok(id.into())
    }

    /// A layer with no kind has the one that its data asks for or its placeholder's, and is an artboard if it names a master or is one.
    pub(crate) fn infer_kind_from_master(&self, layer: &mut Layer) {
        for (field, kind) in [(Field::Chart, "chart"), (Field::Data, "table")] {
            if layer.get(field).is_some() {
                layer.set_if_absent(Field::Kind, kind);
            }
        }
        if ENDS.into_iter().any(|end| layer.reference(end).is_some()) {
            layer.set_if_absent(Field::Kind, "path");
        }
        let master = layer.reference(Field::Master).and_then(|id| self.document.layer(id));
        let is_slide =
            master.is_some_and(|it| it.is_master()) || layer.text(Field::Role) == "master";
        if let Some(placeholder) = self.document.placeholder_of(layer) {
            // A picture's placeholder may take a chart, and a text's a row of cards.
            let content = [Field::Layout, Field::Image, Field::Icon, Field::Qr, Field::Path];
            if content.iter().all(|field| layer.get(*field).is_none()) {
                layer.set_if_absent(Field::Kind, placeholder.text(Field::Kind));
            }
        } else if is_slide && self.document.parent_id(layer).is_none() {
            layer.set_if_absent(Field::Kind, "frame");
        }
    }

    /// A new layer that gives no place of its own counts on its master or its placeholder to be there.
    fn check_master_and_role(&self, layer: &Layer, row: &Row) -> Result<(), Refusal> {
        let has_outline = row.authoring.as_ref().is_some_and(|it| it.has_outline());
        let has_place = has_outline
            || layer.owner_id().is_some()
            || [Field::X, Field::Y, Field::W].into_iter().any(|it| row.gives(it));
        if has_place || self.importing || self.context.actor == Actor::Person {
            return Ok(());
        }
        let document = &self.document;
        let masters =
            document.artboard_around(layer).map(|it| document.masters_of(it)).unwrap_or_default();
        match (layer.reference(Field::Master), layer.placeholder_role()) {
            (Some(id), _)
                if document.master_of(layer).is_none() && document.parent_id(layer).is_none() =>
            {
                let ids = document.masters().map(|it| it.id().as_str());
                Err(Refusal::unknown(Code::UnknownLayer, "master", id, ids).at(Field::Master))
            }
            (_, Some(role)) if !masters.is_empty() && document.placeholder_of(layer).is_none() => {
                let layers = masters.iter().flat_map(|master| document.descendants(master.id()));
                let roles = layers.filter_map(|it| it.placeholder_role());
                Err(Refusal::unknown(Code::InvalidValue, "placeholder", role, roles)
                    .at(Field::Role))
            }
            _ => Ok(()),
        }
    }

    /// A box that says nothing of its layout stacks its children, unless they bring positions.
    fn prepare_for_children(
        &self,
        layer: &mut Layer,
        children: &[NewLayer],
        row: &Row,
    ) -> Result<(), Refusal> {
        if children.is_empty() || layer.kind() == Kind::Frame {
            return Ok(());
        } else if !row.gives(Field::Kind) && layer.get(Field::Text).is_none() {
            layer.set(Field::Kind, "box");
        }
        if layer.kind() != Kind::Box {
            let message = "only a box or an artboard has $children; make this layer one of them";
            return Err(Refusal::invalid(message).at("$children"));
        }
        let has_own = row.gives(Field::Layout)
            || row.authoring.as_ref().is_some_and(|it| it.layout.is_some());
        if has_own || self.lays_out(layer) {
            return Ok(());
        } else if children.iter().any(|child| XY.into_iter().any(|field| child.row.gives(field))) {
            layer.set(Field::Layout, "none");
        } else {
            layer.set(Field::Layout, "flex");
            layer.set_if_absent(Field::LayoutDirection, "column");
        }
        Ok(())
    }

    fn fill_in(&self, layer: &mut Layer, anchor: Option<&Anchor>) {
        layer.set_if_absent(Field::Kind, "box");
        if let Some(master) = self.document.master_of(layer) {
            Axis::BOTH.iter().for_each(|it| layer.set_if_absent(it.size, master.number(it.size)));
            master.dpi().into_iter().for_each(|dpi| layer.set_if_absent(Field::Dpi, dpi));
        }
        if let Some(neighbour) =
            anchor.and_then(|it| self.document.layer(it.id())).filter(|it| it.kind() == Kind::Frame)
            && let Some(page) = neighbour.reference(Field::PageId)
        {
            layer.set_if_absent(Field::PageId, page);
        }
        if self.is_in_flow(layer) {
            self.size_for_flow(layer);
        }
        if self.document.placeholder_of(layer).is_some() {
            return;
        }
        if self.document.owner_of(layer).is_none() {
            XY.into_iter().for_each(|field| layer.set_if_absent(field, NEW_POSITION));
        }
        for (axis, size) in Axis::BOTH.into_iter().zip(usual_size(layer)) {
            if !layer.hugs(axis) {
                layer.set_if_absent(axis.size, size);
            }
        }
    }

    /// In a flow, text and containers hug. What has no width of its own fills a column or a cell.
    fn size_for_flow(&self, layer: &mut Layer) {
        let Some(owner) = self.document.owner_of(layer).map(|owner| self.with_layout(owner)) else {
            return;
        };
        let is_row = owner.text(Field::Layout) == "flex"
            && !owner.text(Field::LayoutDirection).starts_with("column");
        let has_content = layer.kind() == Kind::Text
            || layer.has_layout()
            || layer.reference(Field::Text).is_some();
        let has_own_shape = is_square(layer) || matches!(layer.kind(), Kind::Path | Kind::Group);
        let is_data = matches!(layer.kind(), Kind::Table | Kind::Chart);
        if layer.get(Field::W).is_none() && !has_own_shape && (has_content || is_data || !is_row) {
            layer.set_if_absent(Field::LayoutW, if is_row && has_content { "hug" } else { "fill" });
        }
        if layer.get(Field::H).is_none()
            && (has_content || layer.image().is_some())
            && !has_own_shape
        {
            layer.set_if_absent(Field::LayoutH, "hug");
        }
    }
}

fn is_square(layer: &Layer) -> bool {
    [Field::Icon, Field::Qr].iter().any(|field| layer.reference(*field).is_some())
}

fn usual_size(layer: &Layer) -> [f64; 2] {
    let stated = Axis::BOTH.into_iter().find_map(|axis| layer.get(axis.size)?.as_number());
    match layer.kind() {
        Kind::Table | Kind::Chart => [960.0, 540.0],
        _ if layer.reference(Field::Qr).is_some() => [stated.unwrap_or(240.0); 2],
        _ if is_square(layer) => [stated.unwrap_or(64.0); 2],
        _ => [320.0, 200.0],
    }
}
