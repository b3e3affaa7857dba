//! Slow work, shared out fairly: whoever asks for much of it waits behind their own requests, and not others'.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use cpu_time::ThreadTime;
use heroboard_shared::PlayerId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::{Budget, Payer, Slot, Slots};

/// Two, so that one player's slow job holds up no neighbour.
const MOST_FOR_AN_ADDRESS: usize = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub(crate) enum WorkError {
    #[error("the server is too busy for that just now")]
    Busy,
    #[error("the server failed at that")]
    Panicked,
}

/// Also gives the processor time that `work` took. By the clock, everybody would pay more when the machine is busy.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let began = ThreadTime::now();
    (work(), began.elapsed())
}

/// The workers for one kind of work. A player has one of them at a time, and an address one or two.
pub(crate) struct Workers {
    free: Arc<Semaphore>,
    players: Slots<PlayerId>,
    addresses: Slots<IpAddr>,
    /// What the time that they work is charged to.
    budget: Option<Arc<Budget>>,
}

/// One worker's attention, until it is dropped.
pub(crate) struct Turn {
    _held: (OwnedSemaphorePermit, Slot, Slot),
}

impl Workers {
    pub(super) fn new(count: usize, is_limited: bool, budget: Option<Arc<Budget>>) -> Self {
        Self {
            free: Arc::new(Semaphore::new(count)),
            players: Slots::new(is_limited.then_some(1), "jobs"),
            addresses: Slots::new(
                is_limited.then_some((count / 2).clamp(1, MOST_FOR_AN_ADDRESS) as u32),
                "jobs",
            ),
            budget,
        }
    }

    /// The server's own work has no payer.
    pub(crate) async fn turn(&self, payer: Option<&Payer>) -> Result<Turn, WorkError> {
        let waiting = async {
            let (mut own, mut shared) = Default::default();
            if let Some(Payer { address, player }) = payer {
                if let Some(player) = player {
                    own = self.players.wait_for(player).await;
                }
                shared = self.addresses.wait_for(address).await;
            }
            Some(Turn { _held: (self.free.clone().acquire_owned().await.ok()?, shared, own) })
        };
        timeout(LONGEST_WAIT, waiting).await.ok().flatten().ok_or(WorkError::Busy)
    }

    /// Runs `work` on the blocking pool.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        payer: Option<&Payer>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, WorkError> {
        let (turn, bill) = (self.turn(payer).await?, self.budget.clone().zip(payer.cloned()));
        // The work keeps the turn and the bill, because it goes on even if the caller gives up.
        let done = tokio::task::spawn_blocking(move || {
            let (_turn, (done, took)) = (turn, timed(work));
            bill.inspect(|(budget, payer)| budget.charge(payer, took));
            done
        });
        done.await.map_err(|_| WorkError::Panicked)
    }

    pub(super) fn tidy(&self) {
        self.players.tidy();
        self.addresses.tidy();
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt as _;

    use super::*;

    fn payer(address: u8, player: &str) -> Payer {
        Payer { address: [192, 0, 2, address].into(), player: Some(player.to_owned().into()) }
    }

    #[tokio::test]
    async fn a_greedy_player_holds_up_a_neighbour_for_one_turn_and_a_stranger_not_at_all() {
        let workers = Workers::new(2, true, None);
        let (greedy, neighbour, stranger) = (payer(1, "greedy"), payer(1, "neighbour"), payer(2, "stranger"));
        let first = workers.turn(Some(&greedy)).await.unwrap();
        let mut more: Vec<_> = (0..9).map(|_| Box::pin(workers.turn(Some(&greedy)))).collect();
        assert!(more.iter_mut().all(|turn| turn.now_or_never().is_none()));
        assert!(workers.turn(Some(&stranger)).now_or_never().is_some());

        let mut next = Box::pin(workers.turn(Some(&neighbour)));
        assert!((&mut next).now_or_never().is_none());
        drop(first);
        assert!(more.iter_mut().all(|turn| turn.now_or_never().is_none()));
        assert!(next.now_or_never().is_some());
    }
}
