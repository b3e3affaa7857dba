//! An app's players. The app knows each by an id of its own, and our tables by one of ours.

use std::collections::BTreeMap;

use heroboard_shared::api::AppPlayer;
use heroboard_shared::{PlayerId, construct};
use sqlx::Row as _;
use sqlx::any::AnyRow;

use super::{AppKey, boards};
use crate::names::Name;
use crate::random;
use crate::slug::{AppBoardId, Slug};
use crate::store::boards::records;
use crate::store::players::or_bad_name;
use crate::store::rows::{self, Statement};
use crate::store::{Db, Result, Store, StoreError, reports, sought, sqlite};

#[derive(Clone)]
pub(in crate::store) struct StoredPlayer {
    pub(in crate::store) id: PlayerId,
    pub(in crate::store) shown: AppPlayer,
    pub(super) name_locked: bool,
}

/// Selects what [`StoredPlayer::from_row`] takes.
macro_rules! player_query {
    ($rest:literal) => {
        concat!("SELECT id, app, own_id, name, name_locked, banned FROM ", $rest)
    };
}

impl StoredPlayer {
    pub(super) fn new(app: &Slug, own_id: &str) -> Self {
        let shown = construct!(AppPlayer { app: app.to_string(), id: own_id.into(), .. });
        Self { id: random::ordered_id().into(), shown, name_locked: false }
    }

    fn from_row(row: &AnyRow) -> Result<Self> {
        let flag = |column| row.try_get::<i64, _>(column).map(|flag| flag != 0);
        let (app, id, name) = (row.try_get("app")?, row.try_get("own_id")?, row.try_get("name")?);
        Ok(Self {
            id: row.try_get::<String, _>("id")?.into(),
            shown: construct!(AppPlayer { app, id, name, banned: flag("banned")? }),
            name_locked: flag("name_locked")?,
        })
    }
}

/// Those that there are, by the app's own ids.
pub(in crate::store) async fn among(
    db: &mut Db,
    app: &str,
    own_ids: &[&str],
) -> Result<BTreeMap<String, StoredPlayer>> {
    let sql = player_query!("given CROSS JOIN app_players WHERE app = of_app AND own_id = sought");
    let bind = |row: Statement, own_id: &&str| row.bind(app).bind(sought(own_id));
    let rows = rows::over(db, &["of_app", "sought"], sql, own_ids, bind).await?;
    rows.iter()
        .map(|row| StoredPlayer::from_row(row).map(|player| (player.shown.id.clone(), player)))
        .collect()
}

/// It fails if there is none.
pub(in crate::store) async fn find(db: &mut Db, app: &Slug, own_id: &str) -> Result<StoredPlayer> {
    let found = among(db, app.as_str(), &[own_id]).await?;
    found.into_values().next().ok_or_else(|| StoreError::NoAppPlayer(app.clone()))
}

/// By our id. None once they have been deleted.
pub(in crate::store) async fn shown(db: &mut Db, id: Option<&str>) -> Result<Option<AppPlayer>> {
    let Some(id) = id else { return Ok(None) };
    let row = sqlx::query(player_query!("app_players WHERE id = $1")).bind(id).fetch_optional(db).await?;
    row.map(|row| Ok(StoredPlayer::from_row(&row)?.shown)).transpose()
}

/// Stores those who are new, and the names of the others.
pub(super) async fn save(db: &mut Db, players: &[&StoredPlayer]) -> Result<()> {
    let sql = "INSERT INTO app_players (id, app, own_id, name) SELECT * FROM given WHERE true
               ON CONFLICT (id) DO UPDATE SET name = excluded.name";
    let bind = |row: Statement, StoredPlayer { id, shown, .. }: &&StoredPlayer| {
        row.bind(id.as_str()).bind(&shown.app).bind(&shown.id).bind(&shown.name)
    };
    match rows::over(db, &["id", "app", "own_id", "name"], sql, players, bind).await {
        Err(StoreError::Unavailable(error)) => Err(or_bad_name(error)),
        saved => saved.map(drop),
    }
}

/// With a name, the app can no longer change it. With none, it can again.
pub(in crate::store) async fn impose_name(db: &mut Db, id: &PlayerId, name: Option<&Name>) -> Result<()> {
    let query =
        sqlx::query("UPDATE app_players SET name = COALESCE($2, name), name_locked = $3 WHERE id = $1");
    let query = query.bind(id.as_str()).bind(name.map(Name::as_str)).bind(i64::from(name.is_some()));
    query.execute(db).await.map_err(or_bad_name)?;
    Ok(())
}

/// A ban hides the player's records, and lifting it brings them back.
pub(in crate::store) async fn set_banned(db: &mut Db, id: &PlayerId, banned: bool) -> Result<()> {
    let query = sqlx::query("UPDATE app_players SET banned = $2 WHERE id = $1");
    query.bind(id.as_str()).bind(i64::from(banned)).execute(&mut *db).await?;
    records::lock_those_of(db, id, &[]).await?;
    records::relist_those_of(db, id).await
}

/// Takes the player off a board in every period, and says in how many they were.
pub(in crate::store) async fn remove_record(db: &mut Db, board: &AppBoardId, id: &PlayerId) -> Result<u32> {
    let board = boards::find(db, board).await?.board.id;
    reports::close_about_app_player(db, id, Some(&board)).await?;
    match records::remove_from_board(db, id, &board).await? {
        0 => Err(StoreError::NoRecord),
        periods => Ok(periods),
    }
}

/// Their boards must have been deleted.
pub(super) async fn delete_all(db: &mut Db, app: &Slug) -> Result<()> {
    for sql in [
        "DELETE FROM renames WHERE player_id IN (SELECT id FROM app_players WHERE app = $1)",
        "DELETE FROM app_players WHERE app = $1",
    ] {
        sqlx::query(sql).bind(app.as_str()).execute(&mut *db).await?;
    }
    Ok(sqlite::note_deletion(db).await?)
}

impl Store {
    pub(crate) async fn remove_app_record(&self, key: &AppKey, board: Slug, own_id: &str) -> Result<()> {
        let mut db = self.write_as(key).await?;
        let player = find(&mut db, &key.app, own_id).await?;
        remove_record(&mut db, &key.board(board), &player.id).await?;
        Ok(db.commit().await?)
    }

    /// With their records on all of the app's boards.
    pub(crate) async fn delete_app_player(&self, key: &AppKey, own_id: &str) -> Result<()> {
        let mut db = self.write_as(key).await?;
        let StoredPlayer { id, .. } = find(&mut db, &key.app, own_id).await?;
        records::remove_those_of(&mut db, &id).await?;
        reports::close_about_app_player(&mut db, &id, None).await?;
        for sql in ["DELETE FROM renames WHERE player_id = $1", "DELETE FROM app_players WHERE id = $1"] {
            sqlx::query(sql).bind(id.as_str()).execute(&mut *db).await?;
        }
        sqlite::note_deletion(&mut db).await?;
        Ok(db.commit().await?)
    }
}
