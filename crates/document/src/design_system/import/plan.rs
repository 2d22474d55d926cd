//! Which token sets make up which theme. Every format is brought to this form.

use super::super::names::{Scheme, has_any, words};
use serde_json::Value as Json;

/// A tree of tokens. A later one overrides an earlier one.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub tree: &'a Json,
    /// Takes only the values that the tokens list for this mode in their `$extensions`.
    pub mode: Option<&'a str>,
    /// A higher one wins, wherever it stands.
    pub priority: usize,
}

impl<'a> Source<'a> {
    pub fn new(tree: &'a Json) -> Self {
        Self { tree, mode: None, priority: 0 }
    }
}

#[derive(Clone, Default)]
pub(super) struct Mode<'a> {
    pub name: String,
    pub sources: Vec<Source<'a>>,
}

/// Modes of which a theme takes one, such as light and dark. The first is the default.
pub(super) struct Choice<'a>(pub Vec<Mode<'a>>);

impl<'a> Choice<'a> {
    pub fn always(sources: Vec<Source<'a>>) -> Self {
        Self(vec![Mode { name: String::new(), sources }])
    }

    /// Slides are mostly light, so that mode leads unless the files name a default that is not dark.
    pub fn among(mut modes: Vec<Mode<'a>>, default: Option<&str>) -> Self {
        modes.sort_by_cached_key(|mode| {
            let scheme = Scheme::of(&mode.name);
            let is_special = has_any(&words(&mode.name), "contrast hc dimmed");
            (scheme == Scheme::Dark, Some(mode.name.as_str()) != default, scheme, is_special)
        });
        if modes.is_empty() { Self::always(Vec::new()) } else { Self(modes) }
    }
}

/// The sources of the theme that takes the mode `picks[i]` from `choices[i]`, the winner last.
pub(super) fn sources<'a>(choices: &[Choice<'a>], picks: &[usize]) -> Vec<Source<'a>> {
    let modes = choices.iter().zip(picks).map(|(choice, pick)| &choice.0[*pick]);
    let mut sources: Vec<Source> = modes.flat_map(|mode| &mode.sources).copied().collect();
    sources.sort_by_key(|source| source.priority);
    sources
}
