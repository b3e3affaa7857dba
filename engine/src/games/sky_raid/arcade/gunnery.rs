//! The planes' fire. A volley is announced, and its aim is fixed, [`NOTICE`] ticks before it sets out.

use heroboard_shared::Tick;
use heroboard_shared::games::sky_raid::{Body, Bullet, HEIGHT, HitBox, Point, Px, WIDTH};

use super::{ArcadeRules, Pressure, Sortie, boss, waves};
use crate::game::Cx;
use crate::games::sky_raid::field::{Field, NOTICE};
use crate::games::sky_raid::tuning::{Ammunition, SECOND};
use crate::rng::Rng;

/// Planes fire only from here: in plain sight, and not from among the ships.
const FIRING_ZONE: HitBox =
    HitBox::new(Point::from_pixels(WIDTH / 2, HEIGHT * 5 / 16), WIDTH - 24, HEIGHT * 9 / 16);

/// Directions are vectors of this length.
const UNIT: i32 = 1024;
const DOWN: [i32; 2] = [0, UNIT];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Pattern {
    /// One aimed orb.
    Potshot,
    /// Three aimed needles in a row.
    Burst,
    /// Three orbs, the middle one aimed.
    Trident,
    /// Orbs straight down.
    Drizzle,
    /// A ring of orbs.
    Halo,
    /// An aimed fan of shells.
    Broadside,
    /// A boss's wide fans, with the ship now in a gap and now in the line of fire.
    Fans,
    /// Rings, each in the gaps of the last.
    Rings,
    /// Aimed needles from both wings.
    Lances,
    /// A rank of shells with one way through.
    Curtain,
    /// Three turning arms.
    Spiral,
    /// Streams from both wings that swing across each other.
    Scissors,
    /// Rings whose bullets curl.
    Bloom,
    /// Orbs that are lobbed up and rain down.
    Fountain,
    /// Divers, under covering fire.
    Hangar,
}

/// A plane's guns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Battery {
    pattern: Pattern,
    /// When its next volley sets out.
    next_at: Tick,
    volleys: i32,
}

impl Battery {
    pub(super) fn new(pattern: Pattern, first_at: Tick) -> Self {
        Self { pattern, next_at: first_at, volleys: 0 }
    }
}

impl ArcadeRules {
    pub(super) fn fire(&mut self, field: &mut Field, cx: &mut Cx<'_>) {
        let (at, pressure) = (cx.now + NOTICE, Pressure::at(field, cx.now));
        self.loaded.retain(|(id, _)| field.sky.bullets.get(id).is_some_and(|bullet| bullet.body.at > cx.now));
        let mut divers = Vec::new();
        for (&id, orders) in &mut self.orders {
            let Some(battery) = orders.battery.as_mut().filter(|battery| battery.next_at <= at) else {
                continue;
            };
            let Some(plane) = field.sky.planes.get(&id) else { continue };
            let is_boss = plane.kind.is_boss();
            let pattern = if is_boss { boss::pattern(plane, at) } else { Some(battery.pattern) };
            let muzzle = plane.body.centre(at);
            let Some(pattern) = pattern.filter(|_| FIRING_ZONE.overlaps(HitBox::new(muzzle, 0, 0))) else {
                continue;
            };
            let prey = victim(field, cx.rng);
            let (count, rng, bullets) = (battery.volleys, &mut *cx.rng, Vec::new());
            let mut volley =
                Volley { field, rng, at, pressure, muzzle, prey, count, bullets, divers: &mut divers };
            let pause = volley.fire(pattern);
            // A boss's patterns get faster but no denser, which bounds what a client is sent.
            battery.next_at = at + if is_boss { pause } else { pressure.shorten(pause).max(SECOND / 4) };
            battery.volleys += 1;
            for bullet in volley.bullets {
                self.loaded.push((field.add_bullet(bullet), id));
            }
        }
        if !divers.is_empty() {
            self.launch(field, divers, cx.now);
        }
    }
}

struct Volley<'a> {
    field: &'a Field,
    rng: &'a mut Rng,
    at: Tick,
    pressure: Pressure,
    muzzle: Point,
    prey: Point,
    /// How many the plane has fired before.
    count: i32,
    bullets: Vec<Bullet>,
    divers: &'a mut Vec<Sortie>,
}

impl Volley<'_> {
    /// Gives the ticks until the next volley.
    fn fire(&mut self, pattern: Pattern) -> Tick {
        let tuning = &self.field.tuning.arcade;
        let (orb, needle, shell) = (tuning.orb, tuning.needle, tuning.shell);
        let (muzzle, count, aim) = (self.muzzle, self.count, toward(self.muzzle, self.prey, UNIT));
        match pattern {
            Pattern::Potshot => {
                self.fan(orb, muzzle, aim, 1, 0);
                4 * SECOND
            }
            Pattern::Burst => {
                self.file(needle, muzzle, 3);
                100
            }
            Pattern::Trident => {
                self.fan(orb, muzzle, aim, 3, 18);
                90
            }
            Pattern::Drizzle => {
                self.fan(orb, muzzle, DOWN, 1 + count % 2, 30);
                40
            }
            Pattern::Halo => {
                self.fan(orb, muzzle, turned(DOWN, count * 15), 12, 30);
                85
            }
            Pattern::Broadside => {
                self.fan(shell, muzzle, aim, 5, 20);
                90
            }
            Pattern::Fans => {
                self.fan(orb, muzzle, aim, 9 - count % 2, 13);
                36
            }
            Pattern::Rings => {
                self.fan(if count % 2 == 0 { orb } else { shell }, muzzle, turned(DOWN, count * 9), 20, 18);
                48
            }
            Pattern::Lances => {
                self.file(needle, self.wing(count % 2 * 2 - 1), 4);
                self.fan(orb, muzzle, aim, 2, 36);
                26
            }
            Pattern::Curtain => self.curtain(shell),
            Pattern::Spiral => {
                self.fan(orb, muzzle, turned(DOWN, count * 17), 3, 120);
                7
            }
            Pattern::Scissors => {
                for side in [-1, 1] {
                    let swing = side * sine(count * 20) * 45 / UNIT;
                    self.fan(needle, self.wing(side), turned(DOWN, swing), 1, 0);
                }
                6
            }
            Pattern::Bloom => self.bloom(orb),
            Pattern::Fountain => {
                for side in [-1, 1] {
                    let (vx, vy) = (self.rng.range(-110..=110), self.rng.range(-150..=-60));
                    self.shoot(orb, self.wing(side), |body| body.moving(vx, vy).curving(0, 130));
                }
                6
            }
            Pattern::Hangar => {
                for side in [-1, 1] {
                    let body = Body::new(tuning.diver.size, self.at, self.wing(side));
                    self.divers.push(waves::dive(self.field, body, self.pressure, self.rng));
                }
                self.fan(shell, muzzle, aim, 5, 22);
                55
            }
        }
    }

    fn wing(&self, side: i32) -> Point {
        Point { x: self.muzzle.x + side * 72 * Px::PER_PIXEL, ..self.muzzle }
    }

    fn shoot(&mut self, ammunition: Ammunition, from: Point, fly: impl Fn(Body) -> Body) {
        let body = fly(Body::new([ammunition.size; 2], self.at, from));
        self.bullets.push(Bullet { kind: ammunition.kind, body });
    }

    fn velocity(&self, ammunition: Ammunition, direction: [i32; 2]) -> [i32; 2] {
        direction.map(|part| part * self.pressure.hasten(ammunition.speed) / UNIT)
    }

    /// `count` bullets, `degrees` apart, around `middle`.
    fn fan(&mut self, ammunition: Ammunition, from: Point, middle: [i32; 2], count: i32, degrees: i32) {
        for place in 0..count {
            let [vx, vy] = self.velocity(ammunition, turned(middle, (2 * place + 1 - count) * degrees / 2));
            self.shoot(ammunition, from, |body| body.moving(vx, vy));
        }
    }

    /// Aimed bullets that string out, each slower than the one before.
    fn file(&mut self, ammunition: Ammunition, from: Point, count: i32) {
        for place in 0..count {
            let [vx, vy] = self.velocity(ammunition, toward(from, self.prey, UNIT - place * UNIT / 10));
            self.shoot(ammunition, from, |body| body.moving(vx, vy));
        }
    }

    /// The shells spread out to their places in the rank, and then fall together.
    fn curtain(&mut self, shell: Ammunition) -> Tick {
        const PLACES: i32 = 16;
        let (gap, muzzle) = (self.rng.range(3..=PLACES - 6), self.muzzle);
        let [_, fall] = self.velocity(shell, DOWN);
        for place in (0..PLACES).filter(|place| !(gap..gap + 3).contains(place)) {
            let vx = (2 * place + 1) * WIDTH / (2 * PLACES) - muzzle.x / Px::PER_PIXEL;
            self.shoot(shell, muzzle, |body| body.moving(vx, 70).after(SECOND).moving(0, fall));
        }
        85
    }

    fn bloom(&mut self, orb: Ammunition) -> Tick {
        let curl = self.count % 2 * 2 - 1;
        for degrees in (0..360).step_by(24) {
            let [vx, vy] = self.velocity(orb, turned(DOWN, degrees + self.count * 7));
            self.shoot(orb, self.muzzle, |body| body.moving(vx, vy).curving(-curl * vy / 4, curl * vx / 4));
        }
        42
    }
}

/// Where one of the ships is.
pub(super) fn victim(field: &Field, rng: &mut Rng) -> Point {
    let chosen = rng.below(field.flying().count() as u32) as usize;
    field.flying().nth(chosen).map_or(HitBox::FIELD.centre, |(_, ship)| ship.centre())
}

/// A vector of this `length`. From a place to itself, it points down.
pub(super) fn toward(from: Point, to: Point, length: i32) -> [i32; 2] {
    let way = [to.x - from.x, to.y - from.y];
    match (way[0].pow(2) + way[1].pow(2)).isqrt() {
        0 => [0, length],
        distance => way.map(|part| part * length / distance),
    }
}

fn turned([x, y]: [i32; 2], degrees: i32) -> [i32; 2] {
    let (sin, cos) = (sine(degrees), sine(degrees + 90));
    [(x * cos - y * sin) / UNIT, (x * sin + y * cos) / UNIT]
}

/// Bhaskara's approximation, times [`UNIT`]: good to 0.2%, and the same on every machine.
fn sine(degrees: i32) -> i32 {
    let within = degrees.rem_euclid(180);
    let arch = within * (180 - within);
    let sign = if degrees.rem_euclid(360) < 180 { 1 } else { -1 };
    sign * 4 * arch * UNIT / (40_500 - arch)
}
