//! Moves footers to the layouts where all slides agree, so that a new slide gets them too.
//!
//! In PowerPoint each slide has its own copy of the date, the footer and the slide number.

use easel_document::Field;

use super::{masters::Masters, placeholder::FOOTER_ROLES, row::Row, slide::Slide};

pub(super) fn share(masters: &mut Masters, slides: &mut [Slide]) {
    for role in FOOTER_ROLES {
        let is_footer = |row: &Row| row.text(Field::Role) == role;
        // A layout without slides does as most slides do. In a template without any, only numbers show.
        let texts: Vec<String> = (slides.iter().flat_map(|it| &it.artboard.layers))
            .filter(|row| is_footer(row))
            .map(|row| row.text(Field::Text).to_owned())
            .collect();
        let is_usual =
            2 * texts.len() > slides.len() || (slides.is_empty() && role == "slide-number");
        for (index, made) in masters.made.iter().enumerate() {
            let Some(placeholder) =
                made.placeholders.iter().map(|it| &it.row).find(|it| is_footer(it))
            else {
                continue;
            };
            let mut own: Vec<_> = slides.iter_mut().filter(|it| it.layout == Some(index)).collect();
            let mut shown = own.iter().map(|it| plain_copy(&it.artboard.layers, placeholder));
            let text = match shown.next() {
                Some(first) => first.filter(|_| shown.all(|other| other == first)),
                None if !is_usual || made.is_title_layout => None,
                None if role == "slide-number" => Some(placeholder.text(Field::Text)),
                None => texts.get(texts.len() / 2).map(String::as_str),
            };
            let Some(text) = text.filter(|it| !it.is_empty()).map(str::to_owned) else { continue };
            own.iter_mut().for_each(|slide| slide.artboard.layers.retain(|row| !is_footer(row)));
            for row in masters.artboards[made.index].layers.iter_mut().filter(|it| is_footer(it)) {
                row.remove(Field::Role);
                row.set(Field::Text, text.as_str());
            }
        }
    }
}

/// The text of the layer that fills the placeholder, if it departs in nothing else and would not be covered.
fn plain_copy<'a>(layers: &'a [Row], placeholder: &Row) -> Option<&'a str> {
    use Field::*;
    let index = layers.iter().position(|it| it.text(Role) == placeholder.text(Role))?;
    let mut own = layers[index].clone();
    own.follow(placeholder);
    let is_plain = own.fields().all(|it| matches!(it, Kind | Name | Frame | Role | Text));
    let covers = |it: &Row| it.is_filled() && it.rect().intersect(placeholder.rect()).area() > 0.0;
    (is_plain && !layers[..index].iter().any(covers)).then(|| layers[index].text(Text))
}
