//! Small PowerPoint files, made from XML.

use std::{
    collections::BTreeMap,
    io::{Cursor, Write},
};

use easel_document::{
    Actor, Context, DesignSystem, Document, Resolved, ResolvedImages, Tool, Unmeasured, Values,
};
use easel_error::Result;
use easel_pptx::Deck;
use serde_json::Value;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

const NAMESPACES: &str = r#"xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
    xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"
    xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006""#;
pub const SLIDE: &str = "ppt/slides/slide1.xml";
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n and the rest of a picture";

const THEME: &str = r#"<a:themeElements>
  <a:clrScheme>
    <a:dk1><a:sysClr val="windowText" lastClr="000000"/></a:dk1><a:lt1><a:srgbClr val="FFFFFF"/></a:lt1>
    <a:accent1><a:srgbClr val="4472C4"/></a:accent1><a:hlink><a:srgbClr val="0000EE"/></a:hlink>
  </a:clrScheme>
  <a:fontScheme>
    <a:majorFont><a:latin typeface="Georgia"/></a:majorFont><a:minorFont><a:latin typeface="Calibri"/></a:minorFont>
  </a:fontScheme>
  <a:fmtScheme>
    <a:fillStyleLst><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:fillStyleLst>
    <a:lnStyleLst><a:ln w="25400"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln></a:lnStyleLst>
  </a:fmtScheme>
</a:themeElements>"#;

const MASTER_STYLES: &str = r#"<p:clrMap bg1="lt1" tx1="dk1"/>
<p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="layout"/></p:sldLayoutIdLst>
<p:txStyles>
  <p:titleStyle><a:lvl1pPr><a:defRPr sz="4000" b="1"><a:latin typeface="+mj-lt"/></a:defRPr></a:lvl1pPr></p:titleStyle>
  <p:bodyStyle>
    <a:lvl1pPr marL="254000" indent="-254000"><a:buFont typeface="Wingdings"/><a:buChar char="l"/><a:defRPr sz="2000"/></a:lvl1pPr>
    <a:lvl2pPr marL="508000" indent="-254000"><a:buChar char="–"/><a:defRPr sz="1500"/></a:lvl2pPr>
  </p:bodyStyle>
</p:txStyles>"#;

/// One slide of 1920 by 1080 pixels, where a point is two pixels. Its layout has a title, a body and a slide number.
#[derive(Clone)]
pub struct File {
    pub parts: BTreeMap<String, Vec<u8>>,
    relationships: BTreeMap<String, String>,
}

impl File {
    pub fn with_shapes(shapes: &str) -> Self {
        Self::with_slide("", shapes, "")
    }

    /// `rest` follows the slide's shapes.
    pub fn with_slide(attributes: &str, shapes: &str, rest: &str) -> Self {
        let [master, layout] = ["ppt/slideMasters/master.xml", "ppt/slideLayouts/layout.xml"];
        let on_master = [
            shape("Band", &(place(0, 0, 1920, 20) + &solid(r#"<a:schemeClr val="tx1"/>"#)), ""),
            placeholder(r#"type="title""#, &place(100, 50, 1720, 150), "<a:p/>"),
            placeholder(r#"type="body" idx="1""#, &place(100, 250, 1720, 700), "<a:p/>"),
        ];
        let on_layout = [
            placeholder(r#"type="title""#, "", &paragraph("Add a title")),
            placeholder(r#"idx="7""#, "", "<a:p/>"),
            placeholder(r#"type="sldNum" idx="9""#, &place(1700, 1000, 120, 50), SLIDE_NUMBER),
        ];
        let lists = r#"<p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="master"/></p:sldMasterIdLst>
            <p:sldIdLst><p:sldId id="256" r:id="slide"/></p:sldIdLst><p:sldSz cx="12192000" cy="6858000"/>"#;
        Self { parts: BTreeMap::new(), relationships: BTreeMap::new() }
            .xml("ppt/presentation.xml", "p:presentation", lists)
            .xml("ppt/theme/theme.xml", r#"a:theme name="Harbour""#, THEME)
            .xml(master, "p:sldMaster", &(tree(&on_master.concat()) + MASTER_STYLES))
            .xml(layout, "p:sldLayout", &tree(&on_layout.concat()))
            .xml(SLIDE, &format!("p:sld {attributes}"), &(tree(shapes) + rest))
            .relate("", "main", "officeDocument", "ppt/presentation.xml")
            .relate("ppt/presentation.xml", "master", "slideMaster", "slideMasters/master.xml")
            .relate("ppt/presentation.xml", "slide", "slide", "/ppt/Slides/slide1.xml")
            .relate(master, "theme", "theme", "../theme/theme.xml")
            .relate(master, "layout", "slideLayout", "../slideLayouts/layout.xml")
            .relate(layout, "master", "slideMaster", "../slideMasters/master.xml")
            .relate(SLIDE, "layout", "slideLayout", "../slideLayouts/layout.xml")
    }

    pub fn part(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.parts.insert(path.to_owned(), bytes.into());
        self
    }

    /// `tag` is the root's name, with any attributes.
    pub fn xml(self, path: &str, tag: &str, content: &str) -> Self {
        let name = tag.split(' ').next().unwrap();
        self.part(path, format!("<{tag} {NAMESPACES}>{content}</{name}>"))
    }

    /// A target with a scheme is external.
    pub fn relate(mut self, from: &str, id: &str, kind: &str, target: &str) -> Self {
        let (folder, name) = from.split_at(from.rfind('/').map_or(0, |at| at + 1));
        let mode = if target.contains(':') { "External" } else { "Internal" };
        let list = self.relationships.entry(from.to_owned()).or_default();
        *list += &format!(
            r#"<Relationship Id="{id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}" TargetMode="{mode}"/>"#
        );
        let xml = format!("<Relationships>{list}</Relationships>");
        self.part(&format!("{folder}_rels/{name}.rels"), xml)
    }

    /// A picture that the slide names by `id`.
    pub fn picture(self, id: &str, name: &str, bytes: &[u8]) -> Self {
        let file = self.part(&format!("ppt/media/{name}"), bytes);
        file.relate(SLIDE, id, "image", &format!("../media/{name}"))
    }

    pub fn bytes(&self) -> Vec<u8> {
        zipped(self.parts.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice())))
    }

    pub fn try_read(&self) -> Result<Deck> {
        easel_pptx::read(Cursor::new(self.bytes()), |_, _| {})
    }

    /// Also requires that a document accepts the rows.
    pub fn read(&self) -> Imported {
        let deck = self.try_read().unwrap();
        let context = Context {
            design_system: &DesignSystem::default(),
            tool: &Tool::design(),
            images: &ResolvedImages::new(),
            measure: &Unmeasured,
            actor: Actor::Person,
        };
        let values = Values::read(deck.values.clone(), context.tool).unwrap();
        let document = Document::from_values(values, &context).unwrap();
        Imported { resolved: context.resolver().resolve(&document), deck }
    }
}

pub struct Imported {
    pub deck: Deck,
    pub resolved: Resolved,
}

impl Imported {
    pub fn rows(&self) -> &[Value] {
        self.deck.values["boxes"].as_array().unwrap()
    }

    /// The first row with this id, name or role. Slides come before masters.
    pub fn row(&self, label: &str) -> &Value {
        let is_it = |row: &&Value| ["id", "name", "role"].iter().any(|key| row[key] == label);
        self.rows()
            .iter()
            .find(is_it)
            .unwrap_or_else(|| panic!("no {label} in {:#}", self.deck.values))
    }

    /// Requires these values of a row. `null` stands for an absent field.
    #[track_caller]
    pub fn assert_row(&self, label: &str, expected: Value) {
        let row = self.row(label);
        let found = expected.as_object().unwrap().keys().map(|key| (key.clone(), row[key].clone()));
        assert_eq!(Value::Object(found.collect()), expected, "in {row}");
    }

    pub fn messages(&self) -> Vec<&str> {
        self.deck.report.iter().map(|note| note.message.as_str()).collect()
    }
}

pub fn zipped<'a>(entries: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (path, bytes) in entries {
        zip.start_file(path, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub const SLIDE_NUMBER: &str = r#"<a:p><a:fld type="slidenum"><a:t>1</a:t></a:fld></a:p>"#;

fn tree(shapes: &str) -> String {
    format!("<p:cSld><p:spTree>{shapes}</p:spTree></p:cSld>")
}

/// The offset and extent of a box in pixels.
pub fn extent(x: i64, y: i64, w: i64, h: i64) -> String {
    let [x, y, w, h] = [x, y, w, h].map(|pixels| pixels * 6350);
    format!(r#"<a:off x="{x}" y="{y}"/><a:ext cx="{w}" cy="{h}"/>"#)
}

pub fn place(x: i64, y: i64, w: i64, h: i64) -> String {
    format!("<a:xfrm>{}</a:xfrm>", extent(x, y, w, h))
}

pub fn solid(color: &str) -> String {
    format!("<a:solidFill>{color}</a:solidFill>")
}

pub fn paragraph(words: &str) -> String {
    format!("<a:p><a:r><a:t>{words}</a:t></a:r></a:p>")
}

/// Its name is also its id in the file. `rest` follows its properties.
pub fn shape(name: &str, properties: &str, rest: &str) -> String {
    format!(
        r#"<p:sp><p:nvSpPr><p:cNvPr id="{name}" name="{name}"/></p:nvSpPr><p:spPr>{properties}</p:spPr>{rest}</p:sp>"#
    )
}

pub fn text_box(name: &str, body: &str) -> String {
    shape(name, &place(100, 100, 600, 200), &format!("<p:txBody>{body}</p:txBody>"))
}

pub fn placeholder(attributes: &str, properties: &str, body: &str) -> String {
    format!(
        "<p:sp><p:nvSpPr><p:nvPr><p:ph {attributes}/></p:nvPr></p:nvSpPr><p:spPr>{properties}</p:spPr><p:txBody>{body}</p:txBody></p:sp>"
    )
}

/// `kind` is what its `nvPr` holds, and `fill` what its `blipFill` does.
pub fn picture(name: &str, kind: &str, fill: &str) -> String {
    format!(
        r#"<p:pic><p:nvPicPr><p:cNvPr id="{name}" name="{name}" descr="A harbour"/><p:nvPr>{kind}</p:nvPr></p:nvPicPr>
        <p:blipFill>{fill}</p:blipFill><p:spPr>{}</p:spPr></p:pic>"#,
        place(100, 100, 400, 200)
    )
}

pub fn graphic_frame(name: &str, kind: &str, data: &str) -> String {
    format!(
        r#"<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="{name}" name="{name}"/></p:nvGraphicFramePr><p:xfrm>{}</p:xfrm>
        <a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/{kind}">{data}</a:graphicData></a:graphic></p:graphicFrame>"#,
        extent(200, 300, 800, 400)
    )
}
