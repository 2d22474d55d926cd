//! A design editor where AI agents work beside people.
