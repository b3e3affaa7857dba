//! Each rule, as a client meets it.

use heroboard_shared::api::{ErrorCode, Outcome};

use super::*;
use crate::test_match::seconds_of_bots;

fn hint() -> Value {
    json!({ "action": "hint" })
}

/// Linking the 3s leaves the 1s and 2s crossed.
fn one_link_from_a_dead_end(mode: Mode) -> TestMatch {
    custom(mode, json!({ "layout": [[1, 2, 3], [2, 1, 3]] }))
}

#[test]
fn two_of_a_kind_vanish_along_a_line_or_round_one_or_two_corners() {
    for (layout, b, path) in [
        (json!([[1, 1], [2, 2]]), [1, 0], json!([[0, 0], [1, 0]])),
        (json!([[1, 0, 1], [2, 2, 0]]), [2, 0], json!([[0, 0], [2, 0]])),
        (json!([[1, 0, 0], [2, 2, 1]]), [2, 1], json!([[0, 0], [2, 0], [2, 1]])),
        (json!([[1, 0, 2], [2, 0, 1]]), [2, 1], json!([[0, 0], [1, 0], [1, 1], [2, 1]])),
    ] {
        let mut game = solo(layout);
        game.send(0, link([0, 0], b)).unwrap();
        assert_eq!(game.view(0)["path"], path);
        assert!(board(&mut game, 0).tiles().map(|(_, face)| face).eq([2, 2]));
    }
}

#[test]
fn a_path_may_run_outside_each_side_of_the_board() {
    let layout =
        json!([[0, 1, 5, 1, 0], [2, 6, 6, 7, 3], [8, 7, 9, 9, 8], [2, 10, 10, 11, 3], [0, 4, 5, 4, 11]]);
    for path in [
        [[1, 0], [1, -1], [3, -1], [3, 0]],
        [[0, 1], [-1, 1], [-1, 3], [0, 3]],
        [[4, 1], [5, 1], [5, 3], [4, 3]],
        [[1, 4], [1, 5], [3, 5], [3, 4]],
    ] {
        let mut game = solo(layout.clone());
        game.send(0, link(path[0], path[3])).unwrap();
        assert_eq!(game.view(0)["path"], json!(path));
    }
}

#[test]
fn an_illegal_link_is_rejected_with_its_cause_and_changes_nothing() {
    let mut game = solo(json!([[1, 2, 3, 0], [2, 1, 3, 0]]));
    let before = game.view(0);
    for (a, b, cause) in [
        ([0, 0], [1, 1], "at most two corners"),
        ([0, 0], [1, 0], "different faces"),
        ([0, 0], [0, 0], "itself"),
        ([3, 0], [3, 1], "no tile at (3, 0)"),
        ([0, 0], [-1, 0], "(-1, 0) is off the board"),
        ([4, 0], [0, 0], "(4, 0) is off the board"),
        ([0, 0], [i32::MIN, i32::MAX], "off the board"),
    ] {
        let message = game.send(0, link(a, b)).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
        assert_eq!(game.view(0), before);
    }
}

#[test]
fn an_empty_board_wins_and_scores_its_milliseconds() {
    let mut game = solo(json!([[1, 1, 2, 2]]));
    game.at(700).send(0, link([0, 0], [1, 0])).unwrap();
    assert!(game.result(0).is_none());
    game.at(1234).send(0, link([3, 0], [2, 0])).unwrap();
    let result = game.result(0).unwrap();
    assert_eq!((result.outcome, result.score), (Outcome::Won, 1234));
    assert_eq!(json!(result.stats), json!({ "links": 2, "hints": 0, "reshuffles": 0 }));
}

#[test]
fn tiles_fall_only_under_gravity() {
    let layout = json!([[1, 1], [2, 3], [2, 3], [4, 4]]);
    for (gravity, after) in
        [(false, [[1, 1], [0, 3], [0, 3], [4, 4]]), (true, [[0, 1], [0, 3], [1, 3], [4, 4]])]
    {
        let mut game = custom(Mode::Solo, json!({ "layout": layout, "gravity": gravity }));
        game.send(0, link([0, 1], [0, 2])).unwrap();
        assert_eq!(game.view(0)["tiles"], json!(after));
    }
}

#[test]
fn under_gravity_a_custom_layout_starts_settled() {
    let mut game = custom(Mode::Solo, json!({ "layout": [[1, 0], [0, 1]], "gravity": true }));
    assert_eq!(game.view(0)["tiles"], json!([[0, 0], [1, 1]]));
}

#[test]
fn a_hint_shows_a_legal_pair_until_the_next_link_and_adds_ten_seconds_once() {
    let mut game = solo(json!([[1, 2, 2, 1]]));
    assert_eq!(game.view(0)["hint"], Value::Null);
    game.send(0, hint()).unwrap();
    game.send(0, hint()).unwrap();
    assert_eq!(game.view(0)["hint"], json!([[0, 0], [3, 0]]));
    game.send(0, link([0, 0], [3, 0])).unwrap();
    assert_eq!(game.view(0)["hint"], Value::Null);
    game.at(500).send(0, link([1, 0], [2, 0])).unwrap();
    assert_eq!(game.result(0).unwrap().score, 10_500);
}

#[test]
fn a_hint_passes_over_a_pair_that_leads_into_a_dead_end() {
    // Linking the two 1s at the top would leave the others crossed with the 2s.
    let mut game = solo(json!([[1, 1, 0], [0, 1, 2], [0, 2, 1]]));
    game.send(0, hint()).unwrap();
    assert_ne!(game.view(0)["hint"], json!([[0, 0], [1, 0]]));
    for _ in 0..3 {
        game.send(0, hint()).unwrap();
        let [a, b] = serde_json::from_value(game.view(0)["hint"].take()).unwrap();
        game.send(0, link(a, b)).unwrap();
    }
    assert_eq!(game.result(0).unwrap().stats["reshuffles"], 0.into());
}

#[test]
fn a_dead_end_is_noticed_and_reshuffled_for_ten_seconds() {
    let mut game = one_link_from_a_dead_end(Mode::Solo);
    game.send(0, link([2, 0], [2, 1])).unwrap();
    assert_eq!(game.view(0)["reshuffles"], 1);
    for _ in 0..2 {
        let [a, b] = board(&mut game, 0).pairs().next().unwrap();
        game.at(900).send(0, link(a, b)).unwrap();
    }
    assert_eq!(game.result(0).unwrap().score, 10_900);
}

#[test]
fn a_custom_layout_that_starts_dead_is_reshuffled_for_free_and_alike_for_both() {
    let mut game = custom(Mode::Versus, json!({ "layout": [[1, 2], [2, 1]] }));
    let view = game.view(0);
    assert_eq!((&view["reshuffles"], &view["frozen_until"]), (&json!(1), &Value::Null));
    assert_eq!(view["tiles"], game.view(1)["tiles"]);
    assert!(board(&mut game, 0).pairs().next().is_some());
}

#[test]
fn in_a_race_a_hint_or_a_reshuffle_freezes_that_board_for_three_seconds() {
    for help in [hint(), link([2, 0], [2, 1])] {
        let mut game = one_link_from_a_dead_end(Mode::Versus);
        game.at(1000).send(0, help.clone()).unwrap();
        let [a, b] = board(&mut game, 0).pairs().next().unwrap();
        assert_eq!(game.at(3999).send(0, link(a, b)).unwrap_err().code, ErrorCode::Frozen);
        game.send(1, help).unwrap();
        game.at(4000).send(0, link(a, b)).unwrap();
        assert_eq!(game.view(0)["clock"]["penalty_ms"], 0);
    }
}

#[test]
fn progress_in_a_race_counts_removed_tiles() {
    let mut game = custom(Mode::Versus, json!({ "layout": [[1, 1, 2, 2, 3, 3, 4, 4]] }));
    game.send(1, link([0, 0], [1, 0])).unwrap();
    assert_eq!(game.view(0)["progress"], json!([0, 25]));
    assert_eq!(board(&mut game, 0).tiles().count(), 8);
}

#[test]
fn bots_clear_the_board_at_a_human_pace_and_the_stronger_sooner() {
    let [easy, normal, hard] = seconds_of_bots(&setup(Mode::Versus, "normal"));
    assert!(72 < hard && hard < normal && normal < easy && easy < 480, "{easy}, {normal}, {hard}");
}
