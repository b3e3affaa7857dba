//! One transaction of the journal: what many rooms have to write, less the rooms that this node has lost.

use std::collections::BTreeSet;

use heroboard_shared::api::MatchResult;
use heroboard_shared::{MatchId, RoomCode};
use tokio::sync::oneshot;

use super::logs::{self, Chunk};
use super::{Epoch, Finish, NewMatch, Result, SavedRoom, SavedStatus, Store, locks, matches, results, rooms};

/// What one room has to write.
#[derive(Default)]
pub(super) struct Writes {
    pub(super) steps: Vec<Step>,
    pub(super) room: Option<SavedRoom>,
    pub(super) status: Option<Box<SavedStatus>>,
    pub(super) bytes: usize,
}

pub(super) enum Step {
    Begin(NewMatch),
    Append(Chunk),
    Discard(MatchId),
    Finish(Box<Finish>, oneshot::Sender<MatchResult>),
    Close(oneshot::Sender<()>),
}

impl Writes {
    pub(super) fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.room.is_none() && self.status.is_none()
    }

    fn finishes(&self) -> impl Iterator<Item = &Finish> {
        self.steps
            .iter()
            .filter_map(|step| if let Step::Finish(finish, _) = step { Some(&**finish) } else { None })
    }
}

type Batch<'a> = [(&'a RoomCode, Epoch, &'a Writes)];

#[derive(Default)]
pub(super) struct Landed {
    /// In the order of the batch.
    pub(super) results: Vec<MatchResult>,
    /// Nothing of theirs was written.
    pub(super) fenced: BTreeSet<(RoomCode, Epoch)>,
}

/// Every step may be run twice, in case a commit landed and its answer was lost.
pub(super) async fn commit(store: &Store, batch: &Batch<'_>) -> Result<Landed> {
    let mut db = store.write().await?;
    let (mut batch, mut landed) = (batch.to_vec(), Landed::default());
    if let Some(node) = store.node_id() {
        let finishes = batch.iter().flat_map(|(_, _, writes)| writes.finishes());
        let players = finishes.flat_map(|finish| &finish.players).map(|player| &player.id).collect();
        locks::players(&mut db, players).await?;

        let held = locks::own_rooms(&mut db, node, batch.iter().map(|(code, ..)| *code).collect()).await?;
        let lost = batch.extract_if(.., |(code, epoch, _)| held.get(code.as_str()) != Some(epoch));
        landed.fenced = lost.map(|(code, epoch, _)| (code.clone(), epoch)).collect();

        let finishes = batch.iter().flat_map(|(_, _, writes)| writes.finishes());
        let rankings = finishes.flat_map(Finish::rankings).collect();
        locks::rankings(&mut db, rankings).await?;
    }

    let mut chunks = Vec::with_capacity(batch.len());
    for (code, _, writes) in batch {
        for step in &writes.steps {
            match step {
                Step::Begin(new) => matches::begin(&mut db, new).await?,
                Step::Append(chunk) => chunks.push(chunk),
                Step::Discard(id) => matches::discard(&mut db, id).await?,
                Step::Finish(finish, _) => landed.results.push(results::finish(&mut db, finish).await?),
                Step::Close(_) => rooms::delete(&mut db, code).await?,
            }
        }
        if let Some(room) = &writes.room {
            rooms::save(&mut db, code, room).await?;
        }
        if let Some(status) = &writes.status {
            rooms::show(&mut db, code, status).await?;
        }
    }
    logs::append(&mut db, &chunks).await?;
    db.commit().await?;
    Ok(landed)
}
