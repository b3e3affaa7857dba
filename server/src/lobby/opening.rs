//! Opening a room, within the server's and the player's allowance.

use std::sync::Arc;

use heroboard_shared::PlayerId;

use super::{Lobby, LobbyError};
use crate::random;
use crate::room::{Plan, Room, RoomHandle, Status};
use crate::services::WorkError;
use crate::store::Opening;

/// With 10,000 rooms open, one code in 11,000 is taken.
const CODE_ATTEMPTS: usize = 5;

impl Lobby {
    /// Opens a room, once it is stored.
    pub(crate) async fn create(self: &Arc<Self>, plan: Plan) -> Result<RoomHandle, LobbyError> {
        self.check_open()?;
        self.check_space()?;
        let mut opening = self.services.store.opening().await?;
        let surplus = match &plan.owner {
            Some(owner) => self.make_way(&mut opening, owner).await?,
            None => None,
        };
        let room = self.open(opening, plan).await?;
        if let Some(surplus) = surplus {
            surplus.close().await;
        }
        Ok(room)
    }

    /// Saves a full server the trouble of a transaction.
    pub(super) fn check_space(&self) -> Result<(), LobbyError> {
        let most = self.services.limits.rooms;
        if self.directory().rooms.len() >= most { Err(LobbyError::Full(most)) } else { Ok(()) }
    }

    /// If the owner has all the rooms that they may, gives up their oldest idle one, and returns it if it runs here.
    /// Rooms that no server runs cost nothing, and do not count.
    async fn make_way(
        &self,
        opening: &mut Opening<'_>,
        owner: &PlayerId,
    ) -> Result<Option<RoomHandle>, LobbyError> {
        let rooms = opening.rooms_of(owner).await?.into_iter().filter_map(|(code, whereabouts)| {
            let here = || self.running(&code).map(|room| room.status().clone());
            whereabouts.status().map(Status::from).or_else(here)
        });
        let open: Vec<Status> = rooms.filter(|status| !status.closed).collect();
        let most = self.services.limits.rooms_per_player;
        if open.len() < most {
            return Ok(None);
        }
        let idle = open.iter().find(|status| status.idle).ok_or(LobbyError::TooManyRooms(most))?;
        opening.give_up(idle.code()).await?;
        Ok(self.running(idle.code()))
    }

    /// The room is listed before the commit, so that whoever learns its code finds it, and nobody recovers it.
    pub(super) async fn open(
        self: &Arc<Self>,
        mut opening: Opening<'_>,
        plan: Plan,
    ) -> Result<RoomHandle, LobbyError> {
        for _ in 0..CODE_ATTEMPTS {
            let code = random::room_code();
            let room = Room::new(self.services.clone(), code.clone(), plan.clone());
            let (saved, status) = (room.saved(), room.status().saved());
            if opening.add(&code, &saved, status).await? {
                let (room, life) = self.list(room, 0, self.services.limits.rooms)?;
                opening.commit().await?;
                tokio::spawn(life);
                return Ok(room);
            }
        }
        Err(WorkError::Busy.into())
    }
}
