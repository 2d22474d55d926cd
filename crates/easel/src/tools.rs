//! `--tools DIR`: an operator's own tools, one folder each.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use easel_document::{Tool, Tools};

const MANIFEST: &str = "tool.json";
const TEMPLATE: &str = "template.jinja";

#[derive(clap::Args)]
#[group(id = "tool-flags")]
pub struct Flags {
    /// A folder of more tools, each a folder with tool.json and template.jinja
    #[arg(long, env = "EASEL_TOOLS", value_name = "DIR")]
    tools: Option<PathBuf>,
}

impl Flags {
    /// The built-in tools, then the operator's by folder name. One faulty tool fails the whole command.
    pub fn load(&self) -> Result<Tools> {
        let mut tools = Tools::builtin();
        let Some(root) = &self.tools else { return Ok(tools) };
        let entries =
            root.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut folders: Vec<PathBuf> =
            entries.with_context(|| format!("cannot read {}", root.display()))?;
        folders.retain(|folder| [MANIFEST, TEMPLATE].iter().any(|file| folder.join(file).exists()));
        folders.sort();
        for folder in folders {
            let tool =
                Tool::new(read(&folder.join(MANIFEST))?.as_bytes(), &read(&folder.join(TEMPLATE))?);
            tool.and_then(|tool| tools.add(tool))
                .with_context(|| format!("the tool in {}", folder.display()))?;
        }
        Ok(tools)
    }
}

fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
