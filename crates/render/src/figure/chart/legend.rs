//! The legend, and the titles of the chart and of its axes.

use easel_document::{Field, notation::color::Rgba};
use kurbo::{Point, Rect, Size, Vec2};

use super::{Canvas, Chart, Pen, canvas::beside, drawn::DrawnTitle};
use crate::{figure::pen::Words, text::Align};

pub(super) fn swatch(canvas: &mut Canvas, pen: &Pen, left: Point, color: Rgba) {
    let size = (Size::new(0.65, 0.65) * pen.em).round();
    let square = Rect::from_origin_size(beside(left, (1.0, 0.0), 0.0, size).origin().round(), size);
    canvas.figure.fill(square.to_rounded_rect(0.15 * pen.em), color);
}

/// Takes its room from the top of the canvas.
pub(super) fn chart_title(chart: &Chart, canvas: &mut Canvas) {
    let Some(title) = chart.layer.reference(Field::ChartTitle) else { return };
    let (pen, room) = (chart.pen.scaled(1.15).bold(), canvas.room);
    let lines = if room.height() > 12.0 * pen.em { 2 } else { 1 };
    let words = pen.within(title, room.width(), lines, Align::Center);
    let rect = beside((room.center().x, room.y0), (0.0, 1.0), 0.0, words.size);
    canvas.parts.title = Some(write_title(canvas, &pen, (title, &words), pen.ink, rect));
    canvas.room.y0 = rect.y1 + 0.5 * pen.em;
}

fn write_title(
    canvas: &mut Canvas,
    pen: &Pen,
    (text, words): (&str, &Words),
    color: Rgba,
    rect: Rect,
) -> DrawnTitle {
    if !canvas.label(pen, words, color, [rect]) || words.is_cut {
        canvas.note_shortened(text);
    }
    DrawnTitle { text: text.to_owned(), rect, font_size: pen.em, color }
}

/// Lists the series where `legend` says, or along the top. Gives the room that is left.
pub(super) fn list(chart: &Chart, canvas: &mut Canvas) -> Rect {
    let entries: Vec<(&String, Rgba)> = match &chart.category_colors[..] {
        [] => chart.series.iter().map(|it| (&it.name, it.color)).collect(),
        colors => chart.categories.iter().zip(colors.iter().copied()).collect(),
    };
    let (room, is_beside) = (canvas.room, chart.legend() == "right");
    let pen = chart.pen.scaled(if entries.len() > 8 { 0.75 } else { 0.9 });
    let most = match is_beside {
        true => Size::new(0.35 * room.width(), room.height()),
        false => Size::new(room.width(), 0.35 * room.height()),
    };
    let (mut at, pitch, mut size, mut placed) = (Vec2::ZERO, 1.4 * pen.em, Size::ZERO, Vec::new());
    for (name, color) in entries.into_iter().filter(|(name, _)| !name.is_empty()) {
        let words = pen.within(name, most.width - pen.em, 1, Align::Left);
        let width = pen.em + words.size.width;
        if at.x > 0.0 && (is_beside || at.x + width > most.width) {
            at = Vec2::new(0.0, at.y + pitch);
        }
        let has_room = at.y + pitch <= most.height;
        if words.is_cut || !has_room {
            canvas.note_shortened(name);
        }
        if has_room {
            size = Size::new(size.width.max(at.x + width), at.y + pitch);
            placed.push((at, words, color));
            at.x += width + 1.2 * pen.em;
        }
    }
    if placed.is_empty() {
        return room;
    }
    let (middle, gap) = (room.center(), 0.5 * pen.em);
    let below = Rect { y0: room.y0 + size.height + gap, ..room };
    let (anchor, side, rest) = match chart.legend() {
        "right" => (
            (room.x1, middle.y),
            (-1.0, 0.0),
            Rect { x1: room.x1 - size.width - 2.0 * gap, ..room },
        ),
        "bottom" => {
            ((middle.x, room.y1), (0.0, -1.0), Rect { y1: room.y1 - size.height - gap, ..room })
        }
        "top" => ((middle.x, room.y0), (0.0, 1.0), below),
        _ => ((room.x0, room.y0), (1.0, 1.0), below),
    };
    let rect = beside(anchor, side, 0.0, size);
    for (offset, words, color) in placed {
        let at = rect.origin() + offset;
        swatch(canvas, &pen, at + Vec2::new(0.0, words.size.height / 2.0), color);
        let place = Rect::from_origin_size(at + Vec2::new(pen.em, 0.0), words.size);
        canvas.label(&pen, &words, pen.ink, [place]);
    }
    canvas.parts.legend = Some((rect, pen.em));
    rest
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
        let drawn = write_title(canvas, &pen, (title, &words), pen.muted(), place);
        canvas.parts.axis_titles[usize::from(!is_above)] = Some(drawn);
        if is_above { room.y0 += 1.6 * pen.em } else { room.y1 -= 1.6 * pen.em }
    }
    room
}
