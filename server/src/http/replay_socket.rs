//! `/matches/{id}/ws`: plays a finished match again, to one viewer, who sets its speed and seeks in it.

use std::convert::Infallible;
use std::time::Duration;

use axum::response::Response;
use heroboard_shared::build;
use heroboard_shared::protocol::{ClientMessage, ServerMessage, Welcome};
use tokio::time::{Instant, sleep_until};

use super::caller::Caller;
use super::extract::Segment;
use super::link::{End, Incoming, Link, Upgrade, bad_message};
use super::replay_show::Show;
use super::{App, matches};
use crate::lobby::LobbyError;
use crate::quotas::{Allowance, Payer};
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
    link.send(message(&ServerMessage::Welcome(build!(Welcome { encoding, room: show.room(&caller.links) }))))
        .await?;

    let (mut effort, mut sought) = (Effort { app: &app, payer: &payer, own: Allowance::whole() }, None);
    loop {
        // A viewer who has cost too much waits, and of their seeks meanwhile only the last is made.
        let rest = effort.rest();
        let began = Instant::now();
        if rest.is_zero() {
            if let Some(ms) = sought.take() {
                let seek = move || (Instant::now(), show.seek(ms), Instant::now());
                let (from, done, to) = replayers.run(Some(&payer), seek).await?;
                effort.charge_viewer(to - from);
                show = done?;
            }
            for frame in effort.charge_for(|| show.step())? {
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

/// The work that a viewer causes, against their own allowance and their address's.
struct Effort<'a> {
    app: &'a App,
    payer: &'a Payer,
    /// In milliseconds.
    own: Allowance,
}

impl Effort<'_> {
    /// How long until more may be done.
    fn rest(&self) -> Duration {
        let quotas = &self.app.services.quotas;
        let own = quotas.replay_viewer.and_then(|rate| self.own.check(rate, Instant::now()).err());
        own.max(quotas.replays.check(self.payer).err().map(|limited| limited.wait)).unwrap_or_default()
    }

    /// For what a worker has done, who charges the address.
    fn charge_viewer(&mut self, work: Duration) {
        if let Some(rate) = self.app.services.quotas.replay_viewer {
            self.own.charge(rate, Instant::now(), work.as_secs_f64() * 1000.0);
        }
    }

    fn charge_for<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (began, done) = (Instant::now(), work());
        self.charge_viewer(began.elapsed());
        self.app.services.quotas.replays.charge(self.payer, began.elapsed());
        done
    }
}
