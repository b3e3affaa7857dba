//! `/matches/{id}/ws`: plays a finished match again, to one viewer, who sets its speed and seeks in it.

use std::convert::Infallible;
use std::time::Duration;

use axum::response::Response;
use heroboard_shared::construct;
use heroboard_shared::protocol::{ClientMessage, ServerMessage, Welcome};
use tokio::time::{Instant, sleep_until};

use super::caller::Caller;
use super::extract::Segment;
use super::link::{End, Incoming, Link, Upgrade, bad_message};
use super::matches;
use super::replay_show::Show;
use crate::lobby::LobbyError;
use crate::quotas::{Allowance, timed};
use crate::room::message;

const FRAME: Duration = Duration::from_millis(50);

pub(super) async fn upgrade(caller: Caller, Segment(id): Segment, upgrade: Upgrade) -> Response {
    upgrade.accept(caller.network, |mut link| async move {
        let Err(end) = show(&mut link, caller, id).await;
        link.close(end).await;
    })
}

async fn show(link: &mut Link, caller: Caller, id: String) -> Result<Infallible, End> {
    let (_, encoding) = link.hello().await?;
    let (app, payer) = (link.app.clone(), caller.payer(None));
    let replayers = &app.services.quotas.replayers;
    let _place = app.replays.admit(&app.services, &payer)?;
    let result = matches::result(&app, id).await?;
    let log = app.replays.log(&app.services, &payer, &result).await?;
    let mut show = replayers.run(Some(&payer), move || Show::new(log, result, encoding)).await??;
    link.send(message(&ServerMessage::Welcome(construct!(Welcome {
        encoding,
        room: show.room(&caller.links),
        seat: None
    }))))
    .await?;

    let (quotas, mut allowance, mut sought) = (&app.services.quotas, Allowance::whole(), None);
    loop {
        // A viewer who has cost too much waits, and of their seeks meanwhile only the last is made.
        let began = Instant::now();
        let own_rest = quotas.replay_viewer.and_then(|rate| allowance.check(rate, began).err());
        let rest =
            own_rest.max(quotas.replays.check(&payer).err().map(|limited| limited.wait)).unwrap_or_default();
        if rest.is_zero() {
            let sought = sought.take();
            let (stepped, took) = replayers.run(Some(&payer), move || timed(|| show.step(sought))).await?;
            if let Some(rate) = quotas.replay_viewer {
                allowance.charge(rate, Instant::now(), took.as_secs_f64() * 1000.0);
            }
            let frames;
            (show, frames) = stepped?;
            for frame in frames {
                link.send(frame).await?;
            }
        }
        let has_work = show.is_moving() || sought.is_some() || !rest.is_zero();
        let incoming = tokio::select! {
            incoming = link.receive() => incoming?,
            () = sleep_until(began + rest.max(FRAME)), if has_work => continue,
            () = app.stopping.cancelled() => return Err(LobbyError::Stopping.into()),
        };
        match incoming {
            Incoming::Binary(_) => return Err(bad_message("a replay takes no inputs")),
            Incoming::Message(ClientMessage::Leave) => return Err(End::Quietly),
            Incoming::Message(ClientMessage::Seek(seek)) => sought = Some(seek.ms),
            Incoming::Message(request) => {
                if let Some(answer) = show.obey(request) {
                    link.send(message(&answer)).await?;
                }
            }
        }
    }
}
