//! Limits on how much of something each caller may hold at once.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Limited;

/// Nobody knows when a slot will be free, so this is only advice.
const ASK_AGAIN_AFTER: Duration = Duration::from_secs(10);

/// It is given back when it is dropped.
#[derive(Default)]
pub(crate) struct Slot {
    _permit: Option<OwnedSemaphorePermit>,
}

pub(crate) struct Slots<Key> {
    /// None is no limit.
    most: Option<u32>,
    what: &'static str,
    holders: Mutex<BTreeMap<Key, Weak<Semaphore>>>,
}

impl<Key: Ord + Clone> Slots<Key> {
    /// `what` completes "too many …".
    pub(super) fn new(most: Option<u32>, what: &'static str) -> Self {
        Self { most, what, holders: Mutex::default() }
    }

    fn holders(&self) -> MutexGuard<'_, BTreeMap<Key, Weak<Semaphore>>> {
        self.holders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn of(&self, key: &Key) -> Option<Arc<Semaphore>> {
        let (most, mut holders) = (self.most?, self.holders());
        let holder = holders.entry(key.clone()).or_default();
        let slots = holder.upgrade().unwrap_or_else(|| Arc::new(Semaphore::new(most as usize)));
        *holder = Arc::downgrade(&slots);
        Some(slots)
    }

    pub(crate) fn take(&self, key: &Key) -> Result<Slot, Limited> {
        self.take_many(key, 1)
    }

    pub(crate) fn take_many(&self, key: &Key, count: u32) -> Result<Slot, Limited> {
        let permit = self.of(key).map(|slots| slots.try_acquire_many_owned(count)).transpose();
        Ok(Slot { _permit: permit.map_err(|_| Limited { what: self.what, wait: ASK_AGAIN_AFTER })? })
    }

    /// Waits in line for one. The caller bounds the wait.
    pub(super) async fn wait_for(&self, key: &Key) -> Slot {
        let Some(slots) = self.of(key) else { return Slot::default() };
        Slot { _permit: slots.acquire_owned().await.ok() }
    }

    /// Forgets callers who hold nothing.
    pub(super) fn tidy(&self) {
        self.holders().retain(|_, slots| slots.strong_count() > 0);
    }
}
