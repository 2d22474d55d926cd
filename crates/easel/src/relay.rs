//! `easel relay`: the relay and the hosted connector, with no database.

use anyhow::Result;
use easel_access::Clock;
use easel_live::{AgentRate, LiveOptions, LiveSettings};

use crate::listen::{self, ListenFlags};
use crate::ways_in::RelayFlags;

#[derive(clap::Args)]
#[group(id = "relay-command")]
pub struct Flags {
    #[command(flatten)]
    listen: ListenFlags,
    #[command(flatten)]
    relay: RelayFlags,
}

pub async fn run(flags: Flags) -> Result<()> {
    let (listener, public_url) = flags.listen.bind().await?;
    println!("The Easel relay is running at {public_url}live");
    let options = LiveOptions {
        public_url,
        grants: None,
        rate: AgentRate::new(flags.relay.agent_rate),
        clock: Clock::system(),
        settings: LiveSettings { open_relay: true, ..flags.relay.settings() },
    };
    let router = easel_live::relay_alone(options);
    listen::serve_until_stopped(listener, router, std::future::pending(), async {}).await
}
