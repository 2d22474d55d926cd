//! QR codes.

use super::NotationError;
use kurbo::{BezPath, Rect, Shape};
use qrcodegen::{QrCode, QrCodeEcc};

/// The dark modules of the code for `text`, each a unit square, and how many modules a side has.
pub fn modules(text: &str) -> Result<(BezPath, i32), NotationError> {
    let code = QrCode::encode_text(text, QrCodeEcc::Medium)
        .map_err(|_| NotationError::new("the text is too long for a QR code"))?;
    let mut path = BezPath::new();
    for y in 0..code.size() {
        let is_edge = |x: &i32| code.get_module(*x, y) != code.get_module(x - 1, y);
        for run in (0..=code.size()).filter(is_edge).collect::<Vec<_>>().chunks_exact(2) {
            path.extend(
                Rect::new(run[0].into(), y.into(), run[1].into(), (y + 1).into())
                    .path_elements(1.0),
            );
        }
    }
    Ok((path, code.size()))
}
