//! Slides that show a design system before it is saved.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use easel_document::{DesignSystem, Template, Tool};
use easel_fonts::Fonts;

use crate::artwork::draw_specimen;
use crate::http::{ApiError, ApiResult};

/// Of the presentation template. Between them they use every role.
const SLIDES: [&str; 2] = ["opening", "reasons"];

/// Each slide as a PNG in a `data:` address.
pub(super) fn draw(design_system: &DesignSystem, fonts: &Fonts) -> ApiResult<Vec<String>> {
    let template = Template::get("presentation").ok_or_else(|| ApiError::not_found("template"))?;
    let slide = |id: &&str| {
        let mut values = template.values.clone();
        if let Some(rows) = values["boxes"].as_array_mut() {
            rows.retain(|row| row["role"] == "master" || row["id"] == *id);
        }
        let png = draw_specimen(&Tool::design(), values, design_system, fonts)?;
        Ok(format!("data:image/png;base64,{}", STANDARD.encode(png)))
    };
    SLIDES.iter().map(slide).collect()
}
