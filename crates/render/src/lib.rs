//! Text layout, the scene, and the pictures, exports and checks made from it.

mod check;
mod error;
mod fragment;
mod look;
mod picture;

pub use check::{Warning, WarningCode};
pub use error::RenderError;
pub use fragment::{Fragment, FragmentOptions, Position, TextGeometry, TextLine};
pub use look::{Grid, Look, Picture, Region};
pub use picture::{ImageInfo, Images, probe_image};
