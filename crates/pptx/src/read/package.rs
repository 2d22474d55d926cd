//! The ZIP: its parts and their relationships, within limits. Nothing outside it is ever opened.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    io::{Read, Seek},
    rc::Rc,
};

use easel_error::Result;
use percent_encoding::percent_decode_str;
use zip::{ZipArchive, result::ZipError};

use super::{
    refusal::{self, damaged, too_large},
    xml::{self, Element, Fault, MAX_DEPTH, Relationships},
};

const MIB: u64 = 1 << 20;
const MAX_ENTRIES: usize = 50_000;
const MAX_UNPACKED_BYTES: u64 = 2048 * MIB;
const MAX_PART_BYTES: u64 = 64 * MIB;
/// A part counts each time that it is read.
const MAX_XML_BYTES: u64 = 512 * MIB;
/// Elements and attributes of the parts that are in memory together.
const MAX_NODES: usize = 3_000_000;
pub(super) const MAX_PICTURE_BYTES: u64 = 50 * MIB;

pub(super) struct Package<F> {
    zip: RefCell<ZipArchive<F>>,
    /// Indexes by path in lower case, since the case of a part's name means nothing.
    entries: HashMap<String, usize>,
    xml_bytes: Cell<u64>,
    free_nodes: Rc<Cell<usize>>,
}

/// A package of any kind of file.
pub(super) trait Parts {
    fn has(&self, path: &str) -> bool;

    /// The size that an entry declares, and up to `most` of its bytes.
    fn start_of(&self, path: &str, most: u64) -> Result<(u64, Vec<u8>)>;

    fn part(&self, path: &str) -> Result<Part>;

    /// The part that a relationship leads to, unless it is outside the package or missing.
    fn follow(&self, relationship: Option<&Relationship>) -> Result<Option<Part>> {
        let path = relationship.and_then(Relationship::part).filter(|path| self.has(path));
        path.map(|path| self.part(path)).transpose()
    }
}

pub(super) struct Part {
    pub path: String,
    pub root: Element,
    pub relationships: Relationships,
    nodes: usize,
    free_nodes: Rc<Cell<usize>>,
}

#[derive(Debug)]
pub(super) struct Relationship {
    /// The last word of its type, such as `slideLayout`.
    pub kind: String,
    /// A part's path in lower case, or an address.
    pub target: String,
    pub is_external: bool,
}

impl Relationship {
    pub fn part(&self) -> Option<&str> {
        (!self.is_external).then_some(&self.target)
    }
}

impl Part {
    pub fn related(&self, kind: &str) -> Option<&Relationship> {
        of_kind(&self.relationships, kind)
    }
}

impl Drop for Part {
    fn drop(&mut self) {
        self.free_nodes.update(|free| free + self.nodes);
    }
}

fn of_kind<'a>(relationships: &'a Relationships, kind: &str) -> Option<&'a Relationship> {
    let matching = relationships.iter().filter(|(_, it)| it.kind == kind);
    matching.min_by_key(|(id, _)| *id).map(|(_, it)| &**it)
}

impl<F: Read + Seek> Package<F> {
    pub fn open(mut file: F) -> Result<Self> {
        refusal::check_start(&mut file)?;
        let zip = ZipArchive::new(file).map_err(|_| refusal::cut_off())?;
        if zip.len() > MAX_ENTRIES {
            return Err(too_large(format!("{MAX_ENTRIES} parts")));
        }
        if zip.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
            return Err(too_large(format!("{} MiB, unpacked", MAX_UNPACKED_BYTES / MIB)));
        }
        let entries = zip.file_names().enumerate().map(|(index, name)| (resolve("", name), index));
        Ok(Self {
            entries: entries.collect(),
            zip: RefCell::new(zip),
            xml_bytes: Cell::new(0),
            free_nodes: Rc::new(Cell::new(MAX_NODES)),
        })
    }

    /// The presentation's own part.
    pub fn presentation(&self) -> Result<Part> {
        let relationships = self.relationships("")?;
        let main = of_kind(&relationships, "officeDocument").and_then(Relationship::part);
        match main.map(|path| self.part(path)).transpose()? {
            Some(part) if part.root.name() == "presentation" => Ok(part),
            _ => Err(refusal::other_zip(self.entries.keys())),
        }
    }

    pub fn title(&self) -> Option<String> {
        let relationships = self.relationships("").ok()?;
        let properties = self.follow(of_kind(&relationships, "core-properties")).ok()??;
        Some(properties.root.child("title")?.text().trim().to_owned())
    }

    pub fn content_type(&self, path: &str) -> Option<String> {
        let types = self.part("[content_types].xml").ok()?;
        let is_its = |it: &&Element| it.attr("PartName").is_some_and(|it| resolve("", it) == path);
        Some(types.root.all("Override").find(is_its)?.attr("ContentType")?.to_owned())
    }

    fn relationships(&self, path: &str) -> Result<Relationships> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let list = resolve(folder, &format!("_rels/{name}.rels"));
        if !self.has(&list) {
            return Ok(Relationships::new());
        }
        let read = |it: &Element| {
            let is_external = it.attr("TargetMode") == Some("External");
            let target = it.attr("Target")?;
            let target = if is_external { target.to_owned() } else { resolve(folder, target) };
            let kind = it.attr("Type")?.rsplit('/').next()?.to_owned();
            Some((it.attr("Id")?.to_owned(), Rc::new(Relationship { kind, target, is_external })))
        };
        Ok(self.parse(&list, Relationships::new())?.root.children().filter_map(read).collect())
    }

    fn parse(&self, path: &str, relationships: Relationships) -> Result<Part> {
        let (_, bytes) = self.start_of(path, MAX_PART_BYTES + 1)?;
        self.xml_bytes.update(|read| read + bytes.len() as u64);
        if bytes.len() as u64 > MAX_PART_BYTES || self.xml_bytes.get() > MAX_XML_BYTES {
            let (all, one) = (MAX_XML_BYTES / MIB, MAX_PART_BYTES / MIB);
            return Err(too_large(format!("{all} MiB of XML, and {one} MiB in one part")));
        }
        let mut free = self.free_nodes.get();
        // A part is in UTF-8, or in UTF-16 with a byte order mark.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let root = xml::parse(&text, &relationships, &mut free).map_err(|fault| match fault {
            Fault::Malformed(cause) => damaged(path, format!("is not XML: {cause}")),
            Fault::HasDoctype => {
                damaged(path, "declares a document type, which the format forbids")
            }
            Fault::TooDeep => too_large(format!("{MAX_DEPTH} levels of XML")),
            Fault::TooMany => too_large(format!(
                "{MAX_NODES} XML elements and attributes in a slide and the masters together"
            )),
        })?;
        let nodes = self.free_nodes.replace(free) - free;
        let free_nodes = self.free_nodes.clone();
        Ok(Part { path: path.to_owned(), root, relationships, nodes, free_nodes })
    }
}

impl<F: Read + Seek> Parts for Package<F> {
    fn has(&self, path: &str) -> bool {
        self.entries.contains_key(path)
    }

    fn start_of(&self, path: &str, most: u64) -> Result<(u64, Vec<u8>)> {
        let index = *self.entries.get(path).ok_or_else(|| damaged(path, "is missing"))?;
        let mut zip = self.zip.borrow_mut();
        let entry = zip.by_index(index).map_err(|cause| match cause {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => refusal::encrypted(),
            _ => damaged(path, format!("cannot be read ({cause})")),
        })?;
        let (size, mut bytes) = (entry.size(), Vec::new());
        // One that is longer than it declares would get past the limit on the sum.
        let read = entry.take(most.min(size.saturating_add(1))).read_to_end(&mut bytes);
        match read.map_err(|cause| damaged(path, format!("cannot be read ({cause})")))? {
            count if count as u64 > size => Err(damaged(path, "is longer than it says")),
            _ => Ok((size, bytes)),
        }
    }

    fn part(&self, path: &str) -> Result<Part> {
        self.parse(path, self.relationships(path)?)
    }
}

/// The path of what a part in `folder` names.
pub(super) fn resolve(folder: &str, target: &str) -> String {
    let target = percent_decode_str(target).decode_utf8_lossy().replace('\\', "/").to_lowercase();
    let start = if target.starts_with('/') { "" } else { folder };
    let mut path = Vec::new();
    for name in start.split('/').chain(target.split('/')) {
        match name {
            "" | "." => {}
            ".." => drop(path.pop()),
            _ => path.push(name),
        }
    }
    path.join("/")
}
