//! A layer's `levels`: the paragraph attributes that its plain paragraphs and each level of its lists start from.

use super::{Paragraph, ParagraphStyle, attributes};
use crate::notation::NotationError;

/// Plain paragraphs, and PowerPoint's nine levels.
const MAX_LINES: usize = 10;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Levels {
    pub plain: ParagraphStyle,
    /// Deeper items take the last.
    pub lists: Vec<ParagraphStyle>,
}

impl Levels {
    /// One line for plain paragraphs, then one for each level.
    pub fn parse(source: &str) -> Result<Self, NotationError> {
        if source.lines().count() > MAX_LINES {
            return Err(NotationError::new(format!("levels has at most {MAX_LINES} lines")));
        }
        let style = |(index, line): (usize, &str)| match line.trim() {
            "" => Ok(ParagraphStyle::default()),
            _ => attributes::of_paragraph(line).ok_or_else(|| {
                NotationError::new(format!(
                    "line {} is not paragraph attributes, such as indent=40 first=-40 after=12",
                    index + 1
                ))
            }),
        };
        let mut styles = source.lines().enumerate().map(style);
        let plain = styles.next().transpose()?.unwrap_or_default();
        Ok(Self { plain, lists: styles.collect::<Result<_, _>>()? })
    }

    pub fn source(&self) -> String {
        let lines = [&self.plain].into_iter().chain(&self.lists).map(attributes::to_paragraph);
        lines.collect::<Vec<_>>().join("\n")
    }

    /// What a paragraph of this style starts from.
    pub fn of(&self, style: &ParagraphStyle) -> &ParagraphStyle {
        let level = style.list.as_ref().map(|item| item.level());
        level.and_then(|level| self.lists.get(level).or(self.lists.last())).unwrap_or(&self.plain)
    }

    /// Gives the paragraph the attributes that it does not state.
    pub fn apply(&self, paragraph: &mut Paragraph) {
        let own = std::mem::take(&mut paragraph.style);
        let level = self.of(&own).clone();
        paragraph.style = ParagraphStyle {
            align: own.align.or(level.align),
            before: own.before.or(level.before),
            after: own.after.or(level.after),
            line_height: own.line_height.or(level.line_height),
            indent: own.indent.or(level.indent),
            first: own.first.or(level.first),
            size: own.size.or(level.size),
            color: own.color.or(level.color),
            bullet: own.bullet.or(level.bullet),
            numbering: own.numbering.or(level.numbering),
            marker_size: own.marker_size.or(level.marker_size),
            marker_color: own.marker_color.or(level.marker_color),
            list: own.list,
        };
    }
}
