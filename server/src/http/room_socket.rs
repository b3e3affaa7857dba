//! `/rooms/{code}/ws`: joins a room, and carries the client's messages to it. The room answers by itself.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::State;
use axum::response::Response;
use heroboard_engine::Payload;
use heroboard_shared::api::ErrorCode;
use heroboard_shared::protocol::{ClientMessage, Encoding, Input, Role};
use heroboard_shared::wire::split_input;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::caller::Caller;
use super::extract::{Segment, SignedIn};
use super::gate::Onlooker;
use super::peers::{self, Voucher};
use super::sessions::Session;
use super::upgrade::Upgrade;
use super::{ApiError, App, AppState, rooms};
use crate::lobby::{Found, LobbyError};
use crate::quotas::Slot;
use crate::room::ConnectionId;
use crate::room_task::{ClientVersion, Command, Connection, Joiner, RoomHandle, moved};
use crate::socket::{End, Incoming, WebSocket, bad_message};
use crate::store::Account;

/// A player is welcomed once every node's `GET /me` gives this room, but that is not worth keeping them waiting for.
const NOTE_ROOM_WAIT: Duration = Duration::from_millis(500);

pub(super) async fn upgrade(
    State(app): AppState,
    caller: Caller,
    Segment(code): Segment,
    upgrade: Upgrade,
) -> Response {
    let voucher = Voucher { network: caller.network, base: caller.links.base.clone() };
    // If it cannot be passed on, it is told `moved` here, and asks again.
    if !caller.is_passed_on
        && let Ok(slot) = app.services.quotas.sockets.take(&caller.network)
        && let Some(node) = peers::reach_room(&app, &code, voucher).await
    {
        return upgrade.pass_on(slot, node);
    }
    upgrade.accept(caller.network, |mut socket| async move {
        // Boxed, so that what joining needs is not kept for as long as the socket is open.
        let end = match Box::pin(join(&mut socket, caller, code)).await {
            Ok(member) => {
                let Err(end) = tokio::select! {
                    biased;
                    end = member.signed_out() => end,
                    end = member.relay(&mut socket) => end,
                };
                member.room.send(Command::Gone(member.id)).await;
                end
            }
            Err(end) => end,
        };
        Box::pin(socket.close(end)).await;
    })
}

/// A connection that a room has taken in.
struct Member {
    id: ConnectionId,
    room: RoomHandle,
    encoding: Encoding,
    /// A spectator has none, unless it is their party.
    session: Option<Session>,
    onlooker: Onlooker,
    _spectating: Slot,
}

async fn join(socket: &mut WebSocket<App>, caller: Caller, code: String) -> Result<Member, End> {
    let (hello, encoding) = socket.hello().await?;
    let app = &*socket.host;
    let (mut me, onlooker, _spectating) = if hello.role == Role::Spectator {
        let slot = app.services.quotas.spectators.take(&caller.network)?;
        (None, Onlooker::admit(app, hello.token.clone()).await?, slot)
    } else {
        let me = begin_session(app, SignedIn::with(app, hello.token.clone()).await?);
        (Some(me), Onlooker::default(), Slot::default())
    };
    if let Some((account, _)) = &me {
        caller.note_player(app, &account.player.id).await;
    }
    let Found::Here(room) = rooms::find(app, &caller, &code, hello.token.clone()).await? else {
        return Err(ApiError::from(moved()).into());
    };
    let version = ClientVersion::of(&hello);
    version.check_knows(room.summary().room.mode).map_err(ApiError::from)?;
    let joiner = match &me {
        Some((account, _)) => Joiner::Player(account.player.clone()),
        None => {
            me = creator(app, &room, hello.token).await?.map(|creator| begin_session(app, creator));
            me.as_ref().map_or(Joiner::Spectator, |(account, _)| Joiner::Creator(account.player.clone()))
        }
    };
    let (account, session) = me.unzip();

    let (reply, answer) = oneshot::channel();
    let payer = caller.payer(account.as_ref());
    let connection = Box::new(Connection::new(socket.outbox(), encoding, version, caller.links, payer));
    let id = connection.id;
    room.send(Command::Join { connection, joiner, reply }).await;
    answer.await.map_err(|_| room_gone(app, &room))?;

    let code = room.summary().code().clone();
    if let Some(account) =
        account.filter(|account| hello.role != Role::Spectator && account.room.as_ref() != Some(&code))
    {
        let _ = timeout(NOTE_ROOM_WAIT, app.services.journal.room_saved(&account.player.id)).await;
    }
    Ok(Member { id, room, encoding, session, onlooker, _spectating })
}

fn begin_session(app: &App, SignedIn { account, token }: SignedIn) -> (Account, Session) {
    let session = app.sessions.begin(account.player.id.clone(), token);
    (account, session)
}

/// The creator of a party, if this spectator's token is theirs. Any other token, good or bad, is of no account.
async fn creator(app: &App, room: &RoomHandle, token: Option<String>) -> Result<Option<SignedIn>, ApiError> {
    if token.is_none() || room.summary().room.party.is_none() {
        return Ok(None);
    }
    match SignedIn::with(app, token).await {
        Ok(me) => Ok(room.summary().is_party_of(&me.account.player.id).then_some(me)),
        Err(error) if matches!(error.code, ErrorCode::Unauthorized | ErrorCode::Banned) => Ok(None),
        Err(error) => Err(error),
    }
}

fn room_gone(app: &App, room: &RoomHandle) -> ApiError {
    if app.lobby.is_stopping() {
        LobbyError::Stopping.into()
    } else if !room.summary().closed {
        moved().into()
    } else {
        ApiError::new(ErrorCode::RoomNotFound, "this room has closed")
    }
}

impl Member {
    async fn signed_out(&self) -> Result<Infallible, End> {
        let Some(session) = &self.session else { return Err(self.onlooker.shown_out().await.into()) };
        session.cancelled().await;
        Err(ApiError::new(ErrorCode::Unauthorized, "this token has been signed out").into())
    }

    async fn relay(&self, socket: &mut WebSocket<App>) -> Result<Infallible, End> {
        loop {
            let from = self.id;
            let command = match socket.receive().await? {
                Incoming::Message(ClientMessage::Input(Input { seq, tick, input, .. })) => {
                    Command::Input { from, seq, tick, payload: Payload::Json(input) }
                }
                Incoming::Message(message) => Command::Message { from, message: Box::new(message) },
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
