//! What all the shapes of one slide, layout or master share: their units, their ids and their links.

use std::collections::HashMap;

use easel_document::{Field, Kind, Layer, LayerId, notation::link::Link};
use easel_render::Frame;
use kurbo::{Point, Rect};

use super::{
    Writer,
    package::Relationships,
    placeholder::Placeholders,
    sizes::Fit,
    slides::slide_name,
    xml::{Element, angle, el, origin},
};

const EMU_PER_POINT: f64 = 12_700.0;
/// PowerPoint holds lengths in 32 bits, and adds a size to a position.
const MAX_LENGTH: f64 = 1e9;
/// In hundredths of a point: how far a whole size is off once an import has rounded it to the pixels of a 4:3 slide.
const SIZE_ROUNDING: i64 = 13;

#[derive(Default)]
pub struct Part<'a> {
    pub relationships: Relationships,
    pub fit: Fit,
    /// The artboard whose layers are being written, on the canvas.
    pub bounds: Rect,
    /// Of a slide. A layout or a master has none.
    pub number: Option<usize>,
    /// The artboard whose values the fields in texts show.
    pub slide_id: &'a str,
    pub recolored: &'a [Layer],
    /// Those of a slide's layout that no shape has filled yet.
    pub placeholders: Placeholders,
    pub(super) ids: HashMap<LayerId, u32>,
    pub(super) count: u32,
}

/// A layer that holds more than one shape can is written as several.
#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    /// The one that stands for the layer, and that connectors are attached to.
    Main,
    Other,
}

impl Part<'_> {
    pub fn id_of(&mut self, layer: &Layer) -> u32 {
        let id = self.ids.get(layer.id()).copied().unwrap_or_else(|| self.new_id());
        self.ids.insert(layer.id().clone(), id);
        id
    }

    /// The shape tree itself is 1.
    pub fn new_id(&mut self) -> u32 {
        self.count += 1;
        self.count + 1
    }

    /// The part of the canvas that the slide shows.
    pub fn window(&self) -> Rect {
        self.fit.window(self.bounds)
    }
}

impl Writer<'_> {
    /// In EMU.
    pub(super) fn length(&self, pixels: f64) -> i64 {
        (pixels * self.part.fit.scale).clamp(-MAX_LENGTH, MAX_LENGTH).round() as i64
    }

    /// In hundredths of a point.
    pub(super) fn points(&self, pixels: f64) -> i64 {
        (100.0 * pixels * self.part.fit.scale / EMU_PER_POINT).round() as i64
    }

    pub(super) fn font_size(&self, pixels: f64) -> i64 {
        let exact = self.points(pixels).clamp(100, 400_000);
        let whole = (exact + 50) / 100 * 100;
        if (whole - exact).abs() <= SIZE_ROUNDING.min(self.points(0.5)) { whole } else { exact }
    }

    /// Places `rect`, which is in the frame's own coordinates. `name` is `a:xfrm` or `p:xfrm`.
    pub(super) fn transform(&self, name: &'static str, frame: &Frame, rect: Rect) -> Element {
        let rect = Rect::from_center_size(frame.to_canvas() * rect.center(), rect.size());
        el(name)
            .optional("rot", Some(angle(frame.rotation.to_degrees())).filter(|it| *it != 0))
            .flag("flipH", frame.mirror.0 < 0.0)
            .flag("flipV", frame.mirror.1 < 0.0)
            .children(self.offset_and_extent(["a:off", "a:ext"], rect))
    }

    /// `rect` is on the canvas.
    pub(super) fn offset_and_extent(&self, names: [&'static str; 2], rect: Rect) -> [Element; 2] {
        let Point { x, y } = rect.origin() - self.part.window().origin().to_vec2();
        let [x, y, width, height] = [x, y, rect.width(), rect.height()].map(|it| self.length(it));
        [el(names[0]).attr("x", x).attr("y", y), el(names[1]).attr("cx", width).attr("cy", height)]
    }

    /// A shape's id, name, description and link. `name` is such as `p:nvSpPr`, and `own` its `p:cNvSpPr`.
    pub(super) fn non_visual(
        &mut self,
        name: &'static str,
        layer: &Layer,
        piece: Piece,
        own: Element,
        placeholder: Option<Element>,
    ) -> Element {
        let is_main = piece == Piece::Main;
        let id = if is_main { self.part.id_of(layer) } else { self.part.new_id() };
        // PowerPoint follows no link of a group, so its shapes have it.
        let around = self.artwork.document.ancestors(layer.id()).map(AsRef::as_ref);
        let lineage = [layer].into_iter().chain(around).filter(|it| it.kind() != Kind::Frame);
        let link = lineage.filter(|_| name != "p:nvGrpSpPr").find_map(Layer::link);
        let identity = el("p:cNvPr")
            .attr("id", id)
            .attr("name", name_of(layer))
            .optional("descr", self.description(layer).filter(|_| is_main))
            .children(link.and_then(|link| self.hyperlink(&link)));
        let role = layer.placeholder_role().filter(|_| placeholder.is_some());
        let notes = is_main.then(|| origin(|it| it.attr("id", layer.id()).optional("role", role)));
        el(name).children([identity, own, el("p:nvPr").children(placeholder).children(notes)])
    }

    /// `None` for a link to an artboard that is not in the file.
    pub(super) fn hyperlink(&mut self, link: &Link) -> Option<Element> {
        let relationships = &mut self.part.relationships;
        Some(match link {
            Link::Address(address) => {
                el("a:hlinkClick").attr("r:id", relationships.add_link(address))
            }
            Link::Artboard(id) => el("a:hlinkClick")
                .attr("r:id", relationships.add("slide", &slide_name(self.deck.index_of(id)?)))
                .attr("action", "ppaction://hlinksldjump"),
        })
    }
}

/// As the layer list shows it.
pub fn name_of(layer: &Layer) -> &str {
    let named = [Field::Name, Field::Role, Field::Icon].iter().find_map(|it| layer.reference(*it));
    named.unwrap_or(layer.id())
}
