//! Turns a picture into marks. Shapes stay shapes and a JPEG stays as it is; only filters become pixels.

use image::metadata::Orientation;
use resvg::{
    tiny_skia::{self, PathBuilder, Transform},
    usvg::{self, ImageKind, Node},
};

use super::{Corner, Drawing, Effect, FileIndex, Mark, Matrix, Paint, Pen, Ramp, Segment, Spread};
use crate::{
    Format, PictureError, Result,
    bitmap::{Bitmap, Colors, Header, bare_jpeg},
    job::new_pixmap,
    svg,
};

/// The writer follows groups by recursion, so what lies deeper becomes pixels.
const MAX_DEPTH: u32 = 48;
const MAX_RINGS: f32 = 256.0;
const MAX_FILTERED_PIXELS: f32 = 8e6;
/// Masks and patterns are copied for each use, which a small file can multiply.
const MAX_SEGMENTS: usize = 3_000_000;

pub(crate) fn convert(file: &[u8], side: u32) -> Result<(Drawing, Vec<Vec<u8>>)> {
    let mut converter = Converter::default();
    let drawing = if Format::of(file)? == Format::Svg {
        let tree = svg::parse_plain(file)?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = side as f32 / width.max(height);
        Drawing {
            size: (width, height),
            marks: vec![converter.tree(&tree, Place { scale, depth: 0 })?],
        }
    } else {
        Drawing { size: (1.0, 1.0), marks: vec![converter.bitmap(file, side, true)?] }
    };
    Ok((drawing, converter.files))
}

#[derive(Default)]
struct Converter {
    files: Vec<Vec<u8>>,
    segments: usize,
}

#[derive(Clone, Copy)]
struct Place {
    /// Pixels for each unit here, should something have to become pixels.
    scale: f32,
    depth: u32,
}

impl Place {
    fn within(self, transform: Transform) -> Self {
        let (across, down) = transform.get_scale();
        Self { scale: self.scale * across.max(down), depth: self.depth + 1 }
    }
}

impl Converter {
    fn keep(&mut self, file: Vec<u8>) -> FileIndex {
        self.files.push(file);
        self.files.len() - 1
    }

    /// Upright, in the unit square.
    fn bitmap(&mut self, file: &[u8], side: u32, is_smooth: bool) -> Result<Mark> {
        let header = Header::read(file)?;
        let profile = match header.colors {
            Colors::Other { icc, .. } => icc.map(Some),
            // Readers disagree on what CMYK without a profile looks like.
            _ => (!header.is_cmyk).then_some(None),
        };
        if let Some(profile) = profile.filter(|_| header.format == Format::Jpeg) {
            let (file, profile) = (bare_jpeg(file)?, profile.map(readable_in_pdf));
            let jpeg =
                Mark::Jpeg { file: self.keep(file), profile: profile.map(|icc| self.keep(icc)) };
            return Ok(group([Effect::Transform(upright(header.orientation))], vec![jpeg]));
        }
        let bitmap = Bitmap::decode(file)?.shrunk_to(side)?;
        if header.is_lossy && bitmap.is_photo {
            return Ok(Mark::Jpeg { file: self.keep(bitmap.encode()?), profile: None });
        }
        Ok(self.pixels(bitmap, is_smooth))
    }

    fn pixels(&mut self, bitmap: Bitmap, is_smooth: bool) -> Mark {
        let size = bitmap.size();
        let (colors, alpha) = bitmap.into_planes();
        let (colors, alpha) = (self.keep(colors), alpha.map(|alpha| self.keep(alpha)));
        Mark::Pixels { size, colors, alpha, is_smooth }
    }

    fn tree(&mut self, tree: &usvg::Tree, place: Place) -> Result<Mark> {
        let edges = tree.size().to_non_zero_rect(0.0, 0.0).to_rect();
        Ok(group([self.clip_to(edges)?], self.children(tree.root(), place)?))
    }

    fn children(&mut self, parent: &usvg::Group, place: Place) -> Result<Vec<Mark>> {
        let mut marks = Vec::new();
        for node in parent.children() {
            match node {
                Node::Group(child) if child.filters().is_empty() && place.depth < MAX_DEPTH => {
                    marks.push(self.group(child, place)?)
                }
                Node::Group(child) => marks.extend(self.rasterised(node, child, place)?),
                Node::Path(path) if path.is_visible() => marks.extend(self.path(path, place)?),
                Node::Image(image) if image.is_visible() => marks.push(self.image(image, place)?),
                _ => {}
            }
        }
        Ok(marks)
    }

    fn group(&mut self, source: &usvg::Group, place: Place) -> Result<Mark> {
        let place = place.within(source.transform());
        let mut effects = vec![Effect::Transform(matrix(source.transform()))];
        effects.extend(blend(source));
        if source.isolate() || effects.len() > 1 {
            effects.push(Effect::Isolate);
        }
        if source.opacity().get() < 1.0 {
            effects.push(Effect::Opacity(source.opacity().get()));
        }
        for clip in std::iter::successors(source.clip_path(), |clip| clip.clip_path()) {
            effects.push(self.clip(clip, place)?);
        }
        for mask in std::iter::successors(source.mask(), |mask| mask.mask()) {
            let marks = vec![group(
                [self.clip_to(mask.rect().to_rect())?],
                self.children(mask.root(), place)?,
            )];
            effects.push(Effect::Mask {
                marks,
                by_luminance: mask.kind() == usvg::MaskType::Luminance,
            });
        }
        Ok(group(effects, self.children(source, place)?))
    }

    /// A PDF clips to one outline, so any other clip is a mask.
    fn clip(&mut self, clip: &usvg::ClipPath, place: Place) -> Result<Effect> {
        if let Some((outline, even_odd)) = svg::only_outline(clip.root(), clip.transform()) {
            return Ok(Effect::Clip { outline: self.outline(&outline)?, even_odd });
        }
        let shapes = self.children(clip.root(), place.within(clip.transform()))?;
        let marks = vec![group([Effect::Transform(matrix(clip.transform()))], shapes)];
        Ok(Effect::Mask { marks, by_luminance: false })
    }

    fn clip_to(&mut self, rect: tiny_skia::Rect) -> Result<Effect> {
        Ok(Effect::Clip { outline: self.outline(&PathBuilder::from_rect(rect))?, even_odd: false })
    }

    fn rasterised(
        &mut self,
        node: &Node,
        source: &usvg::Group,
        place: Place,
    ) -> Result<Option<Mark>> {
        let bounds = source.layer_bounding_box().and_then(|it| it.transform(source.transform()));
        let Some((bounds, absolute)) = bounds.zip(node.abs_layer_bounding_box()) else {
            return Ok(None);
        };
        let (width, height) = (bounds.width(), bounds.height());
        let scale = place.scale.min((MAX_FILTERED_PIXELS / (width * height)).sqrt());
        let [across, down] = [width, height].map(|length| (length * scale).ceil().max(1.0));
        let mut pixmap = new_pixmap(across as u32, down as u32)?;
        // `render_node` moves the node by its absolute corner, though it leaves out the parents' transforms.
        let to_pixels = Transform::from_scale(across / width, down / height)
            .pre_translate(absolute.x() - bounds.x(), absolute.y() - bounds.y());
        resvg::render_node(node, to_pixels, &mut pixmap.as_mut());
        let onto_bounds = Effect::Transform([width, 0.0, 0.0, height, bounds.x(), bounds.y()]);
        let pixels = self.pixels(Bitmap::from_pixmap(pixmap)?, true);
        Ok(Some(group([onto_bounds].into_iter().chain(blend(source)), vec![pixels])))
    }

    fn image(&mut self, image: &usvg::Image, place: Place) -> Result<Mark> {
        let (width, height) = (image.size().width(), image.size().height());
        let file = match image.kind() {
            ImageKind::SVG(tree) => return self.tree(tree, place.within(Transform::identity())),
            ImageKind::JPEG(file)
            | ImageKind::PNG(file)
            | ImageKind::GIF(file)
            | ImageKind::WEBP(file) => file,
        };
        use usvg::ImageRendering::{CrispEdges, OptimizeSpeed, Pixelated};
        let is_smooth = !matches!(image.rendering_mode(), CrispEdges | OptimizeSpeed | Pixelated);
        let bitmap =
            self.bitmap(file, (width.max(height) * place.scale).ceil() as u32, is_smooth)?;
        Ok(group([Effect::Transform([width, 0.0, 0.0, height, 0.0, 0.0])], vec![bitmap]))
    }

    fn path(&mut self, path: &usvg::Path, place: Place) -> Result<Vec<Mark>> {
        let mut marks = Vec::new();
        if let Some(fill) = path.fill() {
            marks.push(Mark::Fill {
                outline: self.outline(path.data())?,
                paint: self.paint(fill.paint(), path, place)?,
                opacity: fill.opacity().get(),
                even_odd: fill.rule() == usvg::FillRule::EvenOdd,
            });
        }
        if let Some(stroke) = path.stroke() {
            marks.push(Mark::Stroke {
                outline: self.outline(path.data())?,
                paint: self.paint(stroke.paint(), path, place)?,
                opacity: stroke.opacity().get(),
                pen: pen(stroke),
            });
        }
        if path.paint_order() == usvg::PaintOrder::StrokeAndFill {
            marks.reverse();
        }
        Ok(marks)
    }

    fn outline(&mut self, path: &tiny_skia::Path) -> Result<Vec<Segment>> {
        self.segments += path.len();
        if self.segments > MAX_SEGMENTS {
            return Err(PictureError::too_complex("more shapes than a PDF should hold"));
        }
        Ok(path.segments().map(Segment::from).collect())
    }

    fn paint(&mut self, paint: &usvg::Paint, path: &usvg::Path, place: Place) -> Result<Paint> {
        Ok(match paint {
            usvg::Paint::Color(color) => Paint::Color(rgb(*color)),
            usvg::Paint::LinearGradient(it) => {
                Paint::Linear { from: [it.x1(), it.y1()], to: [it.x2(), it.y2()], ramp: ramp(it) }
            }
            usvg::Paint::RadialGradient(it) => radial(it, path.stroke_bounding_box()),
            usvg::Paint::Pattern(_) if place.depth >= MAX_DEPTH => {
                return Err(PictureError::too_complex("too many patterns within patterns"));
            }
            usvg::Paint::Pattern(it) => Paint::Pattern {
                tile: self.children(it.root(), place.within(it.transform()))?,
                size: (it.rect().width(), it.rect().height()),
                transform: matrix(it.transform().pre_translate(it.rect().x(), it.rect().y())),
            },
        })
    }
}

fn group(effects: impl IntoIterator<Item = Effect>, marks: Vec<Mark>) -> Mark {
    Mark::Group { effects: effects.into_iter().collect(), marks }
}

fn blend(group: &usvg::Group) -> Option<Effect> {
    let mode = group.blend_mode();
    (mode != usvg::BlendMode::Normal).then(|| Effect::Blend(mode.to_string()))
}

/// A PDF's radial gradient cannot repeat, so its rings are written out until they cover `area`.
fn radial(gradient: &usvg::RadialGradient, area: Option<tiny_skia::Rect>) -> Paint {
    let from = [gradient.fx(), gradient.fy(), gradient.fr().get()];
    let to = [gradient.cx(), gradient.cy(), gradient.r().get()];
    let Ramp { stops, spread, transform } = ramp(gradient);
    let area = gradient.transform().invert().and_then(|inverse| area?.transform(inverse));
    let Some(area) = area.filter(|_| !matches!(spread, Spread::Pad)) else {
        return Paint::Radial { from, to, ramp: Ramp { stops, spread, transform } };
    };
    let across = (area.left() - from[0]).abs().max((area.right() - from[0]).abs());
    let down = (area.top() - from[1]).abs().max((area.bottom() - from[1]).abs());
    let narrowest_ring = to[2] - from[2] - (to[0] - from[0]).hypot(to[1] - from[1]);
    let rings =
        (across.hypot(down) / narrowest_ring.max(f32::EPSILON)).ceil().clamp(1.0, MAX_RINGS);

    let at = |offset, stop: Option<&(f32, _, _)>| {
        stop.map(|&(_, color, opacity)| (offset, color, opacity))
    };
    let period: Vec<_> = at(0.0, stops.first())
        .into_iter()
        .chain(stops.iter().copied())
        .chain(at(1.0, stops.last()))
        .collect();
    let mut written = Vec::new();
    for ring in 0..rings as u32 {
        let mut stops = period.clone();
        if matches!(spread, Spread::Reflect) && ring % 2 == 1 {
            stops.reverse();
            stops.iter_mut().for_each(|stop| stop.0 = 1.0 - stop.0);
        }
        stops.iter_mut().for_each(|stop| stop.0 = (ring as f32 + stop.0) / rings);
        written.extend(stops);
    }
    let to = [0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * rings);
    Paint::Radial { from, to, ramp: Ramp { stops: written, spread: Spread::Pad, transform } }
}

fn ramp(gradient: &usvg::BaseGradient) -> Ramp {
    let stop = |stop: &usvg::Stop| (stop.offset().get(), rgb(stop.color()), stop.opacity().get());
    Ramp {
        stops: gradient.stops().iter().map(stop).collect(),
        spread: match gradient.spread_method() {
            usvg::SpreadMethod::Pad => Spread::Pad,
            usvg::SpreadMethod::Reflect => Spread::Reflect,
            usvg::SpreadMethod::Repeat => Spread::Repeat,
        },
        transform: matrix(gradient.transform()),
    }
}

fn pen(stroke: &usvg::Stroke) -> Pen {
    Pen {
        width: stroke.width().get(),
        cap: match stroke.linecap() {
            usvg::LineCap::Butt => Corner::Cut,
            usvg::LineCap::Round => Corner::Round,
            usvg::LineCap::Square => Corner::Sharp,
        },
        join: match stroke.linejoin() {
            usvg::LineJoin::Bevel => Corner::Cut,
            usvg::LineJoin::Round => Corner::Round,
            usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => Corner::Sharp,
        },
        miter_limit: stroke.miterlimit().get(),
        dashes: stroke.dasharray().map(|lengths| (lengths.to_vec(), stroke.dashoffset())),
    }
}

fn rgb(color: usvg::Color) -> [u8; 3] {
    [color.red, color.green, color.blue]
}

fn matrix(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> Matrix {
    [sx, ky, kx, sy, tx, ty]
}

/// Takes the stored picture's unit square onto the upright one's.
fn upright(orientation: Orientation) -> Matrix {
    match orientation {
        Orientation::NoTransforms => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        Orientation::FlipHorizontal => [-1.0, 0.0, 0.0, 1.0, 1.0, 0.0],
        Orientation::Rotate180 => [-1.0, 0.0, 0.0, -1.0, 1.0, 1.0],
        Orientation::FlipVertical => [1.0, 0.0, 0.0, -1.0, 0.0, 1.0],
        Orientation::Rotate90FlipH => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        Orientation::Rotate90 => [0.0, 1.0, -1.0, 0.0, 1.0, 0.0],
        Orientation::Rotate270FlipH => [0.0, -1.0, -1.0, 0.0, 1.0, 1.0],
        Orientation::Rotate270 => [0.0, -1.0, 1.0, 0.0, 0.0, 1.0],
    }
}

/// The writer drops a profile whose minor version is above 2. Later ones add nothing that a reader needs.
fn readable_in_pdf(mut icc: Vec<u8>) -> Vec<u8> {
    const MINOR_VERSION: usize = 9;
    if let Some(minor) = icc.get_mut(MINOR_VERSION) {
        *minor = (*minor).min(0x20);
    }
    icc
}
