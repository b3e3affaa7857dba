//! Quick match. The queue is in the database, and each waiting request looks for its own rival.

use std::sync::Arc;
use std::time::Duration;

use heroboard_engine::Setup;
use heroboard_shared::PlayerId;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use super::{Found, Lobby, LobbyError};
use crate::room::{Occupant, Plan};
use crate::store::{Prospect, Store, StoreError, Ticket};

const LOOK_EVERY: Duration = Duration::from_millis(250);
/// After a 202 a player is taken to be asking again, and can be paired meanwhile.
const PAIRABLE_BETWEEN_POLLS: Duration = Duration::from_secs(5);
const PLACE_KEPT: Duration = Duration::from_secs(30);

/// How a wait in the queue has ended.
pub(crate) enum Queued {
    Paired(Found),
    Still(Duration),
    Left,
}

pub(crate) struct Queue {
    lobby: Arc<Lobby>,
    /// Saves those who wait on this node from hearing only at their next look.
    changed: Notify,
}

/// A request that is cut off, as by closing the tab, leaves a ticket that nobody is paired with.
struct CutOff(Option<(Store, Ticket)>);

impl Drop for CutOff {
    fn drop(&mut self) {
        if let Some((store, ticket)) = self.0.take() {
            // If this fails, the ticket lapses when the request would have ended.
            tokio::spawn(async move { store.withdraw_ticket(&ticket).await });
        }
    }
}

impl Queue {
    pub(crate) fn new(lobby: Arc<Lobby>) -> Self {
        Self { lobby, changed: Notify::new() }
    }

    fn store(&self) -> &Store {
        &self.lobby.services.store
    }

    /// Waits for one poll's time. The player keeps their place if they ask again for the same.
    pub(crate) async fn wait(&self, player: &PlayerId, setup: &Setup) -> Result<Queued, LobbyError> {
        let deadline = Instant::now() + self.lobby.services.limits.queue_poll;
        loop {
            self.lobby.check_open()?;
            let pairable_for = deadline - Instant::now() + PAIRABLE_BETWEEN_POLLS;
            let ticket = self.store().take_ticket(player, setup, pairable_for).await?;
            let mut cut_off = CutOff(Some((self.store().clone(), ticket.clone())));
            let queued = self.poll(&ticket, setup, deadline).await?;
            cut_off.0 = None;
            if let Some(queued) = queued {
                return Ok(queued);
            }
        }
    }

    /// None if the ticket was for a room that has closed since.
    async fn poll(
        &self,
        ticket: &Ticket,
        setup: &Setup,
        deadline: Instant,
    ) -> Result<Option<Queued>, LobbyError> {
        loop {
            self.lobby.check_open()?;
            let changed = self.changed.notified();
            let waited = match self.store().prospect(ticket).await? {
                Prospect::Gone => return Ok(Some(Queued::Left)),
                Prospect::Seated(code) => {
                    let room = self.lobby.find(&code).await?;
                    self.store().spend_ticket(ticket, &code).await?;
                    return Ok(room.map(Queued::Paired));
                }
                Prospect::RivalInSight(_) if self.pair(ticket, setup).await? => continue,
                Prospect::RivalInSight(waited) | Prospect::Alone(waited) => waited,
            };
            if Instant::now() >= deadline {
                return Ok(Some(Queued::Still(waited)));
            }
            let _ = timeout_at(deadline.min(Instant::now() + LOOK_EVERY), changed).await;
        }
    }

    /// False if somebody else was quicker, or the server is full.
    async fn pair(&self, ticket: &Ticket, setup: &Setup) -> Result<bool, LobbyError> {
        if self.lobby.check_space().is_err() {
            return Ok(false);
        }
        let mut opening = self.store().opening().await?;
        let Some(pair) = opening.pair(ticket).await? else { return Ok(false) };
        let occupants = pair.into_iter().map(Occupant::Player).collect();
        let plan = Plan { setup: setup.clone(), occupants, owner: None, public: false, from_queue: true };
        match self.lobby.open(opening, plan).await {
            Ok(_) => self.changed.notify_waiters(),
            Err(LobbyError::Full(_)) => return Ok(false),
            Err(error) => return Err(error),
        }
        Ok(true)
    }

    pub(crate) async fn leave(&self, player: &PlayerId) -> Result<(), StoreError> {
        self.store().give_up_ticket(player).await?;
        self.changed.notify_waiters();
        Ok(())
    }

    /// Forgets those who have stopped asking.
    pub(crate) async fn tidy(&self) -> Result<(), StoreError> {
        self.store().forget_tickets(PLACE_KEPT).await
    }
}
