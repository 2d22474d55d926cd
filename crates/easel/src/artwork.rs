//! `easel render`, `easel check` and `easel import`: a document file, without a server.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, Result, anyhow, bail};
use easel_file::Limits;
use easel_picture::Pipeline;
use easel_pptx::{Sizes, SlideSize};
use easel_render::{Export, Scope, split_ids};
use serde_json::json;
use tempfile::NamedTempFile;
use tokio::runtime::Handle;

use crate::document_file::{Opened, Source, stem};

#[derive(clap::Args)]
pub struct RenderFlags {
    #[command(flatten)]
    source: Source,
    /// The file to write; .png, .jpg, .svg, .pdf or .pptx chooses the format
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
    /// For .pptx: the size of the slides, in pixels; by default the commonest among the artboards
    #[arg(long, value_name = "WxH")]
    slide_size: Option<SlideSize>,
    /// For .pptx: leave out the artboards of other sizes, which are otherwise scaled to fit
    #[arg(long, requires = "slide_size")]
    omit_other_sizes: bool,
}

#[derive(clap::Args)]
pub struct CheckFlags {
    #[command(flatten)]
    source: Source,
    /// Print {"warnings":[…]} in place of a table
    #[arg(long)]
    json: bool,
    /// The picture of a brand asset that a house rule requires; may be given several times
    #[arg(long = "brand-asset", value_name = "ID=FILE", value_parser = id_and_file)]
    brand_assets: Vec<(String, PathBuf)>,
}

fn id_and_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (id, file) = text.split_once('=').ok_or("write it as brand/5d41402abc4b2a76=logo.svg")?;
    Ok((id.to_owned(), file.into()))
}

#[derive(clap::Args)]
pub struct ImportFlags {
    #[command(flatten)]
    source: Source,
    /// The file to write; .easel or .json chooses the format
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub fn render(flags: RenderFlags) -> Result<ExitCode> {
    let output = flags.output.display();
    let extension = flags.output.extension().unwrap_or_default().to_string_lossy();
    if extension.eq_ignore_ascii_case("pptx") {
        return render_presentation(flags);
    }
    let format = extension.parse().map_err(|_| {
        anyhow!("the extension of {output} must be .png, .jpg, .svg, .pdf or .pptx")
    })?;
    let opened = flags.source.open(Pipeline::for_one_export)?;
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

fn render_presentation(flags: RenderFlags) -> Result<ExitCode> {
    let opened = flags.source.open(Pipeline::for_one_export)?;
    let options = easel_pptx::Options {
        scope: Scope::new(flags.page, split_ids(&flags.artboards, &opened.drawn)),
        title: Some(opened.name.clone()),
        sizes: Sizes::new(flags.slide_size, flags.omit_other_sizes),
    };
    replace(&flags.output, |file| {
        let mut out = BufWriter::new(file);
        easel_pptx::write(opened.artwork(), &options, &opened.images, &mut out)
            .map_err(|it| anyhow!(it.message))?;
        Ok(out.flush()?)
    })
}

pub fn check(flags: CheckFlags) -> Result<ExitCode> {
    let opened = flags.source.open(Pipeline::new)?.with_brand_assets(&flags.brand_assets)?;
    if opened.lacks_brand_assets() {
        eprintln!(
            "easel: a rule names a brand asset that is not checked; give it with --brand-asset ID=FILE"
        );
    }
    let warnings = opened.artwork().all_warnings();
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
    let Opened { name, tool_id, document, fonts, pictures, .. } =
        flags.source.open(Pipeline::for_one_export)?;
    let (values, fonts) = (easel_file::Export::values_of(&document, &[]), fonts.for_pictures());
    let export =
        easel_file::Export { name, tool_id, values, pictures, fonts, limits: Limits::DEFAULT };
    let runtime = Handle::current();
    replace(output, |mut file| {
        if extension == "json" {
            let text = runtime.block_on(export.into_json()).map_err(|it| anyhow!(it.message))?;
            return file.write_all(&text).with_context(|| unwritable(output));
        }
        runtime.block_on(export.into_archive(file)).map(drop).map_err(|it| anyhow!(it.message))
    })
}

/// `output` may be the file that is being read, and stays as it is after a failure.
fn replace(output: &Path, fill: impl FnOnce(File) -> Result<()>) -> Result<ExitCode> {
    let folder = output.parent().unwrap_or(Path::new("."));
    let create = |path: &Path| File::create_new(path);
    let draft: NamedTempFile =
        tempfile::Builder::new().make_in(folder, create).with_context(|| unwritable(output))?;
    fill(draft.as_file().try_clone()?)?;
    draft.persist(output).with_context(|| unwritable(output))?;
    Ok(ExitCode::SUCCESS)
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).with_context(|| unwritable(path))
}
