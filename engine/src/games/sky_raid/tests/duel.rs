//! The duel: its ground, its guns and its rounds.

use heroboard_shared::api::{Event, Outcome};
use heroboard_shared::games::sky_raid::{Arena, ShotKind};

use super::*;

impl Run {
    fn duel() -> Self {
        Self::new(Mode::Versus, "normal")
    }

    fn arena(&mut self) -> Arena {
        self.sky().arena.unwrap()
    }

    /// These seats lose their last life on one tick, and the next round begins if there is one.
    fn lose_round(&mut self, losers: &[Seat]) {
        for &seat in losers {
            self.ship(seat).lives = 1;
            self.park_bullet(seat, 0);
        }
        self.wait(1);
        self.wait_until(|run| {
            run.is_over() || (run.arena().starts_at..run.arena().ends_at).contains(&run.now())
        });
    }

    fn outcomes(&self) -> Vec<(Outcome, i64)> {
        self.0.verdict().unwrap().seats.iter().map(|seat| (seat.outcome, seat.score)).collect()
    }
}

#[test]
fn the_ships_face_each_other_and_keep_to_their_sides_of_the_band() {
    let mut run = Run::duel();
    assert_eq!([run.place(ANN), run.place(BO)], [[256.0, 700.0], [256.0, 68.0]]);
    run.hold(ANN, 0, -1, false);
    run.hold(BO, 0, 1, false);
    run.wait(2 * SECOND);
    assert_eq!([run.place(ANN)[1], run.place(BO)[1]], [536.0, 232.0]);
}

#[test]
fn a_shot_takes_over_half_a_second_even_from_the_edge_of_the_band() {
    for shooter in [ANN, BO] {
        let mut run = Run::duel();
        run.put_ship(ANN, Point::from_pixels(256, 536));
        run.put_ship(BO, Point::from_pixels(256, 232));
        run.fire_once(shooter);
        run.wait_until(|run| run.ship(shooter.other()).lives == 2);
        assert!(run.now() > 33, "it hit on tick {}", run.now());
        assert_eq!((run.ship(shooter).lives, run.ship(shooter).score), (3, 1));
    }
}

#[test]
fn a_gun_that_is_held_down_jams_until_it_is_cold() {
    let mut run = Run::duel();
    run.make_safe();
    run.hold(ANN, 0, 0, true);
    run.wait_until(|run| run.ship(ANN).reload_at > run.now() + SECOND);
    let (burst, cool_at) = (run.0.game.field.crew[0].shots, run.ship(ANN).cool_at);
    assert!((4..10).contains(&burst), "{burst} shots");
    run.wait_until(|run| run.0.game.field.crew[0].shots > burst);
    assert_eq!(run.now(), cool_at);
}

#[test]
fn freighters_drift_along_the_band_in_pairs_that_favour_nobody() {
    let mut run = Run::duel();
    run.wait(2 * SECOND);
    let places: Vec<_> = run.sky().planes.values().map(|plane| plane.body.centre(200).pixels()).collect();
    let [[x, y], twin] = places[..] else { panic!("{places:?}") };
    assert_eq!(twin, [512.0 - x, 768.0 - y]);
    assert!((y - 384.0).abs() + 22.0 < 136.0);
}

#[test]
fn a_freighter_is_cover_and_drops_its_cargo_toward_whoever_shot_it() {
    for shooter in [ANN, BO] {
        let mut run = Run::duel();
        run.park_plane(run.tuning().duel.freighter, 256, 384);
        for _ in 0..3 {
            run.fire_once(shooter);
            run.wait(12);
        }
        run.wait_until(|run| run.ship(shooter).gun.kind == ShotKind::Double);
        assert_eq!(run.ship(shooter.other()).lives, 3);
    }
}

#[test]
fn a_bomb_clears_the_rivals_shots_and_not_ones_own() {
    let mut run = Run::duel();
    run.give(ANN, PickupKind::Bomb);
    [ANN, BO].into_iter().for_each(|seat| run.fire_once(seat));
    run.wait(5);
    run.press(ANN, Controls::default().with_bomb(true));
    run.wait(1);
    assert_eq!(run.sky().shots.values().map(|shot| shot.seat).collect::<Vec<_>>(), [ANN]);
}

#[test]
fn after_45_seconds_the_walls_close_in_and_push_the_ships() {
    let mut run = Run::duel();
    run.hold(ANN, -1, 0, false);
    run.wait(45 * SECOND);
    assert_eq!(run.place(ANN)[0], 16.0);
    run.hold(ANN, 0, 0, false);
    run.wait_until(|run| run.now() == run.arena().closed_at);
    assert_eq!(run.place(ANN)[0], 256.0 - f32::from(run.arena().gap / 2) + 16.0);
}

#[test]
fn three_hits_win_a_round_and_the_next_starts_afresh() {
    let mut run = Run::duel();
    run.give(ANN, PickupKind::Shield);
    (0..3).for_each(|_| run.hit(BO));
    assert_eq!((run.sky().wins.clone(), run.arena().winner), (vec![1, 0], Some(ANN)));
    run.hold(ANN, 1, 0, true);
    run.wait_until(|run| run.sky().round == 2 && run.now() + 1 == run.arena().starts_at);
    assert_eq!((run.place(ANN), run.ship(ANN).shield, run.ship(BO).lives), ([256.0, 700.0], false, 3));
    run.wait(1);
    assert_eq!((run.place(ANN)[0], run.sky().shots.len()), (261.0, 1), "held keys carry over");
}

#[test]
fn two_rounds_win_the_match() {
    let mut run = Run::duel();
    [BO, ANN, ANN].into_iter().for_each(|loser| run.lose_round(&[loser]));
    assert_eq!(run.outcomes(), [(Outcome::Lost, 1), (Outcome::Won, 2)]);
}

#[test]
fn both_out_on_one_tick_is_a_drawn_round_and_five_rounds_are_the_most() {
    let mut run = Run::duel();
    (0..4).for_each(|_| run.lose_round(&[ANN, BO]));
    assert_eq!((run.sky().round, run.is_over()), (5, false));
    run.lose_round(&[ANN, BO]);
    assert_eq!(run.outcomes(), [(Outcome::Draw, 0); 2]);
}

#[test]
fn when_a_rounds_time_is_up_more_lives_win_it() {
    let mut run = Run::duel();
    run.hit(ANN);
    run.wait(run.tuning().duel.round_ticks);
    assert_eq!(run.sky().wins, [0, 1]);
}

#[test]
fn who_resigns_loses_even_when_ahead() {
    let mut run = Run::duel();
    run.lose_round(&[BO]);
    run.0.apply_event(ANN, Event::Resign).unwrap();
    assert_eq!(run.outcomes(), [(Outcome::Lost, 1), (Outcome::Won, 0)]);
}
