//! The parts for slide masters, layouts and slides.

use easel_document::{Field, Layer};
use easel_error::Result;

use super::{
    Writer,
    background::has_same_background,
    deck::Layout,
    list::LEVELS,
    package::Relationships,
    part::{Part, name_of},
    placeholder::{Placeholders, belongs_on_a_slide_master},
    xml::{Element, el, origin, root, val},
};

/// Slide masters and layouts share the ids from this one up.
const FIRST_MASTER_ID: usize = 1 << 31;

pub fn slide_name(index: usize) -> String {
    format!("ppt/slides/slide{}.xml", index + 1)
}

pub fn master_name(index: usize) -> String {
    format!("ppt/slideMasters/slideMaster{}.xml", index + 1)
}

pub fn master_id(index: usize) -> usize {
    FIRST_MASTER_ID + index
}

fn layout_name(index: usize) -> String {
    format!("ppt/slideLayouts/slideLayout{}.xml", index + 1)
}

impl<'a> Writer<'a> {
    pub(super) fn masters(&mut self) -> Result<()> {
        let deck = self.deck;
        for (index, artboard) in deck.masters.iter().enumerate() {
            self.part = self.master_part(*artboard);
            let (mut background, mut shapes) = (theme_background(), Vec::new());
            if let Some(artboard) = artboard {
                background = self.background(&self.artwork.board(artboard))?;
                shapes = self.master_shapes(artboard)?;
                let mut placeholders = deck.placeholders(&[artboard]);
                placeholders.retain(|it| belongs_on_a_slide_master(it));
                shapes.extend(self.placeholders(&placeholders, false).0);
            }
            let layouts = deck.layouts.iter().enumerate().filter(|(_, it)| it.master == index);
            let layouts = el("p:sldLayoutIdLst").children(layouts.map(|(index, _)| {
                el("p:sldLayoutId")
                    .attr("id", master_id(deck.masters.len() + index))
                    .attr("r:id", self.part.relationships.add("slideLayout", &layout_name(index)))
            }));
            let theme = self.add_theme()?;
            self.part.relationships.add("theme", &theme);
            let styles = [
                ("p:titleStyle", "+mj", 4400),
                ("p:bodyStyle", "+mn", 2400),
                ("p:otherStyle", "+mn", 1800),
            ];
            let styles = el("p:txStyles")
                .children(styles.map(|(name, font, size)| default_style(name, font, size)));
            let master = root("p:sldMaster")
                .attr("preserve", 1)
                .child(content(Some(background), shapes).optional("name", artboard.map(name_of)))
                .children([self.theme.color_map(), layouts, styles, origin_of(*artboard)]);
            self.add_part(&master_name(index), "slideMaster", &master)?;
        }
        Ok(())
    }

    /// Gives each layout's placeholders.
    pub(super) fn layouts(&mut self) -> Result<Vec<Placeholders>> {
        self.deck.layouts.iter().enumerate().map(|(index, it)| self.layout(index, it)).collect()
    }

    fn layout(&mut self, index: usize, layout: &'a Layout) -> Result<Placeholders> {
        let deck = self.deck;
        self.part = Part {
            fit: layout.fit,
            recolored: &layout.recolored,
            ..self.master_part(layout.artboard)
        };
        self.part.relationships.add("slideMaster", &master_name(layout.master));
        let beneath = deck.masters[layout.master].filter(|_| layout.shows_master);
        let own =
            layout.artboard.filter(|own| !beneath.is_some_and(|it| has_same_background(own, it)));
        let background = own.map(|it| self.background(&self.artwork.board(it))).transpose()?;
        let mut shapes = Vec::new();
        for source in &layout.sources {
            shapes.extend(self.master_shapes(source)?);
        }
        let (prompts, placeholders) = self.placeholders(&layout.placeholders, true);
        shapes.extend(prompts);

        // A master has further layouts for slides on which it looks different.
        let is_alike = |it: &&Layout| it.artboard.map(Layer::id) == layout.artboard.map(Layer::id);
        let name = match (
            layout.artboard.map_or("Blank", name_of),
            deck.layouts[..index].iter().filter(is_alike).count(),
        ) {
            (name, 0) => name.to_owned(),
            (name, earlier) => format!("{name} {}", earlier + 1),
        };
        let layout = root("p:sldLayout")
            .optional("showMasterSp", (!layout.shows_master).then_some(0))
            .attr("preserve", 1)
            .attr("userDrawn", 1)
            .children([content(background, shapes).attr("name", name), inherited_colors()])
            .child(origin_of(layout.sources.last().copied()));
        self.add_part(&layout_name(index), "slideLayout", &layout)?;
        Ok(placeholders)
    }

    pub(super) fn slides(&mut self, layouts: &[Placeholders]) -> Result<()> {
        let deck = self.deck;
        for (index, slide) in deck.slides.iter().enumerate() {
            let (board, artboard) = (&slide.board, slide.board.artboard);
            self.part = Part {
                fit: deck.page.fit(board.bounds),
                bounds: board.bounds,
                number: Some(index + 1),
                slide_id: artboard.map_or("", |it| it.id()),
                placeholders: layouts[slide.layout].clone(),
                ..Part::default()
            };
            self.part.relationships.add("slideLayout", &layout_name(slide.layout));
            let master = deck.layouts[slide.layout].artboard;
            let inherits =
                artboard.zip(master).is_some_and(|(own, it)| has_same_background(own, it));
            let background = (!inherits).then(|| self.background(board)).transpose()?;
            let mut shapes = Vec::from_iter(artboard.and_then(|it| self.border(it)));
            shapes.extend(self.shapes(&board.layers)?);
            shapes.extend(artboard.map(|it| self.margins(it)).unwrap_or_default());
            if let Some(notes) = artboard.and_then(|it| it.reference(Field::Notes)) {
                self.notes(index, notes)?;
            }
            let name = artboard.and_then(|it| it.reference(Field::Name));
            let slide = root("p:sld")
                .optional("show", artboard.filter(|it| it.flag(Field::Hidden)).map(|_| 0))
                .children([content(background, shapes).optional("name", name), inherited_colors()])
                .children(artboard.map(|it| origin_of(Some(it))));
            self.add_part(&slide_name(index), "slide", &slide)?;
        }
        Ok(())
    }

    fn master_part(&self, artboard: Option<&'a Layer>) -> Part<'a> {
        let Some(artboard) = artboard else { return Part::default() };
        let bounds = self.artwork.board(artboard).bounds;
        let slide = self.deck.slides.iter().find_map(|it| it.board.artboard).unwrap_or(artboard);
        Part { fit: self.deck.page.fit(bounds), bounds, slide_id: slide.id(), ..Part::default() }
    }

    fn master_shapes(&mut self, artboard: &'a Layer) -> Result<Vec<Element>> {
        let board = self.artwork.board(artboard);
        self.part.bounds = board.bounds;
        self.shapes(&board.layers)
    }

    /// Each slide master and the notes master needs a theme of its own.
    pub(super) fn add_theme(&mut self) -> Result<String> {
        let name = self.package.next_name("ppt/theme/theme", "xml");
        self.package.add_xml(
            &name,
            "officedocument.theme",
            &self.theme.to_xml(),
            &Relationships::default(),
        )?;
        Ok(name)
    }

    fn add_part(&mut self, name: &str, kind: &str, root: &Element) -> Result<()> {
        let kind = format!("officedocument.presentationml.{kind}");
        self.package.add_xml(name, &kind, root, &self.part.relationships)
    }
}

pub fn content(background: Option<Element>, shapes: Vec<Element>) -> Element {
    let identity = el("p:cNvPr").attr("id", 1).attr("name", "");
    let own = el("p:nvGrpSpPr").children([identity, el("p:cNvGrpSpPr"), el("p:nvPr")]);
    el("p:cSld")
        .children(background)
        .child(el("p:spTree").children([own, el("p:grpSpPr")]).children(shapes))
}

pub fn inherited_colors() -> Element {
    el("p:clrMapOvr").child(el("a:masterClrMapping"))
}

pub fn theme_background() -> Element {
    el("p:bg").child(el("p:bgRef").attr("idx", 1001).child(val("a:schemeClr", "bg1")))
}

fn origin_of(artboard: Option<&Layer>) -> Element {
    origin(|it| it.optional("id", artboard.map(Layer::id)).flag("implied", artboard.is_none()))
}

/// For text that is typed in PowerPoint. `font` is `+mj` or `+mn`, and `size` is in hundredths of a point.
pub fn default_style(name: &'static str, font: &str, size: u32) -> Element {
    let fonts = [("a:latin", "lt"), ("a:ea", "ea"), ("a:cs", "cs")];
    let run = el("a:defRPr")
        .attr("sz", size)
        .attr("kern", 100)
        .child(el("a:solidFill").child(val("a:schemeClr", "tx1")))
        .children(
            fonts.map(|(name, script)| el(name).attr("typeface", format!("{font}-{script}"))),
        );
    el(name).children(LEVELS.map(|level| el(level).child(run.clone())))
}
