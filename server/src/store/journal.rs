//! The one writer for all rooms. A room leaves its writes in a tray and goes on; the writer commits them in batches.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use heroboard_engine::Time;
use heroboard_shared::api::MatchResult;
use heroboard_shared::{MatchId, RoomCode};
use tokio::sync::{Notify, oneshot};
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use super::batch::{self, Landed, Step, Writes};
use super::logs::Chunk;
use super::{Epoch, Finish, NewMatch, Result, SavedRoom, SavedStatus, Store};
use crate::telemetry::Telemetry;

/// Inputs wait at most this long, and so a crash loses at most this much play.
const COMMIT_EVERY: Duration = Duration::from_millis(500);
const RETRY_AFTER: Duration = Duration::from_millis(250);
/// What a step is taken to cost in memory, besides its log entries or its deal.
const STEP_BYTES: usize = 256;

/// The writer's side.
#[derive(Default)]
pub(crate) struct Journal {
    /// Each room is in each list at most once.
    due: Mutex<Due>,
    hurry: Notify,
    failing: AtomicBool,
    /// Rooms that can write no more, and have not been told.
    fenced: Mutex<BTreeSet<(RoomCode, Epoch)>>,
    has_fenced: Notify,
}

#[derive(Default)]
struct Due {
    soon: Vec<Arc<Tray>>,
    now: Vec<Arc<Tray>>,
}

struct Tray {
    code: RoomCode,
    epoch: Epoch,
    contents: Mutex<Contents>,
    /// Of all that is not committed, here or in the writer's hands.
    bytes: AtomicUsize,
    /// Something of the room's can never be written. Nothing after it may be, or its log would have a gap.
    spoilt: AtomicBool,
}

#[derive(Default)]
struct Contents {
    writes: Writes,
    listed_soon: bool,
    listed_now: bool,
}

#[derive(PartialEq)]
enum When {
    Soon,
    /// Somebody is waiting for it.
    Now,
}

/// A panic cannot leave these lists half-changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Journal {
    /// The last commit was refused.
    pub(crate) fn is_failing(&self) -> bool {
        self.failing.load(Ordering::Relaxed)
    }

    /// Waits for rooms whose writes were turned away, because they are spoilt, or no longer this node's.
    pub(crate) async fn fenced(&self) -> BTreeSet<(RoomCode, Epoch)> {
        self.has_fenced.notified().await;
        std::mem::take(&mut lock(&self.fenced))
    }

    /// Commits until `stop`, and then once more. A batch that is refused is kept, and tried again.
    pub(crate) async fn write(&self, store: &Store, telemetry: &Telemetry, stop: CancellationToken) {
        let mut next_round = Instant::now() + COMMIT_EVERY;
        loop {
            tokio::select! {
                () = sleep_until(next_round) => {}
                () = self.hurry.notified() => {}
                () = stop.cancelled() => {}
            }
            let stopping = stop.is_cancelled();
            let is_round = stopping || Instant::now() >= next_round;
            if is_round {
                next_round = (next_round + COMMIT_EVERY).max(Instant::now());
            }
            let batch = self.take(is_round);
            if !batch.is_empty() {
                self.land(store, telemetry, batch).await;
            }
            if stopping {
                return;
            }
        }
    }

    fn take(&self, is_round: bool) -> Vec<(Arc<Tray>, Writes)> {
        let mut due = lock(&self.due);
        let now = std::mem::take(&mut due.now);
        let soon = if is_round { std::mem::take(&mut due.soon) } else { Vec::new() };
        drop(due);
        let trays = now
            .into_iter()
            .map(|tray| (tray, When::Now))
            .chain(soon.into_iter().map(|tray| (tray, When::Soon)));
        let emptied = trays.map(|(tray, when)| {
            let mut contents = lock(&tray.contents);
            *contents.listed(&when) = false;
            let writes = std::mem::take(&mut contents.writes);
            drop(contents);
            (tray, writes)
        });
        emptied.filter(|(tray, writes)| !writes.is_empty() && !tray.is_spoilt()).collect()
    }

    /// A write that can never land costs only its own room, which goes back to its last commit.
    async fn land(&self, store: &Store, telemetry: &Telemetry, batch: Vec<(Arc<Tray>, Writes)>) {
        if let Ok(landed) = self.commit_until_it_lands(store, telemetry, &batch).await {
            return self.announce(batch, landed);
        }
        for (tray, writes) in batch.into_iter().filter(|(tray, _)| !tray.is_spoilt()) {
            let alone = vec![(tray.clone(), writes)];
            let landed = self.commit_until_it_lands(store, telemetry, &alone).await.unwrap_or_else(|error| {
                tracing::error!(room = %tray.code, %error, "cannot store a room; it goes back to its last commit");
                tray.spoilt.store(true, Ordering::Relaxed);
                Landed { fenced: [(tray.code.clone(), tray.epoch)].into(), ..Landed::default() }
            });
            self.announce(alone, landed);
        }
    }

    /// It waits for as long as the database is away. Rooms bound what piles up meanwhile, and shutdown has a deadline.
    async fn commit_until_it_lands(
        &self,
        store: &Store,
        telemetry: &Telemetry,
        batch: &[(Arc<Tray>, Writes)],
    ) -> Result<Landed> {
        let batch: Vec<_> = batch.iter().map(|(tray, writes)| (&tray.code, tray.epoch, writes)).collect();
        loop {
            let started = Instant::now();
            let committed = batch::commit(store, &batch).await;
            let is_away = committed.as_ref().is_err_and(|error| !error.is_lasting());
            let was_failing = self.failing.swap(is_away, Ordering::Relaxed);
            telemetry.commit_failures.increment(committed.is_err().into());
            match committed {
                Ok(landed) => {
                    telemetry.commit_seconds.record(started.elapsed());
                    if was_failing {
                        tracing::info!("the database takes writes again");
                    }
                    return Ok(landed);
                }
                Err(error) if !is_away => return Err(error),
                Err(error) if !was_failing => {
                    tracing::error!(%error, "cannot write; matches are being buffered")
                }
                Err(_) => {}
            }
            sleep(RETRY_AFTER).await;
        }
    }

    /// Tells the rooms what has landed. One that has gone meanwhile needs no answer.
    fn announce(&self, batch: Vec<(Arc<Tray>, Writes)>, Landed { results, fenced }: Landed) {
        let mut results = results.into_iter();
        for (tray, writes) in batch {
            tray.bytes.fetch_sub(writes.bytes, Ordering::Relaxed);
            if !fenced.is_empty() && fenced.contains(&(tray.code.clone(), tray.epoch)) {
                continue;
            }
            for step in writes.steps {
                match step {
                    Step::Finish(_, reply) => {
                        if let Some(result) = results.next() {
                            let _ = reply.send(result);
                        }
                    }
                    Step::Close(reply) => drop(reply.send(()).ok()),
                    Step::Begin(_) | Step::Append(_) | Step::Discard(_) => {}
                }
            }
        }
        if !fenced.is_empty() {
            lock(&self.fenced).extend(fenced);
            self.has_fenced.notify_one();
        }
    }
}

impl Tray {
    fn is_spoilt(&self) -> bool {
        self.spoilt.load(Ordering::Relaxed)
    }
}

impl Contents {
    fn listed(&mut self, when: &When) -> &mut bool {
        if *when == When::Now { &mut self.listed_now } else { &mut self.listed_soon }
    }
}

/// A room's side. Nothing here waits, and what one call writes is committed together.
pub(crate) struct RoomJournal {
    journal: Arc<Journal>,
    tray: Arc<Tray>,
    next_chunk: i64,
}

impl RoomJournal {
    pub(crate) fn new(journal: Arc<Journal>, code: RoomCode, epoch: Epoch) -> Self {
        let tray =
            Arc::new(Tray { code, epoch, contents: Mutex::default(), bytes: 0.into(), spoilt: false.into() });
        Self { journal, tray, next_chunk: 0 }
    }

    /// Carries on the log of a recovered match.
    pub(crate) fn resume(&mut self, next_chunk: i64) {
        self.next_chunk = next_chunk;
    }

    pub(crate) fn unsaved_bytes(&self) -> usize {
        self.tray.bytes.load(Ordering::Relaxed)
    }

    pub(crate) fn save(&mut self, room: SavedRoom) {
        self.leave(When::Now, |writes, _| writes.room = Some(room));
    }

    /// Tells the other nodes.
    pub(crate) fn show(&mut self, status: SavedStatus) {
        self.leave(When::Now, |writes, _| writes.status = Some(Box::new(status)));
    }

    /// Starts a match, in place of an unfinished one if `replaces` names it.
    pub(crate) fn begin(&mut self, new: NewMatch, replaces: Option<MatchId>, room: SavedRoom) {
        self.next_chunk = 0;
        self.leave(When::Now, |writes, _| {
            writes.bytes += new.deal.len() + STEP_BYTES;
            writes.steps.extend(replaces.map(Step::Discard));
            writes.steps.push(Step::Begin(new));
            writes.room = Some(room);
        });
    }

    pub(crate) fn append(&mut self, match_id: &MatchId, entries: Vec<u8>, reached: Time) {
        self.leave(When::Soon, |writes, next_chunk| writes.append(match_id, entries, reached, next_chunk));
    }

    /// The answer comes once the last entries and the result are committed.
    pub(crate) fn finish(
        &mut self,
        finish: Finish,
        entries: Vec<u8>,
        reached: Time,
    ) -> oneshot::Receiver<MatchResult> {
        let (reply, answer) = oneshot::channel();
        self.leave(When::Now, |writes, next_chunk| {
            writes.append(&finish.match_id, entries, reached, next_chunk);
            writes.bytes += STEP_BYTES;
            writes.steps.push(Step::Finish(Box::new(finish), reply));
        });
        answer
    }

    /// The answer comes once the room is gone from the store.
    pub(crate) fn close(&mut self) -> oneshot::Receiver<()> {
        let (reply, answer) = oneshot::channel();
        self.leave(When::Now, |writes, _| writes.steps.push(Step::Close(reply)));
        answer
    }

    fn leave(&mut self, when: When, write: impl FnOnce(&mut Writes, &mut i64)) {
        let mut contents = lock(&self.tray.contents);
        let bytes_before = contents.writes.bytes;
        write(&mut contents.writes, &mut self.next_chunk);
        self.tray.bytes.fetch_add(contents.writes.bytes - bytes_before, Ordering::Relaxed);
        if std::mem::replace(contents.listed(&when), true) {
            return;
        }
        drop(contents);
        let mut due = lock(&self.journal.due);
        if when == When::Now {
            due.now.push(self.tray.clone());
            self.journal.hurry.notify_one();
        } else {
            due.soon.push(self.tray.clone());
        }
    }
}

impl Writes {
    fn append(&mut self, match_id: &MatchId, entries: Vec<u8>, reached: Time, next_chunk: &mut i64) {
        self.bytes += entries.len();
        if let Some(Step::Append(chunk)) = self.steps.last_mut() {
            chunk.entries.extend(entries);
            chunk.reached = reached;
        } else {
            self.steps.push(Step::Append(Chunk {
                match_id: match_id.clone(),
                number: *next_chunk,
                reached,
                entries,
            }));
            *next_chunk += 1;
        }
    }
}
