//! Reads and writes PowerPoint files. Knows no server.
