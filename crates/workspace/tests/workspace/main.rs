mod generated;
mod guards;
mod share;
mod support;
