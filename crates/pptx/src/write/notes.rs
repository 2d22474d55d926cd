//! Speaker notes, and the master that their pages need.

use easel_document::notation::markup::{self, LINE_BREAK};
use easel_error::Result;
use kurbo::{Rect, Size};

use super::{
    Writer,
    geometry::preset,
    package::Relationships,
    paragraph::literal_pieces,
    slides::{content, default_style, inherited_colors, slide_name, theme_background},
    theme::color_map,
    xml::{Element, el, root},
};

pub const MASTER_NAME: &str = "ppt/notesMasters/notesMaster1.xml";
/// In EMU, as are the places on it.
pub const PAGE: Size = Size::new(6_858_000.0, 9_144_000.0);
const PICTURE: Rect = Rect::new(685_800.0, 685_800.0, 6_172_200.0, 4_114_800.0);
const WORDS: Rect = Rect::new(685_800.0, 4_343_400.0, 6_172_200.0, 8_458_200.0);

impl Writer<'_> {
    /// For the slide that is being written.
    pub(super) fn notes(&mut self, index: usize, notes: &str) -> Result<()> {
        let name = format!("ppt/notesSlides/notesSlide{}.xml", index + 1);
        self.part.relationships.add("notesSlide", &name);
        let mut relationships = Relationships::default();
        relationships.add("notesMaster", MASTER_NAME);
        relationships.add("slide", &slide_name(index));
        let page = root("p:notes")
            .children([page(None, notes, [el("p:spPr"), el("p:spPr")]), inherited_colors()]);
        self.package.add_xml(
            &name,
            "officedocument.presentationml.notesSlide",
            &page,
            &relationships,
        )
    }

    pub(super) fn notes_master(&mut self) -> Result<()> {
        let mut relationships = Relationships::default();
        relationships.add("theme", &self.add_theme()?);
        let slide = self.deck.page.size;
        let scale = (PICTURE.width() / slide.width).min(PICTURE.height() / slide.height);
        let places = [Rect::from_center_size(PICTURE.center(), slide * scale), WORDS].map(|rect| {
            let rect = rect.round();
            let offset = el("a:off").attr("x", rect.x0).attr("y", rect.y0);
            let extent = el("a:ext").attr("cx", rect.width()).attr("cy", rect.height());
            el("p:spPr").children([el("a:xfrm").children([offset, extent]), preset("rect", None)])
        });
        let style = default_style("p:notesStyle", "+mn", 1200);
        let master = root("p:notesMaster").children([
            page(Some(theme_background()), "", places),
            color_map(|slot| slot),
            style,
        ]);
        self.package.add_xml(
            MASTER_NAME,
            "officedocument.presentationml.notesMaster",
            &master,
            &relationships,
        )
    }
}

/// A picture of the slide, above the notes.
fn page(background: Option<Element>, notes: &str, [picture, words]: [Element; 2]) -> Element {
    let shape = |id: u32, name: &str, kind: &str, properties: Element| {
        let identity = el("p:cNvPr").attr("id", id).attr("name", name);
        let locks = el("p:cNvSpPr").child(el("a:spLocks").attr("noGrp", 1));
        let placeholder = el("p:nvPr").child(el("p:ph").attr("type", kind).attr("idx", id));
        el("p:sp").children([el("p:nvSpPr").children([identity, locks, placeholder]), properties])
    };
    let paragraphs = markup::lines(notes).map(|paragraph| {
        let runs = paragraph.split(LINE_BREAK).enumerate().flat_map(|(index, line)| {
            let runs = literal_pieces(line).map(|it| el("a:r").child(el("a:t").text(it)));
            (index > 0).then(|| el("a:br")).into_iter().chain(runs)
        });
        el("a:p").children(runs)
    });
    let body = el("p:txBody").children([el("a:bodyPr"), el("a:lstStyle")]).children(paragraphs);
    content(
        background,
        vec![shape(2, "Slide", "sldImg", picture), shape(3, "Notes", "body", words).child(body)],
    )
}
