//! Gives a new connector its look, and frees a connector's end where it is drawn.

use super::{
    Actor, Draft,
    row::{Reader, Row},
};
use crate::{
    Bounds, Field, Layer, LayerId, Refusal, keys,
    model::connector::ENDS,
    notation::{color::Rgba, path},
};
use serde_json::json;
use std::{collections::HashSet, sync::Arc};

impl Draft<'_> {
    /// The editor states all of a connector's look, and a copy or a file must look as it did.
    pub(super) fn style_new_connector(&self, layer: &mut Layer, row: &Row) -> Result<(), Refusal> {
        if !layer.is_connector() || self.importing || self.context.actor == Actor::Person {
            return Ok(());
        }
        let design_system = self.context.design_system;
        let readable = design_system.readable("muted", &[self.ground_of(layer)]);
        let tokens =
            ["muted", "text", "on-primary", "surface"].map(|it| format!("{{color.semantic.{it}}}"));
        let token = tokens.into_iter().find(|it| design_system.color(it) == Some(readable));
        let color = token.unwrap_or_else(|| readable.to_hex());
        let width = (self.document.style_space(layer)[0] / 480.0).round().max(2.0);
        let mut fields = json!({ "keepsOrder": true, "stroke": color, "strokeW": width });
        if !row.gives(Field::TextStyle) && !row.authoring.as_ref().is_some_and(|it| it.has_style())
        {
            (fields["textStyle"], fields["fg"]) = ("caption".into(), color.into());
        }
        let mut defaults = Reader::default().changes(keys::object(fields)?)?;
        defaults.fields.retain(|(field, _)| !row.gives(*field));
        self.write_fields(layer, &defaults)
    }

    /// The fill of the uppermost panel that holds both ends, or else of the artboard.
    fn ground_of(&self, connector: &Layer) -> Rgba {
        let (document, design_system) = (&self.document, self.context.design_system);
        let Some(artboard) = document.artboard_around(connector) else { return Rgba::WHITE };
        let ids = ENDS.map(|end| connector.text(end));
        let ends = ids.iter().filter_map(|id| document.bounds(id)).reduce(|a, b| a.union(b));
        let is_panel = |it: &&Arc<Layer>| {
            let holds = |(own, ends): (Bounds, Bounds)| own.union(ends) == own;
            !it.flag(Field::Hidden)
                && !ids.contains(&it.id().as_str())
                && document.bounds(it.id()).zip(ends).is_some_and(holds)
        };
        let panels: Vec<_> = document.children(Some(artboard.id())).filter(is_panel).collect();
        let grounds =
            panels.into_iter().rev().chain([artboard]).chain(document.masters_of(artboard));
        let mut fills =
            grounds.filter_map(|it| design_system.color(&design_system.literal(it, Field::Bg)));
        fills.find(|fill| fill.a > 127).unwrap_or(Rgba::WHITE)
    }

    /// For layers that are about to be removed. A lock does not forbid it, since the connector stays as it looks.
    pub(super) fn free_connectors(&mut self, ids: &[LayerId]) -> Result<(), Refusal> {
        let going: HashSet<&str> = ids.iter().map(LayerId::as_str).collect();
        let mut seen = HashSet::new();
        let bound = ids.iter().flat_map(|id| self.document.dependents(id));
        let bound = bound.filter(|it| {
            it.is_connector() && !going.contains(it.id().as_str()) && seen.insert(it.id())
        });
        for connector in bound.cloned().collect::<Vec<_>>() {
            let ends = ENDS.into_iter().filter(|end| going.contains(connector.text(*end)));
            let row = Row { fields: ends.map(|end| (end, None)).collect(), ..Row::default() };
            let actor = std::mem::replace(&mut self.context.actor, Actor::Person);
            let written = self.update(&connector, &row);
            self.context.actor = actor;
            written?;
        }
        Ok(())
    }

    /// A layer that the edit has removed and added anew keeps its connectors.
    pub(super) fn attach_again(&mut self, id: &str) {
        use Field::*;
        let base = self.base;
        for old in base
            .layer(id)
            .into_iter()
            .flat_map(|_| base.dependents(id))
            .filter(|it| it.is_connector())
        {
            let Some(mut connector) = self.document.layer(old.id()).map(|it| Layer::clone(it))
            else {
                continue;
            };
            let freed = ENDS
                .into_iter()
                .filter(|end| old.text(*end) == id && connector.get(*end).is_none());
            let freed: Vec<_> = freed.collect();
            if freed.is_empty() {
                continue;
            }
            connector.copy_from(old, freed);
            if ENDS.iter().all(|end| connector.get(*end) == old.get(*end)) {
                connector
                    .copy_from(old, [X, Y, W, H, Path, Rot, FlipH, FlipV, Route, KeepsOrder, Bg]);
            }
            self.store_unchecked(connector);
        }
    }

    /// If `row` frees an end and does not say where it goes: `row` with the course that the connector has now.
    pub(super) fn with_drawn_course(&self, connector: &Layer, row: &Row) -> Option<Row> {
        let is_freed = |end: &Field| {
            row.gives(*end) && row.value(*end).is_none_or(|it| it.as_text() == Some(""))
        };
        let is_placed = [Field::X, Field::Y, Field::Path].into_iter().any(|it| row.gives(it))
            || row.authoring.is_some();
        if is_placed || !ENDS.iter().any(|end| is_freed(end) && connector.reference(*end).is_some())
        {
            return None;
        }
        let bounds = |target: &Arc<Layer>| {
            // An earlier removal in this edit has not moved it on anyone's screen.
            let is_as_before =
                self.base.layer(target.id()).is_some_and(|it| Arc::ptr_eq(it, target));
            let document = if is_as_before { self.base } else { &self.document };
            self.context.resolver().around(document, target).bounds(target.id())
        };
        let route = self.document.route_between(&self.drawn(connector), bounds)?;
        let fitted = path::from_svg_data(&route.course.to_svg()).ok()?;
        let mut fields = json!({ "x": fitted.x, "y": fitted.y, "w": fitted.w, "h": fitted.h, "path": fitted.path });
        for field in [Field::Rot, Field::FlipH, Field::FlipV]
            .into_iter()
            .filter(|it| connector.get(*it).is_some())
        {
            fields[field.name()] = json!(null);
        }
        if ENDS.iter().any(|end| connector.reference(*end).is_some() && !is_freed(end)) {
            // A free end has no box to leave by one side, so the route keeps the way that it runs.
            if let style @ ("elbow" | "curved") = connector.text(Field::Route) {
                fields["route"] =
                    format!("{style}-{}", if route.is_vertical { "v" } else { "h" }).into();
            }
        } else {
            fields["keepsOrder"] = true.into();
            if connector.reference(Field::Bg).is_some() {
                fields["bg"] = "".into();
            }
            if connector.owner_id().is_some() {
                fields["layoutAbsolute"] = true.into();
            }
        }
        let mut merged = row.clone();
        let added = Reader::default().changes(keys::object(fields).ok()?).ok()?.fields;
        merged.fields.extend(added.into_iter().filter(|(field, _)| !row.gives(*field)));
        Some(merged)
    }
}
