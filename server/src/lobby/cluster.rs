//! A node's duties: keeping its lease, ending those of the dead, and letting go of rooms that it has lost.

use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{sleep, timeout};

use super::Lobby;
use crate::room_task::{Command, RoomHandle};
use crate::store::{Node, RENEW_EVERY, StoreError};

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// A connection that has died without a word must not hold up the next try.
const ANSWERED_WITHIN: Duration = Duration::from_secs(5);

impl Lobby {
    /// Runs until it is dropped. A server on SQLite has no lease.
    pub(crate) async fn serve_cluster(&self) {
        let Some(node) = self.services.store.node() else { return self.let_fenced_rooms_go().await };
        tokio::join!(
            repeat("renew this node's lease", RENEW_EVERY, || self.keep_lease(node)),
            repeat("end lapsed leases", LOOK_EVERY, || node.end_lapsed_leases()),
            repeat("close rooms that have made way", LOOK_EVERY, || self.close_unwanted()),
            self.let_fenced_rooms_go(),
        );
    }

    async fn keep_lease(&self, node: &Node) -> Result<(), StoreError> {
        if node.renew().await? {
            return Ok(());
        }
        tracing::warn!(
            "this node has lost its lease and its rooms: it was stalled or cut off, or another has its --node-url"
        );
        send_on(&self.rooms_where(|_| true)).await;
        node.join().await
    }

    async fn close_unwanted(&self) -> Result<(), StoreError> {
        for code in self.services.store.unwanted_rooms().await? {
            if let Some(room) = self.running(&code) {
                room.close().await;
            }
        }
        Ok(())
    }

    async fn let_fenced_rooms_go(&self) {
        loop {
            let fenced = self.services.journal.fenced().await;
            // By now this node may have claimed the room anew.
            let lost = fenced.iter().filter_map(|(code, epoch)| {
                self.directory().rooms.get(code).filter(|own| own.epoch == *epoch).map(|own| own.room.clone())
            });
            send_on(&lost.collect::<Vec<_>>()).await;
        }
    }
}

async fn send_on(rooms: &[RoomHandle]) {
    join_all(rooms.iter().map(|room| room.send(Command::Moved))).await;
}

/// Logs only the first failure of a run.
async fn repeat<Done>(what: &str, pause: Duration, duty: impl Fn() -> Done)
where
    Done: Future<Output = Result<(), StoreError>>,
{
    let mut was_failing = false;
    loop {
        sleep(pause).await;
        let error = match timeout(ANSWERED_WITHIN, duty()).await {
            Ok(done) => done.err().map(|error| error.to_string()),
            Err(late) => Some(late.to_string()),
        };
        if let Some(error) = error.as_ref().filter(|_| !was_failing) {
            tracing::warn!(error, "cannot {what}");
        }
        was_failing = error.is_some();
    }
}
