//! Text layout: the one place where lines are broken. Layouts are cached by what they were made from.

mod addresses;
mod glyphs;
mod indents;
mod shaping;
mod shown;
mod typeset;

use std::{
    ops::Range,
    sync::{Arc, LazyLock},
};

pub(crate) use easel_document::notation::markup::Align;
use kurbo::Rect;
use parley::FontData;
use quick_cache::{Weighter, sync::Cache};

pub(crate) use self::{
    addresses::Address,
    glyphs::{GlyphShape, Ink, InstanceKey},
};
use crate::Fonts;

/// Holds a full document with a sentence in every layer. One that does not fit is laid out anew for each pass over it.
const CACHE_BYTES: u64 = 4096 * easel_document::MAX_LAYERS as u64;
const MIN_FIT: f32 = 0.08;
const FIT_STEPS: usize = 8;

/// Everything that decides where glyphs go. Colours are left out, so recolouring costs no layout.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct TextSpec {
    pub text: String,
    pub is_plain: bool,
    pub is_italic: bool,
    pub is_uppercase: bool,
    /// As the layer's field has them.
    pub levels: String,
    pub family: String,
    /// Each font that a run names, with its family.
    pub run_families: Vec<(String, String)>,
    pub size: Exact,
    pub weight: u16,
    pub line_height: Exact,
    pub tracking: Exact,
    pub ligatures: bool,
    pub alternates: bool,
    pub is_rtl: Option<bool>,
    pub align: Align,
    pub width: Exact,
    /// The height to shrink into.
    pub fit: Option<Exact>,
    /// Whether addresses in the text become links. A layer's own link takes their place.
    pub links_addresses: bool,
}

/// A number that can be part of a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Exact(u32);

impl Exact {
    pub fn new(number: f64) -> Self {
        Self((number as f32).to_bits())
    }

    fn get(self) -> f32 {
        f32::from_bits(self.0)
    }
}

/// Lines of glyphs, from the top left of the space that the text was given.
#[derive(Debug, Default)]
pub(crate) struct TextLayout {
    /// The smallest font size, after fitting. Raised and lowered letters count as the words beside them do.
    pub size: f64,
    /// By which it was shrunk to fit.
    pub scale: f32,
    /// Of the longest line, with the spaces at its end.
    pub width: f64,
    pub lines: Vec<Line>,
    /// Characters that no font has.
    pub missing: Vec<char>,
    pub addresses: Vec<Address>,
    /// The first word that is too long for a line.
    pub broken_word: Option<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Line {
    pub top: f64,
    pub height: f64,
    pub baseline: f32,
    pub runs: Vec<Run>,
    /// By offset.
    pub carets: Vec<Caret>,
}

/// The place before a letter, or at the end of a line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Caret {
    /// In UTF-16 units of the words, without markup or list markers.
    pub offset: u32,
    pub x: f32,
    /// From `x` to the letter's other edge, so negative for one that is written from right to left.
    pub advance: f32,
}

/// Glyphs of one face and one style, from left to right.
#[derive(Debug, Clone)]
pub(crate) struct Run {
    pub font: Instance,
    pub size: f32,
    pub x: f32,
    pub baseline: f32,
    pub text: String,
    pub glyphs: Vec<Glyph>,
    /// A colour from the markup, as it was written.
    pub color: Option<String>,
    /// Underline and strike-through.
    pub rules: Vec<Rect>,
    /// The box around the glyphs' outlines, unless they are all blank.
    pub ink: Option<Rect>,
    /// Set when a browser can be trusted to shape `text` into these very glyphs.
    pub web_font: Option<WebFont>,
}

#[derive(Debug, Clone)]
pub(crate) struct WebFont {
    pub key: String,
    pub tracking: f32,
}

/// A font at one point of its design space.
#[derive(Debug, Clone)]
pub(crate) struct Instance {
    pub data: FontData,
    pub variations: Vec<([u8; 4], f32)>,
    /// How far the top leans to the right, for a family without italics.
    pub slant: f32,
}

#[derive(Debug, Clone)]
pub(crate) struct Glyph {
    pub id: u32,
    /// From the start of the run's baseline.
    pub x: f32,
    pub y: f32,
    pub advance: f32,
    /// The part of the run's text that it stands for.
    pub text: Range<u32>,
}

impl TextLayout {
    /// Runs that have their places already, to be painted and no more.
    pub fn of_runs(runs: Vec<Run>) -> Self {
        Self { lines: vec![Line { runs, ..Line::default() }], ..Self::default() }
    }

    pub fn height(&self) -> f64 {
        self.lines.last().map_or(0.0, |line| line.top + line.height)
    }

    /// The width of the widest stretch between spaces. Scripts that have no spaces may break anywhere.
    pub fn longest_word(&self) -> f64 {
        let (mut longest, mut word) = (0f32, 0.0);
        for line in &self.lines {
            for (run, glyph) in
                line.runs.iter().flat_map(|run| run.glyphs.iter().map(move |it| (run, it)))
            {
                let letters = run.text.get(glyph.text.start as usize..).unwrap_or_default();
                let is_break = letters.starts_with(
                    |it| matches!(it, ' ' | '\u{e00}'..='\u{eff}' | '\u{2e80}'..='\u{9fff}'),
                );
                word = if is_break { 0.0 } else { word + glyph.advance };
                longest = longest.max(word);
            }
            word = 0.0;
        }
        longest.into()
    }

    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.lines.iter().flat_map(|line| &line.runs)
    }

    pub fn ink(&self) -> Option<Rect> {
        self.runs().filter_map(|run| run.ink).reduce(|a, b| a.union(b))
    }
}

#[derive(Clone)]
struct ApproximateBytes;

impl Weighter<(u64, TextSpec), Arc<TextLayout>> for ApproximateBytes {
    fn weight(&self, (_, spec): &(u64, TextSpec), layout: &Arc<TextLayout>) -> u64 {
        (400 + 44 * spec.text.len() + 300 * layout.lines.len()) as u64
    }
}

type Layouts = Cache<(u64, TextSpec), Arc<TextLayout>, ApproximateBytes>;

pub(crate) fn layout(spec: TextSpec, fonts: &Fonts) -> Arc<TextLayout> {
    static LAYOUTS: LazyLock<Layouts> =
        LazyLock::new(|| Cache::with_weighter(1024, CACHE_BYTES, ApproximateBytes));
    let key = (fonts.id(), spec);
    LAYOUTS.get(&key).unwrap_or_else(|| {
        let layout = Arc::new(fitted(&key.1, fonts));
        LAYOUTS.insert(key, layout.clone());
        layout
    })
}

/// The largest size at which the text fits with its words whole.
fn fitted(spec: &TextSpec, fonts: &Fonts) -> TextLayout {
    let stacks = shaping::Stacks::new(spec, fonts);
    let at = |scale: f32| typeset::typeset(spec, scale, &stacks, fonts);
    let full = at(1.0);
    let Some(height) = spec.fit else { return full };
    let fits = |layout: &TextLayout| {
        layout.height() <= f64::from(height.get()) && layout.broken_word.is_none()
    };
    if fits(&full) {
        return full;
    }
    let (mut best, mut fitting, mut too_large) = (at(MIN_FIT), MIN_FIT, 1.0);
    for _ in 0..if fits(&best) { FIT_STEPS } else { 0 } {
        let scale = (fitting + too_large) / 2.0;
        match at(scale) {
            layout if fits(&layout) => (best, fitting) = (layout, scale),
            _ => too_large = scale,
        }
    }
    best
}
