//! Makes new inputs by damaging and crossing good ones.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "", " ", "\n", "\r\n", "\t", "\0", "\\", "\"", "*", "**", "_", "!", "-", ".", ",", "|", "{", "}", "[", "]", "(", ")", "#", "%", "<", "&",
    "0", "-0", "-1", "1e7", "1e38", "1e308", "-1e308", "1e-320", "NaN", "inf", "4294967296", "18446744073709551616",
    "é", "ß", "İ", "e\u{301}", "\u{200d}", "\u{202e}", "\u{2028}", "\u{feff}", "שלום", "مرحبا", "漢", "👩‍👩‍👧", "__proto__",
];

pub struct Mutator(StdRng);

impl Mutator {
    pub fn new(seed: u64) -> Self {
        Self(StdRng::seed_from_u64(seed))
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.random_bool(probability)
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        choices.choose(&mut self.0).unwrap()
    }

    fn span(&mut self, length: usize) -> std::ops::Range<usize> {
        let start = self.0.random_range(0..=length);
        start..self.0.random_range(start..=length.min(start + 12))
    }

    /// `others` lend their pieces.
    pub fn text(&mut self, text: &str, others: &[&str]) -> String {
        let mut letters: Vec<char> = text.chars().collect();
        for _ in 0..self.0.random_range(1..4) {
            let span = self.span(letters.len());
            let replacement: Vec<char> = match self.0.random_range(0..5) {
                0 => letters[span.clone()].repeat(*self.pick(&[2, 3, 40])),
                1 => {
                    let other: Vec<char> = self.pick(others).chars().collect();
                    other[self.span(other.len())].to_vec()
                }
                2 => self
                    .pick(FRAGMENTS)
                    .chars()
                    .chain(letters[span.clone()].iter().copied())
                    .collect(),
                _ => self.pick(FRAGMENTS).chars().collect(),
            };
            letters.splice(span, replacement);
        }
        letters.into_iter().collect()
    }

    /// One of `corpus`, with a few of its values changed, dropped, repeated or swapped for another's.
    pub fn json(&mut self, corpus: &[Value]) -> Value {
        let mut value = self.pick(corpus).clone();
        for _ in 0..self.0.random_range(1..3) {
            let mut donor = self.pick(corpus).clone();
            let graft = self.descend(&mut donor).take();
            let graft_text = graft.to_string();
            match (self.descend(&mut value), self.0.random_range(0..6)) {
                (node, 0) => *node = graft,
                (node, 1) => {
                    *node = self
                        .pick(&[
                            json!(null),
                            json!(true),
                            json!([]),
                            json!({}),
                            json!(""),
                            json!([[]]),
                            json!(node.to_string()),
                        ])
                        .clone()
                }
                (Value::String(text), _) => *text = self.text(text, &[&graft_text]),
                (node @ Value::Number(_), _) => *node = self.number(),
                (Value::Array(items), _) if !items.is_empty() => {
                    items.push(self.pick(items).clone())
                }
                (Value::Object(members), 2) => members.retain(|_, _| self.chance(0.8)),
                (Value::Object(members), _) => members.extend(
                    graft
                        .as_object()
                        .cloned()
                        .unwrap_or_default()
                        .into_iter()
                        .filter(|_| self.chance(0.4)),
                ),
                _ => {}
            }
        }
        value
    }

    fn number(&mut self) -> Value {
        match self.0.random_range(0..4) {
            0 => self.0.random_range(-3..300).into(),
            1 => (*self.pick(&[u64::from(u32::MAX), i64::MAX as u64, u64::MAX])).into(),
            _ => (*self.pick(&[
                0.0,
                -0.0,
                0.5,
                -1.0,
                1e-9,
                5e-324,
                9_999_999.0,
                -1e7,
                1e15,
                f64::MAX,
            ]))
            .into(),
        }
    }

    fn descend<'a>(&mut self, node: &'a mut Value) -> &'a mut Value {
        let children = node
            .as_array()
            .map(Vec::len)
            .or(node.as_object().map(serde_json::Map::len))
            .unwrap_or(0);
        if children == 0 || self.chance(0.15) {
            return node;
        }
        let index = self.0.random_range(0..children);
        match node {
            Value::Array(items) => self.descend(&mut items[index]),
            Value::Object(members) => self.descend(members.values_mut().nth(index).unwrap()),
            leaf => leaf,
        }
    }
}
