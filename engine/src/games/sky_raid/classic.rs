//! The original game: unarmed planes fall at an uneven pace, and one shot downs one plane.

use heroboard_shared::Tick;
use heroboard_shared::games::sky_raid::{Body, HEIGHT, Point, Style};

use super::field::{Field, Incident, NOTICE, Weapon};
use super::tuning::{ClassicTuning, SECOND};
use crate::game::Cx;
use crate::rng::Rng;

/// A plane that has dawdled for this many seconds falls the rest of the way at top speed.
const MOST_TURNS: usize = 30;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct ClassicRules {
    pub(super) slipped: u32,
}

impl ClassicRules {
    pub(super) fn start(field: &mut Field, rng: &mut Rng) -> Self {
        field.sky.style = Style::Classic;
        field.sky.slips_left = field.tuning.classic.slips_per_life;
        send_wave(field, 0, rng);
        Self { slipped: 0 }
    }

    pub(super) fn tick(&mut self, field: &mut Field, cx: &mut Cx<'_>) {
        let tuning = &field.tuning.classic;
        for index in 0..field.incidents.len() {
            match field.incidents[index] {
                Incident::Downed { place, by, with: Weapon::Shot, .. } => {
                    field.score(bounty(tuning, field.distance(by, place)))
                }
                Incident::Escaped { .. } => self.slip(field),
                _ => {}
            }
        }
        if (cx.now + NOTICE).is_multiple_of(tuning.wave_ticks) {
            send_wave(field, cx.now + NOTICE, cx.rng);
        }
    }

    /// Every tenth costs the ship with more lives one of them.
    fn slip(&mut self, field: &mut Field) {
        self.slipped += 1;
        field.sky.slips_left -= 1;
        if field.sky.slips_left == 0 {
            field.sky.slips_left = field.tuning.classic.slips_per_life;
            if let Some(ship) = field.sky.ships.iter_mut().max_by_key(|ship| ship.lives) {
                ship.lives = ship.lives.saturating_sub(1);
            }
        }
    }
}

/// In the end the waves outrun any gun, so what tells players apart is how close they dare to fly.
fn bounty(tuning: &ClassicTuning, distance: u32) -> u32 {
    let lost = distance.saturating_sub(tuning.bounty_from) / tuning.bounty_pixels * tuning.bounty_step;
    tuning.raider.points.saturating_sub(lost).max(tuning.bounty_step)
}

fn send_wave(field: &mut Field, at: Tick, rng: &mut Rng) {
    let tuning = &field.tuning.classic;
    for _ in 0..tuning.first_wave + at / tuning.growth_ticks {
        field.add_plane(tuning.raider, fall(tuning, at, rng));
    }
}

/// The whole way down is drawn at once, a speed for each second, so that a plane is sent only once.
fn fall(tuning: &ClassicTuning, at: Tick, rng: &mut Rng) -> Body {
    let [w, h] = tuning.raider.size.map(i32::from);
    let from = Point::from_pixels(rng.range(0..=tuning.last_left) + w / 2, -h / 2);
    let mut body = Body::new(tuning.raider.size, at, from);
    let mut way_left = HEIGHT + h;
    while body.turns.len() < MOST_TURNS {
        let speed = rng.range(0..=tuning.fall_steps) * tuning.fall_step;
        body = body.moving(0, speed);
        way_left -= speed;
        if way_left <= 0 {
            return body;
        }
        body = body.after(SECOND);
    }
    body.moving(0, tuning.fall_steps * tuning.fall_step)
}
