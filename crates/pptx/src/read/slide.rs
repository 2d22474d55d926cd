//! A slide as an artboard that lies on its layout.

use easel_document::Field;
use easel_error::Result;

use super::{
    artboard::Artboard,
    masters::{Masters, name_of},
    package::Part,
    placeholder::{Slot, description, placeholders},
    report::quoted,
    sheet::{Ancestry, Shapes, Sheet},
    style::{Source, Style},
    text::plain_text,
    xml::Element,
};

pub(super) struct Slide {
    /// Its layers still have all of their fields.
    pub artboard: Artboard,
    /// Its layout's index in [`Masters::made`].
    pub layout: Option<usize>,
}

pub(super) fn read(
    source: &Source,
    masters: &mut Masters,
    part: &Part,
    index: usize,
) -> Result<Slide> {
    let (id, root) = (&source.slide_ids[index], &part.root);
    let layout = masters.layout(part.related("slideLayout"))?;
    let theme_override = source.package.follow(part.related("themeOverride"))?;
    let mut style =
        layout.as_ref().map_or(Style::new(source, id), |it| it.style(source, id)).on(root);
    style.theme_override = theme_override.as_ref().map(|it| &it.root).or(style.theme_override);
    if layout.is_none() && part.related("slideLayout").is_some() {
        style.note("Its layout is missing from the file, with the places and styles that it gave.");
    }

    let mut row = style.artboard_row(root, &name(root, index));
    row.set_unless_default(Field::Hidden, root.flag("show") == Some(false));
    row.set_unless_default(Field::Notes, notes(source, part)?.unwrap_or_default());
    let (mut ancestry, mut roots, mut made) =
        (Ancestry { made: Some(&[]), ..Ancestry::default() }, vec![root], None);
    if let Some(layout) = &layout {
        let index = masters.made_for(layout, style, root.flag("showMasterSp") != Some(false))?;
        let on = &masters.made[*made.insert(index)];
        row.set(Field::Master, masters.artboards[on.index].row.id.as_str());
        roots.extend([&layout.part.root, &layout.master.part.root]);
        ancestry = Ancestry {
            layout: placeholders(&layout.part.root),
            made: Some(&on.placeholders),
            ..layout.ancestry()
        };
    }
    let mut sheet = Sheet::new(style, &ancestry);
    sheet.relationships = Some(&part.relationships);
    sheet.background = style.background(&roots);
    if root.at("cSld/bg").is_some() || layout.is_none() {
        style.paint_background(&mut row, &sheet.background)?;
    }
    sheet.add_page(root, Shapes::All)?;
    note_playback(style, root);
    note_comments(style, part)?;
    source.count_layers(1 + sheet.rows.len())?;
    Ok(Slide { artboard: Artboard { row, layers: sheet.rows }, layout: made })
}

impl Slide {
    /// Leaves each layer that fills a placeholder only what departs from it.
    pub fn following(mut self, masters: &Masters) -> Artboard {
        let placeholders = self.layout.iter().flat_map(|index| &masters.made[*index].placeholders);
        for placeholder in placeholders {
            let role = placeholder.row.text(Field::Role);
            let layer = self.artboard.layers.iter_mut().find(|it| it.text(Field::Role) == role);
            layer.into_iter().for_each(|layer| layer.follow(&placeholder.row));
        }
        self.artboard
    }
}

/// Its own name, or its title.
fn name(root: &Element, index: usize) -> String {
    let title = placeholders(root).into_iter().find(|(slot, _)| slot.role() == "title");
    let title =
        title.and_then(|(_, shape)| shape.child("txBody")).map(plain_text).unwrap_or_default();
    let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
    match root.child("cSld").and_then(name_of) {
        Some(name) => name.to_owned(),
        None if title.is_empty() => format!("Slide {}", index + 1),
        None if title.chars().count() > 60 => format!("{}…", format!("{title:.59}").trim_end()),
        None => title,
    }
}

fn notes(source: &Source, slide: &Part) -> Result<Option<String>> {
    let Some(page) = source.package.follow(slide.related("notesSlide"))? else { return Ok(None) };
    let is_notes = |(slot, _): &(Slot, &Element)| slot.kind == "body";
    let bodies = placeholders(&page.root).into_iter().filter(is_notes);
    let texts: Vec<_> = bodies.filter_map(|(_, it)| it.child("txBody")).map(plain_text).collect();
    Ok(Some(texts.join("\n")))
}

fn note_playback(style: Style, root: &Element) {
    if root
        .child("transition")
        .is_some_and(|it| it.children().len() > 0 || it.attr("advTm").is_some())
    {
        style.note("The transition was left out.");
    }
    let timing = root.child("timing").into_iter().flat_map(Element::descendants);
    let effects = timing.filter(|it| it.name() == "set" || it.name().starts_with("anim"));
    let ids: std::collections::HashSet<_> =
        effects.filter_map(|it| it.find("spTgt")?.attr("spid")).collect();
    if ids.is_empty() {
        return;
    }
    let shapes = root.descendants().filter_map(|it| description(it)?.child("cNvPr"));
    let animated = shapes.filter(|it| it.attr("id").is_some_and(|id| ids.contains(id)));
    let names: Vec<_> = animated.map(|it| quoted(it.attr("name").unwrap_or_default())).collect();
    style.note(match &names[..] {
        [] => "An animation was left out.".to_owned(),
        [only] => format!("The animation of {only} was left out."),
        [others @ .., last] => {
            format!("The animations of {} and {last} were left out.", others.join(", "))
        }
    });
}

fn note_comments(style: Style, slide: &Part) -> Result<()> {
    let comments = style.source.package.follow(slide.related("comments"))?;
    match comments.map_or(0, |it| it.root.all("cm").count()) {
        0 => {}
        1 => style.note("A comment was left out."),
        count => style.note(format!("{count} comments were left out.")),
    }
    Ok(())
}
