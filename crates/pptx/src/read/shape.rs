//! A shape, a picture or a connector as one layer, or as a group where one layer cannot draw it.

use easel_document::{Field, notation::color::Rgba};
use easel_error::Result;
use kurbo::{Insets, Rect};
use ooxml_drawingml::PresetPathFill;

use super::{
    fill::Fill,
    geometry::{Geometry, Outline, Piece},
    line::Line,
    placeholder::{Placeholder, description},
    placement::Placement,
    row::Row,
    sheet::{Shape, Sheet},
    text::{Text, TextLook, TextStyles},
};

/// How a shape is painted.
struct Paint<'a> {
    fill: Fill<'a>,
    line: Option<Line>,
}

impl<'a> Sheet<'a> {
    pub(super) fn add_shape(&mut self, shape: &Shape<'a>) -> Result<()> {
        let text = self.text(shape);
        let place = if text.has_words() { shape.place.for_text() } else { shape.place };
        let element = shape.inherited("spPr").find_map(|it| it.one_of(&["prstGeom", "custGeom"]));
        let geometry = Geometry { element, size: place.rect.size(), style: self.style };
        let paint = self.paint(shape);
        let Some(mut rows) = self.painted_rows(shape, place, geometry.outline(), &paint)? else {
            let name = shape.quoted_name();
            self.style.note(format!("The shape {name} was left out: its outline is too large."));
            self.add_mark(shape, "Shape");
            return Ok(());
        };
        self.note_media(shape);
        self.add_effects(shape, &mut rows[0], place);

        let is_placeholder = shape.slot.is_some() && self.ancestry.made.is_none();
        let look = if is_placeholder {
            Some(TextLook::of_placeholder(&text.styles))
        } else {
            text.note_upright_letters();
            let is_text_box = description(shape.element).and_then(|it| it.child("cNvSpPr"));
            let is_for_text = is_text_box.and_then(|it| it.flag("txBox")) == Some(true)
                || (shape.slot.is_some() && shape.element.name() == "sp");
            (text.has_words() || is_for_text).then(|| text.look(shape.fills.map(|it| &it.look)))
        };
        if let Some(look) = &look {
            self.add_text(shape, &mut rows, &text, look, (place, geometry));
        }
        if let Some(look) = look.filter(|_| is_placeholder) {
            self.add_placeholder(shape, rows.swap_remove(0), look);
            return Ok(());
        }
        if let [row] = &mut rows[..] {
            if let Some(placeholder) =
                shape.fills.filter(|_| !text.has_words() && row.has(Field::Pad))
            {
                row.set(Field::Kind, placeholder.row.text(Field::Kind));
            }
            // SmartArt keeps a box for each text that it might have had.
            let has_use = [Field::Name, Field::Link, Field::Pad].into_iter().any(|it| row.has(it));
            if !has_use && !row.paints() {
                return Ok(());
            }
            self.remember_connector(shape, geometry);
            self.push_main(shape, rows.remove(0));
            return Ok(());
        }
        self.open_group(shape, None, None);
        let mut rows = rows.into_iter();
        rows.next().into_iter().for_each(|first| self.push_main(shape, first));
        for mut row in rows {
            row.remove(Field::Alt);
            self.push(row);
        }
        self.close_group();
        Ok(())
    }

    fn text(&self, shape: &Shape<'a>) -> Text<'a> {
        let lists =
            shape.lineage.iter().flat_map(|it| [it.at("txBody/lstStyle"), it.at("style/fontRef")]);
        let of_master = shape.slot.and_then(|it| self.ancestry.text_styles?.child(it.text_style()));
        let styles = TextStyles::new(self.style, lists.flatten().chain(of_master));
        Text::new(shape.element.child("txBody"), shape.inherited("txBody/bodyPr").collect(), styles)
    }

    fn paint(&self, shape: &Shape<'a>) -> Paint<'a> {
        let style = self.style;
        let fill = shape.lineage.iter().find_map(|it| {
            let own = it.child("spPr").and_then(|it| style.fill(it));
            own.or_else(|| Some(style.referenced_fill(it.at("style/fillRef")?)))
        });
        let fill = match fill.unwrap_or(Fill::None) {
            _ if shape.element.flag("useBgFill") == Some(true) => self.background_fill(),
            Fill::Group => self.group_fill(),
            fill => fill,
        };
        let lines: Vec<_> = shape.inherited("spPr/ln").collect();
        Paint { fill, line: style.line(&lines, shape.inherited("style/lnRef").next()) }
    }

    fn background_fill(&self) -> Fill<'a> {
        if !matches!(self.background, Fill::Solid(_)) {
            self.style.note("A shape that showed the slide's background has one colour or none.");
        }
        self.background.color().map_or(Fill::None, Fill::Solid)
    }

    /// At least one row, unless a path is more than a layer can hold.
    fn painted_rows(
        &self,
        shape: &Shape<'a>,
        place: Placement,
        outline: Outline,
        paint: &Paint<'a>,
    ) -> Result<Option<Vec<Row>>> {
        let picture = shape.element.child("blipFill").map(|it| Fill::Picture(it, self.style));
        let fills = || [Some(&paint.fill), picture.as_ref()].into_iter().flatten();
        // An empty placeholder keeps its outline for what will fill it.
        let is_filled = fills().any(|fill| !matches!(fill, Fill::None)) || shape.slot.is_some();
        let pieces = match outline {
            Outline::Paths(ref pieces) => painted(pieces, is_filled, paint.line.is_some()),
            _ => Vec::new(),
        };
        let mut rows = Vec::new();
        for piece in &pieces {
            let mut row = self.row(shape, "path");
            place.write_to(&mut row);
            let Some(path) = piece.notation() else { return Ok(None) };
            if path.contains('*') || shape.inherited("spPr/custGeom").next().is_some() {
                row.set(Field::FillRule, "evenodd");
            }
            row.set(Field::Path, path);
            match shade(piece.fill) {
                _ if piece.fill == PresetPathFill::None => {}
                Some(shade) => {
                    row.set_color(Field::Bg, paint.fill.color().map_or(shade, |it| shade.over(it)));
                }
                _ => fills().try_for_each(|fill| self.fill_row(&mut row, fill, shape, place))?,
            }
            paint.line.iter().filter(|_| piece.is_stroked).for_each(|line| line.draw_on(&mut row));
            rows.push(row);
            // A placeholder is one layer.
            if shape.slot.is_some() {
                break;
            }
        }
        if rows.is_empty() {
            let mut row = self.row(shape, "box");
            let line = paint.line.as_ref().filter(|_| !matches!(outline, Outline::Paths(_)));
            // PowerPoint centres a line on the outline, and Easel draws it inside.
            let reach = line.map_or(0.0, |line| line.width / 2.0);
            Placement { rect: place.rect.inflate(reach, reach), ..place }.write_to(&mut row);
            line.into_iter().for_each(|line| line.draw_on(&mut row));
            match outline {
                Outline::Paths(_) => return Ok(Some(vec![row])),
                Outline::Rectangle => {}
                Outline::Ellipse => row.set(Field::Shape, "ellipse"),
                Outline::Rounded(radius) => {
                    row.set(Field::Shape, "rounded");
                    row.set(Field::Radius, radius + reach);
                }
            }
            fills().try_for_each(|fill| self.fill_row(&mut row, fill, shape, place))?;
            rows.push(row);
        }
        Ok(Some(rows))
    }

    fn add_effects(&self, shape: &Shape<'a>, row: &mut Row, place: Placement) {
        let style = self.style;
        let of_theme =
            shape.inherited("style/effectRef").next().and_then(|it| style.referenced(it));
        let of_groups = self.groups.iter().rev().filter_map(|it| it.properties);
        let own = shape.inherited("spPr").map(|it| (it, style)).chain(of_theme);
        let holders: Vec<_> = own.chain(of_groups.map(|it| (it, style))).collect();
        if row.paints() {
            holders.iter().for_each(|(holder, _)| style.note_3d(holder));
        }
        let caster = if row.has(Field::Bg) || row.has(Field::Grad) { "box" } else { "content" };
        let list = holders.iter().find_map(|(it, style)| Some((it.child("effectLst")?, style)));
        list.into_iter().for_each(|(list, style)| style.apply_effects(row, list, caster, place));
    }

    /// Puts the text in the shape's only row if it can lie there, and else in a row of its own.
    fn add_text(
        &self,
        shape: &Shape,
        rows: &mut Vec<Row>,
        text: &Text,
        look: &TextLook,
        (place, geometry): (Placement, Geometry),
    ) {
        // SmartArt says where its text lies, and turns it from the shape's own angle.
        let stated = shape.element.child("txXfrm").and_then(|it| self.style.placement(it));
        let own_angle = stated.map_or(0.0, |it| it.angle);
        let area = match stated {
            Some(it) => Placement { rect: self.on_artboard(it).rect, ..place },
            None => place.part(geometry.text_rect()),
        };
        let area = Placement { flip_h: false, flip_v: false, ..area }.turned(own_angle);
        let lines = area.part(text.room(area.rect.size().to_rect())).turned(text.angle(area));

        let is_turned = (lines.angle - place.angle).rem_euclid(360.0).abs() > 0.01;
        let is_alone = !rows[0].paints() || shape.slot.is_some();
        let mut holder = place;
        if rows.len() > 1 || (is_turned && !is_alone) || rows[0].has(Field::Text) {
            if !text.has_words() {
                return;
            }
            holder = area.turned(text.angle(area));
            holder.write_to(rows.push_mut(self.row(shape, "box")));
        } else if is_turned {
            holder = Placement { flip_h: false, flip_v: false, ..place };
            holder = holder.turned(lines.angle - place.angle);
            holder.write_to(&mut rows[0]);
        }
        let Some(row) = rows.last_mut() else { return };
        let border = if row.has(Field::Path) { 0.0 } else { row.number(Field::StrokeW) };
        let insets = insets(row.rect().inflate(-border, -border), holder.angle, lines);
        text.write_to(row, look, insets, holder);
        if !row.has(Field::Path)
            && !row.has(Field::Image)
            && (!row.paints() || shape.slot.is_some())
        {
            row.set(Field::Kind, "text");
        }
        let can_grow = !row.paints() && !row.has(Field::Rot) && row.text(Field::Valign) == "top";
        if text.sets_height() && text.has_words() && can_grow && shape.slot.is_none() {
            row.set(Field::LayoutH, "hug");
        }
    }

    fn add_placeholder(&mut self, shape: &Shape, mut row: Row, look: TextLook) {
        let Some(slot) = shape.slot else { return };
        let noted = description(shape.element)
            .and_then(|it| self.style.noted(it.child("nvPr")?)?.attr("role"));
        row.set(Field::Role, noted.filter(|it| !it.is_empty()).unwrap_or(slot.role()));
        if [slot.role(), row.text(Field::Role)].contains(&"visual") {
            row.set_unless_default(Field::ImageOnPath, row.has(Field::Path));
            row.set(Field::Kind, if slot.kind == "pic" { "image" } else { "box" });
        }
        if slot.kind == "pic" {
            row.set(Field::Fit, "cover");
        }
        let (index, number) = (self.rows.len(), self.slot_count - 1);
        self.push_main(shape, row);
        self.placeholders.push((index, Placeholder { number, row: Row::default(), look }));
    }
}

/// From the sides of a box that is turned by `angle` to those of `lines`, which is turned alike.
fn insets(rect: Rect, angle: f64, lines: Placement) -> Insets {
    let back = kurbo::Affine::rotate_about(-angle.to_radians(), rect.center());
    rect - Rect::from_center_size(back * lines.rect.center(), lines.rect.size())
}

/// The pieces that show. Lines that follow each other become one piece.
fn painted(pieces: &[Piece], is_filled: bool, is_stroked: bool) -> Vec<Piece> {
    let mut shown: Vec<Piece> = Vec::new();
    for piece in pieces.iter().filter(|piece| !piece.path.is_empty()) {
        let fill = if is_filled { piece.fill } else { PresetPathFill::None };
        let piece = Piece { fill, is_stroked: piece.is_stroked && is_stroked, ..piece.clone() };
        let is_line = |piece: &Piece| piece.fill == PresetPathFill::None;
        match shown.last_mut() {
            _ if is_line(&piece) && !piece.is_stroked => {}
            Some(last) if is_line(&piece) && is_line(last) => last.path.extend(piece.path),
            Some(last) if is_line(&piece) && last.path == piece.path => last.is_stroked = true,
            _ => shown.push(piece),
        }
    }
    shown
}

/// What is laid over the fill on a lit or a shaded face.
fn shade(fill: PresetPathFill) -> Option<Rgba> {
    match fill {
        PresetPathFill::Darken => Some(Rgba::BLACK.faded(0.4)),
        PresetPathFill::DarkenLess => Some(Rgba::BLACK.faded(0.2)),
        PresetPathFill::Lighten => Some(Rgba::WHITE.faded(0.4)),
        PresetPathFill::LightenLess => Some(Rgba::WHITE.faded(0.2)),
        PresetPathFill::Normal | PresetPathFill::None => None,
    }
}
