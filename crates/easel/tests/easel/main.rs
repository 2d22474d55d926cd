mod artwork;
mod fuzz;
mod kills;
mod limits;
mod operating;
mod support;
