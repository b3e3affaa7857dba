//! When shooters wake. Waking a thread costs more than running a frame, so rooms share a moment of each frame until
//! that slot is full. A busy server fills every slot, and then no frame waits behind more than a sixteenth of the others.

use std::sync::Arc;
use std::time::Duration;

use heroboard_shared::shooter::TICKS_PER_FRAME;
use tokio::time::Instant;

use crate::room::FrameGrid;

/// Sixteenths of a frame, in the order of filling: each is as far as can be from those before it.
const OFFSETS: [u32; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
/// Their frames take about 2 ms together.
const ROOMS_TO_A_SLOT: usize = 64;

pub(crate) struct TickSlots([Arc<FrameGrid>; OFFSETS.len()]);

impl TickSlots {
    pub(crate) fn new(tick: Duration) -> Self {
        let (now, frame) = (Instant::now(), tick * TICKS_PER_FRAME);
        Self(
            OFFSETS.map(|offset| {
                Arc::new(FrameGrid { first: now + frame * offset / OFFSETS.len() as u32, frame })
            }),
        )
    }

    /// The first that has room, or else the emptiest. A room is in it for as long as it holds it.
    pub(crate) fn join(&self) -> Arc<FrameGrid> {
        let crowding = |slot: &&Arc<FrameGrid>| Arc::strong_count(slot).saturating_sub(ROOMS_TO_A_SLOT);
        self.0.iter().min_by_key(crowding).expect("there are slots").clone()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn few_rooms_wake_together_and_many_in_even_turns() {
        let slots = TickSlots::new(Duration::from_millis(16));
        let crowds = |rooms| {
            let (held, later) = (Vec::from_iter((0..rooms).map(|_| slots.join())), Duration::from_secs(3));
            let mut crowds = BTreeMap::<_, usize>::new();
            for slot in &held {
                *crowds.entry(slot.last_by(slots.0[0].first + later)).or_default() += 1;
            }
            Vec::from_iter(crowds.into_values())
        };
        assert_eq!(crowds(1600), [100; 16]);
        assert_eq!(crowds(128), [64, 64]);
        assert_eq!(crowds(10), [10]);
    }
}
