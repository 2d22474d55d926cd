//! The fonts that the text in an SVG picture can be set in.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub trait Typefaces: Send + Sync {
    /// The nearest face of a named or generic family, if there is such a family.
    fn of_family(&self, family: &str, style: FaceStyle) -> Option<Face>;

    /// The nearest face of some family that has this character.
    fn with_character(&self, character: char, style: FaceStyle) -> Option<Face>;

    /// What a worker must be given to have these fonts.
    fn brand_files(&self) -> Vec<&[u8]>;

    /// Differs when the fonts do, from one run or node to another.
    fn fingerprint(&self) -> &str;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FaceStyle {
    pub weight: u16,
    pub italic: bool,
}

#[derive(Clone)]
pub struct Face {
    pub data: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// Its place in a file of several faces.
    pub index: u32,
}

impl FaceStyle {
    /// The least is the best match.
    pub fn distance(self, other: Self) -> impl Ord + use<> {
        (self.italic != other.italic, self.weight.abs_diff(other.weight))
    }
}
