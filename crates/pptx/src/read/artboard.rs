//! An artboard with its layers, its background, and its place on the canvas.

use easel_document::{Field, notation::color::Rgba};
use easel_error::Result;
use kurbo::Vec2;
use serde_json::Value;

use super::{
    fill::Fill,
    placement::Placement,
    row::Row,
    style::{Source, Style},
    xml::Element,
};

const GAP: f64 = 160.0;
/// Between the row of masters and the slides below it.
const MASTER_GAP: f64 = 480.0;
const COLUMNS: usize = 4;

pub(super) struct Artboard {
    pub row: Row,
    /// In the artboard's own coordinates.
    pub layers: Vec<Row>,
}

impl<'a> Style<'a> {
    pub fn artboard_row(self, root: &Element, name: &str) -> Row {
        let mut row = Row::default();
        row.origin = self.origin(Some(root));
        self.artboard_id.clone_into(&mut row.id);
        row.set(Field::Kind, "frame");
        row.set(Field::Name, name);
        Placement { rect: self.source.size.to_rect(), ..Placement::default() }.write_to(&mut row);
        if self.source.origin.is_none_or(|it| it.attr("dpi").is_some()) {
            row.set(Field::Dpi, self.px(914_400.0));
        }
        row
    }

    /// The background of the first of these slides, layouts and masters that has one.
    pub fn background(self, roots: &[&'a Element]) -> Fill<'a> {
        let fill = roots.iter().find_map(|root| {
            let background = root.at("cSld/bg")?;
            match background.child("bgRef") {
                Some(reference) => Some(self.referenced_fill(reference)),
                None => self.fill(background.child("bgPr")?),
            }
        });
        fill.unwrap_or_else(|| Fill::Solid(self.scheme_color("bg1").unwrap_or(Rgba::WHITE)))
    }

    pub fn paint_background(self, row: &mut Row, fill: &Fill) -> Result<()> {
        // A colour of its own keeps the master's picture or gradient from showing through.
        row.set_color(Field::Bg, Rgba::WHITE);
        match fill {
            Fill::Solid(color) => row.set_color(Field::Bg, color.over(Rgba::WHITE)),
            Fill::Picture(picture, style) => {
                style.place_picture(row, picture, "in the background", false)?;
            }
            _ => self.paint(row, fill),
        }
        Ok(())
    }
}

/// All rows, with the slides in a grid below a row of the masters.
pub(super) fn arranged(
    source: &Source,
    masters: Vec<Artboard>,
    slides: Vec<Artboard>,
) -> Vec<Value> {
    let step = source.size.to_vec2() + Vec2::new(GAP, GAP);
    let above = -source.size.height - MASTER_GAP;
    let slides = slides.into_iter().enumerate().map(|(index, slide)| {
        (slide, Vec2::new((index % COLUMNS) as f64 * step.x, (index / COLUMNS) as f64 * step.y))
    });
    let masters = masters.into_iter().enumerate();
    let masters = masters.map(|(index, master)| (master, Vec2::new(index as f64 * step.x, above)));
    let rows = |(order, (mut artboard, origin)): (usize, (Artboard, Vec2))| {
        artboard.row.set(Field::Order, order);
        [artboard.row].into_iter().chain(artboard.layers).map(move |row| row.into_json(origin))
    };
    slides.chain(masters).enumerate().flat_map(rows).collect()
}
