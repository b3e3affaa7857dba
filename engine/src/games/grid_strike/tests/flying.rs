//! Moving, shooting and power-ups.

use heroboard_shared::games::grid_strike::{ROWS, SHIP_ROWS};
use heroboard_shared::shooter::{Flight, Held};

use super::*;

#[test]
fn a_ship_starts_at_the_bottom_with_five_lives_and_no_fire() {
    let mut scenario = Scenario::standard(Mode::Solo);
    assert_eq!((scenario.cell(ANN), scenario.ship(ANN).lives, scenario.ship(ANN).fire), ((7, 10), 5, 0));
}

#[test]
fn a_ship_stays_in_fifteen_columns_and_rows_0_to_10() {
    let mut scenario = Scenario::quiet(Mode::Solo);
    for (direction, corner) in [(-1, (0, 0)), (1, (14, 10))] {
        scenario.hold(ANN, direction, direction, false);
        scenario.run(3 * SECOND);
        assert_eq!(scenario.cell(ANN), corner);
    }
}

#[test]
fn one_tap_is_one_cell_from_no_time_at_all_to_150_ms() {
    for ticks in 0..=9 {
        let mut scenario = Scenario::quiet(Mode::Solo);
        scenario.hold(ANN, 1, 0, false);
        scenario.run(ticks);
        scenario.hold(ANN, 0, 0, false);
        scenario.run(SECOND);
        assert_eq!(scenario.cell(ANN), (8, 10), "a tap of {ticks} ticks");
    }
}

#[test]
fn a_tap_during_the_cool_down_waits_its_turn() {
    let mut scenario = Scenario::quiet(Mode::Solo);
    for (dx, dy) in [(1, 0), (0, -1)] {
        scenario.hold(ANN, dx, dy, false);
        scenario.hold(ANN, 0, 0, false);
        scenario.run(3);
    }
    assert_eq!(scenario.cell(ANN), (8, 10));
    scenario.run(1);
    assert_eq!(scenario.cell(ANN), (8, 9));
}

#[test]
fn held_keys_move_a_cell_every_100_ms_and_fire_every_400_ms() {
    let mut scenario = Scenario::quiet(Mode::Solo);
    scenario.hold(ANN, -1, 0, true);
    let (mut moves, mut shots) = (Vec::new(), Vec::new());
    for tick in 1..=SECOND {
        let before = scenario.ship(ANN).craft;
        scenario.run(1);
        moves.extend((scenario.ship(ANN).craft.x != before.x).then_some(tick));
        shots.extend((scenario.ship(ANN).craft.fire_at != before.fire_at).then_some(tick));
    }
    assert_eq!((moves, shots), (vec![1, 11, 17, 23, 29, 35, 41], vec![1, 25, 49]));
}

#[test]
fn a_flood_of_inputs_is_no_faster_and_a_client_predicts_it_exactly() {
    let (mut scenario, mut rng) = (Scenario::quiet(Mode::Solo), Rng::seeded(5));
    let view = scenario.game.world.clone();
    let (mut keys, mut predicted) = (Held::default(), view.craft(ANN).unwrap());
    let (mut moves, mut shots) = (Vec::new(), Vec::new());
    for tick in 1..=20 * SECOND {
        for _ in 0..rng.below(6) {
            let controls = GridStrike::arbitrary_input(&mut rng);
            scenario.press(ANN, controls);
            keys.set(controls);
        }
        let from = predicted.cell();
        shots.extend(view.fly(ANN, &mut predicted, keys.take(), tick).then_some(tick));
        moves.extend((predicted.cell() != from).then_some(tick));
        scenario.run(1);
        assert_eq!(scenario.ship(ANN).craft, predicted);
        assert!(from.distance(predicted.cell()) <= 1 && predicted.cell().is_within(SHIP_ROWS));
    }
    let least_gap = |ticks: Vec<Tick>| ticks.windows(2).map(|pair| pair[1] - pair[0]).min();
    assert_eq!((least_gap(moves), least_gap(shots)), (Some(6), Some(24)));
}

/// In the original, the ship moves and fires while the game is paused.
#[test]
fn keys_do_nothing_until_a_tick_runs_and_a_pause_lets_go_of_them() {
    let mut scenario = Scenario::quiet(Mode::Solo);
    scenario.add(ThingKind::Plane, 0, 8, 1);
    let before = scenario.game.world.clone();
    scenario.hold(ANN, 1, 0, true);
    assert_eq!(scenario.game.world, before);
    scenario.game.release(ANN);
    scenario.run(SECOND);
    assert_eq!(scenario.game.world, before);
}

/// In the original, the triple beam tests one cell and writes another.
#[test]
fn a_shot_destroys_what_is_on_its_beams_and_nothing_else() {
    let up = [(1, 3), (1, 2), (1, 1), (1, 0)].as_slice();
    let diagonals = [(0, 3), (2, 3), (3, 2), (4, 1), (5, 0)].as_slice();
    let all = &[up, diagonals].concat();
    for (fire, beams) in [(0, up), (1, diagonals), (2, all), (9, all)] {
        for kind in [ThingKind::Plane, ThingKind::Bullet] {
            let mut scenario = Scenario::quiet(Mode::Solo);
            scenario.place(ANN, 1, 4);
            scenario.ship(ANN).fire = fire;
            let mut others: Vec<Cell> = Cell::all(ROWS).filter(|cell| *cell != Cell::new(1, 4)).collect();
            for cell in &others {
                scenario.add(kind, 0, cell.x, cell.y);
            }
            scenario.shoot(&[ANN]);
            others.retain(|cell| !beams.contains(&(cell.x, cell.y)));
            let left: Vec<Cell> = scenario.game.world.hazards(0).map(|(_, thing)| thing.origin()).collect();
            assert_eq!(left, others, "fire {fire}");
        }
    }
}

#[test]
fn a_plane_is_worth_100_and_several_with_one_shot_more() {
    for (planes, score) in [(0, 0), (1, 100), (2, 300), (3, 600)] {
        let mut scenario = Scenario::quiet(Mode::Solo);
        scenario.add(ThingKind::Bullet, 0, 7, 5);
        for y in 0..planes {
            scenario.add(ThingKind::Plane, 0, 7, y);
        }
        scenario.shoot(&[ANN]);
        assert_eq!(scenario.ship(ANN).score, score);
    }
}

#[test]
fn a_plane_cannot_be_shot_before_it_appears_and_a_dead_one_does_not_fire() {
    let mut scenario = Scenario::standard(Mode::Solo);
    scenario.run_to(100);
    let plane = scenario.planes(0)[0];
    scenario.place(ANN, plane.x, 10);
    scenario.shoot(&[ANN]);
    assert_eq!(scenario.planes(0), [plane]);

    scenario.run_to(230);
    assert!(scenario.bullets().iter().any(|bullet| bullet.at == 240 && bullet.origin() == plane.origin()));
    scenario.shoot(&[ANN]);
    assert!(!scenario.bullets().iter().any(|bullet| bullet.at == 240 && bullet.origin() == plane.origin()));
}

#[test]
fn a_power_up_comes_every_22_s_in_rows_0_to_7_and_sinks_a_row_a_second() {
    let mut scenario = Scenario::new(Mode::Solo, &ENDURING, 1);
    let mut rows = std::collections::BTreeSet::new();
    for time in (1..=60).map(|count| count * 22 * SECOND) {
        scenario.place(ANN, 0, 10);
        scenario.ship(ANN).lives = 250;
        scenario.run_to(time - 1);
        assert!(scenario.game.world.pickups.is_empty());
        scenario.run(1);
        let power_up = *scenario.game.world.pickups.values().next().unwrap();
        let cells = [0, SECOND - 1, SECOND].map(|ticks| power_up.cell_at(time + ticks).unwrap());
        assert_eq!(cells, [power_up.origin(), power_up.origin(), power_up.origin().moved(0, 1)]);
        rows.insert(power_up.y);
    }
    assert!(rows.into_iter().eq(0..=7));
}

#[test]
fn a_power_up_adds_fire_and_above_fire_5_a_life() {
    let mut scenario = Scenario::quiet(Mode::Solo);
    for (fire, lives) in (1..).zip([5, 5, 5, 5, 5, 5, 6, 7]) {
        scenario.add(ThingKind::PowerUp, 0, 7, 10);
        scenario.run(2);
        assert_eq!((scenario.ship(ANN).fire, scenario.ship(ANN).lives), (fire, lives));
    }
}
