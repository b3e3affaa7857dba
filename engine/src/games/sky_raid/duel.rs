//! The duel: two ships face each other across a band of drifting cover, for the best of three rounds.

use std::cmp::Ordering;

use heroboard_shared::api::Outcome;
use heroboard_shared::games::sky_raid::{Arena, Body, HEIGHT, PickupKind, Point, Sky, Style, WIDTH};
use heroboard_shared::{Seat, Tick};

use super::field::{Field, Incident, NOTICE, Weapon};
use crate::game::Cx;
use crate::rng::Rng;

const CARGO: [PickupKind; 4] = [PickupKind::Power, PickupKind::Shield, PickupKind::Power, PickupKind::Bomb];
const CARGO_SPEED: i32 = 130;

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct DuelRules {
    /// By seat: both get the same cargo in the same order.
    downed: [usize; 2],
    over: bool,
    conceded: Option<Seat>,
}

impl DuelRules {
    pub(super) fn start(field: &mut Field) -> Self {
        field.sky.style = Style::Duel;
        field.sky.wins = vec![0; 2];
        // The room has counted down to the first round.
        open_round(field, 0);
        Self::default()
    }

    pub(super) fn tick(&mut self, field: &mut Field, cx: &mut Cx<'_>) {
        let (tuning, now) = (&field.tuning.duel, cx.now);
        let Some(arena) = field.sky.arena else { return };
        if now > arena.ends_at {
            if now == arena.ends_at + tuning.rest_ticks {
                self.downed = [0; 2];
                open_round(field, now + tuning.ready_ticks);
            }
            return;
        }
        for index in 0..field.incidents.len() {
            match field.incidents[index] {
                Incident::Scored(by) => field.sky.ships[by.index()].score += 1,
                Incident::Downed { place, by, with: Weapon::Shot, .. } => {
                    self.drop_cargo(field, place, by, now)
                }
                _ => {}
            }
        }
        if now == arena.ends_at || field.flying().count() < 2 {
            self.close_round(field, arena, now);
        } else if now.checked_sub(arena.starts_at).is_some_and(|ticks| ticks % tuning.freighter_ticks == 1) {
            send_freighters(field, now + NOTICE, cx.rng);
        }
    }

    pub(super) fn concede(&mut self, seat: Seat) {
        self.conceded = Some(seat);
    }

    pub(super) fn is_over(&self) -> bool {
        self.over
    }

    pub(super) fn outcome(&self, sky: &Sky, seat: Seat) -> Outcome {
        match self.conceded.map(Seat::other).or_else(|| ahead(sky.wins[0], sky.wins[1])) {
            Some(winner) if winner == seat => Outcome::Won,
            Some(_) => Outcome::Lost,
            None => Outcome::Draw,
        }
    }

    fn drop_cargo(&mut self, field: &mut Field, place: Point, to: Seat, now: Tick) {
        let (downed, vy) = (&mut self.downed[to.index()], -field.sky.facing(to) * CARGO_SPEED);
        field.drop_pickup(CARGO[*downed % CARGO.len()], now, place, |body| body.moving(0, vy));
        *downed += 1;
    }

    /// The ship with more lives has won it.
    fn close_round(&mut self, field: &mut Field, arena: Arena, now: Tick) {
        let (tuning, sky) = (&field.tuning.duel, &mut field.sky);
        let winner = ahead(sky.ships[0].lives, sky.ships[1].lives);
        if let Some(winner) = winner {
            sky.wins[winner.index()] += 1;
        }
        sky.arena = Some(Arena { ends_at: now, winner, ..arena });
        sky.shots.clear();
        self.over = sky.wins.contains(&tuning.wins_needed) || sky.round == tuning.most_rounds;
    }
}

fn ahead(first: u8, second: u8) -> Option<Seat> {
    match first.cmp(&second) {
        Ordering::Greater => Some(Seat(0)),
        Ordering::Less => Some(Seat(1)),
        Ordering::Equal => None,
    }
}

fn open_round(field: &mut Field, starts_at: Tick) {
    let (tuning, sky) = (&field.tuning.duel, &mut field.sky);
    sky.round += 1;
    sky.planes.clear();
    sky.pickups.clear();
    sky.arena = Some(Arena {
        band: tuning.band,
        starts_at,
        walls_at: starts_at + tuning.walls_ticks,
        closed_at: starts_at + tuning.closed_ticks,
        gap: tuning.gap,
        ends_at: starts_at + tuning.round_ticks,
        winner: None,
    });
    field.line_up();
}

/// A pair, each the other's image when the field is turned round, so that neither seat is favoured.
fn send_freighters(field: &mut Field, at: Tick, rng: &mut Rng) {
    let freighter = field.tuning.duel.freighter;
    let (lane, speed) = (rng.range(30..=90) * if rng.chance(50) { 1 } else { -1 }, rng.range(55..=95));
    for side in [-1, 1] {
        let x = WIDTH / 2 + side * (WIDTH + i32::from(freighter.size[0])) / 2;
        let from = Point::from_pixels(x, HEIGHT / 2 + side * lane);
        field.add_plane(freighter, Body::new(freighter.size, at, from).moving(-side * speed, 0));
    }
}
