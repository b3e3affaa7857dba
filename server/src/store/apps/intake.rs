//! The line in which scores wait for the database. All that come during one commit share the next.

use std::time::Duration;

use heroboard_shared::api::Record;
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::time::timeout;

use super::{AppKey, Score};
use crate::store::{Result, Store, StoreError};

const MOST_WAITING: usize = 2_048;
/// On SQLite, the inputs of live matches wait for as long as these take.
const COMMITTED_AT_ONCE: usize = 128;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

struct Waiting {
    key: AppKey,
    score: Score,
    reply: oneshot::Sender<Result<Record>>,
}

pub(crate) struct ScoreIntake {
    entrance: mpsc::Sender<Waiting>,
    line: Mutex<mpsc::Receiver<Waiting>>,
}

impl ScoreIntake {
    pub(crate) fn new() -> Self {
        let (entrance, line) = mpsc::channel(MOST_WAITING);
        Self { entrance, line: line.into() }
    }

    /// Gives the player's record once the score is committed. After [`StoreError::Unavailable`], it may be or not.
    pub(crate) async fn submit(&self, key: AppKey, score: Score) -> Result<Record> {
        let (reply, answer) = oneshot::channel();
        self.entrance.try_send(Waiting { key, score, reply }).map_err(|_| StoreError::TooManyScores)?;
        match timeout(LONGEST_WAIT, answer).await {
            Ok(Ok(answer)) => answer,
            _ => Err(sqlx::Error::PoolTimedOut.into()),
        }
    }

    /// Runs until it is dropped.
    pub(crate) async fn run(&self, store: &Store) {
        let (mut line, mut batch) = (self.line.lock().await, Vec::new());
        while line.recv_many(&mut batch, COMMITTED_AT_ONCE).await > 0 {
            batch.retain(|waiting| !waiting.reply.is_closed());
            // The sort is stable, so each board's scores stay in the order in which they came.
            batch.sort_by(|one, other| (&one.key, &one.score.board).cmp(&(&other.key, &other.score.board)));
            while let Some(first) = batch.first() {
                let of_app = batch.partition_point(|waiting| waiting.key == first.key);
                commit(store, batch.drain(..of_app).collect()).await;
            }
        }
    }
}

/// They are all of one app. A score that the database can never take fails alone.
async fn commit(store: &Store, group: Vec<Waiting>) {
    let scores = Vec::from_iter(group.iter().map(|waiting| &waiting.score));
    match store.count_scores(&group[0].key, &scores).await {
        Ok(answers) => {
            group.into_iter().zip(answers).for_each(|(waiting, answer)| _ = waiting.reply.send(answer))
        }
        Err(error) if error.is_permanent() => {
            for Waiting { key, score, reply } in group {
                let answers = store.count_scores(&key, &[&score]).await;
                let _ = reply.send(answers.and_then(|mut answers| answers.remove(0)));
            }
        }
        Err(error) => tracing::warn!(%error, "cannot store scores"),
    }
}
