//! The built-in player. A few times a second it picks a place to be, and the safest key press toward it.

mod aiming;
mod dodging;

use std::collections::VecDeque;

use heroboard_shared::api::Strength;
use heroboard_shared::games::sky_raid::{Body, Craft, Point, Px, Sky};
use heroboard_shared::shooter::{Controls, Flight};
use heroboard_shared::{Seat, Tick};

use self::dodging::Dangers;
use super::SkyRaid;
use crate::game::Bot;
use crate::rng::Rng;
use crate::setup::Setup;

/// It flies ahead of its view by no more than this.
const MOST_LAG_TICKS: Tick = 120;

#[derive(Debug, Clone, Copy)]
struct Skill {
    /// It is blind to a thing for this long after the thing sets out, and sees a rival this late.
    reaction_ticks: Tick,
    decision_ticks: Tick,
    /// Per cent of its decisions that take no account of danger.
    overlooks: u32,
    /// It misjudges its own place by up to this many pixels.
    blur: i32,
    /// The chance, in per cent, that it thinks of a bomb when it is trapped.
    bombs: u32,
    /// How far it keeps below the planes that it hunts, in pixels.
    standoff: i32,
}

impl Skill {
    fn of(strength: Strength) -> Self {
        match strength {
            Strength::Easy => Self {
                reaction_ticks: 33,
                decision_ticks: 24,
                overlooks: 15,
                blur: 16,
                bombs: 15,
                standoff: 520,
            },
            Strength::Hard => Self {
                reaction_ticks: 12,
                decision_ticks: 9,
                overlooks: 1,
                blur: 4,
                bombs: 90,
                standoff: 200,
            },
            _ => Self {
                reaction_ticks: 21,
                decision_ticks: 15,
                overlooks: 4,
                blur: 9,
                bombs: 50,
                standoff: 320,
            },
        }
    }
}

pub(crate) struct Ace {
    seat: Seat,
    skill: Skill,
    rng: Rng,
    /// Its inputs, each with the tick on which it takes effect, back to the one that the view shows.
    sent: VecDeque<(Tick, Controls)>,
    /// Where the rival was seen, back to one reaction time ago.
    rival: VecDeque<(Tick, Point)>,
    decides_at: Tick,
    /// The keys that it chose, and the tick on which it lets go of the direction.
    press: (Controls, Tick),
}

/// What a decision is made from.
struct Sight<'a> {
    sky: &'a Sky,
    seat: Seat,
    /// As it will be when the decision takes effect.
    craft: Craft,
    now: Tick,
    /// What set out later than this has not been noticed yet.
    noticed: Tick,
    rival: Option<Point>,
}

impl Sight<'_> {
    fn notices(&self, body: &Body) -> bool {
        body.at <= self.noticed
    }
}

impl Bot<SkyRaid> for Ace {
    fn new(_: &Setup, seat: Seat, strength: Strength, rng: Rng) -> Self {
        let (sent, rival, press) = Default::default();
        Self { seat, skill: Skill::of(strength), rng, sent, rival, decides_at: 0, press }
    }

    fn act(&mut self, sky: &Sky, seen_at: Tick, now: Tick) -> Option<Controls> {
        let noticed = seen_at.saturating_sub(self.skill.reaction_ticks);
        forget_before(&mut self.sent, seen_at.max(now.saturating_sub(MOST_LAG_TICKS)));
        if sky.arena.is_some()
            && let Some(rival) = sky.craft(self.seat.other())
            && self.rival.back().is_none_or(|(at, _)| *at < seen_at)
        {
            self.rival.push_back((seen_at, rival.centre));
            forget_before(&mut self.rival, noticed);
        }
        let craft = sky.craft(self.seat)?;
        let decides = now >= self.decides_at;
        if decides {
            let craft = self.fly_ahead(sky, craft, seen_at, now);
            let rival = self.rival.front().map(|(_, place)| *place);
            self.decide(Sight { sky, seat: self.seat, craft, now, noticed, rival });
        }
        let (keys, until) = self.press;
        let controls = if now < until { keys } else { Controls::new(0, 0, keys.fire).with_bomb(keys.bomb) };
        // A pause lets go of the keys unseen, so they are pressed again now and then.
        let is_news =
            |(at, last): &(Tick, Controls)| *last != controls || decides && now > at + MOST_LAG_TICKS;
        self.sent.back().is_none_or(is_news).then(|| {
            self.sent.push_back((now + 1, controls));
            controls
        })
    }
}

impl Ace {
    /// The view is behind: the ship has since flown on under the keys that were sent.
    fn fly_ahead(&self, sky: &Sky, mut craft: Craft, seen_at: Tick, now: Tick) -> Craft {
        for tick in seen_at.max(now.saturating_sub(MOST_LAG_TICKS)) + 1..=now {
            let held = self.sent.iter().rfind(|(at, _)| *at <= tick);
            sky.fly(self.seat, &mut craft, held.map(|(_, controls)| *controls).unwrap_or_default(), tick);
        }
        craft
    }

    fn decide(&mut self, mut sight: Sight<'_>) {
        let Skill { decision_ticks, overlooks, blur, bombs, standoff, .. } = self.skill;
        self.decides_at = sight.now + decision_ticks;
        let blur = blur * Px::PER_PIXEL;
        sight.craft.centre.x += self.rng.range(-blur..=blur);
        let aim = aiming::choose(&sight, standoff, &mut self.rng);
        let dangers = if self.rng.chance(overlooks) { Dangers::default() } else { Dangers::in_sight(&sight) };
        let way = dangers.best_way(&sight, aim.place);
        let bomb = way.is_trapped && !self.press.0.bomb && self.rng.chance(bombs);
        let keys = Controls::new(way.keys.dx(), way.keys.dy(), aim.fire).with_bomb(bomb);
        self.press = (keys, sight.now + way.ticks);
    }
}

/// Keeps the last entry from `tick` or earlier, and all later ones.
fn forget_before<T>(history: &mut VecDeque<(Tick, T)>, tick: Tick) {
    while history.get(1).is_some_and(|(at, _)| *at <= tick) {
        history.pop_front();
    }
}
