//! Text bodies: their words, their look, and their place in a shape.

mod layer;
mod paragraphs;
mod properties;

use easel_document::{Field, FieldType, notation::markup::Align};
use kurbo::{Insets, Rect};

use self::properties::Chain;
pub(super) use self::{layer::TextLook, paragraphs::Paragraph, properties::TextStyles};
use super::{
    origin::restore_text,
    placement::Placement,
    row::{Row, rounded},
    xml::Element,
};

/// A shape's text, with all that it inherits.
pub(super) struct Text<'a> {
    pub styles: TextStyles<'a>,
    paragraphs: Vec<Paragraph>,
    /// The `bodyPr` elements.
    body: Chain<'a>,
    /// The effects of its first words.
    effects: Option<&'a Element>,
}

impl<'a> Text<'a> {
    /// `properties` are the `bodyPr` of the shape and of those that it inherits from.
    pub fn new(
        element: Option<&'a Element>,
        properties: Vec<&'a Element>,
        mut styles: TextStyles<'a>,
    ) -> Self {
        let body = Chain(properties);
        // What PowerPoint found for a placeholder's prompt says nothing about the words that fill it.
        if let Some(fit) = element.and_then(|it| it.at("bodyPr/normAutofit")) {
            styles.font_scale = fit.fraction("fontScale").unwrap_or(1.0).clamp(0.01, 1.0);
            styles.spacing_reduction =
                fit.fraction("lnSpcReduction").unwrap_or(0.0).clamp(0.0, 0.5);
        }
        let paragraphs = element.map(|it| styles.paragraphs(it)).unwrap_or_default();
        let first_run = element.and_then(|it| it.at("p/r/rPr"));
        let effects = styles.chain(0, None).of_run(first_run).one_of(&["effectLst"]);
        Self { styles, paragraphs, body, effects }
    }

    pub fn has_words(&self) -> bool {
        !self.paragraphs.iter().all(Paragraph::is_blank)
    }

    /// How far the lines are turned in their shape, in degrees.
    pub fn angle(&self, place: Placement) -> f64 {
        let own = match self.body.is_on("upright") {
            true => -place.angle,
            false => self.body.find(|it| it.angle("rot")).unwrap_or(0.0),
        };
        // PowerPoint writes this angle for text that is not turned at all.
        let own = if own == -1000.0 { 0.0 } else { own };
        (own + self.writing_angle()).rem_euclid(360.0)
    }

    fn writing_angle(&self) -> f64 {
        match self.body.attr("vert") {
            None | Some("horz") => 0.0,
            Some("vert270") => 270.0,
            Some(_) => 90.0,
        }
    }

    /// What is left of the shape's text rectangle for the lines.
    pub fn room(&self, rect: Rect) -> Rect {
        let side = |name, default| {
            self.styles.style.px(self.body.find(|it| it.length(name)).unwrap_or(default))
        };
        let (across, down) = (91_440.0, 45_720.0);
        let (left, right) = (side("lIns", across), side("rIns", across));
        rect - Insets::new(left, side("tIns", down), right, side("bIns", down))
    }

    /// The look of a text that fills this placeholder, or none.
    pub fn look(&self, placeholder: Option<&TextLook>) -> TextLook {
        match placeholder {
            Some(look) => look.clone().scaled(self.styles.font_scale).fitted_to(&self.paragraphs),
            None if self.has_words() => TextLook::of_text(&self.paragraphs),
            None => TextLook::of_placeholder(&self.styles),
        }
    }

    /// `insets` reach from inside the row's border to the lines.
    pub fn write_to(&self, row: &mut Row, look: &TextLook, insets: Insets, place: Placement) {
        let style = self.styles.style;
        look.write_to(row);
        row.set(Field::Pad, 0);
        let noted = self.body.find(|it| style.noted(it));
        let rise = noted.and_then(|it| it.number("rise")).unwrap_or_else(|| look.drop());
        noted.into_iter().for_each(|noted| restore_text(row, noted));
        let sides = [insets.y0 + rise, insets.x1, insets.y1 - rise, insets.x0];
        let side = |it: f64| rounded(if it.is_nan() { 0.0 } else { it.clamp(-1e6, 1e6) });
        row.set(Field::TextInset, sides.map(side).to_vec());
        let valign = match self.body.attr("anchor") {
            Some("ctr" | "just" | "dist") => "middle",
            Some("b") => "bottom",
            _ => "top",
        };
        row.set(Field::Valign, valign);
        row.set(
            Field::ClipText,
            matches!(self.body.attr("vertOverflow"), Some("clip" | "ellipsis")),
        );
        row.set_unless_default(Field::WrapText, self.body.attr("wrap") != Some("none"));
        row.set_unless_default(Field::FlipText, !place.flip_h);
        row.set_unless_default(Field::FitText, self.fit() == Some("normAutofit"));
        if let Some(effects) = self.effects.filter(|_| !row.has(Field::Shadow)) {
            style.apply_effects(row, effects, "text", place);
        }
        if !self.has_words() {
            return;
        }
        if self.paragraphs.iter().all(|it| it.look.is_rtl || it.is_blank()) {
            row.set(Field::TextDirection, "rtl");
        }
        let markup = look.markup(&self.paragraphs);
        if matches!(Field::Text.ty(), FieldType::Text { most, .. } if markup.chars().count() > most)
        {
            style.note("The end of a text was left out, since it is longer than a layer can hold.");
        }
        row.set(Field::Text, markup);
        self.note_losses();
    }

    fn fit(&self) -> Option<&str> {
        self.body.one_of(&["noAutofit", "normAutofit", "spAutoFit"]).map(Element::name)
    }

    /// Whether the shape's height follows its lines.
    pub fn sets_height(&self) -> bool {
        self.fit() == Some("spAutoFit")
    }

    fn note_losses(&self) {
        let style = self.styles.style;
        if self.body.find(|it| it.number("numCol")) > Some(1.0) {
            style.note("Text in columns is set in one column.");
        }
        let warp = self.body.one_of(&["prstTxWarp"]).and_then(|it| it.attr("prst"));
        if warp.is_some_and(|it| it != "textNoShape") {
            style.note("Curved or warped text is set straight.");
        }
        let is_centred = |it: &Paragraph| it.is_blank() || it.look.align == Align::Center;
        if self.body.is_on("anchorCtr") && !self.paragraphs.iter().all(is_centred) {
            style.note("Text that was centred as a block starts at the side of its box.");
        }
        self.body.0.iter().for_each(|it| style.note_3d(it));
    }

    /// Not for a layout's prompt: nearly every template has two vertical layouts, which few decks use.
    pub fn note_upright_letters(&self) {
        let mut letters =
            self.paragraphs.iter().flat_map(|it| &it.runs).flat_map(|it| it.0.chars());
        let is_upright = match self.body.attr("vert") {
            Some("eaVert") => letters.any(|letter| ('\u{2e80}'..='\u{d7ff}').contains(&letter)),
            direction => direction.is_some_and(|it| it.starts_with("wordArt")),
        };
        if is_upright && self.has_words() {
            let style = self.styles.style;
            style.note("Text with upright letters from top to bottom is turned on its side.");
        }
    }
}

/// The words alone, a line for each paragraph.
pub(super) fn plain_text(body: &Element) -> String {
    let words = |paragraph: &Element| -> String {
        let runs = paragraph.children().filter_map(|it| match it.name() {
            "br" => Some("\n"),
            _ => it.child("t").map(Element::text),
        });
        runs.collect()
    };
    body.all("p").map(words).collect::<Vec<_>>().join("\n").trim().to_owned()
}
