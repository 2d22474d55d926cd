//! The legend, and the titles of the axes.

use easel_document::notation::color::Rgba;
use kurbo::{Point, Rect, Size, Vec2};

use super::{Canvas, Chart, Pen, canvas::beside};
use crate::text::Align;

pub(super) fn swatch(canvas: &mut Canvas, pen: &Pen, left: Point, color: Rgba) {
    let size = (Size::new(0.65, 0.65) * pen.em).round();
    let square = Rect::from_origin_size(beside(left, (1.0, 0.0), 0.0, size).origin().round(), size);
    canvas.figure.fill(square.to_rounded_rect(0.15 * pen.em), color);
}

/// Lists the series along the top, and gives the height that this takes.
pub(super) fn list(chart: &Chart, canvas: &mut Canvas) -> f64 {
    let (room, named) = (canvas.room, chart.series.iter().filter(|it| !it.name.is_empty()));
    let pen = chart.pen.scaled(if chart.series.len() > 8 { 0.75 } else { 0.9 });
    let (mut at, pitch, mut height) = (room.origin(), 1.4 * pen.em, 0.0);
    for series in named {
        let words = pen.within(&series.name, room.width() - pen.em, 1, Align::Left);
        if at.x > room.x0 && at.x + pen.em + words.size.width > room.x1 {
            at = Point::new(room.x0, at.y + pitch);
        }
        let has_room = at.y + pitch <= room.y0 + 0.35 * room.height();
        if words.is_cut || !has_room {
            canvas.note_shortened(&series.name);
        }
        if has_room {
            swatch(canvas, &pen, at + Vec2::new(0.0, words.size.height / 2.0), series.color);
            canvas.label(
                &pen,
                &words,
                pen.ink,
                [Rect::from_origin_size(at + Vec2::new(pen.em, 0.0), words.size)],
            );
            at.x += words.size.width + 2.2 * pen.em;
            height = at.y + pitch - room.y0 + 0.5 * pen.em;
        }
    }
    height
}

/// The upright axis has its title above it, so that nobody reads sideways. Gives the room that is left.
pub(super) fn titles(
    chart: &Chart,
    canvas: &mut Canvas,
    mut room: Rect,
    titles: [&str; 2],
) -> Rect {
    let pen = chart.pen.scaled(0.9).bold();
    for (title, is_above) in titles.into_iter().zip([true, false]).filter(|it| !it.0.is_empty()) {
        let words = pen.within(title, room.width(), 1, Align::Left);
        let place = match is_above {
            true => beside(room.origin(), (1.0, 1.0), 0.0, words.size),
            false => beside((room.center().x, room.y1), (0.0, -1.0), 0.0, words.size),
        };
        if !canvas.label(&pen, &words, pen.muted(), [place]) || words.is_cut {
            canvas.note_shortened(title);
        }
        if is_above { room.y0 += 1.6 * pen.em } else { room.y1 -= 1.6 * pen.em }
    }
    room
}
