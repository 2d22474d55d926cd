//! Placed pictures, and the pictures that some layers become.

use easel_document::{Field, Layer, notation::markup};
use easel_error::Result;
use easel_picture::{Format, Picture, PictureFile};
use easel_render::{Artwork, Corners, Frame, Parts};
use kurbo::{Point, Rect, Shape};

use super::{
    Writer,
    flatten::{self, mask_of},
    geometry::Outline,
    paint::{gradient_of, opacity_of},
    part::Piece,
    placeholder::Content,
    xml::{Element, drawing_origin, el, percent},
};

/// The longer side of the bitmap for readers that draw no SVG.
const FALLBACK_SIDE: u32 = 2048;
const SVG_EXTENSION: &str = "{96DAC541-7B7A-43D3-8B79-37D633B846F1}";
const SVG_NAMESPACE: &str = "http://schemas.microsoft.com/office/drawing/2016/SVG/main";

/// The names of a picture's parts.
#[derive(Clone)]
pub struct Media {
    bitmap: String,
    vector: Option<String>,
    pub is_opaque: bool,
}

/// The shape that a layer's picture shows in.
pub struct Cut {
    outline: Outline,
    /// Its source rectangle: the sides of the whole picture that are cut off.
    source: Element,
    /// Whether it is all of the layer's own shape, so that it can have the layer's border.
    pub has_border: bool,
}

impl Cut {
    /// `None` if no one shape cuts the picture as the layer's crop, corners and mask do.
    pub fn of(artwork: Artwork, layer: &Layer, parts: &Parts) -> Option<Self> {
        let (frame, picture) = (&parts.frame, parts.picture.as_ref()?);
        let room = frame.inner_rect(parts.border);
        let is_painted =
            parts.fill.is_some() || gradient_of(layer).is_some() || parts.path.is_some();
        let cut = |outline, shown, has_border| {
            Some(Self { outline, source: source_rect(picture.whole, shown), has_border })
        };
        if layer.is_cut_to_path() {
            let is_filled = parts.fill.is_some() || gradient_of(layer).is_some();
            let is_plain = covers(picture.shown, room) && mask_of(artwork, layer, parts).is_none();
            return cut(Outline::rectangle(room), room, !is_filled).filter(|_| is_plain);
        }
        if let Some(mask) = mask_of(artwork, layer, parts) {
            let is_bare = !is_painted
                && parts.line.is_none()
                && parts.marks.is_empty()
                && !artwork.has_text(layer);
            if !is_bare || !frame.is_rectangle() || mask.rotation != frame.rotation {
                return None;
            }
            let rect =
                (frame.to_canvas().inverse() * mask.placement()).transform_rect_bbox(mask.rect());
            if !mask.is_ellipse() {
                let shown = rect.intersect(picture.shown);
                return cut(Outline::rectangle(shown), shown, false);
            }
            let outline = Outline { rect, ..Outline::new(&mask, 0.0) };
            return cut(outline, rect, false).filter(|_| covers(picture.shown, rect));
        }
        let Rect { x0, y0, x1, y1 } = picture.shown;
        let outline = frame.inset(parts.border);
        let corners = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(Point::from);
        match () {
            () if covers(picture.shown, room) && !is_painted => {
                cut(Outline::new(frame, parts.border / 2.0), room, true)
            }
            () if frame.corners == Corners::Round(0.0)
                || corners.iter().all(|it| outline.contains(*it)) =>
            {
                cut(Outline::rectangle(picture.shown), picture.shown, false)
            }
            // The shape may reach past the picture, but not into what its crop hides.
            () if covers(picture.shown, picture.whole.intersect(room)) => {
                cut(Outline::new(frame, parts.border), room, false)
            }
            () => None,
        }
    }
}

/// Notes the layer around a picture that does not fill it.
fn room_around(layer: &Layer, parts: &Parts) -> Option<Element> {
    let (shown, room) = (parts.picture.as_ref()?.shown.size(), parts.frame.size);
    let note = |it: Element| {
        it.attr("shown", format!("{:.1} {:.1}", shown.width, shown.height))
            .attr("room", format!("{} {}", room.width, room.height))
            .attr("position", layer.text(Field::Imgpos))
    };
    (layer.text(Field::Fit) == "contain").then(|| drawing_origin(note))
}

pub fn covers(outer: Rect, inner: Rect) -> bool {
    outer.inflate(0.5, 0.5).contains_rect(inner)
}

pub fn source_rect(whole: Rect, shown: Rect) -> Element {
    let sides = [
        ("l", (shown.x0 - whole.x0) / whole.width()),
        ("t", (shown.y0 - whole.y0) / whole.height()),
        ("r", (whole.x1 - shown.x1) / whole.width()),
        ("b", (whole.y1 - shown.y1) / whole.height()),
    ];
    sides.into_iter().fold(el("a:srcRect"), |rect, (side, share)| {
        rect.optional(side, Some(percent(share)).filter(|it| *it != 0))
    })
}

/// `name` is `p:blipFill` or `a:blipFill`.
pub fn stretched(name: &'static str, blip: Element, source: Option<Element>) -> Element {
    el(name).child(blip).children(source).child(el("a:stretch").child(el("a:fillRect")))
}

impl Writer<'_> {
    /// Stores the picture when it is first used.
    pub(super) fn media(&mut self, checksum: &str) -> Result<Option<Media>> {
        if let Some(known) = self.media.get(checksum) {
            return Ok(known.clone());
        }
        let fetch = async |picture: Picture| {
            let (whole, is_opaque) = (picture.whole().await?, picture.info().is_opaque);
            Ok(match whole.format {
                Format::Svg => (picture.rendition(FALLBACK_SIDE).await?, Some(whole), is_opaque),
                _ => (whole, None, is_opaque),
            })
        };
        let mut media = None;
        if let Some((bitmap, vector, is_opaque)) =
            self.artwork.with_picture(self.images, checksum, fetch)?
        {
            let mut store = |file: PictureFile| self.store(file.format, &file.bytes);
            let (bitmap, vector) = (store(bitmap)?, vector.map(store).transpose()?);
            media = Some(Media { bitmap, vector, is_opaque });
        }
        self.media.insert(checksum.to_owned(), media.clone());
        Ok(media)
    }

    fn store(&mut self, format: Format, bytes: &[u8]) -> Result<String> {
        let name = self.package.next_name("ppt/media/image", format.name());
        self.package.add(&name, format.content_type(), bytes)?;
        Ok(name)
    }

    /// Stores a picture that was drawn for this export.
    pub(super) fn drawn_blip(&mut self, format: Format, bytes: &[u8]) -> Result<Element> {
        let bitmap = self.store(format, bytes)?;
        Ok(self.blip(&Media { bitmap, vector: None, is_opaque: false }, 1.0))
    }

    pub(super) fn blip(&mut self, media: &Media, opacity: f64) -> Element {
        let relationships = &mut self.part.relationships;
        let vector = media.vector.as_ref().map(|name| {
            let blip = el("asvg:svgBlip").attr("xmlns:asvg", SVG_NAMESPACE);
            let blip = blip.attr("r:embed", relationships.add("image", name));
            el("a:extLst").child(el("a:ext").attr("uri", SVG_EXTENSION).child(blip))
        });
        el("a:blip")
            .attr("r:embed", relationships.add("image", &media.bitmap))
            .children((opacity < 1.0).then(|| el("a:alphaModFix").attr("amt", percent(opacity))))
            .children(vector)
    }

    pub(super) fn picture(
        &mut self,
        layer: &Layer,
        parts: &Parts,
        (cut, media): (Cut, Media),
        piece: Piece,
        is_alone: bool,
    ) -> Element {
        let casts = piece == Piece::Main && layer.text(Field::Shadow) != "text";
        let properties = el("p:spPr")
            .child(self.transform("a:xfrm", &parts.frame, cut.outline.rect))
            .child(
                if layer.is_cut_to_path() { self.outline(layer, parts) } else { cut.outline }
                    .geometry,
            )
            .child(self.line(layer, parts.line.as_ref().filter(|_| cut.has_border)))
            .children(casts.then(|| self.shadow(layer, parts).unless_empty()).flatten())
            .children((is_alone && !cut.has_border).then(|| room_around(layer, parts)).flatten());
        let fill = stretched(
            "p:blipFill",
            self.blip(&media, opacity_of(layer)),
            cut.source.unless_empty(),
        );
        let placeholder =
            is_alone.then(|| self.fill_placeholder(layer, Content::Picture)).flatten();
        self.picture_shape(layer, piece, placeholder.map(|it| it.reference), [fill, properties])
    }

    /// The layer as it is drawn, or nothing if none of it shows.
    pub(super) fn flattened(&mut self, layer: &Layer) -> Result<Option<Element>> {
        let Some((rect, png)) = self.artwork.layer_picture(layer, self.part.bounds, self.images)?
        else {
            return Ok(None);
        };
        let (frame, fill) = (
            Frame::upright(rect),
            stretched("p:blipFill", self.drawn_blip(Format::Png, &png)?, None),
        );
        let outline = Outline::rectangle(frame.rect());
        let properties = el("p:spPr")
            .children([self.transform("a:xfrm", &frame, outline.rect), outline.geometry]);
        Ok(Some(self.picture_shape(layer, Piece::Main, None, [fill, properties])))
    }

    fn picture_shape(
        &mut self,
        layer: &Layer,
        piece: Piece,
        placeholder: Option<Element>,
        rest: [Element; 2],
    ) -> Element {
        let locks = el("a:picLocks").flag("noGrp", placeholder.is_some()).attr("noChangeAspect", 1);
        let own = el("p:cNvPicPr").child(locks);
        el("p:pic")
            .child(self.non_visual("p:nvPicPr", layer, piece, own, placeholder))
            .children(rest)
    }

    /// Its `alt`, or else the words of a text that becomes a picture.
    pub(super) fn description(&self, layer: &Layer) -> Option<String> {
        let artwork = self.artwork;
        let is_flattened = || flatten::reason(artwork, layer, &artwork.parts(layer)).is_some();
        let words = || {
            (artwork.has_text(layer) && is_flattened()).then(|| markup::words(layer.shown_text()))
        };
        layer.reference(Field::Alt).map(str::to_owned).or_else(words)
    }
}
