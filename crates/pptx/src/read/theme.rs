//! A file's theme, as a design system may take it.

use std::collections::BTreeMap;

use easel_document::notation::color;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::style::Style;

const COLORS: [(&str, &str); 12] = [
    ("text1", "tx1"),
    ("background1", "bg1"),
    ("text2", "tx2"),
    ("background2", "bg2"),
    ("accent1", "accent1"),
    ("accent2", "accent2"),
    ("accent3", "accent3"),
    ("accent4", "accent4"),
    ("accent5", "accent5"),
    ("accent6", "accent6"),
    ("hyperlink", "hlink"),
    ("followedHyperlink", "folHlink"),
];

const ROLES: [(&str, &str); 4] = [
    ("primary", "accent1"),
    ("secondary", "accent2"),
    ("surface", "background1"),
    ("text", "text1"),
];

/// Colours that are nearer than this look like one series in a chart.
const LEAST_DISTANCE: f32 = 0.05;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = PresentationTheme)]
pub struct Theme {
    pub name: String,
    /// `#hex` for `text1`, `background1`, `text2`, `background2`, `accent1` to `accent6`, `hyperlink` and `followedHyperlink`.
    pub colors: BTreeMap<String, String>,
    pub heading_font: Option<String>,
    pub body_font: Option<String>,
}

impl Theme {
    /// As a DTCG file, with the roles and the chart colours that PowerPoint gives them.
    pub fn tokens(&self) -> Value {
        let color = |value: &str| json!({ "$type": "color", "$value": value });
        let alias = |(name, source): (&str, &str)| {
            let token = color(&reference_to(source));
            self.colors.contains_key(source).then(|| (name.to_owned(), token))
        };
        let font = |(role, family): (&str, &Option<String>)| {
            Some((role.to_owned(), json!({ "$type": "fontFamily", "$value": family.as_ref()? })))
        };
        let fonts = [("brand", &self.body_font), ("display", &self.heading_font)];
        json!({
            "color": {
                "theme": Value::from_iter(self.colors.iter().map(|(name, hex)| (name, color(hex)))),
                "semantic": Value::from_iter(ROLES.into_iter().filter_map(alias)),
                "chart": Value::from_iter(self.distinct_accents().into_iter().filter_map(alias)),
            },
            "font": Value::from_iter(fonts.into_iter().filter_map(font)),
        })
    }

    /// The number and the name of each accent that does not look like an earlier one.
    fn distinct_accents(&self) -> Vec<(&str, &str)> {
        let (mut accents, mut taken) = (Vec::new(), Vec::new());
        for (name, hex) in &self.colors {
            if let Some((number, rgba)) = name.strip_prefix("accent").zip(color::parse(hex))
                && taken.iter().all(|it| rgba.distance(*it) >= LEAST_DISTANCE)
            {
                accents.push((number, name.as_str()));
                taken.push(rgba);
            }
        }
        accents
    }

    /// Where [`Self::tokens`] keeps a slot such as `tx2`, unless a role stands for it.
    pub(crate) fn token_without_a_role(slot: &str) -> Option<String> {
        let (name, _) = COLORS.into_iter().find(|(_, it)| *it == slot)?;
        ROLES.iter().all(|(_, it)| *it != name).then(|| reference_to(name))
    }

    pub(super) fn of(name: &str, style: Style) -> Self {
        let color = |(name, slot): (&str, &str)| {
            Some((name.to_owned(), style.scheme_color(slot)?.to_hex()))
        };
        Self {
            name: format!("{name:.200}"),
            colors: COLORS.into_iter().filter_map(color).collect(),
            heading_font: style.font("+mj-lt"),
            body_font: style.font("+mn-lt"),
        }
    }
}

fn reference_to(name: &str) -> String {
    format!("{{color.theme.{name}}}")
}
