//! Writes the fields of one row, new or existing.

use super::{
    Actor, Draft, images,
    row::{Reader, Row},
};
use crate::{
    Field, Kind, Layer, Refusal, Value,
    authoring::Authoring,
    notation::token_link::TokenLink,
    refusal::{At, quoted},
    resolve::{colors, hug::Axis},
};
use easel_error::Code;

impl Draft<'_> {
    pub(crate) fn update(&mut self, before: &Layer, row: &Row) -> Result<(), Refusal> {
        self.check_unlocked(before.id())?;
        if let Some(row) = self.with_drawn_course(before, row) {
            // That course is where things are now, whatever the author saw.
            let seen = self.seen.take();
            let written = self.update(before, &row);
            self.seen = seen;
            return written;
        }
        let is_placed = row.authoring.is_some()
            || row.fields.iter().any(|it| it.0.is_positional() || it.0 == Field::LayoutAbsolute)
            || (row.gives(Field::Rot) && before.owner_id().is_some());
        let mut layer = if is_placed { self.as_seen(before) } else { before.clone() };
        self.write_fields(&mut layer, row)?;
        // A crop is a part of one picture.
        let is_replaced =
            before.image().is_some() && before.get(Field::Image) != layer.get(Field::Image);
        if is_replaced && !row.gives(Field::Crop) {
            layer.assign(Field::Crop, None);
        }
        if layer.kind() != before.kind()
            && (layer.kind().is_container() || before.kind().is_container())
        {
            return Err(Refusal::invalid(
                "a layer cannot become, or stop being, an artboard or a group",
            )
            .at(Field::Kind));
        }
        if layer.kind() != before.kind()
            && self.document.children(Some(layer.id())).next().is_some()
        {
            let message =
                format!("{} holds other layers, so it must stay a box", quoted(layer.id()));
            return Err(Refusal::new(Code::HasChildren, message).at(Field::Kind));
        }
        // The editor turns a group's members, and keeps the angle of their frame in its `rot`.
        let is_geometry = |field: &Field| match field {
            Field::Rot => self.context.actor == Actor::Agent,
            _ => matches!(field, Field::X | Field::Y | Field::W | Field::H),
        };
        if let Some(field) = row
            .fields
            .iter()
            .map(|(field, _)| *field)
            .find(is_geometry)
            .filter(|_| layer.kind() == Kind::Group)
        {
            let message =
                "a group's box follows its members; use the move operation, or patch the members";
            return Err(Refusal::new(Code::GroupGeometry, message).at(field));
        }
        if let Some(authoring) = &row.authoring {
            authoring.place_existing(&mut layer, row, self)?;
            authoring.start_layout(&mut layer, Some(before), row, self);
        }
        let mut layer = if is_placed { self.as_patched(layer, before, row)? } else { layer };
        if let Some(inherited) = &row.inherited {
            layer.copy_from(before, inherited.all());
        }
        let stated = layer.rect();
        self.match_sizes_to_sizings(&mut layer, before, row);
        if let Some(authoring) = &row.authoring {
            self.write_style(authoring, &mut layer, row, false)?;
        }
        self.follow_style_link(&mut layer, Some(before), row)?;
        if self.context.actor == Actor::Person && row.gives(Field::Text) {
            self.keep_anchor(&mut layer, before, stated, row);
        }
        self.check_drawable(&layer, row)?;
        let loses_layout =
            row.gives(Field::Layout) && !self.lays_out(&layer) && self.lays_out(before);
        let freed = if loses_layout { self.freed_items(before) } else { Vec::new() };
        let left_flow =
            (self.is_in_flow(before) && !self.is_in_flow(&layer)).then(|| self.drawn(before));
        self.check_frame_of_item(&layer, row)?;
        self.store(layer)?;
        if [Field::Frame, Field::LayoutOwner].into_iter().any(|field| row.gives(field)) {
            self.name_artboard_in_items(before.id());
        }
        self.keep_sizes(left_flow.into_iter().collect(), Some(row));
        self.store_freed(freed);
        Ok(())
    }

    /// A number for a size fixes it. A layer whose size stops being derived keeps the one that it was drawn at.
    fn match_sizes_to_sizings(&self, layer: &mut Layer, before: &Layer, row: &Row) {
        for axis @ Axis { size, sizing, .. } in Axis::BOTH {
            let is_stated = row.gives(size) && layer.get(size).is_some();
            if is_stated && !row.gives(sizing) && matches!(layer.text(sizing), "hug" | "fill") {
                layer.assign(sizing, None);
            }
            let is_reset =
                row.gives(size) && !is_stated && self.document.placeholder_of(layer).is_some();
            if is_reset || is_stated && !layer.has_derived_size(axis) {
                continue;
            } else if layer.has_derived_size(axis) {
                // A row that is sent back as it was read holds a derived size.
                layer.copy_from(before, [size]);
            } else if before.has_derived_size(axis)
                || (row.value(sizing).is_some() && self.drawn(before).has_derived_size(axis))
            {
                layer.set(size, self.drawn(before).number(size));
                if !row.gives(sizing) && layer.text(sizing) == "hug" {
                    layer.assign(sizing, None);
                }
            }
        }
    }

    pub(super) fn write_style(
        &self,
        authoring: &Authoring,
        layer: &mut Layer,
        row: &Row,
        is_new: bool,
    ) -> Result<(), Refusal> {
        let fields = authoring.paint(layer, row, is_new, self)?;
        self.write_fields(layer, &Reader::default().changes(fields)?)
    }

    pub(super) fn write_fields(&self, layer: &mut Layer, row: &Row) -> Result<(), Refusal> {
        // A row that brings `tokenLinks` is in the wire's form, and lists all of its links there.
        let authored = row.gives(Field::TokenLinks).then(|| layer.clone());
        if authored.is_some() {
            colors::links_to_wire(layer, self.context.design_system);
        }
        let old = (row.gives(Field::Data) || row.gives(Field::DataIds)).then(|| layer.clone());
        for (field, value) in &row.fields {
            let value = match value {
                Some(image) if *field == Field::Image && layer.get(*field) != Some(image) => {
                    Some(self.stored_image(image).at(field)?)
                }
                Some(Value::Text(color)) if field.is_color() => {
                    Some(self.stored_color(layer, *field, color).at(field)?)
                }
                value => value.clone(),
            };
            layer.assign(*field, value);
        }
        old.map_or(Ok(()), |old| self.identify_cells(layer, &old, row))?;
        self.check_data_colors(layer, row)?;
        let Some(authored) = authored else { return Ok(()) };
        colors::links_from_wire(layer);
        for field in Field::colors() {
            if colors::mean_the_same(field, authored.get(field), layer.get(field)) {
                layer.assign(field, authored.get(field).cloned());
            }
        }
        Ok(())
    }

    fn stored_image(&self, reference: &Value) -> Result<Value, Refusal> {
        let resolve = if self.importing { images::resolve_or_keep } else { images::resolve };
        resolve(&reference.to_json(), self.context.images).map(Value::from)
    }

    /// Checks a colour, and gives it the link that it makes or that it is written over.
    fn stored_color(&self, layer: &Layer, field: Field, color: &str) -> Result<Value, Refusal> {
        let design_system = self.context.design_system;
        let (old, color) =
            (colors::link_of(layer, field), if color == "none" { "" } else { color });
        if let Some(link) = old.filter(|link| link.custom.is_none())
            && (color == link.token || color == design_system.literal(layer, field))
        {
            return Ok(link.into());
        }
        if TokenLink::is_token(color) {
            let fallback = match design_system.require_color(color) {
                Ok(color) => color.to_hex(),
                Err(_) if self.importing => String::new(),
                Err(refusal) => return Err(refusal),
            };
            return Ok(TokenLink { token: color, fallback: &fallback, custom: None }.into());
        }
        if !color.is_empty() {
            design_system.require_color(color)?;
        }
        Ok(old.map_or(color.into(), |link| TokenLink { custom: Some(color), ..link }.into()))
    }

    /// An edit that would show no effect is refused. A file may carry such values, and keeps them.
    pub(super) fn check_drawable(&self, layer: &Layer, row: &Row) -> Result<(), Refusal> {
        for (field, _) in row.fields.iter().filter(|_| !self.importing) {
            let message = match (layer.kind(), field) {
                (Kind::Frame, Field::Rot) if layer.number(*field) != 0.0 => {
                    "an artboard cannot be rotated"
                }
                (Kind::Group, Field::Opacity) if layer.number(*field) != 100.0 => {
                    "a group paints nothing; set opacity on its members"
                }
                (Kind::Group, Field::Blend) if layer.text(*field) != "normal" => {
                    "a group paints nothing; set blend on its members"
                }
                (kind, Field::Dpi | Field::Bleed)
                    if kind != Kind::Frame && layer.get(*field).is_some() =>
                {
                    "only an artboard has a print size; set it there"
                }
                (kind, Field::Layout)
                    if !matches!(kind, Kind::Box | Kind::Frame) && layer.text(*field) != "none" =>
                {
                    "only a box or an artboard has a layout; put this layer in one"
                }
                (kind, Field::Data | Field::Chart)
                    if !matches!(kind, Kind::Table | Kind::Chart)
                        && row.value(*field).is_some() =>
                {
                    "only a table or a chart has data; set kind to one of them"
                }
                _ => continue,
            };
            return Err(Refusal::invalid(message).at(field));
        }
        Ok(())
    }
}
