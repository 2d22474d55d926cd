mod guards;
mod support;
