//! Keeps a text that hugs in its place while a person changes its words.

use super::{Draft, row::Row};
use crate::{Bounds, Field, Layer, Point, model::position::XY};

impl Draft<'_> {
    /// A text grows from its top left corner, even if it is rotated, or from the centre or right edge that its
    /// words are aligned to. `stated` is the box that the edit gives, whose size the tab may have measured too early.
    pub(super) fn keep_anchor(&self, layer: &mut Layer, before: &Layer, stated: Bounds, row: &Row) {
        let (sin, cos) = layer.number(Field::Rot).to_radians().sin_cos();
        if !layer.hugs_on_any_axis() || layer.has_layout() || self.has_derived_place(layer) {
            return;
        }
        let [old, new] =
            [before, layer].map(|it| self.context.resolver().layer(&self.document, it));
        let (share, old, new) = (new.leftward_share(), old.rect(), new.rect());
        if share == 0.0 && cos == 1.0 {
            return;
        }
        let wider = new.w - if row.gives(Field::W) { stated.w } else { old.w };
        let taller = new.h - if row.gives(Field::H) { stated.h } else { old.h };
        let artboard = self.document.artboard_of(layer.id()).map(|it| it.position().x);
        let to_edge =
            artboard.map(|edge| (self.document.origin(layer) + layer.position()).x - edge);
        let leftward = (wider * share).min(to_edge.unwrap_or(f64::INFINITY).max(0.0));
        // How far the centre goes, along the text's own axes.
        let (across, down) = (wider / 2.0 - leftward, taller / 2.0);
        let shift =
            [across * cos - down * sin - wider / 2.0, across * sin + down * cos - taller / 2.0];
        layer.add_to(XY, Point::from(shift.map(|distance| (distance * 100.0).round() / 100.0)));
    }
}
