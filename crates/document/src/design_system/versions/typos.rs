//! Finds a mistyped colour among the tokens that a version changes. Reading tokens would only pass over it.

use super::{is_same, set_and_path, written_tokens};
use crate::{DesignSystem, Refusal, notation::color, refusal::quoted};
use easel_error::Code;

/// What token files hold under the type `color`, beside colours that can be read alone.
const COMPUTED: [&str; 5] = ["{", "gradient(", "var(", "color-mix(", "(from "];

impl DesignSystem {
    /// Refuses a colour that was written since `earlier` and is not one. Stored ones are let be, so that they block no other change.
    pub fn check_colors_since(&self, earlier: &DesignSystem) -> Result<(), Refusal> {
        let before = written_tokens(&earlier.tokens);
        for (keys, token) in written_tokens(&self.tokens) {
            let is_new = before.get(&keys).is_none_or(|old| !is_same(old.value, token.value));
            let Some(text) = token.value.as_str().map(str::trim).filter(|_| is_new) else {
                continue;
            };
            let (_, path) = set_and_path(&self.tokens, &keys);
            let was_color = earlier.has_color(&path) && token.ty.is_none_or(|ty| ty == "color");
            let alias = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
            let advice = match alias.filter(|alias| !alias.contains('{')) {
                Some(alias) if was_color && (alias == path || !self.has_color(alias)) => {
                    "name another colour token in the braces"
                }
                None if (was_color || token.ty == Some("color")) && is_mistyped(text) => {
                    "use hex such as #1a2b3c, rgb(), hsl(), oklch() or a CSS name"
                }
                _ => continue,
            };
            let message = format!("{} is not a colour for {path}; {advice}", quoted(text));
            let refusal = Refusal::new(Code::InvalidTokens, message);
            return Err(keys.iter().rev().fold(refusal, Refusal::at).at("tokens"));
        }
        Ok(())
    }

    fn has_color(&self, path: &str) -> bool {
        self.themes.iter().any(|theme| theme.colors.contains_key(path))
    }
}

fn is_mistyped(text: &str) -> bool {
    let pairs_up =
        |[open, close]: [char; 2]| text.matches(open).count() == text.matches(close).count();
    let is_computed = COMPUTED.iter().any(|sign| text.contains(sign))
        && [['(', ')'], ['{', '}']].into_iter().all(pairs_up);
    color::parse(text).is_none() && !is_computed
}
