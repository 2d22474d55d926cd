//! Shadows and blurs, and the effects that Easel lacks.

use easel_document::Field;
use kurbo::{Affine, Vec2};

use super::{placement::Placement, row::Row, style::Style, xml::Element};

impl Style<'_> {
    /// Applies an `effectLst`. `caster` is the value of `shadow` if it has one.
    pub fn apply_effects(self, row: &mut Row, list: &Element, caster: &str, place: Placement) {
        let px = |effect: &Element, name| self.px(effect.length(name).unwrap_or(0.0));
        for effect in list.children() {
            let (blur, distance) = match effect.name() {
                "outerShdw" | "prstShdw" => (px(effect, "blurRad"), px(effect, "dist")),
                // A shadow comes later in the list, and takes its place.
                "glow" => (px(effect, "rad"), 0.0),
                "blur" => {
                    row.set_unless_default(Field::Blur, px(effect, "rad") / 2.0);
                    continue;
                }
                other => {
                    self.note(match other {
                        "innerShdw" => "An inner shadow was left out.",
                        "reflection" => "A reflection was left out.",
                        "softEdge" if px(effect, "rad") == 0.0 => continue,
                        "softEdge" => "Soft edges are drawn sharp.",
                        _ => "An effect was left out.",
                    });
                    continue;
                }
            };
            let Some(color) = self.color(effect).filter(|color| color.a > 0) else { continue };
            if effect.name() == "glow" {
                self.note("A glow is drawn as a shadow.");
            } else if ["kx", "ky"].iter().any(|it| effect.angle(it).is_some_and(|it| it != 0.0)) {
                self.note("A shadow in perspective is drawn flat.");
            }
            let way = Vec2::from_angle(effect.angle("dir").unwrap_or(0.0).to_radians());
            // A layer's shadow turns and flips with it.
            let back = match effect.flag("rotWithShape") {
                Some(false) => place.orientation().inverse(),
                _ => Affine::IDENTITY,
            };
            let offset = back * (way * distance).to_point();
            row.set(Field::Shadow, caster);
            row.set_color(Field::ShadowColor, color);
            row.set(Field::ShadowX, offset.x);
            row.set(Field::ShadowY, offset.y);
            row.set(Field::ShadowBlur, blur);
        }
    }

    /// Reports the depth, bevel or turn in space that these properties give.
    pub fn note_3d(self, properties: &Element) {
        let is_solid = properties.child("sp3d").is_some_and(|it| {
            it.one_of(&["bevelT", "bevelB"]).is_some() || it.length("extrusionH") > Some(0.0)
        });
        let camera = properties.at("scene3d/camera").and_then(|it| it.attr("prst"));
        if is_solid || camera.is_some_and(|it| it != "orthographicFront") {
            self.note("A 3D effect or a bevel was left out.");
        }
    }
}
