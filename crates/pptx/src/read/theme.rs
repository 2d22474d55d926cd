//! A file's theme, as a design system may take it.

use std::collections::BTreeMap;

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
            let token = color(&format!("{{color.theme.{source}}}"));
            self.colors.contains_key(source).then(|| (name.to_owned(), token))
        };
        let font = |(role, family): (&str, &Option<String>)| {
            Some((role.to_owned(), json!({ "$type": "fontFamily", "$value": family.as_ref()? })))
        };
        let accents =
            COLORS.iter().filter_map(|(name, _)| Some((name.strip_prefix("accent")?, *name)));
        let fonts = [("brand", &self.body_font), ("display", &self.heading_font)];
        json!({
            "color": {
                "theme": Value::from_iter(self.colors.iter().map(|(name, hex)| (name, color(hex)))),
                "semantic": Value::from_iter(ROLES.into_iter().filter_map(alias)),
                "chart": Value::from_iter(accents.filter_map(alias)),
            },
            "font": Value::from_iter(fonts.into_iter().filter_map(font)),
        })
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
