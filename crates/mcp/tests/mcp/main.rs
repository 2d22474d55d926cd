mod arguments;
mod http;
mod stdio;
mod support;
