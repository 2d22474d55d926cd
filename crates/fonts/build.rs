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

/// Of these, only the regular, the bold and their italics are embedded.
const STAND_INS: [&str; 6] = ["arimo", "caladea", "carlito", "cousine", "gelasio", "tinos"];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    npm::install(&out)?;

    let mut code = String::new();
    let families = FAMILIES.map(|(constant, package)| (constant.to_owned(), package));
    for (constant, package) in
        families.into_iter().chain(STAND_INS.map(|it| (it.to_uppercase(), it)))
    {
        let mut faces = faces_in(&out.join("node_modules/@expo-google-fonts").join(package))?;
        faces.retain(|face| !STAND_INS.contains(&package) || is_regular_or_bold(face));
        let includes: String =
            faces.iter().map(|face| format!("include_bytes!({face:?}),")).collect();
        code += &format!("static {constant}: &[&[u8]] = &[{includes}];\n");
    }
    fs::write(out.join("faces.rs"), code)?;

    let emoji = fs::read(out.join("node_modules/twemoji-colr-font/twemoji.woff2"))?;
    let emoji = wuff::decompress_woff2(&emoji).map_err(|_| "the emoji font is damaged")?;
    Ok(fs::write(out.join("emoji.ttf"), emoji)?)
}

fn is_regular_or_bold(face: &Path) -> bool {
    let name = face.file_name().unwrap_or_default().to_string_lossy();
    name.contains("_400") || name.contains("_700")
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
