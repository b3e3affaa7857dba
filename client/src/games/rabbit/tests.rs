//! Rabbit Escape by mouse, finger and keys.

use egui::PointerButton::Primary;
use egui::{Key, Pos2, Rect, Vec2, pos2, vec2};
use heroboard_shared::games::rabbit::{Point, Solution, Turn};
use serde_json::{Value, json};

use super::GAME;
use super::bunny::Mood;
use super::meadow::{self, EXTENT, Meadow};
use super::position::Position;
use crate::race::harness::{DESKTOP, PHONE, PuzzleHarness, click, key, tap};

fn stones() -> Vec<String> {
    (0..9).map(|y| if y == 1 { ".#......." } else { "........." }.to_owned()).collect()
}

fn view() -> Value {
    json!({"stones": stones(), "rabbit": [4, 4], "moves": 0, "state": "loose", "par": 2, "escapes": 0})
}

fn solution() -> Solution {
    let turns = [([2, 4], [5, 4]), ([6, 4], [4, 4]), ([5, 4], [4, 4])];
    Solution { stones: stones(), turns: turns.map(|(stone, rabbit)| Turn { stone, rabbit }).into() }
}

fn lost() -> Value {
    let mut view = view();
    let changes = json!({"status": "failed", "state": "escaped", "moves": 5, "solution": solution()});
    view.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    view
}

fn stone([x, y]: Point) -> Value {
    json!({"action": "stone", "x": x, "y": y})
}

fn centre(harness: &PuzzleHarness, at: Point) -> Pos2 {
    let board = harness.rect("board");
    Meadow::within(Rect::from_center_size(board.center(), EXTENT * board.width() / 9.0)).centre(at)
}

#[test]
fn a_hexagon_reaches_to_its_corners_and_odd_rows_are_shifted_right() {
    let meadow = Meadow::within(Rect::from_min_size(Pos2::ZERO, Vec2::splat(500.0)));
    for at in meadow::cells() {
        assert!(meadow.hexagon(at, 0.98).into_iter().all(|corner| meadow.cell_at(corner) == Some(at)));
    }
    assert!((meadow.centre([0, 1]).x - meadow.centre([0, 0]).x - meadow.cell_width / 2.0).abs() < 0.01);
    assert_eq!(meadow.cell_at(pos2(250.0, 2.0)), None);
}

#[test]
fn stones_go_out_at_once_but_not_onto_a_stone_or_the_rabbit() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, view());
    let cells = [[4, 4], [1, 1], [8, 7], [8, 7], [0, 8]];
    harness.frame(cells.map(|at| click(centre(&harness, at), Primary)).concat());
    assert_eq!(harness.sent(), [stone([8, 7]), stone([0, 8])]);
}

#[test]
fn a_tap_and_a_key_each_place_one_stone() {
    let mut phone = PuzzleHarness::new(&GAME, PHONE, view());
    phone.frame(tap(centre(&phone, [8, 1])));
    assert_eq!(phone.sent(), [stone([8, 1])]);

    let mut desktop = PuzzleHarness::new(&GAME, DESKTOP, view());
    desktop.frame([Key::ArrowUp, Key::ArrowUp, Key::ArrowLeft, Key::B, Key::Space].map(key).concat());
    assert_eq!(desktop.sent(), [stone([3, 3])]);
}

#[test]
fn after_a_loss_the_line_is_stepped_through_and_no_click_is_sent() {
    let mut race = lost();
    (race["progress"], race["boards"]) = (json!([0, 100]), json!([lost(), lost()]));
    for view in [lost(), race] {
        let mut harness = PuzzleHarness::new(&GAME, DESKTOP, view);
        harness.frame(click(centre(&harness, [2, 2]), Primary));
        let mut hops = Vec::new();
        for button in ["Solution", "Next stone", "Next stone", "Previous stone", "Back to my game"] {
            harness.frame(click(harness.rect(button).center(), Primary));
            harness.frame([]);
            hops.extend(harness.value("Moves"));
        }
        for pressed in [Key::B, Key::ArrowLeft, Key::ArrowRight, Key::B] {
            harness.frame(key(pressed));
            harness.frame([]);
            hops.extend(harness.value("Moves"));
        }
        assert_eq!(hops, ["0", "1", "2", "1", "5", "0", "0", "1", "5"]);
        assert!(harness.sent().is_empty());
    }
}

#[test]
fn a_pinch_places_no_stone() {
    for rest_s in [0.0, 0.45] {
        let mut harness = PuzzleHarness::new(&GAME, PHONE, view());
        harness.pinch(
            [([2, 2], -10.0), ([6, 6], 10.0)].map(|(at, by)| (centre(&harness, at), vec2(0.0, by))),
            rest_s,
        );
        assert!(harness.sent().is_empty());
    }
}

#[test]
fn typing_a_name_neither_opens_nor_steps_the_line() {
    for (opened, moves) in [(false, "5"), (true, "0")] {
        let mut harness = PuzzleHarness::new(&GAME, DESKTOP, lost());
        harness.frame(key(Key::B).into_iter().filter(|_| opened));
        harness.seated().typed = Some(String::new());
        for letter in [Key::B, Key::O, Key::D, Key::D, Key::ArrowRight] {
            harness.frame(key(letter));
            harness.frame([]);
            assert_eq!(harness.value("Moves").unwrap(), moves);
        }
    }
}

#[test]
fn the_line_starts_from_the_deal_and_ends_with_the_catch() {
    let (start, end) = (Position::after(&solution(), 0), Position::after(&solution(), 99));
    assert_eq!((start.stones, start.rabbit, start.next), (vec![[1, 1]], [4, 4], Some([2, 4])));
    assert_eq!((end.line, end.mood, end.next), (vec![[2, 4], [6, 4], [5, 4]], Mood::Sad, None));
}

#[test]
fn frames_are_asked_for_only_while_something_moves() {
    for reduced_motion in [false, true] {
        let mut harness = PuzzleHarness::new(&GAME, DESKTOP, view());
        harness.seated().settings.reduced_motion = reduced_motion;
        harness.frame(click(centre(&harness, [2, 2]), Primary));
        (0..4).for_each(|_| harness.frame([]));
        assert_eq!(harness.next_frame_in() == 0.0, !reduced_motion);
        harness.seated().now = 1.0;
        (0..4).for_each(|_| harness.frame([]));
        assert!(harness.next_frame_in() > 0.0);
    }
}
