//! The directory of rooms: opens them, finds them, recovers them from the store, and stops them.

mod cluster;
mod matchmaker;
mod opening;
mod queue;
mod recovery;
mod wanted;

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::future::join_all;
use heroboard_shared::{PlayerId, RoomCode, TournamentId};
pub(crate) use queue::{Queue, Queued};
pub(crate) use recovery::Deserted;
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;
pub(crate) use wanted::Wanted;

use crate::policy::{Participant, allowance};
use crate::quotas::{Slot, WorkError};
use crate::room_task::{Command, RecoveryError, RoomHandle, RoomSummary, RoomTask};
use crate::services::Services;
use crate::store::{Attendance, Epoch, StoreError, Whereabouts};
use crate::telemetry::Counted;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LobbyError {
    #[error("this server has all the rooms that it takes ({0})")]
    Full(usize),
    #[error("you have {0} rooms in use, which is all that one player may have")]
    TooManyRooms(usize),
    #[error("you have left or ignored too many matches that were found for you; wait {} s", .0.as_secs() + 1)]
    CoolingDown(Duration),
    #[error("this tournament is over")]
    TournamentOver,
    #[error("the server is restarting")]
    Stopping,
    #[error("the server cannot write to its database, and opens no rooms until it can")]
    NotSaving,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Work(#[from] WorkError),
}

impl From<RecoveryError> for LobbyError {
    fn from(error: RecoveryError) -> Self {
        match error {
            RecoveryError::Store(error) => error.into(),
            RecoveryError::Work(error) => error.into(),
        }
    }
}

impl LobbyError {
    /// Of a recovery: it would fail again.
    fn is_unreadable_room(&self) -> bool {
        matches!(self, Self::Store(error) if error.is_permanent())
            || matches!(self, Self::Work(WorkError::Panicked))
    }
}

/// A room, wherever it runs.
pub(crate) enum Found {
    Here(RoomHandle),
    /// As its node last stored it.
    Elsewhere(Box<RoomSummary>),
}

impl Found {
    pub(crate) fn summary(&self) -> RoomSummary {
        match self {
            Self::Here(room) => room.summary().clone(),
            Self::Elsewhere(summary) => (**summary).clone(),
        }
    }
}

pub(crate) struct Lobby {
    services: Arc<Services>,
    directory: Mutex<Directory>,
    recovering: recovery::Turns,
    /// Has a token for each listing.
    listings: TaskTracker,
}

#[derive(Default)]
struct Directory {
    rooms: BTreeMap<RoomCode, Listed>,
    stopping: bool,
}

struct Listed {
    room: RoomHandle,
    epoch: Epoch,
    /// Of the addresses that asked for it.
    slots: Vec<Slot>,
}

/// A room's place in the directory, which is given up when this is dropped.
struct Listing {
    lobby: Arc<Lobby>,
    code: RoomCode,
    _counted: Counted,
    _token: TaskTrackerToken,
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.lobby.directory().rooms.remove(&self.code);
    }
}

impl Lobby {
    pub(crate) fn new(services: Arc<Services>) -> Arc<Self> {
        Arc::new(Self {
            services,
            directory: Mutex::default(),
            recovering: recovery::Turns::default(),
            listings: TaskTracker::new(),
        })
    }

    fn directory(&self) -> MutexGuard<'_, Directory> {
        self.directory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn runs(&self, code: &RoomCode) -> bool {
        self.running(code).is_some()
    }

    fn running(&self, code: &RoomCode) -> Option<RoomHandle> {
        self.directory().rooms.get(code).map(|listed| listed.room.clone())
    }

    /// Keeps a slot for as long as the room runs here, and one at most for each seat.
    fn hold_for(&self, code: &RoomCode, slot: Slot) {
        if let Some(Listed { room, slots, .. }) = self.directory().rooms.get_mut(code) {
            slots.push(slot);
            slots.truncate(room.summary().room.seats.len());
        }
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.directory().stopping
    }

    /// Fails if no room could be opened now.
    pub(crate) fn check_open(&self) -> Result<(), LobbyError> {
        if self.is_stopping() {
            Err(LobbyError::Stopping)
        } else if self.services.journal.is_failing() {
            Err(LobbyError::NotSaving)
        } else {
            Ok(())
        }
    }

    /// Puts a room in the directory, unless that has `most` already. It stays there until its life, which is for
    /// the caller to spawn, ends or is dropped.
    fn list(
        self: &Arc<Self>,
        room: RoomTask,
        epoch: Epoch,
        most: usize,
    ) -> Result<(RoomHandle, impl Future<Output = ()> + Send + use<>), LobbyError> {
        let (handle, life) = room.open();
        let code = handle.summary().code().clone();
        let mut directory = self.directory();
        if directory.stopping {
            return Err(LobbyError::Stopping);
        } else if directory.rooms.len() >= most {
            return Err(LobbyError::Full(most));
        } else if directory.rooms.contains_key(&code) {
            return Err(WorkError::Busy.into());
        }
        directory.rooms.insert(code.clone(), Listed { room: handle.clone(), epoch, slots: Vec::new() });
        drop(directory);

        let _counted = Counted::on(&self.services.telemetry.rooms);
        let listing = Listing { lobby: self.clone(), code, _counted, _token: self.listings.token() };
        // Boxed, because an async block would keep room for it twice.
        let life = Box::pin(life);
        let life = async move {
            let _held = listing;
            life.await;
        };
        Ok((handle, life))
    }

    /// The room with this code. One that no server runs is recovered first.
    pub(crate) async fn find(self: &Arc<Self>, code: &RoomCode) -> Result<Option<Found>, LobbyError> {
        if self.is_stopping() {
            return Err(LobbyError::Stopping);
        }
        let found = match self.running(code) {
            Some(room) => Some(Found::Here(room)),
            None => self.find_in_store(code).await?,
        };
        Ok(found.filter(|room| !room.summary().closed))
    }

    async fn find_in_store(self: &Arc<Self>, code: &RoomCode) -> Result<Option<Found>, LobbyError> {
        // Another node may get to it first, and then a second look finds it there.
        for _ in 0..2 {
            match self.services.store.room(code).await? {
                None => return Ok(None),
                Some(Whereabouts::Elsewhere(summary)) => {
                    return Ok(Some(Found::Elsewhere(Box::new((*summary).into()))));
                }
                Some(Whereabouts::Nowhere) => {}
            }
            match self.recover(code).await {
                Ok(Some(room)) => return Ok(Some(Found::Here(room))),
                Ok(None) => {}
                Err(error) if error.is_unreadable_room() => {
                    tracing::warn!(%code, %error, "a stored room cannot be read, and will be swept away");
                    return Ok(None);
                }
                Err(error) => return Err(error),
            }
        }
        Err(WorkError::Busy.into())
    }

    /// Public rooms, in the order of their codes.
    pub(crate) async fn listed(
        &self,
        after: Option<&RoomCode>,
        limit: usize,
    ) -> Result<Vec<RoomSummary>, LobbyError> {
        let elsewhere = self.services.store.rooms_listed_elsewhere(after, limit).await?;
        let directory = self.directory();
        let here = directory.rooms.range((after.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded));
        let here =
            here.map(|(_, listed)| listed.room.summary()).filter(|summary| summary.is_listed()).take(limit);
        let all = here.map(|summary| summary.clone()).chain(elsewhere.into_iter().map(RoomSummary::from));
        let by_code: BTreeMap<_, _> = all.map(|summary| (summary.code().clone(), summary)).collect();
        Ok(by_code.into_values().take(limit).collect())
    }

    /// Rooms with a match that anybody may watch, perhaps of one tournament: up to `limit` of this node's, and as
    /// many of the others'.
    pub(crate) async fn live(
        &self,
        tournament: Option<&TournamentId>,
        limit: usize,
    ) -> Result<Vec<RoomSummary>, StoreError> {
        let elsewhere = self.services.store.rooms_live_elsewhere(tournament, limit).await?;
        let directory = self.directory();
        let here = directory.rooms.values().map(|listed| listed.room.summary()).filter(|summary| {
            summary.is_live() && tournament.is_none_or(|id| summary.room.tournament.as_ref() == Some(id))
        });
        Ok(here
            .take(limit)
            .map(|summary| summary.clone())
            .chain(elsewhere.into_iter().map(RoomSummary::from))
            .collect())
    }

    /// The players who are connected to this node's rooms.
    pub(crate) fn attendance(&self) -> Attendance {
        let mut attendance = Attendance::new();
        for listed in self.directory().rooms.values() {
            let room = &listed.room.summary().room;
            for player in allowance::present(room) {
                *attendance.entry(player.clone()).or_default() |= allowance::in_match(room);
            }
        }
        attendance
    }

    /// Tells the room, if it runs here.
    pub(crate) async fn declined(&self, player: PlayerId, code: &RoomCode) {
        if let Some(room) = self.running(code) {
            room.send(Command::Declined(player)).await;
        }
    }

    fn rooms_where(&self, wanted: impl Fn(&RoomHandle) -> bool) -> Vec<RoomHandle> {
        self.directory()
            .rooms
            .values()
            .map(|listed| &listed.room)
            .filter(|room| wanted(room))
            .cloned()
            .collect()
    }

    /// Tells a player's rooms of a rename, a ban or a deletion.
    pub(crate) async fn player_changed(&self, participant: &Participant) {
        for room in self.rooms_where(|room| room.summary().concerns(&participant.player.id)) {
            room.send(Command::PlayerChanged(Box::new(participant.clone()))).await;
        }
    }

    /// Takes no more rooms, and waits for those that are open to hand in their inputs.
    pub(crate) async fn stop(&self) {
        self.directory().stopping = true;
        join_all(self.rooms_where(|_| true).iter().map(|room| room.send(Command::Suspend))).await;
        self.listings.close();
        self.listings.wait().await;
    }
}
