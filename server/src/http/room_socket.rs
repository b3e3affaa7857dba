//! `/rooms/{code}/ws`: joins a room, and carries the client's messages to it. The room answers by itself.

use std::convert::Infallible;
use std::time::Duration;

use axum::response::Response;
use heroboard_engine::Payload;
use heroboard_shared::protocol::{ClientMessage, Encoding, Input, Role};
use heroboard_shared::wire::split_input;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::caller::Caller;
use super::extract::{Segment, SignedIn};
use super::link::{End, Incoming, Link, Upgrade, bad_message};
use super::{ApiError, App, rooms};
use crate::lobby::{Found, LobbyError};
use crate::room::{self, Command, Connection, ConnectionId, RoomHandle};

/// Noting a player's room is a convenience, and not worth keeping them from their match for.
const NOTE_ROOM_WAIT: Duration = Duration::from_millis(500);

pub(super) async fn upgrade(caller: Caller, Segment(code): Segment, upgrade: Upgrade) -> Response {
    upgrade.accept(|mut link| async move {
        // Boxed, so that what joining needs is not kept for as long as the socket is open.
        let end = match Box::pin(join(&mut link, caller, code)).await {
            Ok(member) => {
                let Err(end) = member.relay(&mut link).await;
                member.room.send(Command::Gone(member.id)).await;
                end
            }
            Err(end) => end,
        };
        Box::pin(link.close(end)).await;
    })
}

/// A connection that a room has taken in.
struct Member {
    id: ConnectionId,
    room: RoomHandle,
    encoding: Encoding,
}

async fn join(link: &mut Link, caller: Caller, code: String) -> Result<Member, End> {
    let (hello, encoding) = link.hello().await?;
    let app = &*link.app;
    let account = match hello.role {
        Role::Spectator => None,
        _ => Some(SignedIn::with(app, hello.token.clone()).await?.account),
    };
    let Found::Here(room) = rooms::find(app, &caller, &code, hello.token).await? else {
        return Err(ApiError::from(room::moved()).into());
    };

    let (reply, answer) = oneshot::channel();
    let connection = Box::new(Connection::new(link.outbox(), encoding, caller.links));
    let id = connection.id;
    room.send(Command::Join {
        connection,
        player: account.as_ref().map(|account| account.player.clone()),
        reply,
    })
    .await;
    answer.await.map_err(|_| room_gone(app, &room))??;

    let code = room.status().code().clone();
    if let Some(account) = account.filter(|account| account.room.as_ref() != Some(&code)) {
        let _ = timeout(NOTE_ROOM_WAIT, app.services.store.note_room(&account.player.id, &code)).await;
    }
    Ok(Member { id, room, encoding })
}

fn room_gone(app: &App, room: &RoomHandle) -> ApiError {
    if app.lobby.is_stopping() {
        LobbyError::Stopping.into()
    } else if !room.status().closed {
        room::moved().into()
    } else {
        ApiError::not_found("room_not_found", "this room has closed")
    }
}

impl Member {
    async fn relay(&self, link: &mut Link) -> Result<Infallible, End> {
        loop {
            let from = self.id;
            let command = match link.receive().await? {
                Incoming::Message(ClientMessage::Input(Input { seq, tick, input, .. })) => {
                    Command::Input { from, seq, tick, payload: Payload::Json(input) }
                }
                Incoming::Message(request) => Command::Request { from, request: Box::new(request) },
                Incoming::Binary(bytes) if self.encoding == Encoding::Binary => {
                    let (seq, tick, input) = split_input(&bytes).map_err(bad_message)?;
                    Command::Input { from, seq, tick, payload: Payload::Binary(input.to_vec()) }
                }
                Incoming::Binary(_) => {
                    return Err(bad_message("this connection speaks JSON, in text frames"));
                }
            };
            // A room that has ended has closed the outbox too, after saying why.
            self.room.send(command).await;
        }
    }
}
