//! Hands each notice of the bus to the streams that it concerns, and wakes no other.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use heroboard_shared::PlayerId;
use tokio::sync::{OnceCell, mpsc};
use tokio::time::Instant;

use crate::bus::Listener;
use crate::store::{Notice, Readership, Topic};

/// A stream that is further behind is ended, and its reader resumes from the store.
const MOST_UNREAD: usize = 1024;
/// A client opens another stream when it changes screens, and is not to flicker in the lobby for that.
const STILL_HERE_FOR: Duration = Duration::from_secs(3);

/// A notice on its way to streams.
pub(crate) struct Delivery {
    pub(crate) id: i64,
    pub(crate) notice: Notice,
    /// The data of a notice for everybody, which the first stream to need it looks up.
    pub(crate) data: OnceCell<Option<String>>,
}

impl Delivery {
    pub(crate) fn new(id: i64, notice: Notice) -> Arc<Self> {
        Arc::new(Self { id, notice, data: OnceCell::new() })
    }
}

pub(crate) struct Switchboard {
    lines: Mutex<Lines>,
    listener: tokio::sync::Mutex<Listener>,
}

#[derive(Default)]
struct Lines {
    /// The number of the last notice that has been handed out.
    position: i64,
    opened: u64,
    senders: BTreeMap<u64, mpsc::Sender<Arc<Delivery>>>,
    /// Each line, under every readership that it belongs to.
    readers: BTreeSet<(Readership, u64)>,
    hung_up: BTreeMap<PlayerId, Instant>,
}

/// One stream's line. It is taken down when this is dropped.
pub(crate) struct Subscription {
    switchboard: Arc<Switchboard>,
    number: u64,
    readerships: Vec<Readership>,
    /// It hears the notices after this one.
    pub(crate) start: i64,
    inbox: mpsc::Receiver<Arc<Delivery>>,
}

impl Switchboard {
    pub(super) fn new(listener: Listener) -> Arc<Self> {
        let lines = Mutex::new(Lines { position: listener.start(), ..Lines::default() });
        Arc::new(Self { lines, listener: listener.into() })
    }

    fn lines(&self) -> MutexGuard<'_, Lines> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) async fn run(&self) {
        let mut listener = self.listener.lock().await;
        while let Some((id, notice)) = listener.next().await {
            let lines = &mut *self.lines();
            let readers = lines.readers.range((notice.readership(), 0)..=(notice.readership(), u64::MAX));
            let numbers = Vec::from_iter(readers.map(|(_, number)| *number));
            let delivery = Delivery::new(id, notice);
            for number in numbers {
                if lines.senders.get(&number).is_some_and(|sender| sender.try_send(delivery.clone()).is_err())
                {
                    lines.senders.remove(&number);
                }
            }
            lines.position = id;
        }
    }

    pub(crate) fn subscribe(self: &Arc<Self>, player: Option<PlayerId>, topics: &[Topic]) -> Subscription {
        let readerships = Vec::from_iter(
            topics.iter().copied().map(Readership::Public).chain(player.map(Readership::Player)),
        );
        let ((sender, inbox), mut lines) = (mpsc::channel(MOST_UNREAD), self.lines());
        lines.opened += 1;
        let number = lines.opened;
        lines.senders.insert(number, sender);
        lines.readers.extend(readerships.iter().map(|readership| (readership.clone(), number)));
        Subscription { switchboard: self.clone(), number, readerships, start: lines.position, inbox }
    }

    /// Those who have a stream open, or have just had one.
    pub(super) fn players(&self) -> Vec<PlayerId> {
        self.tidy();
        let lines = self.lines();
        let here = lines.readers.iter().filter_map(|(readership, _)| readership.player());
        here.chain(lines.hung_up.keys()).cloned().collect()
    }

    pub(crate) fn tidy(&self) {
        self.lines().hung_up.retain(|_, at| at.elapsed() < STILL_HERE_FOR);
    }
}

impl Subscription {
    /// None once it has fallen too far behind.
    pub(crate) async fn next(&mut self) -> Option<Arc<Delivery>> {
        self.inbox.recv().await
    }

    pub(crate) fn wants(&self, notice: &Notice) -> bool {
        self.readerships.contains(&notice.readership())
    }

    /// The number of the last notice, if it has been given all that concern it up to there.
    pub(crate) fn caught_up_to(&self) -> Option<i64> {
        let lines = self.switchboard.lines();
        (self.inbox.is_empty() && !self.inbox.is_closed()).then_some(lines.position)
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut lines = self.switchboard.lines();
        lines.senders.remove(&self.number);
        for readership in self.readerships.drain(..) {
            lines.hung_up.extend(readership.player().map(|player| (player.clone(), Instant::now())));
            lines.readers.remove(&(readership, self.number));
        }
    }
}
