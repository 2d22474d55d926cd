//! `/ws/collab/:id`: carries frames between a tab and its seat.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use easel_access::Action;
use easel_room::protocol::{ClientFrame, ServerFrame};
use easel_room::{EditorError, Ending, Outbox, PersonSeat};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::time::timeout;

use crate::authority::SeatAuthority;
use crate::http::{ApiResult, MIB, Path};
use crate::{SessionStanding, SignedIn, Workspace};

/// Room for a large picture that is pasted as a data URI.
const MAX_FRAME_BYTES: usize = 32 * MIB;
const JOIN_WITHIN: Duration = Duration::from_secs(10);
const PING_EVERY: Duration = Duration::from_secs(15);
/// A browser answers pings even for a frozen tab, so only a dead connection is this quiet.
const SILENCE: Duration = Duration::from_secs(45);
const CLOSE_WITHIN: Duration = Duration::from_secs(2);
const ACCESS_ENDED: u16 = 4403;

pub(super) async fn upgrade(
    State(workspace): State<Workspace>,
    me: SignedIn,
    Path(id): Path<String>,
    upgrade: WebSocketUpgrade,
) -> ApiResult<Response> {
    SessionStanding::require(&workspace.store, &me.user, &id, Action::View).await?;
    let upgrade = upgrade
        .max_message_size(MAX_FRAME_BYTES)
        .max_frame_size(MAX_FRAME_BYTES)
        .read_buffer_size(8 * 1024);
    Ok(upgrade.on_upgrade(async move |socket| {
        let (mut sink, mut stream) = socket.split();
        let code = match serve(&workspace, me, &id, &mut sink, &mut stream).await {
            Ok(Ending::AccessEnded) => ACCESS_ENDED,
            Ok(Ending::Interrupted) => close_code::AGAIN,
            Err(error) => {
                let code = if error.rpc_code == EditorError::NOT_CONNECTED {
                    ACCESS_ENDED
                } else {
                    close_code::AGAIN
                };
                let frame =
                    ServerFrame::Error { code: error.code, message: error.message }.encode();
                timeout(CLOSE_WITHIN, send(&mut sink, frame)).await.ok();
                code
            }
        };
        timeout(
            CLOSE_WITHIN,
            sink.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))),
        )
        .await
        .ok();
    }))
}

async fn serve(
    workspace: &Workspace,
    me: SignedIn,
    id: &str,
    sink: &mut SplitSink<WebSocket, Message>,
    stream: &mut SplitStream<WebSocket>,
) -> Result<Ending, EditorError> {
    let first = timeout(JOIN_WITHIN, next_text(stream)).await.ok().flatten();
    let Some(ClientFrame::Join { editor_version }) =
        first.filter(|text| text.len() <= MIB).and_then(|text| serde_json::from_str(&text).ok())
    else {
        return Err(EditorError::invalid_params(
            "invalid-frame",
            "The first frame must be `join`.",
        ));
    };
    let editor = workspace.share.editor_opened(workspace, id, &me.user.id).await?;
    let authority = Arc::new(SeatAuthority::of_person(workspace, &me, id));
    let (seat, mut outbox) =
        workspace.rooms.seat_person(id, me.person(), authority, editor_version.is_some()).await?;
    editor.reseat_agents().await;
    tokio::select! {
        ending = pass_out(&mut outbox, sink) => Ok(ending),
        () = pass_in(stream, &seat) => Ok(Ending::Interrupted),
    }
}

async fn pass_in(stream: &mut SplitStream<WebSocket>, seat: &PersonSeat) {
    while let Some(text) = next_text(stream).await {
        seat.receive(&text).await;
    }
}

async fn pass_out(outbox: &mut Outbox, sink: &mut SplitSink<WebSocket, Message>) -> Ending {
    let mut pings = tokio::time::interval_at(tokio::time::Instant::now() + PING_EVERY, PING_EVERY);
    loop {
        let frame = tokio::select! {
            frame = outbox.next() => match frame {
                Ok(frame) => Some(frame),
                Err(ending) => return ending,
            },
            _ = pings.tick() => None,
        };
        let sent = async {
            match frame {
                Some(frame) => send(sink, frame).await,
                None => sink.send(Message::Ping(Default::default())).await,
            }
        };
        tokio::select! {
            sent = sent => if sent.is_err() { return Ending::Interrupted },
            ending = outbox.ended() => return ending,
        }
    }
}

async fn send(
    sink: &mut SplitSink<WebSocket, Message>,
    json: bytes::Bytes,
) -> Result<(), axum::Error> {
    sink.send(Message::Text(json.try_into().map_err(axum::Error::new)?)).await
}

/// `None` once the connection has closed, broken or gone silent.
async fn next_text(stream: &mut SplitStream<WebSocket>) -> Option<axum::extract::ws::Utf8Bytes> {
    loop {
        match timeout(SILENCE, stream.next()).await.ok()??.ok()? {
            Message::Text(text) => return Some(text),
            Message::Close(_) => return None,
            Message::Binary(_) | Message::Ping(_) | Message::Pong(_) => {}
        }
    }
}
