//! These fonts, for the text inside SVG pictures.

use std::sync::Arc;

use easel_picture::{Face, FaceStyle};
use parley::fontique::{FontStyle, FontWeight, FontWidth};

use super::{Fonts, system::Installed};

impl Fonts {
    pub fn for_pictures(&self) -> Arc<dyn easel_picture::Typefaces> {
        Arc::new(self.clone())
    }

    fn own_face(&self, family: usize, style: FaceStyle) -> Option<Face> {
        let nearest = self.catalog().families[family].iter().min_by_key(|face| {
            style.distance(FaceStyle { weight: face.info.weight, italic: face.info.italic })
        })?;
        Some(Face { data: nearest.data.clone().into_raw_parts().0, index: 0 })
    }
}

impl Installed {
    fn face(&self, family: &str, style: FaceStyle) -> Option<Face> {
        let family = self.collection.clone().family_by_name(family)?;
        let slant = if style.italic { FontStyle::Italic } else { FontStyle::Normal };
        let weight = FontWeight::new(style.weight.into());
        let font = family.match_font(FontWidth::NORMAL, slant, weight, false)?;
        let data = font.load(Some(&mut self.sources.clone()))?;
        Some(Face { data: data.into_raw_parts().0, index: font.index() })
    }
}

impl easel_picture::Typefaces for Fonts {
    fn of_family(&self, family: &str, style: FaceStyle) -> Option<Face> {
        match self.own_family(family) {
            Some(own) => self.own_face(own, style),
            None => {
                self.0.system.as_ref()?.installed().face(&self.system_family(family)?.family, style)
            }
        }
    }

    fn with_character(&self, character: char, style: FaceStyle) -> Option<Face> {
        let mut own = self.catalog().coverage.iter();
        if let Some(own) = own.position(|it| it.as_ref().is_some_and(|it| it.has(character))) {
            return self.own_face(own, style);
        }
        let installed = self.0.system.as_ref()?.installed();
        installed
            .face(&installed.families_with([character].into_iter(), None).first()?.family, style)
    }

    fn brand_files(&self) -> Vec<&[u8]> {
        self.0.brand.iter().map(|face| face.data.data()).collect()
    }

    fn fingerprint(&self) -> &str {
        self.0.fingerprint.get_or_init(|| {
            let brand: Vec<_> = self.0.brand.iter().map(|face| &face.key).collect();
            crate::short_hash((brand, self.0.system.as_ref().map(|system| system.files())))
        })
    }
}
