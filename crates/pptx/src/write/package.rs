//! The ZIP, with its parts' content types and relationships (ECMA-376, part 2).

use std::{
    collections::HashMap,
    fmt::Display,
    io::{Seek, Write},
};

use easel_error::{Error, Result};
use easel_render::RenderError;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::xml::{Element, RELATIONSHIPS, el};

const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";

pub trait Output: Write + Seek {}
impl<T: Write + Seek> Output for T {}

pub struct Package<'a> {
    zip: ZipWriter<&'a mut dyn Output>,
    /// Of the files that are not XML parts, by extension.
    defaults: Vec<(String, String)>,
    overrides: Vec<Element>,
    counts: HashMap<&'static str, usize>,
}

impl<'a> Package<'a> {
    pub fn new(out: &'a mut dyn Output) -> Self {
        let defaults = [
            ("rels", "application/vnd.openxmlformats-package.relationships+xml"),
            ("xml", "application/xml"),
        ];
        let defaults = defaults.map(|(extension, it)| (extension.to_owned(), it.to_owned())).into();
        Self { zip: ZipWriter::new(out), defaults, overrides: Vec::new(), counts: HashMap::new() }
    }

    /// The next of the names `ppt/media/image1.png`, `ppt/media/image2.jpeg` and so on.
    pub fn next_name(&mut self, stem: &'static str, extension: &str) -> String {
        let count = self.counts.entry(stem).or_default();
        *count += 1;
        format!("{stem}{count}.{extension}")
    }

    /// Adds a picture or a workbook.
    pub fn add(&mut self, name: &str, content_type: &str, bytes: &[u8]) -> Result<()> {
        let extension = name.rsplit('.').next().unwrap_or_default();
        if self.defaults.iter().all(|(known, _)| known != extension) {
            self.defaults.push((extension.to_owned(), content_type.to_owned()));
        }
        let is_text = content_type.ends_with("+xml");
        let method = if is_text { CompressionMethod::Deflated } else { CompressionMethod::Stored };
        self.put(name, method, bytes)
    }

    /// `kind` is the middle of its content type, as in `officedocument.presentationml.slide`.
    pub fn add_xml(
        &mut self,
        name: &str,
        kind: &str,
        root: &Element,
        relationships: &Relationships,
    ) -> Result<()> {
        self.overrides.push(
            el("Override")
                .attr("PartName", format!("/{name}"))
                .attr("ContentType", format!("application/vnd.openxmlformats-{kind}+xml")),
        );
        self.put_xml(name, root)?;
        self.relate(name, relationships)
    }

    /// The package itself has an empty name.
    pub fn relate(&mut self, name: &str, relationships: &Relationships) -> Result<()> {
        if relationships.list.is_empty() {
            return Ok(());
        }
        let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        self.put_xml(&format!("{folder}_rels/{file}.rels"), &relationships.to_xml(folder))
    }

    pub fn finish(mut self) -> Result<()> {
        let defaults = self.defaults.iter().map(|(extension, content_type)| {
            el("Default").attr("Extension", extension).attr("ContentType", content_type)
        });
        let types = el("Types").attr("xmlns", format!("{PACKAGE}/content-types"));
        let types = types.children(defaults).children(self.overrides.drain(..));
        self.put_xml("[Content_Types].xml", &types)?;
        self.zip.finish().map_err(failure)?.flush().map_err(failure)
    }

    fn put_xml(&mut self, name: &str, root: &Element) -> Result<()> {
        self.put(name, CompressionMethod::Deflated, &root.to_file().map_err(failure)?)
    }

    fn put(&mut self, name: &str, method: CompressionMethod, bytes: &[u8]) -> Result<()> {
        let options = SimpleFileOptions::default().compression_method(method);
        self.zip.start_file(name, options).map_err(failure)?;
        self.zip.write_all(bytes).map_err(failure)
    }
}

fn failure(cause: impl Display) -> Error {
    RenderError::Encoding(cause.to_string()).into()
}

/// What one part refers to.
#[derive(Default)]
pub struct Relationships {
    list: Vec<Relationship>,
}

#[derive(PartialEq)]
struct Relationship {
    kind: String,
    target: String,
    is_external: bool,
}

impl Relationships {
    /// Gives the id by which the part with this name is referred to. `kind` is such as `image`.
    pub fn add(&mut self, kind: &str, name: &str) -> String {
        self.id_of(format!("{RELATIONSHIPS}/{kind}"), name, false)
    }

    pub fn add_link(&mut self, address: &str) -> String {
        self.id_of(format!("{RELATIONSHIPS}/hyperlink"), address, true)
    }

    pub fn add_core_properties(&mut self, name: &str) {
        self.id_of(format!("{PACKAGE}/relationships/metadata/core-properties"), name, false);
    }

    fn id_of(&mut self, kind: String, target: &str, is_external: bool) -> String {
        let new = Relationship { kind, target: target.to_owned(), is_external };
        let index = self.list.iter().position(|it| *it == new).unwrap_or_else(|| {
            self.list.push(new);
            self.list.len() - 1
        });
        format!("rId{}", index + 1)
    }

    fn to_xml(&self, folder: &str) -> Element {
        let entries = self.list.iter().zip(1..).map(|(it, number)| {
            let target =
                if it.is_external { it.target.clone() } else { relative(&it.target, folder) };
            el("Relationship")
                .attr("Id", format!("rId{number}"))
                .attr("Type", &it.kind)
                .attr("Target", target)
                .optional("TargetMode", it.is_external.then_some("External"))
        });
        el("Relationships").attr("xmlns", format!("{PACKAGE}/relationships")).children(entries)
    }
}

/// `folder` is empty, or ends in a slash.
fn relative(name: &str, folder: &str) -> String {
    name.strip_prefix(folder).map(str::to_owned).unwrap_or_else(|| {
        let parent = folder.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1);
        format!("../{}", relative(name, &folder[..parent]))
    })
}
