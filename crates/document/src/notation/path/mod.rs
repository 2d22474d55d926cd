//! Contours joined by `*`; each is `1!kind!closed[!tension]`, then `_x!y[!inX!inY!outX!outY[!c|s|y]]`
//! for every node. Numbers are fractions of the layer's size, and handles are offsets from their node.

mod curves;
mod fit;

use std::fmt::Write;

use kurbo::{Point, Vec2};

pub use self::curves::outline;
pub use self::fit::{Fitted, from_points, from_svg_data, in_box};
use super::{NotationError, finite};

const MAX_NODES: usize = 20_000;
const MAX_LENGTH: usize = 400_000;
const MAX_MAGNITUDE: f64 = 1e7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Curve {
    Line,
    Cubic,
    CatmullRom,
    BSpline,
    Hyperbezier,
    Spiro,
}

impl Curve {
    pub const ALL: [Self; 6] =
        [Self::Line, Self::Cubic, Self::CatmullRom, Self::BSpline, Self::Hyperbezier, Self::Spiro];

    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Cubic => "cubic",
            Self::CatmullRom => "catmull-rom",
            Self::BSpline => "bspline",
            Self::Hyperbezier => "hyperbezier",
            Self::Spiro => "spiro",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|curve| curve.name() == name)
    }

    /// Whether a Catmull-Rom spline is drawn in its place.
    pub fn is_approximated(self) -> bool {
        matches!(self, Self::Hyperbezier | Self::Spiro)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Contour {
    pub curve: Curve,
    pub closed: bool,
    pub tension: Option<f64>,
    pub nodes: Vec<Node>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Node {
    pub point: Point,
    pub handle_in: Vec2,
    pub handle_out: Vec2,
}

impl Node {
    fn at(point: Point) -> Self {
        Self { point, handle_in: Vec2::ZERO, handle_out: Vec2::ZERO }
    }
}

/// An empty string is a path without contours.
pub fn parse(text: &str) -> Result<Vec<Contour>, NotationError> {
    check_size(text)?;
    text.split('*').filter(|contour| !contour.is_empty()).map(parse_contour).collect()
}

fn check_size(text: &str) -> Result<(), NotationError> {
    if text.len() > MAX_LENGTH || text.matches('_').count() > MAX_NODES {
        return Err(too_large());
    }
    Ok(())
}

fn too_large() -> NotationError {
    NotationError::new("a path holds at most 20,000 nodes and 400,000 characters")
}

fn parse_contour(text: &str) -> Result<Contour, NotationError> {
    let mut parts = text.split('_');
    let head = parts.next().unwrap_or_default();
    let bad_head = || NotationError::expected("a contour such as 1!line!0_0!0_1!1", head);
    let (kind, closed, tension) = match head.split('!').collect::<Vec<_>>()[..] {
        ["1", kind, closed @ ("0" | "1")] | ["1", kind, closed @ ("0" | "1"), ""] => {
            (kind, closed, None)
        }
        ["1", kind, closed @ ("0" | "1"), tension] => (kind, closed, Some(number(tension)?)),
        _ => return Err(bad_head()),
    };
    let curve = Curve::from_name(kind).ok_or_else(|| {
        NotationError::expected(&format!("one of {}", Curve::ALL.map(Curve::name).join(", ")), kind)
    })?;
    let nodes = parts.map(parse_node).collect::<Result<Vec<_>, _>>()?;
    if nodes.is_empty() {
        return Err(bad_head());
    }
    Ok(Contour { curve, closed: closed == "1", tension, nodes })
}

fn parse_node(text: &str) -> Result<Node, NotationError> {
    let mut fields: Vec<&str> = text.split('!').collect();
    // How the handles are tied matters only while they are being dragged.
    fields.pop_if(|last| matches!(*last, "c" | "s" | "y"));
    if !(2..=6).contains(&fields.len()) {
        return Err(NotationError::expected("a node x!y or x!y!inX!inY!outX!outY", text));
    }
    let offset = |index: usize| match fields.get(index) {
        None | Some(&"") => Ok(0.0),
        Some(text) => number(text),
    };
    Ok(Node {
        point: Point::new(number(fields[0])?, number(fields[1])?),
        handle_in: Vec2::new(offset(2)?, offset(3)?),
        handle_out: Vec2::new(offset(4)?, offset(5)?),
    })
}

fn number(text: &str) -> Result<f64, NotationError> {
    finite(text)
        .filter(|number| number.abs() <= MAX_MAGNITUDE)
        .ok_or_else(|| NotationError::expected("a number within ±10,000,000", text))
}

pub fn encode(contours: &[Contour]) -> String {
    // Adding zero turns -0 into 0.
    let short = |number: f64| (number * 1e6).round() / 1e6 + 0.0;
    let handle = |handle: Vec2| match handle {
        Vec2::ZERO => "!".to_owned(),
        Vec2 { x, y } => format!("{}!{}", short(x), short(y)),
    };
    let encode_contour = |contour: &Contour| {
        let mut text = format!("1!{}!{}", contour.curve.name(), u8::from(contour.closed));
        if let Some(tension) = contour.tension {
            let _ = write!(text, "!{}", short(tension));
        }
        for node in &contour.nodes {
            let _ = write!(text, "_{}!{}", short(node.point.x), short(node.point.y));
            if *node != Node::at(node.point) {
                let _ = write!(text, "!{}!{}", handle(node.handle_in), handle(node.handle_out));
            }
        }
        text
    };
    contours.iter().map(encode_contour).collect::<Vec<_>>().join("*")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_survives_reading_and_writing() {
        let text = "1!cubic!1_0!0!!!0.5!0_1!1!0!-0.25!!*1!catmull-rom!0!0.3_0!1_0.5!0_1!1";
        assert_eq!(encode(&parse(text).unwrap()), text);
    }

    #[test]
    fn a_mistake_is_named() {
        let message = |text: &str| parse(text).unwrap_err().to_string();
        assert!(message("M0 0L1 1").contains("1!line!0_0!0_1!1"));
        assert!(message("1!wavy!0_0!0").contains("catmull-rom"));
        assert!(message("1!line!0_0!NaN").contains("\"NaN\""));
        assert!(message(&format!("1!line!0{}", "_0!0".repeat(20_001))).contains("20,000 nodes"));
    }

    #[test]
    fn points_are_fitted_to_a_tight_whole_box() {
        let fitted = from_points(&[[10.5, 20.0], [110.0, 20.0]], Curve::Line, false, None).unwrap();
        assert_eq!((fitted.x, fitted.y, fitted.w, fitted.h), (10.0, 20.0, 100.0, 1.0));
        assert_eq!(fitted.path, "1!line!0_0.005!0_1!0");
    }

    #[test]
    fn svg_data_keeps_its_shape() {
        let fitted = from_svg_data("M0 0h100v50z m10 10 L20 20").unwrap();
        assert_eq!(fitted.path, "1!line!1_0!0_1!0_1!1*1!line!0_0.1!0.2_0.2!0.4");
        let arch = from_svg_data("M0 100C0 0 100 0 100 100").unwrap();
        assert_eq!((arch.y, arch.h), (25.0, 75.0));
    }

    #[test]
    fn unusable_svg_data_is_refused() {
        for data in ["", "M0 0", "L1 1", "M0 0L1e9 0", "M0 0A1e200 1e200 0 1 1 5 5", "M0 0Lé"] {
            assert!(from_svg_data(data).is_err(), "{data}");
        }
    }

    #[test]
    fn a_long_run_of_commands_that_draw_nothing_is_refused() {
        for idle in ["z", "a1e7 1e7 0 0 0 1e-50 0", "A1e7 1e7 0 0 0 5 1e-50"] {
            let after = |count: usize| from_svg_data(&format!("M0 0h5{}", idle.repeat(count)));
            assert!(after(15_000).unwrap_err().to_string().contains("draw nothing"), "{idle}");
            assert_eq!(after(100).unwrap().w, 5.0, "{idle}");
        }
        assert!(from_svg_data(&"M0 0h5a1 1 0 0 0 1 1a1 1 0 0 0 1 1z".repeat(500)).is_ok());
    }

    #[test]
    fn an_arc_too_short_to_have_a_centre_is_refused() {
        for data in
            ["M0 0A30 50 15 1 01e-320 0", "M1e-200 0A3 3 0 1 1 0 0", "M0 0h1e-200A3 3 0 1 1 0 0"]
        {
            assert!(
                from_svg_data(data).unwrap_err().to_string().contains("write it as 0"),
                "{data}"
            );
        }
        assert!(from_svg_data("M6e-17 0A3 3 0 1 1 0 0L9 9").is_ok());
    }
}
