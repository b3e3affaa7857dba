//! The way in for the benchmark of the boards, which is in `bench/`.

use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use heroboard_engine::Setup;
use heroboard_shared::PlayerId;
use heroboard_shared::api::Records;
use sqlx::AnyPool;

use super::key::SortKey;
use super::records::{Entry, Team, keep_if_best};
use super::{Anchor, Cursor, Period, Ranking, spans};
use crate::store::Store;

/// One all-time ranking, read and written by the server's own queries, with no cache.
pub struct BoardProbe {
    store: Store,
    ranking: Ranking,
}

impl BoardProbe {
    /// The most records in a span of each tier.
    pub const SPAN_LIMITS: [i64; 3] = spans::SPLIT_ABOVE;

    /// Creates the tables, and gives the ranking of humans and that of bots.
    pub async fn open(database: &str, setup: &Setup) -> Result<[Self; 2]> {
        Store::open_to_serve(database, Default::default()).await?.close().await;
        // A server's own connections would give up on a bulk load.
        let store = Store::open_existing(database).await?;
        Ok([false, true]
            .map(|bots| Self { store: store.clone(), ranking: Ranking::new(setup, Period::All, bots) }))
    }

    /// For loading records in bulk.
    pub fn pool(&self) -> &AnyPool {
        &self.store.writer
    }

    pub fn sort_key(&self, score: i64, arrival: i64) -> Vec<u8> {
        SortKey::new(self.ranking.order(), score, 0, arrival).as_bytes().into()
    }

    /// The page at a cursor, or around a player, or else the top.
    pub async fn page(&self, cursor: Option<&str>, around: Option<PlayerId>, limit: u64) -> Result<Records> {
        let anchor = match cursor {
            Some(cursor) => Anchor::Cursor(Cursor::parse(cursor).context("that is no cursor")?),
            None => around.map_or(Anchor::Top, Anchor::Around),
        };
        self.store.page(&self.ranking, &anchor, limit).await?.context("a player has no record")
    }

    /// Stores a score, and gives the time up to its commit, whose wait for the disk would hide the rest.
    pub async fn record(&self, id: PlayerId, score: i64) -> Result<Duration> {
        let (team, match_id) = (Team::of([&id]), crate::random::match_id());
        let entry = Entry { team, score, subscore: 0, achieved_at: 0, match_id };
        let (mut db, started) = (self.store.write().await?, Instant::now());
        keep_if_best(&mut db, &self.ranking, &entry).await?;
        let took = started.elapsed();
        db.commit().await?;
        Ok(took)
    }

    pub async fn close(&self) {
        self.store.close().await;
    }
}
