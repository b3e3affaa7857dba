//! Joins the clocks, the history and the prediction into one scene for each frame.

use std::rc::Rc;

use heroboard_shared::api::Phase;
use heroboard_shared::diff::BadFrame;
use heroboard_shared::shooter::{Controls, Flight};
use heroboard_shared::wire::{Mirror, Update};
use heroboard_shared::{Seat, Tick};

use super::clock::{MAX_TICKS_PAST_VIEW, SmoothClock, TICK_RATE};
use super::history::History;
use super::prediction::Prediction;
use super::scene::Scene;
use super::sender::Sender;
use super::sync::ClockSync;
use crate::game::Incoming;
use crate::outbox::Outbox;

/// With no frame for this long the window is hidden, and nobody is holding its keys.
const HIDDEN_AFTER: f64 = 1.0;

/// What the room is doing at a moment.
#[derive(Debug, Clone, Copy)]
pub struct Situation {
    pub now: f64,
    pub phase: Phase,
    /// None for a spectator and in a replay.
    pub seat: Option<Seat>,
    /// 1, unless it is a replay.
    pub speed: f64,
}

impl Situation {
    /// Ticks a second.
    fn rate(self) -> f64 {
        if self.phase == Phase::Playing { self.speed * TICK_RATE } else { 0.0 }
    }
}

/// The client's end of one match.
#[derive(Default)]
pub struct Predictor<V: Flight> {
    mirror: Mirror<V>,
    history: History<V>,
    sync: ClockSync,
    /// A player's own time.
    ahead: SmoothClock,
    sender: Sender,
    prediction: Prediction<V>,
    shown: Option<Rc<V>>,
    rate: f64,
    last_frame_at: f64,
}

impl<V: Flight> Predictor<V> {
    /// The player's keys have changed, or not. Every press counts, however short.
    pub fn hold(&mut self, controls: Controls) {
        self.sender.hold(controls);
    }

    pub(crate) fn newest_view(&self) -> Option<&V> {
        self.mirror.view()
    }

    pub fn receive(
        &mut self,
        incoming: &Incoming,
        at: Situation,
        outbox: &mut Outbox,
    ) -> Result<(), BadFrame> {
        self.notice(at);
        match incoming {
            Incoming::Update(update) => self.update(update, at)?,
            Incoming::Pong(pong) => self.sync.measure(pong, at.now, self.rate > 0.0),
            Incoming::Rejected(rejected) => {
                if rejected.seq.is_some_and(|seq| self.prediction.forget(seq)) {
                    self.sender.repeat();
                    self.sync.doubt();
                }
            }
            Incoming::Reconnected => {
                self.sync = ClockSync::default();
                self.start_afresh();
            }
        }
        if at.seat.is_some() && self.rate > 0.0 && at.now - self.last_frame_at > HIDDEN_AFTER {
            self.sender.hold(Controls::default());
            self.send(at.now, self.mirror.position().tick + 1, false, outbox);
        }
        Ok(())
    }

    /// Moves on to `at.now`, and sends what is due. None until there is a view.
    pub fn frame(&mut self, at: Situation, outbox: &mut Outbox) -> Option<Scene<V>> {
        self.notice(at);
        let elapsed = (at.now - std::mem::replace(&mut self.last_frame_at, at.now)).max(0.0);
        if at.seat.is_some() && matches!(at.phase, Phase::Countdown | Phase::Playing) {
            self.sync.probe(at.now, outbox);
        }
        let behind = self.history.advance(at.now, self.rate)?;
        let (view_tick, view) =
            self.history.view_at(if at.seat.is_some() { f64::INFINITY } else { behind })?;
        let mut scene = Scene {
            previous: self.shown.replace(view.clone()).filter(|shown| !Rc::ptr_eq(shown, &view)),
            past: self.history.moment(behind, self.rate),
            view,
            view_tick,
            tick: behind,
            seat: at.seat,
            own_ships: Vec::new(),
        };
        if let Some(seat) = at.seat {
            let drawn_before = self.ahead.tick();
            scene.tick = self.advance_ahead(at, view_tick);
            if self.rate > 0.0 {
                let under_way = scene.tick as Tick + 1;
                self.send(at.now, under_way, drawn_before as Tick + 1 == under_way, outbox);
            }
            self.prediction.complete(&mut scene, seat, elapsed);
        }
        Some(scene)
    }

    fn advance_ahead(&mut self, at: Situation, view_tick: Tick) -> f64 {
        let view_tick = f64::from(view_tick);
        let target = match at.phase {
            Phase::Playing => self.sync.tick_to_fly(at.now),
            // Word of the start takes a while to come. Waiting where it will find us saves a jump.
            Phase::Countdown => self.sync.lead().map(|lead| view_tick + lead),
            _ => None,
        };
        self.ahead.advance(at.now, self.rate, target, view_tick..=view_tick + MAX_TICKS_PAST_VIEW)
    }

    fn send(&mut self, now: f64, under_way: Tick, already_drawn: bool, outbox: &mut Outbox) {
        while let Some((tick, controls)) = self.sender.next(now, under_way, already_drawn) {
            self.prediction.sent(outbox.input(&controls, Some(tick)), tick, controls);
        }
    }

    fn update(&mut self, update: &Update, at: Situation) -> Result<(), BadFrame> {
        let view = Rc::new(self.mirror.apply(update)?.clone());
        let position = self.mirror.position();
        let before = self.history.view_at(f64::INFINITY);
        if update.is_snapshot() {
            self.shown = None;
            self.history.restart(at.now, position.tick);
            if self.rate == 0.0 {
                self.ahead.set(at.now, position.tick.into());
            }
        }
        self.history.push(at.now, self.rate, position.tick, view.clone());
        if let Some(seat) = at.seat {
            let before = before.as_ref().map(|(tick, view)| (*tick, view.as_ref()));
            self.prediction.reconcile(before, &view, position, seat, self.ahead.tick());
            if self.prediction.is_overdue(position.tick) {
                self.sync.doubt();
            }
        }
        Ok(())
    }

    /// Ticks have started, stopped or changed their pace, so what was known of their timing is void.
    fn notice(&mut self, at: Situation) {
        if at.rate() != self.rate {
            // The time since the last frame passed at the old rate.
            let tick = self.ahead.tick();
            self.ahead.set(at.now, tick);
            self.rate = at.rate();
            self.history.retime(at.now);
            self.sync.retime();
            self.start_afresh();
        }
    }

    /// The server has let go of the keys, and of any inputs that were waiting.
    fn start_afresh(&mut self) {
        self.prediction.release();
        self.sender.restart();
    }
}
