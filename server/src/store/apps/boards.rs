//! An app's boards, and how each keeps its scores.

use heroboard_shared::api::{AppBoard, Better, Keep, Unit};
use heroboard_shared::construct;
use sqlx::Row as _;
use sqlx::any::AnyRow;

use super::AppKey;
use crate::names::Name;
use crate::random;
use crate::slug::{AppBoardId, Slug};
use crate::store::boards::discarding;
use crate::store::players::or_bad_name;
use crate::store::{Db, Period, Result, Store, StoreError, damaged, from_word, reports};

const MOST_BOARDS: usize = 200;

pub(crate) struct BoardSettings {
    pub(crate) title: Name,
    pub(crate) better: Better,
    pub(crate) keep: Keep,
    pub(crate) unit: Unit,
}

pub(crate) struct StoredBoard {
    pub(crate) board: AppBoard,
    pub(crate) app_title: String,
    pub(super) serial: String,
}

/// Selects what [`StoredBoard::from_row`] takes.
macro_rules! board_query {
    ($rest:literal) => {
        sqlx::query(concat!(
            "SELECT app, name, title, better, keep, unit, serial,
               (SELECT title FROM apps WHERE apps.name = app) AS app_title
             FROM app_boards WHERE app = $1 ",
            $rest
        ))
    };
}

impl StoredBoard {
    fn from_row(row: &AnyRow) -> Result<Self> {
        let text = |column| row.try_get::<String, _>(column);
        let (app, name) = (text("app")?, text("name")?);
        let id = AppBoardId { app: app.parse().map_err(damaged)?, name: name.parse().map_err(damaged)? };
        let board = construct!(AppBoard {
            id: id.to_string(),
            app,
            name,
            title: text("title")?,
            order: from_word(text("better")?)?,
            keep: from_word(text("keep")?)?,
            unit: from_word(text("unit")?)?,
            periods: Period::all_at(0).map(|period| period.kind().into()).into(),
        });
        Ok(Self { board, app_title: text("app_title")?, serial: text("serial")? })
    }
}

/// It fails if there is none.
pub(super) async fn find(db: &mut Db, id: &AppBoardId) -> Result<StoredBoard> {
    let query = board_query!("AND name = $2").bind(id.app.as_str()).bind(id.name.as_str());
    StoredBoard::from_row(&query.fetch_optional(db).await?.ok_or_else(|| StoreError::NoBoard(id.clone()))?)
}

pub(super) async fn of_app(db: &mut Db, app: &str) -> Result<Vec<AppBoard>> {
    let rows = board_query!("ORDER BY name").bind(app).fetch_all(db).await?;
    rows.iter().map(|row| Ok(StoredBoard::from_row(row)?.board)).collect()
}

pub(super) async fn delete(db: &mut Db, board: &AppBoard) -> Result<()> {
    let query = sqlx::query("DELETE FROM app_boards WHERE app = $1 AND name = $2");
    query.bind(&board.app).bind(&board.name).execute(&mut *db).await?;
    reports::close_about_board(db, &board.id).await?;
    discarding::discard(db, &board.id).await
}

impl AppKey {
    pub(crate) fn board(&self, name: Slug) -> AppBoardId {
        AppBoardId { app: self.app.clone(), name }
    }
}

impl Store {
    pub(crate) async fn app_board(&self, id: &AppBoardId) -> Result<StoredBoard> {
        find(&mut *self.readers.acquire().await?, id).await
    }

    /// Makes the board, or gives it this title and unit. Also says whether it is new.
    pub(crate) async fn put_app_board(
        &self,
        key: &AppKey,
        name: Slug,
        BoardSettings { title, better, keep, unit }: BoardSettings,
    ) -> Result<(AppBoard, bool)> {
        let (mut db, id) = (self.write_as(key).await?, key.board(name));
        let boards = of_app(&mut db, key.app.as_str()).await?;
        let old = boards.iter().find(|board| board.name == id.name.as_str());
        match old {
            Some(old) if (old.order, old.keep) != (better, keep) => {
                return Err(StoreError::BoardConflict(old.order, old.keep));
            }
            None if boards.len() >= MOST_BOARDS => {
                return Err(StoreError::NotApplicable(format!("an app may have {MOST_BOARDS} boards")));
            }
            _ => {}
        }
        let sql = "INSERT INTO app_boards (app, name, title, unit, better, keep, serial)
                   VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (app, name) DO UPDATE SET title = $3, unit = $4";
        let query = sqlx::query(sql).bind(id.app.as_str()).bind(id.name.as_str()).bind(title.as_str());
        let query = query.bind(unit.as_str()).bind(better.as_str()).bind(keep.as_str());
        query.bind(random::ordered_id()).execute(&mut *db).await.map_err(or_bad_name)?;
        let board = find(&mut db, &id).await?.board;
        db.commit().await?;
        Ok((board, old.is_none()))
    }

    pub(crate) async fn delete_app_board(&self, key: &AppKey, name: Slug) -> Result<()> {
        let mut db = self.write_as(key).await?;
        let board = find(&mut db, &key.board(name)).await?.board;
        delete(&mut db, &board).await?;
        Ok(db.commit().await?)
    }
}
