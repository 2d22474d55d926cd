//! Works out a token's value: follows its references, and does its sums.

use super::{
    super::tokens::reference,
    gather::{Token, Tokens, split_pointer},
};
use crate::refusal::{excerpt, quoted};
use serde_json::Value as Json;
use std::cell::Cell;

/// For one token. It ends a cycle, and references that double at each level.
const MAX_REFERENCES: usize = 200;
const MAX_TEXT_BYTES: usize = 1000;
const MAX_SUM_BYTES: usize = 120;
const TOO_LONG: &str = "its value is too long";

/// Why a value cannot be had, as the end of a sentence about its token.
pub(super) type Outcome<T> = Result<T, String>;

/// Reads the value of one token.
pub(super) struct Values<'a, 'b> {
    tokens: &'b Tokens<'a>,
    followed: Cell<usize>,
}

/// What a value refers to as a whole.
pub(super) enum Target<'a, 'b> {
    Token(&'b str, Token<'a>),
    Part(&'a Json),
}

impl<'a, 'b> Values<'a, 'b> {
    pub fn new(tokens: &'b Tokens<'a>) -> Self {
        Self { tokens, followed: Cell::new(0) }
    }

    pub fn references_followed(&self) -> usize {
        self.followed.get()
    }

    /// `None` for a value that is no `{alias}`, `$alias` or `$ref`.
    pub fn target(&self, value: &Json) -> Outcome<Option<Target<'a, 'b>>> {
        let text = value.as_str().or(value["$ref"].as_str()).unwrap_or_default();
        if text.len() > MAX_TEXT_BYTES {
            return Err(TOO_LONG.to_owned());
        }
        let text = text.trim();
        let alias = reference(text).or(text.strip_prefix('$'));
        let (name, part) = match (alias.filter(|it| !it.contains('{')), value["$ref"].as_str()) {
            (Some(name), _) => (name.to_owned(), String::new()),
            (None, Some(address)) => split_pointer(address),
            (None, None) => return Ok(None),
        };
        let (path, token) = self.token(&name)?;
        if part.is_empty() {
            return Ok(Some(Target::Token(path, token)));
        }
        let missing = || format!("it refers to {part} of {path}, which has no such part");
        Ok(Some(Target::Part(self.follow(token.value)?.pointer(&part).ok_or_else(missing)?)))
    }

    fn token(&self, name: &str) -> Outcome<(&'b str, Token<'a>)> {
        self.followed.set(self.followed.get() + 1);
        if self.followed.get() > MAX_REFERENCES {
            return Err("its references run in a cycle".to_owned());
        }
        let unknown = || format!("it refers to {{{}}}, which is not in the files", excerpt(name));
        self.tokens.find(name).ok_or_else(unknown)
    }

    /// The value at the end of a chain of references.
    pub fn follow<'c>(&self, value: &'c Json) -> Outcome<&'c Json>
    where
        'a: 'c,
    {
        match self.target(value)? {
            Some(Target::Token(_, token)) => self.follow(token.value),
            Some(Target::Part(part)) => self.follow(part),
            None => Ok(value),
        }
    }

    /// The first type that is stated along the token's aliases.
    pub fn ty(&self, token: Token<'a>) -> Option<&'a str> {
        token.ty.or_else(|| match self.target(token.value) {
            Ok(Some(Target::Token(_, next))) => self.ty(next),
            _ => None,
        })
    }

    /// The value as text, with each `{reference}` in it filled in.
    pub fn text(&self, value: &Json) -> Outcome<String> {
        let mut rest = match self.follow(value)? {
            Json::String(text) => text.trim(),
            Json::Number(number) => return Ok(number.to_string()),
            Json::Null => return Err("a value is missing".to_owned()),
            _ => return Err("a value is neither text nor a number".to_owned()),
        };
        let mut text = String::new();
        while text.len() + rest.len() <= MAX_TEXT_BYTES {
            let split = rest.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?)));
            let Some((before, (name, after))) = split else { return Ok(text + rest) };
            let (_, token) = self.token(name)?;
            text += before;
            text += &if self.ty(token) == Some("color") {
                self.color(token).map(|it| it.to_hex()).or_else(|_| self.text(token.value))?
            } else {
                self.text(token.value)?
            };
            rest = after;
        }
        Err(TOO_LONG.to_owned())
    }

    /// A number, a percentage, or a sum as Tokens Studio allows: `0.5 + 6 * {step}`.
    pub fn number(&self, value: &Json) -> Outcome<f64> {
        let text = self.text(value)?;
        let number = match text.strip_suffix('%') {
            Some(percent) => sum(percent).map(|it| it / 100.0),
            None => sum(&text),
        };
        number
            .filter(|it| it.is_finite())
            .ok_or_else(|| format!("{} is not a number", quoted(&text)))
    }
}

fn sum(text: &str) -> Option<f64> {
    let is_sum =
        text.len() <= MAX_SUM_BYTES && text.chars().all(|it| "0123456789.+-*/() ".contains(it));
    text.trim().parse().ok().or_else(|| {
        let environment = is_sum.then(minijinja::Environment::empty)?;
        let value = environment.compile_expression(text).ok()?.eval(()).ok()?;
        f64::try_from(value).ok()
    })
}
