//! Literal CSS colours. Variables and tokens belong to the design system.

use color::{AlphaColor, Oklab, Srgb};

const MAX_LENGTH: usize = 128;

/// An sRGB colour whose alpha is not premultiplied.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rgba {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

/// Reads hex with optional alpha, `rgb()`, `hsl()`, `oklch()` and their kin, and CSS names.
pub fn parse(text: &str) -> Option<Rgba> {
    if text.len() > MAX_LENGTH {
        return None;
    }
    Some(color::parse_color(text.trim()).ok()?.to_alpha_color::<Srgb>().into())
}

impl Rgba {
    pub const BLACK: Self = Self::opaque(0, 0, 0);
    pub const WHITE: Self = Self::opaque(255, 255, 255);

    pub const fn opaque(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Alpha from 0 to 1.
    pub fn opacity(self) -> f64 {
        f64::from(self.a) / 255.0
    }

    /// This colour with its alpha multiplied by `opacity`.
    pub fn faded(self, opacity: f64) -> Self {
        self.with_alpha((f64::from(self.a) * opacity).round() as u8)
    }

    /// `#rrggbb`, with two more digits unless it is opaque.
    pub fn to_hex(self) -> String {
        let Self { r, g, b, a } = self;
        match a {
            255 => format!("#{r:02x}{g:02x}{b:02x}"),
            _ => format!("#{r:02x}{g:02x}{b:02x}{a:02x}"),
        }
    }

    /// What is seen when this colour is painted on `back`.
    pub fn over(self, back: Self) -> Self {
        let (front_share, back_share) = (self.opacity(), back.opacity() * (1.0 - self.opacity()));
        let alpha = front_share + back_share;
        let mix = |front: u8, back: u8| {
            ((f64::from(front) * front_share + f64::from(back) * back_share) / alpha).round() as u8
        };
        let a = (alpha * 255.0).round() as u8;
        Self { r: mix(self.r, back.r), g: mix(self.g, back.g), b: mix(self.b, back.b), a }
    }

    /// WCAG relative luminance. Alpha plays no part.
    pub fn luminance(self) -> f64 {
        f64::from(AlphaColor::from(self).discard_alpha().relative_luminance())
    }

    /// How different two colours look, from 0 to about 1. Alpha plays no part.
    pub fn distance(self, other: Self) -> f32 {
        let [a, b] =
            [self, other].map(|it| AlphaColor::from(it).convert::<Oklab>().discard_alpha());
        a.difference(b)
    }

    /// WCAG contrast ratio, from 1 to 21. Alpha plays no part.
    pub fn contrast(self, other: Self) -> f64 {
        let (one, other) = (self.luminance() + 0.05, other.luminance() + 0.05);
        one.max(other) / one.min(other)
    }
}

impl From<AlphaColor<Srgb>> for Rgba {
    fn from(color: AlphaColor<Srgb>) -> Self {
        let color::Rgba8 { r, g, b, a } = color.to_rgba8();
        Self { r, g, b, a }
    }
}

impl From<Rgba> for AlphaColor<Srgb> {
    fn from(Rgba { r, g, b, a }: Rgba) -> Self {
        Self::from_rgba8(r, g, b, a)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn css_notations_read_as_srgb() {
        for (text, hex) in [
            ("#F80", "#ff8800"),
            (" #00000055 ", "#00000055"),
            ("rgba(255, 0, 0, 0.5)", "#ff000080"),
            ("hsl(120 100% 25%)", "#008000"),
            ("oklch(1 0 0)", "#ffffff"),
            ("RebeccaPurple", "#663399"),
        ] {
            assert_eq!(parse(text).map(Rgba::to_hex).as_deref(), Some(hex), "{text}");
        }
        for text in ["", "#12", "blurple", "rgb(1,2", "var(--brand-text)", "é"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn contrast_follows_wcag() {
        assert!((Rgba::BLACK.contrast(Rgba::WHITE) - 21.0).abs() < 0.01);
        assert!((Rgba::opaque(0x76, 0x76, 0x76).contrast(Rgba::WHITE) - 4.54).abs() < 0.01);
        assert_eq!(Rgba::BLACK.with_alpha(128).over(Rgba::WHITE).to_hex(), "#7f7f7f");
    }
}
