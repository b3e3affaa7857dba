//! The built-in player: when it notices, when it decides, and which keys it presses.

mod plan;

use std::collections::VecDeque;

use heroboard_shared::api::Strength;
use heroboard_shared::games::grid_strike::{Beams, Cell, GridView, MOVE_TICKS};
use heroboard_shared::shooter::{Controls, Flight};
use heroboard_shared::{Seat, Tick};

use self::plan::Situation;
use super::GridStrike;
use crate::game::Bot;
use crate::rng::Rng;
use crate::setup::Setup;

/// Looks and inputs that are remembered: over 3 s of them, which is more than any playable lag.
const MEMORY: usize = 64;

#[derive(Debug, Clone, Copy)]
struct Skill {
    /// From seeing something to acting on it, and from one decision to the next.
    reaction_ticks: Tick,
    /// The share of decisions that take no account of danger.
    overlook_percent: u32,
    /// The most cells that one decision moves it.
    reach: u8,
    /// How long it rests on a cell before it fires from there.
    aim_ticks: Tick,
}

impl Skill {
    fn of(strength: Strength) -> Self {
        match strength {
            Strength::Easy => Self { reaction_ticks: 33, overlook_percent: 12, reach: 2, aim_ticks: 30 },
            Strength::Hard => Self { reaction_ticks: 15, overlook_percent: 1, reach: 3, aim_ticks: 6 },
            _ => Self { reaction_ticks: 21, overlook_percent: 4, reach: 2, aim_ticks: 18 },
        }
    }
}

pub(crate) struct GridBot {
    seat: Seat,
    skill: Skill,
    rng: Rng,
    /// When it looked, and the highest id that it saw, for looks that it has not reacted to yet.
    looks: VecDeque<(Tick, u32)>,
    /// It knows of the things up to this id.
    noticed: u32,
    /// Its latest inputs, each with the tick on which it takes effect.
    sent: VecDeque<(Tick, Controls)>,
    heading_for: Option<Cell>,
    decide_at: Tick,
}

impl Bot<GridStrike> for GridBot {
    fn new(_: &Setup, seat: Seat, strength: Strength, rng: Rng) -> Self {
        let (skill, looks, sent) = (Skill::of(strength), VecDeque::new(), VecDeque::new());
        Self { seat, skill, rng, looks, noticed: 0, sent, heading_for: None, decide_at: 0 }
    }

    fn act(&mut self, view: &GridView, seen_at: Tick, now: Tick) -> Option<Controls> {
        self.look(view, now);
        let controls = self.steer(view, seen_at, now).unwrap_or_default();
        // Keys that are down are always sent, because a pause lets go of them unasked.
        if controls == Controls::default() && self.sent.back().is_some_and(|(_, keys)| *keys == controls) {
            return None;
        }
        remember(&mut self.sent, (now + 1, controls));
        Some(controls)
    }
}

impl GridBot {
    fn look(&mut self, view: &GridView, now: Tick) {
        let newest =
            [&view.planes, &view.bullets, &view.pickups].map(|things| things.keys().next_back().copied());
        remember(&mut self.looks, (now, newest.into_iter().flatten().max().unwrap_or(0)));
        while let Some((_, id)) = self.looks.pop_front_if(|(at, _)| *at + self.skill.reaction_ticks <= now) {
            self.noticed = self.noticed.max(id);
        }
    }

    fn steer(&mut self, view: &GridView, seen_at: Tick, now: Tick) -> Option<Controls> {
        let ship = view.flying(self.seat)?;
        let mut situation = Situation::new(view, self.seat, ship, self.noticed, now + 1);
        self.catch_up(&mut situation, seen_at, now);
        if now >= self.decide_at {
            self.decide_at = now + self.skill.reaction_ticks;
            let is_careful = !self.rng.chance(self.skill.overlook_percent);
            self.heading_for = Some(situation.choose(self.skill, is_careful));
        }
        let (craft, to) = (situation.craft, self.heading_for?);
        // One tap a cell: a key that is down comes up first.
        let keys = self.keys_at(now);
        let can_tap = (keys.dx(), keys.dy()) == (0, 0) && craft.move_at <= now + 1;
        let next = if can_tap { plan::step_toward(craft.cell(), to) } else { craft.cell() };
        let has_aimed = craft.cell() == to && craft.move_at + self.skill.aim_ticks <= now + 1 + MOVE_TICKS;
        let fire = has_aimed && craft.fire_at <= now + 1 && situation.has_a_target();
        let [dx, dy] = [next.x - craft.x, next.y - craft.y].map(|step| i32::from(step) * Controls::FULL);
        Some(Controls::new(dx, dy, fire))
    }

    /// Flies the ship through the ticks that the view does not show yet, as a client does.
    fn catch_up(&self, situation: &mut Situation<'_>, seen_at: Tick, now: Tick) {
        let mut craft = situation.craft;
        for tick in (seen_at + 1..=now).take(3 * MEMORY) {
            if situation.view.fly(self.seat, &mut craft, self.keys_at(tick), tick) {
                situation.assume_shot(Beams { from: craft.cell(), fire: situation.ship.fire }, tick);
            }
        }
        situation.craft = craft;
    }

    fn keys_at(&self, tick: Tick) -> Controls {
        self.sent.iter().rev().find(|(at, _)| *at <= tick).map(|(_, keys)| *keys).unwrap_or_default()
    }
}

fn remember<T>(memory: &mut VecDeque<T>, item: T) {
    if memory.len() == MEMORY {
        memory.pop_front();
    }
    memory.push_back(item);
}
