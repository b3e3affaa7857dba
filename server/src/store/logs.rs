//! Input logs. Filing each chunk under its match would touch a page for every room in every commit, so chunks are
//! appended to a tail, which is folded into one row for each match every few seconds.

use futures_util::TryStreamExt as _;
use heroboard_engine::{Deal, Log, Time};
use heroboard_shared::MatchId;

use super::matches::{self, Dealing};
use super::{Db, Result, Store, damaged, locks, packing, rows, sought};
use crate::policy::MatchSpec;
use crate::wall_clock::UnixMs;

/// A stretch of a match's log.
pub(super) struct Chunk {
    pub(super) match_id: MatchId,
    pub(super) number: i64,
    pub(super) reached: Time,
    pub(super) entries: Vec<u8>,
}

/// A match as far as the journal has it.
pub(crate) struct StoredLog {
    pub(crate) deal: Deal,
    /// The first release stored none.
    pub(crate) spec: Option<MatchSpec>,
    pub(crate) started_at: UnixMs,
    pub(crate) reached: Time,
    pub(crate) next_chunk: i64,
    pub(crate) entries: Log,
}

pub(super) async fn append(db: &mut Db, chunks: &[&Chunk]) -> Result<()> {
    rows::insert(db, "journal_tail", &["match_id", "chunk", "reached", "entries"], chunks, |row, chunk| {
        let entries = String::from_utf8_lossy(&chunk.entries);
        row.bind(chunk.match_id.as_str()).bind(chunk.number).bind(i64::from(chunk.reached)).bind(&*entries)
    })
    .await
}

/// Leaves out matches that have been forgotten, and chunks that a repeated commit has added after they were folded.
const FOLD: &str = "
    INSERT INTO journal (match_id, chunk, reached, entries)
    SELECT match_id, MAX(chunk), MAX(reached), string_agg(entries, '' ORDER BY chunk) FROM journal_tail AS tail
    WHERE NOT EXISTS (SELECT 1 FROM journal WHERE match_id = tail.match_id AND chunk >= tail.chunk)
    GROUP BY match_id
    HAVING EXISTS (SELECT 1 FROM matches WHERE id = tail.match_id AND deal IS NOT NULL)";

impl Store {
    /// Does nothing while another node is at it.
    pub(crate) async fn fold_journal(&self) -> Result<()> {
        let waiting =
            sqlx::query("SELECT chunk FROM journal_tail LIMIT 1").fetch_optional(&self.readers).await?;
        if waiting.is_none() {
            return Ok(());
        }
        let mut db = self.write().await?;
        if !locks::journal(&mut db).await? {
            return Ok(());
        }
        for statement in [FOLD, "DELETE FROM journal_tail"] {
            sqlx::query(statement).execute(&mut *db).await?;
        }
        Ok(db.commit().await?)
    }

    /// What [`Store::log`] would take in memory, or a little more.
    pub(crate) async fn log_bytes(&self, id: &MatchId) -> Result<usize> {
        bytes(&mut *self.readers.acquire().await?, id).await
    }

    /// None if there is no such match, or its replay has expired. It holds a live match's secrets.
    pub(crate) async fn log(&self, id: &MatchId) -> Result<Option<StoredLog>> {
        let mut db = self.read().await?;
        let Some(Dealing { deal, spec, started_at }) = matches::dealing(&mut db, id).await? else {
            return Ok(None);
        };
        let Journaled { entries, reached, next_chunk } = read(&mut db, id).await?;
        Ok(Some(StoredLog { deal, spec, started_at, reached, next_chunk, entries: Log::new(entries) }))
    }
}

/// What the journal's rows of one match add up to.
pub(super) struct Journaled {
    pub(super) entries: String,
    pub(super) reached: Time,
    pub(super) next_chunk: i64,
}

/// It needs a transaction, or a fold might come between its queries.
pub(super) async fn read(db: &mut Db, id: &MatchId) -> Result<Journaled> {
    let (mut entries, mut reached, mut next_chunk) = (String::with_capacity(bytes(db, id).await?), 0, 0);
    for sql in [
        "SELECT chunk, reached, entries, packed FROM journal WHERE match_id = $1 AND chunk >= $2 ORDER BY chunk",
        "SELECT chunk, reached, entries, CAST(NULL AS BYTEA) FROM journal_tail WHERE match_id = $1 AND chunk >= $2 ORDER BY chunk",
    ] {
        let query = sqlx::query_as::<_, (i64, i64, String, Option<Vec<u8>>)>(sql);
        let mut chunks = query.bind(id.as_str()).bind(next_chunk).fetch(&mut *db);
        while let Some((number, time, chunk, packed)) = chunks.try_next().await? {
            (next_chunk, reached) = (number + 1, time.try_into().map_err(damaged)?);
            match packed {
                Some(packed) => entries = packing::unpack(packed).await?,
                None => entries.push_str(&chunk),
            }
        }
    }
    Ok(Journaled { entries, reached, next_chunk })
}

async fn bytes(db: &mut Db, id: &MatchId) -> Result<usize> {
    let sql = "SELECT CAST(COALESCE((SELECT log_bytes FROM matches WHERE id = $1),
                 (SELECT COALESCE(SUM(octet_length(entries)), 0) FROM journal WHERE match_id = $1)
                 + (SELECT COALESCE(SUM(octet_length(entries)), 0) FROM journal_tail WHERE match_id = $1)) AS BIGINT)";
    let bytes: i64 = sqlx::query_scalar(sql).bind(sought(id.as_str())).fetch_one(db).await?;
    bytes.try_into().map_err(damaged)
}
