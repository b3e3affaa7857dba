//! Flies the own ship from the server's last word to the present, through the inputs that it has yet to answer.

use std::collections::VecDeque;

use heroboard_shared::shooter::{Controls, Flight, Held, TICKS_PER_SECOND};
use heroboard_shared::wire::Position;
use heroboard_shared::{Seat, Tick};

use super::geometry::{JUMP_PIXELS, between, distance};
use super::scene::{OwnShip, Scene, Shot};

/// Over five seconds of inputs at the highest rate.
const MAX_UNANSWERED: usize = 320;

/// What is left of a wrong guess shrinks to about a third in this many seconds.
const SMOOTHING: f64 = 0.08;

#[derive(Debug, Clone, Copy)]
struct Sent {
    seq: u64,
    tick: Tick,
    controls: Controls,
}

pub(super) struct Prediction<V: Flight> {
    /// What the server holds as of its last view.
    acknowledged: Controls,
    unanswered: VecDeque<Sent>,
    /// From where the ship should be to where it is drawn.
    offset: [f32; 2],
    shots: Vec<Shot<V::Craft>>,
    /// The tick of the last shot that a frame has reported.
    reported: Tick,
}

impl<V: Flight> Default for Prediction<V> {
    fn default() -> Self {
        Self {
            acknowledged: Controls::default(),
            unanswered: VecDeque::new(),
            offset: [0.0; 2],
            shots: Vec::new(),
            reported: 0,
        }
    }
}

/// The own ship at some moment.
struct Flown<Craft> {
    centre: [f32; 2],
    craft: Craft,
    shots: Vec<Shot<Craft>>,
}

impl<V: Flight> Prediction<V> {
    pub(super) fn sent(&mut self, seq: u64, tick: Tick, controls: Controls) {
        if self.unanswered.len() == MAX_UNANSWERED {
            self.unanswered.pop_front();
        }
        self.unanswered.push_back(Sent { seq, tick, controls });
    }

    /// True if that input was being counted on.
    pub(super) fn forget(&mut self, seq: u64) -> bool {
        let index = self.unanswered.iter().position(|sent| sent.seq == seq);
        index.and_then(|index| self.unanswered.remove(index)).is_some()
    }

    pub(super) fn release(&mut self) {
        self.acknowledged = Controls::default();
        self.unanswered.clear();
    }

    /// The server has run a tick without the input that was meant for it.
    pub(super) fn is_overdue(&self, view_tick: Tick) -> bool {
        self.unanswered.front().is_some_and(|sent| sent.tick <= view_tick)
    }

    /// Takes a new view. Whatever that moves the ship by is hidden at first, and let out smoothly.
    pub(super) fn reconcile(
        &mut self,
        before: Option<(Tick, &V)>,
        view: &V,
        at: Position,
        seat: Seat,
        tick: f64,
    ) {
        let guessed = before.and_then(|(view_tick, view)| self.fly(view, view_tick, seat, tick));
        while let Some(sent) = self.unanswered.pop_front_if(|sent| sent.seq <= at.ack) {
            self.acknowledged = sent.controls;
        }
        // A view from beyond what has been drawn corrects nothing that was seen.
        let known = self.fly(view, at.tick, seat, tick).filter(|_| f64::from(at.tick) <= tick);
        self.offset = match (guessed, known) {
            (Some(guessed), Some(known)) if distance(guessed.centre, known.centre) <= JUMP_PIXELS => {
                [0, 1].map(|axis| self.offset[axis] + guessed.centre[axis] - known.centre[axis])
            }
            _ => [0.0; 2],
        };
    }

    /// Puts the own ship and its shots into the scene.
    pub(super) fn complete(&mut self, scene: &mut Scene<V>, seat: Seat, elapsed: f64) {
        self.offset = between([0.0; 2], self.offset, (-elapsed / SMOOTHING).exp());
        let confirmed = (scene.tick as Tick).saturating_sub(TICKS_PER_SECOND)..=scene.view_tick;
        self.shots.retain(|shot| confirmed.contains(&shot.tick));
        let mut ship = OwnShip { seat, craft: None, shots: Vec::new(), fired: false, centre: None };
        if let Some(Flown { centre, craft, shots }) = self.fly(&scene.view, scene.view_tick, seat, scene.tick)
        {
            ship.centre = Some([0, 1].map(|axis| centre[axis] + self.offset[axis]));
            ship.craft = Some(craft);
            self.shots.extend(shots);
        }
        if let Some(last) = self.shots.last() {
            ship.fired = last.tick > std::mem::replace(&mut self.reported, last.tick);
        }
        ship.shots.clone_from(&self.shots);
        scene.own_ships.push(ship);
    }

    /// Runs the ticks after `view_tick` as the server will, up to the one that is under way at `until`.
    fn fly(&self, view: &V, view_tick: Tick, seat: Seat, until: f64) -> Option<Flown<V::Craft>> {
        let mut craft = view.craft(seat)?;
        let mut held = Held::default();
        held.set(self.acknowledged);
        held.take();
        let (mut inputs, mut shots, mut from) =
            (self.unanswered.iter().peekable(), Vec::new(), V::centre(&craft));
        for tick in view_tick.saturating_add(1)..=(until as Tick).saturating_add(1) {
            while let Some(sent) = inputs.next_if(|sent| sent.tick <= tick) {
                held.set(sent.controls);
            }
            from = V::centre(&craft);
            if view.fly(seat, &mut craft, held.take(), tick) {
                shots.push(Shot { tick, craft: craft.clone() });
            }
        }
        Some(Flown { centre: between(from, V::centre(&craft), until.fract()), craft, shots })
    }
}
