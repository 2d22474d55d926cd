//! `easel serve`.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use axum::serve::ListenerExt;
use clap::builder::FalseyValueParser;
use easel_workspace::{Settings, Workspace};
use tokio::net::TcpListener;
use url::Url;

use crate::pages;
use crate::storage::Storage;

#[derive(clap::Args)]
#[group(id = "serve")]
pub struct Flags {
    #[command(flatten)]
    storage: Storage,
    /// The address to listen on
    #[arg(long, env = "EASEL_HOST", default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 takes any free one
    #[arg(long, env = "EASEL_PORT", default_value_t = 8790)]
    port: u16,
    /// Where people reach this server, such as https://easel.example.com
    #[arg(long, env = "EASEL_PUBLIC_URL", value_name = "URL", value_parser = parse_origin)]
    public_url: Option<Url>,
    /// Do not open a browser
    #[arg(long, env = "EASEL_NO_OPEN", value_parser = FalseyValueParser::new())]
    no_open: bool,
    /// Calls a second for each agent key, with a burst of four times as many; 0 is no limit
    #[arg(long, env = "EASEL_AGENT_RATE", value_name = "N", default_value_t = Settings::DEFAULT_AGENT_RATE)]
    agent_rate: u32,
    /// Serve the web app from this folder in place of the built-in copy
    #[arg(long, env = "EASEL_WEB_DIR", value_name = "DIR")]
    web_dir: Option<PathBuf>,
}

pub(crate) fn parse_origin(text: &str) -> Result<Url> {
    let url: Url = text.parse()?;
    let is_origin = url.as_str() == format!("{}/", url.origin().ascii_serialization());
    ensure!(
        url.scheme().starts_with("http") && is_origin,
        "use http:// or https:// and a host, with no path"
    );
    Ok(url)
}

impl Flags {
    fn settings(&self, mut address: SocketAddr) -> Result<Settings> {
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let public_url = match &self.public_url {
            Some(url) => url.clone(),
            None => format!("http://{address}").parse()?,
        };
        Ok(Settings { agent_rate: self.agent_rate, ..Settings::new(public_url) })
    }
}

pub async fn run(flags: Flags) -> Result<()> {
    let _lock = flags.storage.lock()?;
    let listener =
        TcpListener::bind((flags.host.as_str(), flags.port)).await.with_context(|| {
            format!("cannot listen on {}:{}; choose another with --port", flags.host, flags.port)
        })?;
    let settings = flags.settings(listener.local_addr()?)?;
    let workspace = Workspace::new(flags.storage.open().await?, settings);

    let start_page = workspace.origin();
    println!("Easel is running at {start_page}");
    if !flags.no_open
        && let Err(cause) = open::that_detached(&start_page)
    {
        tracing::info!(%cause, "no browser could be opened");
    }

    // Without this, a small reply can wait 40 ms for an acknowledgement.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let server = axum::serve(listener, workspace.router(pages::router(flags.web_dir)));
    tokio::select! {
        served = server => served?,
        stopped = stop_signal() => stopped?,
    }
    workspace.store.close().await;
    Ok(())
}

#[cfg(unix)]
pub(crate) async fn stop_signal() -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        interrupted = tokio::signal::ctrl_c() => interrupted,
    }
}

#[cfg(not(unix))]
pub(crate) use tokio::signal::ctrl_c as stop_signal;
