//! What gives a drawing's XML its meaning on one artboard: the theme, the colour map and the scale.

use std::{cell::Cell, collections::HashMap};

use easel_document::{MAX_LAYERS, notation::color::Rgba};
use easel_error::Result;

use super::{package::Parts, report::Report, xml::Element};

pub(super) const EMU_PER_POINT: f64 = 12_700.0;

/// What all artboards of a file share.
pub(super) struct Source<'a> {
    pub package: &'a dyn Parts,
    pub report: &'a Report,
    /// Easel's own notes on the presentation, if it wrote the file.
    pub origin: Option<&'a Element>,
    /// Pixels to the EMU.
    pub scale: f64,
    pub size: kurbo::Size,
    /// The presentation's list style, which every text starts from.
    pub default_text: Option<&'a Element>,
    pub table_styles: Option<&'a Element>,
    /// The slides' ids, in order.
    pub slide_ids: Vec<String>,
    /// Each slide's index, by the path of its part.
    pub slide_indexes: HashMap<String, usize>,
    pub layer_count: Cell<usize>,
}

impl Source<'_> {
    /// Refuses the file once it has more layers than a document holds.
    pub fn count_layers(&self, more: usize) -> Result<()> {
        self.layer_count.update(|count| count + more);
        if self.layer_count.get() > MAX_LAYERS { Err(super::too_many_layers()) } else { Ok(()) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub source: &'a Source<'a>,
    pub artboard_id: &'a str,
    /// The theme's `themeElements`.
    pub theme: Option<&'a Element>,
    /// Schemes that take the place of the theme's.
    pub theme_override: Option<&'a Element>,
    pub color_map: Option<&'a Element>,
    /// What `phClr` stands for, within one of the theme's styles.
    pub reference_color: Option<Rgba>,
}

impl<'a> Style<'a> {
    /// Without a theme.
    pub fn new(source: &'a Source<'a>, artboard_id: &'a str) -> Self {
        Self {
            source,
            artboard_id,
            theme: None,
            theme_override: None,
            color_map: None,
            reference_color: None,
        }
    }

    /// With the colour map of this layout or slide, if it has its own.
    pub fn on(self, root: &'a Element) -> Self {
        Self { color_map: root.at("clrMapOvr/overrideClrMapping").or(self.color_map), ..self }
    }

    pub fn px(self, emu: f64) -> f64 {
        emu * self.source.scale
    }

    pub fn note(self, message: impl Into<String>) {
        self.source.report.add(Some(self.artboard_id), message);
    }

    /// `clrScheme`, `fontScheme` or `fmtScheme`.
    pub fn scheme(self, name: &str) -> Option<&'a Element> {
        [self.theme_override, self.theme].into_iter().flatten().find_map(|it| it.child(name))
    }

    /// The theme's fill, line or effects that a `fillRef` or the like names, and the style to read it in.
    pub fn referenced(self, reference: &Element) -> Option<(&'a Element, Self)> {
        let (list, number) = match (reference.name(), reference.number("idx")? as usize) {
            ("lnRef", number) => ("lnStyleLst", number),
            ("effectRef", number) => ("effectStyleLst", number),
            (_, number @ 1000..) => ("bgFillStyleLst", number - 1000),
            (_, number) => ("fillStyleLst", number),
        };
        let entry =
            self.scheme("fmtScheme")?.child(list)?.children().nth(number.checked_sub(1)?)?;
        Some((entry, Self { reference_color: self.color(reference), ..self }))
    }

    /// The family that a typeface such as `+mj-lt` stands for.
    pub fn font(self, typeface: &str) -> Option<String> {
        let name = match typeface.strip_prefix('+').and_then(|it| it.split_once('-')) {
            Some((role, script)) => {
                let role = if role == "mj" { "majorFont" } else { "minorFont" };
                let script = if script == "lt" { "latin" } else { script };
                self.scheme("fontScheme")?.child(role)?.child(script)?.attr("typeface")?
            }
            None => typeface,
        };
        Some(format!("{:.200}", name.trim())).filter(|name| !name.is_empty())
    }
}
