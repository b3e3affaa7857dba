//! The arcade game: stages of waves, each closed by a boss, under a pressure that never stops rising.

mod boss;
mod gunnery;
mod scoring;
mod waves;

use std::collections::BTreeMap;

use heroboard_shared::Tick;
use heroboard_shared::games::sky_raid::{Body, PlaneKind, Style};

use self::gunnery::Battery;
use self::waves::Wave;
use super::field::{Field, Incident};
use super::tuning::{Airframe, SECOND};
use crate::game::Cx;
use crate::rng::Rng;

/// The calm before a boss, and after it. A chain outlasts it.
const BREATH_TICKS: Tick = 3 * SECOND;

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct ArcadeRules {
    pub(super) best_chain: u16,
    /// What the view does not say of each plane.
    orders: BTreeMap<u32, Orders>,
    /// Bullets that are announced, each with its plane: it takes them along if it falls before they set out.
    loaded: Vec<(u32, u32)>,
    /// By the id of its leader, how many planes of each unbroken formation still fly.
    formations: BTreeMap<u32, usize>,
    /// The waves to come, last first.
    deck: Vec<Wave>,
    next_wave_at: Tick,
    boss_at: Tick,
    /// While there is a boss, when it turns away.
    boss_until: Option<Tick>,
    formations_wiped: u32,
    supplies_dropped: usize,
    last_award: u32,
}

#[derive(Debug, Clone, PartialEq)]
struct Orders {
    airframe: Airframe,
    leader: Option<u32>,
    battery: Option<Battery>,
}

/// A plane that a wave asks for.
struct Sortie {
    airframe: Airframe,
    body: Body,
    battery: Option<Battery>,
}

/// How hard the game is, in per cent of its start.
#[derive(Debug, Clone, Copy)]
struct Pressure(u32);

impl Pressure {
    fn at(field: &Field, now: Tick) -> Self {
        Self(100 + now / field.tuning.arcade.pressure_ticks)
    }

    fn shorten(self, ticks: Tick) -> Tick {
        ticks * 100 / self.0
    }

    /// Speeds rise half as fast as the pressure, and stop at twice their start.
    fn hasten(self, speed: i32) -> i32 {
        speed * (100 + self.0.min(300) as i32) / 200
    }
}

impl ArcadeRules {
    pub(super) fn start(field: &mut Field, rng: &mut Rng) -> Self {
        field.sky.style = Style::Arcade;
        field.sky.ships.iter_mut().for_each(|ship| ship.bombs = field.tuning.arcade.bombs);
        let mut arcade = Self::default();
        arcade.open_stage(field, 0);
        arcade.deck = waves::opening(rng);
        arcade
    }

    pub(super) fn tick(&mut self, field: &mut Field, cx: &mut Cx<'_>) {
        for index in 0..field.incidents.len() {
            let incident = field.incidents[index];
            self.reward(field, incident, cx.now);
            if let Incident::Downed { plane, .. } | Incident::Escaped { plane } = incident {
                self.forget(field, plane, cx.now);
            }
        }
        scoring::lapse(&mut field.sky, cx.now);
        self.direct(field, cx);
        self.fire(field, cx);
    }

    #[cfg(test)]
    pub(super) fn shuffle_what_is_to_come(&mut self, rng: &mut Rng) {
        rng.shuffle(&mut self.deck);
    }

    fn open_stage(&mut self, field: &mut Field, at: Tick) {
        field.sky.stage = field.sky.stage.saturating_add(1);
        (self.next_wave_at, self.boss_at) = (at, at + field.tuning.arcade.waves_ticks);
        self.boss_until = None;
        scoring::sustain(field, at + SECOND);
    }

    /// Sends what is due.
    fn direct(&mut self, field: &mut Field, cx: &mut Cx<'_>) {
        let now = cx.now;
        if self.boss_until.is_some() {
            return;
        }
        if now >= self.boss_at {
            let at = now + BREATH_TICKS;
            self.boss_until = Some(at + field.tuning.arcade.boss_ticks);
            scoring::sustain(field, at + SECOND);
            self.launch(field, vec![boss::sortie(field, at, cx.rng)], now);
            return;
        }
        // A player who clears the sky is not kept waiting, and so meets more planes and can keep a chain.
        let is_due =
            now >= self.next_wave_at || field.sky.planes.is_empty() && now + SECOND * 2 >= self.next_wave_at;
        if is_due && now + BREATH_TICKS < self.boss_at {
            if self.deck.is_empty() {
                self.deck = waves::deck(field.sky.stage, cx.rng);
            }
            let Some(wave) = self.deck.pop() else { return };
            self.next_wave_at = now + Pressure::at(field, now).shorten(wave.ticks());
            self.launch(field, wave.sorties(field, cx), now);
        }
    }

    /// Scouts that are launched together are a formation.
    fn launch(&mut self, field: &mut Field, sorties: Vec<Sortie>, now: Tick) {
        let crowd = if field.flying().count() > 1 { field.tuning.arcade.coop_hp } else { 100 };
        let toughness = Pressure::at(field, now).hasten(crowd as i32);
        let mut first_scout = None;
        for Sortie { mut airframe, body, battery } in sorties {
            if !matches!(airframe.kind, PlaneKind::Scout | PlaneKind::Diver) {
                airframe.hp = (i32::from(airframe.hp) * toughness / 100) as u16;
            }
            let id = field.add_plane(airframe, body);
            let leader = (airframe.kind == PlaneKind::Scout).then(|| *first_scout.get_or_insert(id));
            if let Some(leader) = leader {
                *self.formations.entry(leader).or_default() += 1;
            }
            self.orders.insert(id, Orders { airframe, leader, battery });
        }
    }

    fn forget(&mut self, field: &mut Field, plane: u32, now: Tick) {
        for (bullet, _) in self.loaded.iter().filter(|(_, owner)| *owner == plane) {
            if field.sky.bullets.get(bullet).is_some_and(|bullet| bullet.body.at > now) {
                field.sky.bullets.remove(bullet);
            }
        }
        if self.orders.remove(&plane).is_some_and(|orders| orders.airframe.kind.is_boss()) {
            field.sky.bullets.clear();
            self.open_stage(field, now + BREATH_TICKS);
        }
    }
}
