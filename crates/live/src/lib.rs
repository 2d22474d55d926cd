//! The live-v1 protocol: nine tools over one editor seam.
