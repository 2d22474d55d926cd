//! What an operator decides.

use url::Url;

pub struct Settings {
    /// Where people reach this instance. Links use it, and other hosts and origins are refused.
    pub public_url: Url,
    /// Calls a second for each agent key, or 0 for no limit. A burst may be four times as many.
    pub agent_rate: u32,
}

impl Settings {
    pub const DEFAULT_AGENT_RATE: u32 = 25;

    pub fn new(public_url: Url) -> Self {
        Self { public_url, agent_rate: Self::DEFAULT_AGENT_RATE }
    }
}
