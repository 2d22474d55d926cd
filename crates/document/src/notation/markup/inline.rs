//! The markup within a paragraph: emphasis, runs, links and escapes.

use std::ops::Range;

use super::{Paragraph, RunStyle, attributes, emphasis::Mark};

/// `escaped` is where a character stands that backslashes keep from being markup of the paragraph's own.
pub(super) fn read(line: &str, escaped: Option<usize>) -> Paragraph {
    let reader = Reader::of(line, escaped);
    let mut paragraph = Paragraph::default();
    let (mut run, mut link, mut is_bold, mut is_italic) = (RunStyle::default(), None, false, false);
    for token in reader.tokens {
        match token {
            Token::Text(text) => {
                let style = RunStyle {
                    bold: run.bold || is_bold,
                    italic: run.italic || is_italic,
                    underline: run.underline || link.is_some(),
                    link: run.link.as_deref().or(link).map(str::to_owned),
                    ..run.clone()
                };
                paragraph.push(text, &style);
            }
            Token::Toggle(Mark::Stars) => is_bold = !is_bold,
            Token::Toggle(_) => is_italic = !is_italic,
            Token::Run(style) => run = *style,
            Token::Link(address) => link = address,
        }
    }
    paragraph
}

/// Where the attributes of each run stand.
pub(super) fn run_attributes(line: &str) -> Vec<Range<usize>> {
    Reader::of(line, None).run_attributes
}

/// Whether a run or a link starts the line.
pub(super) fn opens_markup(line: &str) -> bool {
    Reader::new(line, None).is_markup(0)
}

enum Token<'a> {
    Text(&'a str),
    Toggle(Mark),
    Run(Box<RunStyle>),
    Link(Option<&'a str>),
}

#[derive(Clone, Copy)]
struct RunEnd {
    at: usize,
    has_escapes: bool,
}

#[derive(Clone, Copy)]
struct Link<'a> {
    address: &'a str,
    words_end: usize,
    end: usize,
}

struct Reader<'a> {
    line: &'a str,
    escaped: Option<usize>,
    tokens: Vec<Token<'a>>,
    /// For each mark, the token that waits for a partner.
    open: [Option<usize>; 3],
    run: Option<RunEnd>,
    link: Option<Link<'a>>,
    run_attributes: Vec<Range<usize>>,
}

/// Each method that takes `at` reads from there, and returns where to go on.
impl<'a> Reader<'a> {
    fn new(line: &'a str, escaped: Option<usize>) -> Self {
        let (tokens, run_attributes) = (Vec::new(), Vec::new());
        Reader { line, escaped, tokens, open: [None; 3], run: None, link: None, run_attributes }
    }

    fn of(line: &'a str, escaped: Option<usize>) -> Self {
        let mut reader = Reader::new(line, escaped);
        let mut at = 0;
        while at < line.len() {
            at = reader.next(at);
        }
        reader
    }

    fn next(&mut self, at: usize) -> usize {
        let rest = &self.line[at..];
        let (token, end) = match rest.as_bytes() {
            [b'\\', ..] => return self.backslashes(at),
            [b'*', b'*', ..] => return self.emphasis(at, Mark::Stars),
            [b'*', ..] => return self.emphasis(at, Mark::Star),
            [b'_', ..] => return self.emphasis(at, Mark::Underscore),
            _ if self.run.is_none()
                && let Some((style, start)) = self.run_start(at)
                && let Some(end) = self.run_end(start) =>
            {
                self.run = Some(end);
                self.run_attributes.push(at + 1..start - 1);
                (Token::Run(Box::new(style)), start)
            }
            _ if self.run.take_if(|run| run.at == at).is_some() => {
                (Token::Run(Box::default()), at + 1)
            }
            _ if let Some(link) = self.link_at(at) => {
                self.link = Some(link);
                (Token::Link(Some(link.address)), at + 1)
            }
            _ if let Some(link) = self.link.take_if(|link| link.words_end == at) => {
                (Token::Link(None), link.end)
            }
            [_, after @ ..] => {
                let plain = after.iter().take_while(|byte| !b"\\*_{}[]".contains(byte)).count();
                (Token::Text(&rest[..=plain]), at + 1 + plain)
            }
            [] => return at,
        };
        self.tokens.push(token);
        end
    }

    /// Before markup, two backslashes stand for one, and an odd one makes the markup text.
    fn backslashes(&mut self, at: usize) -> usize {
        let count = self.line[at..].bytes().take_while(|byte| *byte == b'\\').count();
        let end = at + count;
        let is_escape = self.is_markup(end);
        let literal = if is_escape && count % 2 == 1 { self.char_at(end).len_utf8() } else { 0 };
        let kept = if is_escape { count / 2 } else { count };
        self.tokens.push(Token::Text(&self.line[end - kept..end + literal]));
        end + literal
    }

    /// A mark enters as text, and is replaced once its partner turns up.
    fn emphasis(&mut self, at: usize, mark: Mark) -> usize {
        let end = at + mark.source().len();
        let (before, after) = (self.line[..at].chars().last().unwrap_or(' '), self.char_at(end));
        let here = self.tokens.len();
        self.tokens.push(Token::Text(mark.source()));
        let open = &mut self.open[mark as usize];
        if let Some(start) = open.take_if(|at| *at + 1 < here && mark.can_close(after, before)) {
            self.tokens[start] = Token::Toggle(mark);
            self.tokens[here] = Token::Toggle(mark);
        } else if mark.can_open(before, after) {
            *open = Some(here);
        }
        end
    }
}

/// What stands at a place in the line.
impl<'a> Reader<'a> {
    fn char_at(&self, at: usize) -> char {
        self.line[at..].chars().next().unwrap_or(' ')
    }

    fn is_markup(&self, at: usize) -> bool {
        match (self.char_at(at), self.run) {
            ('*' | '_', _) => true,
            ('{' | '}', Some(run)) => run.has_escapes,
            _ => {
                self.escaped == Some(at)
                    || self.run_start(at).is_some()
                    || self.link_at(at).is_some()
            }
        }
    }

    /// The style of `{attributes|`, and where it ends.
    fn run_start(&self, at: usize) -> Option<(RunStyle, usize)> {
        let rest = self.line[at..].strip_prefix('{')?;
        let bar = rest.find(['{', '}', '|']).filter(|bar| rest[*bar..].starts_with('|'))?;
        Some((attributes::of_run(&rest[..bar])?, at + bar + 2))
    }

    /// Where a run's `}` is. A backslash before it is a backslash if no other `}` could close the run.
    fn run_end(&self, from: usize) -> Option<RunEnd> {
        let mut braces = self.line[from..].match_indices(['{', '}']).map(|(at, _)| from + at);
        let is_closing = |at: &usize| self.char_at(*at) == '}';
        let first = braces.clone().next().filter(is_closing);
        let backslashes = |at| self.line[..at].bytes().rev().take_while(|it| *it == b'\\').count();
        let bare = braces.find(|at| backslashes(*at) % 2 == 0).filter(is_closing);
        bare.or(first).map(|at| RunEnd { at, has_escapes: bare.is_some() })
    }

    /// `[words](address)`. The address may hold pairs of brackets, but not nested ones.
    fn link_at(&self, at: usize) -> Option<Link<'a>> {
        let rest = self.line[at..].strip_prefix('[')?;
        let words = rest.find(['[', ']']).filter(|length| *length > 0)?;
        let target = rest[words..].strip_prefix("](")?;
        let mut is_inside = false;
        let (length, last) = target.match_indices(['(', ')', '[', ']']).find(|(_, bracket)| {
            let is_paired = *bracket == if is_inside { ")" } else { "(" };
            is_inside = !is_inside;
            !is_paired
        })?;
        let (address, words_end) = (&target[..length], at + 1 + words);
        let link = Link { address, words_end, end: words_end + length + 3 };
        (last == ")" && attributes::is_address(address)).then_some(link)
    }
}
