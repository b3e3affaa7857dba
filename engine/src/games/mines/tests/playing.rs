//! Each rule of play, and each bug of the original.

use heroboard_shared::Seat;
use heroboard_shared::api::{ErrorCode, Event, Outcome};

use super::*;
use crate::game::Viewer;

const LAYOUT: [&str; 3] = ["*...*", ".....", "....*"];

fn on(mode: Mode, layout: &[&str]) -> TestMatch {
    TestMatch::new(&custom(mode, json!({"layout": layout}), 1).unwrap())
}

fn solo() -> TestMatch {
    on(Mode::Solo, &LAYOUT)
}

fn outcome(game: &TestMatch) -> Option<Outcome> {
    game.result(0).map(|result| result.outcome)
}

#[test]
fn a_number_opens_alone() {
    let mut game = solo();
    click(&mut game, "open", [3, 1]);
    assert_eq!(rows(&mut game), ["#####", "###2#", "#####"]);
}

#[test]
fn a_zero_floods_at_once_and_does_not_creep_with_the_clock() {
    let mut game = solo();
    click(&mut game, "open", [0, 2]);
    assert_eq!(rows(&mut game), ["#101#", "1102#", "0001#"]);
    assert_eq!(rows(game.at(60_000)), ["#101#", "1102#", "0001#"]);
}

#[test]
fn a_flood_passes_through_a_question_mark_and_stops_at_a_flag() {
    let mut game = on(Mode::Solo, &["......*"]);
    click(&mut game, "question", [1, 0]);
    click(&mut game, "flag", [3, 0]);
    click(&mut game, "open", [0, 0]);
    assert_eq!(rows(&mut game), ["000F###"]);
}

#[test]
fn a_flag_blocks_opening_and_a_question_mark_does_not() {
    let mut game = solo();
    click(&mut game, "flag", [0, 0]);
    click(&mut game, "question", [1, 0]);
    click(&mut game, "open", [0, 0]);
    click(&mut game, "open", [1, 0]);
    assert_eq!(rows(&mut game)[0], "F1###");
}

#[test]
fn marks_are_set_not_toggled_and_return_to_none() {
    let mut game = solo();
    for (action, row, mines_left) in
        [("flag", "F####", 2), ("flag", "F####", 2), ("question", "?####", 3), ("clear", "#####", 3)]
    {
        click(&mut game, action, [0, 0]);
        assert_eq!((rows(&mut game)[0].as_str(), &game.view(0)["mines_left"]), (row, &json!(mines_left)));
    }
}

#[test]
fn the_counter_goes_below_zero() {
    let mut game = solo();
    (0..4).for_each(|x| click(&mut game, "flag", [x, 1]));
    assert_eq!(game.view(0)["mines_left"], -1);
}

#[test]
fn clicks_with_nothing_to_do_are_accepted_and_change_no_view() {
    let mut game = solo();
    click(&mut game, "open", [3, 1]);
    click(&mut game, "flag", [4, 0]);
    let before = game.view(0);
    for action in ["open", "chord", "flag", "question", "clear"] {
        click(&mut game, action, [3, 1]);
    }
    click(&mut game, "chord", [0, 0]);
    assert_eq!(game.view(0), before);
}

#[test]
fn the_far_edge_is_on_the_board_and_beyond_it_is_rejected() {
    let mut game = solo();
    for at in [[5, 0], [0, 3], [-1, 0], [0, -1], [i32::MAX, i32::MIN]] {
        assert_eq!(game.send(0, input("open", at)).unwrap_err().code, ErrorCode::OffBoard);
    }
    click(&mut game, "flag", [4, 2]);
    assert_eq!(rows(&mut game), ["#####", "#####", "####F"]);
}

#[test]
fn opening_every_safe_cell_wins_without_flags_and_flags_alone_do_not() {
    let mut game = solo();
    click(game.at(5000), "open", [0, 2]);
    click(game.at(5100), "open", [0, 2]);
    assert_eq!(outcome(&game), None);
    click(game.at(5800), "open", [4, 1]);
    assert_eq!(rows(&mut game), ["F101F", "11022", "0001F"]);
    let result = game.result(0).unwrap();
    assert_eq!((result.outcome, result.score), (Outcome::Won, 800));
    assert_eq!(json!(result.stats), json!({"three_bv": 2, "three_bv_per_s": 2.5, "clicks": 3}));

    let mut flagged = solo();
    [[0, 0], [4, 0], [4, 2]].into_iter().for_each(|mine| click(&mut flagged, "flag", mine));
    assert_eq!(outcome(&flagged), None);
}

#[test]
fn the_clock_runs_true_from_the_first_open_however_fast_the_clicks() {
    let mut game = solo();
    click(game.at(1000), "flag", [0, 0]);
    assert_eq!(game.view(0)["clock"]["started_at"], Value::Null);
    (2000..22_000).step_by(10).for_each(|ms| click(game.at(ms), "open", [0, 2]));
    click(game.at(22_000), "open", [4, 1]);
    let result = game.result(0).unwrap();
    assert_eq!((result.score, result.too_fast), (20_000, false));
}

#[test]
fn a_loss_shows_every_mine_and_takes_no_more_clicks() {
    let mut game = solo();
    click(&mut game, "flag", [4, 2]);
    click(&mut game, "question", [4, 0]);
    click(&mut game, "open", [0, 0]);
    assert_eq!(rows(&mut game), ["X###*", "#####", "####F"]);
    assert_eq!(outcome(&game), Some(Outcome::Lost));
    assert_eq!(game.send(0, input("open", [1, 1])).unwrap_err().code, ErrorCode::NotPlaying);
}

#[test]
fn a_chord_opens_the_other_neighbours_only_when_the_flags_match() {
    let mut game = solo();
    click(&mut game, "open", [3, 0]);
    click(&mut game, "flag", [4, 0]);
    click(&mut game, "flag", [4, 1]);
    click(&mut game, "chord", [3, 0]);
    assert_eq!(rows(&mut game), ["###1F", "####F", "#####"]);
    click(&mut game, "question", [4, 1]);
    click(&mut game, "chord", [3, 0]);
    assert_eq!(outcome(&game), Some(Outcome::Won));
}

#[test]
fn a_chord_on_a_wrong_flag_loses_and_shows_it() {
    let mut game = solo();
    click(&mut game, "open", [0, 2]);
    click(&mut game, "flag", [4, 1]);
    click(&mut game, "chord", [3, 0]);
    assert_eq!(rows(&mut game), ["*101X", "1102x", "0001*"]);
    assert_eq!(game.view(0)["summary"], json!({"three_bv": 2, "three_bv_done": 1, "clicks": 3}));
}

#[test]
fn in_a_race_a_mine_becomes_a_flag_and_freezes_the_board_for_ten_seconds() {
    let mut game = on(Mode::Versus, &LAYOUT);
    click(game.at(500), "open", [0, 0]);
    assert_eq!(rows(&mut game), ["F####", "#####", "#####"]);
    assert_eq!(game.at(10_499).send(0, input("open", [0, 2])).unwrap_err().code, ErrorCode::Frozen);
    click(game.at(10_500), "open", [0, 2]);
    assert_eq!(game.view(1)["progress"], json!([91, 0]));
    assert_eq!(game.view(1)["cells"], json!(["#####", "#####", "#####"]));
}

#[test]
fn the_start_cell_of_a_no_guess_board_comes_first() {
    let mut game = TestMatch::new(&setup(Mode::Solo, "beginner-noguess").deal(1.into()).unwrap());
    let [x, y]: [i32; 2] = serde_json::from_value(game.view(0)["start"].take()).unwrap();
    let elsewhere = [(x + 4) % 9, y];
    assert_eq!(game.send(0, input("open", elsewhere)).unwrap_err().code, ErrorCode::StartFirst);
    click(&mut game, "question", elsewhere);
    click(&mut game, "open", [x, y]);
    assert_eq!(rows(&mut game)[y as usize].as_bytes()[x as usize], b'0');
    click(&mut game, "open", elsewhere);
}

#[test]
fn boards_that_differ_only_in_hidden_cells_look_the_same_until_the_end() {
    for mode in [Mode::Solo, Mode::Versus] {
        let [mut one, mut other] = ["..*.*...", "..*..*.."].map(|row| on(mode, &[row]));
        for game in [&mut one, &mut other] {
            click(game, "open", [0, 0]);
            click(game, "flag", [4, 0]);
        }
        for viewer in [Viewer::Seat(Seat(0)), Viewer::Spectator] {
            assert_eq!(one.seen_by(viewer), other.seen_by(viewer));
        }
        [&mut one, &mut other]
            .map(|game| game.0.apply_event(Seat(0), Event::Resign))
            .into_iter()
            .for_each(Result::unwrap);
        assert_eq!([rows(&mut one), rows(&mut other)], [["01*#F###"], ["01*#x*##"]]);
    }
}
