//! Waves, bullets, hits and breakthroughs.

use std::collections::{BTreeMap, BTreeSet};

use heroboard_shared::games::grid_strike::{PLANE_ROWS, ROWS};
use heroboard_shared::shooter::WARNING_TICKS;

use super::*;

#[test]
fn every_2_s_a_plane_appears_and_then_every_plane_fires() {
    let mut scenario = Scenario::standard(Mode::Solo);
    for count in 1..=5 {
        let before = scenario.planes(0);
        scenario.run_to(count * 2 * SECOND);
        let (planes, now) = (scenario.planes(0), scenario.now);
        assert_eq!((planes.len(), &planes[..before.len()]), (count as usize, before.as_slice()));
        assert!(planes.iter().all(|plane| plane.cell_at(now + 999).unwrap().is_within(PLANE_ROWS)));
        let fired = scenario.bullets().into_iter().filter(|bullet| bullet.at == now);
        let aims = planes.iter().flat_map(|plane| [-1, 0, 1].map(|dx| plane.origin().moved(dx, 1)));
        assert!(
            fired
                .map(|bullet| bullet.cell_at(now + 12).unwrap())
                .eq(aims.filter(|cell| cell.is_within(ROWS)))
        );
    }
}

#[test]
fn a_bullet_moves_a_cell_every_200_ms_until_it_leaves_the_grid() {
    let mut scenario = Scenario::quiet(Mode::Solo);
    let bullet = *scenario.add(ThingKind::Bullet, 0, 3, 0);
    assert_eq!([11, 12, 143].map(|tick| bullet.cell_at(tick).unwrap().y), [0, 1, 11]);
    scenario.run_to(143);
    assert_eq!(scenario.bullets(), [bullet]);
    scenario.run(1);
    assert_eq!(scenario.bullets(), []);
}

/// In the original, they fire outside the grid.
#[test]
fn planes_in_the_outer_columns_fire_only_into_the_grid() {
    let mut scenario = Scenario::standard(Mode::Solo);
    scenario.add(ThingKind::Plane, 0, 0, 0);
    scenario.add(ThingKind::Plane, 0, 14, 0);
    scenario.run_to(2 * SECOND);
    let aims = |x| {
        scenario
            .bullets()
            .into_iter()
            .filter(move |bullet| (bullet.x, bullet.y) == (x, 0))
            .map(|bullet| bullet.dx)
    };
    assert!(aims(0).eq([0, 1]) && aims(14).eq([-1, 0]));
}

/// In the original, a plane that is to appear on a taken cell is lost.
#[test]
fn a_plane_finds_the_last_free_cell_and_a_full_sky_takes_no_more() {
    let mut scenario = Scenario::new(Mode::Solo, &ENDURING, 1);
    for cell in Cell::all(PLANE_ROWS).filter(|cell| *cell != Cell::new(9, 1)) {
        scenario.add(ThingKind::Plane, 0, cell.x, cell.y);
    }
    for time in [2, 4] {
        scenario.run_to(time * SECOND);
        let cells: BTreeSet<Cell> = scenario.planes(0).iter().map(Thing::origin).collect();
        assert_eq!((scenario.planes(0).len(), cells.len()), (45, 45));
    }
}

/// In the original, they erase each other.
#[test]
fn bullets_that_cross_both_fly_on() {
    let mut scenario = Scenario::quiet(Mode::Solo);
    scenario.add(ThingKind::Bullet, 0, 2, 0).dx = 1;
    scenario.add(ThingKind::Bullet, 0, 4, 0).dx = -1;
    scenario.run(24);
    let cells: Vec<_> = scenario.bullets().iter().filter_map(|bullet| bullet.cell_at(24)).collect();
    assert_eq!(cells, [Cell::new(4, 2), Cell::new(2, 2)]);
}

#[test]
fn a_bullet_or_a_plane_on_the_ship_is_destroyed_and_costs_one_life() {
    for kinds in [
        [ThingKind::Bullet].as_slice(),
        &[ThingKind::Plane],
        &[ThingKind::Plane, ThingKind::Bullet, ThingKind::Bullet],
    ] {
        let mut scenario = Scenario::quiet(Mode::Solo);
        scenario.place(ANN, 4, 2);
        for &kind in kinds {
            scenario.add(kind, 0, 4, 2);
        }
        scenario.run(1);
        assert_eq!(
            (scenario.lives(), scenario.game.world.hazards(0).count(), scenario.ship(ANN).score),
            (vec![4], 0, 0)
        );
    }
}

#[test]
fn after_a_hit_a_ship_is_safe_for_2_s() {
    let mut scenario = Scenario::quiet(Mode::Solo);
    scenario.add(ThingKind::Bullet, 0, 7, 10);
    scenario.run(1);
    scenario.add(ThingKind::Plane, 0, 7, 10);
    scenario.run(2 * SECOND - 1);
    assert_eq!((scenario.lives(), scenario.planes(0).len()), (vec![4], 1));
    scenario.run(1);
    assert_eq!(scenario.lives(), [3]);
}

/// In the original, it can slip through between two steps.
#[test]
fn a_ship_cannot_pass_through_a_bullet_whenever_it_sets_off() {
    for (dx, delay) in [-1, 0, 1].into_iter().flat_map(|dx| (0..24).map(move |delay| (dx, delay))) {
        let mut scenario = Scenario::quiet(Mode::Solo);
        scenario.add(ThingKind::Bullet, 0, 7 - 6 * dx, 4).dx = dx;
        scenario.run(delay);
        scenario.hold(ANN, (-dx).into(), -1, false);
        scenario.run(SECOND);
        assert_eq!(scenario.lives(), [4], "dx {dx}, after {delay} ticks");
    }
}

#[test]
fn a_ship_can_follow_a_bullet_into_the_cell_that_it_leaves() {
    let mut scenario = Scenario::quiet(Mode::Solo);
    scenario.place(ANN, 6, 5);
    scenario.add(ThingKind::Bullet, 0, 7, 5);
    scenario.run(11);
    scenario.hold(ANN, 1, 0, false);
    scenario.run(1);
    assert_eq!((scenario.cell(ANN), scenario.lives()), ((7, 5), vec![5]));
}

/// In the original, lives go negative and the game goes on.
#[test]
fn the_last_life_ends_the_run_even_if_two_things_take_it() {
    let mut scenario = Scenario::quiet(Mode::Solo);
    scenario.add(ThingKind::Plane, 0, 0, 0).breaks_at = Some(1);
    assert_eq!(scenario.outcomes(), None);
    scenario.shoot_down(&[ANN]);
    assert_eq!((scenario.lives(), scenario.outcomes()), (vec![0], Some(vec![Outcome::Ended])));
}

#[test]
fn a_plane_left_for_12_s_costs_a_life_even_of_a_safe_ship_and_clears_the_field() {
    let mut scenario = Scenario::standard(Mode::Solo);
    scenario.ship(ANN).safe_until = NEVER;
    scenario.run_to(14 * SECOND - 1);
    assert_eq!((scenario.lives(), scenario.planes(0).len()), (vec![5], 7));
    scenario.run(1);
    assert_eq!((scenario.lives(), scenario.ship(ANN).breakthroughs), (vec![4], 1));
    assert_eq!(scenario.game.world.hazards(0).count(), 0);
}

#[test]
fn each_stage_adds_to_the_waves_and_takes_a_second_of_patience_down_to_two() {
    let (plain, larger) =
        ([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], [2, 3, 5, 6, 8, 9, 11, 12, 14, 15, 17, 18]);
    for (mode, stage_seconds, sizes) in
        [(Mode::Solo, 30, plain), (Mode::Coop, 30, larger), (Mode::Versus, 12, plain)]
    {
        let mut scenario = Scenario::new(mode, &ENDURING, 1);
        for (passed, size) in (0..).zip(sizes) {
            let wave_at = ((passed * stage_seconds + 2) * SECOND).next_multiple_of(2 * SECOND);
            scenario.run_to(wave_at - SECOND);
            scenario.game.world.planes.clear();
            scenario.run_to(wave_at - 1);
            let breaks_at = Some(wave_at + 12u32.saturating_sub(passed).max(2) * SECOND);
            let wave: Vec<_> = scenario.planes(0).iter().map(|plane| plane.breaks_at).collect();
            assert_eq!(wave, vec![breaks_at; size], "{mode}");
            assert_eq!(u32::from(scenario.game.world.stage), passed + 1);
        }
    }
}

/// Plays two minutes of each mode at random, and shows `check` each tick with the state before it.
fn watch_random_play(mut check: impl FnMut(&GridStrike, &Scenario)) {
    for mode in MODES {
        let (mut scenario, mut rng) = (Scenario::new(mode, &ENDURING, 2), Rng::seeded(3));
        while scenario.now < 120 * SECOND {
            for seat in scenario.game.seats().filter(|_| rng.chance(10)).collect::<Vec<_>>() {
                scenario.press(seat, GridStrike::arbitrary_input(&mut rng));
            }
            let before = scenario.game.clone();
            scenario.run(1);
            check(&before, &scenario);
        }
    }
}

#[test]
fn whatever_can_hurt_is_in_the_view_30_ticks_before_and_never_changes() {
    let mut announced = BTreeMap::new();
    watch_random_play(|before, Scenario { game, now, .. }| {
        for (id, thing) in game.world.planes.iter().chain(&game.world.bullets) {
            match before.world.planes.get(id).or(before.world.bullets.get(id)) {
                Some(old) => assert_eq!(old, thing),
                None => {
                    assert!(thing.at >= now + WARNING_TICKS, "{thing:?} on tick {now}");
                    *announced.entry(format!("{:?}", thing.kind)).or_insert(0) += 1;
                }
            }
        }
    });
    assert!(announced.len() == 3 && announced.values().all(|count| *count > 50), "{announced:?}");
}

#[test]
fn a_ship_is_hit_exactly_when_a_client_draws_something_on_it() {
    let drawn_on = |thing: &Thing, tick: Tick| {
        let [x, y] = thing.centre_at(tick.into()).map(|part| part.floor() as i8);
        Some(Cell::new(x, y)).filter(|cell| thing.at <= tick && cell.is_within(ROWS))
    };
    let mut hits = 0;
    watch_random_play(|before, Scenario { game, now, .. }| {
        for (old, new) in before.world.ships.iter().zip(&game.world.ships) {
            let (from, to) = (Some(old.craft.cell()), Some(new.craft.cell()));
            let mut is_touched = false;
            for (_, thing) in before.world.hazards(old.field) {
                let drawn = [now - 1, *now].map(|tick| drawn_on(thing, tick));
                assert_eq!(drawn[1], thing.cell_at(*now));
                is_touched |= drawn[1] == to || drawn == [to, from];
            }
            // A shot or a partner may get there first, and a breakthrough needs no touch.
            let is_plain = game.mode != Mode::Coop && old.craft.fire_at == new.craft.fire_at;
            if is_plain && old.breakthroughs == new.breakthroughs {
                assert_eq!(new.lives < old.lives, is_touched && *now >= old.safe_until, "tick {now}");
                hits += u32::from(new.lives < old.lives);
            }
        }
    });
    assert!(hits > 30, "{hits}");
}
