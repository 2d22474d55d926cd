mod authoring;
mod files;
mod generated;
mod operations;
mod properties;
mod snapshots;
mod support;
