//! The numbers of the original game, and its bugs.

use std::collections::BTreeSet;

use heroboard_shared::games::sky_raid::Plane;

use super::*;

/// Every plane that sets out in the first so many seconds.
fn planes_of(seconds: Tick, seed: u64) -> Vec<Plane> {
    let (mut run, mut seen) = (Run::seeded(Mode::Solo, "classic", seed), Vec::new());
    while run.now() < seconds * SECOND {
        seen.extend(run.sky().planes.take_out(|_| true));
        run.wait(1);
    }
    seen.into_iter().filter(|plane| plane.body.at < seconds * SECOND).collect()
}

#[test]
fn two_planes_come_at_the_start_and_two_every_three_seconds() {
    let starts: Vec<_> = planes_of(9, 1).iter().map(|plane| plane.body.at).collect();
    assert_eq!(starts, [0, 0, 180, 180, 360, 360]);
}

#[test]
fn waves_grow_and_their_timer_never_drifts() {
    let (planes, growth) = (planes_of(601, 1), Tuning::of(1).classic.growth_ticks);
    for at in (0..=600 * SECOND).step_by(180) {
        assert_eq!(planes.iter().filter(|plane| plane.body.at == at).count() as u32, 2 + at / growth);
    }
    assert!(planes.iter().all(|plane| plane.body.at % 180 == 0));
}

#[test]
fn a_plane_is_80_by_100_and_starts_at_x_0_to_411_and_y_minus_100() {
    let mut lefts = BTreeSet::new();
    for Plane { body, .. } in planes_of(900, 2) {
        let [x, y] = body.centre(body.at).pixels();
        assert_eq!((body.w, body.h, y - 50.0), (80, 100, -100.0));
        lefts.insert(x as i32 - 40);
    }
    assert_eq!((lefts.first(), lefts.last()), (Some(&0), Some(&411)));
}

#[test]
fn a_plane_falls_0_to_9_pixels_per_50_ms_at_a_speed_drawn_once_a_second() {
    let mut falls = BTreeSet::new();
    for Plane { body, .. } in planes_of(30, 3) {
        let fall = |tick: Tick| (body.centre(tick + 3).pixels()[1] - body.centre(tick).pixels()[1]) as i32;
        for second in (0..4).map(|second| body.at + second * SECOND) {
            assert!((second..second + SECOND).step_by(3).all(|tick| fall(tick) == fall(second)));
            falls.insert(fall(second));
        }
    }
    assert_eq!(falls, (0..=9).collect());
}

#[test]
fn a_plane_is_gone_when_its_top_reaches_800() {
    let mut run = Run::empty(Mode::Solo);
    let [staying, gone] = [849, 850].map(|y| run.park_raider(50, y));
    run.wait(1);
    assert_eq!([staying, gone].map(|id| run.sky().planes.contains_key(&id)), [true, false]);
}

#[test]
fn five_shots_a_second_rise_200_pixels_a_second() {
    let mut run = Run::empty(Mode::Solo);
    run.hold(ANN, 0, 0, true);
    run.wait(SECOND);
    let body = run.sky().shots[&1].body.clone();
    assert_eq!(run.sky().shots.len(), 5);
    assert_eq!([1, 1 + SECOND].map(|tick| body.centre(tick).pixels()), [[256.0, 680.0], [256.0, 480.0]]);
}

#[test]
fn one_shot_destroys_one_plane_and_itself() {
    let mut run = Run::empty(Mode::Solo);
    [250, 260].into_iter().for_each(|x| _ = run.park_raider(x, 500));
    run.fire_once(ANN);
    run.wait(SECOND);
    assert_eq!((run.sky().planes.len(), run.sky().shots.len()), (1, 0));
}

#[test]
fn a_plane_is_worth_100_from_close_by_and_down_to_10_from_afar() {
    for (distance, points) in [(199, 100), (200, 90), (400, 50), (660, 10)] {
        let mut run = Run::empty(Mode::Solo);
        let plane = run.park_raider(256, 700 - distance);
        run.fire_once(ANN);
        run.wait_until(|run| !run.sky().planes.contains_key(&plane));
        assert_eq!(run.ship(ANN).score, points);
    }
}

#[test]
fn a_shot_spares_planes_below_it_and_off_screen() {
    let mut run = Run::empty(Mode::Solo);
    run.put_ship(ANN, Point::from_pixels(256, 100));
    [300, -50].into_iter().for_each(|y| _ = run.park_raider(256, y));
    run.fire_once(ANN);
    run.wait(SECOND);
    assert_eq!((run.sky().planes.len(), run.sky().shots.len()), (2, 0));
}

#[test]
fn after_a_hit_the_next_shot_skips_no_step() {
    let mut run = Run::empty(Mode::Coop);
    [170, 341].into_iter().for_each(|x| _ = run.park_raider(x, 500));
    [ANN, BO].into_iter().for_each(|seat| run.fire_once(seat));
    run.wait_until(|run| run.ship(ANN).score > 0);
    assert!(run.sky().planes.is_empty(), "both shots arrive on one tick");
}

#[test]
fn touching_a_plane_costs_a_life_and_scores_nothing() {
    let mut run = Run::empty(Mode::Solo);
    run.park_raider(256 + 44, 700);
    run.wait(1);
    assert_eq!((run.ship(ANN).lives, run.ship(ANN).score, run.sky().planes.len()), (2, 0, 0));
}

#[test]
fn every_tenth_plane_that_slips_past_costs_the_ship_with_more_lives() {
    let mut run = Run::empty(Mode::Coop);
    run.hit(BO);
    for slipped in 1..=20 {
        run.park_raider(50, 900);
        run.wait(1);
        assert_eq!(run.ship(ANN).lives + run.ship(BO).lives, 5 - slipped / 10);
        assert_eq!(run.ship(ANN).lives, if slipped < 10 { 3 } else { 2 });
    }
}
