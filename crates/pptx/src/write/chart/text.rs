//! A chart's type, its titles and its legend.

use easel_document::notation::color::Rgba;
use easel_render::DrawnTitle;
use kurbo::Rect;

use super::Chart;
use crate::write::{
    paragraph::literal_pieces,
    xml::{Element, el, val},
};

impl Chart<'_, '_> {
    fn run(&self, name: &'static str, size: f64, color: Rgba, is_stressed: bool) -> Element {
        let (fonts, is_bold) = self.faces[usize::from(is_stressed)].clone();
        let run = el(name).attr("sz", self.writer.font_size(size)).attr("b", u8::from(is_bold));
        run.child(self.fill(color)).children(fonts)
    }

    pub(super) fn text_properties(&self, size: f64, color: Rgba, is_stressed: bool) -> Element {
        self.turned_text_properties(size, color, is_stressed, None)
    }

    /// `turn` is anticlockwise, in radians. Without one, PowerPoint turns words that lack room.
    pub(super) fn turned_text_properties(
        &self,
        size: f64,
        color: Rgba,
        is_stressed: bool,
        turn: Option<f64>,
    ) -> Element {
        let body = el("a:bodyPr")
            .optional("rot", turn.map(|it| (-60_000.0 * it.to_degrees()).round() as i32));
        let paragraph =
            el("a:p").child(el("a:pPr").child(self.run("a:defRPr", size, color, is_stressed)));
        el("c:txPr").children([body, el("a:lstStyle"), paragraph])
    }

    /// Level, even as the title of an upright axis.
    pub(super) fn rich_text(
        &self,
        text: &str,
        size: f64,
        color: Rgba,
        is_stressed: bool,
    ) -> Element {
        let run = |words| {
            el("a:r").children([self.run("a:rPr", size, color, is_stressed), el("a:t").text(words)])
        };
        let paragraph = el("a:p").children(literal_pieces(text).map(run));
        let body = el("a:bodyPr").attr("rot", 0).attr("vert", "horz");
        el("c:tx").child(el("c:rich").children([body, el("a:lstStyle"), paragraph]))
    }

    pub(super) fn title(&self, title: &DrawnTitle) -> Element {
        let text = self.rich_text(&title.text, title.font_size, title.color, true);
        el("c:title").children([text, self.layout(title.rect, None, false), val("c:overlay", 0)])
    }

    /// It also stands for the names at the ends of lines, and for a pie's list.
    pub(super) fn legend(&self) -> Option<Element> {
        let ((position, rect), (_, size)) = self.legend_place().zip(self.drawn.parts.legend)?;
        Some(el("c:legend").children([
            val("c:legendPos", position),
            self.layout(rect, None, true),
            val("c:overlay", 0),
            self.text_properties(size, self.drawn.ink, false),
        ]))
    }

    /// The legend's side and its box. Other programs need more room for an entry, and leave out those that do not fit.
    pub(super) fn legend_place(&self) -> Option<(&'static str, Rect)> {
        let ((rect, size), plot) = self.drawn.parts.legend.zip(self.drawn.parts.plot)?;
        let (categories, series) = (self.drawn.categories.len(), self.drawn.series.len());
        let count = (if self.layer.colors_categories() { categories } else { series }) as f64;
        // A line's key is a piece of the line.
        let wider = size * if self.kind == "line" { 3.0 } else { 1.0 };
        let (position, needed) = match () {
            () if rect.x0 >= plot.x1 => {
                ("r", (rect.width() + wider, rect.height().max(1.7 * size * count)))
            }
            () if rect.y0 >= plot.y1 => ("b", (rect.width() + wider * count, rect.height())),
            () => ("t", (rect.width() + wider * count, rect.height())),
        };
        let (rect, whole) = (Rect::from_center_size(rect.center(), needed), self.size());
        let within = |start: f64, length: f64, room: f64| start.min(room - length).max(0.0);
        let corner =
            (within(rect.x0, needed.0, whole.width), within(rect.y0, needed.1, whole.height));
        Some((position, rect.with_origin(corner)))
    }
}
