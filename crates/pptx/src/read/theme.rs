//! A file's theme, as a design system may take it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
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
