//! The layer that is being checked. Its markup is read, and its figure drawn, only if a check asks.

use std::cell::OnceCell;

use easel_document::{
    Field, Kind, Layer, Refusal,
    notation::markup::{self, Levels, Paragraph, RunStyle},
};

use crate::{Artwork, figure::is_figure, scene::TextBox};

pub(super) struct Subject<'a> {
    pub artwork: Artwork<'a>,
    pub layer: &'a Layer,
    pub text: Option<&'a TextBox>,
    /// The roles that its style gives, or why that cannot be used.
    pub style: Option<&'a Result<Vec<String>, Refusal>>,
    roles: OnceCell<Vec<String>>,
    paragraphs: OnceCell<Vec<Paragraph>>,
}

impl<'a> Subject<'a> {
    pub fn new(
        artwork: Artwork<'a>,
        layer: &'a Layer,
        text: Option<&'a TextBox>,
        style: Option<&'a Result<Vec<String>, Refusal>>,
    ) -> Self {
        Self { artwork, layer, text, style, roles: OnceCell::new(), paragraphs: OnceCell::new() }
    }

    /// What a rule may call the layer: its styles, its `role`, and `table` or `chart`.
    pub fn roles(&self) -> &[String] {
        self.roles.get_or_init(|| {
            let kind = is_figure(self.layer).then(|| self.layer.text(Field::Kind));
            let own = self.layer.reference(Field::Role).into_iter().chain(kind).map(str::to_owned);
            self.style.into_iter().flatten().flatten().cloned().chain(own).collect()
        })
    }

    /// The paragraphs that have words, of its text or of a table's cells, with what `levels` gives them.
    pub fn paragraphs(&self) -> &[Paragraph] {
        self.paragraphs.get_or_init(|| {
            let layer = self.layer;
            let read = if layer.flag(Field::PlainText) { markup::plain } else { markup::parse };
            let mut paragraphs = match layer.kind() {
                Kind::Table => {
                    layer.data().rows().iter().flatten().flat_map(|it| read(&it.source())).collect()
                }
                _ if self.text.is_some() => read(layer.shown_text()),
                _ => Vec::new(),
            };
            paragraphs.retain(|paragraph| !paragraph.text.trim().is_empty());
            let levels = Levels::parse(layer.text(Field::Levels)).unwrap_or_default();
            paragraphs.iter_mut().for_each(|paragraph| levels.apply(paragraph));
            paragraphs
        })
    }

    /// The style of each run that shows, with its paragraph.
    pub fn runs(&self) -> impl Iterator<Item = (&Paragraph, &RunStyle)> {
        self.paragraphs().iter().flat_map(|paragraph| {
            let spans = paragraph.spans.iter();
            let shown = spans.filter(|span| !paragraph.text[span.range.clone()].trim().is_empty());
            shown.map(move |span| (paragraph, &span.style))
        })
    }

    /// What `of` gives for each run's style. A chart's labels have no runs, and count as one plain one.
    pub fn of_runs<T>(&self, of: impl Fn(&RunStyle) -> T) -> impl Iterator<Item = T> {
        let labels = (self.layer.kind() == Kind::Chart).then(|| of(&RunStyle::default()));
        labels.into_iter().chain(self.runs().map(move |(_, style)| of(style)))
    }

    /// A rule's length, in whole pixels on this layer's artboard.
    pub fn scaled(&self, length: f64) -> f64 {
        (length * self.artwork.design_system.rule_scale(self.layer, self.artwork.document)).round()
    }
}
