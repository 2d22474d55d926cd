//! A shape's text body: where its lines lie, and how it fits them.

use easel_document::{Field, Layer, Measure};
use easel_render::{Parts, TextSetting};
use kurbo::{Insets, Rect, Vec2};

use super::{
    Writer,
    paragraph::{SINGLE_SPACING, SLIDE_NUMBER, TextStyle, paragraphs_of},
    placeholder::Placeholder,
    xml::{Element, drawing_origin, el, percent},
};

impl Writer<'_> {
    /// `text_rect` is where the shape would set its text without insets, in the layer.
    pub(super) fn text_body(
        &mut self,
        layer: &Layer,
        parts: &Parts,
        text_rect: Rect,
        placeholder: Option<&Placeholder>,
    ) -> Element {
        let properties = self.body_properties(layer, parts, text_rect);
        let (properties, levels) = match placeholder {
            Some(it) => (properties.without(&it.body), it.levels.as_slice()),
            None => (properties, &[][..]),
        };
        let (style, source) = (self.style_in_a_shape(layer, parts), self.source(layer));
        let paragraphs = self.paragraphs(&style, &source, levels);
        el("p:txBody").children([properties, el("a:lstStyle")]).children(paragraphs)
    }

    /// For a box around the words of a line's label.
    pub(super) fn label_body(&mut self, layer: &Layer, parts: &Parts) -> Element {
        let rise = rise(layer, &self.artwork.text_setting(layer));
        let properties = self.with_insets(Insets::new(0.0, -rise, 0.0, rise));
        let properties = properties
            .attr("wrap", "square")
            .attr("anchor", "ctr")
            .child(el("a:noAutofit"))
            .child(drawing_origin(|it| it.attr("labels", layer.id())));
        let (style, source) = (self.style_in_a_shape(layer, parts), self.source(layer));
        let paragraphs = self.paragraphs(&style, &source, &[]);
        el("p:txBody").children([properties, el("a:lstStyle")]).children(paragraphs)
    }

    pub(super) fn style_in_a_shape<'l>(&self, layer: &'l Layer, parts: &Parts) -> TextStyle<'l> {
        let shadow = (layer.text(Field::Shadow) == "text").then(|| self.shadow(layer, parts));
        TextStyle {
            shadow,
            scale: self.artwork.text_setting(layer).scale,
            ..self.text_style(layer)
        }
    }

    /// The layer's markup with its fields filled in, but for the slide's own number.
    pub(super) fn source(&self, layer: &Layer) -> String {
        let filled = self.artwork.document.text_on(layer, self.part.slide_id, Some(SLIDE_NUMBER));
        filled.unwrap_or_else(|| layer.text(Field::Text).to_owned())
    }

    pub(super) fn body_properties(&self, layer: &Layer, parts: &Parts, text_rect: Rect) -> Element {
        let (measure, setting) = (self.artwork.measure(), self.artwork.text_setting(layer));
        let rise = rise(layer, &setting);
        let space = parts.frame.rect() - measure.insets(layer) - Vec2::new(0.0, rise);
        let size = parts.frame.size;
        // A least or a greatest size keeps a box from following its words, which the format cannot say.
        let hugs_down = layer.text(Field::LayoutH) == "hug"
            && (measure.height(layer) - size.height).abs() < 1.0;
        let hugs_across =
            layer.text(Field::LayoutW) == "hug" && (measure.width(layer) - size.width).abs() < 1.0;
        let fitting = match () {
            () if layer.flag(Field::FitText) && !hugs_down => {
                let scale = Some(percent(setting.scale)).filter(|_| setting.scale < 1.0);
                el("a:normAutofit").optional("fontScale", scale)
            }
            () if hugs_down => el("a:spAutoFit"),
            () => el("a:noAutofit"),
        };
        let anchor = match layer.text(Field::Valign) {
            "top" => "t",
            "bottom" => "b",
            _ => "ctr",
        };
        let is_clipped = setting.overflows && layer.flag(Field::ClipText);
        self.with_insets(text_rect - space)
            .attr("vertOverflow", if is_clipped { "clip" } else { "overflow" })
            .attr(
                "wrap",
                if hugs_across || !layer.flag(Field::WrapText) { "none" } else { "square" },
            )
            .attr("anchor", anchor)
            .child(fitting)
            .child(drawing_origin(|it| {
                let least =
                    follows_its_lines(layer).then(|| layer.admitted_number(Field::LayoutMinH));
                it.attr("rise", format!("{rise:.2}"))
                    .optional("least", least)
                    .optional("height", least.map(|_| size.height))
            }))
    }

    fn with_insets(&self, Insets { x0, y0, x1, y1 }: Insets) -> Element {
        let sides = [("lIns", x0), ("tIns", y0), ("rIns", x1), ("bIns", y1)];
        sides
            .into_iter()
            .fold(el("a:bodyPr"), |it, (side, inset)| it.attr(side, self.length(inset)))
    }
}

/// Whether it hugs, up to any height.
pub fn follows_its_lines(layer: &Layer) -> bool {
    layer.text(Field::LayoutH) == "hug"
        && layer.admitted_number(Field::LayoutMaxH) == 0.0
        && !layer.has_layout()
}

/// How much higher Easel sets the first baseline. It shares a line's spare height out evenly
/// around the font's own, where office programs put most of it above the letters.
fn rise(layer: &Layer, setting: &TextSetting) -> f64 {
    let first = paragraphs_of(layer, layer.text(Field::Text)).into_iter().next();
    let spacing = first.and_then(|it| it.style.line_height).map(|it| it.clamp(0.7, 3.0));
    let spacing = spacing.unwrap_or(layer.number(Field::LineHeight));
    let size = setting.first_line_height / spacing;
    let baseline = if spacing < SINGLE_SPACING { 0.8 * spacing } else { spacing - 0.2 };
    baseline * size - setting.first_baseline
}
