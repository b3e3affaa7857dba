//! Counting the scores that an app reports. Those for one board take the same few statements, however many they are.

use std::collections::{BTreeMap, BTreeSet};

use heroboard_shared::api::{AppBoard, Holder, Record};
use heroboard_shared::{PlayerId, construct};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use sqlx::Row as _;

use super::players::{self, StoredPlayer};
use super::{AppKey, boards};
use crate::names::Name;
use crate::policy::keeping::{self, Points};
use crate::slug::{AppBoardId, Slug};
use crate::store::boards::records;
use crate::store::boards::sheet::Sheet;
use crate::store::rows::{self, Statement};
use crate::store::{
    Db, Notice, Period, Ranking, Result, Store, StoreError, from_json, notices, sqlite, to_json,
};
use crate::wall_clock::{self, UnixMs};

const FORGET_AT_ONCE: i64 = 5_000;

/// A score that has been checked as far as it can be without the database.
pub(crate) struct Score {
    pub(crate) board: Slug,
    /// The app's own id.
    pub(crate) player: String,
    pub(crate) name: Name,
    pub(crate) points: Points,
    /// JSON
    pub(crate) metadata: Option<String>,
    pub(crate) submission_id: Option<String>,
}

/// A record as it was when it was set, for a notice. A stored format, with no name in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct BetteredRecord {
    pub(crate) board: String,
    player: PlayerId,
    rank: u64,
    score: i64,
    subscore: i64,
    achieved_at: UnixMs,
    metadata: Option<String>,
}

impl BetteredRecord {
    fn held_by(&self, id: String, name: String) -> Result<Record> {
        Ok(construct!(Record {
            rank: self.rank,
            players: vec![construct!(Holder { id: id.into(), name })],
            score: self.score,
            subscore: self.subscore,
            achieved_at: wall_clock::rfc3339(self.achieved_at),
            metadata: self.metadata.as_ref().map(from_json).transpose()?,
            ..
        }))
    }
}

/// All that is read, and will be written, for some scores on one board.
struct Tally {
    board: AppBoard,
    at: UnixMs,
    players: BTreeMap<String, StoredPlayer>,
    /// Those who are new, or have a new name.
    renamed: BTreeSet<String>,
    /// One for each period, that of all time first.
    sheets: Vec<Sheet>,
    /// The hashes of submissions: those that have been counted before, and now.
    known: BTreeSet<Vec<u8>>,
    counted: Vec<Vec<u8>>,
    serial: String,
}

impl Tally {
    async fn open(db: &mut Db, id: &AppBoardId, scores: &[&Score]) -> Result<Self> {
        let (stored, at) = (boards::find(db, id).await?, wall_clock::now());
        let own_ids = Vec::from_iter(BTreeSet::from_iter(scores.iter().map(|score| score.player.as_str())));
        let mut players = players::among(db, id.app.as_str(), &own_ids).await?;
        let mut sheets = Vec::new();
        let ids = Vec::from_iter(players.values().map(|player| &player.id));
        for ranking in Ranking::of_app(&stored.board, Period::All, false).periods_at(at) {
            sheets.push(Sheet::open(db, ranking, &ids, scores.len()).await?);
        }
        for own_id in own_ids {
            players.entry(own_id.into()).or_insert_with(|| StoredPlayer::new(&id.app, own_id));
        }
        let (renamed, known, counted) = Default::default();
        let mut tally =
            Self { board: stored.board, at, players, renamed, sheets, known, counted, serial: stored.serial };

        let hashes = Vec::from_iter(BTreeSet::from_iter(scores.iter().filter_map(|score| tally.hash(score))));
        let sql = "SELECT hash FROM given CROSS JOIN submissions WHERE hash = sought";
        for row in rows::over(db, &["sought"], sql, &hashes, |row, hash| row.bind(hash)).await? {
            tally.known.insert(row.try_get(0)?);
        }
        Ok(tally)
    }

    fn hash(&self, score: &Score) -> Option<Vec<u8>> {
        let parts = (&self.serial, &self.players[&score.player].id, score.submission_id.as_ref()?);
        Some(Sha256::digest(to_json(&parts))[..16].into())
    }

    /// A score that is refused changes nothing.
    fn count(&mut self, score: &Score) -> Result<()> {
        let (player, hash) = (&self.players[&score.player], self.hash(score));
        if player.shown.banned {
            return Err(StoreError::AppPlayerBanned);
        } else if hash.as_ref().is_some_and(|hash| self.known.contains(hash)) {
            return Ok(());
        }
        let rule = (self.board.keep, self.board.order);
        let after =
            |sheet: &Sheet| keeping::after(rule, sheet.line(&player.id).map(|it| it.points), score.points);
        let kept: std::result::Result<Vec<_>, _> = self.sheets.iter().map(after).collect();
        let kept = kept.map_err(|_| StoreError::SumTooLarge)?;
        for (sheet, points) in self.sheets.iter_mut().zip(kept) {
            points
                .into_iter()
                .for_each(|points| sheet.put(&player.id, points, self.at, score.metadata.clone()));
        }
        self.known.extend(hash.clone());
        self.counted.extend(hash);
        let is_renamed = |it: &&mut StoredPlayer| !it.name_locked && it.shown.name != score.name.as_str();
        if let Some(player) = self.players.get_mut(&score.player).filter(is_renamed) {
            player.shown.name = score.name.as_str().into();
            self.renamed.insert(score.player.clone());
        }
        Ok(())
    }

    /// Gives each player's record of all time, by the app's own id.
    async fn save(&self, db: &mut Db, news: &mut Vec<Notice>) -> Result<BTreeMap<&str, Record>> {
        players::save(db, &Vec::from_iter(self.renamed.iter().map(|own_id| &self.players[own_id]))).await?;
        let sql = "INSERT INTO submissions (hash, at) SELECT * FROM given";
        let bind = |row: Statement, hash: &Vec<u8>| row.bind(hash).bind(self.at);
        rows::over(db, &["hash", "at"], sql, &self.counted, bind).await?;
        for sheet in &self.sheets {
            sheet.save(db).await?;
        }
        let (all_time, mut records) = (&self.sheets[0], BTreeMap::new());
        let ranks = all_time.ranks(db).await?;
        for StoredPlayer { id, shown, .. } in self.players.values() {
            let Some(line) = all_time.line(id) else { continue };
            let record = BetteredRecord {
                board: self.board.id.clone(),
                player: id.clone(),
                rank: ranks[id],
                score: line.points.score,
                subscore: line.points.subscore,
                achieved_at: line.achieved_at,
                metadata: line.metadata.clone(),
            };
            records.insert(shown.id.as_str(), record.held_by(shown.id.clone(), shown.name.clone())?);
            news.extend(all_time.has_bettered(id).then_some(Notice::AppRecord(record)));
        }
        Ok(records)
    }
}

/// One answer for each score.
async fn count(
    db: &mut Db,
    board: AppBoardId,
    scores: &[&Score],
    news: &mut Vec<Notice>,
) -> Result<Vec<Result<Record>>> {
    let mut tally = match Tally::open(db, &board, scores).await {
        Err(StoreError::NoBoard(id)) => {
            return Ok(scores.iter().map(|_| Err(StoreError::NoBoard(id.clone()))).collect());
        }
        tally => tally?,
    };
    let counted = Vec::from_iter(scores.iter().map(|score| tally.count(score)));
    let records = tally.save(db, news).await?;
    // A score that is sent again finds none if its record has been removed meanwhile.
    let record_of = |score: &Score| records.get(score.player.as_str()).cloned().ok_or(StoreError::NoRecord);
    Ok(counted
        .into_iter()
        .zip(scores)
        .map(|(counted, score)| counted.and_then(|()| record_of(score)))
        .collect())
}

impl Store {
    /// Commits them together, and gives one answer for each. Those for one board must be next to each other.
    pub(super) async fn count_scores(&self, key: &AppKey, scores: &[&Score]) -> Result<Vec<Result<Record>>> {
        sqlite::expect_scattered_writes(self).await?;
        let (mut db, mut answers, mut news) = (self.write_as(key).await?, Vec::new(), Vec::new());
        for scores in Vec::from_iter(scores.chunk_by(|one, other| one.board == other.board)) {
            answers.extend(count(&mut db, key.board(scores[0].board.clone()), scores, &mut news).await?);
        }
        notices::publish(&mut db, &news).await?;
        db.commit().await?;
        Ok(answers)
    }

    /// With today's name. None if its player has left that board since, or is banned.
    pub(crate) async fn bettered_record(&self, record: &BetteredRecord) -> Result<Option<Record>> {
        let db = &mut *self.readers.acquire().await?;
        if !records::is_on_board(db, &record.player, &record.board).await? {
            return Ok(None);
        }
        let player = players::shown(db, Some(record.player.as_str())).await?;
        player.map(|player| record.held_by(player.id, player.name)).transpose()
    }

    /// Forgets some of the submission ids from before `time`, and says whether there were any.
    pub(crate) async fn forget_submissions(&self, time: UnixMs) -> Result<bool> {
        let query = sqlx::query("SELECT 1 FROM submissions WHERE at < $1 LIMIT 1").bind(time);
        if query.fetch_optional(&self.readers).await?.is_none() {
            return Ok(false);
        }
        let sql =
            "DELETE FROM submissions WHERE hash IN (SELECT hash FROM submissions WHERE at < $1 LIMIT $2)";
        sqlx::query(sql).bind(time).bind(FORGET_AT_ONCE).execute(&self.writer).await?;
        Ok(true)
    }
}
