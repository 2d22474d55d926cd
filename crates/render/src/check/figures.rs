//! What is wrong with a table, a chart or a QR code.

use easel_document::{Field, Kind, Layer, notation::qr};
use kurbo::Rect;

use super::{
    Warning,
    WarningCode::{LowContrast, LowResolution, TextOverflow},
    content::{broken_word, missing_glyphs},
};
use crate::{Artwork, scene::canvas_bounds};

/// Below this, cameras begin to miss a code's modules.
const CODE_CONTRAST: f64 = 3.0;
/// In pixels. Smaller modules blur into each other.
const LEAST_MODULE: f64 = 1.5;

impl Artwork<'_> {
    pub(super) fn figure_warnings(self, layer: &Layer) -> Vec<Warning> {
        let Some(figure) = self.figure(layer) else {
            return self.faint_code(layer).into_iter().chain(self.dense_code(layer)).collect();
        };
        let of_texts = [missing_glyphs, broken_word]
            .map(|check| figure.texts.iter().find_map(|it| check(layer, it)));
        let problems = figure.problems.into_iter().map(|(code, it)| Warning::new(code, layer, it));
        problems.chain(of_texts.into_iter().flatten()).chain(self.long_table(layer)).collect()
    }

    /// A table grows down from its placeholder, and into what the master has there.
    fn long_table(self, layer: &Layer) -> Option<Warning> {
        let document = self.document;
        let placeholder = document.placeholder_of(layer).filter(|_| layer.kind() == Kind::Table)?;
        let table = canvas_bounds(layer, document);
        let is_met = |it: &Rect| {
            it.y0 >= table.y0 + placeholder.rect().h && !it.intersect(table).is_zero_area()
        };
        let grounds = self.grounds_of(document.artboard_of(layer.id())?);
        let top =
            grounds.iter().map(|it| it.bounds).filter(is_met).map(|it| it.y0).reduce(f64::min)?;
        let message = format!(
            "the table outgrows its placeholder, and runs {:.0} px into the master's layers; use a smaller fontSize or pad, or fewer rows",
            table.y1 - top
        );
        Some(Warning::new(TextOverflow, layer, message))
    }

    fn dense_code(self, layer: &Layer) -> Option<Warning> {
        let (_, count) = qr::modules(layer.reference(Field::Qr)?).ok()?;
        let needed = (f64::from(count) * LEAST_MODULE).ceil();
        (layer.rect().w.min(layer.rect().h) < needed).then(|| {
            let message = format!("the code is too fine to scan; make it well over {needed} px wide, or its text shorter");
            Warning::new(LowResolution, layer, message)
        })
    }

    fn faint_code(self, layer: &Layer) -> Option<Warning> {
        layer.reference(Field::Qr)?;
        let ground = self.fill_of(layer).filter(|fill| fill.a == 255)?;
        let ink = self.code_color(layer).over(ground);
        (ink.contrast(ground) < CODE_CONTRAST).then(|| {
            let colors = format!("{} on {}", ink.to_hex(), ground.to_hex());
            Warning::new(
                LowContrast,
                layer,
                format!("a code in {colors} may not scan; use a dark fg on a light bg"),
            )
        })
    }
}
