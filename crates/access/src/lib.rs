//! Roles, grants and who may do what.
