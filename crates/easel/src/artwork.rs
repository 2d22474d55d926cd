//! `easel render`, `easel check` and `easel import`: a document file, without a server.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow, bail};
use easel_document::{
    Actor, Context, DesignSystem, Document, MAX_FILE_BYTES, Resolved, ResolvedImages, Resolver,
    Values, parse_json,
};
use easel_file::{Import, Limits};
use easel_picture::Pipeline;
use easel_render::{
    Artwork, Export, Fonts, Images, Scope, TextMeasure, probe_font, split_ids, uploaded_image,
};
use serde_json::json;
use tempfile::NamedTempFile;
use tokio::runtime::Handle;

use crate::file_pictures::FilePictures;
use crate::tools;

#[derive(clap::Args)]
pub struct RenderFlags {
    #[command(flatten)]
    source: Source,
    /// The file to write; .png, .jpg, .svg or .pdf chooses the format
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Draw only these artboards; may be given several times, or with commas between the ids
    #[arg(long = "artboard", value_name = "ID")]
    artboards: Vec<String>,
    /// Draw only this page
    #[arg(long, value_name = "ID", conflicts_with = "artboards")]
    page: Option<String>,
    /// Pixels for each of the document's, from 0.01 to 16
    #[arg(long, value_name = "N", default_value_t = 1.0)]
    scale: f64,
    /// Write a picture for each artboard, named after OUT
    #[arg(long)]
    separate: bool,
    /// Draw each artboard's bleed, which by default only a PDF does
    #[arg(long, conflicts_with = "no_bleed")]
    bleed: bool,
    /// Leave the bleed out of a PDF
    #[arg(long)]
    no_bleed: bool,
    /// Draw marks outside the corners that show where to cut
    #[arg(long)]
    crop_marks: bool,
}

#[derive(clap::Args)]
pub struct CheckFlags {
    #[command(flatten)]
    source: Source,
    /// Print {"warnings":[…]} in place of a table
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct ImportFlags {
    #[command(flatten)]
    source: Source,
    /// The file to write; .easel or .json chooses the format
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

#[derive(clap::Args)]
struct Source {
    /// An .easel archive, or JSON: {"values":{"boxes":[…]}}, {"boxes":[…]} or an array of layers
    file: PathBuf,
    /// A design system or DTCG token file, in place of the default
    #[arg(long, value_name = "FILE")]
    design_system: Option<PathBuf>,
    /// A brand font; may be given several times
    #[arg(long = "font", value_name = "FILE")]
    fonts: Vec<PathBuf>,
    #[command(flatten)]
    tools: tools::Flags,
}

struct Opened {
    name: String,
    tool_id: String,
    document: Resolved,
    /// Design's own rows, or those that a tool makes of its inputs.
    drawn: Resolved,
    design_system: DesignSystem,
    fonts: Fonts,
    pictures: Pipeline,
    images: Images,
}

pub fn render(flags: RenderFlags) -> Result<ExitCode> {
    let output = flags.output.display();
    let extension = flags.output.extension().unwrap_or_default().to_string_lossy();
    let format = extension.parse().with_context(|| format!("the extension of {output}"))?;
    let opened = flags.source.open()?;
    let export = Export {
        format,
        scope: Scope::new(flags.page, split_ids(&flags.artboards, &opened.drawn)),
        separate: flags.separate,
        scale: flags.scale,
        bleed: (flags.bleed || flags.no_bleed).then_some(flags.bleed),
        crop_marks: flags.crop_marks,
        title: Some(opened.name.clone()),
    };
    if !export.is_archive() {
        write(&flags.output, &opened.artwork().export(&export, &opened.images)?)?;
        return Ok(ExitCode::SUCCESS);
    }
    let prefix = format!("{}-", stem(&flags.output));
    for file in opened.artwork().export_files(&export, &prefix, &opened.images)? {
        let file = file?;
        let path = flags.output.with_file_name(file.name);
        write(&path, &file.bytes)?;
        writeln!(std::io::stdout(), "{}", path.display())?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn check(flags: CheckFlags) -> Result<ExitCode> {
    let warnings = flags.source.open()?.artwork().all_warnings();
    let report = if flags.json {
        format!("{}\n", json!({ "warnings": warnings }))
    } else if warnings.is_empty() {
        "No warnings.\n".to_owned()
    } else {
        // An id is the document's text, and must not steer the terminal.
        let ids: Vec<String> =
            warnings.iter().map(|warning| warning.layer_id.escape_debug().to_string()).collect();
        let width = ids.iter().map(|id| id.chars().count()).fold("LAYER".len(), usize::max);
        let rows = warnings
            .iter()
            .zip(&ids)
            .map(|(warning, id)| (id.as_str(), warning.code.as_str(), warning.message.as_str()));
        let line = |(id, code, message)| format!("{id:width$}  {code:16}  {message}\n");
        [("LAYER", "CODE", "MESSAGE")].into_iter().chain(rows).map(line).collect()
    };
    std::io::stdout().write_all(report.as_bytes())?;
    Ok(ExitCode::from(u8::from(!warnings.is_empty())))
}

pub fn import(flags: ImportFlags) -> Result<ExitCode> {
    let output = &flags.output;
    let extension = output.extension().unwrap_or_default().to_ascii_lowercase();
    if extension != "easel" && extension != "json" {
        bail!("the extension of {} must be .easel or .json", output.display());
    }
    let Opened { name, tool_id, document, fonts, pictures, .. } = flags.source.open()?;
    let (values, fonts) = (easel_file::Export::values_of(&document, &[]), fonts.for_pictures());
    let export =
        easel_file::Export { name, tool_id, values, pictures, fonts, limits: Limits::DEFAULT };
    // OUT may be the file that is being read, and stays as it is after a failure.
    let unwritable = || format!("cannot write {}", output.display());
    let folder = output.parent().unwrap_or(Path::new("."));
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut draft: NamedTempFile =
        tempfile::Builder::new().make_in(folder, create).with_context(unwritable)?;
    let runtime = Handle::current();
    if extension == "json" {
        let text = runtime.block_on(export.into_json()).map_err(|it| anyhow!(it.message))?;
        draft.write_all(&text).with_context(unwritable)?;
    } else {
        let file = draft.as_file().try_clone()?;
        runtime.block_on(export.into_archive(file)).map_err(|it| anyhow!(it.message))?;
    }
    draft.persist(output).with_context(unwritable)?;
    Ok(ExitCode::SUCCESS)
}

impl Source {
    fn open(&self) -> Result<Opened> {
        let design_system = match &self.design_system {
            Some(path) => parse_json(&read(path)?)
                .and_then(DesignSystem::from_json)
                .with_context(|| path.display().to_string())?,
            None => DesignSystem::default(),
        };
        let mut brand = Vec::new();
        for path in &self.fonts {
            let file = read(path)?;
            probe_font(&file).with_context(|| path.display().to_string())?;
            brand.push(file);
        }

        let in_file = || self.file.display().to_string();
        let file = std::fs::File::open(&self.file)
            .with_context(|| format!("cannot read {}", in_file()))?;
        let Import { document: file, archive } = easel_file::read(file, Limits::DEFAULT)
            .map_err(|it| anyhow!(it.message))
            .with_context(in_file)?;
        let tool = self.tools.load()?.require(&file.tool_id).with_context(in_file)?;
        let fonts = easel_fonts::with_system().with_brand(brand);
        let values = Values::read(file.values, &tool).with_context(in_file)?;
        let mut storage = FilePictures::new(archive);
        let sources = values.image_sources(&tool).into_iter();
        let found: Vec<_> = sources.map(|source| (storage.find(&source), source)).collect();
        let pictures = Pipeline::new(Arc::new(storage));
        let images = pictures.images(fonts.for_pictures());
        let open = |checksum: String| {
            let picture = images.wait(|| false, images.open(&checksum));
            Ok(uploaded_image(picture.map_err(|error| error.to_string())?.info(), checksum))
        };
        let resolved: ResolvedImages =
            found.into_iter().map(|(checksum, source)| (source, checksum.and_then(open))).collect();
        let context = Context {
            design_system: &design_system,
            tool: &tool,
            images: &resolved,
            measure: &TextMeasure { design_system: &design_system, fonts: &fonts },
            actor: Actor::Person,
        };
        let authored = Document::from_values(values, &context).with_context(in_file)?;
        let name = file.name.unwrap_or_else(|| stem(&self.file));
        let resolver = Resolver { title: &name, ..context.resolver() };
        let drawn = resolver.artwork(&tool, &authored).with_context(in_file)?;
        let document = if tool.is_design() { drawn.clone() } else { resolver.resolve(&authored) };
        Ok(Opened {
            name,
            tool_id: file.tool_id,
            document,
            drawn,
            design_system,
            fonts,
            pictures,
            images,
        })
    }
}

impl Opened {
    fn artwork(&self) -> Artwork<'_> {
        Artwork::new(&self.drawn, &self.design_system, &self.fonts).with_pictures(&self.images)
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Reads just past the limit, so that an endless file is refused like any other that is too large.
fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}
