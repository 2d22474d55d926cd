//! What is wrong with a table, a chart or a QR code.

use easel_document::{Field, Layer};

use super::{
    Warning,
    WarningCode::LowContrast,
    content::{broken_word, missing_glyphs},
};
use crate::Artwork;

/// Below this, cameras begin to miss a code's modules.
const CODE_CONTRAST: f64 = 3.0;

impl Artwork<'_> {
    pub(super) fn figure_warnings(self, layer: &Layer) -> Vec<Warning> {
        let Some(figure) = self.figure(layer) else {
            return Vec::from_iter(self.faint_code(layer));
        };
        let of_texts = [missing_glyphs, broken_word]
            .map(|check| figure.texts.iter().find_map(|it| check(layer, it)));
        let problems = figure.problems.into_iter().map(|(code, it)| Warning::new(code, layer, it));
        problems.chain(of_texts.into_iter().flatten()).collect()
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
