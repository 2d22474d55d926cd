//! Reads tokens as a design system stores them: DTCG with aliases, and token sets with `$themes`.
//! Files of any other form go through `import` first.

use super::{READABLE, black_or_white_on};
use crate::{
    Refusal,
    notation::color::{self, Rgba},
    refusal::quoted,
};
use easel_error::Code;
use serde_json::Value as Json;
use std::collections::BTreeMap;

const MAX_TOKENS: usize = 10_000;
pub(super) const MAX_THEMES: usize = 16;
pub(super) const MAX_ALIAS_DEPTH: usize = 32;

/// In a role's `$extensions`, the value that an import guessed, or null. Any other value is a person's choice.
pub(super) const GUESS_MARK: &str = "easel.guess";
pub(super) const FONT_ROLES: [&str; 3] = ["sans", "display", "mono"];

/// Each slot, what stands in when the tokens lack it, and the slot that it must be readable on.
pub(super) const SLOTS: [(&str, Rgba, Option<&str>); 7] = [
    ("primary", Rgba::opaque(0x2b, 0x2a, 0x72), None),
    ("on-primary", Rgba::WHITE, Some("primary")),
    ("secondary", Rgba::opaque(0xea, 0x68, 0x47), None),
    ("surface", Rgba::WHITE, None),
    ("text", Rgba::opaque(0x19, 0x18, 0x30), Some("surface")),
    ("muted", Rgba::opaque(0x5c, 0x5b, 0x70), Some("surface")),
    ("edge", Rgba::opaque(0xdd, 0xdd, 0xe3), None),
];

/// The colours and font families of one theme, by token path, with aliases followed.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Theme {
    pub name: Option<String>,
    pub colors: BTreeMap<String, Rgba>,
    pub fonts: BTreeMap<String, String>,
    /// By the path of each role.
    pub origins: BTreeMap<String, Origin>,
}

/// Where a role has its value from. A guess without a token is a stand-in.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Origin {
    pub token: Option<String>,
    pub author: Author,
}

/// Who gave a token its value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Author {
    Files,
    Guess,
    Person,
}

impl Author {
    pub fn of(token: &Json) -> Self {
        match token["$extensions"].get(GUESS_MARK) {
            None => Self::Files,
            Some(guess) if *guess == token["$value"] => Self::Guess,
            Some(_) => Self::Person,
        }
    }
}

pub(super) fn slot_path(slot: &str) -> String {
    format!("color.semantic.{slot}")
}

pub(super) fn font_path(role: &str) -> String {
    format!("font.{}", if role == "sans" { "brand" } else { role })
}

pub(super) fn is_guess(token: &Json) -> bool {
    Author::of(token) == Author::Guess
}

impl Theme {
    pub fn slot(&self, slot: &str) -> Option<Rgba> {
        self.colors.get(&slot_path(slot)).copied()
    }

    /// Templates and `$style` rely on every slot. One that is missing comes from a token of the same name, if any.
    fn complete_slots(&mut self) {
        for (slot, stand_in, ground) in SLOTS {
            if self.slot(slot).is_some() {
                continue;
            }
            let token = ["color.", "colors.", "color.brand.", "brand.", ""]
                .iter()
                .map(|group| format!("{group}{slot}"))
                .find(|path| self.colors.contains_key(path));
            let namesake = token.as_ref().map(|path| self.colors[path]);
            let ground = ground
                .and_then(|ground| self.slot(ground))
                .filter(|ground| stand_in.contrast(*ground) < READABLE);
            let color = namesake.or(ground.map(black_or_white_on)).unwrap_or(stand_in);
            self.colors.insert(slot_path(slot), color);
            self.origins.insert(slot_path(slot), Origin { token, author: Author::Guess });
        }
    }
}

/// The path inside `{…}`.
pub(super) fn reference(text: &str) -> Option<&str> {
    text.strip_prefix('{')?.strip_suffix('}')
}

fn holds_tokens(json: &Json) -> bool {
    value_of(json).is_some()
        || json.as_object().is_some_and(|group| group.values().any(holds_tokens))
}

/// Older files write `value` and `type` without the dollar sign.
pub(super) fn value_of(node: &Json) -> Option<&Json> {
    node.get("$value").or_else(|| node.get("value").filter(|_| node["type"].is_string()))
}

/// At least one. A document without `$themes` has a single one without a name.
pub(super) fn themes(document: &Json) -> Result<Vec<Theme>, Refusal> {
    if !holds_tokens(document) {
        return Err(Refusal::new(
            Code::InvalidTokens,
            "there are no tokens here; a token is an object with a $value",
        ));
    }
    if document.get("$themes").is_none() && document.get("$metadata").is_none() {
        return Ok(vec![theme(None, &[None], document)?]);
    }
    let ordered = document["$metadata"]["tokenSetOrder"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Json::as_str);
    let present = document.as_object().into_iter().flat_map(|sets| sets.keys()).map(String::as_str);
    let mut seen = std::collections::HashSet::new();
    let sets: Vec<&str> =
        ordered.chain(present).filter(|set| !set.starts_with('$') && seen.insert(*set)).collect();
    let listed = document["$themes"].as_array().map_or(&[][..], Vec::as_slice);
    if listed.len() > MAX_THEMES {
        return Err(Refusal::new(
            Code::TooLarge,
            format!("a design system has at most {MAX_THEMES} themes"),
        )
        .at("$themes"));
    }
    if listed.is_empty() {
        return Ok(vec![theme(None, &sets.into_iter().map(Some).collect::<Vec<_>>(), document)?]);
    }
    let read = |(index, entry): (usize, &Json)| {
        let name = entry["name"]
            .as_str()
            .ok_or_else(|| crate::keys::missing("name").at(index).at("$themes"))?;
        let with = |status: &'static str| {
            sets.iter().filter(move |set| entry["selectedTokenSets"][**set] == status)
        };
        theme(
            Some(name),
            &with("source").chain(with("enabled")).map(|set| Some(*set)).collect::<Vec<_>>(),
            document,
        )
    };
    listed.iter().enumerate().map(read).collect()
}

struct Token<'a> {
    value: &'a Json,
    ty: Option<&'a str>,
    author: Author,
    /// Where the token stands in the document.
    keys: Vec<&'a str>,
}

impl Token<'_> {
    fn refuse(&self, message: String) -> Refusal {
        self.keys.iter().rev().fold(Refusal::new(Code::InvalidTokens, message), Refusal::at)
    }
}

type Tokens<'a> = BTreeMap<String, Token<'a>>;

/// Later sets override earlier ones. The set `None` is the whole document.
fn theme(name: Option<&str>, sets: &[Option<&str>], document: &Json) -> Result<Theme, Refusal> {
    let mut tokens = Tokens::new();
    for set in sets {
        let mut keys: Vec<&str> = set.iter().copied().collect();
        let skipped = keys.len();
        gather(set.map_or(document, |set| &document[set]), None, &mut keys, skipped, &mut tokens);
    }
    if tokens.len() > MAX_TOKENS {
        return Err(Refusal::new(
            Code::TooLarge,
            format!("a theme holds at most {MAX_TOKENS} tokens"),
        ));
    }
    let mut theme = Theme { name: name.map(str::to_owned), ..Theme::default() };
    for (path, token) in &tokens {
        let (value, ty) = follow(path, token, &tokens)?;
        let family = value.as_str().or(value[0].as_str()).and_then(|stack| stack.split(',').next());
        match (ty, color_of(value), family) {
            (Some("color") | None, Some(color), _) => {
                theme.colors.insert(path.clone(), color);
            }
            // Tokens Studio files gradients and computed colours under this type too; they are passed over.
            (Some("color"), None, _)
                if !value.as_str().is_some_and(|text| text.contains(['{', '('])) =>
            {
                return Err(
                    token.refuse(format!("{path} is not a colour: {}", quoted(&value.to_string())))
                );
            }
            (Some("fontFamily" | "fontFamilies") | None, _, Some(family))
                if ty.is_some() || path.starts_with("font.") =>
            {
                theme
                    .fonts
                    .insert(path.clone(), family.trim().trim_matches(['"', '\'']).to_owned());
            }
            _ => {}
        }
    }
    for path in SLOTS.map(|(slot, ..)| slot_path(slot)).into_iter().chain(FONT_ROLES.map(font_path))
    {
        if let Some(Token { value, author, .. }) = tokens.get(&path) {
            let token = value.as_str().and_then(reference).map(str::to_owned);
            theme.origins.insert(path, Origin { token, author: *author });
        }
    }
    theme.complete_slots();
    Ok(theme)
}

fn gather<'a>(
    node: &'a Json,
    inherited: Option<&'a str>,
    keys: &mut Vec<&'a str>,
    skipped: usize,
    tokens: &mut Tokens<'a>,
) {
    let ty = node["$type"].as_str().or(node["type"].as_str()).or(inherited);
    if let Some(value) = value_of(node) {
        tokens.insert(
            keys[skipped..].join("."),
            Token { value, ty, author: Author::of(node), keys: keys.clone() },
        );
        return;
    }
    for (key, child) in node
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| !key.starts_with('$') || *key == "$root")
    {
        keys.push(key);
        gather(child, ty, keys, skipped, tokens);
        keys.pop();
    }
}

/// The value at the end of a chain of aliases, and the first type stated along it.
fn follow<'a>(
    path: &str,
    start: &Token<'a>,
    tokens: &Tokens<'a>,
) -> Result<(&'a Json, Option<&'a str>), Refusal> {
    let (mut token, mut ty) = (start, start.ty);
    for _ in 0..MAX_ALIAS_DEPTH {
        let alias = token.value.as_str().and_then(reference).filter(|target| !target.contains('{'));
        let Some(target) = alias else { return Ok((token.value, ty)) };
        token = tokens.get(target).ok_or_else(|| {
            token.refuse(
                Refusal::unknown(
                    Code::InvalidTokens,
                    "token",
                    target,
                    tokens.keys().map(String::as_str),
                )
                .message,
            )
        })?;
        ty = ty.or(token.ty);
    }
    Err(start.refuse(format!("the aliases from {path} run in a cycle")))
}

/// A CSS string, or the DTCG object `{colorSpace, components, alpha?, hex?}`.
fn color_of(value: &Json) -> Option<Rgba> {
    if let Some(text) = value.as_str() {
        return color::parse(text);
    }
    let component = |index: usize| value["components"][index].as_f64().unwrap_or_default();
    let [a, b, c] = [0, 1, 2].map(component);
    let css =
        value["colorSpace"].as_str().filter(|_| value["components"].is_array()).map(|space| {
            match space {
                "hsl" | "hwb" => format!("{space}({a} {b}% {c}%)"),
                "lab" | "lch" | "oklab" | "oklch" => format!("{space}({a} {b} {c})"),
                _ => format!("color({space} {a} {b} {c})"),
            }
        });
    let color =
        css.and_then(|css| color::parse(&css)).or_else(|| color::parse(value["hex"].as_str()?))?;
    Some(color.faded(value["alpha"].as_f64().unwrap_or(1.0)))
}
