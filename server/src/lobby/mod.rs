//! The directory of rooms: opens them, finds them, recovers them from the store, and stops them.

mod queue;

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::future::join_all;
use heroboard_shared::{PlayerId, RoomCode};
pub(crate) use queue::{Queue, Queued};
use tokio_util::task::TaskTracker;
use tracing::Instrument as _;

use crate::room::{Command, Plan, Room, RoomHandle};
use crate::services::{Services, WorkError};
use crate::store::{Account, StoreError};
use crate::telemetry::Counted;
use crate::{random, wall_clock};

/// With 10,000 rooms open, one code in 11,000 is taken.
const CODE_ATTEMPTS: usize = 5;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LobbyError {
    #[error("this server has all the rooms that it takes ({0})")]
    Full(usize),
    #[error("you have {0} rooms in use, which is all that one player may have")]
    TooManyRooms(usize),
    #[error("the server is restarting")]
    Stopping,
    #[error("the server cannot write to its database, and opens no rooms until it can")]
    NotSaving,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Work(#[from] WorkError),
}

pub(crate) struct Lobby {
    services: Arc<Services>,
    directory: Mutex<Directory>,
    /// Rooms are recovered one at a time, so that no room is ever recovered twice.
    recovering: tokio::sync::Mutex<()>,
    tasks: TaskTracker,
}

#[derive(Default)]
struct Directory {
    /// None while a room is being stored for the first time.
    rooms: BTreeMap<RoomCode, Option<RoomHandle>>,
    /// Oldest first.
    owned: BTreeMap<PlayerId, Vec<RoomCode>>,
    stopping: bool,
}

/// A room's place in the directory, which is given up when this is dropped.
struct Listing {
    lobby: Arc<Lobby>,
    code: RoomCode,
    owner: Option<PlayerId>,
}

impl Drop for Listing {
    fn drop(&mut self) {
        let mut directory = self.lobby.directory();
        directory.rooms.remove(&self.code);
        if let Some(owner) = &self.owner {
            directory.disown(owner, &self.code);
        }
    }
}

impl Directory {
    fn room(&self, code: &RoomCode) -> Option<&RoomHandle> {
        self.rooms.get(code)?.as_ref()
    }

    fn disown(&mut self, owner: &PlayerId, code: &RoomCode) {
        if let Some(codes) = self.owned.get_mut(owner) {
            codes.retain(|other| other != code);
            if codes.is_empty() {
                self.owned.remove(owner);
            }
        }
    }

    /// If the owner has all the rooms that they may, their oldest idle one, which the caller is to close.
    fn make_way(&mut self, owner: &PlayerId, most: usize) -> Result<Option<RoomHandle>, LobbyError> {
        let Some(codes) = self.owned.get(owner).filter(|codes| codes.len() >= most) else { return Ok(None) };
        let mut rooms = codes.iter().filter_map(|code| Some((code.clone(), self.room(code)?.clone())));
        let (code, room) =
            rooms.find(|(_, room)| room.status().idle).ok_or(LobbyError::TooManyRooms(most))?;
        self.disown(owner, &code);
        Ok(Some(room))
    }
}

impl Lobby {
    pub(crate) fn new(services: Arc<Services>) -> Arc<Self> {
        Arc::new(Self {
            services,
            directory: Mutex::default(),
            recovering: Default::default(),
            tasks: TaskTracker::new(),
        })
    }

    fn directory(&self) -> MutexGuard<'_, Directory> {
        self.directory.lock().unwrap_or_else(PoisonError::into_inner)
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

    /// Opens a room, once it is stored.
    pub(crate) async fn create(self: &Arc<Self>, plan: Plan) -> Result<RoomHandle, LobbyError> {
        self.check_open()?;
        let limits = &self.services.limits;
        if let Some(owner) = &plan.owner {
            let idle = self.directory().make_way(owner, limits.rooms_per_player)?;
            if let Some(room) = idle {
                room.close().await;
            }
        }
        for _ in 0..CODE_ATTEMPTS {
            let Some(listing) = self.list(random::room_code(), plan.owner.clone(), limits.rooms)? else {
                continue;
            };
            let room = Room::new(self.services.clone(), listing.code.clone(), plan.clone());
            if self.services.store.create_room(&listing.code, &room.saved()).await? {
                return self.spawn(room, listing);
            }
        }
        Err(WorkError::Busy.into())
    }

    /// None if the code is taken.
    fn list(
        self: &Arc<Self>,
        code: RoomCode,
        owner: Option<PlayerId>,
        most: usize,
    ) -> Result<Option<Listing>, LobbyError> {
        let mut directory = self.directory();
        if directory.rooms.len() >= most {
            return Err(LobbyError::Full(most));
        }
        if directory.rooms.contains_key(&code) {
            return Ok(None);
        }
        directory.rooms.insert(code.clone(), None);
        if let Some(owner) = &owner {
            directory.owned.entry(owner.clone()).or_default().push(code.clone());
        }
        Ok(Some(Listing { lobby: self.clone(), code, owner }))
    }

    fn spawn(&self, room: Room, listing: Listing) -> Result<RoomHandle, LobbyError> {
        let span = tracing::info_span!("room", code = %listing.code);
        let (handle, life) = room.open();
        let mut directory = self.directory();
        if directory.stopping {
            // The listing locks the directory when it is dropped.
            drop(directory);
            return Err(LobbyError::Stopping);
        }
        directory.rooms.insert(listing.code.clone(), Some(handle.clone()));
        drop(directory);
        let counted = Counted::on(&self.services.telemetry.rooms);
        let task = async move {
            let _held = (listing, counted);
            life.await;
        };
        self.tasks.spawn(task.instrument(span));
        Ok(handle)
    }

    /// The room with this code. One that is only in the store is recovered first.
    pub(crate) async fn find(self: &Arc<Self>, code: &RoomCode) -> Result<Option<RoomHandle>, LobbyError> {
        if self.is_stopping() {
            return Err(LobbyError::Stopping);
        }
        let running = self.directory().room(code).cloned();
        let room = match running {
            Some(room) => Some(room),
            None if self.services.store.room(code).await?.is_some() => self.recover(code).await?,
            None => None,
        };
        Ok(room.filter(|room| !room.status().closed))
    }

    async fn recover(self: &Arc<Self>, code: &RoomCode) -> Result<Option<RoomHandle>, LobbyError> {
        let _turn = self.recovering.lock().await;
        if let Some(listed) = self.directory().rooms.get(code) {
            return Ok(listed.clone());
        }
        let Some(saved) = self.services.store.room(code).await? else { return Ok(None) };
        // A match that was under way is let back in, however full the server is.
        let Some(listing) = self.list(code.clone(), saved.owner.clone(), usize::MAX)? else {
            return Ok(None);
        };
        let room = Room::recover(self.services.clone(), code.clone(), saved).await?;
        tracing::info!(%code, "recovered a room");
        self.spawn(room, listing).map(Some)
    }

    /// Public rooms, in the order of their codes.
    pub(crate) fn listed(&self, after: Option<&RoomCode>, limit: usize) -> Vec<RoomHandle> {
        let directory = self.directory();
        let rooms =
            directory.rooms.range((after.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded));
        rooms
            .filter_map(|(_, room)| room.as_ref())
            .filter(|room| room.status().is_listed())
            .take(limit)
            .cloned()
            .collect()
    }

    fn rooms_where(&self, wanted: impl Fn(&RoomHandle) -> bool) -> Vec<RoomHandle> {
        self.directory().rooms.values().flatten().filter(|room| wanted(room)).cloned().collect()
    }

    /// Tells a player's rooms of a rename, a ban or a deletion.
    pub(crate) async fn player_changed(&self, account: &Account) {
        for room in self.rooms_where(|room| room.status().seats(&account.player.id)) {
            room.send(Command::PlayerChanged(Box::new(account.clone()))).await;
        }
    }

    /// Closes the stored rooms that nobody has asked for since the server started.
    pub(crate) async fn sweep(self: &Arc<Self>) -> Result<(), LobbyError> {
        for code in
            self.services.store.rooms_made_before(wall_clock::ago(self.services.limits.idle_room)).await?
        {
            if self.directory().rooms.contains_key(&code) {
                continue;
            }
            match self.recover(&code).await {
                Ok(Some(room)) => room.close().await,
                Ok(None) => {}
                Err(error) => tracing::warn!(%code, %error, "cannot close a deserted room"),
            }
        }
        Ok(())
    }

    /// Takes no more rooms, and waits for those that are open to hand in their inputs.
    pub(crate) async fn stop(&self) {
        self.directory().stopping = true;
        join_all(self.rooms_where(|_| true).iter().map(|room| room.send(Command::Suspend))).await;
        self.tasks.close();
        self.tasks.wait().await;
    }
}
