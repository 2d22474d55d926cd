use std::process::ExitCode;

use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::io::Result<ExitCode> {
    let cli = easel::Cli::parse();
    Ok(cli.runtime()?.block_on(cli.run()))
}
