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
    recipe::{Change, Recipe},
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
        let has_words = shape.element.find("t").is_some();
        let Some(shown) = style.place_picture(row, picture, &shape.quoted_name(), has_words)?
        else {
            mark(row, "Picture");
            return Ok(());
        };
        row.set_unless_default(Field::ImageOnPath, row.has(Field::Path));
        if shape.element.name() == "pic" {
            row.set(Field::Kind, "image");
        }
        if shown.area() > 0.995 {
            self.style.restore_room(row, shape.element, place);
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
            None if shape.element.is_fallback => {
                let stored = if is_picture { "picture" } else { "shape" };
                format!("Easel lacks what {name} holds, such as an equation, ink or a 3D model. It is now the {stored} that PowerPoint stored for older programs.")
            }
            None => return,
        });
    }
}

impl Style<'_> {
    /// Gives the row the picture of a `blipFill`, and returns the share of the row that it covers.
    /// Reports a picture that cannot be drawn, by `name`.
    pub fn place_picture(
        self,
        row: &mut Row,
        fill: &Element,
        name: &str,
        has_words: bool,
    ) -> Result<Option<Rect>> {
        let blip = fill.child("blip");
        let mut changes = self.changes(blip);
        // A layer's own opacity is easier to edit, but would also fade a line, a text or an artboard's layers.
        let is_bare = fill.child("tile").is_none()
            && row.text(Field::Kind) != "frame"
            && !row.paints()
            && !has_words;
        if let Some(Change::Fade(share)) =
            changes.pop_if(|it| is_bare && matches!(it, Change::Fade(_)))
        {
            row.set(Field::Opacity, 100.0 * share);
        }
        let tiling = fill.child("tile").map(|tile| self.tiling(tile, fill, row.rect().size()));
        let is_changed = tiling.is_some() || !changes.is_empty();
        let (part, format) = match self.picture_part(blip, is_changed)? {
            Ok(part) => part,
            Err(reason) => {
                self.note(format!("The picture {name} was left out: {reason}."));
                return Ok(None);
            }
        };
        row.set(Field::Fit, "fill");
        if is_changed && format == Format::Svg {
            self.note(format!(
                "The picture {name} is drawn without its tiling or its changes of colour."
            ));
        }
        let is_tiled = tiling.is_some();
        row.set(
            Field::Image,
            match is_changed && format != Format::Svg {
                true => Recipe { part, changes, tiling }.name(),
                false => part,
            },
        );
        if is_tiled {
            return Ok(Some(WHOLE));
        }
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

    /// The part that Easel can draw, or why there is none. An SVG comes before its bitmap, unless pixels are to be changed.
    fn picture_part(
        self,
        blip: Option<&Element>,
        is_changed: bool,
    ) -> Result<Result<(String, Format), String>> {
        let vector = blip.and_then(|it| it.find("svgBlip"));
        let package = self.source.package;
        let mut reason = "it is missing from the file".to_owned();
        for holder in if is_changed { [blip, vector] } else { [vector, blip] }.into_iter().flatten()
        {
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
                Ok(format) if size <= MAX_PICTURE_BYTES => {
                    return Ok(Ok((path.to_owned(), format)));
                }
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
