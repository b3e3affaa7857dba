//! What holds for a ship in every style, and for two that fly together.

use heroboard_shared::api::{Event, Outcome};

use super::*;

#[test]
fn the_ship_starts_inside_the_field_at_y_700_with_three_lives() {
    for (seed, level) in (0..20).zip(["classic", "arcade"].into_iter().cycle()) {
        let mut run = Run::seeded(Mode::Solo, level, seed);
        assert_eq!((run.place(ANN), run.ship(ANN).lives), ([256.0, 700.0], 3));
    }
}

#[test]
fn a_held_key_flies_300_pixels_a_second() {
    let mut run = Run::empty(Mode::Solo);
    run.hold(ANN, 0, -1, false);
    run.wait(SECOND);
    assert_eq!(run.place(ANN), [256.0, 400.0]);
}

#[test]
fn the_ship_fires_while_it_flies_diagonally() {
    let mut run = Run::empty(Mode::Solo);
    run.hold(ANN, 1, -1, true);
    run.wait(SECOND / 2);
    assert_eq!((run.place(ANN), run.sky().shots.len()), ([361.0, 595.0], 3));
}

#[test]
fn the_ship_stops_at_each_edge_and_never_jumps() {
    let mut run = Run::new(Mode::Solo, "arcade");
    run.make_safe();
    for (dx, dy, corner) in [(1, 1, [496.0, 752.0]), (-1, -1, [16.0, 16.0])] {
        run.hold(ANN, dx, dy, false);
        for _ in 0..4 * SECOND {
            let [x, y] = run.place(ANN);
            run.wait(1);
            assert!((run.place(ANN)[0] - x).hypot(run.place(ANN)[1] - y) <= 5.0);
        }
        assert_eq!(run.place(ANN), corner);
    }
}

#[test]
fn a_flood_of_inputs_flies_and_fires_no_faster() {
    let mut run = Run::empty(Mode::Coop);
    run.hold(ANN, 0, -1, true);
    for _ in 0..SECOND {
        (0..20).for_each(|press| run.hold(BO, 0, -(press % 2), press % 2 == 1));
        run.wait(1);
    }
    assert_eq!(run.place(ANN)[1], run.place(BO)[1]);
    assert_eq!(run.0.game.field.crew.iter().map(|crew| crew.shots).collect::<Vec<_>>(), [5, 5]);
}

#[test]
fn a_pause_lets_go_of_the_keys() {
    let mut run = Run::empty(Mode::Solo);
    run.hold(ANN, 1, 0, true);
    run.0.apply_event(ANN, Event::Release).unwrap();
    run.wait(10);
    assert_eq!((run.place(ANN), run.sky().shots.len()), ([256.0, 700.0], 0));
}

#[test]
fn only_the_small_hit_box_can_be_hit() {
    for (dx, lives) in [(9, 3), (8, 2)] {
        let mut run = Run::empty(Mode::Solo);
        run.park_bullet(ANN, dx);
        run.wait(1);
        assert_eq!(run.ship(ANN).lives, lives, "{dx} pixels aside");
    }
}

#[test]
fn a_ship_that_was_hit_is_safe_for_two_seconds() {
    let mut run = Run::empty(Mode::Solo);
    run.hit(ANN);
    run.park_bullet(ANN, 0);
    run.wait(2 * SECOND - 1);
    assert_eq!(run.ship(ANN).lives, 2);
    run.wait(1);
    assert_eq!(run.ship(ANN).lives, 1);
}

#[test]
fn the_player_can_die() {
    let mut run = Run::empty(Mode::Solo);
    (0..3).for_each(|_| run.hit(ANN));
    assert_eq!(run.0.verdict().unwrap().seats[0].outcome, Outcome::Ended);
}

#[test]
fn partners_have_their_own_lives_and_one_score_and_play_until_both_are_out() {
    let mut run = Run::empty(Mode::Coop);
    (0..3).for_each(|_| run.hit(ANN));
    assert_eq!((run.ship(ANN).lives, run.ship(BO).lives, run.is_over()), (0, 3, false));
    run.park_raider(341, 600);
    [ANN, BO].into_iter().for_each(|seat| run.fire_once(seat));
    run.wait(SECOND);
    assert!(run.sky().shots.is_empty(), "a ship that is out fires nothing");
    (0..3).for_each(|_| run.hit(BO));
    assert_eq!(run.0.verdict().unwrap().seats.iter().map(|seat| seat.score).collect::<Vec<_>>(), [100, 100]);
}

#[test]
fn there_is_no_friendly_fire() {
    let mut run = Run::empty(Mode::Coop);
    run.put_ship(BO, Point::from_pixels(170, 600));
    run.hold(ANN, 0, 0, true);
    run.wait(2 * SECOND);
    assert_eq!((run.ship(BO).lives, run.sky().shots.len()), (3, 10));
}

#[test]
fn a_partner_flies_on_after_a_resignation_and_the_score_is_kept() {
    let mut run = Run::empty(Mode::Coop);
    run.0.game.field.score(700);
    run.0.apply_event(ANN, Event::Resign).unwrap();
    assert!(!run.is_over());
    run.0.apply_event(BO, Event::Resign).unwrap();
    assert_eq!(run.0.verdict().unwrap().seats[0].score, 700);
}

#[test]
fn a_partner_with_no_lives_is_out_for_good_and_a_duellist_is_not() {
    let setups =
        [(Mode::Coop, "classic", true), (Mode::Coop, "arcade", true), (Mode::Versus, "normal", false)];
    for (mode, level, is_out) in setups {
        let mut run = Run::new(mode, level);
        (0..3).for_each(|_| run.hit(ANN));
        assert_eq!(run.ship(ANN).lives, 0);
        assert_eq!([ANN, BO].map(|seat| run.0.is_out(seat)), [is_out, false], "{mode} {level}");
        run.wait(4 * SECOND);
        assert_eq!(run.ship(ANN).lives == 0, is_out, "{mode} {level}");
    }
}
