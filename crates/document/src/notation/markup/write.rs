//! Writes paragraphs as markup that reads back as the same paragraphs.

use super::{LINE_BREAK, Paragraph, RunStyle, attributes, inline, read_line, split_number};

/// An attribute that markup cannot hold is left out.
pub fn write(paragraphs: &[Paragraph]) -> String {
    paragraphs.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The plainest spelling that means the paragraph.
fn line(paragraph: &Paragraph) -> String {
    let runs = stored_runs(paragraph);
    let exact = with_start(paragraph, &exact_words(&runs));
    let plain = with_start(paragraph, &runs.iter().map(plain_run).collect::<String>());
    if read_line(&plain) == read_line(&exact) { plain } else { exact }
}

type Run = (String, RunStyle);

fn stored_runs(paragraph: &Paragraph) -> Vec<Run> {
    let mut stored = Paragraph::default();
    for span in &paragraph.spans {
        let words = paragraph.text[span.range.clone()].replace("\r\n", "\n");
        let words = words.replace(['\n', '\r'], &LINE_BREAK.to_string());
        let style = attributes::of_run(&attributes::to_run(&span.style));
        stored.push(&words, &style.unwrap_or_default());
    }
    stored.spans.into_iter().map(|span| (stored.text[span.range].to_owned(), span.style)).collect()
}

/// With `**`, `*` and `[words](address)`, which agents know best, and with no escapes.
fn plain_run((words, style): &Run) -> String {
    let link = style.link.as_ref().filter(|_| style.underline);
    let mut rest = RunStyle { bold: false, italic: false, ..style.clone() };
    if link.is_some() {
        (rest.link, rest.underline) = (None, false);
    }
    let run = match attributes::to_run(&rest) {
        attributes if attributes.is_empty() => words.clone(),
        attributes => format!("{{{attributes}|{words}}}"),
    };
    let run = link.map_or(run.clone(), |address| format!("[{run}]({address})"));
    let marks = "*".repeat(2 * usize::from(style.bold) + usize::from(style.italic));
    format!("{marks}{run}{marks}")
}

/// Goes from the end, because what follows a character decides whether it would be markup.
fn exact_words(runs: &[Run]) -> String {
    let (mut line, mut is_before_markup) = (String::new(), false);
    for (words, style) in runs.iter().rev() {
        let attributes = attributes::to_run(style);
        let is_in_run = !attributes.is_empty();
        if is_in_run {
            line.insert(0, '}');
            is_before_markup = true;
        }
        let mut end = words.len();
        for (at, special) in words.rmatch_indices(['*', '_', '{', '}', '[', '\\']) {
            is_before_markup &= at + 1 == end;
            line.insert_str(0, &words[at..end]);
            is_before_markup = match special {
                "\\" => is_before_markup,
                "*" | "_" => true,
                "{" | "}" if is_in_run => true,
                _ => inline::opens_markup(&line),
            };
            if is_before_markup {
                line.insert(0, '\\');
            }
            end = at;
        }
        is_before_markup &= end == 0;
        line.insert_str(0, &words[..end]);
        if is_in_run {
            line.insert_str(0, &format!("{{{attributes}|"));
            is_before_markup = true;
        }
    }
    line
}

/// Puts the attributes and the list marker before the words, or escapes words that would be read as those.
fn with_start(paragraph: &Paragraph, words: &str) -> String {
    let head = match attributes::to_paragraph(&paragraph.style) {
        attributes if attributes.is_empty() => attributes,
        attributes => format!("{{:{attributes}}}"),
    };
    if let Some(item) = &paragraph.style.list {
        let marker = item.number.as_ref().map_or("-".to_owned(), |digits| format!("{digits}."));
        return format!("{head}{}{marker} {words}", " ".repeat(item.indent));
    }
    let is_star = split_number(words).2.trim_start_matches('\\').starts_with('*');
    let Some(at) = super::escaped_start(words, head.is_empty()).filter(|_| !is_star) else {
        return head + words;
    };
    let backslashes = at - words[..at].trim_end_matches('\\').len();
    format!("{head}{}{}{}", &words[..at], "\\".repeat(backslashes + 1), &words[at..])
}
