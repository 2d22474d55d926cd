//! Fetches the Lucide package that `package-lock.json` pins, and writes each icon as a line of text.

#[path = "../fonts/npm.rs"]
mod npm;

use std::{
    collections::{BTreeMap, HashMap},
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use serde_json::from_slice;

type Element = (String, HashMap<String, String>);

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    npm::install(&out)?;
    let package = out.join("node_modules/lucide-static");
    let icons: BTreeMap<String, Vec<Element>> =
        from_slice(&fs::read(package.join("icon-nodes.json"))?)?;
    let tags: HashMap<String, Vec<String>> = from_slice(&fs::read(package.join("tags.json"))?)?;
    let names = names_by_drawing(&package.join("icons"))?;

    let mut lines = String::new();
    for (name, elements) in &icons {
        let path = elements.iter().map(path_data).collect::<Option<String>>();
        let path = path.ok_or_else(|| format!("the icon {name} has an unknown element"))?;
        let alike = names.values().find(|names| names.contains(name)).into_iter().flatten();
        let aliases: Vec<&str> =
            alike.filter(|it| !icons.contains_key(*it)).map(String::as_str).collect();
        let tags = tags.get(name).map(|tags| tags.join(",").to_lowercase()).unwrap_or_default();
        lines += &format!("{name}\t{}\t{tags}\t{path}\n", aliases.join(","));
    }
    Ok(fs::write(out.join("icons.tsv"), lines)?)
}

/// An icon that was renamed still has a file under its earlier name, with the same drawing.
fn names_by_drawing(folder: &Path) -> std::io::Result<HashMap<String, Vec<String>>> {
    let mut names: HashMap<String, Vec<String>> = HashMap::new();
    for file in fs::read_dir(folder)? {
        let file = file?.path();
        let svg = fs::read_to_string(&file)?;
        let drawing = svg.split_once("\n>").map_or(svg.as_str(), |(_, drawing)| drawing);
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        names.entry(drawing.to_owned()).or_default().push(name);
    }
    names.values_mut().for_each(|names| names.sort());
    Ok(names)
}

/// The few filled circles are so small that their stroke covers them.
fn path_data((tag, attributes): &Element) -> Option<String> {
    let number = |name: &str| attributes.get(name)?.parse::<f32>().ok();
    let radii = || {
        let (rx, ry) = (number("rx").or(number("r")), number("ry"));
        (rx.or(ry).unwrap_or(0.0), ry.or(rx).unwrap_or(0.0))
    };
    Some(match tag.as_str() {
        "path" => {
            // Joined to another path, a relative first move would count from the end of that one.
            let data = attributes.get("d")?;
            if data.starts_with('m') { format!("M0 0{data}") } else { data.clone() }
        }
        "polyline" => format!("M{}", attributes.get("points")?),
        "polygon" => format!("M{}z", attributes.get("points")?),
        "line" => {
            format!("M{} {}L{} {}", number("x1")?, number("y1")?, number("x2")?, number("y2")?)
        }
        "circle" | "ellipse" => {
            let ((rx, ry), x, y) = (radii(), number("cx")?, number("cy")?);
            let half = |dx: f32| format!("a{rx} {ry} 0 0 1 {dx} 0");
            format!("M{} {y}{}{}z", x - rx, half(2.0 * rx), half(-2.0 * rx))
        }
        "rect" => {
            let (x, y, w, h) = (number("x")?, number("y")?, number("width")?, number("height")?);
            let (rx, ry) = (radii().0.min(w / 2.0), radii().1.min(h / 2.0));
            let corner = |dx: f32, dy: f32| format!("a{rx} {ry} 0 0 1 {dx} {dy}");
            let [a, b, c, d] = [corner(rx, ry), corner(-rx, ry), corner(-rx, -ry), corner(rx, -ry)];
            let (across, down) = (w - 2.0 * rx, h - 2.0 * ry);
            format!("M{} {y}h{across}{a}v{down}{b}h-{across}{c}v-{down}{d}z", x + rx)
        }
        _ => return None,
    })
}
