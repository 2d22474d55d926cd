//! Replaces a design system, or its tokens, with one file that nobody reviews first.

use super::{
    super::{
        DesignSystem,
        names::{has_any, words},
        tokens::{Author, is_guess, slot_path},
    },
    TokenFiles, is_token_file,
};
use crate::{Refusal, refusal::At};
use serde_json::{Value as Json, json};

impl DesignSystem {
    /// A file of tokens replaces the tokens alone. There is no report, so a broken colour refuses it.
    pub fn replaced_by(&self, mut json: Json) -> Result<DesignSystem, Refusal> {
        if is_token_file(&json) || json == json!({}) {
            return self.import_file(&json, None);
        }
        if !json["tokens"].is_object() || json["tokens"] == self.tokens {
            return Self::from_json(json);
        }
        let written = Self::from_json(json.clone());
        let theme = written.as_ref().map_or(json["theme"].as_str(), Self::theme);
        let import = |theme| Self::default().import_file(&json["tokens"], theme);
        let imported = match (import(theme).or_else(|_| import(None)), written) {
            (Ok(imported), Ok(written)) if written.says_as_much_as(&imported) => {
                return Ok(written);
            }
            (Ok(imported), _) => imported,
            // These checks can point at the token.
            (Err(refusal), written) => {
                written?.check_colors_since(self)?;
                return Err(refusal).at("tokens");
            }
        };
        json["tokens"] = imported.tokens;
        if json["theme"].is_null() || imported.theme.is_some() {
            json["theme"] = imported.theme.into();
        }
        Self::from_json(json)
    }

    /// Where that reads the same, the file is stored as it was written, with the guessed roles added.
    fn import_file(&self, file: &Json, theme: Option<&str>) -> Result<DesignSystem, Refusal> {
        let files = vec![("tokens".to_owned(), file.clone())];
        let given = TokenFiles { files, theme: theme.map(str::to_owned), ..TokenFiles::default() };
        let import = self.import_tokens(&given)?;
        let imported = import.broken_color.map_or(Ok(import.design_system), Err)?;
        let mut tokens = file.clone();
        for path in imported.themes[0].origins.keys() {
            let role = path.split('.').fold(&imported.tokens, |group, key| &group[key]);
            if !is_guess(role) {
                continue;
            }
            let place = path.split('.').try_fold(&mut tokens, |group, key| {
                Some(group.as_object_mut()?.entry(key).or_insert(json!({})))
            });
            if let Some(place) = place {
                *place = role.clone();
            }
        }
        Ok(match Self::from_json(json!({ "tokens": tokens })) {
            Ok(written) if written.themes == imported.themes => Self { tokens, ..imported },
            _ => imported,
        })
    }

    /// Whether tokens as they were written give every colour that their import does, and a primary one that they name.
    fn says_as_much_as(&self, imported: &Self) -> bool {
        let (own, other) = (&self.themes[0], &imported.themes[0]);
        let primary = other.origins.get(&slot_path("primary")).and_then(|it| it.token.as_deref());
        let names_primary = has_any(&words(primary.unwrap_or_default()), "primary brand accent");
        let is_guess = |path: &str| {
            other.origins.get(path).is_some_and(|origin| origin.author == Author::Guess)
        };
        let mut colors = other.colors.iter().filter(|(path, _)| !is_guess(path));
        (!names_primary || own.slot("primary") == other.slot("primary"))
            && colors.all(|(path, color)| own.colors.get(path) == Some(color))
    }
}
