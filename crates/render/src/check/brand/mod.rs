//! Where a design departs from its design system: house rules that it breaks, and tokens that are not there.

mod colors;
mod margins;
mod required;
mod subject;
mod typography;

use std::collections::HashMap;

use easel_document::{Demand, Field, HouseRule, Kind, Layer, Refusal};

use self::{colors::Palette, subject::Subject};
use super::{Warning, WarningCode};
use crate::{Artwork, scene::TextBox};

/// One pass over some layers, with what it has worked out for them all.
pub(super) struct BrandCheck<'a> {
    artwork: Artwork<'a>,
    demands: Vec<(&'a HouseRule, &'a Demand)>,
    palette: Palette<'a>,
    /// By style id: the roles that it gives, or why it cannot be used.
    styles: HashMap<&'a str, Result<Vec<String>, Refusal>>,
}

impl<'a> BrandCheck<'a> {
    pub fn new(artwork: Artwork<'a>) -> Self {
        let demands = artwork.design_system.demands().filter(|_| artwork.keeps_house_rules);
        let palette = Palette::new(artwork.design_system);
        Self { artwork, demands: demands.collect(), palette, styles: HashMap::new() }
    }

    /// At most one warning for each rule, and one about tokens.
    pub fn warnings(&mut self, layer: &'a Layer, text: Option<&TextBox>) -> Vec<Warning> {
        let artwork = self.artwork;
        let style = layer.reference(Field::TextStyle).map(|id| {
            let roles = || artwork.design_system.style_roles(id, artwork.document);
            &*self.styles.entry(id).or_insert_with(roles)
        });
        // The words of a picture's placeholder only prompt for the picture.
        let text = text.filter(|_| layer.kind() != Kind::Image || !artwork.awaits_content(layer));
        let subject = Subject::new(artwork, layer, text, style);
        let mut warnings = Vec::from_iter(subject.unknown_token());
        for (rule, demand) in &self.demands {
            let fault = match demand {
                Demand::Align { exempt_roles, .. }
                | Demand::TextSize { exempt_roles, .. }
                | Demand::Margin { exempt_roles, .. }
                    if subject.roles().iter().any(|role| exempt_roles.contains(role)) =>
                {
                    None
                }
                Demand::Weights { target, .. } | Demand::Fonts { target, .. }
                    if !target.covers(subject.roles(), artwork.document.is_large_text(layer)) =>
                {
                    None
                }
                Demand::Align { align, .. } => subject.other_alignment(*align),
                Demand::Weights { weights, .. } => subject.other_weight(weights),
                Demand::Fonts { fonts, .. } => subject.other_font(fonts),
                Demand::TextSize { min, .. } => subject.smaller_text(*min),
                Demand::Margin { margin, .. } => subject.inside_margin(*margin),
                Demand::Palette { allow } => subject.off_palette(&mut self.palette, allow),
                Demand::Layer(required) => artwork.lacking(layer, required),
            };
            warnings.extend(fault.map(|fault| broken(rule, layer, &fault)));
        }
        warnings
    }
}

fn broken(rule: &HouseRule, layer: &Layer, fault: &str) -> Warning {
    let message = format!("house rule {}: {fault}", rule.quoted_label());
    Warning {
        rule_id: Some(rule.id().to_owned()),
        ..Warning::new(WarningCode::HouseRule, layer, message)
    }
}

/// Such as `400, 600 or 700`.
fn one_of(choices: impl IntoIterator<Item = String>) -> String {
    let mut choices = Vec::from_iter(choices);
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
}
