//! Describes an SVG's tree as [`Parts`].

use std::sync::Arc;

use kurbo::Affine;
use resvg::{
    tiny_skia::{Rect, Transform},
    usvg::{
        self, ImageKind, Node,
        filtra_types::{Input, Primitive, Subregion},
    },
};

use super::{Findings, Found, describe, names, only_outline, read, text, whole_size};
use crate::{
    Result, Typefaces,
    parts::{
        Area, Color, Content, Excess, Feature, Gradient, GradientKind, Group, MAX_PARTS, Outline,
        Paint, Part, Parts, Shadow, Shape, Stroke,
    },
};

/// The server follows groups by recursion.
const MAX_DEPTH: u32 = 64;
/// Bounds what the server is sent: segments, stops and dashes. It includes the outlines of all text.
const MAX_SEGMENTS: usize = 2_000_000;
/// A part takes about as much memory as this many.
const SEGMENTS_FOR_A_PART: usize = 20;

pub(crate) fn parts(file: &[u8], typefaces: &dyn Typefaces) -> Result<(Parts, Vec<Vec<u8>>)> {
    let findings = Findings::default();
    let (tree, _) = read(file, typefaces, &findings, 0)?;
    let found = findings.0.into_inner();
    let mut reader = Reader { typefaces, found: &found, bitmaps: Vec::new(), segments: 0 };
    let root = match count(tree.root()) {
        count if count > MAX_PARTS => Err(Excess::Parts(count)),
        _ => Some(reader.children(tree.root(), 0))
            .filter(|_| reader.segments <= MAX_SEGMENTS)
            .ok_or(Excess::Segments),
    };
    let parts = Parts {
        size: [tree.size().width().into(), tree.size().height().into()],
        pixels: whole_size(tree.size()).into(),
        root,
        has_hidden: found.has_hidden,
        has_links: found.has_links,
        warnings: describe(&found.omissions),
    };
    Ok((parts, reader.bitmaps.into_iter().map(Arc::unwrap_or_clone).collect()))
}

fn count(group: &usvg::Group) -> usize {
    let of_node = |node: &Node| match node {
        Node::Group(child) if effect_of(child).is_none() => count(child),
        _ => 1,
    };
    group.children().iter().map(of_node).sum()
}

fn effect_of(group: &usvg::Group) -> Option<Feature> {
    let filter = (!group.filters().is_empty()).then_some(Feature::Filter);
    filter.or(group.mask().map(|_| Feature::Mask))
}

/// The only shape of a group whose only effect is a drop shadow, unless the filter's region cuts that off.
fn drop_shadow(group: &usvg::Group) -> Option<(&usvg::Path, Shadow)> {
    let ([filter], [Node::Path(path)]) = (group.filters(), group.children()) else { return None };
    let [step] = filter.nodes() else { return None };
    let Primitive::DropShadow(shadow) = &step.primitive else { return None };
    let (sigma, ink, region) = (shadow.std_dev_x, path.stroke_bounding_box()?, filter.rect());
    let holds = |dx: f32, dy: f32, reach: f32| {
        region.left() <= ink.left() + dx - reach
            && region.top() <= ink.top() + dy - reach
            && region.right() >= ink.right() + dx + reach
            && region.bottom() >= ink.bottom() + dy + reach
    };
    let is_plain = path.is_visible()
        && group.mask().is_none()
        && step.inputs == [Input::SourceGraphic]
        && step.subregion == Subregion::default()
        && sigma == shadow.std_dev_y
        && holds(0.0, 0.0, 0.0)
        && holds(shadow.dx, shadow.dy, 2.0 * sigma);
    let tint = shadow.color.with_opacity(shadow.opacity);
    let color = [tint.r, tint.g, tint.b, tint.a].map(|it| (it * 255.0).round() as u8);
    let offset = [shadow.dx.into(), shadow.dy.into()];
    is_plain.then_some((&**path, Shadow { offset, sigma: sigma.into(), color }))
}

struct Reader<'a> {
    typefaces: &'a dyn Typefaces,
    found: &'a Found,
    bitmaps: Vec<Arc<Vec<u8>>>,
    segments: usize,
}

impl Reader<'_> {
    /// One part for each node, so that an address means the same in the tree.
    fn children(&mut self, parent: &usvg::Group, depth: u32) -> Vec<Part> {
        parent.children().iter().map(|node| self.part(node, depth)).collect()
    }

    fn part(&mut self, node: &Node, depth: u32) -> Part {
        self.segments += SEGMENTS_FOR_A_PART;
        let (bounds, content) = match node {
            Node::Group(group) => {
                let bounds = group.layer_bounding_box().map(|it| it.to_rect());
                (bounds.and_then(|it| it.transform(group.transform())), self.group(group, depth))
            }
            Node::Path(path) => (
                path.stroke_bounding_box().filter(|_| path.is_visible()),
                self.shape(path).map_or_else(Content::Other, Content::Shape),
            ),
            Node::Image(image) => {
                (image.is_visible().then(|| image.bounding_box()), self.image(image))
            }
            Node::Text(source) => {
                let runs = text::runs(source, self.typefaces, &self.found.embedded_families);
                let outlines = self.children(source.flattened(), depth + 1);
                let bounds = source.flattened().layer_bounding_box().map(|it| it.to_rect());
                (bounds, Content::Text(crate::parts::Text { runs, outlines }))
            }
        };
        let edges = |it: Rect| [it.left(), it.top(), it.right(), it.bottom()].map(f64::from);
        // An element with a filter or a mask comes in a group without an id.
        let named = match (node, &content) {
            (Node::Group(group), Content::Group(Group { children: Err(_), .. }))
                if let ("", [only]) = (group.id(), group.children()) =>
            {
                only
            }
            _ => node,
        };
        let name = names::name_of(named.id(), &self.found.labels);
        Part { name, bounds: bounds.map(edges), content }
    }

    fn group(&mut self, group: &usvg::Group, depth: u32) -> Content {
        let clip = group.clip_path().map(|clip| {
            let only =
                clip.clip_path().is_none().then(|| only_outline(clip.root(), clip.transform()));
            let (path, even_odd) = only.flatten().ok_or(Feature::CompoundClip)?;
            Ok(Area { outline: self.outline(&path), even_odd })
        });
        let feature = effect_of(group)
            .or_else(|| clip.as_ref()?.as_ref().err().copied())
            .or((depth >= MAX_DEPTH).then_some(Feature::DeepNesting));
        let mode = group.blend_mode();
        Content::Group(Group {
            transform: affine(group.transform()).as_coeffs(),
            opacity: group.opacity().get().into(),
            blend: (mode != usvg::BlendMode::Normal).then(|| mode.to_string()),
            is_isolated: group.should_isolate(),
            clip: clip.and_then(Result::ok),
            children: feature.map_or_else(|| Ok(self.children(group, depth + 1)), Err),
            shadowed: drop_shadow(group)
                .and_then(|(path, shadow)| Some(Box::new((self.shape(path).ok()?, shadow)))),
        })
    }

    fn outline(&mut self, path: &resvg::tiny_skia::Path) -> Outline {
        self.segments += path.len();
        if self.segments > MAX_SEGMENTS { Outline::default() } else { Outline::of(path) }
    }

    fn shape(&mut self, path: &usvg::Path) -> Result<Shape, Feature> {
        let even_odd = path.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd);
        let fill = path.fill().map(|it| paint(it.paint(), it.opacity())).transpose()?;
        let stroke = path.stroke().map(stroke).transpose()?;
        self.segments += stroke.as_ref().map_or(0, |it| it.dashes.len());
        for paint in fill.iter().chain(stroke.as_ref().map(|it| &it.paint)) {
            if let Paint::Gradient(gradient) = paint {
                self.segments += gradient.stops.len();
            }
        }
        Ok(Shape {
            fill,
            stroke,
            area: Area { outline: self.outline(path.data()), even_odd },
            is_stroke_below: path.paint_order() == usvg::PaintOrder::StrokeAndFill,
        })
    }

    fn image(&mut self, image: &usvg::Image) -> Content {
        use usvg::ImageRendering::{CrispEdges, OptimizeSpeed, Pixelated};
        match image.kind() {
            ImageKind::SVG(_) => Content::Other(Feature::NestedSvg),
            _ if matches!(image.rendering_mode(), CrispEdges | OptimizeSpeed | Pixelated) => {
                Content::Other(Feature::SharpPixels)
            }
            ImageKind::JPEG(file)
            | ImageKind::PNG(file)
            | ImageKind::GIF(file)
            | ImageKind::WEBP(file) => Content::Bitmap(
                self.bitmaps.iter().position(|it| it == file).unwrap_or_else(|| {
                    self.bitmaps.push(file.clone());
                    self.bitmaps.len() - 1
                }),
            ),
        }
    }
}

fn stroke(stroke: &usvg::Stroke) -> Result<Stroke, Feature> {
    let cap = match stroke.linecap() {
        usvg::LineCap::Butt => "butt",
        usvg::LineCap::Round => "round",
        usvg::LineCap::Square => "square",
    };
    let join = match stroke.linejoin() {
        usvg::LineJoin::Bevel => "bevel",
        usvg::LineJoin::Round => "round",
        usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => "miter",
    };
    Ok(Stroke {
        paint: paint(stroke.paint(), stroke.opacity())?,
        width: stroke.width().get().into(),
        cap: cap.to_owned(),
        join: join.to_owned(),
        miter_limit: stroke.miterlimit().get().into(),
        dashes: stroke.dasharray().unwrap_or_default().iter().copied().map(f64::from).collect(),
        dash_offset: stroke.dashoffset().into(),
    })
}

fn paint(paint: &usvg::Paint, opacity: usvg::Opacity) -> Result<Paint, Feature> {
    let (base, kind, unit): (&usvg::BaseGradient, _, _) = match paint {
        usvg::Paint::Color(own) => return Ok(Paint::Color(color(*own, opacity))),
        usvg::Paint::Pattern(_) => return Err(Feature::Pattern),
        usvg::Paint::LinearGradient(it) => {
            let (dx, dy) = (it.x2() - it.x1(), it.y2() - it.y1());
            (it, GradientKind::Linear, [dx, dy, -dy, dx, it.x1(), it.y1()])
        }
        usvg::Paint::RadialGradient(it) => {
            let radius = it.r().get();
            let focus = (it.fx() - it.cx()).hypot(it.fy() - it.cy()) + it.fr().get();
            let kind =
                if focus < radius * 1e-3 { GradientKind::Radial } else { GradientKind::Other };
            (it, kind, [radius, 0.0, 0.0, radius, it.cx(), it.cy()])
        }
    };
    let stop =
        |it: &usvg::Stop| (it.offset().get().into(), color(it.color(), it.opacity() * opacity));
    let is_linear_light = base.color_interpolation() == usvg::ColorInterpolation::LinearRGB;
    Ok(Paint::Gradient(Gradient {
        kind: if is_linear_light { GradientKind::Other } else { kind },
        transform: (affine(base.transform()) * Affine::new(unit.map(f64::from))).as_coeffs(),
        stops: base.stops().iter().map(stop).collect(),
        repeats: base.spread_method() != usvg::SpreadMethod::Pad,
    }))
}

pub(super) fn color(color: usvg::Color, opacity: usvg::Opacity) -> Color {
    [color.red, color.green, color.blue, opacity.to_u8()]
}

fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}
