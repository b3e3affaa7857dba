//! Rooms as they are stored, so that they outlive the server.

use heroboard_engine::Setup;
use heroboard_shared::api::{Mode, Strength};
use heroboard_shared::{MatchId, PlayerId, RoomCode};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Db, Result, Store, damaged, from_json, players, to_json};
use crate::wall_clock::{self, UnixMs};

/// A stored format: fields may be added, with defaults.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedRoom {
    pub(crate) setup: SavedSetup,
    /// Whose allowance of open rooms it counts against. Nobody's, if quick match made it.
    pub(crate) owner: Option<PlayerId>,
    pub(crate) public: bool,
    pub(crate) from_queue: bool,
    pub(crate) seats: Vec<SavedSeat>,
    pub(crate) match_id: Option<MatchId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SavedSeat {
    Free,
    Player(PlayerId),
    /// They have left a match that is still under way.
    Left(PlayerId),
    Bot(Strength),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedSetup {
    game: String,
    mode: Mode,
    level: String,
    rules_version: u32,
    params: Option<Value>,
}

impl SavedSetup {
    pub(crate) fn of(setup: &Setup) -> Self {
        Self {
            game: setup.info().id.into(),
            mode: setup.mode(),
            level: setup.level().into(),
            rules_version: setup.rules_version(),
            params: setup.params().cloned(),
        }
    }

    /// For the next match, which is played under today's rules.
    pub(crate) fn today(&self) -> Result<Setup> {
        Ok(Setup::new(&self.game, self.mode, Some(&self.level))
            .map_err(damaged)?
            .with_params(self.params.clone()))
    }

    pub(super) fn as_played(&self) -> Result<Setup> {
        self.today()?.with_rules_version(self.rules_version).map_err(damaged)
    }
}

impl Store {
    /// False if the code is in use.
    pub(crate) async fn create_room(&self, code: &RoomCode, room: &SavedRoom) -> Result<bool> {
        let mut db = self.write().await?;
        let inserted = sqlx::query(
            "INSERT INTO rooms (code, state, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        )
        .bind(code.as_str())
        .bind(to_json(room))
        .bind(wall_clock::now())
        .execute(&mut *db)
        .await?;
        if inserted.rows_affected() == 0 {
            return Ok(false);
        }
        for seat in &room.seats {
            if let SavedSeat::Player(id) = seat {
                players::note_room(&mut db, id, code).await?;
            }
        }
        db.commit().await?;
        Ok(true)
    }

    pub(crate) async fn room(&self, code: &RoomCode) -> Result<Option<SavedRoom>> {
        let query = sqlx::query_scalar("SELECT state FROM rooms WHERE code = $1").bind(code.as_str());
        let state: Option<String> = query.fetch_optional(&self.readers).await?;
        state.map(from_json).transpose()
    }

    pub(crate) async fn rooms_made_before(&self, time: UnixMs) -> Result<Vec<RoomCode>> {
        let query = sqlx::query_scalar("SELECT code FROM rooms WHERE created_at < $1").bind(time);
        let codes: Vec<String> = query.fetch_all(&self.readers).await?;
        codes.iter().map(|code| code.parse().map_err(damaged)).collect()
    }
}

pub(super) async fn save(db: &mut Db, code: &RoomCode, room: &SavedRoom) -> Result<()> {
    let query = sqlx::query("UPDATE rooms SET state = $2 WHERE code = $1");
    query.bind(code.as_str()).bind(to_json(room)).execute(db).await?;
    Ok(())
}

pub(super) async fn delete(db: &mut Db, code: &RoomCode) -> Result<()> {
    sqlx::query("DELETE FROM rooms WHERE code = $1").bind(code.as_str()).execute(db).await?;
    Ok(())
}
