//! Divides a text's look between its layer's fields, its `levels` and its markup, so that the markup says little.

use easel_document::{
    Field,
    notation::{
        color::Rgba,
        markup::{self, Align, LEVEL_INDENT, Levels, ListItem, ParagraphStyle, RunStyle},
    },
};

use super::{
    paragraphs::{LEVELS, Paragraph, SLIDE_NUMBER},
    properties::{Marker, RunLook, SINGLE_SPACING, TextStyles},
};
use crate::read::row::Row;

/// A placeholder's deeper levels are seldom used, and would lengthen every read of it.
const LIST_LEVELS: usize = 5;
/// In font sizes. It is nearly the same in all of the stand-in fonts.
const MIDDLE_TO_BASELINE: f64 = 0.345;

/// What a layer says for all of its text.
#[derive(Debug, Clone)]
pub(in crate::read) struct TextLook {
    run: RunLook,
    align: Align,
    line_height: f64,
    levels: Levels,
    /// PowerPoint's level of the outermost list. In many templates the first level has no marker.
    first_list_level: usize,
}

impl TextLook {
    /// For a placeholder, from its list styles.
    pub fn of_placeholder(styles: &TextStyles) -> Self {
        let levels: Vec<_> = (0..LEVELS).map(|level| styles.plain_paragraph(level)).collect();
        let mut look = Self::like(&levels[0], levels[0].runs[0].1.clone());
        let mut plain = levels[0].clone();
        if plain.look.marker.take().is_some() {
            (plain.look.indent, plain.look.first) = (0.0, 0.0);
        }
        look.first_list_level = levels.iter().position(|it| it.look.marker.is_some()).unwrap_or(0);
        let lists = levels.iter().skip(look.first_list_level).take(LIST_LEVELS);
        let lists = lists.take_while(|it| it.look.marker.is_some());
        let style = |it| look.paragraph_style(it, &ParagraphStyle::default());
        look.levels = Levels { plain: style(&plain), lists: lists.map(style).collect() };
        look
    }

    /// For a text by itself, from the words that it has most of. There is at least one paragraph.
    pub fn of_text(paragraphs: &[Paragraph]) -> Self {
        let runs = paragraphs.iter().flat_map(|it| it.runs.iter().map(move |run| (it, run)));
        let weight = |(words, look): &(String, RunLook)| {
            (!words.trim().is_empty(), look.link.is_none(), look.weight < 700, words.len())
        };
        let (paragraph, (_, run)) = runs
            .rev()
            .max_by_key(|(_, run)| weight(run))
            .unwrap_or((&paragraphs[0], &paragraphs[0].runs[0]));
        let mut look = Self::like(paragraph, run.clone()).fitted_to(paragraphs);
        let style = |it: &Paragraph| ParagraphStyle {
            align: None,
            size: None,
            color: None,
            ..look.paragraph_style(it, &ParagraphStyle::default())
        };
        let (items, plain): (Vec<_>, Vec<_>) =
            paragraphs.iter().partition(|it| it.look.marker.is_some());
        let count = items.iter().map(|it| it.look.level + 1).max().unwrap_or(0);
        let at = |level| items.iter().find(|it| it.look.level >= level).map(|it| style(it));
        let plain = plain.into_iter().find(|it| !it.is_blank()).map(style).unwrap_or_default();
        look.levels = Levels { plain, lists: (0..count).filter_map(at).collect() };
        look
    }

    fn like(paragraph: &Paragraph, run: RunLook) -> Self {
        let (align, line_height) = (paragraph.look.align, paragraph.look.line_height);
        Self { run, align, line_height, levels: Levels::default(), first_list_level: 0 }
    }

    /// Takes on what all of the words have in common.
    pub fn fitted_to(mut self, paragraphs: &[Paragraph]) -> Self {
        let worded = || paragraphs.iter().filter(|it| !it.is_blank());
        let runs = || {
            let runs = worded().flat_map(|it| &it.runs);
            runs.filter(|(words, _)| !words.trim().is_empty()).map(|(_, look)| look)
        };
        if runs().next().is_none() {
            return self;
        }
        let sizes = worded().flat_map(|paragraph| {
            let share = self.level_of(paragraph).size.unwrap_or(100.0) / 100.0;
            paragraph.runs.iter().map(move |(_, look)| (look.size / share * 100.0).round() / 100.0)
        });
        let size = shared(sizes);
        let run = &mut self.run;
        run.size = size.unwrap_or(run.size);
        run.font = shared(runs().map(|it| &it.font)).unwrap_or(&run.font).clone();
        let unlinked = runs().filter(|it| it.link.is_none());
        run.color = shared(unlinked.map(|it| it.color)).unwrap_or(run.color);
        run.weight = shared(runs().map(|it| it.weight)).unwrap_or(run.weight);
        run.tracking = shared(runs().map(|it| it.tracking)).unwrap_or(run.tracking);
        // A run cannot undo these two.
        run.is_italic = runs().all(|it| it.is_italic);
        run.is_uppercase = runs().all(|it| it.is_uppercase);
        self.align = shared(worded().map(|it| it.look.align)).unwrap_or(self.align);
        let line_height = shared(worded().map(|it| it.look.line_height));
        self.line_height = line_height.unwrap_or(self.line_height);
        self
    }

    /// A table's look, with what one of its cells may have of its own. There is at least one paragraph.
    pub fn for_cell(&self, paragraphs: &[Paragraph]) -> Self {
        let (own, mut look) = (Self::of_text(paragraphs), self.clone());
        let RunLook { size, color, weight, .. } = own.run;
        look.run = RunLook { size, color, weight, ..look.run };
        Self { align: own.align, ..look }
    }

    /// Smaller by the share that PowerPoint found to fit.
    pub fn scaled(mut self, scale: f64) -> Self {
        self.run.size *= scale;
        self
    }

    pub fn write_to(&self, row: &mut Row) {
        row.set_color(Field::Fg, self.run.color);
        row.set(Field::Font, self.run.font.as_str());
        row.set(Field::FontSize, self.size());
        row.set(Field::Weight, self.run.weight.to_string());
        row.set(Field::Align, self.align.name());
        row.set(Field::LineHeight, self.line_height);
        row.set_unless_default(Field::Italic, self.run.is_italic);
        row.set_unless_default(Field::Uppercase, self.run.is_uppercase);
        row.set_unless_default(Field::Tracking, self.run.tracking);
        row.set_unless_default(Field::Levels, self.levels.source());
    }

    /// How much lower office programs set the lines. They put most of a line's spare height above the
    /// letters, and Easel shares it out evenly.
    pub fn drop(&self) -> f64 {
        let spacing = self.line_height;
        let baseline = if spacing < SINGLE_SPACING { 0.8 * spacing } else { spacing - 0.2 };
        (baseline - spacing / 2.0 - MIDDLE_TO_BASELINE) * self.size()
    }

    fn size(&self) -> f64 {
        self.run.size.max(4.0)
    }

    pub fn markup(&self, paragraphs: &[Paragraph]) -> String {
        let lines: Vec<_> = paragraphs.iter().map(|it| self.paragraph(it)).collect();
        // In a run, a field's braces are escaped.
        let with_fields = |line: &markup::Paragraph| {
            let source = markup::write(std::slice::from_ref(line));
            let is_in_run = |span: &markup::Span| {
                let style = RunStyle { bold: false, italic: false, ..span.style.clone() };
                line.text[span.range.clone()].contains(SLIDE_NUMBER) && style != RunStyle::default()
            };
            let field = if line.spans.iter().any(is_in_run) { "\\{=slide\\}" } else { "{=slide}" };
            // A word joiner keeps typed words from being read as a field.
            source.replace("{=", "{\u{2060}=").replace(SLIDE_NUMBER, field)
        };
        lines.iter().map(with_fields).collect::<Vec<_>>().join("\n")
    }

    fn list_item(&self, paragraph: &Paragraph) -> Option<ListItem> {
        paragraph.look.marker.as_ref().map(|_| ListItem {
            indent: LEVEL_INDENT * paragraph.look.level.saturating_sub(self.first_list_level),
            number: paragraph.number.map(|number| number.min(999).to_string()),
        })
    }

    fn level_of(&self, paragraph: &Paragraph) -> &ParagraphStyle {
        self.levels.of(&ParagraphStyle { list: self.list_item(paragraph), ..Default::default() })
    }

    fn paragraph(&self, paragraph: &Paragraph) -> markup::Paragraph {
        let level = self.level_of(paragraph);
        let own = self.paragraph_style(paragraph, level);
        let size = self.size() * own.size.or(level.size).unwrap_or(100.0) / 100.0;
        let color = own.color.clone().or(level.color.clone());
        let color = color.unwrap_or_else(|| self.run.color.to_hex());
        let style = ParagraphStyle { list: self.list_item(paragraph), ..own };
        let mut written = markup::Paragraph { style, ..Default::default() };
        for (words, look) in &paragraph.runs {
            let bolder =
                RunStyle { bold: true, ..RunStyle::default() }.weight_over(self.run.weight);
            let weight = Some(look.weight).filter(|own| *own != self.run.weight);
            let style = RunStyle {
                bold: weight == Some(bolder),
                weight: weight.filter(|own| *own != bolder),
                italic: look.is_italic && !self.run.is_italic,
                underline: look.is_underlined,
                strike: look.is_struck,
                color: Some(look.color.to_hex()).filter(|own| *own != color),
                font: Some(look.font.clone()).filter(|own| *own != self.run.font),
                size: departure(look.size, size),
                position: look.position,
                link: look.link.clone(),
            };
            match look.is_uppercase && !self.run.is_uppercase {
                true => written.push(&words.to_uppercase(), &style),
                false => written.push(words, &style),
            }
        }
        written
    }

    /// What the paragraph must state, over the layer's fields and `level`.
    fn paragraph_style(&self, paragraph: &Paragraph, level: &ParagraphStyle) -> ParagraphStyle {
        let (look, runs) = (&paragraph.look, || paragraph.runs.iter().map(|(_, look)| look));
        let length = |own: f64, inherited: Option<f64>| departure(own, inherited.unwrap_or(0.0));
        let size = shared(runs().map(|it| it.size)).map(|size| 100.0 * size / self.size());
        let inherited_color = level.color.clone().unwrap_or_else(|| self.run.color.to_hex());
        let is_empty_line = paragraph.is_blank() && !self.levels.lists.is_empty();
        let color = shared(runs().map(|it| it.color)).filter(|_| !is_empty_line).map(Rgba::to_hex);
        let mut style = ParagraphStyle {
            align: Some(look.align).filter(|it| *it != level.align.unwrap_or(self.align)),
            before: length(look.before, level.before),
            after: length(look.after, level.after),
            line_height: Some(look.line_height)
                .filter(|it| (it - level.line_height.unwrap_or(self.line_height)).abs() > 0.006),
            indent: length(look.indent, level.indent),
            first: length(look.first, level.first),
            size: size.and_then(|it| departure(it.clamp(1.0, 1000.0), level.size.unwrap_or(100.0))),
            color: color.filter(|it| *it != inherited_color),
            ..ParagraphStyle::default()
        };
        let Some(marker) = &look.marker else { return style };
        if level.indent.is_none() {
            // Without one, Easel would indent the item in its own way.
            style.indent = Some(look.indent);
        }
        let stated = |own: String, inherited: &Option<String>, default: &str| {
            Some(own).filter(|own| own != inherited.as_deref().unwrap_or(default))
        };
        match marker {
            Marker::Bullet(sign) => style.bullet = stated(sign.to_string(), &level.bullet, "•"),
            Marker::Number(pattern, _) => {
                style.numbering = stated((*pattern).to_owned(), &level.numbering, "1.");
            }
        }
        style.marker_size = departure(look.marker_size, level.marker_size.unwrap_or(100.0));
        let color = look.marker_color.unwrap_or(paragraph.runs[0].1.color).to_hex();
        let of_words = style.color.as_ref().unwrap_or(&inherited_color);
        style.marker_color = stated(color, &level.marker_color, of_words);
        style
    }
}

/// `own`, unless it is as good as what would be inherited.
fn departure(own: f64, inherited: f64) -> Option<f64> {
    ((own - inherited).abs() > 0.05).then_some(own)
}

/// The value that all have.
fn shared<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}
