//! A network link that a test can break.

use std::time::Duration;

use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Up,
    /// Connections are closed, as by a server that has stopped.
    Down,
    /// Nothing passes, and nothing says so.
    Silent,
}

pub struct Link {
    /// The server's URL, by way of this link.
    pub url: String,
    state: watch::Sender<State>,
}

impl Link {
    pub async fn to(server_url: &str) -> Self {
        let mut url: url::Url = server_url.parse().unwrap();
        let server = format!("{}:{}", url.host_str().unwrap(), url.port().unwrap());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        let (state, states) = watch::channel(State::Up);
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(carry(client, server.clone(), states.clone()));
            }
        });
        Self { url: url.into(), state }
    }

    pub fn set(&self, state: State) {
        self.state.send_replace(state);
    }
}

async fn carry(
    mut client: TcpStream,
    server: String,
    mut states: watch::Receiver<State>,
) -> Option<()> {
    let mut server = TcpStream::connect(server).await.ok()?;
    client.set_nodelay(true).and(server.set_nodelay(true)).ok()?;
    let mut copying = std::pin::pin!(copy_bidirectional(&mut client, &mut server));
    loop {
        let state = *states.borrow_and_update();
        if state == State::Down {
            return None;
        }
        tokio::select! {
            _ = &mut copying, if state == State::Up => return None,
            changed = states.changed() => changed.ok()?,
        }
    }
}

/// Tries until `attempt` gives something. Two minutes without mean that it never will.
pub async fn eventually<T>(what: &str, mut attempt: impl AsyncFnMut() -> Option<T>) -> T {
    let trying = async {
        loop {
            match attempt().await {
                Some(found) => return found,
                None => tokio::time::sleep(Duration::from_millis(50)).await,
            }
        }
    };
    let found = tokio::time::timeout(Duration::from_secs(120), trying).await;
    found.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}
