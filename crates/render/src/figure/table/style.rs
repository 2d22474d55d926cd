//! How each cell looks: by its own styles, by its table's fields, or by Easel's choice.

use easel_document::{Column, Field, Place, Value, notation::color::Rgba};
use kurbo::Insets;
use serde::Deserialize;

use super::{Pen, ShownCell, Table};
use crate::text::Align;

impl<'a> Table<'a> {
    pub(super) fn pen_of(&self, place @ [row, _]: Place) -> Pen<'a> {
        let cell = self.data.cell(place);
        let is_strong = self.is_heading(row) || self.is_total(row);
        let pen = if is_strong { self.pen.bold() } else { self.pen.clone() };
        let size = cell.style(Field::FontSize).and_then(Value::as_number);
        pen.restyled(size, cell.style_text(Field::Weight).parse().ok())
    }

    pub(super) fn insets(&self, place: Place) -> Insets {
        let own = self.data.cell(place).style(Field::TextInset).and_then(Value::as_json);
        let own = own.and_then(|it| <[f64; 4]>::deserialize(it).ok());
        let [top, right, bottom, left] = own.unwrap_or_else(|| self.layer.text_inset());
        Insets::new(self.pad.x + left, self.pad.y + top, self.pad.x + right, self.pad.y + bottom)
    }

    /// One for each column.
    pub(super) fn aligns(&self) -> Vec<Align> {
        let stated = self.layer.get(Field::Align).and_then(|it| Align::from_name(it.as_text()?));
        let is_amounts = |it: &Column| it.is_numeric() && it.mixed_units.is_none();
        let align = |index: usize| {
            if self.may_hold_amounts(index) && is_amounts(&self.columns[index]) {
                Align::Right
            } else {
                Align::Left
            }
        };
        (0..self.columns.len()).map(|index| stated.unwrap_or_else(|| align(index))).collect()
    }

    pub(super) fn align(&self, cell: &ShownCell, of_columns: &[Align]) -> Align {
        let column = cell.place[1];
        let usual = if cell.span[1] > 1 && column > 0 { Align::Center } else { of_columns[column] };
        Align::from_name(self.data.cell(cell.place).style_text(Field::Align)).unwrap_or(usual)
    }

    pub(super) fn valign(&self, cell: &ShownCell) -> &str {
        match self.data.cell(cell.place).style_text(Field::Valign) {
            "" => self.layer.text(Field::Valign),
            own => own,
        }
    }

    fn color(&self, text: &str) -> Option<Rgba> {
        self.pen.measure.design_system.color(text)
    }

    pub(super) fn text_color(&self, cell: &ShownCell) -> Rgba {
        let readable = || self.fill(cell).map_or(self.pen.ink, |fill| self.pen.readable_on(fill));
        self.color(self.data.cell(cell.place).style_text(Field::Fg)).unwrap_or_else(readable)
    }

    pub(super) fn heading_fill(&self) -> Option<Rgba> {
        self.color(self.layer.colors().next()?)
    }

    pub(super) fn fill(&self, cell: &ShownCell) -> Option<Rgba> {
        let row = cell.place[0];
        let is_band = self.layer.flag(Field::Banded) && row % 2 != usize::from(self.is_heading(0));
        let stated = |index| self.layer.listed_colors(Field::RowColors).nth(index);
        self.color(&self.data.cell(cell.place).bg).or_else(|| match row {
            _ if self.is_heading(row) => self.heading_fill(),
            _ if is_band && !self.is_total(row) => {
                stated(1).map_or(Some(self.pen.ink.faded(0.06)), |it| self.color(it))
            }
            _ => self.color(stated(0)?),
        })
    }
}
