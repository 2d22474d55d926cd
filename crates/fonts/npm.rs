//! For build scripts: fetches the packages that the crate's `package-lock.json` pins.

use std::{error::Error, fs, path::Path, process::Command};

pub fn install(folder: &Path) -> Result<(), Box<dyn Error>> {
    for manifest in ["package.json", "package-lock.json"] {
        println!("cargo::rerun-if-changed={manifest}");
        fs::copy(manifest, folder.join(manifest))?;
    }
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(npm)
        .args(["ci", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"])
        .current_dir(folder)
        .status()
        .map_err(|error| {
            format!("building Easel needs Node.js and npm, from https://nodejs.org ({error})")
        })?;
    if status.success() { Ok(()) } else { Err("npm could not fetch the packages".into()) }
}
