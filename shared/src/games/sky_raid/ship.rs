//! A player's ship, and how it flies and fires: the rules and a client's prediction both call this.

use serde::{Deserialize, Serialize};

use super::{Body, HEIGHT, HitBox, Point, Px, Shot, ShotKind, Sky, WIDTH};
use crate::shooter::{Controls, Flight};
use crate::{Seat, Tick, diff_fields};

/// 300 pixels a second, in quarter pixels a tick.
const SPEED: i32 = 20;
/// A ship's centre stays this many pixels from the edges, the walls and the band.
const MARGIN: i32 = 16;
/// From a ship's centre to where its shots appear, in pixels.
const NOSE: i32 = 20;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ship {
    pub x: Px,
    pub y: Px,
    pub lives: u8,
    /// In co-op, the team's.
    pub score: u32,
    /// The first tick on which the gun can fire again.
    pub reload_at: Tick,
    /// The tick on which the gun will be cold.
    pub cool_at: Tick,
    /// The first tick on which the ship can be hurt again.
    pub safe_until: Tick,
    /// It takes the next hit in place of a life.
    pub shield: bool,
    pub bombs: u8,
    /// Bullets that have passed close by.
    pub grazes: u32,
    pub gun: Gun,
}

diff_fields!(Ship { x, y, reload_at, score, cool_at, grazes, lives, safe_until, shield, bombs, gun });

/// What a ship fires, and how often.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Gun {
    pub kind: ShotKind,
    pub w: u8,
    pub h: u8,
    /// Pixels a second.
    pub speed: u16,
    pub reload_ticks: u8,
    /// How much longer each shot makes the gun take to cool.
    pub heat_ticks: u8,
    /// A gun that needs longer than this to cool jams until it is cold.
    pub jam_ticks: u8,
}

diff_fields!(Gun { kind, w, h, speed, reload_ticks, heat_ticks, jam_ticks });

/// The part of a ship that its controls decide.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Craft {
    pub centre: Point,
    pub reload_at: Tick,
    pub cool_at: Tick,
}

impl Ship {
    /// The side of its hit box, in pixels.
    pub const CORE: i32 = 10;

    pub fn centre(&self) -> Point {
        Point { x: self.x.quarters(), y: self.y.quarters() }
    }

    pub fn hit_box(&self) -> HitBox {
        HitBox::new(self.centre(), Self::CORE, Self::CORE)
    }

    pub fn steer(&mut self, Craft { centre, reload_at, cool_at }: Craft) {
        (self.x, self.y) = (Px::new(centre.x), Px::new(centre.y));
        (self.reload_at, self.cool_at) = (reload_at, cool_at);
    }
}

impl Gun {
    fn fire(&self, craft: &mut Craft, tick: Tick) {
        craft.reload_at = tick.saturating_add(self.reload_ticks.into());
        if self.heat_ticks > 0 {
            craft.cool_at = craft.cool_at.max(tick).saturating_add(self.heat_ticks.into());
            if craft.cool_at - tick > self.jam_ticks.into() {
                craft.reload_at = craft.cool_at;
            }
        }
    }
}

impl Sky {
    /// Which way the seat's nose points: −1 is up, and 1 is down.
    pub fn facing(&self, seat: Seat) -> i32 {
        if self.arena.is_some() && seat == Seat(1) { 1 } else { -1 }
    }

    /// Where the seat's centre may be on `tick`: the top left and the bottom right corner.
    pub fn bounds(&self, seat: Seat, tick: Tick) -> [Point; 2] {
        let mut least = Point::from_pixels(MARGIN, MARGIN);
        let mut most = Point::from_pixels(WIDTH - MARGIN, HEIGHT - MARGIN);
        if let Some(arena) = &self.arena {
            let barred = (HEIGHT + i32::from(arena.band)) * Px::PER_PIXEL / 2;
            if self.facing(seat) < 0 {
                least.y += barred;
            } else {
                most.y -= barred;
            }
            let inset = arena.inset(tick);
            (least.x, most.x) = (least.x + inset, most.x - inset);
        }
        [least, most]
    }

    /// What the seat fires on `tick` from a ship at `centre`.
    pub fn shot(&self, seat: Seat, centre: Point, tick: Tick) -> Option<Shot> {
        let (gun, facing) = (self.ships.get(seat.index())?.gun, self.facing(seat));
        let nose = Point { y: centre.y + facing * NOSE * Px::PER_PIXEL, ..centre };
        let body = Body::new([gun.w, gun.h], tick, nose).moving(0, facing * i32::from(gun.speed));
        Some(Shot { kind: gun.kind, seat, body })
    }

    /// All that can hurt the seat.
    pub fn dangers(&self, seat: Seat) -> impl Iterator<Item = &Body> {
        let rival_shots = self.shots.values().filter(move |shot| self.arena.is_some() && shot.seat != seat);
        (self.planes.values().map(|plane| &plane.body))
            .chain(self.bullets.values().map(|bullet| &bullet.body))
            .chain(rival_shots.map(|shot| &shot.body))
    }

    /// One tick's way, in quarter pixels. It is rounded so that no direction is faster than a straight one.
    pub fn stride(controls: Controls) -> Point {
        let along = |part: i32| (part * SPEED + part.signum() * Controls::FULL / 4) / Controls::FULL;
        Point { x: along(controls.dx()), y: along(controls.dy()) }
    }
}

impl Flight for Sky {
    type Craft = Craft;

    fn craft(&self, seat: Seat) -> Option<Craft> {
        let ship = self.ships.get(seat.index()).filter(|ship| ship.lives > 0)?;
        Some(Craft { centre: ship.centre(), reload_at: ship.reload_at, cool_at: ship.cool_at })
    }

    fn fly(&self, seat: Seat, craft: &mut Craft, controls: Controls, tick: Tick) -> bool {
        let Some(ship) = self.ships.get(seat.index()) else { return false };
        if self.arena.is_some_and(|arena| !(arena.starts_at..arena.ends_at).contains(&tick)) {
            return false;
        }
        let ([least, most], stride) = (self.bounds(seat, tick), Self::stride(controls));
        craft.centre.x = (craft.centre.x + stride.x).max(least.x).min(most.x);
        craft.centre.y = (craft.centre.y + stride.y).max(least.y).min(most.y);
        let fires = controls.fire && tick >= craft.reload_at;
        if fires {
            ship.gun.fire(craft, tick);
        }
        fires
    }

    fn centre(craft: &Craft) -> [f32; 2] {
        craft.centre.pixels()
    }

    fn collides(&self, seat: Seat, _: &Craft, to: &Craft, tick: Tick) -> bool {
        let core = HitBox::new(to.centre, Ship::CORE, Ship::CORE);
        self.dangers(seat).any(|body| body.touches(core, tick))
    }

    fn was_hit(&self, before: &Self, seat: Seat) -> bool {
        let ships = self.ships.get(seat.index()).zip(before.ships.get(seat.index()));
        ships.is_some_and(|(new, old)| new.lives < old.lives && new.safe_until > old.safe_until)
    }
}
