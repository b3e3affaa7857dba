//! `/matches/{id}/ws`: plays a finished match again, to one viewer, who sets its speed and seeks in it.

use std::convert::Infallible;
use std::time::Duration;

use axum::response::Response;
use heroboard_shared::construct;
use heroboard_shared::protocol::{ClientMessage, ServerMessage, Welcome};
use tokio::time::{Instant, sleep_until};

use super::caller::Caller;
use super::extract::Segment;
use super::gate::Onlooker;
use super::replay_viewer::ReplayViewer;
use super::upgrade::Upgrade;
use super::{ApiError, App, matches};
use crate::lobby::LobbyError;
use crate::quotas::{Allowance, timed};
use crate::room_task::ClientVersion;
use crate::socket::{End, Incoming, WebSocket, bad_message, message};

const FRAME: Duration = Duration::from_millis(50);

pub(super) async fn upgrade(caller: Caller, Segment(id): Segment, upgrade: Upgrade) -> Response {
    upgrade.accept(caller.network, |mut socket| async move {
        let Err(end) = play_to_viewer(&mut socket, caller, id).await;
        socket.close(end).await;
    })
}

async fn play_to_viewer(socket: &mut WebSocket<App>, caller: Caller, id: String) -> Result<Infallible, End> {
    let (hello, encoding) = socket.hello().await?;
    let (app, payer) = (socket.host.clone(), caller.payer(None));
    let onlooker = Onlooker::admit(&app, hello.token.clone()).await?;
    let replayers = &app.services.quotas.replayers;
    let _slot = app.replays.admit(&app.services, &payer)?;
    let result = matches::result(&app, id).await?;
    ClientVersion::of(&hello).check_knows(result.mode).map_err(ApiError::from)?;
    let log = app.replays.log(&app.services, &payer, &result).await?;
    let mut viewer = replayers.run(Some(&payer), move || ReplayViewer::new(log, result, encoding)).await??;
    socket
        .send(message(&ServerMessage::Welcome(construct!(Welcome {
            encoding,
            room: viewer.room(&caller.links),
            seat: None
        }))))
        .await?;

    let (quotas, mut allowance, mut sought) = (&app.services.quotas, Allowance::whole(), None);
    loop {
        // A viewer who has cost too much waits, and of their seeks meanwhile only the last is made.
        let began = Instant::now();
        let own_wait = quotas.replay_viewer.and_then(|rate| allowance.check(rate, began).err());
        let wait =
            own_wait.max(quotas.replays.check(&payer).err().map(|limited| limited.wait)).unwrap_or_default();
        if wait.is_zero() {
            let sought = sought.take();
            let (stepped, took) = replayers.run(Some(&payer), move || timed(|| viewer.step(sought))).await?;
            if let Some(rate) = quotas.replay_viewer {
                allowance.charge(rate, Instant::now(), took.as_secs_f64() * 1000.0);
            }
            let frames;
            (viewer, frames) = stepped?;
            for frame in frames {
                socket.send(frame).await?;
            }
        }
        let has_work = viewer.is_moving() || sought.is_some() || !wait.is_zero();
        let incoming = tokio::select! {
            incoming = socket.receive() => incoming?,
            () = sleep_until(began + wait.max(FRAME)), if has_work => continue,
            error = onlooker.shown_out() => return Err(error.into()),
            () = app.stopping.cancelled() => return Err(LobbyError::Stopping.into()),
        };
        match incoming {
            Incoming::Binary(_) => return Err(bad_message("a replay takes no inputs")),
            Incoming::Message(ClientMessage::Leave) => return Err(End::Quietly),
            Incoming::Message(ClientMessage::Seek(seek)) => sought = Some(seek.ms),
            Incoming::Message(request) => {
                if let Some(answer) = viewer.handle(request) {
                    socket.send(message(&answer)).await?;
                }
            }
        }
    }
}
