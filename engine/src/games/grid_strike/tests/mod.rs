//! A match that a test can lay out by hand, and run tick by tick.

mod bots;
mod flying;
mod hazards;
mod stream;
mod two_players;

use heroboard_shared::api::{Mode, Outcome};
use heroboard_shared::games::grid_strike::{Cell, Craft, Ship, Thing, ThingKind};
use heroboard_shared::shooter::{Controls, TICKS_PER_SECOND as SECOND};
use heroboard_shared::{Seat, Tick};

use super::GridStrike;
use super::tuning::{Tuning, VERSIONS};
use crate::game::{Cx, Game};
use crate::rng::Rng;

const ANN: Seat = Seat(0);
const BO: Seat = Seat(1);
const MODES: [Mode; 3] = [Mode::Solo, Mode::Coop, Mode::Versus];
const NEVER: Tick = 1 << 30;

/// Today's rules with no waves and no power-ups.
static QUIET: Tuning = Tuning { wave_ticks: NEVER, power_up_ticks: NEVER, ..VERSIONS[0] };

/// Today's rules, with lives enough to see late stages.
static ENDURING: Tuning = Tuning { lives: 250, ..VERSIONS[0] };

struct Scenario {
    game: GridStrike,
    rng: Rng,
    now: Tick,
    next_id: u32,
}

impl Scenario {
    fn new(mode: Mode, tuning: &'static Tuning, seed: u64) -> Self {
        let game = GridStrike::new(mode, if mode == Mode::Solo { 1 } else { 2 }, tuning);
        Self { game, rng: Rng::seeded(seed), now: 0, next_id: 1 << 20 }
    }

    fn standard(mode: Mode) -> Self {
        Self::new(mode, &VERSIONS[0], 1)
    }

    fn quiet(mode: Mode) -> Self {
        Self::new(mode, &QUIET, 1)
    }

    fn run(&mut self, ticks: Tick) {
        for _ in 0..ticks {
            self.now += 1;
            self.game.tick(&mut Cx { now: self.now, rng: &mut self.rng });
        }
    }

    fn run_to(&mut self, tick: Tick) {
        self.run(tick - self.now);
    }

    fn press(&mut self, seat: Seat, controls: Controls) {
        self.game.apply(seat, &controls, &mut Cx { now: self.now + 1, rng: &mut self.rng }).unwrap();
    }

    fn hold(&mut self, seat: Seat, dx: i32, dy: i32, fire: bool) {
        self.press(seat, Controls::new(dx * Controls::FULL, dy * Controls::FULL, fire));
    }

    /// Fires on the next tick, and runs it.
    fn shoot(&mut self, seats: &[Seat]) {
        for &seat in seats {
            self.ship(seat).craft.fire_at = 0;
            self.hold(seat, 0, 0, true);
            self.hold(seat, 0, 0, false);
        }
        self.run(1);
    }

    fn ship(&mut self, seat: Seat) -> &mut Ship {
        self.game.ship(seat)
    }

    fn cell(&mut self, seat: Seat) -> (i8, i8) {
        (self.ship(seat).craft.x, self.ship(seat).craft.y)
    }

    fn place(&mut self, seat: Seat, x: i8, y: i8) {
        self.ship(seat).craft = Craft::on(Cell::new(x, y));
    }

    fn lives(&self) -> Vec<u8> {
        self.game.world.ships.iter().map(|ship| ship.lives).collect()
    }

    /// Adds a thing, which appears now.
    fn add(&mut self, kind: ThingKind, field: u8, x: i8, y: i8) -> &mut Thing {
        let (world, thing) =
            (&mut self.game.world, Thing { kind, field, x, y, at: self.now, ..Thing::default() });
        self.next_id += 1;
        let (things, thing) = match kind {
            ThingKind::Bullet => (&mut world.bullets, thing),
            ThingKind::Plane | ThingKind::Raider => (&mut world.planes, Thing { dy: 0, ..thing }),
            ThingKind::PowerUp => (&mut world.pickups, Thing { seat: Some(ANN), ..thing }),
        };
        things.insert(self.next_id, thing);
        things.get_mut(&self.next_id).unwrap()
    }

    fn planes(&self, field: u8) -> Vec<Thing> {
        self.game.world.planes.values().filter(|plane| plane.field == field).copied().collect()
    }

    fn bullets(&self) -> Vec<Thing> {
        self.game.world.bullets.values().copied().collect()
    }

    /// Takes the last life of each of `seats` on the next tick.
    fn shoot_down(&mut self, seats: &[Seat]) {
        for &seat in seats {
            self.ship(seat).lives = 1;
            let Ship { craft, field, .. } = *self.ship(seat);
            self.add(ThingKind::Bullet, field, craft.x, craft.y);
        }
        self.run(1);
    }

    fn outcomes(&self) -> Option<Vec<Outcome>> {
        Some(self.game.outcome()?.iter().map(|seat| seat.outcome).collect())
    }
}
