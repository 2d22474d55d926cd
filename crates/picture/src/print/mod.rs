//! A picture as the marks that a PDF has. A worker makes them, and the PDF's writer only copies them.

mod convert;
mod write;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

pub(crate) use self::convert::convert;
use crate::outline::Segment;

/// A picture that is ready for a PDF.
pub struct Print {
    drawing: Drawing,
    files: Vec<Bytes>,
}

impl Print {
    pub(crate) fn new(drawing: Drawing, files: Vec<Bytes>) -> Self {
        Self { drawing, files }
    }

    /// The width and height that its graphic covers.
    pub fn size(&self) -> (f32, f32) {
        self.drawing.size
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Drawing {
    size: (f32, f32),
    marks: Vec<Mark>,
}

type Matrix = [f32; 6];
/// A place in the list of files that comes with a [`Drawing`].
type FileIndex = usize;

#[derive(Serialize, Deserialize)]
enum Mark {
    Fill {
        outline: Vec<Segment>,
        paint: Paint,
        opacity: f32,
        even_odd: bool,
    },
    Stroke {
        outline: Vec<Segment>,
        paint: Paint,
        opacity: f32,
        pen: Pen,
    },
    /// Fills the unit square.
    Jpeg {
        file: FileIndex,
        profile: Option<FileIndex>,
    },
    /// Fills the unit square.
    Pixels {
        size: (u32, u32),
        colors: FileIndex,
        alpha: Option<FileIndex>,
        is_smooth: bool,
    },
    /// The first effect is the outermost.
    Group {
        effects: Vec<Effect>,
        marks: Vec<Mark>,
    },
}

#[derive(Serialize, Deserialize)]
enum Effect {
    Transform(Matrix),
    /// By its CSS name.
    Blend(String),
    Isolate,
    Opacity(f32),
    Clip {
        outline: Vec<Segment>,
        even_odd: bool,
    },
    Mask {
        marks: Vec<Mark>,
        by_luminance: bool,
    },
}

#[derive(Serialize, Deserialize)]
enum Paint {
    Color([u8; 3]),
    Linear {
        from: [f32; 2],
        to: [f32; 2],
        ramp: Ramp,
    },
    /// Each circle is its centre and its radius.
    Radial {
        from: [f32; 3],
        to: [f32; 3],
        ramp: Ramp,
    },
    Pattern {
        tile: Vec<Mark>,
        size: (f32, f32),
        transform: Matrix,
    },
}

#[derive(Serialize, Deserialize)]
struct Ramp {
    /// Each is an offset, a colour and an opacity.
    stops: Vec<(f32, [u8; 3], f32)>,
    spread: Spread,
    transform: Matrix,
}

#[derive(Serialize, Deserialize)]
enum Spread {
    Pad,
    Reflect,
    Repeat,
}

#[derive(Serialize, Deserialize)]
struct Pen {
    width: f32,
    cap: Corner,
    join: Corner,
    miter_limit: f32,
    /// The lengths, and the offset into them.
    dashes: Option<(Vec<f32>, f32)>,
}

/// How a line ends or turns.
#[derive(Serialize, Deserialize)]
enum Corner {
    /// A butt cap, or a bevel.
    Cut,
    Round,
    /// A square cap, or a mitre.
    Sharp,
}
