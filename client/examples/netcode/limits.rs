//! What no client can exceed however it sends its inputs, and what a client costs in bytes.

use heroboard_shared::Seat;
use heroboard_shared::shooter::{Controls, Flight, TICKS_PER_SECOND};

use crate::session::Session;

const SECOND: usize = TICKS_PER_SECOND as usize;

/// The fastest that seat 0 moved and fired, going by the server's views.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pace {
    /// In any one second.
    pub(crate) pixels: f32,
    /// From one shot to the next; 0 without two.
    pub(crate) reload_ticks: usize,
}

impl Pace {
    pub(crate) fn measure<V: Flight>(session: &Session) -> Self {
        let (truth, seat) = (session.play::<V>(0).truth, Seat(0));
        let is_loaded = |tick: usize| {
            let mut craft = truth[tick].craft(seat)?;
            Some(truth[tick].fly(seat, &mut craft, Controls::new(0, 0, true), tick as u32 + 1))
        };
        let across = |tick: usize| truth[tick].craft(seat).map(|craft| V::centre(&craft)[0]);
        let step =
            |tick: usize| across(tick).zip(across(tick - 1)).map_or(0.0, |(to, from)| (to - from).abs());
        let fired = |tick: &usize| is_loaded(tick - 1) == Some(true) && is_loaded(*tick) == Some(false);
        let steps: Vec<f32> = (1..truth.len()).map(step).collect();
        let shots: Vec<usize> = (1..truth.len()).filter(fired).collect();
        Self {
            pixels: steps.windows(SECOND).map(|second| second.iter().sum()).fold(0.0, f32::max),
            reload_ticks: shots.array_windows().map(|[one, next]| next - one).min().unwrap_or(0),
        }
    }

    /// Both got going, and this one went no faster.
    pub(crate) fn is_within(self, honest: Self) -> bool {
        self.pixels > 0.0
            && self.pixels <= honest.pixels
            && (1..=self.reload_ticks).contains(&honest.reload_ticks)
    }
}

/// Payload bytes a second to one client, in the match where that was highest.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Stream {
    pub(crate) binary: f64,
    /// With the pongs, and any other JSON.
    pub(crate) all: f64,
    /// Of play that was counted, over all matches.
    pub(crate) seconds: f64,
}

impl Stream {
    /// Counts only while `counts` holds of the view.
    pub(crate) fn measure<V: Flight>(session: &Session, matches: u64, counts: fn(&V) -> bool) -> Self {
        let mut worst = Self::default();
        for played in (0..matches).map(|seed| session.play::<V>(seed)) {
            let counted: Vec<bool> = played.truth.iter().map(counts).collect();
            let seconds = counted.iter().filter(|counted| **counted).count() as f64 / SECOND as f64;
            worst.seconds += seconds;
            for record in played.records.iter().filter(|_| seconds > 0.0) {
                let messages = || {
                    record.received.iter().filter(|message| counted.get(message.tick as usize) == Some(&true))
                };
                let binary: usize =
                    messages().filter(|message| message.binary).map(|message| message.bytes).sum();
                let all: usize = messages().map(|message| message.bytes).sum();
                worst.binary = worst.binary.max(binary as f64 / seconds);
                worst.all = worst.all.max(all as f64 / seconds);
            }
        }
        worst
    }
}
