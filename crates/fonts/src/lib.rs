//! The typefaces that ship with Easel.
