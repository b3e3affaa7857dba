//! What rooms and request handlers share.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use crate::config::Limits;
use crate::room::Beats;
use crate::store::{Journal, Store};
use crate::telemetry::Telemetry;

const LONGEST_WAIT_FOR_A_WORKER: Duration = Duration::from_secs(10);

pub(crate) struct Services {
    pub(crate) store: Store,
    pub(crate) journal: Arc<Journal>,
    pub(crate) limits: Limits,
    pub(crate) telemetry: Telemetry,
    pub(crate) beats: Beats,
    /// One crew for each kind of slow work, so that a run on one kind starves no other.
    pub(crate) dealers: Workers,
    pub(crate) hashers: Workers,
    pub(crate) replayers: Workers,
}

impl Services {
    pub(crate) fn new(store: Store, limits: Limits) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            store,
            journal: Arc::default(),
            beats: Beats::new(limits.tick),
            limits,
            telemetry: Telemetry::new(),
            dealers: Workers::new(cores),
            hashers: Workers::new(cores.div_ceil(2)),
            replayers: Workers::new(cores.div_ceil(2)),
        }
    }
}

/// A bounded share of the blocking pool.
pub(crate) struct Workers(Arc<Semaphore>);

#[derive(Debug, thiserror::Error)]
pub(crate) enum WorkError {
    #[error("the server is too busy for that just now")]
    Busy,
    #[error("the server failed at that")]
    Panicked,
}

impl Workers {
    fn new(count: usize) -> Self {
        Self(Arc::new(Semaphore::new(count)))
    }

    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, WorkError> {
        let permit = tokio::time::timeout(LONGEST_WAIT_FOR_A_WORKER, self.0.clone().acquire_owned()).await;
        let permit = permit.ok().and_then(Result::ok).ok_or(WorkError::Busy)?;
        // The work keeps the permit, because it goes on even if the caller gives up.
        let done = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            work()
        });
        done.await.map_err(|_| WorkError::Panicked)
    }
}
