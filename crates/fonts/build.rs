//! Fetches the font packages that `package-lock.json` pins, and lists their faces for embedding.

mod npm;

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

const FAMILIES: [(&str, &str); 3] =
    [("SANS", "source-sans-3"), ("DISPLAY", "fraunces"), ("MONO", "jetbrains-mono")];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    npm::install(&out)?;

    let mut code = String::new();
    for (constant, package) in FAMILIES {
        let faces = faces_in(&out.join("node_modules/@expo-google-fonts").join(package))?;
        let includes: String =
            faces.iter().map(|face| format!("include_bytes!({face:?}),")).collect();
        code += &format!("static {constant}: &[&[u8]] = &[{includes}];\n");
    }
    fs::write(out.join("faces.rs"), code)?;

    let emoji = fs::read(out.join("node_modules/twemoji-colr-font/twemoji.woff2"))?;
    let emoji = wuff::decompress_woff2(&emoji).map_err(|_| "the emoji font is damaged")?;
    Ok(fs::write(out.join("emoji.ttf"), emoji)?)
}

/// A package has one folder for each weight and style.
fn faces_in(package: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut faces = Vec::new();
    for folder in fs::read_dir(package)? {
        for file in fs::read_dir(folder?.path()).into_iter().flatten() {
            faces.push(file?.path());
        }
    }
    faces.retain(|path| path.extension().is_some_and(|extension| extension == "ttf"));
    faces.sort();
    Ok(faces)
}
