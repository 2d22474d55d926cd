//! Pictures: which part is drawn, and how much of it.

use easel_document::Field;
use easel_error::Result;
use easel_picture::Format;
use kurbo::{Affine, Rect};
use serde_json::json;

use super::{
    fill::{Fill, inset_rect},
    package::MAX_PICTURE_BYTES,
    placeholder::description,
    placement::Placement,
    report::quoted,
    row::Row,
    sheet::{Shape, Sheet, mark},
    style::Style,
    xml::Element,
};

const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);
/// A crop shows at least this share of each side.
const SMALLEST_SHARE: f64 = 0.002;

impl<'a> Sheet<'a> {
    pub(super) fn fill_row(
        &self,
        row: &mut Row,
        fill: &Fill,
        shape: &Shape,
        place: Placement,
    ) -> Result<()> {
        let Fill::Picture(picture, style) = fill else {
            self.style.paint(row, fill);
            return Ok(());
        };
        let Some(shown) = style.place_picture(row, picture, &shape.quoted_name())? else {
            mark(row, "Picture");
            return Ok(());
        };
        if row.has(Field::Path) {
            self.style.note("A picture that was cut to a shape is drawn as a rectangle.");
        } else if shape.element.name() == "pic" {
            row.set(Field::Kind, "image");
        }
        if shown.area() > 0.995 {
            return Ok(());
        }
        // The picture leaves a margin in its shape.
        if [Field::Stroke, Field::Bg, Field::Shape, Field::Path].into_iter().any(|it| row.has(it)) {
            row.set(Field::Fit, "contain");
        } else {
            let to_pixels = Affine::scale_non_uniform(place.rect.width(), place.rect.height());
            place.part(to_pixels.transform_rect_bbox(shown)).write_to(row);
        }
        Ok(())
    }

    /// Reports what a picture only stands for.
    pub(super) fn note_media(&self, shape: &Shape) {
        let name = shape.quoted_name();
        let kinds = ["videoFile", "quickTimeFile", "audioFile", "wavAudioFile", "audioCd"];
        let media = description(shape.element).and_then(|it| it.child("nvPr")?.one_of(&kinds));
        let is_picture =
            shape.element.name() == "pic" || shape.element.at("spPr/blipFill").is_some();
        self.style.note(match media.map(Element::name) {
            Some("videoFile" | "quickTimeFile") => {
                format!("The video {name} was left out. Its picture marks the place.")
            }
            Some(_) => format!("The sound {name} was left out. Its picture marks the place."),
            None if shape.element.is_fallback && is_picture => {
                format!("{name} is of a kind that Easel lacks, such as an equation, ink or a 3D model. It is now a picture.")
            }
            None => return,
        });
    }
}

impl Style<'_> {
    /// Gives the row the picture of a `blipFill`, and returns the share of the row that it covers.
    /// Reports a picture that cannot be drawn, by `name`.
    pub fn place_picture(self, row: &mut Row, fill: &Element, name: &str) -> Result<Option<Rect>> {
        let blip = fill.child("blip");
        let part = match self.picture_part(blip)? {
            Ok(part) => part,
            Err(reason) => {
                self.note(format!("The picture {name} was left out: {reason}."));
                return Ok(None);
            }
        };
        row.set(Field::Image, part);
        for effect in blip.into_iter().flat_map(Element::children) {
            match effect.name() {
                "alphaModFix" => {
                    let opacity = 100.0 * effect.fraction("amt").unwrap_or(1.0);
                    row.set_unless_default(Field::Opacity, opacity);
                }
                "extLst" => {}
                "lum" if effect.attr("bright").or(effect.attr("contrast")).is_none() => {}
                _ => self.note("A picture is drawn without its changes of colour."),
            }
        }
        if fill.child("tile").is_some() {
            self.note("A tiled picture is drawn once, to cover its shape.");
            row.set(Field::Fit, "cover");
            return Ok(Some(WHOLE));
        }
        row.set(Field::Fit, "fill");
        let (from, to) =
            (inset_rect(fill.child("srcRect")), inset_rect(fill.at("stretch/fillRect")));
        let onto = |it: Rect| Affine::new([it.width(), 0.0, 0.0, it.height(), it.x0, it.y0]);
        let to_shape = onto(to) * onto(from).inverse();
        let shown = to_shape.transform_rect_bbox(from.abs().intersect(WHOLE)).intersect(WHOLE);
        let crop = to_shape.inverse().transform_rect_bbox(shown).intersect(WHOLE);
        if !(to_shape.inverse().is_finite() && crop.size().min_side() >= SMALLEST_SHARE) {
            return Ok(Some(WHOLE));
        }
        if crop.area() < 0.9999 {
            let [x, y, w, h] =
                [crop.x0, crop.y0, crop.width(), crop.height()].map(|it| (it * 1e5).round() / 1e5);
            row.set(Field::Crop, json!({ "x": x, "y": y, "w": w, "h": h }));
        }
        Ok(Some(shown))
    }

    /// The part that Easel can draw, an SVG before its bitmap, or why there is none.
    fn picture_part(self, blip: Option<&Element>) -> Result<Result<String, String>> {
        let package = self.source.package;
        let mut reason = "it is missing from the file".to_owned();
        for holder in [blip.and_then(|it| it.find("svgBlip")), blip].into_iter().flatten() {
            let Some(to) = holder.relationship("embed").or(holder.relationship("link")) else {
                continue;
            };
            let Some(path) = to.part() else {
                reason =
                    format!("it is a link to {}, which Easel does not open", quoted(&to.target));
                continue;
            };
            if !package.has(path) {
                continue;
            }
            let (size, head) = package.start_of(path, 1024)?;
            reason = match Format::of(&head) {
                Ok(_) if size <= MAX_PICTURE_BYTES => return Ok(Ok(path.to_owned())),
                Ok(_) => format!("it is larger than {} MiB", MAX_PICTURE_BYTES >> 20),
                Err(_) => match path.rsplit('.').next().unwrap_or_default() {
                    "png" | "jpg" | "jpeg" | "gif" | "svg" => "it is damaged".to_owned(),
                    other => format!("Easel does not read {:.8} files", other.to_uppercase()),
                },
            };
        }
        Ok(Err(reason))
    }
}
