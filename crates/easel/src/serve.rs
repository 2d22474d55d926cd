//! `easel serve`.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use axum::serve::ListenerExt;
use clap::builder::FalseyValueParser;
use clap::value_parser;
use easel_access::Secret;
use easel_live::AgentRate;
use easel_workspace::{FileLimits, IdentityProvider, Settings, Workspace};
use tokio::net::TcpListener;
use url::Url;

use crate::storage::Storage;
use crate::{pages, tools};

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
    #[arg(long, env = "EASEL_AGENT_RATE", value_name = "N", default_value_t = AgentRate::DEFAULT_PER_SECOND)]
    agent_rate: u32,
    #[command(flatten)]
    tools: tools::Flags,
    /// Serve the web app from this folder in place of the built-in copy
    #[arg(long, env = "EASEL_WEB_DIR", value_name = "DIR")]
    web_dir: Option<PathBuf>,
    #[command(flatten)]
    files: FileFlags,
    #[command(flatten)]
    oidc: OidcFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Uploads")]
struct FileFlags {
    /// The largest file, up to 256
    #[arg(long, env = "EASEL_MAX_FILE_MIB", value_name = "N", value_parser = value_parser!(u64).range(1..=256))]
    #[arg(default_value_t = FileLimits::DEFAULT.largest_file >> 20)]
    max_file_mib: u64,
    /// What one project's files may add up to
    #[arg(long, env = "EASEL_PROJECT_BUDGET_MIB", value_name = "N", value_parser = value_parser!(u64).range(..1 << 40))]
    #[arg(default_value_t = FileLimits::DEFAULT.project_budget >> 20)]
    project_budget_mib: u64,
    /// What all files may add up to
    #[arg(long, env = "EASEL_INSTANCE_BUDGET_MIB", value_name = "N", value_parser = value_parser!(u64).range(..1 << 40))]
    #[arg(default_value_t = FileLimits::DEFAULT.instance_budget >> 20)]
    instance_budget_mib: u64,
}

#[derive(clap::Args)]
#[command(next_help_heading = "OpenID Connect")]
struct OidcFlags {
    /// The provider's issuer. Register <public URL>/api/auth/callback with it
    #[arg(long, env = "EASEL_OIDC_ISSUER", value_name = "URL", requires = "oidc_client_id")]
    oidc_issuer: Option<String>,
    /// This server's client id at the provider
    #[arg(long, env = "EASEL_OIDC_CLIENT_ID", value_name = "ID", requires = "oidc_issuer")]
    oidc_client_id: Option<String>,
    /// Prefer the variable: others on this machine can read a flag
    #[arg(long, env = "EASEL_OIDC_CLIENT_SECRET", value_name = "SECRET", hide_env_values = true)]
    oidc_client_secret: Option<String>,
    /// The provider's name on the sign-in button
    #[arg(long, env = "EASEL_OIDC_NAME", value_name = "NAME", default_value = "single sign-on")]
    oidc_name: String,
    /// The scopes to ask for besides openid, with commas between them
    #[arg(
        long,
        env = "EASEL_OIDC_SCOPES",
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "email,profile"
    )]
    oidc_scopes: Vec<String>,
    /// The claim that lists a person's groups
    #[arg(long, env = "EASEL_OIDC_GROUPS_CLAIM", value_name = "NAME", default_value = "groups")]
    oidc_groups_claim: String,
}

impl FileFlags {
    fn limits(&self) -> FileLimits {
        FileLimits {
            largest_file: self.max_file_mib << 20,
            project_budget: self.project_budget_mib << 20,
            instance_budget: self.instance_budget_mib << 20,
        }
    }
}

impl OidcFlags {
    fn provider(&self) -> Option<IdentityProvider> {
        Some(IdentityProvider {
            name: self.oidc_name.clone(),
            issuer: self.oidc_issuer.clone()?,
            client_id: self.oidc_client_id.clone()?,
            client_secret: self.oidc_client_secret.as_deref().map(Secret::presented),
            scopes: self.oidc_scopes.clone(),
            groups_claim: self.oidc_groups_claim.clone(),
        })
    }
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
        Ok(Settings {
            agent_rate: self.agent_rate,
            tools: self.tools.load()?,
            fonts: easel_fonts::with_system(),
            files: self.files.limits(),
            identity_provider: self.oidc.provider(),
            public_url,
        })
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

    tokio::spawn(workspace.clone().keep_tidy());

    println!("Easel is running at {}", workspace.origin());
    let owner_link = workspace.first_owner_link().await?;
    if let Some(link) = &owner_link {
        println!("Sign in as its owner with this link, which works once:\n{link}");
    }
    let start_page = owner_link.unwrap_or_else(|| workspace.origin());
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
