//! A finished match's log is deflated into one row of the journal, a few seconds after its result.

use heroboard_shared::MatchId;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use tokio::task::spawn_blocking;

use super::{Result, Store, damaged, locks, logs};

const MATCHES_AT_ONCE: i64 = 50;
/// A round takes no further log once it has read so much.
const BYTES_AT_ONCE: usize = 4 * 1024 * 1024;
/// Higher levels save little on logs, and take several times as long.
const LEVEL: u8 = 2;

pub fn pack_log(entries: &str) -> Vec<u8> {
    compress_to_vec_zlib(entries.as_bytes(), LEVEL)
}

pub(super) async fn unpack(packed: Vec<u8>) -> Result<String> {
    let bytes = spawn_blocking(move || decompress_to_vec_zlib(&packed)).await.map_err(damaged)?;
    String::from_utf8(bytes.map_err(damaged)?).map_err(damaged)
}

impl Store {
    /// Packs some of the finished logs that are not packed yet, whichever version has stored them. True if there may be more.
    pub(crate) async fn pack_logs(&self) -> Result<bool> {
        let sql = "SELECT id FROM matches WHERE log_bytes IS NULL AND result IS NOT NULL AND deal IS NOT NULL LIMIT $1";
        let due: Vec<String> = sqlx::query_scalar(sql).bind(MATCHES_AT_ONCE).fetch_all(&self.readers).await?;
        let (mut logs, mut bytes) = (Vec::new(), 0);
        for id in due {
            let log = logs::read(&mut *self.read().await?, &MatchId::from(id.clone())).await?;
            bytes += log.entries.len();
            logs.push((id, log));
            if bytes >= BYTES_AT_ONCE {
                break;
            }
        }
        if logs.is_empty() {
            return Ok(false);
        }
        let may_be_more = bytes >= BYTES_AT_ONCE || logs.len() as i64 == MATCHES_AT_ONCE;
        let pack = |(id, log): (String, logs::Journaled)| (id, pack_log(&log.entries), log);
        let packed =
            spawn_blocking(move || Vec::from_iter(logs.into_iter().map(pack))).await.map_err(damaged)?;

        let mut db = self.write().await?;
        if !locks::journal(&mut db).await? {
            return Ok(false);
        }
        let free = locks::free_matches(&mut db, packed.iter().map(|(id, ..)| id.clone()).collect()).await?;
        for (id, packed, log) in packed.into_iter().filter(|(id, ..)| free.contains(id)) {
            // Meanwhile its replay may have expired, or another node may have packed it.
            let sql =
                "UPDATE matches SET log_bytes = $2 WHERE id = $1 AND log_bytes IS NULL AND deal IS NOT NULL";
            let marked = sqlx::query(sql).bind(&id).bind(log.entries.len() as i64).execute(&mut *db).await?;
            if marked.rows_affected() == 0 {
                continue;
            }
            sqlx::query("DELETE FROM journal WHERE match_id = $1").bind(&id).execute(&mut *db).await?;
            // With the last chunk's number, so that a fold drops what the tail still has of it.
            let sql =
                "INSERT INTO journal (match_id, chunk, reached, entries, packed) VALUES ($1, $2, $3, '', $4)";
            let query = sqlx::query(sql).bind(&id).bind(log.next_chunk - 1).bind(i64::from(log.reached));
            query.bind(packed).execute(&mut *db).await?;
        }
        db.commit().await?;
        Ok(may_be_more)
    }
}
