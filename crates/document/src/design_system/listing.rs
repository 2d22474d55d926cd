//! A design system's roles, and its tokens in the order in which they matter.

use super::{
    DesignSystem,
    names::{STATES, STATUSES, has_any, is_among, words},
    tokens::{Author, FONT_ROLES, SLOTS, font_path, slot_path},
};
use serde::Serialize;
use std::{collections::HashSet, ops::Not};

/// A colour as hex, or a font's family.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedToken {
    pub path: String,
    pub value: String,
    /// For a role: the token that fills it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// For a role: no token fills it, so the value is not the brand's.
    #[serde(skip_serializing_if = "Not::not")]
    pub stand_in: bool,
}

impl DesignSystem {
    /// The seven slots, by name.
    pub fn color_roles(&self) -> Vec<(&'static str, ListedToken)> {
        let role =
            |slot| Some((slot, self.listed(&slot_path(slot), self.themes[0].slot(slot)?.to_hex())));
        SLOTS.iter().filter_map(|(slot, ..)| role(slot)).collect()
    }

    /// `sans`, `display` and `mono`, each with the token that replaces the embedded family.
    pub fn font_roles(&self) -> Vec<(&'static str, Option<ListedToken>)> {
        let token = |role| Some(self.listed(&font_path(role), self.font(role)?.to_owned()));
        FONT_ROLES.into_iter().map(|role| (role, token(role))).collect()
    }

    /// The roles, then colours that are named for a use, then the rest. Repeats of a value come last.
    pub fn colors(&self) -> Vec<ListedToken> {
        let mut listed: Vec<_> = self.color_roles().into_iter().map(|(_, role)| role).collect();
        let mut others: Vec<_> = (self.themes[0].colors.iter())
            .filter(|(path, _)| !listed.iter().any(|role| role.path == **path))
            .collect();
        others.sort_by_cached_key(|(path, _)| rank(path));
        let mut seen: HashSet<String> = listed.iter().map(|role| role.value.clone()).collect();
        let (new, repeated): (Vec<_>, Vec<_>) = others
            .into_iter()
            .map(|(path, color)| self.listed(path, color.to_hex()))
            .partition(|color| seen.insert(color.value.clone()));
        listed.extend(new.into_iter().chain(repeated));
        listed
    }

    /// The roles first.
    pub fn fonts(&self) -> Vec<ListedToken> {
        let mut fonts: Vec<_> = self.themes[0].fonts.iter().collect();
        fonts.sort_by_key(|(path, _)| !FONT_ROLES.iter().any(|role| font_path(role) == **path));
        fonts.into_iter().map(|(path, family)| self.listed(path, family.clone())).collect()
    }

    fn listed(&self, path: &str, value: String) -> ListedToken {
        let origin = self.themes[0].origins.get(path);
        let from = origin.and_then(|origin| origin.token.clone());
        let stand_in =
            from.is_none() && origin.is_some_and(|origin| origin.author == Author::Guess);
        ListedToken { path: path.to_owned(), value, from, stand_in }
    }
}

/// Those of `tokens` whose path or value holds every word of `query`, in any case.
pub fn search_tokens(
    tokens: impl IntoIterator<Item = ListedToken>,
    query: &str,
) -> Vec<ListedToken> {
    let query = query.to_lowercase().replace(['{', '}'], " ");
    let fits = |token: &ListedToken| {
        let (path, value) = (token.path.to_lowercase(), token.value.to_lowercase());
        // A shade such as 500 would otherwise match any hex value with those digits.
        query.split_whitespace().all(|word| path.contains(word) || value.starts_with(word))
    };
    tokens.into_iter().filter(fits).collect()
}

/// Lower comes first. Within a kind, short names are the general ones, and shades go by number.
fn rank(path: &str) -> (u8, usize, Vec<(u32, String)>) {
    let mut words = words(path);
    words.retain(|word| !is_among(word, "color colors default root"));
    let shade = words.last().and_then(|word| word.parse::<u32>().ok());
    let is_named = |list| has_any(&words, list);
    let kind = match shade {
        _ if is_named(STATES) || is_named("shadow overlay transparent") => 5,
        _ if is_named("chart") || path.starts_with("color.data.") => 1,
        _ if words.len() > 5 => 4,
        None if is_named("primary brand accent") && words.len() <= 3 => 0,
        None if is_named("secondary tertiary") && words.len() <= 2 => 0,
        None if is_named(STATUSES) && words.len() <= 2 => 1,
        None if words.len() <= 2 => 2,
        Some(5 | 60 | 500) => 2,
        Some(_) if is_named("primary secondary brand accent") => 3,
        _ => 4,
    };
    let length = words.len();
    (kind, length, words.into_iter().map(|word| (word.parse().unwrap_or(0), word)).collect())
}
