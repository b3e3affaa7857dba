//! Each rule of play, and each bug of the original.

use heroboard_shared::Seat;
use heroboard_shared::api::{ErrorCode, Event, Outcome};

use super::*;
use crate::game::Viewer;

const LAYOUT: [&str; 3] = ["*...*", ".....", "....*"];

fn on(mode: Mode, layout: &[&str]) -> Table {
    Table::new(&custom(mode, json!({"layout": layout}), 1).unwrap())
}

fn solo() -> Table {
    on(Mode::Solo, &LAYOUT)
}

fn outcome(table: &Table) -> Option<Outcome> {
    table.result(0).map(|result| result.outcome)
}

#[test]
fn a_number_opens_alone() {
    let mut table = solo();
    click(&mut table, "open", [3, 1]);
    assert_eq!(rows(&mut table), ["#####", "###2#", "#####"]);
}

#[test]
fn a_zero_floods_at_once_and_does_not_creep_with_the_clock() {
    let mut table = solo();
    click(&mut table, "open", [0, 2]);
    assert_eq!(rows(&mut table), ["#101#", "1102#", "0001#"]);
    assert_eq!(rows(table.at(60_000)), ["#101#", "1102#", "0001#"]);
}

#[test]
fn a_flood_passes_through_a_question_mark_and_stops_at_a_flag() {
    let mut table = on(Mode::Solo, &["......*"]);
    click(&mut table, "question", [1, 0]);
    click(&mut table, "flag", [3, 0]);
    click(&mut table, "open", [0, 0]);
    assert_eq!(rows(&mut table), ["000F###"]);
}

#[test]
fn a_flag_blocks_opening_and_a_question_mark_does_not() {
    let mut table = solo();
    click(&mut table, "flag", [0, 0]);
    click(&mut table, "question", [1, 0]);
    click(&mut table, "open", [0, 0]);
    click(&mut table, "open", [1, 0]);
    assert_eq!(rows(&mut table)[0], "F1###");
}

#[test]
fn marks_are_set_not_toggled_and_return_to_none() {
    let mut table = solo();
    for (action, row, mines_left) in
        [("flag", "F####", 2), ("flag", "F####", 2), ("question", "?####", 3), ("clear", "#####", 3)]
    {
        click(&mut table, action, [0, 0]);
        assert_eq!((rows(&mut table)[0].as_str(), &table.view(0)["mines_left"]), (row, &json!(mines_left)));
    }
}

#[test]
fn the_counter_goes_below_zero() {
    let mut table = solo();
    (0..4).for_each(|x| click(&mut table, "flag", [x, 1]));
    assert_eq!(table.view(0)["mines_left"], -1);
}

#[test]
fn clicks_with_nothing_to_do_are_accepted_and_change_no_view() {
    let mut table = solo();
    click(&mut table, "open", [3, 1]);
    click(&mut table, "flag", [4, 0]);
    let before = table.view(0);
    for action in ["open", "chord", "flag", "question", "clear"] {
        click(&mut table, action, [3, 1]);
    }
    click(&mut table, "chord", [0, 0]);
    assert_eq!(table.view(0), before);
}

#[test]
fn the_far_edge_is_on_the_board_and_beyond_it_is_rejected() {
    let mut table = solo();
    for at in [[5, 0], [0, 3], [-1, 0], [0, -1], [i32::MAX, i32::MIN]] {
        assert_eq!(table.send(0, input("open", at)).unwrap_err().code, ErrorCode::OffBoard);
    }
    click(&mut table, "flag", [4, 2]);
    assert_eq!(rows(&mut table), ["#####", "#####", "####F"]);
}

#[test]
fn opening_every_safe_cell_wins_without_flags_and_flags_alone_do_not() {
    let mut table = solo();
    click(table.at(5000), "open", [0, 2]);
    click(table.at(5100), "open", [0, 2]);
    assert_eq!(outcome(&table), None);
    click(table.at(5800), "open", [4, 1]);
    assert_eq!(rows(&mut table), ["F101F", "11022", "0001F"]);
    let result = table.result(0).unwrap();
    assert_eq!((result.outcome, result.score), (Outcome::Won, 800));
    assert_eq!(json!(result.stats), json!({"three_bv": 2, "three_bv_per_s": 2.5, "clicks": 3}));

    let mut flagged = solo();
    [[0, 0], [4, 0], [4, 2]].into_iter().for_each(|mine| click(&mut flagged, "flag", mine));
    assert_eq!(outcome(&flagged), None);
}

#[test]
fn the_clock_runs_true_from_the_first_open_however_fast_the_clicks() {
    let mut table = solo();
    click(table.at(1000), "flag", [0, 0]);
    assert_eq!(table.view(0)["clock"]["started_at"], Value::Null);
    (2000..22_000).step_by(10).for_each(|ms| click(table.at(ms), "open", [0, 2]));
    click(table.at(22_000), "open", [4, 1]);
    let result = table.result(0).unwrap();
    assert_eq!((result.score, result.too_fast), (20_000, false));
}

#[test]
fn a_loss_shows_every_mine_and_takes_no_more_clicks() {
    let mut table = solo();
    click(&mut table, "flag", [4, 2]);
    click(&mut table, "question", [4, 0]);
    click(&mut table, "open", [0, 0]);
    assert_eq!(rows(&mut table), ["X###*", "#####", "####F"]);
    assert_eq!(outcome(&table), Some(Outcome::Lost));
    assert_eq!(table.send(0, input("open", [1, 1])).unwrap_err().code, ErrorCode::NotPlaying);
}

#[test]
fn a_chord_opens_the_other_neighbours_only_when_the_flags_match() {
    let mut table = solo();
    click(&mut table, "open", [3, 0]);
    click(&mut table, "flag", [4, 0]);
    click(&mut table, "flag", [4, 1]);
    click(&mut table, "chord", [3, 0]);
    assert_eq!(rows(&mut table), ["###1F", "####F", "#####"]);
    click(&mut table, "question", [4, 1]);
    click(&mut table, "chord", [3, 0]);
    assert_eq!(outcome(&table), Some(Outcome::Won));
}

#[test]
fn a_chord_on_a_wrong_flag_loses_and_shows_it() {
    let mut table = solo();
    click(&mut table, "open", [0, 2]);
    click(&mut table, "flag", [4, 1]);
    click(&mut table, "chord", [3, 0]);
    assert_eq!(rows(&mut table), ["*101X", "1102x", "0001*"]);
    assert_eq!(table.view(0)["summary"], json!({"three_bv": 2, "three_bv_done": 1, "clicks": 3}));
}

#[test]
fn in_a_race_a_mine_becomes_a_flag_and_freezes_the_board_for_ten_seconds() {
    let mut table = on(Mode::Versus, &LAYOUT);
    click(table.at(500), "open", [0, 0]);
    assert_eq!(rows(&mut table), ["F####", "#####", "#####"]);
    assert_eq!(table.at(10_499).send(0, input("open", [0, 2])).unwrap_err().code, ErrorCode::Frozen);
    click(table.at(10_500), "open", [0, 2]);
    assert_eq!(table.view(1)["progress"], json!([91, 0]));
    assert_eq!(table.view(1)["cells"], json!(["#####", "#####", "#####"]));
}

#[test]
fn the_start_cell_of_a_no_guess_board_comes_first() {
    let mut table = Table::new(&setup(Mode::Solo, "beginner-noguess").deal(1.into()).unwrap());
    let [x, y]: [i32; 2] = serde_json::from_value(table.view(0)["start"].take()).unwrap();
    let elsewhere = [(x + 4) % 9, y];
    assert_eq!(table.send(0, input("open", elsewhere)).unwrap_err().code, ErrorCode::StartFirst);
    click(&mut table, "question", elsewhere);
    click(&mut table, "open", [x, y]);
    assert_eq!(rows(&mut table)[y as usize].as_bytes()[x as usize], b'0');
    click(&mut table, "open", elsewhere);
}

#[test]
fn boards_that_differ_only_in_hidden_cells_look_the_same_until_the_end() {
    for mode in [Mode::Solo, Mode::Versus] {
        let [mut one, mut other] = ["..*.*...", "..*..*.."].map(|row| on(mode, &[row]));
        for table in [&mut one, &mut other] {
            click(table, "open", [0, 0]);
            click(table, "flag", [4, 0]);
        }
        for viewer in [Viewer::Seat(Seat(0)), Viewer::Spectator] {
            assert_eq!(one.seen_by(viewer), other.seen_by(viewer));
        }
        [&mut one, &mut other]
            .map(|table| table.0.happen(Seat(0), Event::Resign))
            .into_iter()
            .for_each(Result::unwrap);
        assert_eq!([rows(&mut one), rows(&mut other)], [["01*#F###"], ["01*#x*##"]]);
    }
}
