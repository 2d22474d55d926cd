mod guards;
mod share;
mod support;
