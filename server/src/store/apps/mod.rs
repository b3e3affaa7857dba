//! Apps: other games, whose own servers report scores. An app's lock covers its boards, players and records.

mod boards;
mod intake;
pub(super) mod players;
mod scores;

pub(crate) use boards::BoardSettings;
use heroboard_shared::api::App;
use heroboard_shared::construct;
pub(crate) use intake::ScoreIntake;
pub(crate) use scores::{BetteredRecord, Score};
use sqlx::{Any, Transaction};

use super::players::or_bad_name;
use super::{Db, Result, Store, StoreError, TokenHash, damaged, locks};
use crate::names::Name;
use crate::slug::Slug;

/// All are listed in one answer.
const MOST_APPS: i64 = 100;

/// The key that a request has come with, and the app whose it was then.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct AppKey {
    pub(crate) app: Slug,
    hash: TokenHash,
}

pub(super) async fn lock(db: &mut Db, app: &Slug) -> Result<()> {
    locks::app(db, app.as_str()).await?;
    let query = sqlx::query("SELECT 1 FROM apps WHERE name = $1").bind(app.as_str());
    query.fetch_optional(db).await?.map(drop).ok_or_else(|| StoreError::NoApp(app.clone()))
}

pub(super) async fn add(db: &mut Db, app: &Slug, title: &Name, key: &TokenHash) -> Result<()> {
    let count: i64 = sqlx::query_scalar("SELECT COUNT(*) FROM apps").fetch_one(&mut *db).await?;
    if count >= MOST_APPS {
        return Err(StoreError::NotApplicable(format!("an arcade may have {MOST_APPS} apps")));
    }
    let sql = "INSERT INTO apps (name, title, key_hash) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
    let query = sqlx::query(sql).bind(app.as_str()).bind(title.as_str()).bind(key.as_bytes());
    if query.execute(db).await.map_err(or_bad_name)?.rows_affected() == 0 {
        let why = format!("there is an app called {app} already; replace-app-key gives it a new key");
        return Err(StoreError::NotApplicable(why));
    }
    Ok(())
}

pub(super) async fn set_key(db: &mut Db, app: &Slug, key: Option<&TokenHash>) -> Result<()> {
    let query = sqlx::query("UPDATE apps SET key_hash = $2 WHERE name = $1");
    query.bind(app.as_str()).bind(key.map(|key| key.as_bytes().to_vec())).execute(db).await?;
    Ok(())
}

pub(super) async fn delete(db: &mut Db, app: &Slug) -> Result<()> {
    for board in boards::of_app(db, app.as_str()).await? {
        boards::delete(db, &board).await?;
    }
    players::delete_all(db, app).await?;
    sqlx::query("DELETE FROM apps WHERE name = $1").bind(app.as_str()).execute(db).await?;
    Ok(())
}

impl Store {
    pub(crate) async fn app_key(&self, hash: TokenHash) -> Result<Option<AppKey>> {
        let query = sqlx::query_scalar("SELECT name FROM apps WHERE key_hash = $1").bind(hash.as_bytes());
        let name: Option<String> = query.fetch_optional(&self.readers).await?;
        name.map(|name| Ok(AppKey { app: name.parse().map_err(damaged)?, hash })).transpose()
    }

    /// A transaction that holds the app's lock. It fails if the key has been replaced or revoked since it was looked up.
    async fn write_as(&self, key: &AppKey) -> Result<Transaction<'static, Any>> {
        let mut db = self.write().await?;
        locks::app(&mut db, key.app.as_str()).await?;
        let query = sqlx::query("SELECT 1 FROM apps WHERE key_hash = $1").bind(key.hash.as_bytes());
        query.fetch_optional(&mut *db).await?.ok_or(StoreError::UnknownKey)?;
        Ok(db)
    }

    /// All of them, or the one of that name.
    pub(crate) async fn apps(&self, only: Option<&Slug>) -> Result<Vec<App>> {
        let (mut db, mut apps) = (self.read().await?, Vec::new());
        let query = sqlx::query_as("SELECT name, title FROM apps WHERE $1 IN ('', name) ORDER BY name");
        let rows: Vec<(String, String)> =
            query.bind(only.map_or("", Slug::as_str)).fetch_all(&mut *db).await?;
        for (name, title) in rows {
            apps.push(construct!(App { boards: boards::of_app(&mut db, &name).await?, name, title }));
        }
        Ok(apps)
    }
}
