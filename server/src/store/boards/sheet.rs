//! Changing many records of an app's ranking at once: they are read together, changed in memory and written together.

use std::collections::BTreeMap;

use heroboard_shared::PlayerId;
use sqlx::Row as _;

use super::key::{self, SortKey};
use super::ranking::Ranking;
use super::spans::{self, Change};
use crate::policy::keeping::Points;
use crate::store::rows::{self, Statement};
use crate::store::{Db, Result};
use crate::wall_clock::UnixMs;

/// A record that an app has reported.
#[derive(Clone)]
pub(in crate::store) struct Line {
    key: SortKey,
    pub(in crate::store) points: Points,
    pub(in crate::store) achieved_at: UnixMs,
    /// JSON
    pub(in crate::store) metadata: Option<String>,
}

/// Some players' records in one ranking.
pub(in crate::store) struct Sheet {
    ranking: Ranking,
    id: i64,
    arrivals: i64,
    stored: BTreeMap<PlayerId, Line>,
    changed: BTreeMap<PlayerId, Line>,
}

impl Sheet {
    /// It locks the ranking, and takes up to `scores` new lines.
    pub(in crate::store) async fn open(
        db: &mut Db,
        ranking: Ranking,
        players: &[&PlayerId],
        scores: usize,
    ) -> Result<Self> {
        let (id, arrivals) = ranking.arrive(db, scores as i64).await?;
        let sql =
            "SELECT player_a, sort_key, score, subscore, achieved_at, metadata FROM given CROSS JOIN records
                   WHERE player_a = of_player AND ranking = of_ranking AND player_b = ''";
        let bind = |row: Statement, player: &&PlayerId| row.bind(id).bind(player.as_str());
        let mut stored = BTreeMap::new();
        for row in rows::over(db, &["of_ranking", "of_player"], sql, players, bind).await? {
            let line = Line {
                key: SortKey::stored(row.try_get("sort_key")?)?,
                points: Points { score: row.try_get("score")?, subscore: row.try_get("subscore")? },
                achieved_at: row.try_get("achieved_at")?,
                metadata: row.try_get("metadata")?,
            };
            stored.insert(row.try_get::<String, _>("player_a")?.into(), line);
        }
        Ok(Self { ranking, id, arrivals: arrivals - scores as i64, stored, changed: BTreeMap::new() })
    }

    pub(in crate::store) fn line(&self, player: &PlayerId) -> Option<&Line> {
        self.changed.get(player).or(self.stored.get(player))
    }

    /// Their record is a better one than when the sheet was opened.
    pub(in crate::store) fn has_bettered(&self, player: &PlayerId) -> bool {
        let is_better = |new: &Line| self.stored.get(player).is_none_or(|old| new.key < old.key);
        self.changed.get(player).is_some_and(is_better)
    }

    /// The player must not be banned.
    pub(in crate::store) fn put(
        &mut self,
        player: &PlayerId,
        points: Points,
        at: UnixMs,
        metadata: Option<String>,
    ) {
        self.arrivals += 1;
        let key = match self.line(player) {
            // They got there before anybody who has tied with them since.
            Some(old) if old.points == points => old.key,
            _ => SortKey::new(
                self.ranking.order(),
                points.score,
                points.subscore,
                key::arrival(at, self.arrivals),
            ),
        };
        self.changed.insert(player.clone(), Line { key, points, achieved_at: at, metadata });
    }

    pub(in crate::store) async fn save(&self, db: &mut Db) -> Result<()> {
        let columns = ["ranking", "player_a", "sort_key", "score", "subscore", "achieved_at", "metadata"];
        let sql = "INSERT INTO records
                     (ranking, player_a, sort_key, score, subscore, achieved_at, metadata, player_b, match_id, listed)
                   SELECT *, '', '', 1 FROM given WHERE true
                   ON CONFLICT (player_a, ranking, player_b) DO UPDATE SET sort_key = excluded.sort_key,
                     score = excluded.score, subscore = excluded.subscore, achieved_at = excluded.achieved_at,
                     metadata = excluded.metadata";
        let bind = |row: Statement, (player, line): &(&PlayerId, &Line)| {
            let row = row.bind(self.id).bind(player.as_str()).bind(line.key.as_bytes());
            row.bind(line.points.score).bind(line.points.subscore).bind(line.achieved_at).bind(&line.metadata)
        };
        rows::over(db, &columns, sql, &Vec::from_iter(&self.changed), bind).await?;
        let mut changes = Vec::new();
        for (player, line) in &self.changed {
            changes.extend(self.stored.get(player).map(|old| (old.key, Change::Unlisted)));
            changes.push((line.key, Change::Listed));
        }
        spans::count(db, self.id, &changes).await
    }

    /// The rank of each of its players who has a record, once it is saved.
    pub(in crate::store) async fn ranks(&self, db: &mut Db) -> Result<BTreeMap<&PlayerId, u64>> {
        let lines = self.stored.iter().chain(&self.changed);
        let keys: BTreeMap<_, _> = lines.map(|(player, line)| (player, line.key)).collect();
        let ranks = spans::ranks(db, self.id, &Vec::from_iter(keys.values().copied())).await?;
        Ok(keys.into_iter().map(|(player, key)| (player, ranks[&key])).collect())
    }
}
