//! Brand assets: the pictures, such as a logo, that a project offers to all who design in it.

use super::DesignSystem;
use crate::Image;
use serde_json::{Value as Json, json};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BrandAsset {
    /// What a layer's `image` takes, to show it. A new name does not change it.
    pub id: String,
    pub name: String,
    /// When and how to use it.
    pub note: String,
    pub width: u32,
    pub height: u32,
    /// Of its file, and of that file as exports hold it.
    pub checksums: Vec<String>,
}

impl BrandAsset {
    /// A name as a token's path: `asset.logo-on-dark`.
    pub fn path_of(name: &str) -> String {
        let words = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
        format!("asset.{}", words.collect::<Vec<_>>().join("-").to_lowercase())
    }

    pub(super) fn in_brief(&self) -> Json {
        let Self { id, name, note, width, height, .. } = self;
        let path = Self::path_of(name);
        json!({ "path": path, "id": id, "name": name, "note": note, "width": width, "height": height })
    }
}

impl DesignSystem {
    #[must_use]
    pub fn with_assets(mut self, assets: Vec<BrandAsset>) -> Self {
        self.assets = assets;
        self
    }

    pub fn assets(&self) -> &[BrandAsset] {
        &self.assets
    }

    /// The asset that has this picture's bytes, however the picture came into its document.
    pub fn asset_of(&self, image: &Image) -> Option<&BrandAsset> {
        self.assets.iter().find(|asset| asset.checksums.contains(&image.checksum))
    }
}
