//! Finds what a reader would trip over, so that an agent hears of it without looking.

mod warning;

pub use self::warning::{Warning, WarningCode};
