mod bad_input;
mod charts;
pub mod file;
mod masters;
mod report;
mod shapes;
mod tables;
mod text;
