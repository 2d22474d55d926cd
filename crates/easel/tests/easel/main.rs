mod artwork;
mod operating;
