//! The rules about alignment, weights, fonts and sizes.

use easel_document::{Field, Kind, notation::markup::Align};

use super::{one_of, subject::Subject};

impl Subject<'_> {
    pub(super) fn other_alignment(&self, wanted: Align) -> Option<String> {
        let layer = self.layer;
        let fills_its_box = layer.text(Field::LayoutW) == "hug"
            && self.text.is_some_and(|text| text.layout.lines.len() == 1);
        if fills_its_box || layer.is_connector() || layer.has_line_label() {
            return None;
        }
        // A table that states none aligns each column by what it holds.
        let is_stated = layer.kind() != Kind::Table || layer.get(Field::Align).is_some();
        let of_layer = Align::from_name(layer.text(Field::Align)).filter(|_| is_stated);
        let (subject, found) = self.paragraphs().iter().find_map(|paragraph| {
            let own = paragraph.style.align.map(|align| ("a paragraph", align));
            own.or(of_layer.map(|align| ("the text", align))).filter(|(_, it)| *it != wanted)
        })?;
        Some(format!("{subject} is {}; it must be {}", in_words(found), in_words(wanted)))
    }

    pub(super) fn other_weight(&self, allowed: &[u16]) -> Option<String> {
        let base = self.layer.text(Field::Weight).parse().unwrap_or(400);
        let (found, is_bold) = self
            .of_runs(|run| (run.weight_over(base), run.bold))
            .find(|(weight, _)| !allowed.contains(weight))?;
        let subject = match is_bold {
            true => "bold words have",
            false if found != base => "some words have",
            false => "the text has",
        };
        let allowed = one_of(allowed.iter().map(u16::to_string));
        Some(format!("{subject} the weight {found}; use {allowed}"))
    }

    pub(super) fn other_font(&self, allowed: &[String]) -> Option<String> {
        let families: Vec<String> = allowed.iter().map(|font| self.family(font)).collect();
        let own = self.layer.text(Field::Font);
        let found = self
            .of_runs(|run| run.font.clone().unwrap_or_else(|| own.to_owned()))
            .find(|font| !families.contains(&self.family(font)))?;
        let subject = if found == own { "the text is" } else { "some words are" };
        let allowed = one_of(allowed.iter().map(|font| format!("{font:?}")));
        Some(format!("{subject} in the font {found:?}; use {allowed}"))
    }

    /// The family that a font stands for, whether or not its files are here, in lower case.
    fn family(&self, font: &str) -> String {
        let family = match (self.artwork.design_system.font(font), font) {
            (Some(family), _) => family.to_owned(),
            (_, "" | "sans" | "sans-serif" | "display" | "serif" | "mono" | "monospace") => {
                self.artwork.fonts.drawn_family(font)
            }
            _ => font.to_owned(),
        };
        family.to_lowercase()
    }

    pub(super) fn smaller_text(&self, min: f64) -> Option<String> {
        let (min, figure) = (self.scaled(min), self.artwork.figure(self.layer).unwrap_or_default());
        let layouts = self.text.into_iter().chain(&figure.texts).map(|text| &text.layout);
        let smallest =
            layouts.filter(|it| it.ink().is_some()).min_by(|a, b| a.size.total_cmp(&b.size))?;
        let size = Some(smallest.size.round()).filter(|size| *size < min)?;
        let needed = format!("{min} px is the least on this artboard");
        Some(if self.layer.kind() == Kind::Chart {
            format!(
                "the smallest labels are {size} px, and {needed}; enlarge the chart or its text"
            )
        } else if (smallest.size / f64::from(smallest.scale)).round() >= min {
            format!(
                "the text shrinks to {size} px to fit, and {needed}; shorten it or enlarge its box"
            )
        } else if self.layer.number(Field::FontSize).round() >= min {
            format!("some words are {size} px, and {needed}; enlarge them")
        } else {
            format!("the text is {size} px, and {needed}; enlarge it")
        })
    }
}

fn in_words(align: Align) -> &'static str {
    match align {
        Align::Left => "aligned left",
        Align::Center => "centred",
        Align::Right => "aligned right",
        Align::Justify => "justified",
    }
}
