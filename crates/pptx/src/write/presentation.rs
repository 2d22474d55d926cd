//! The presentation's own part, and the small ones that PowerPoint expects beside it.

use easel_document::Field;
use easel_error::Result;

use super::{
    Writer, notes,
    package::Relationships,
    slides::{default_style, master_id, master_name, slide_name},
    xml::{DRAWING, Element, el, origin, root},
};

const NAME: &str = "ppt/presentation.xml";
const FIRST_SLIDE_ID: usize = 256;
/// "Medium Style 2, Accent 1", which a table that is inserted in PowerPoint gets.
const DEFAULT_TABLE_STYLE: &str = "{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}";

impl Writer<'_> {
    pub(super) fn presentation(&mut self, title: Option<&str>) -> Result<()> {
        let (deck, mut relationships) = (self.deck, Relationships::default());
        let masters = el("p:sldMasterIdLst").children((0..deck.masters.len()).map(|index| {
            let id = relationships.add("slideMaster", &master_name(index));
            el("p:sldMasterId").attr("id", master_id(index)).attr("r:id", id)
        }));
        let slides = el("p:sldIdLst").children((0..deck.slides.len()).map(|index| {
            let id = relationships.add("slide", &slide_name(index));
            el("p:sldId").attr("id", FIRST_SLIDE_ID + index).attr("r:id", id)
        }));
        let mut notes_master = None;
        if deck
            .slides
            .iter()
            .filter_map(|it| it.board.artboard)
            .any(|it| it.reference(Field::Notes).is_some())
        {
            self.notes_master()?;
            let id = relationships.add("notesMaster", notes::MASTER_NAME);
            notes_master =
                Some(el("p:notesMasterIdLst").child(el("p:notesMasterId").attr("r:id", id)));
        }
        relationships.add("theme", "ppt/theme/theme1.xml");
        let table_styles =
            el("a:tblStyleLst").attr("xmlns:a", DRAWING).attr("def", DEFAULT_TABLE_STYLE);
        for (kind, part) in [
            ("presProps", root("p:presentationPr")),
            ("viewProps", root("p:viewPr")),
            ("tableStyles", table_styles),
        ] {
            let name = format!("ppt/{kind}.xml");
            relationships.add(kind, &name);
            let kind = format!("officedocument.presentationml.{kind}");
            self.package.add_xml(&name, &kind, &part, &Relationships::default())?;
        }
        let size =
            |name, size: kurbo::Size| el(name).attr("cx", size.width).attr("cy", size.height);
        let presentation = root("p:presentation")
            .attr("autoCompressPictures", 0)
            .child(masters)
            .children(notes_master)
            .children(slides.unless_empty())
            .children([size("p:sldSz", deck.page.size), size("p:notesSz", notes::PAGE)])
            .child(default_style("p:defaultTextStyle", "+mn", 1800))
            .child(self.own_notes());
        let kind = "officedocument.presentationml.presentation.main";
        self.package.add_xml(NAME, kind, &presentation, &relationships)?;
        self.properties_of_the_file(title)
    }

    fn own_notes(&self) -> Element {
        let faces = self.faces.values().filter(|it| it.name != it.family).map(|it| {
            el("easel:face")
                .attr("typeface", &it.name)
                .attr("family", &it.family)
                .attr("weight", it.weight)
        });
        let page = self.deck.page;
        origin(|it| it.attr("width", page.pixels.width).optional("dpi", page.dpi).children(faces))
    }

    fn properties_of_the_file(&mut self, title: Option<&str>) -> Result<()> {
        let core = el("cp:coreProperties")
            .attr(
                "xmlns:cp",
                "http://schemas.openxmlformats.org/package/2006/metadata/core-properties",
            )
            .attr("xmlns:dc", "http://purl.org/dc/elements/1.1/")
            .children(title.map(|it| el("dc:title").text(it)));
        let app = el("Properties")
            .attr(
                "xmlns",
                "http://schemas.openxmlformats.org/officeDocument/2006/extended-properties",
            )
            .children([
                el("Application").text("Easel"),
                el("Slides").text(self.deck.slides.len().to_string()),
            ]);
        let mut relationships = Relationships::default();
        self.package.add_xml(
            "docProps/core.xml",
            "package.core-properties",
            &core,
            &relationships,
        )?;
        self.package.add_xml(
            "docProps/app.xml",
            "officedocument.extended-properties",
            &app,
            &relationships,
        )?;
        relationships.add("officeDocument", NAME);
        relationships.add_core_properties("docProps/core.xml");
        relationships.add("extended-properties", "docProps/app.xml");
        self.package.relate("", &relationships)
    }
}
