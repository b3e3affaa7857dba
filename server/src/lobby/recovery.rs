//! Stored rooms that no server runs: bringing one back when it is asked for, and closing those that never are.

use std::collections::BTreeMap;
use std::sync::Arc;

use heroboard_shared::RoomCode;
use tokio::sync::{Mutex, MutexGuard};
use tokio::time::Instant;

use super::{Lobby, LobbyError};
use crate::room_task::{self, RoomHandle};
use crate::store::Epoch;

/// A few rooms are recovered at a time, and never one room twice.
#[derive(Default)]
pub(super) struct Turns([Mutex<()>; 4]);

impl Turns {
    async fn take(&self, code: &RoomCode) -> MutexGuard<'_, ()> {
        self.0[code.as_str().bytes().map(usize::from).sum::<usize>() % self.0.len()].lock().await
    }
}

/// Since when the sweeper has seen that no server runs a room. Nobody loses a room for a server's absence.
#[derive(Default)]
pub(crate) struct Deserted(BTreeMap<(String, Epoch), Instant>);

impl Lobby {
    /// None if the room is gone, or another node has it.
    pub(super) async fn recover(self: &Arc<Self>, code: &RoomCode) -> Result<Option<RoomHandle>, LobbyError> {
        let _turn = self.recovering.take(code).await;
        if let Some(room) = self.running(code) {
            return Ok(Some(room));
        }
        let Some(claimed) = self.services.store.claim_room(code).await? else { return Ok(None) };
        let epoch = claimed.epoch;
        let room = room_task::recover(self.services.clone(), code.clone(), claimed).await?;
        // A match that was under way is let back in, however full the server is.
        let (room, life) = self.list(room, epoch, usize::MAX)?;
        tokio::spawn(life);
        tracing::info!(%code, "recovered a room");
        Ok(Some(room))
    }

    /// Closes the stored rooms that nobody has asked for in all the time that a room may be idle.
    pub(crate) async fn sweep(self: &Arc<Self>, deserted: &mut Deserted) -> Result<(), LobbyError> {
        let rooms = self.services.store.claimable_rooms().await?.into_iter();
        let since = |room: &_| deserted.0.get(room).copied().unwrap_or_else(Instant::now);
        let rooms =
            rooms.filter(|(code, _)| code.parse().ok().and_then(|code| self.running(&code)).is_none());
        deserted.0 = rooms.map(|room| (room.clone(), since(&room))).collect();

        for ((code, _), since) in &deserted.0 {
            if since.elapsed() >= self.services.limits.idle_room
                && let Err(error) = self.close_stored(code).await
            {
                tracing::warn!(code, %error, "cannot close a deserted room");
            }
        }
        Ok(())
    }

    async fn close_stored(self: &Arc<Self>, stored_code: &str) -> Result<(), LobbyError> {
        if let Some(code) = stored_code.parse::<RoomCode>().ok().filter(|code| code.as_str() == stored_code) {
            if self.running(&code).is_some() {
                return Ok(());
            }
            match self.recover(&code).await {
                Err(error) if error.is_unreadable_room() => {}
                Err(error) => return Err(error),
                Ok(None) => return Ok(()),
                Ok(Some(room)) => {
                    room.close().await;
                    return Ok(());
                }
            }
        }
        tracing::warn!(code = stored_code, "discarding a room that cannot be read");
        Ok(self.services.store.discard_room(stored_code).await?)
    }
}
