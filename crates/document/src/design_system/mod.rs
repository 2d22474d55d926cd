//! A project's colours, faces, text styles and house rules.

mod assets;
mod brief;
mod import;
mod listing;
mod names;
mod palette;
mod rules;
mod styles;
mod tokens;
mod versions;

pub use assets::BrandAsset;
pub use import::{TokenFiles, TokenImport, TokenNote};
pub use listing::{ListedToken, search_tokens};
pub use rules::{Demand, HouseRule, RequiredLayer, Target};
pub(crate) use styles::{STYLE_FIELDS, TextStyle, TextStyles};
pub use versions::Merged;

use crate::{
    Refusal,
    keys::{self, Keys, Object},
    notation::color::{self, Rgba},
    refusal::{At, quoted},
};
use easel_error::Code;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value as Json;
use std::sync::LazyLock;
use tokens::Theme;

/// The WCAG ratio for ordinary text.
const READABLE: f64 = 4.5;
const UNNAMED: &str = "Design system";

/// Serializes as what it was made from: `{name, tokens, theme, textStyles, referenceWidth, houseRules}`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DesignSystem {
    name: String,
    /// A DTCG document.
    tokens: Json,
    theme: Option<String>,
    text_styles: Object,
    /// The artboard width at which text styles have their stated size.
    reference_width: f64,
    house_rules: Vec<HouseRule>,
    /// Never empty. The active one comes first.
    #[serde(skip)]
    themes: Vec<Theme>,
    #[serde(skip)]
    brand_fonts: Vec<String>,
    #[serde(skip)]
    assets: Vec<BrandAsset>,
}

static DEFAULT_SOURCE: LazyLock<Json> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/design-system.json"))
        .expect("the default design system is JSON")
});

impl Default for DesignSystem {
    fn default() -> Self {
        static DEFAULT: LazyLock<DesignSystem> = LazyLock::new(|| {
            DesignSystem::from_json(DEFAULT_SOURCE.clone())
                .expect("the default design system is valid")
        });
        DEFAULT.clone()
    }
}

impl DesignSystem {
    /// Reads the serialized form, in which every key is optional, or imports a file of tokens.
    pub fn from_json(json: Json) -> Result<DesignSystem, Refusal> {
        const KEYS: [&str; 6] =
            ["name", "tokens", "theme", "textStyles", "referenceWidth", "houseRules"];
        if import::is_token_file(&json) {
            return Self::default().replaced_by(json);
        }
        let mut source = Keys::new(json, &KEYS)?;
        let tokens = source
            .optional("tokens", keys::object)?
            .map_or_else(|| DEFAULT_SOURCE["tokens"].clone(), Json::Object);
        let mut themes = tokens::themes(&tokens).at("tokens")?;
        let theme = source.optional_id("theme")?;
        if let Some(name) = &theme {
            let names = || themes.iter().filter_map(|theme| theme.name.as_deref());
            let index = names().position(|known| known == name);
            let index = index.ok_or_else(|| {
                Refusal::unknown(Code::UnknownTheme, "theme", name, names()).at("theme")
            })?;
            themes[..=index].rotate_right(1);
        }
        let reference_width = source.optional("referenceWidth", keys::number)?.unwrap_or(1280.0);
        if !(100.0..=10_000.0).contains(&reference_width) {
            return Err(Refusal::new(Code::OutOfRange, "referenceWidth must be from 100 to 10000")
                .at("referenceWidth"));
        }
        let design_system = DesignSystem {
            name: source.optional("name", keys::string)?.unwrap_or_else(|| UNNAMED.to_owned()),
            tokens,
            theme,
            text_styles: source.optional("textStyles", keys::object)?.unwrap_or_default(),
            reference_width,
            house_rules: source
                .optional("houseRules", |rules| keys::each(rules, HouseRule::read))?
                .unwrap_or_default(),
            themes,
            brand_fonts: Vec::new(),
            assets: Vec::new(),
        };
        design_system.project_styles().check().at("textStyles")?;
        Ok(design_system)
    }

    /// Lists a project's uploaded font families in the brief.
    #[must_use]
    pub fn with_brand_fonts(mut self, families: Vec<String>) -> Self {
        self.brand_fonts = families;
        self
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The active theme, if the tokens have themes.
    pub fn theme(&self) -> Option<&str> {
        self.themes[0].name.as_deref()
    }

    pub fn theme_names(&self) -> impl Iterator<Item = &str> {
        self.themes.iter().filter_map(|theme| theme.name.as_deref())
    }

    /// Resolves any colour notation: a literal, `{token.path}` or `var(--brand-slot, fallback)`.
    pub fn color(&self, text: &str) -> Option<Rgba> {
        let text = text.trim();
        if let Some(path) = tokens::reference(text) {
            return self.themes[0].colors.get(path).copied();
        }
        let Some(arguments) = text.strip_prefix("var(").and_then(|rest| rest.strip_suffix(')'))
        else {
            return color::parse(text);
        };
        let (variable, fallback) = arguments.split_once(',').unwrap_or((arguments, ""));
        let slot =
            variable.trim().strip_prefix("--brand-").and_then(|slot| self.themes[0].slot(slot));
        // The length bounds how deep fallbacks can nest.
        slot.or_else(|| (fallback.len() <= 300).then(|| self.color(fallback)).flatten())
    }

    /// The family that the tokens give `sans`, `display` or `mono`.
    pub fn font(&self, role: &str) -> Option<&str> {
        let family = |token: &str| self.themes[0].fonts.get(token).map(String::as_str);
        match role {
            "sans" => family("font.brand").or_else(|| family("font.sans")),
            "display" => family("font.display"),
            "mono" => family("font.mono"),
            _ => None,
        }
    }

    pub fn require_color(&self, text: &str) -> Result<Rgba, Refusal> {
        self.color(text).ok_or_else(|| match tokens::reference(text) {
            Some(path) => Refusal::unknown(Code::UnknownToken, "colour token", path, self.themes[0].colors.keys().map(String::as_str)),
            None => Refusal::new(
                Code::InvalidColor,
                format!("{} is not a colour; use hex such as #1a2b3c, rgb(), hsl(), a CSS name or {{color.semantic.primary}}", quoted(text)),
            ),
        })
    }

    /// The slot's colour if it can be read on the colours behind a text, else another of the theme's, else black or white.
    pub(crate) fn readable(&self, slot: &str, behind: &[Rgba]) -> Rgba {
        let contrast = |color: &Rgba| {
            let mut ratios: Vec<f64> = behind.iter().map(|it| color.contrast(*it)).collect();
            ratios.sort_by(f64::total_cmp);
            // A thin line that crosses the text does not decide its colour.
            ratios.get(ratios.len() / 5).copied().unwrap_or(READABLE)
        };
        let slots = [slot, "text", "on-primary", "surface"].into_iter();
        let mut choices = slots.filter_map(|slot| self.themes[0].slot(slot));
        let is_white_better = || contrast(&Rgba::WHITE) > contrast(&Rgba::BLACK);
        let choice = choices.find(|color| contrast(color) >= READABLE);
        choice.unwrap_or_else(|| if is_white_better() { Rgba::WHITE } else { Rgba::BLACK })
    }
}

fn black_or_white_on(background: Rgba) -> Rgba {
    let is_black_better = Rgba::BLACK.contrast(background) > Rgba::WHITE.contrast(background);
    if is_black_better { Rgba::BLACK } else { Rgba::WHITE }
}

impl<'de> Deserialize<'de> for DesignSystem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        DesignSystem::from_json(Json::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
