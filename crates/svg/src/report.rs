//! Tells people what did not become an editable layer, and why.

use easel_error::{Code, Error};
use easel_picture::parts::{Feature, MAX_PARTS, Parts, Text};

const MAX_NAMES: usize = 5;
const MAX_WORDS_CHARS: usize = 40;

/// Why a part stays a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Feature(Feature),
    Clip,
    GroupOpacity,
    PictureOpacity,
    Blend,
    Gradient,
    GradientStroke,
    SkewedStroke,
    Stroke,
    SkewedBitmap,
    LongPath,
    Vast,
}

/// Why a text becomes outlines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outlined {
    EmbeddedFont,
    Stretched,
    Styled,
    Spacing,
}

#[derive(Default)]
pub struct Findings {
    /// Each with the part's name, which may be empty.
    pub pictures: Vec<(Reason, String)>,
    pub outlined: Vec<(Outlined, String)>,
    /// Whether a part lies wholly outside what shows.
    pub has_unseen: bool,
}

impl Reason {
    /// What layers cannot have.
    fn what(self) -> &'static str {
        match self {
            Self::Feature(Feature::Filter) => "an SVG filter, such as this blur or shadow",
            Self::Feature(Feature::Mask) => "an SVG mask",
            Self::Feature(Feature::Pattern) => "a pattern or a picture as their fill",
            Self::Feature(Feature::CompoundClip) | Self::Clip => {
                "a clip other than one rectangle or ellipse"
            }
            Self::Feature(Feature::NestedSvg) => "another SVG file inside them",
            Self::Feature(Feature::SharpPixels) => "a bitmap that is enlarged without smoothing",
            Self::Feature(Feature::DeepNesting) => "groups within so many groups",
            Self::GroupOpacity => "one opacity for shapes that overlap",
            Self::PictureOpacity => {
                "one opacity for shapes that overlap; set the picture's opacity to 100% first"
            }
            Self::Blend => "a blend mode that works as it does in this SVG",
            Self::Gradient => "a gradient that is off centre, repeats or has over 12 stops",
            Self::GradientStroke => "a gradient as their stroke",
            Self::SkewedStroke => "a stroke that is stretched or skewed",
            Self::Stroke => "such sharp corners, shifted dashes or width in a stroke",
            Self::SkewedBitmap => "a skewed bitmap",
            Self::LongPath => "a path with so many points",
            Self::Vast => "a shape that reaches so far outside the picture",
        }
    }
}

impl Outlined {
    fn why(self) -> &'static str {
        match self {
            Self::EmbeddedFont => {
                "the font is only in the SVG; add it to the project's fonts first"
            }
            Self::Stretched => "text layers cannot be stretched or skewed",
            Self::Styled => "text layers cannot follow a path, or have a stroke or a gradient",
            Self::Spacing => "a text layer would not set the letters in the same places",
        }
    }
}

impl Findings {
    pub fn report(&self, parts: &Parts) -> Vec<String> {
        let pictures = by_cause(&self.pictures, Reason::what).into_iter().map(|(what, names)| {
            let subject = counted(&names, "part stays a picture", "parts stay pictures");
            format!("{subject}, because layers cannot have {what}.")
        });
        let outlined = by_cause(&self.outlined, Outlined::why).into_iter().map(|(why, names)| {
            let subject = counted(&names, "text became outlines", "texts became outlines");
            format!("{subject}, because {why}.")
        });
        let left_out = [
            (self.has_unseen, "Parts that lie wholly outside what shows were left out."),
            (parts.has_hidden, "Parts that are hidden in the SVG were left out."),
            (parts.has_links, "The SVG's links were left out."),
        ];
        let left_out = left_out.into_iter().filter(|it| it.0).map(|it| it.1.to_owned());
        let warnings = parts.warnings.iter().map(|it| sentence(it));
        pictures.chain(outlined).chain(left_out).chain(warnings).collect()
    }
}

/// The names for each cause, in the order in which the causes first came.
fn by_cause<Cause: Copy>(
    found: &[(Cause, String)],
    words: fn(Cause) -> &'static str,
) -> Vec<(&'static str, Vec<&str>)> {
    let mut causes: Vec<(&str, Vec<&str>)> = Vec::new();
    for (cause, name) in found {
        match causes.iter_mut().find(|it| it.0 == words(*cause)) {
            Some((_, names)) => names.push(name),
            None => causes.push((words(*cause), vec![name])),
        }
    }
    causes
}

/// Such as `2 parts stay pictures (“Glow”, “Card”)`.
fn counted(names: &[&str], one: &str, several: &str) -> String {
    let mut known: Vec<_> = names.iter().filter(|it| !it.is_empty()).collect();
    known.dedup();
    let quoted: Vec<_> = known.iter().take(MAX_NAMES).map(|it| format!("“{it}”")).collect();
    let list = match known.len() {
        0 => String::new(),
        1..=MAX_NAMES => format!(" ({})", quoted.join(", ")),
        _ => format!(" ({} and more)", quoted.join(", ")),
    };
    match names.len() {
        1 => format!("One {one}{list}"),
        count => format!("{count} {several}{list}"),
    }
}

/// How a text begins, to name its outlines by.
pub fn words_of(text: &Text) -> Option<String> {
    let characters = text.runs.as_ref()?.iter().flat_map(|run| run.words.chars());
    Some(characters.take(MAX_WORDS_CHARS).collect::<String>().trim().to_owned())
}

pub fn sentence(words: &str) -> String {
    let mut characters = words.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .chain(['.'])
        .collect()
}

pub fn too_many_shapes(count: usize) -> Error {
    too_large(&format!("has {count} shapes, and at most {MAX_PARTS} can become layers"))
}

pub fn too_detailed() -> Error {
    too_large("has more detail than layers can hold")
}

pub fn too_large(what: &str) -> Error {
    let message = format!(
        "The SVG {what}, so it stays a picture. Simplify it, or split it into several files."
    );
    Error::new(Code::TooLarge, message)
}
