//! The paragraphs and runs of a text body, each with all of its look.

use easel_document::notation::markup::LINE_BREAK;
use ooxml_drawingml::SymbolFont;

use super::properties::{Chain, MARKERS, Marker, ParagraphLook, RunLook, TextStyles};
use crate::read::xml::Element;

pub(super) const LEVELS: usize = 9;
/// Stands for the slide's number until the markup is written. XML cannot hold it.
pub(super) const SLIDE_NUMBER: char = '\u{ffff}';
const DEFAULT_TAB: f64 = 914_400.0;

#[derive(Debug, Clone)]
pub(in crate::read) struct Paragraph {
    pub look: ParagraphLook,
    /// Never empty: a paragraph without words has one run, for the height of its line.
    pub runs: Vec<(String, RunLook)>,
    /// Its place in a numbered list.
    pub number: Option<u32>,
}

impl Paragraph {
    pub fn is_blank(&self) -> bool {
        self.runs.iter().all(|(words, _)| words.trim().is_empty())
    }
}

impl<'a> TextStyles<'a> {
    pub fn paragraphs(&self, body: &'a Element) -> Vec<Paragraph> {
        let mut paragraphs: Vec<_> = body.all("p").map(|it| self.paragraph(it)).collect();
        number(&mut paragraphs);
        let runs = paragraphs.iter().flat_map(|it| &it.runs).filter(|it| !it.0.trim().is_empty());
        let mut trackings = runs.map(|(_, look)| look.tracking);
        if trackings.next().is_some_and(|first| trackings.any(|it| (it - first).abs() > 0.5)) {
            self.style.note("Words with different letter spacing now have the same.");
        }
        paragraphs
    }

    /// A paragraph of this level that states nothing.
    pub fn plain_paragraph(&self, level: usize) -> Paragraph {
        let chain = self.chain(level, None);
        let run = self.run_look(&chain.of_run(None));
        let look = self.paragraph_look(&chain, level, run.size);
        Paragraph { look, runs: vec![(String::new(), run)], number: None }
    }

    fn paragraph(&self, element: &'a Element) -> Paragraph {
        let own = element.child("pPr");
        let level = (own.and_then(|it| it.number("lvl")).unwrap_or(0.0) as usize).min(LEVELS - 1);
        let chain = self.chain(level, own);
        let mut runs: Vec<_> = element.children().filter_map(|it| self.run(it, &chain)).collect();
        let is_empty = runs.is_empty();
        if is_empty {
            runs.push((String::new(), self.run_look(&chain.of_run(element.child("endParaRPr")))));
        }
        let size = runs.iter().map(|(_, look)| look.size).fold(1.0, f64::max);
        let mut look = self.paragraph_look(&chain, level, size);
        look.marker.take_if(|_| is_empty);
        if look.marker.is_none() {
            // LibreOffice gives each tab a run of its own.
            for (words, _) in &mut runs {
                self.indent_by_tabs(words, &mut look, &chain);
                if !words.is_empty() {
                    break;
                }
            }
        } else if chain.one_of(&MARKERS).is_some_and(|it| it.name() == "buBlip") {
            self.style.note("Picture bullets are drawn as dots.");
        }
        let words: String = runs.iter().map(|(words, _)| words.as_str()).collect();
        if words.trim_end().contains('\t') {
            self.style.note("Tabs within a line are drawn as spaces.");
        }
        Paragraph { look, runs, number: None }
    }

    /// Easel has no tab stops, but tabs that start a paragraph do what an indent does.
    fn indent_by_tabs(&self, words: &mut String, look: &mut ParagraphLook, chain: &Chain) {
        let count = words.len() - words.trim_start_matches('\t').len();
        let step = chain.find(|it| it.length("defTabSz")).filter(|it| *it > 0.0);
        let step = self.style.px(step.unwrap_or(DEFAULT_TAB));
        let listed = chain.one_of(&["tabLst"]).into_iter().flat_map(Element::children).take(32);
        let stops = listed.filter_map(|it| Some(self.style.px(it.length("pos")?)));
        let stops: Vec<f64> = stops.chain([look.indent]).collect();
        for _ in words.drain(..count) {
            let pen = look.indent + look.first + 0.01;
            let stop = stops.iter().copied().filter(|stop| *stop > pen).reduce(f64::min);
            look.first = stop.unwrap_or((pen / step).ceil() * step) - look.indent;
        }
    }

    fn run(&self, element: &'a Element, paragraph: &Chain<'a>) -> Option<(String, RunLook)> {
        let stated = || element.child("t").map(|it| unescaped(it.text()));
        let words = match (element.name(), element.attr("type")) {
            ("br", _) => LINE_BREAK.to_string(),
            ("fld", Some("slidenum")) => SLIDE_NUMBER.to_string(),
            ("r" | "fld", _) => stated().filter(|words| !words.is_empty())?,
            ("m", _) => {
                self.style.note("An equation is written as plain text.");
                element.descendants().filter(|it| it.name() == "t").map(Element::text).collect()
            }
            _ => return None,
        };
        let chain = paragraph.of_run(element.child("rPr"));
        self.note_losses(element, &chain);
        let mut look = self.run_look(&chain);
        let symbols = |name| SymbolFont::named(chain.one_of(&[name])?.attr("typeface")?);
        let (for_all, for_private) = (symbols("latin"), symbols("sym"));
        if for_all.is_some() {
            look.font = self.style.font("+mn-lt").unwrap_or(look.font);
        }
        let drawn = |letter: char| {
            let font = for_private.filter(|_| ('\u{f020}'..='\u{f0ff}').contains(&letter));
            font.or(for_all).and_then(|font| font.substitute(letter)).unwrap_or(letter)
        };
        let shown: String = words.chars().map(drawn).collect();
        if shown != words {
            self.style
                .note("Symbols from Wingdings or Webdings were replaced by similar characters.");
        }
        Some((shown, look))
    }

    fn note_losses(&self, run: &Element, chain: &Chain) {
        let own = |path| run.child("rPr").and_then(|it| it.at(path)).is_some();
        let is_date = run.attr("type").is_some_and(|it| it.starts_with("datetime"));
        let is_on_slide =
            || self.style.source.slide_ids.iter().any(|it| it == self.style.artboard_id);
        let losses = [
            (own("highlight"), "The highlight behind some words was left out."),
            (
                own("gradFill") || own("blipFill"),
                "Text with a gradient or a picture is drawn in one colour.",
            ),
            (own("ln/solidFill"), "The outline of some letters was left out."),
            (chain.attr("cap") == Some("small"), "Small capitals are drawn as capitals."),
            (is_date && is_on_slide(), "A date that updated itself is now fixed text."),
        ];
        losses.into_iter().filter(|it| it.0).for_each(|it| self.style.note(it.1));
    }
}

/// Some programs write a control character as `_x000B_`.
fn unescaped(text: &str) -> String {
    text.replace("_x000B_", &LINE_BREAK.to_string())
        .replace("_x000D_", "")
        .replace(SLIDE_NUMBER, "")
}

/// A list goes on past deeper and empty paragraphs, and starts again after any other.
fn number(paragraphs: &mut [Paragraph]) {
    let mut lists: [Option<(Marker, u32)>; LEVELS] = Default::default();
    for paragraph in paragraphs.iter_mut().filter(|it| !it.is_blank() || it.look.marker.is_some()) {
        let ParagraphLook { level, ref marker, .. } = paragraph.look;
        paragraph.number = match (marker, &lists[level]) {
            (Some(own), Some((last, number))) if own == last => Some(number.saturating_add(1)),
            (Some(Marker::Number(_, first)), _) => Some(*first),
            _ => None,
        };
        lists[level] = marker.clone().zip(paragraph.number);
        lists[level + 1..].fill(None);
    }
}
