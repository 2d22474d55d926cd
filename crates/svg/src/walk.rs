//! Goes through an SVG's parts, and decides what each becomes.

use easel_error::Result;
use easel_picture::parts::{Content, Excess, Group, MAX_PARTS, Paint, Part, Parts, Shape, Text};
use easel_render::TextMeasure;
use kurbo::{Affine, Rect, Shape as _};

use crate::{
    Target,
    clip::{Clip, Mask},
    compositing::Compositor,
    frame::{Frame, MAX_REACH, Orientation, scales, turn},
    piece::{Form, Piece},
    polyline::Polyline,
    report::{self, Findings, Outlined, Reason},
    shadow,
    shape::{self, Corners, Primitive},
    text,
};

/// Of groups, shapes and runs of text. Texts that become outlines add to what the worker counted.
const MAX_VISITS: usize = 6 * MAX_PARTS;
const MAX_CLIPS: usize = 16;

pub struct Pieces {
    /// In paint order.
    pub pieces: Vec<Piece>,
    /// By the groups' numbers.
    pub group_names: Vec<String>,
    pub findings: Findings,
    /// From the SVG's coordinates to the canvas.
    pub transform: Affine,
}

pub fn pieces(parts: &Parts, target: &Target, measure: TextMeasure) -> Result<Pieces> {
    let root = parts.root.as_ref().map_err(|excess| match excess {
        Excess::Parts(count) => report::too_many_shapes(*count),
        Excess::Segments => report::too_detailed(),
    })?;
    let [width, height] = parts.size;
    let transform = target.place * Affine::scale_non_uniform(1.0 / width, 1.0 / height);
    let clips: Vec<Clip> =
        target.clips.iter().filter_map(|it| Clip::new(it, false, 0.0, None)).collect();
    let mut walker = Walker {
        degrees: target.degrees,
        measure,
        compositor: Compositor::new(),
        group_names: Vec::new(),
        findings: Findings::default(),
        visits: 0,
    };
    let place = Place {
        address: Vec::new(),
        groups: Vec::new(),
        transform,
        window: target.window,
        clips: clips.iter().collect(),
        opacity: 1.0,
    };
    let pieces = walker.children(root, &place);
    if walker.visits > MAX_VISITS {
        return Err(report::too_detailed());
    }
    let Walker { mut compositor, group_names, findings, .. } = walker;
    let blend = target.blend.as_deref();
    let pieces = compositor.isolate(pieces, target.opacity, blend, Reason::PictureOpacity);
    Ok(Pieces { pieces, group_names, findings, transform: turn(target.degrees) * transform })
}

struct Walker<'a> {
    degrees: f64,
    measure: TextMeasure<'a>,
    compositor: Compositor,
    group_names: Vec<String>,
    findings: Findings,
    visits: usize,
}

/// What a part has from the groups around it.
#[derive(Clone)]
struct Place<'a> {
    address: Vec<usize>,
    groups: Vec<usize>,
    /// To upright coordinates.
    transform: Affine,
    /// Around what the clips leave.
    window: Rect,
    /// Those that cut it.
    clips: Vec<&'a Clip>,
    opacity: f64,
}

impl Walker<'_> {
    fn children(&mut self, parts: &[Part], parent: &Place) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let Some([x0, y0, x1, y1]) = part.bounds else { continue };
            let bounds = parent.transform.transform_rect_bbox(Rect::new(x0, y0, x1, y1));
            if !bounds.is_finite() || bounds.is_zero_area() {
                continue;
            } else if bounds.intersect(parent.window).is_zero_area() {
                self.findings.has_unseen = true;
                continue;
            }
            self.visits += match &part.content {
                Content::Text(text) => text.outlines.len(),
                _ => 1,
            };
            if self.visits > MAX_VISITS {
                return Vec::new();
            }
            let mut place = parent.clone();
            place.address.push(index);
            place.clips.retain(|clip| clip.cuts(bounds));
            pieces.extend(self.part(part, bounds, place));
        }
        pieces
    }

    fn part(&mut self, part: &Part, bounds: Rect, mut place: Place) -> Vec<Piece> {
        let mut piece = Piece {
            addresses: vec![place.address.clone()],
            name: part.name.clone(),
            groups: place.groups.clone(),
            bounds: bounds.intersect(place.window),
            form: Form::Picture(Reason::Vast),
            mask: None,
            opacity: place.opacity,
            blend: None,
            ink: None,
            is_opaque: false,
        };
        let is_vast = !Rect::ZERO.inflate(MAX_REACH, MAX_REACH).contains_rect(bounds);
        if let Content::Shape(shape) = &part.content {
            piece.ink = ink_of(shape, place.transform);
            // A miter or a square cap reaches further than the ink says.
            let is_blunt =
                shape.stroke.as_ref().is_none_or(|it| it.join != "miter" && it.cap != "square");
            if let Some(ink) = piece.ink.as_ref().filter(|_| is_blunt) {
                place.clips.retain(|clip| !clip.surely_holds(ink));
            }
        }
        let form = match (&part.content, Mask::of(&place.clips)) {
            (Content::Group(group), Ok(None))
                if !is_vast
                    && let Some(row) = shadow::row(group, turn(self.degrees) * place.transform) =>
            {
                piece.opacity *= group.opacity;
                Ok(Form::Shape(vec![row]))
            }
            (Content::Group(group), _) => return self.group(group, piece, place),
            (Content::Other(feature), _) => Err(Reason::Feature(*feature)),
            (_, Err(reason)) => Err(reason),
            _ if is_vast => Err(Reason::Vast),
            (Content::Shape(shape), Ok(mask)) => self.shape(shape, mask, &place, &mut piece),
            (Content::Bitmap(file), Ok(mask)) => {
                piece.mask = mask;
                self.bitmap(*file, part, &place)
            }
            (Content::Text(text), Ok(mask)) => match self.text(text, &place) {
                Ok(form) => {
                    piece.mask = mask;
                    Ok(form)
                }
                Err(why) => {
                    let name = report::words_of(text).unwrap_or(piece.name);
                    self.findings.outlined.push((why, name.clone()));
                    place.groups.push(self.number_group(name));
                    return self.children(&text.outlines, &place);
                }
            },
        };
        match form {
            Ok(form) => vec![Piece { form, ..piece }],
            Err(reason) => Vec::from_iter(Piece::merged(vec![piece], reason)),
        }
    }

    /// `whole` is the piece that it is if it stays a picture.
    fn group(&mut self, group: &Group, mut whole: Piece, place: Place) -> Vec<Piece> {
        let transform = place.transform * Affine::new(group.transform);
        let clip = group.clip.as_ref().map(|area| {
            let tilt = Orientation::of(transform).map_or(0.0, Orientation::tilt);
            let clip = Clip::new(
                &(transform * area.outline.to_path()),
                area.even_odd,
                tilt,
                Some(self.group_names.len()),
            );
            clip.filter(|_| place.clips.len() < MAX_CLIPS).ok_or(Reason::Clip)
        });
        let children = group.children.as_ref().map_err(|feature| Reason::Feature(*feature));
        let (children, clip) = match children.and_then(|it| Ok((it, clip.transpose()?))) {
            Ok(both) => both,
            Err(reason) => {
                whole.form = Form::Picture(reason);
                return vec![Piece { blend: group.blend.clone(), ..whole }];
            }
        };
        let mut place = Place { transform, opacity: place.opacity * group.opacity, ..place };
        if let Some(clip) = &clip {
            place.window = place.window.intersect(clip.bounds);
            place.clips.push(clip);
        }
        // A bitmap's name is on the groups that place it.
        let name =
            if is_bitmap(children) { String::new() } else { std::mem::take(&mut whole.name) };
        place.groups.push(self.number_group(name));
        let mut pieces = self.children(children, &place);
        for piece in pieces.iter_mut().filter(|_| !whole.name.is_empty()) {
            piece.name.clone_from(&whole.name);
        }
        if !group.is_isolated {
            return pieces;
        }
        self.compositor.isolate(pieces, group.opacity, group.blend.as_deref(), Reason::GroupOpacity)
    }

    fn number_group(&mut self, name: String) -> usize {
        self.group_names.push(name);
        self.group_names.len() - 1
    }

    fn shape(
        &self,
        shape: &Shape,
        mask: Option<Mask>,
        place: &Place,
        piece: &mut Piece,
    ) -> Result<Form, Reason> {
        let mut outline = shape.area.outline.to_path();
        // A background that reaches past its clip is simply made smaller.
        let cut =
            mask.and_then(Mask::upright_rect).filter(|_| shape.stroke.is_none()).and_then(|clip| {
                let own = Primitive::of(&(place.transform * &outline))?;
                (own.corners == Corners::Square).then(|| own.rect.intersect(clip))
            });
        match cut {
            Some(rect) => outline = place.transform.inverse() * rect.to_path(1.0),
            None => piece.mask = mask,
        }
        piece.is_opaque = piece.mask.is_none() && shape.fill.as_ref().is_some_and(is_opaque);
        shape::rows(shape, &outline, turn(self.degrees) * place.transform).map(Form::Shape)
    }

    fn bitmap(&self, file: usize, part: &Part, place: &Place) -> Result<Form, Reason> {
        let transform = turn(self.degrees) * place.transform;
        let orientation = Orientation::of(transform).ok_or(Reason::SkewedBitmap)?;
        let [x0, y0, x1, y1] = part.bounds.unwrap_or_default();
        let rect =
            (turn(-orientation.degrees) * transform).transform_rect_bbox(Rect::new(x0, y0, x1, y1));
        let mut row = Frame::near(rect, orientation.degrees).row("image");
        row.set("fit", "fill");
        orientation.write_flips(&mut row);
        Ok(Form::Bitmap(row, file))
    }

    fn text(&self, text: &Text, place: &Place) -> Result<Form, Outlined> {
        let runs = text.runs.as_ref().ok_or(Outlined::Styled)?;
        text::rows(runs, turn(self.degrees) * place.transform, self.measure).map(Form::Text)
    }
}

fn ink_of(shape: &Shape, transform: Affine) -> Option<Polyline> {
    let width = shape.stroke.as_ref().map_or(0.0, |it| it.width * scales(transform).0);
    let fill = shape.fill.as_ref().map(|_| shape.area.even_odd);
    Polyline::new(&(transform * shape.area.outline.to_path()), fill, width)
}

fn is_bitmap(parts: &[Part]) -> bool {
    match parts {
        [Part { content: Content::Bitmap(_), .. }] => true,
        [Part { content: Content::Group(Group { children: Ok(inner), .. }), name, .. }] => {
            name.is_empty() && is_bitmap(inner)
        }
        _ => false,
    }
}

fn is_opaque(paint: &Paint) -> bool {
    match paint {
        Paint::Color(color) => color[3] == u8::MAX,
        Paint::Gradient(gradient) => gradient.stops.iter().all(|(_, color)| color[3] == u8::MAX),
    }
}
