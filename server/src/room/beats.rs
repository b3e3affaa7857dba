//! When shooters wake. Waking a thread costs more than running a frame, so rooms share a beat until it is full.
//! A busy server fills every beat, and then no frame waits behind more than a sixteenth of the others.

use std::sync::Arc;
use std::time::Duration;

use heroboard_shared::shooter::TICKS_PER_FRAME;
use tokio::time::Instant;

/// Sixteenths of a frame, in the order of filling: each is as far as can be from those before it.
const PLACES: [u32; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
/// Their frames take about 2 ms together.
const ROOMS_TO_A_BEAT: usize = 64;

pub(crate) struct Beats([Arc<Beat>; PLACES.len()]);

/// A moment in every frame. A room is on it for as long as it holds it.
pub(super) struct Beat {
    first: Instant,
    frame: Duration,
}

impl Beats {
    pub(crate) fn new(tick: Duration) -> Self {
        let (now, frame) = (Instant::now(), tick * TICKS_PER_FRAME);
        Self(PLACES.map(|place| Arc::new(Beat { first: now + frame * place / PLACES.len() as u32, frame })))
    }

    /// The first that has room, or else the emptiest.
    pub(super) fn join(&self) -> Arc<Beat> {
        let crowding = |beat: &&Arc<Beat>| Arc::strong_count(beat).saturating_sub(ROOMS_TO_A_BEAT);
        self.0.iter().min_by_key(crowding).expect("there are beats").clone()
    }
}

impl Beat {
    /// The last that is not after `at`.
    pub(super) fn last_by(&self, at: Instant) -> Instant {
        at - Duration::from_nanos_u128((at - self.first).as_nanos() % self.frame.as_nanos())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn few_rooms_wake_together_and_many_in_even_turns() {
        let beats = Beats::new(Duration::from_millis(16));
        let crowds = |rooms| {
            let (held, later) = (Vec::from_iter((0..rooms).map(|_| beats.join())), Duration::from_secs(3));
            let mut crowds = BTreeMap::<_, usize>::new();
            for beat in &held {
                *crowds.entry(beat.last_by(beats.0[0].first + later)).or_default() += 1;
            }
            Vec::from_iter(crowds.into_values())
        };
        assert_eq!(crowds(1600), [100; 16]);
        assert_eq!(crowds(128), [64, 64]);
        assert_eq!(crowds(10), [10]);
    }
}
