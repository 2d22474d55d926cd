//! Puts back what Easel's own export noted because the format cannot say it. See [`crate::extension`].

use std::collections::{HashMap, HashSet};

use easel_document::{Field, FieldType, check_id};
use kurbo::{Rect, Size};

use super::{artboard::Artboard, placement::Placement, row::Row, style::Style, xml::Element};
use crate::extension::URI;

const REFERENCES: [Field; 5] =
    [Field::Frame, Field::Group, Field::Master, Field::BindStart, Field::BindEnd];
const BACKGROUND: [Field; 5] = [Field::Bg, Field::Grad, Field::Image, Field::Fit, Field::Crop];

/// What is noted of a row, until all rows are there.
#[derive(Debug, Clone, Default)]
pub(super) struct Origin {
    id: Option<String>,
    is_implied: bool,
    /// The id that its line had.
    labels: Option<String>,
}

/// The notes in this element's own `extLst`.
pub(super) fn noted_in(holder: &Element) -> Option<&Element> {
    holder.child("extLst")?.children().find(|it| it.attr("uri") == Some(URI))?.child("origin")
}

impl Style<'_> {
    /// In another presentation, to which a shape was copied, its notes mean nothing.
    pub fn noted(self, holder: &Element) -> Option<&Element> {
        self.source.origin.and(noted_in(holder))
    }

    /// `holder` is the root of a slide, a layout or a master, or a shape's `nvPr`.
    pub fn origin(self, holder: Option<&Element>) -> Origin {
        let Some(noted) = holder.and_then(|it| self.noted(it)) else { return Origin::default() };
        let id = noted.attr("id").filter(|it| check_id(it).is_ok());
        Origin {
            id: id.map(str::to_owned),
            is_implied: noted.flag("implied") == Some(true),
            labels: None,
        }
    }

    /// The family and the weight that a typeface stands for.
    pub fn face(self, typeface: String, is_bold: bool) -> (String, u16) {
        let mut faces = self.source.origin.into_iter().flat_map(Element::children);
        let face = faces.find(|it| it.attr("typeface") == Some(&typeface));
        let noted =
            face.and_then(|it| Some((self.font(it.attr("family")?)?, it.number("weight")?)));
        let usual = if is_bold { 700 } else { 400 };
        match noted
            .map(|(family, weight)| (family, 100 * (weight / 100.0).round().clamp(1.0, 9.0) as u16))
        {
            Some((family, weight)) if (weight >= 600) == is_bold => (family, weight),
            Some((family, _)) => (family, usual),
            None => (typeface, usual),
        }
    }

    /// Gives a picture that did not fill its layer that layer again.
    pub fn restore_room(self, row: &mut Row, shape: &Element, place: Placement) -> Option<()> {
        let noted = self.noted(shape.child("spPr")?)?;
        let size = |name| {
            let (width, height) = noted.attr(name)?.split_once(' ')?;
            Some(Size::new(width.parse().ok()?, height.parse().ok()?)).filter(|it| it.is_finite())
        };
        let (shown, room, position) = (place.rect.size(), size("room")?, noted.attr("position")?);
        let FieldType::Choice(positions) = Field::Imgpos.ty() else { return None };
        if (size("shown")? - shown).to_vec2().hypot() > 1.0
            || !positions.contains(&position)
            || row.has(Field::Stroke)
        {
            return None;
        }
        let share = |near, far| {
            [(near, 0.0), (far, 1.0)]
                .iter()
                .find(|it| position.contains(it.0))
                .map_or(0.5, |it| it.1)
        };
        let spare = shown - room;
        let corner = (spare.width * share("left", "right"), spare.height * share("top", "bottom"));
        place.part(Rect::from_origin_size(corner, room)).write_to(row);
        row.set(Field::Fit, "contain");
        row.set_unless_default(Field::Imgpos, position);
        Some(())
    }
}

/// `noted` is from the text's `bodyPr`.
pub(super) fn restore_text(row: &mut Row, noted: &Element) {
    row.origin.labels = noted.attr("labels").map(str::to_owned);
    let is_as_high =
        noted.number("height").is_some_and(|it| (it - row.number(Field::H)).abs() < 1.0);
    if let Some(least) = noted.number("least").filter(|_| is_as_high) {
        row.set(Field::LayoutH, "hug");
        row.set_unless_default(Field::LayoutMinH, least);
    }
}

/// Gives the new id of each row that is left, by the one that it had.
pub(super) fn restore(
    masters: &mut Vec<Artboard>,
    slides: &mut [Artboard],
) -> HashMap<String, String> {
    while let Some(index) = masters.iter().rposition(is_only_implied) {
        let implied = masters.remove(index);
        dissolve(implied, masters.iter_mut().chain(slides.iter_mut()));
    }
    let mut artboards: Vec<&mut Artboard> = slides.iter_mut().chain(masters).collect();
    artboards.iter_mut().for_each(|it| join_labels(&mut it.layers));
    let rows = artboards.into_iter().flat_map(|it| [&mut it.row].into_iter().chain(&mut it.layers));
    let mut rows: Vec<&mut Row> = rows.collect();
    let ids = new_ids(&rows);
    rows.iter_mut().for_each(|row| rename(row, &ids));
    ids
}

/// Whether nobody has drawn on it since. A layout that stands for its master holds that one's placeholders.
fn is_only_implied(artboard: &Artboard) -> bool {
    let can_hand_down = |layer: &Row| layer.has(Field::Role) && artboard.row.has(Field::Master);
    artboard.row.origin.is_implied && artboard.layers.iter().all(can_hand_down)
}

fn dissolve<'a>(mut implied: Artboard, others: impl Iterator<Item = &'a mut Artboard>) {
    let beneath = implied.row.text(Field::Master);
    for Artboard { row, layers } in others {
        if row.id == beneath {
            implied.layers.iter_mut().for_each(|it| it.set(Field::Frame, beneath));
            layers.append(&mut implied.layers);
        } else if row.text(Field::Master) == implied.row.id {
            row.set_unless_default(Field::Master, beneath);
            if !row.has(Field::Bg) {
                copy(&implied.row, row, &BACKGROUND);
            }
        }
    }
}

fn join_labels(layers: &mut Vec<Row>) {
    use Field::*;
    for index in (1..layers.len()).rev() {
        let (below, [label, ..]) = layers.split_at_mut(index) else { continue };
        let Some(id) = &label.origin.labels else { continue };
        // Only a line's bars are written between it and its label.
        let is_its_line = |it: &&mut Row| it.origin.id.as_ref() == Some(id) && it.has(Path);
        let Some(line) = below.iter_mut().rev().take(2).find(is_its_line) else { continue };
        if label.rect().center().distance(line.rect().center())
            <= line.rect().size().to_vec2().hypot() / 2.0
        {
            copy(
                label,
                line,
                &[
                    Text, Fg, Font, FontSize, Weight, Italic, Uppercase, Align, LineHeight,
                    Tracking, Levels,
                ],
            );
            line.set(KeepsOrder, true);
            layers.remove(index);
        }
    }
}

fn copy(from: &Row, to: &mut Row, fields: &[Field]) {
    for &field in fields {
        from.get(field).into_iter().for_each(|value| to.set(field, value.clone()));
    }
}

/// By each row's present id. Of copies that were made in PowerPoint, the first gets the noted id.
fn new_ids(rows: &[&mut Row]) -> HashMap<String, String> {
    let (mut ids, mut taken) = (HashMap::new(), HashSet::new());
    for row in rows {
        if let Some(id) = row.origin.id.clone().filter(|id| taken.insert(id.clone())) {
            ids.insert(row.id.clone(), id);
        }
    }
    for row in rows {
        ids.entry(row.id.clone()).or_insert_with(|| {
            let numbered = (2..).map(|number| format!("{}.{number}", row.id));
            let mut choices = [row.id.clone()].into_iter().chain(numbered);
            choices.find(|id| taken.insert(id.clone())).unwrap_or_default()
        });
    }
    ids
}

fn rename(row: &mut Row, ids: &HashMap<String, String>) {
    row.id = ids[&row.id].clone();
    for field in REFERENCES {
        ids.get(row.text(field)).into_iter().for_each(|id| row.set(field, id.as_str()));
    }
    if let Some(id) = row.text(Field::Link).strip_prefix('#').and_then(|id| ids.get(id)) {
        row.set(Field::Link, format!("#{id}"));
    }
    if row.text(Field::Text).contains('#') {
        row.set(Field::Text, with_links_renamed(row.text(Field::Text), ids));
    }
}

/// Markup writes a link as `[words](#id)` or as `link="#id"`.
fn with_links_renamed(markup: &str, ids: &HashMap<String, String>) -> String {
    [("](#", ')'), ("link=\"#", '"')].iter().fold(markup.to_owned(), |markup, (start, end)| {
        let renamed = |(index, part): (usize, &str)| {
            let link = part.split_once(*end).filter(|_| index > 0);
            let link = link.and_then(|(id, rest)| Some(format!("{}{end}{rest}", ids.get(id)?)));
            link.unwrap_or_else(|| part.to_owned())
        };
        markup.split(start).enumerate().map(renamed).collect::<Vec<_>>().join(start)
    })
}
