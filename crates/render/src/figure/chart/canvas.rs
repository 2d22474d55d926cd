//! A chart as it is being drawn. It refuses a label that would meet another or leave the layer.

use easel_document::notation::color::Rgba;
use kurbo::{Affine, Line, Point, Rect, Size, Vec2};

use super::{Figure, Pen, drawn::ChartParts, series::start_of};
use crate::{WarningCode::TextOverflow, figure::pen::Words, scene::TextBox};

#[derive(Clone)]
pub(super) struct Canvas {
    pub figure: Figure,
    pub room: Rect,
    /// Labels, and the marks that no label may cover.
    pub taken: Vec<Rect>,
    /// They run from left to right, and no label may cross them.
    pub lines: Vec<Line>,
    /// They are drawn last, beneath all else, with gaps for the labels.
    pub gridlines: Vec<Line>,
    /// The first name that could not be shown in full.
    pub shortened: Option<String>,
    pub parts: ChartParts,
}

/// A box of `size` beside a point. In `side`, -1 is to its left or above it, 0 is centred, and 1 is to its right or below.
pub(super) fn beside(point: impl Into<Point>, side: (f64, f64), gap: f64, size: Size) -> Rect {
    let away = Vec2::new(side.0 * (size.width / 2.0 + gap), side.1 * (size.height / 2.0 + gap));
    Rect::from_center_size(point.into() + away, size)
}

impl Canvas {
    pub fn new(room: Rect) -> Self {
        Self {
            figure: Figure::default(),
            room,
            taken: Vec::new(),
            lines: Vec::new(),
            gridlines: Vec::new(),
            shortened: None,
            parts: ChartParts::default(),
        }
    }

    /// Puts the words in the first of the places that is free, and says whether there was one.
    pub fn label(
        &mut self,
        pen: &Pen,
        words: &Words,
        color: Rgba,
        places: impl IntoIterator<Item = Rect>,
    ) -> bool {
        // A line's box is higher than its letters, and words need a space between them.
        let letters = |rect: &Rect| rect.inflate(0.15 * pen.em, -0.15 * pen.em);
        let is_free = |rect: &Rect| {
            let letters = letters(rect);
            self.room.inflate(1.0, 0.2 * pen.em).contains_rect(*rect)
                && !self.taken.iter().any(|other| !other.intersect(letters).is_zero_area())
                && !self.lines.iter().any(|line| crosses(*line, letters.inflate(0.0, 0.1 * pen.em)))
        };
        let Some(rect) = places.into_iter().find(is_free) else { return false };
        self.taken.push(letters(&rect));
        self.write(pen, words, rect.origin(), color);
        true
    }

    /// Puts the words in the middle of a mark of this colour, if they fit in it.
    pub fn label_inside(&mut self, pen: &Pen, words: &Words, mark: Rect, fill: Rgba) -> bool {
        let rect = Rect::from_center_size(mark.center(), words.size);
        let fits = mark.contains_rect(rect.inflate(0.15 * pen.em, -0.05 * pen.em));
        if fits {
            self.figure.grounds.push((rect, fill));
            self.write(pen, words, rect.origin(), pen.readable_on(fill));
        }
        fits
    }

    /// For words whose place is known to be free.
    pub fn write(&mut self, pen: &Pen, words: &Words, corner: Point, color: Rgba) {
        self.figure.texts.push(pen.place(&words.layout, corner, color, Affine::IDENTITY));
    }

    /// The box, moved sideways as far as it sticks out.
    pub fn nudged(&self, rect: Rect) -> Rect {
        rect + Vec2::new((self.room.x0 - rect.x0).max(0.0) + (self.room.x1 - rect.x1).min(0.0), 0.0)
    }

    pub fn note_shortened(&mut self, name: &str) {
        self.shortened.get_or_insert_with(|| start_of(name));
    }

    pub fn finish(mut self, pen: &Pen) -> Figure {
        let inks = self
            .figure
            .texts
            .iter()
            .flat_map(TextBox::nodes)
            .map(|it| it.bounds().inflate(0.2 * pen.em, 0.1 * pen.em));
        let (labels, mut grid): (Vec<Rect>, _) = (inks.collect(), Figure::default());
        for line in self.gridlines {
            pieces(line, &labels)
                .into_iter()
                .for_each(|it| grid.rule(it.p0, it.p1, pen.scaled(0.85).hairline(), pen.faint()));
        }
        self.figure.shapes.splice(..0, grid.shapes);

        if let Some(name) = self.shortened {
            let remedy = "shorten the names, use a smaller fontSize, or make the chart larger";
            self.figure.warn(
                TextOverflow,
                format!("labels such as {name:?} are cut short or left out; {remedy}"),
            );
        }
        self.figure
    }
}

/// What is left of a level or an upright line outside the boxes.
fn pieces(line: Line, boxes: &[Rect]) -> Vec<Line> {
    let mut pieces = vec![line];
    for rect in boxes {
        let cut = |piece: Line| {
            if !rect.overlaps(Rect::from_points(piece.p0, piece.p1)) {
                return vec![piece];
            }
            let nearest =
                |it: Point| Point::new(it.x.clamp(rect.x0, rect.x1), it.y.clamp(rect.y0, rect.y1));
            let ends =
                [Line::new(piece.p0, nearest(piece.p0)), Line::new(nearest(piece.p1), piece.p1)];
            ends.into_iter().filter(|it| it.length() > 0.0).collect()
        };
        pieces = pieces.into_iter().flat_map(cut).collect();
    }
    pieces
}

fn crosses(Line { p0, p1 }: Line, rect: Rect) -> bool {
    let (left, right) = (p0.x.max(rect.x0), p1.x.min(rect.x1));
    let y_at = |x: f64| p0.y + (p1.y - p0.y) * (x - p0.x) / (p1.x - p0.x);
    left < right && y_at(left).max(y_at(right)) >= rect.y0 && y_at(left).min(y_at(right)) <= rect.y1
}
