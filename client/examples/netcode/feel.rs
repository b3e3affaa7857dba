//! Holds what each screen showed against what really happened on the server.

use std::fmt;

use heroboard_shared::Seat;
use heroboard_shared::shooter::{Flight, TICKS_PER_SECOND};

use crate::network::Network;
use crate::player::{Drawn, Record};
use crate::session::{Played, Session};

const MAX_EXTRA_LEAD_MS: f64 = 60.0;
const MAX_ERROR_PIXELS: f32 = 2.0;

/// A ship counts as moving if it has done so within this many ticks, which is a step on a grid.
const MOVING_TICKS: usize = 6;

const MAX_MATCHES: u64 = 400;

/// So many of so many.
#[derive(Debug, Clone, Copy, Default)]
struct Share {
    good: u32,
    all: u32,
}

impl Share {
    fn count(&mut self, good: bool) {
        self.add(Self { good: good.into(), all: 1 });
    }

    fn add(&mut self, more: Self) {
        self.good += more.good;
        self.all += more.all;
    }

    /// Not a number while nothing is counted, and so no target is met.
    fn percent(self) -> f64 {
        100.0 * f64::from(self.good) / f64::from(self.all)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.2}% of {}", self.percent(), self.all))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Feel {
    next_frame: Share,
    on_time: Share,
    /// The most that a client was ahead of the server, beyond half the round trip.
    extra_lead_ms: f64,
    /// For each frame, how far the own ship was drawn from its true place.
    errors: Vec<f32>,
    hits_seen: Share,
    hits_wanted: u32,
}

impl Feel {
    pub(crate) const HEADING: &str = "moved in next frame  inputs on time    lead  error p99  hits seen";

    /// Plays all the sessions side by side, again and again with new seeds, until there have been so many hits.
    pub(crate) fn measure<V: Flight>(sessions: &[Session], hits_wanted: u32) -> Self {
        let mut feel = Self { hits_wanted, ..Self::default() };
        for first_seed in (0..MAX_MATCHES).step_by(sessions.len()) {
            let feel_of = |session: &Session, seed| Self::of(&session.play::<V>(seed), session.network);
            std::thread::scope(|scope| {
                let start = |(session, seed)| scope.spawn(move || feel_of(session, seed));
                for playing in sessions.iter().zip(first_seed..).map(start).collect::<Vec<_>>() {
                    feel.add(playing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
                }
            });
            if feel.hits_seen.all >= hits_wanted {
                break;
            }
        }
        feel.errors.sort_by(f32::total_cmp);
        feel
    }

    fn of<V: Flight>(played: &Played<V>, network: Network) -> Self {
        let mut feel = Self::default();
        for (seat, record) in Seat::all(played.records.len()).zip(&played.records) {
            feel.add_inputs(played, record, seat, network);
            feel.add_frames(played, record, seat, network);
            feel.add_hits(played, record, seat, network);
        }
        feel
    }

    fn add(&mut self, more: Self) {
        self.next_frame.add(more.next_frame);
        self.on_time.add(more.on_time);
        self.extra_lead_ms = self.extra_lead_ms.max(more.extra_lead_ms);
        self.errors.extend(more.errors);
        self.hits_seen.add(more.hits_seen);
    }

    fn error_p99(&self) -> f32 {
        self.errors.get(self.errors.len() * 99 / 100).copied().unwrap_or(f32::NAN)
    }

    pub(crate) fn holds(&self, network: Network) -> bool {
        let is_true = if let Network::Lossy(_, percent) = network {
            // A lost input is late, or else the lead is long, so neither of the two can be held to its usual target.
            let lost = f64::from(percent);
            self.on_time.percent() >= 100.0 - 1.5 * lost && self.hits_seen.percent() >= 100.0 - 3.0 * lost
        } else {
            self.on_time.percent() >= 99.0
                && self.extra_lead_ms <= MAX_EXTRA_LEAD_MS
                && self.error_p99() < MAX_ERROR_PIXELS
                && self.hits_seen.percent() >= 99.0
        };
        is_true && self.next_frame.percent() == 100.0 && self.hits_seen.all >= self.hits_wanted
    }

    /// The log has each accepted input in order, with the tick on which it took effect.
    fn add_inputs<V>(&mut self, played: &Played<V>, record: &Record<V>, seat: Seat, network: Network) {
        let mut logged = played.log.iter().filter(|entry| entry.seat == seat && entry.input.is_some());
        for sent in record.sent.iter().take_while(|sent| (sent.stamp as usize) < played.truth.len()) {
            let took_effect = if sent.rejected { None } else { logged.next().map(|entry| entry.at) };
            if network.is_judged(sent.now) {
                self.on_time.count(took_effect == Some(sent.stamp));
            }
        }
    }

    fn add_frames<V: Flight>(
        &mut self,
        played: &Played<V>,
        record: &Record<V>,
        seat: Seat,
        network: Network,
    ) {
        for [before, drawn] in record.drawn.array_windows().filter(|[_, drawn]| network.is_judged(drawn.now))
        {
            if drawn.pressed && drawn.ship.is_some() {
                self.next_frame.count(drawn.ship != before.ship);
            }
            let ahead = drawn.tick / f64::from(TICKS_PER_SECOND) - (drawn.now - played.started_at);
            let half_trip_ms = f64::from(network.round_trip_ms(drawn.now)) / 2.0;
            self.extra_lead_ms = self.extra_lead_ms.max(ahead * 1000.0 - half_trip_ms);
            self.errors.extend(error(&played.truth, drawn, seat));
        }
    }

    /// A hit was seen if the frame that drew its tick had the ship in its true place, and something on it.
    fn add_hits<V: Flight>(&mut self, played: &Played<V>, record: &Record<V>, seat: Seat, network: Network) {
        let truth = &played.truth;
        for tick in
            (MOVING_TICKS + 1..truth.len() - 1).filter(|&tick| truth[tick].was_hit(&truth[tick - 1], seat))
        {
            let place = |tick: usize| truth[tick].craft(seat).as_ref().map(V::centre);
            let moving = (tick - MOVING_TICKS..tick).any(|earlier| place(earlier - 1) != place(earlier));
            let frame = record.drawn.partition_point(|drawn| drawn.tick < (tick - 1) as f64);
            let Some(drawn) = record.drawn.get(frame).filter(|drawn| moving && network.is_judged(drawn.now))
            else {
                continue;
            };
            let Some(from) = truth[tick - 1].craft(seat) else { continue };
            // A last hit takes the ship out of the view, so its last step is flown again from the log.
            let to = truth[tick].craft(seat).unwrap_or_else(|| last_step(played, seat, tick));
            let in_place = record.drawn[..=frame].iter().rev().find_map(|drawn| error(truth, drawn, seat));
            let in_place = in_place.is_some_and(|error| error < MAX_ERROR_PIXELS);
            self.hits_seen.count(in_place && drawn.view.collides(seat, &from, &to, tick as u32));
        }
    }
}

impl fmt::Display for Feel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { next_frame, on_time, extra_lead_ms, hits_seen, .. } = self;
        write!(
            f,
            "{next_frame:19}  {on_time:16}  {extra_lead_ms:+3.0} ms  {:5.2} px  {hits_seen}",
            self.error_p99()
        )
    }
}

/// How far a frame drew the own ship from where it truly was at that moment. None unless it was in the air.
fn error<V: Flight>(truth: &[V], drawn: &Drawn<V>, seat: Seat) -> Option<f32> {
    let place = |tick: usize| Some(egui::Pos2::from(V::centre(&truth.get(tick)?.craft(seat)?)));
    let true_place =
        place(drawn.tick as usize)?.lerp(place(drawn.tick as usize + 1)?, drawn.tick.fract() as f32);
    Some(true_place.distance(drawn.ship?.into()))
}

fn last_step<V: Flight>(played: &Played<V>, seat: Seat, tick: usize) -> V::Craft {
    let before = &played.truth[tick - 1];
    let mut craft = before.craft(seat).expect("the ship was in the air");
    let inputs = played.log.iter().filter(|entry| entry.seat == seat && entry.at as usize <= tick);
    let held = inputs.filter_map(|entry| entry.input.clone()).next_back();
    before.fly(
        seat,
        &mut craft,
        held.and_then(|held| serde_json::from_value(held).ok()).unwrap_or_default(),
        tick as u32,
    );
    craft
}
