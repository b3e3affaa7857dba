//! Where things are at the moment that is drawn, which lies ahead of the view and between two ticks.

use egui::{Pos2, Vec2};
use heroboard_shared::Tick;
use heroboard_shared::games::sky_raid::{Body, HitBox, Shot, Sky};
use heroboard_shared::shooter::TICKS_PER_SECOND;

use crate::flight::Scene;

/// On a whole tick, this is the very place that the rules test.
pub(super) fn place(body: &Body, tick: f64) -> Pos2 {
    let [from, to] = ends_of_step(body, tick as Tick);
    from.lerp(to, tick.fract() as f32)
}

/// Over a few ticks, so that rounding does not make a slow thing wobble.
pub(super) fn direction(body: &Body, tick: f64) -> Vec2 {
    place(body, tick + 8.0) - place(body, tick)
}

pub(super) fn has_set_out(body: &Body, tick: f64) -> bool {
    tick >= body.at.into()
}

fn ends_of_step(body: &Body, tick: Tick) -> [Pos2; 2] {
    [tick, tick.saturating_add(1)].map(|tick| body.centre(tick).pixels().into())
}

/// A shot that the server has sent, or an own one that it is yet to.
pub(super) struct Tracer {
    pub(super) shot: Shot,
    /// When it met a plane since the view's tick. It is not drawn flying on through it.
    pub(super) struck_at: Option<Tick>,
}

pub(super) fn shots(scene: &Scene<Sky>) -> Vec<Tracer> {
    let sky = &*scene.view;
    let fired = scene.own_ships.iter().flat_map(|ship| ship.shots.iter().map(|shot| (ship.seat, shot)));
    let unconfirmed = fired.filter(|(_, shot)| shot.tick > scene.view_tick);
    let own = unconfirmed.filter_map(|(seat, shot)| sky.shot(seat, shot.craft.centre, shot.tick));
    trace(sky, sky.shots.values().cloned().chain(own), scene.view_tick, scene.tick as Tick)
}

fn trace(sky: &Sky, shots: impl Iterator<Item = Shot>, view_tick: Tick, now: Tick) -> Vec<Tracer> {
    let mut tracers: Vec<_> = shots.map(|shot| Tracer { shot, struck_at: None }).collect();
    for tick in (view_tick..=now).skip(1).take(TICKS_PER_SECOND as usize) {
        let planes = sky.planes.values().filter_map(|plane| plane.body.hit_box(tick));
        let planes: Vec<_> = planes.filter(|plane| plane.overlaps(HitBox::FIELD)).collect();
        for Tracer { shot, struck_at } in tracers.iter_mut().filter(|tracer| tracer.struck_at.is_none()) {
            let strikes = |own: HitBox| planes.iter().any(|plane| plane.overlaps(own));
            *struck_at = shot.body.hit_box(tick).is_some_and(strikes).then_some(tick);
        }
    }
    tracers
}

#[cfg(test)]
mod tests {
    use egui::pos2;
    use heroboard_shared::games::sky_raid::{Plane, Point};
    use heroboard_shared::table::Table;

    use super::*;

    #[test]
    fn a_thing_is_drawn_where_the_rules_test_it_and_moves_evenly_between_ticks() {
        let body =
            Body::new([8, 8], 10, Point::from_pixels(100, 0)).moving(60, 240).after(20).curving(-70, 33);
        for tick in 0..100 {
            assert_eq!(place(&body, tick.into()), body.centre(tick).pixels().into());
        }
        assert_eq!(place(&body, 11.25), pos2(101.25, 5.0));
    }

    #[test]
    fn a_shot_stops_at_a_plane_before_the_server_has_said_so() {
        let plane = Plane { body: Body::new([40, 40], 0, Point::from_pixels(100, 100)), ..Plane::default() };
        let sky = Sky { planes: Table::from_iter([(1, plane)]), ..Sky::default() };
        let shot = |x| Shot {
            body: Body::new([8, 20], 0, Point::from_pixels(x, 200)).moving(0, -600),
            ..Shot::default()
        };
        let struck = |now| {
            let tracers = trace(&sky, [shot(100), shot(200)].into_iter(), 0, now);
            tracers.iter().map(|tracer| tracer.struck_at).collect::<Vec<_>>()
        };
        assert_eq!([struck(7), struck(18)], [[None, None], [Some(8), None]]);
    }
}
