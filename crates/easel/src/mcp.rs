//! `easel mcp`: the local MCP server, on standard input and output.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use easel_live::{DISCOVERY_FILE, LocalServer};
use tokio::io::{BufReader, stdin, stdout};

use crate::listen::stop_signal;
use crate::storage::Storage;
use crate::ways_in::OriginFlags;

#[derive(clap::Args)]
#[group(id = "mcp")]
pub struct Flags {
    #[command(flatten)]
    storage: Storage,
    #[command(flatten)]
    origins: OriginFlags,
    /// A desktop app's discovery file, tried before Easel's own and Lolly's
    #[arg(long, env = "LOLLY_LIVE_SERVER", value_name = "FILE")]
    discovery_file: Option<PathBuf>,
}

pub async fn run(flags: Flags) -> Result<()> {
    let folders = [
        flags.storage.path().ok(),
        dirs::data_dir().map(|folder| folder.join("tools.lolly.Desktop")),
    ];
    let announced = folders.into_iter().flatten().map(|folder| folder.join(DISCOVERY_FILE));
    let files = flags.discovery_file.into_iter().chain(announced).collect();
    let server = Arc::new(LocalServer::new(files, flags.origins.origins()));
    tokio::select! {
        served = easel_mcp::serve_stdio(server.clone(), BufReader::new(stdin()), stdout()) => {
            server.leave().await;
            Ok(served?)
        }
        _ = stop_signal() => {
            server.leave().await;
            // Returning would wait for the read of standard input, which cannot be cancelled.
            std::process::exit(0)
        }
    }
}
