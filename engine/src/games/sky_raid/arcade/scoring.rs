//! Points, the chain and what planes drop. The score goes to those who fly close and leave no plane alive.

use heroboard_shared::games::sky_raid::{Award, Chain, Feat, PickupKind, PlaneKind, Point, Px, Sky, WIDTH};
use heroboard_shared::{Seat, Tick};

use super::ArcadeRules;
use crate::games::sky_raid::field::{Field, Incident, Weapon, add};
use crate::games::sky_raid::tuning::SECOND;

const SUPPLIES: [PickupKind; 5] =
    [PickupKind::Power, PickupKind::Shield, PickupKind::Power, PickupKind::Bomb, PickupKind::Star];

/// How long an award stays in the view.
const AWARD_TICKS: Tick = SECOND;

impl ArcadeRules {
    pub(super) fn reward(&mut self, field: &mut Field, incident: Incident, now: Tick) {
        let tuning = &field.tuning.arcade;
        match incident {
            Incident::Downed { plane, with: Weapon::Hull, .. } | Incident::Escaped { plane } => {
                if let Some(leader) = self.orders.get(&plane).and_then(|orders| orders.leader) {
                    self.formations.remove(&leader);
                }
            }
            Incident::Downed { plane, place, by, with } => {
                self.reward_kill(field, plane, place, (with == Weapon::Shot).then_some(by), now);
            }
            Incident::Dented => sustain(field, now),
            Incident::Grazed => {
                field.score(tuning.graze_points * u32::from(field.sky.chain.multiplier));
                self.link(field, now);
            }
            Incident::Treasure(place) => {
                self.award(field, Feat::Star, tuning.star_points, place, now);
                sustain(field, now);
            }
            Incident::LostLife | Incident::Bombed => field.sky.chain = Chain::default(),
            Incident::Scored(_) => {}
        }
    }

    /// A bomb's kills have no `shooter`, and add nothing to the chain.
    fn reward_kill(&mut self, field: &mut Field, plane: u32, place: Point, shooter: Option<Seat>, now: Tick) {
        let tuning = &field.tuning.arcade;
        let Some(&super::Orders { airframe, leader, .. }) = self.orders.get(&plane) else { return };
        let reach = tuning.point_blank + u32::from(airframe.size[1]) / 2;
        let is_close = shooter.is_some_and(|seat| field.distance(seat, place) <= reach);
        let spared = self.boss_until.filter(|_| airframe.kind.is_boss()).unwrap_or(now).saturating_sub(now);
        let points = airframe.points + spared / SECOND * tuning.haste_points;
        if is_close {
            self.award(field, Feat::PointBlank, 2 * points, place, now);
        } else {
            self.award(field, Feat::Kill, points, place, now);
        }
        if shooter.is_some() {
            self.link(field, now);
        }
        match airframe.kind {
            PlaneKind::Gunship => toss(field, PickupKind::Star, place, 0, now),
            PlaneKind::Bomber => self.drop_supplies(field, place, now),
            kind if kind.is_boss() => {
                self.drop_supplies(field, place, now);
                for drift in [-60, -36, -12, 12, 36, 60] {
                    toss(field, PickupKind::Star, place, drift, now);
                }
            }
            _ => {}
        }
        if let Some(leader) = leader {
            self.thin_formation(field, leader, place, now);
        }
    }

    fn thin_formation(&mut self, field: &mut Field, leader: u32, place: Point, now: Tick) {
        let tuning = &field.tuning.arcade;
        let Some(left) = self.formations.get_mut(&leader) else { return };
        *left -= 1;
        if *left > 0 {
            return;
        }
        self.formations.remove(&leader);
        self.award(field, Feat::Formation, tuning.formation_points, place, now);
        if self.formations_wiped.is_multiple_of(tuning.formations_per_supply) {
            self.drop_supplies(field, place, now);
        } else {
            toss(field, PickupKind::Star, place, 0, now);
        }
        self.formations_wiped += 1;
    }

    /// One for each ship that flies.
    fn drop_supplies(&mut self, field: &mut Field, place: Point, now: Tick) {
        let kind = SUPPLIES[self.supplies_dropped % SUPPLIES.len()];
        self.supplies_dropped += 1;
        let drifts: &[i32] = if field.flying().count() > 1 { &[-40, 40] } else { &[0] };
        drifts.iter().for_each(|&drift| toss(field, kind, place, drift, now));
    }

    fn award(&mut self, field: &mut Field, feat: Feat, points: u32, place: Point, at: Tick) {
        let points = points * u32::from(field.sky.chain.multiplier);
        field.score(points);
        let award = Award { feat, points, at, x: Px::new(place.x), y: Px::new(place.y) };
        add(&mut field.sky.awards, &mut self.last_award, award);
    }

    fn link(&mut self, field: &mut Field, now: Tick) {
        let tuning = &field.tuning.arcade;
        let links = field.sky.chain.links.saturating_add(1);
        let multiplier = (1 + links / tuning.links_per_multiplier).min(tuning.top_multiplier.into()) as u8;
        field.sky.chain = Chain { links, multiplier, ..field.sky.chain };
        sustain(field, now);
        self.best_chain = self.best_chain.max(links);
    }
}

/// Ends a chain whose time is up, and clears old awards away.
pub(super) fn lapse(sky: &mut Sky, now: Tick) {
    if now >= sky.chain.ends_at {
        sky.chain = Chain::default();
    }
    sky.awards.retain(|_, award| now < award.at + AWARD_TICKS);
}

/// Keeps a chain alive as if it had a new link at `now`.
pub(super) fn sustain(field: &mut Field, now: Tick) {
    if field.sky.chain.links > 0 {
        field.sky.chain.ends_at = field.sky.chain.ends_at.max(now + field.tuning.arcade.chain_ticks);
    }
}

/// A pick-up hangs for a moment and then falls, within reach of a ship.
fn toss(field: &mut Field, kind: PickupKind, from: Point, drift: i32, now: Tick) {
    let (least, most) = (Point::from_pixels(64, 16), Point::from_pixels(WIDTH - 64, 0));
    let from = Point { x: from.x.clamp(least.x, most.x), y: from.y.max(least.y) };
    field.drop_pickup(kind, now, from, |body| {
        body.moving(2 * drift, -20).curving(-2 * drift, 140).after(SECOND).moving(0, 120)
    });
}
