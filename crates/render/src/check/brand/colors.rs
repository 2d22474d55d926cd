//! Colours that are not the design system's: off its palette, or named by a token that it lacks.

use std::{
    cell::OnceCell,
    collections::{HashMap, HashSet},
};

use easel_document::{
    Cell, DesignSystem, Field, Kind,
    notation::{borders, color::Rgba, gradient},
};
use easel_error::Code;

use super::subject::Subject;
use crate::{Artwork, Warning, WarningCode, figure::is_figure};

/// The tokens' colours. Opacity plays no part, so a tint of one is on the palette.
pub(super) struct Palette<'a> {
    design_system: &'a DesignSystem,
    colors: OnceCell<HashSet<Rgba>>,
    /// The paths of the roles that no token fills.
    stand_ins: OnceCell<Vec<String>>,
    nearest: HashMap<Rgba, &'a str>,
}

impl<'a> Palette<'a> {
    pub fn new(design_system: &'a DesignSystem) -> Self {
        Self {
            design_system,
            colors: OnceCell::new(),
            stand_ins: OnceCell::new(),
            nearest: HashMap::new(),
        }
    }

    fn holds(&self, color: Rgba) -> bool {
        let colors = || self.design_system.color_tokens().map(|(_, it)| opaque(it)).collect();
        self.colors.get_or_init(colors).contains(&opaque(color))
    }

    /// The path of the token that looks most like the colour. Of equals, a role's. A stand-in is not the brand's, so it comes last.
    fn nearest(&mut self, color: Rgba) -> &'a str {
        let stand_ins = self.stand_ins.get_or_init(|| {
            let roles = self.design_system.color_roles().into_iter();
            roles.filter(|(_, role)| role.stand_in).map(|(_, role)| role.path).collect()
        });
        let rank = |(path, token): &(&str, Rgba)| {
            let distance = (token.distance(color) * 1e4) as u32;
            let is_stand_in = stand_ins.iter().any(|it| it == path);
            (is_stand_in, token.a < 255, distance, !path.starts_with("color.semantic."))
        };
        let search = || self.design_system.color_tokens().min_by_key(rank).map_or("", |it| it.0);
        self.nearest.entry(color).or_insert_with(search)
    }
}

fn opaque(color: Rgba) -> Rgba {
    color.with_alpha(255)
}

impl Artwork<'_> {
    /// A page without artboards lies on the document's `background`. That is no layer, so the page's lowest gets the warning.
    pub(in crate::check) fn unknown_background(self) -> Option<Warning> {
        let background = self.document.inputs().get("background")?.as_str()?;
        let refusal = self.design_system.require_color(background).err();
        let refusal = refusal.filter(|it| it.code == Code::UnknownToken)?;
        let pages = self.document.pages().ids().filter_map(|id| self.page_view(Some(id)).ok());
        let layer =
            pages.filter(|it| it.artboards.is_empty()).find_map(|it| it.loose.first().copied())?;
        let message = format!("the page's background names an {}", refusal.message);
        Some(Warning::new(WarningCode::UnknownToken, layer, message))
    }
}

impl Subject<'_> {
    pub(super) fn off_palette(&self, palette: &mut Palette, allow: &[Rgba]) -> Option<String> {
        let is_allowed = |color: Rgba| {
            color.a == 0
                || palette.holds(color)
                || allow.iter().any(|it| opaque(*it) == opaque(color))
        };
        let inner = self.inner_colors();
        let inner = inner
            .iter()
            .filter_map(|(place, color)| Some((*place, self.artwork.design_system.color(color)?)));
        let (place, color) =
            self.own_colors().into_iter().chain(inner).find(|(_, it)| !is_allowed(*it))?;
        let nearest = palette.nearest(color);
        let hex = self.artwork.design_system.color(&format!("{{{nearest}}}"))?.to_hex();
        Some(format!(
            "{place} is {}, which is not in the palette; use one that is, such as {{{nearest}}} ({hex})",
            color.to_hex()
        ))
    }

    /// Those of its fields' colours that show, and that Easel has not chosen itself.
    fn own_colors(&self) -> Vec<(&'static str, Rgba)> {
        let layer = self.layer;
        if matches!(layer.kind(), Kind::Group | Kind::Unsupported) {
            return Vec::new();
        }
        let has_ink = layer.kind() == Kind::Chart
            || layer.reference(Field::Icon).is_some()
            || (layer.reference(Field::Qr).is_some() && layer.get(Field::Fg).is_some())
            || self.runs().any(|(it, run)| run.color.is_none() && it.style.color.is_none());
        let fields = [
            ("the fill", Field::Bg, !layer.is_connector()),
            ("the stroke", Field::Stroke, layer.number(Field::StrokeW) > 0.0),
            ("the text colour", Field::Fg, has_ink && layer.get(Field::ColorSlot).is_none()),
        ];
        let fields = fields.into_iter().filter(|(.., shows)| *shows);
        let gradient = layer.gradient().and_then(|text| gradient::parse(text).ok());
        let stops = gradient.into_iter().flat_map(|gradient| gradient.stops);
        fields
            .filter_map(|(place, field, _)| Some((place, self.artwork.color(layer, field)?)))
            .chain(stops.map(|stop| ("a stop of the gradient", stop.color)))
            .collect()
    }

    /// The colours in its markup, its cells and its `colors`, as they are written.
    fn inner_colors(&self) -> Vec<(&'static str, String)> {
        let layer = self.layer;
        let words =
            self.runs().filter_map(|(it, run)| run.color.clone().or(it.style.color.clone()));
        let items = self.paragraphs().iter().filter(|it| it.style.list.is_some());
        let markers = items.filter_map(|it| it.style.marker_color.clone());
        let mut colors: Vec<_> = words.map(|it| ("the colour of some words", it)).collect();
        colors.extend(markers.map(|it| ("the colour of a list's markers", it)));
        if layer.kind() == Kind::Table {
            colors.extend(layer.colors().take(1).map(|it| ("the heading's fill", it.to_owned())));
            let fills = layer.listed_colors(Field::RowColors);
            colors.extend(fills.map(|it| ("the rows' fill", it.to_owned())));
            colors.extend(borders::colors(layer.text(Field::Borders)).map(|it| ("a border", it)));
            let data = layer.data();
            colors.extend(data.rows().iter().flatten().flat_map(Cell::colors).map(
                |(field, color)| match field {
                    Field::Bg => ("a cell's fill", color),
                    Field::Fg => ("a cell's text colour", color),
                    _ => ("a border", color),
                },
            ));
            colors.retain(|(_, color)| !color.is_empty());
        } else if layer.kind() == Kind::Chart {
            colors.extend(layer.colors().map(|it| ("one of the chart's colours", it.to_owned())));
        }
        colors
    }

    pub(super) fn unknown_token(&self) -> Option<Warning> {
        let (layer, design_system) = (self.layer, self.artwork.design_system);
        let of_style = self.style.and_then(|it| it.as_ref().err());
        let of_style = of_style.filter(|it| it.code == Code::UnknownToken).map(|refusal| {
            format!("its style {:?} names an {}", layer.text(Field::TextStyle), refusal.message)
        });
        let fault = |place: &str, color: &str| {
            let refusal = design_system.require_color(color).err()?;
            (refusal.code == Code::UnknownToken)
                .then(|| format!("{place} names an {}", refusal.message))
        };
        let of_fields = || {
            layer.unresolved_links().into_iter().find_map(|(field, token)| {
                let place = match field {
                    Field::Bg => "the fill",
                    Field::Stroke => "the stroke",
                    Field::Fg => "the text colour",
                    Field::ShadowColor => "the shadow",
                    other => other.name(),
                };
                fault(place, &token)
            })
        };
        // Every layer comes by here, and few have a token in their markup.
        let may_have_more = is_figure(layer)
            || [Field::Text, Field::Levels].iter().any(|it| layer.text(*it).contains('@'));
        let of_the_rest = || {
            let colors = if may_have_more { self.inner_colors() } else { Vec::new() };
            colors.iter().find_map(|(place, color)| fault(place, color))
        };
        let message = of_style.or_else(of_fields).or_else(of_the_rest)?;
        Some(Warning::new(WarningCode::UnknownToken, layer, message))
    }
}
