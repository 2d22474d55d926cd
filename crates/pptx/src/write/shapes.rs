//! Chooses the shapes that a layer becomes.

use easel_document::{Field, Kind, Layer};
use easel_error::Result;
use easel_render::{Frame, Mark, Parts, is_figure};
use kurbo::{BezPath, ParamCurve, Rect, Shape, Stroke, Vec2};

use super::{
    Writer,
    figure::is_native_table,
    flatten,
    geometry::Outline,
    paint::{gradient_of, no_line},
    part::Piece,
    picture::Cut,
    placeholder::Content,
    xml::{Element, el},
};

/// Whether the layer has a fill, a gradient, a line or a path.
pub fn is_painted(layer: &Layer, parts: &Parts) -> bool {
    parts.fill.is_some()
        || parts.line.is_some()
        || parts.path.is_some()
        || gradient_of(layer).is_some()
}

impl Writer<'_> {
    /// Siblings, in the order in which they are painted.
    pub(super) fn shapes(&mut self, layers: &[&Layer]) -> Result<Vec<Element>> {
        let (below, above): (Vec<&Layer>, _) = layers.iter().partition(|it| it.paints_first());
        let mut shapes = Vec::new();
        for layer in below.into_iter().chain(above) {
            self.artwork.check_cancelled()?;
            if self.is_written(layer) {
                let recolored = self.part.recolored.iter().find(|it| it.id() == layer.id());
                shapes.extend(self.layer(recolored.unwrap_or(layer))?);
            }
        }
        Ok(shapes)
    }

    /// A master's placeholders are written apart, and what they hold is not shown.
    pub(super) fn is_written(&self, layer: &Layer) -> bool {
        let is_placeholder = self.part.number.is_none() && layer.placeholder_role().is_some();
        !is_placeholder && !layer.flag(Field::Hidden) && layer.kind() != Kind::Unsupported
    }

    fn layer(&mut self, layer: &Layer) -> Result<Vec<Element>> {
        let document = self.artwork.document;
        let held = layer.kind().can_hold_layers().then(|| document.children(Some(layer.id())));
        let held: Vec<&Layer> = held.into_iter().flatten().map(AsRef::as_ref).collect();
        let mut shapes = self.own_shapes(layer, !held.is_empty())?;
        if layer.has_line_label() {
            // A connector in a group of its own would not follow the shapes that it is attached to.
            return Ok(shapes);
        }
        let (own_count, piece) =
            (shapes.len(), if shapes.is_empty() { Piece::Main } else { Piece::Other });
        shapes.extend(self.shapes(&held)?);
        // PowerPoint cannot group a table.
        let mut members = document.descendants(layer.id()).map(AsRef::as_ref).chain([layer]);
        let has_table =
            members.any(|it| is_native_table(self.artwork, it) && self.deck.is_shown(it));
        if has_table || (shapes.len() == own_count && own_count < 2) {
            return Ok(shapes);
        }
        let bounds = self.bounds_with_members(layer, own_count > 0);
        let names = [["a:off", "a:ext"], ["a:chOff", "a:chExt"]];
        let transform =
            el("a:xfrm").children(names.iter().flat_map(|it| self.offset_and_extent(*it, bounds)));
        let group = el("p:grpSp")
            .child(self.non_visual("p:nvGrpSpPr", layer, piece, el("p:cNvGrpSpPr"), None))
            .child(el("p:grpSpPr").child(transform));
        Ok(vec![group.children(shapes)])
    }

    fn bounds_with_members(&self, layer: &Layer, has_own_shape: bool) -> Rect {
        let document = self.artwork.document;
        let members = document.descendants(layer.id()).map(AsRef::as_ref);
        let members = members.filter(|it| it.kind() != Kind::Group && self.deck.is_shown(it));
        let bounds = members.chain(has_own_shape.then_some(layer)).map(|it| {
            let frame = Frame::on_canvas(it, document);
            let own = frame.placement().transform_rect_bbox(frame.rect());
            document.course(it).map_or(own, |course| course.bounding_box())
        });
        bounds.reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    /// What the layer itself paints, lowest first.
    fn own_shapes(&mut self, layer: &Layer, holds_layers: bool) -> Result<Vec<Element>> {
        if layer.kind() == Kind::Group {
            return Ok(Vec::new());
        }
        let parts = &self.at_placeholder_height(layer, self.artwork.parts(layer));
        if flatten::reason(self.artwork, layer, parts).is_some() {
            return Ok(self.flattened(layer)?.into_iter().collect());
        }
        if is_figure(layer) {
            return self.figure(layer, parts);
        }
        if layer.has_line_label() {
            return Ok(self.connector(layer, parts));
        }
        let media =
            parts.picture.as_ref().map(|it| self.media(&it.checksum)).transpose()?.flatten();
        if media.is_none() && layer.get(Field::Image).is_some_and(|it| it.as_text() != Some("")) {
            // It is drawn as a crossed box.
            return Ok(self.flattened(layer)?.into_iter().collect());
        }
        let picture = Cut::of(self.artwork, layer, parts).zip(media);
        let has_text = self.artwork.has_text(layer);
        let has_content = picture.is_some() || !parts.marks.is_empty();
        let has_base = match &picture {
            Some((cut, _)) if cut.has_border => false,
            _ if is_painted(layer, parts) => true,
            _ if has_content || has_text => false,
            _ => !holds_layers || self.artwork.document.dependents(layer.id()).next().is_some(),
        };
        // PowerPoint turns the text of a shape that is flipped from top to bottom.
        let would_turn = parts.frame.mirror.1 < 0.0 && !layer.flag(Field::FlipText);
        let is_text_apart = has_text && (has_content || would_turn || !has_base);
        let count = [has_base, picture.is_some(), is_text_apart].into_iter().map(usize::from);
        let is_alone = count.sum::<usize>() + parts.marks.len() == 1 && !holds_layers;

        let mut shapes = Vec::new();
        let next = |shapes: &[Element]| if shapes.is_empty() { Piece::Main } else { Piece::Other };
        if has_base {
            shapes.push(self.base_shape(layer, parts, !is_text_apart, is_alone));
            shapes.extend(self.bars(layer, parts));
        }
        if let Some(picture) = picture {
            shapes.push(self.picture(layer, parts, picture, next(&shapes), is_alone));
        }
        for mark in &parts.marks {
            shapes.push(self.mark(layer, parts, mark, next(&shapes)));
        }
        if is_text_apart {
            shapes.push(self.text_box(layer, parts, next(&shapes), is_alone));
        }
        Ok(shapes)
    }

    /// The outline that is filled. The format centres a line on it, and Easel's border lies inside the layer.
    pub(super) fn outline(&self, layer: &Layer, parts: &Parts) -> Outline {
        let Some(path) = &parts.path else { return Outline::new(&parts.frame, parts.border / 2.0) };
        let is_filled = parts.fill.is_some() || gradient_of(layer).is_some();
        let paths = is_filled.then(|| flatten::even_odd_paths(layer, path)).flatten();
        self.freeform(&parts.frame, &paths.unwrap_or_else(|| vec![path.clone()]))
    }

    /// States all that a placeholder could hand on.
    pub(super) fn properties(&self, layer: &Layer, parts: &Parts, outline: &Outline) -> Element {
        let casts = layer.text(Field::Shadow) != "text";
        el("p:spPr").children([
            self.transform("a:xfrm", &parts.frame, outline.rect),
            outline.geometry.clone(),
            self.fill(layer, parts.fill),
            self.line(layer, parts.line.as_ref()),
            if casts { self.shadow(layer, parts) } else { el("a:effectLst") },
        ])
    }

    pub(super) fn base_shape(
        &mut self,
        layer: &Layer,
        parts: &Parts,
        takes_text: bool,
        is_alone: bool,
    ) -> Element {
        let outline = self.outline(layer, parts);
        let properties = self.properties(layer, parts, &outline);
        let text_rect = takes_text.then_some(outline.text_rect);
        self.shape(layer, parts, Piece::Main, properties, text_rect, is_alone)
    }

    fn text_box(&mut self, layer: &Layer, parts: &Parts, piece: Piece, is_alone: bool) -> Element {
        let mut frame = parts.frame;
        if !layer.flag(Field::FlipText) {
            frame.mirror = (1.0, 1.0);
        }
        let outline = Outline::rectangle(frame.rect());
        let casts = piece == Piece::Main && layer.text(Field::Shadow) != "text";
        let properties = el("p:spPr").children([
            self.transform("a:xfrm", &frame, outline.rect),
            outline.geometry,
            el("a:noFill"),
            no_line(),
            if casts { self.shadow(layer, parts) } else { el("a:effectLst") },
        ]);
        self.shape(layer, parts, piece, properties, Some(outline.text_rect), is_alone)
    }

    /// An icon or a QR code.
    fn mark(&mut self, layer: &Layer, parts: &Parts, mark: &Mark, piece: Piece) -> Element {
        let outline = self.freeform(&parts.frame, std::slice::from_ref(&mark.path));
        let color = self.color_of(layer, Field::Fg, mark.color);
        let paint = match &mark.stroke {
            Some(style) => [el("a:noFill"), self.stroke(color, style)],
            None => [color.fill(), no_line()],
        };
        let properties = el("p:spPr")
            .children([self.transform("a:xfrm", &parts.frame, outline.rect), outline.geometry])
            .children(paint)
            .children((piece == Piece::Main).then(|| self.shadow(layer, parts)));
        self.shape(layer, parts, piece, properties, None, false)
    }

    /// The bars at the ends of a line, for which the format has no arrowhead.
    pub(super) fn bars(&mut self, layer: &Layer, parts: &Parts) -> Option<Element> {
        let (path, line) = parts.path.as_ref().zip(parts.line.as_ref())?;
        let (size, mut bars) = (line.head_size?, BezPath::new());
        let ends = [path.segments().next(), path.segments().last().map(|it| it.reverse())];
        for (field, end) in [Field::HeadStart, Field::HeadEnd].into_iter().zip(ends) {
            let Some(end) = end.filter(|_| layer.text(field) == "bar") else { continue };
            let across =
                Vec2::from_angle((end.eval(1e-3) - end.start()).atan2()).turn_90() * size / 2.0;
            bars.move_to(end.start() - across);
            bars.line_to(end.start() + across);
        }
        if bars.is_empty() {
            return None;
        }
        let outline = self.freeform(&parts.frame, &[bars]);
        let stroke = self.stroke(
            self.color_of(layer, Field::Stroke, line.color),
            &Stroke::new(line.style.width),
        );
        let transform = self.transform("a:xfrm", &parts.frame, outline.rect);
        let properties =
            el("p:spPr").children([transform, outline.geometry, el("a:noFill"), stroke]);
        Some(self.shape(layer, parts, Piece::Other, properties, None, false))
    }

    /// Only a shape that is all of its layer can fill a placeholder.
    fn shape(
        &mut self,
        layer: &Layer,
        parts: &Parts,
        piece: Piece,
        properties: Element,
        text_rect: Option<Rect>,
        is_alone: bool,
    ) -> Element {
        let content = if self.artwork.has_text(layer) { Content::Text } else { Content::Nothing };
        let placeholder = is_alone.then(|| self.fill_placeholder(layer, content)).flatten();
        let has_body =
            content == Content::Text || layer.kind() == Kind::Text || placeholder.is_some();
        let body = text_rect
            .filter(|_| has_body)
            .map(|it| self.text_body(layer, parts, it, placeholder.as_ref()));
        let (own, properties) = match &placeholder {
            Some(it) => (
                el("p:cNvSpPr").child(el("a:spLocks").attr("noGrp", 1)),
                it.own_properties(properties),
            ),
            None => {
                let is_text_box =
                    body.is_some() && (layer.kind() == Kind::Text || piece == Piece::Other);
                (
                    el("p:cNvSpPr").flag("txBox", is_text_box),
                    properties.without(&el("p:spPr").child(el("a:effectLst"))),
                )
            }
        };
        let non_visual =
            self.non_visual("p:nvSpPr", layer, piece, own, placeholder.map(|it| it.reference));
        el("p:sp").children([non_visual, properties]).children(body)
    }
}
