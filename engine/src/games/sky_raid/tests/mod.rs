//! Sky Raid's rules, each as a small story, and the stage on which the stories are played.

mod arcade;
mod bots;
mod classic;
mod duel;
mod network;
mod ships;

use heroboard_shared::api::{Mode, Strength};
use heroboard_shared::games::sky_raid::{Body, Bullet, Craft, PickupKind, Point, Ship, Sky};
use heroboard_shared::shooter::{Controls, TICKS_PER_FRAME};
use heroboard_shared::{Seat, Tick};

use super::SkyRaid;
use super::tuning::{Airframe, SECOND, Tuning};
use crate::matches::{Match, Running};
use crate::setup::Setup;

const ANN: Seat = Seat(0);
const BO: Seat = Seat(1);

struct Run(Running<SkyRaid>);

impl Run {
    fn seeded(mode: Mode, level: &str, seed: u64) -> Self {
        let deal = Setup::new("sky-raid", mode, Some(level)).unwrap().deal(seed.into()).unwrap();
        Self(Running::start(&deal).unwrap())
    }

    fn new(mode: Mode, level: &str) -> Self {
        Self::seeded(mode, level, 1)
    }

    /// A classic match without its first wave: the sky is empty for almost three seconds.
    fn empty(mode: Mode) -> Self {
        let mut run = Self::new(mode, "classic");
        run.sky().planes.clear();
        run
    }

    fn with_bots(mut self, strength: Strength) -> Self {
        Seat::all(self.0.setup().seats()).for_each(|seat| self.0.seat_bot(seat, strength));
        self
    }

    fn tuning(&self) -> &'static Tuning {
        self.0.game.field.tuning
    }

    fn now(&self) -> Tick {
        self.0.now()
    }

    fn is_over(&self) -> bool {
        self.0.verdict().is_some()
    }

    fn sky(&mut self) -> &mut Sky {
        &mut self.0.game.field.sky
    }

    fn ship(&mut self, seat: Seat) -> &mut Ship {
        &mut self.sky().ships[seat.index()]
    }

    fn place(&mut self, seat: Seat) -> [f32; 2] {
        self.ship(seat).centre().pixels()
    }

    fn put_ship(&mut self, seat: Seat, centre: Point) {
        self.ship(seat).steer(Craft { centre, ..Craft::default() });
    }

    fn make_safe(&mut self) {
        self.sky().ships.iter_mut().for_each(|ship| ship.safe_until = Tick::MAX);
    }

    fn press(&mut self, seat: Seat, controls: Controls) {
        self.0.apply_typed(seat, &controls).unwrap();
    }

    fn hold(&mut self, seat: Seat, dx: i32, dy: i32, fire: bool) {
        self.press(seat, Controls::new(dx * Controls::FULL, dy * Controls::FULL, fire));
    }

    fn fire_once(&mut self, seat: Seat) {
        self.hold(seat, 0, 0, true);
        self.hold(seat, 0, 0, false);
    }

    fn wait(&mut self, ticks: Tick) {
        self.0.advance_to(self.now() + ticks);
    }

    /// Within ten minutes, and before the match is over.
    fn wait_until(&mut self, mut happened: impl FnMut(&mut Self) -> bool) {
        while !happened(self) {
            assert!(!self.is_over() && self.now() < 600 * SECOND, "it never happened");
            self.wait(1);
        }
    }

    /// What a room does twenty times a second.
    fn frame(&mut self) {
        self.0.run_bots();
        self.wait(TICKS_PER_FRAME);
        self.0.publish();
    }

    fn park_plane(&mut self, airframe: Airframe, x: i32, y: i32) -> u32 {
        self.0.game.field.add_plane(airframe, Body::new(airframe.size, 0, Point::from_pixels(x, y)))
    }

    fn park_raider(&mut self, x: i32, y: i32) -> u32 {
        self.park_plane(self.tuning().classic.raider, x, y)
    }

    /// An 8-pixel bullet, `dx` pixels to the right of the ship's centre.
    fn park_bullet(&mut self, seat: Seat, dx: i32) {
        let mut place = self.ship(seat).centre();
        place.x += Point::from_pixels(dx, 0).x;
        self.0.game.field.add_bullet(Bullet { body: Body::new([8, 8], 0, place), ..Bullet::default() });
    }

    fn give(&mut self, seat: Seat, kind: PickupKind) {
        let place = self.ship(seat).centre();
        self.0.game.field.drop_pickup(kind, 0, place, |body| body);
        self.wait(1);
    }

    /// A bullet hits the ship, whether or not it was safe.
    fn hit(&mut self, seat: Seat) {
        self.ship(seat).safe_until = 0;
        self.park_bullet(seat, 0);
        self.wait(1);
    }
}
