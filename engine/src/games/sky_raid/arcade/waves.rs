//! The waves: who flies where, and when they fire. Each is written as seen from the left, and may be mirrored.

use heroboard_shared::Tick;
use heroboard_shared::games::sky_raid::{Body, Point, Px, WIDTH};

use super::gunnery::{Battery, Pattern, toward, victim};
use super::{Pressure, Sortie};
use crate::game::Cx;
use crate::games::sky_raid::field::{Field, NOTICE};
use crate::games::sky_raid::tuning::{Airframe, ArcadeTuning, SECOND};
use crate::rng::Rng;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Wave {
    /// Scouts in a V.
    Vee,
    /// A file of scouts that weaves down the field.
    Snake,
    /// A file that dips in from one top corner and climbs out at the other.
    Swoop,
    /// Two files that cross from the sides.
    Pincer,
    /// A rank across the field, with a hole in it.
    Wall,
    /// Divers, each aimed at a ship.
    Dive,
    /// Gunships that hover and take aim.
    Picket,
    /// Gunships that cross the field, firing down.
    Strafe,
    /// A bomber with an escort.
    Convoy,
}

/// The first stage starts gently, and shows one thing at a time.
pub(super) fn opening(rng: &mut Rng) -> Vec<Wave> {
    let mut waves = deck(1, rng);
    waves.extend([Wave::Picket, Wave::Pincer, Wave::Swoop, Wave::Vee, Wave::Snake]);
    waves
}

/// Every wave that the stage knows, shuffled: runs differ, but none is luckier than another by much.
pub(super) fn deck(stage: u8, rng: &mut Rng) -> Vec<Wave> {
    use Wave::*;
    let mut waves = vec![Vee, Snake, Swoop, Pincer, Dive, Picket, Strafe, Convoy];
    if stage > 1 {
        waves.extend([Wall, Dive, Picket]);
    }
    rng.shuffle(&mut waves);
    waves
}

impl Wave {
    /// Until the next wave, at the starting pressure.
    pub(super) fn ticks(self) -> Tick {
        match self {
            Self::Vee | Self::Wall | Self::Dive => 3 * SECOND,
            Self::Snake | Self::Swoop | Self::Pincer => 7 * SECOND / 2,
            Self::Picket | Self::Strafe => 4 * SECOND,
            Self::Convoy => 6 * SECOND,
        }
    }

    pub(super) fn sorties(self, field: &Field, cx: &mut Cx<'_>) -> Vec<Sortie> {
        let mut builder = WaveBuilder::new(field, cx);
        match self {
            Self::Vee => builder.vee(),
            Self::Snake => builder.snake(),
            Self::Swoop => builder.swoop(),
            Self::Pincer => builder.pincer(),
            Self::Wall => builder.wall(),
            Self::Dive => builder.dive(),
            Self::Picket => builder.picket(),
            Self::Strafe => builder.strafe(),
            Self::Convoy => builder.convoy(),
        }
        builder.sorties
    }
}

struct WaveBuilder<'a> {
    field: &'a Field,
    tuning: &'static ArcadeTuning,
    rng: &'a mut Rng,
    at: Tick,
    pressure: Pressure,
    /// 1, or −1 for the mirror image.
    side: i32,
    /// Planes that a wave has beyond those of the first stage.
    extra: i32,
    sorties: Vec<Sortie>,
}

impl<'a> WaveBuilder<'a> {
    fn new(field: &'a Field, cx: &'a mut Cx<'_>) -> Self {
        Self {
            field,
            tuning: &field.tuning.arcade,
            at: cx.now + NOTICE,
            pressure: Pressure::at(field, cx.now),
            side: if cx.rng.chance(50) { 1 } else { -1 },
            extra: (i32::from(field.sky.stage) + field.flying().count() as i32 - 2).clamp(0, 3),
            rng: cx.rng,
            sorties: Vec::new(),
        }
    }

    /// Just above the field, `x` from its middle.
    fn above(&self, airframe: Airframe, x: i32, delay: i32) -> Body {
        let from = Point::from_pixels(WIDTH / 2 + self.side * x, -i32::from(airframe.size[1]) / 2 - 12);
        Body::new(airframe.size, self.at + delay as Tick, from)
    }

    /// Just beside the field, to fly in along `heading`.
    fn beside(&self, airframe: Airframe, heading: i32, y: i32, delay: i32) -> Body {
        let x = WIDTH / 2 - heading * (WIDTH / 2 + i32::from(airframe.size[0]) / 2 + 12);
        Body::new(airframe.size, self.at + delay as Tick, Point::from_pixels(x, y))
    }

    fn send(&mut self, airframe: Airframe, body: Body, pattern: Option<Pattern>) {
        let battery = pattern.map(|pattern| Battery::new(pattern, body.at + 40 + self.rng.below(30)));
        self.sorties.push(Sortie { airframe, body, battery });
    }

    /// The first scouts are unarmed, and more are armed as the pressure rises.
    fn send_scout(&mut self, body: Body) {
        let is_armed = self.rng.chance((self.pressure.0 - 100) * 6 / 5);
        self.send(self.tuning.scout, body, is_armed.then_some(Pattern::Potshot));
    }

    fn vee(&mut self) {
        let (wing, x) = (2 + (self.extra + 1) / 2, self.rng.range(0..=90));
        for place in -wing..=wing {
            let body = self.above(self.tuning.scout, x + place * 36, place.abs() * 16);
            self.send_scout(body.moving(0, self.pressure.hasten(125)));
        }
    }

    fn snake(&mut self) {
        let (x, fall) = (self.rng.range(-150..=60), self.pressure.hasten(115));
        for place in 0..6 + self.extra {
            let mut body = self.above(self.tuning.scout, x, place * 20);
            for swing in [1, -1, 1, -1, 1].map(|swing| swing * self.side) {
                body = body.moving(swing * 180, fall).curving(-swing * 240, 0).after(3 * SECOND / 2);
            }
            self.send_scout(body.moving(0, fall));
        }
    }

    fn swoop(&mut self) {
        let dive = self.rng.range(290..=350);
        for place in 0..6 + self.extra {
            let body = self.above(self.tuning.scout, -215, place * 15);
            self.send_scout(body.moving(self.side * 95, dive).curving(0, -dive * 4 / 9));
        }
    }

    fn pincer(&mut self) {
        let (y, speed) = (self.rng.range(50..=150), self.pressure.hasten(150));
        for (place, heading) in (0..8 + self.extra).zip([self.side, -self.side].into_iter().cycle()) {
            let body = self.beside(self.tuning.scout, heading, y, place * 13);
            self.send_scout(body.moving(heading * speed, 10).curving(-heading * speed / 6, 44));
        }
    }

    fn wall(&mut self) {
        let hole = self.rng.range(-3..=3);
        for place in (-4..=4).filter(|place| *place != hole) {
            let body = self.above(self.tuning.scout, place * 56, 0);
            self.send_scout(body.moving(0, self.pressure.hasten(85)));
        }
    }

    fn dive(&mut self) {
        for place in 0..4 + self.extra {
            let x = self.rng.range(-220..=220);
            let body = self.above(self.tuning.diver, x, place * 18);
            let sortie = dive(self.field, body, self.pressure, self.rng);
            self.sorties.push(sortie);
        }
    }

    fn picket(&mut self) {
        let count = 2 + self.extra / 2;
        for place in 0..count {
            let x = (2 * place + 1 - count) * 200 / count + self.rng.range(-30..=30);
            let (depth, away) = (self.rng.range(200..=330), self.side * x.signum());
            let body =
                self.above(self.tuning.gunship, x, place * 24).moving(0, depth).curving(0, -depth * 2 / 3);
            let body = body.after(3 * SECOND / 2).after(4 * SECOND).curving(away * 50, 90);
            let pattern = if place % 2 == 0 { Pattern::Burst } else { Pattern::Trident };
            self.send(self.tuning.gunship, body, Some(pattern));
        }
    }

    fn strafe(&mut self) {
        for (place, heading) in (0..2 + self.extra / 2).zip([self.side, -self.side].into_iter().cycle()) {
            let body = self.beside(self.tuning.gunship, heading, 80 + place * 64, place * 45);
            self.send(self.tuning.gunship, body.moving(heading * 90, 12), Some(Pattern::Drizzle));
        }
    }

    fn convoy(&mut self) {
        let x = self.rng.range(0..=110);
        let body = self.above(self.tuning.bomber, x, 0).moving(0, 110).after(3 * SECOND / 2);
        let body = body.moving(-self.side * 14, 20).after(7 * SECOND).curving(0, 60);
        let pattern = if self.rng.chance(50) { Pattern::Halo } else { Pattern::Broadside };
        self.send(self.tuning.bomber, body, Some(pattern));
        for (place, flank) in (0..4).zip([-1, 1].into_iter().cycle()) {
            let body = self.above(self.tuning.scout, x + flank * 100, 30 + place / 2 * 26);
            self.send_scout(body.moving(0, 110).curving(-self.side * flank * 14, 0));
        }
    }
}

/// A diver that slides down from where `body` stands, hangs, and stoops on the place where a ship is now.
pub(super) fn dive(field: &Field, body: Body, pressure: Pressure, rng: &mut Rng) -> Sortie {
    let body = body.moving(0, 260).curving(0, -312).after(50).after(12);
    let (perch, prey) = (body.centre(body.at + 62), victim(field, rng));
    let prey = Point { y: prey.y.max(perch.y + 100 * Px::PER_PIXEL), ..prey };
    let [vx, vy] = toward(perch, prey, pressure.hasten(220));
    Sortie { airframe: field.tuning.arcade.diver, body: body.moving(vx, vy).curving(vx, vy), battery: None }
}
