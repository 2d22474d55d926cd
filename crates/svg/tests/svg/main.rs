mod features;
mod placing;
mod programs;
mod support;
