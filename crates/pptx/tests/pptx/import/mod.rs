mod bad_input;
pub mod file;
mod masters;
mod report;
mod shapes;
mod text;
