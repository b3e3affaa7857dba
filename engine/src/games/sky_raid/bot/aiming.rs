//! Where the bot would like to be, and whether it fires.

use heroboard_shared::Tick;
use heroboard_shared::games::sky_raid::{HitBox, PickupKind, Plane, Point, Px, Style};
use heroboard_shared::shooter::TICKS_PER_SECOND;

use super::Sight;
use crate::rng::Rng;

const PIXEL: i32 = Px::PER_PIXEL;

pub(super) struct Aim {
    pub(super) place: Point,
    pub(super) fire: bool,
}

pub(super) fn choose(sight: &Sight<'_>, standoff: i32, rng: &mut Rng) -> Aim {
    let home = |y| Point { y: y * PIXEL, ..HitBox::FIELD.centre };
    match sight.sky.style {
        Style::Classic => {
            let planes = unclaimed_planes(sight);
            let lowest = planes.first().map_or(0, |plane| plane.body.centre(sight.now).y.max(0));
            let post = home((lowest / PIXEL + standoff).min(720));
            let x = best_column(sight, planes.into_iter());
            Aim { place: x.map_or(post, |x| Point { x, ..post }), fire: true }
        }
        Style::Arcade => {
            let x = best_column(sight, sight.sky.planes.values());
            let hunt = x.map_or(home(620), |x| Point { x, ..home(620) });
            Aim { place: nearest_pickup(sight).unwrap_or(hunt), fire: true }
        }
        Style::Duel => duel(sight, rng),
    }
}

/// It stalks the rival in bursts, from mid-way up its side, and stops short of jamming the gun.
fn duel(sight: &Sight<'_>, rng: &mut Rng) -> Aim {
    let Sight { sky, seat, craft, now, .. } = *sight;
    let ([least, most], gun) = (sky.bounds(seat, now), sky.ships[seat.index()].gun);
    let rival = sight.rival.unwrap_or(HitBox::FIELD.centre);
    let hunt = Point { x: rival.x + rng.range(-50..=50) * PIXEL, y: (least.y + most.y) / 2 };
    let has_room = craft.cool_at.saturating_sub(now) + 2 * Tick::from(gun.heat_ticks) <= gun.jam_ticks.into();
    let has_target = (rival.x - craft.centre.x).abs() < 120 * PIXEL
        || sky.planes.values().any(|plane| (lead(sight, plane).x - craft.centre.x).abs() < 40 * PIXEL);
    Aim { place: nearest_pickup(sight).unwrap_or(hunt), fire: has_room && has_target }
}

/// Where to stand under the plane that is most urgent and least out of the way.
fn best_column<'a>(sight: &Sight<'_>, planes: impl Iterator<Item = &'a Plane>) -> Option<i32> {
    let own = sight.craft.centre;
    let partner = sight.sky.ships.get(sight.seat.other().index()).filter(|ship| ship.lives > 0);
    let places = planes.filter(|plane| sight.notices(&plane.body)).map(|plane| (lead(sight, plane), plane));
    let in_range = |(place, plane): &(Point, &Plane)| {
        HitBox::new(*place, plane.body.w.into(), plane.body.h.into()).overlaps(HitBox::FIELD)
            && place.y + i32::from(plane.body.h) * PIXEL / 2 < own.y
    };
    let cost = |(place, plane): &(Point, &Plane)| {
        let way = (place.x - own.x).abs();
        let is_partners = partner.is_some_and(|ship| (place.x - ship.centre().x).abs() < way);
        way - place.y + i32::from(is_partners) * 300 * PIXEL - i32::from(plane.kind.is_boss()) * 300 * PIXEL
    };
    places.filter(in_range).min_by_key(cost).map(|(place, _)| place.x)
}

/// Where the plane will be when a shot reaches its height, after the ship has flown over.
fn lead(sight: &Sight<'_>, plane: &Plane) -> Point {
    let (own, place) = (sight.craft.centre, plane.body.centre(sight.now));
    let speed = i32::from(sight.sky.ships[sight.seat.index()].gun.speed).max(600) * PIXEL;
    let way = (own.y - place.y).abs() + (own.x - place.x).abs();
    plane.body.centre(sight.now + (way * TICKS_PER_SECOND as i32 / speed) as Tick)
}

/// Classic shots are slow, so it leaves alone the planes that one is already on its way to. Lowest first.
fn unclaimed_planes<'a>(sight: &Sight<'a>) -> Vec<&'a Plane> {
    let mut planes: Vec<_> =
        sight.sky.planes.values().map(|plane| (plane.body.centre(sight.now), plane)).collect();
    planes.sort_by_key(|(place, _)| -place.y);
    for shot in sight.sky.shots.values() {
        let from = shot.body.centre(sight.now);
        let is_in_line = |(place, plane): &(Point, &Plane)| {
            place.y < from.y && (place.x - from.x).abs() < i32::from(plane.body.w) * PIXEL / 2
        };
        if let Some(claimed) = planes.iter().position(is_in_line) {
            planes.remove(claimed);
        }
    }
    planes.into_iter().map(|(_, plane)| plane).collect()
}

/// It goes further for supplies than for a star.
fn nearest_pickup(sight: &Sight<'_>) -> Option<Point> {
    let own = sight.craft.centre;
    let [least, most] = sight.sky.bounds(sight.seat, sight.now);
    let pickups = sight.sky.pickups.values().filter(|pickup| sight.notices(&pickup.body));
    let ways = pickups.filter_map(|pickup| {
        let place = pickup.body.centre(sight.now + TICKS_PER_SECOND / 3);
        let way = (place.x - own.x).abs() + (place.y - own.y).abs();
        let worth = if pickup.kind == PickupKind::Star { 160 } else { 380 };
        let is_reachable = (least.y..=most.y).contains(&place.y) && (least.x..=most.x).contains(&place.x);
        (is_reachable && way < worth * PIXEL).then_some((way, place))
    });
    ways.min_by_key(|(way, _)| *way).map(|(_, place)| place)
}
