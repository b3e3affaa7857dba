//! The transaction that opens a room, with whatever has to happen together with that.

use heroboard_shared::{PlayerId, RoomCode};
use sqlx::{Any, Transaction};

use super::rooms::{self, whereabouts_query};
use super::{
    Result, SavedRoom, SavedSeat, SavedStatus, Store, Whereabouts, locks, players, tickets, to_json,
};
use crate::wall_clock;

/// Dropped before [`Opening::commit`], it has changed nothing.
pub(crate) struct Opening<'a> {
    pub(super) db: Transaction<'static, Any>,
    node: Option<&'a str>,
}

impl Store {
    pub(crate) async fn opening(&self) -> Result<Opening<'_>> {
        Ok(Opening { db: self.write().await?, node: self.node_id() })
    }
}

impl Opening<'_> {
    /// The rooms that a player has opened, oldest first. They open no other, on any node, until this is over.
    pub(crate) async fn rooms_of(&mut self, player: &PlayerId) -> Result<Vec<(RoomCode, Whereabouts)>> {
        locks::players(&mut self.db, vec![player]).await?;
        let query = sqlx::query_as(whereabouts_query!("opened_by = $2 ORDER BY created_at"));
        rooms::placed(query.bind(self.node).bind(player.as_str()).fetch_all(&mut *self.db).await?)
    }

    /// Leaves a room for whoever runs it to close.
    pub(crate) async fn give_up(&mut self, code: &RoomCode) -> Result<()> {
        let query = sqlx::query("UPDATE rooms SET unwanted = 1 WHERE code = $1");
        query.bind(code.as_str()).execute(&mut *self.db).await?;
        Ok(())
    }

    /// Stores the room as this server's, at epoch 0. False if the code is in use.
    pub(crate) async fn add(
        &mut self,
        code: &RoomCode,
        room: &SavedRoom,
        status: SavedStatus,
    ) -> Result<bool> {
        let sql = "INSERT INTO rooms (code, state, created_at, opened_by, node) VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT DO NOTHING";
        let query = sqlx::query(sql).bind(code.as_str()).bind(to_json(room)).bind(wall_clock::now());
        let query = query.bind(room.owner.as_ref().map(PlayerId::as_str)).bind(self.node);
        if query.execute(&mut *self.db).await?.rows_affected() == 0 {
            return Ok(false);
        }
        if self.node.is_some() {
            rooms::show(&mut self.db, code, &status).await?;
        }
        for seat in &room.seats {
            let SavedSeat::Player(id) = seat else { continue };
            players::note_room(&mut self.db, id, code).await?;
            if room.from_queue {
                tickets::seat(&mut self.db, id, code).await?;
            }
        }
        Ok(true)
    }

    pub(crate) async fn commit(self) -> Result<()> {
        Ok(self.db.commit().await?)
    }
}
