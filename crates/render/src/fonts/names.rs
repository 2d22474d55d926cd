//! The names under which office programs find a face.

use skrifa::{FontRef, MetadataProvider, string::StringId};

use super::{Face, Fonts};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FaceName {
    /// A family has only a regular and a bold in those programs, so other weights are named as in "Fraunces SemiBold".
    pub name: String,
    pub family: String,
    pub weight: u16,
}

impl Fonts {
    /// Of the face that draws this role or family at this weight. A font whose files Easel does not hold keeps its name.
    pub fn face_name(&self, font: &str, weight: u16) -> FaceName {
        let own = self.own_family(font).filter(|index| self.stand_in(font) != Some(*index));
        let faces = own.into_iter().flat_map(|index| &self.catalog().families[index]);
        let nearest = faces.min_by_key(|it| (it.info.italic, mismatch(it.info.weight, weight)));
        let family = nearest.map_or(font, |face| &face.info.family).to_owned();
        match nearest.filter(|face| !face.info.variable) {
            Some(face) => {
                // A web font's regular may call itself "Montserrat Thin", which installed fonts take at its word.
                let is_misnamed =
                    face.info.stated_family != family && [400, 700].contains(&face.info.weight);
                let name =
                    legacy_family(face).filter(|_| !is_misnamed).unwrap_or_else(|| family.clone());
                FaceName { name, family, weight: face.info.weight }
            }
            None => FaceName { name: family.clone(), family, weight },
        }
    }
}

/// Orders weights as CSS tries them.
fn mismatch(weight: u16, wanted: u16) -> (u8, u16) {
    let rank = match wanted {
        400..=500 if (wanted..=500).contains(&weight) => 0,
        ..=500 if weight <= wanted => 1,
        501.. if weight >= wanted => 1,
        _ => 2,
    };
    (rank, weight.abs_diff(wanted))
}

fn legacy_family(face: &Face) -> Option<String> {
    let font = FontRef::new(face.data.data()).ok()?;
    Some(font.localized_strings(StringId::FAMILY_NAME).english_or_first()?.to_string())
}
