//! The rules that all three styles share: ships fly, shots strike, and what touches a ship hurts or helps it.

use std::collections::BTreeSet;

use heroboard_shared::games::sky_raid::{
    Body, Bullet, Craft, Gun, HEIGHT, HitBox, Pickup, PickupKind, Plane, Point, Px, Ship, Sky, WIDTH,
};
use heroboard_shared::shooter::{Flight, Held, TICKS_PER_FRAME, WARNING_TICKS};
use heroboard_shared::table::Table;
use heroboard_shared::{Seat, Tick};

use super::tuning::{Airframe, Tuning};

/// How long before it sets out a danger is put in the view: the warning, and the wait for the next frame.
pub(super) const NOTICE: Tick = WARNING_TICKS + TICKS_PER_FRAME;

/// What has left this is gone. A classic plane is, when its top edge reaches y = 800.
const AIRSPACE: HitBox = HitBox::FIELD.grown(32);

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Field {
    pub(super) tuning: &'static Tuning,
    /// All of it is public.
    pub(super) sky: Sky,
    pub(super) crew: Vec<Crew>,
    /// What the last step brought, for the style's rules to answer.
    pub(super) incidents: Vec<Incident>,
    /// By the number of barrels.
    guns: &'static [Gun],
    last_shot: u32,
    last_plane: u32,
    last_bullet: u32,
    last_pickup: u32,
    /// The planes in sight on this tick. Kept, so that a tick allocates nothing.
    targets: Vec<(u32, HitBox)>,
}

/// What is known of a seat beyond its ship.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Crew {
    pub(super) held: Held,
    pub(super) kills: u32,
    pub(super) shots: u32,
    bomb_was_down: bool,
    grazed: BTreeSet<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Incident {
    Downed {
        plane: u32,
        place: Point,
        by: Seat,
        with: Weapon,
    },
    /// A shot struck a plane that flies on.
    Dented,
    Escaped {
        plane: u32,
    },
    LostLife,
    /// This seat's shot struck the rival.
    Scored(Seat),
    Grazed,
    Bombed,
    /// A star, or supplies for which there was no room.
    Treasure(Point),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Weapon {
    Shot,
    Bomb,
    Hull,
}

impl Field {
    pub(super) fn new(tuning: &'static Tuning, guns: &'static [Gun], seats: usize) -> Self {
        let mut field = Self {
            tuning,
            sky: Sky { ships: vec![Ship::default(); seats], ..Sky::default() },
            crew: vec![Crew::default(); seats],
            incidents: Vec::new(),
            guns,
            last_shot: 0,
            last_plane: 0,
            last_bullet: 0,
            last_pickup: 0,
            targets: Vec::new(),
        };
        field.line_up();
        field
    }

    /// Puts fresh ships on their starting places. Only the score stays.
    pub(super) fn line_up(&mut self) {
        let seats = self.crew.len();
        for seat in Seat::all(seats) {
            let column =
                if self.sky.arena.is_some() { [1, 2] } else { [i32::from(seat.0) + 1, seats as i32 + 1] };
            let y =
                if self.sky.facing(seat) < 0 { self.tuning.start_y } else { HEIGHT - self.tuning.start_y };
            let ship = &mut self.sky.ships[seat.index()];
            *ship =
                Ship { lives: self.tuning.lives, score: ship.score, gun: self.guns[0], ..Ship::default() };
            let centre = Point::from_pixels(WIDTH * column[0] / column[1], y);
            ship.steer(Craft { centre, ..Craft::default() });
        }
    }

    pub(super) fn flying(&self) -> impl Iterator<Item = (Seat, &Ship)> {
        Seat::all(self.crew.len()).zip(&self.sky.ships).filter(|(_, ship)| ship.lives > 0)
    }

    pub(super) fn add_plane(&mut self, Airframe { kind, hp, .. }: Airframe, body: Body) -> u32 {
        add(&mut self.sky.planes, &mut self.last_plane, Plane { kind, hp, max_hp: hp, body })
    }

    pub(super) fn add_bullet(&mut self, bullet: Bullet) -> u32 {
        add(&mut self.sky.bullets, &mut self.last_bullet, bullet)
    }

    /// `fly` gives the pick-up its course.
    pub(super) fn drop_pickup(
        &mut self,
        kind: PickupKind,
        at: Tick,
        from: Point,
        fly: impl Fn(Body) -> Body,
    ) {
        let body = fly(Body::new([self.tuning.pickup_size; 2], at, from));
        add(&mut self.sky.pickups, &mut self.last_pickup, Pickup { kind, body });
    }

    /// Adds to the one score of a solo or co-op run.
    pub(super) fn score(&mut self, points: u32) {
        self.sky.ships.iter_mut().for_each(|ship| ship.score = ship.score.saturating_add(points));
    }

    pub(super) fn step(&mut self, now: Tick) {
        self.incidents.clear();
        self.sight_planes(now);
        for seat in Seat::all(self.crew.len()) {
            self.fly(seat, now);
        }
        self.strike_planes(now);
        for seat in Seat::all(self.crew.len()) {
            if self.sky.ships[seat.index()].lives > 0 {
                self.collect(seat, now);
                self.collide(seat, now);
            }
        }
        self.sky.bullets.retain(|_, bullet| is_in_the_air(&bullet.body, now));
        self.sky.pickups.retain(|_, pickup| is_in_the_air(&pickup.body, now));
    }

    /// From the seat's ship, in pixels.
    pub(super) fn distance(&self, seat: Seat, place: Point) -> u32 {
        let ship = self.sky.ships[seat.index()].centre();
        (((ship.x - place.x).pow(2) + (ship.y - place.y).pow(2)).isqrt() / Px::PER_PIXEL).unsigned_abs()
    }

    fn sight_planes(&mut self, now: Tick) {
        self.targets.clear();
        self.sky.planes.retain(|&id, plane| {
            let Some(hit_box) = plane.body.hit_box(now) else { return true };
            if hit_box.overlaps(HitBox::FIELD) {
                self.targets.push((id, hit_box));
            } else if !hit_box.overlaps(AIRSPACE) {
                self.incidents.push(Incident::Escaped { plane: id });
                return false;
            }
            true
        });
    }

    fn fly(&mut self, seat: Seat, now: Tick) {
        let crew = &mut self.crew[seat.index()];
        let controls = crew.held.take();
        let bombs = !std::mem::replace(&mut crew.bomb_was_down, controls.bomb) && controls.bomb;
        let Some(mut craft) = self.sky.craft(seat) else { return };
        if self.sky.fly(seat, &mut craft, controls, now)
            && let Some(shot) = self.sky.shot(seat, craft.centre, now)
        {
            add(&mut self.sky.shots, &mut self.last_shot, shot);
            crew.shots += 1;
        }
        self.sky.ships[seat.index()].steer(craft);
        if bombs && self.sky.ships[seat.index()].bombs > 0 {
            self.bomb(seat, now);
        }
    }

    fn bomb(&mut self, seat: Seat, now: Tick) {
        let ship = &mut self.sky.ships[seat.index()];
        ship.bombs -= 1;
        ship.safe_until = now + self.tuning.safe_ticks;
        self.incidents.push(Incident::Bombed);
        self.sky.bullets.clear();
        if self.sky.arena.is_some() {
            self.sky.shots.retain(|_, shot| shot.seat == seat);
        }
        for target in (0..self.targets.len()).rev() {
            self.damage(target, self.tuning.bomb_damage, seat, Weapon::Bomb);
        }
    }

    fn strike_planes(&mut self, now: Tick) {
        let mut shots = std::mem::take(&mut self.sky.shots);
        shots.retain(|_, shot| {
            let Some(hit_box) = shot.body.hit_box(now).filter(|own| own.overlaps(HitBox::FIELD)) else {
                return false;
            };
            let Some(target) = self.target_at(hit_box) else { return true };
            self.damage(target, self.tuning.shot_damage[shot.kind.barrels() - 1], shot.seat, Weapon::Shot);
            false
        });
        self.sky.shots = shots;
    }

    fn target_at(&self, hit_box: HitBox) -> Option<usize> {
        self.targets.iter().position(|(_, target)| target.overlaps(hit_box))
    }

    fn damage(&mut self, target: usize, damage: u16, by: Seat, with: Weapon) {
        let (id, hit_box) = self.targets[target];
        let Some(plane) = self.sky.planes.get_mut(&id) else { return };
        plane.hp = plane.hp.saturating_sub(damage);
        if plane.hp == 0 {
            self.sky.planes.remove(&id);
            self.targets.remove(target);
            self.crew[by.index()].kills += u32::from(with != Weapon::Hull);
            self.incidents.push(Incident::Downed { plane: id, place: hit_box.centre, by, with });
        } else if with == Weapon::Shot {
            self.incidents.push(Incident::Dented);
        }
    }

    fn collect(&mut self, seat: Seat, now: Tick) {
        let ship = &mut self.sky.ships[seat.index()];
        let reach = ship.hit_box().grown(self.tuning.reach);
        self.sky.pickups.retain(|_, pickup| {
            if !pickup.body.touches(reach, now) {
                return true;
            }
            match (pickup.kind, self.guns.get(ship.gun.kind.barrels())) {
                (PickupKind::Power, Some(better)) => ship.gun = *better,
                (PickupKind::Shield, _) if !ship.shield => ship.shield = true,
                (PickupKind::Bomb, _) if ship.bombs < self.tuning.most_bombs => ship.bombs += 1,
                _ => self.incidents.push(Incident::Treasure(pickup.body.centre(now))),
            }
            false
        });
    }

    fn collide(&mut self, seat: Seat, now: Tick) {
        let ship = &self.sky.ships[seat.index()];
        let core = ship.hit_box();
        if now < ship.safe_until {
            return;
        }
        if let Some(target) = self.target_at(core) {
            self.damage(target, self.tuning.shot_damage[2], seat, Weapon::Hull);
            self.hurt(seat, now);
        } else if self.stops_a_bullet(seat, core, now) || self.stops_a_rival_shot(seat, core, now) {
            self.hurt(seat, now);
        }
    }

    /// Counts the bullets that only graze, too.
    fn stops_a_bullet(&mut self, seat: Seat, core: HitBox, now: Tick) -> bool {
        let (reach, grazed) = (core.grown(self.tuning.reach), &mut self.crew[seat.index()].grazed);
        for (&id, bullet) in self.sky.bullets.iter().filter(|(_, near)| near.body.touches(reach, now)) {
            if bullet.body.touches(core, now) {
                self.sky.bullets.remove(&id);
                return true;
            }
            if grazed.insert(id) {
                grazed.retain(|id| self.sky.bullets.contains_key(id));
                self.sky.ships[seat.index()].grazes += 1;
                self.incidents.push(Incident::Grazed);
            }
        }
        false
    }

    fn stops_a_rival_shot(&mut self, seat: Seat, core: HitBox, now: Tick) -> bool {
        if self.sky.arena.is_none() {
            return false;
        }
        let mut shots = self.sky.shots.iter();
        let Some((&id, _)) = shots.find(|(_, shot)| shot.seat != seat && shot.body.touches(core, now)) else {
            return false;
        };
        self.sky.shots.remove(&id);
        self.incidents.push(Incident::Scored(seat.other()));
        true
    }

    /// A hit takes the shield, or else a life and a barrel.
    fn hurt(&mut self, seat: Seat, now: Tick) {
        let ship = &mut self.sky.ships[seat.index()];
        ship.safe_until = now + self.tuning.safe_ticks;
        if !std::mem::take(&mut ship.shield) {
            ship.lives -= 1;
            ship.gun = self.guns[ship.gun.kind.barrels().saturating_sub(2)];
            self.incidents.push(Incident::LostLife);
        }
    }
}

pub(super) fn add<T: Eq + Clone>(table: &mut Table<T>, last_id: &mut u32, thing: T) -> u32 {
    *last_id += 1;
    table.insert(*last_id, thing);
    *last_id
}

fn is_in_the_air(body: &Body, now: Tick) -> bool {
    body.hit_box(now).is_none_or(|own| own.overlaps(AIRSPACE))
}
