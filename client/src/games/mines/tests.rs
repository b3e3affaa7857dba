//! Minesweeper by mouse, finger and keys, and through it the screen that all puzzles share.

use egui::PointerButton::{Middle, Primary, Secondary};
use egui::TouchPhase::{End, Move, Start};
use egui::{Key, Pos2, Rect, Vec2, vec2};
use heroboard_shared::games::mines::{Action, Click, MinesView};
use serde_json::{Value, json};

use super::GAME;
use super::clicks::Expected;
use crate::race::harness::{DESKTOP, PHONE, PuzzleHarness, click, finger, key, mouse, tap};

fn view() -> Value {
    json!({"cells": ["F1###", "#####", "#####"], "mines_left": 2})
}

fn expert() -> Value {
    json!({"cells": vec!["#".repeat(30); 16], "mines_left": 99})
}

fn input(action: &str, [x, y]: [u8; 2]) -> Value {
    json!({"action": action, "x": x, "y": y})
}

#[test]
fn a_cell_opens_where_the_button_is_let_go_and_the_face_frets_until_then() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, view());
    harness.frame([mouse(harness.cell(5, [2, 2]), Primary, true)]);
    assert_eq!((harness.sent(), harness.value("face").unwrap()), (vec![], "Anxious".into()));
    harness.frame([mouse(harness.cell(5, [4, 2]), Primary, false)]);
    assert_eq!(
        (harness.sent(), harness.value("face").unwrap()),
        (vec![input("open", [4, 2])], "Happy".into())
    );
    harness.frame([
        mouse(harness.cell(5, [2, 2]), Primary, true),
        mouse(harness.cell(5, [5, 2]), Primary, false),
    ]);
    assert!(harness.sent().is_empty(), "letting go beyond the far edge takes a click back");
}

#[test]
fn every_click_of_one_frame_is_sent_at_once_and_in_order() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, expert());
    let cells: Vec<[u8; 2]> = (0..30).map(|x| [x, x % 16]).collect();
    harness.frame(cells.iter().flat_map(|cell| click(harness.cell(30, *cell), Primary)).collect::<Vec<_>>());
    assert_eq!(harness.sent(), cells.into_iter().map(|cell| input("open", cell)).collect::<Vec<_>>());
}

#[test]
fn marks_cycle_and_are_counted_before_the_server_answers() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, view());
    let right_click = click(harness.cell(5, [3, 1]), Secondary);
    harness.frame(right_click.clone());
    assert_eq!(harness.value("Mines").unwrap(), "1");
    harness.frame([right_click.clone(), right_click.clone()].concat());
    harness.seated().settings.question_marks = false;
    harness.frame([right_click.clone(), right_click.clone(), right_click].concat());
    assert_eq!(
        harness.sent(),
        ["flag", "question", "clear", "flag", "clear", "flag"].map(|mark| input(mark, [3, 1]))
    );
    harness.answer(6, json!({"cells": ["F1###"], "mines_left": -1}));
    assert_eq!(harness.value("Mines").unwrap(), "-1");
}

#[test]
fn a_chord_is_a_click_on_a_number_or_the_middle_button_or_both_buttons() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, view());
    let (number, closed) = (harness.cell(5, [1, 0]), harness.cell(5, [4, 2]));
    harness.frame([click(number, Primary), click(number, Middle)].concat());
    for (first, second) in [(Primary, Secondary), (Secondary, Primary)] {
        harness.frame([mouse(number, first, true), mouse(number, second, true)]);
        harness.frame([mouse(number, second, false), mouse(closed, first, false)]);
    }
    assert_eq!(harness.sent(), vec![input("chord", [1, 0]); 4]);
}

#[test]
fn a_flag_and_a_chord_can_share_one_press_of_the_right_button() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, view());
    let number = harness.cell(5, [1, 0]);
    harness.frame([mouse(harness.cell(5, [2, 1]), Secondary, true), mouse(number, Primary, true)]);
    harness.frame([mouse(number, Secondary, false), mouse(number, Primary, false)]);
    assert_eq!(harness.sent(), [input("flag", [2, 1]), input("chord", [1, 0])]);
}

#[test]
fn cells_stay_pressed_while_their_answer_is_on_its_way() {
    let view: MinesView = serde_json::from_value(view()).unwrap();
    let pressed = |clicks: &[(Action, i32, i32)]| {
        let clicks: Vec<Click> = clicks.iter().map(|&(action, x, y)| Click { action, x, y }).collect();
        let pressed = Expected::new(&view, clicks.iter()).pressed;
        (0..pressed.len()).filter(|cell| pressed[*cell]).collect::<Vec<_>>()
    };
    assert_eq!(pressed(&[(Action::Open, 4, 2), (Action::Open, 0, 0)]), [14]);
    assert_eq!(pressed(&[(Action::Chord, 1, 0)]), [2, 5, 6, 7]);
    assert_eq!(pressed(&[(Action::Flag, 2, 0), (Action::Chord, 1, 0)]), [0; 0]);
}

#[test]
fn the_face_deals_again() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, view());
    click(harness.rect("face").center(), Primary).into_iter().for_each(|event| harness.frame([event]));
    assert_eq!(harness.sent(), [json!({"type": "restart"})]);
}

#[test]
fn a_phone_turns_a_wide_board_and_a_tap_opens_once() {
    let mut harness = PuzzleHarness::new(&GAME, PHONE, expert());
    assert!(harness.rect("board").width() >= 16.0 * 23.0 && harness.rect("board").width() <= PHONE.x);
    harness.frame(tap(harness.cell(30, [29, 3])));
    assert_eq!(harness.sent(), [input("open", [29, 3])]);
}

#[test]
fn a_hold_flags_and_the_switch_makes_a_tap_do_so() {
    let mut harness = PuzzleHarness::new(&GAME, PHONE, view());
    let at = harness.cell(5, [2, 2]);
    harness.frame([finger(1, Start, at)]);
    harness.seated().now = 0.4;
    harness.frame([]);
    assert_eq!(harness.sent(), [input("flag", [2, 2])]);
    harness.frame([finger(1, End, at)]);
    tap(harness.rect("Tap to flag").center()).into_iter().for_each(|event| harness.frame([event]));
    harness.frame([tap(harness.cell(5, [3, 2])), tap(harness.cell(5, [1, 0]))].concat());
    assert_eq!(harness.sent(), [input("flag", [3, 2]), input("chord", [1, 0])]);
}

#[test]
fn the_flag_switch_is_far_from_the_face_and_neither_moves_for_a_mouse() {
    let mut harness = PuzzleHarness::new(&GAME, PHONE, expert());
    let places = |harness: &PuzzleHarness| ["face", "Tap to flag"].map(|name| harness.rect(name));
    let [face, switch] = places(&harness);
    assert!(switch.left() - face.right() > 60.0);
    harness.seated().touch = false;
    harness.frame([]);
    assert_eq!(places(&harness), [face, switch]);
}

#[test]
fn pinching_and_dragging_move_the_board_and_open_nothing() {
    let mut harness = PuzzleHarness::new(&GAME, PHONE, expert());
    let (fitted, middle) = (harness.rect("board"), harness.rect("board").center());
    let [near, far] = [vec2(0.0, 50.0), vec2(0.0, 100.0)];
    harness.frame([finger(1, Start, middle - near), finger(2, Start, middle + near)]);
    harness.frame([
        finger(1, Move, middle - far),
        finger(2, Move, middle + far),
        finger(2, End, middle + far),
    ]);
    assert!((1.9..2.2).contains(&(harness.rect("board").width() / fitted.width())));
    harness.frame([finger(1, Move, middle + vec2(900.0, 900.0)), finger(1, End, middle)]);
    assert!(harness.rect("board").min.distance(fitted.min) < 10.0, "it stops at its corner");
    harness.frame(tap(harness.cell(30, [1, 2])));
    assert_eq!(harness.sent(), [input("open", [1, 2])]);
}

#[test]
fn a_pinch_makes_no_move_however_small_or_slow_it_is() {
    for (tap_to_flag, step, rest_s) in
        [(false, 10.0, 0.0), (false, 0.0, 0.0), (false, 60.0, 0.45), (true, 10.0, 0.45)]
    {
        let mut harness = PuzzleHarness::new(&GAME, PHONE, expert());
        harness.seated().settings.tap_to_flag.set(tap_to_flag);
        let (upper, step) = (harness.cell(30, [10, 8]), vec2(0.0, step));
        for other in [harness.cell(30, [20, 8]), harness.rect("Time").center()] {
            harness.pinch([(upper, -step), (other, step)], rest_s);
        }
        harness.pinch([(harness.rect("Tap to flag").center(), Vec2::ZERO), (upper, step)], rest_s);
        assert_eq!((harness.sent(), harness.seated().settings.tap_to_flag.get()), (vec![], tap_to_flag));
    }
}

#[test]
fn a_hold_opens_only_if_the_finger_is_lifted_where_it_rested() {
    for (tap_to_flag, cell, action) in [(true, [2, 2], "open"), (false, [1, 0], "chord")] {
        let mut harness = PuzzleHarness::new(&GAME, PHONE, view());
        harness.seated().settings.tap_to_flag.set(tap_to_flag);
        let at = harness.cell(5, cell);
        for (end, sent) in [(at + vec2(30.0, 0.0), vec![]), (at, vec![input(action, cell)])] {
            harness.frame([finger(1, Start, at)]);
            harness.seated().now += 0.45;
            harness.frame([]);
            harness.frame([finger(1, Move, end), finger(1, End, end)]);
            assert_eq!(harness.sent(), sent);
        }
    }
}

#[test]
fn a_tap_that_just_misses_the_board_presses_no_button() {
    let mut harness = PuzzleHarness::new(&GAME, PHONE, expert());
    let board = harness.rect("board");
    for button in ["face", "Tap to flag", "Zoom in"].map(|name| harness.rect(name)) {
        for above in [4.0, 8.0, 12.0] {
            harness.tap_slowly(Pos2::new(button.center().x, board.top() - above));
            assert_eq!((harness.sent(), harness.rect("board")), (vec![], board));
            assert!(!harness.seated().settings.tap_to_flag.get());
        }
    }
    harness.tap_slowly(harness.rect("face").center());
    assert_eq!(harness.sent(), [json!({"type": "restart"})]);
}

#[test]
fn the_flag_switch_and_the_zoom_outlast_the_screen() {
    let mut harness = PuzzleHarness::new(&GAME, PHONE, expert());
    let fitted = harness.rect("board");
    ["Tap to flag", "Zoom in"]
        .into_iter()
        .for_each(|button| harness.tap_slowly(harness.rect(button).center()));
    let (switch, zoomed) = (harness.rect("Tap to flag"), harness.rect("board"));
    assert!(zoomed.width() > 1.5 * fitted.width());
    harness.reopen(&GAME, expert());
    assert_eq!((harness.rect("Tap to flag"), harness.rect("board")), (switch, zoomed));
    harness.frame(tap(harness.cell(30, [15, 8])));
    assert_eq!(harness.sent(), [input("flag", [15, 8])]);

    harness.tap_slowly(harness.rect("Zoom out").center());
    harness.reopen(&GAME, expert());
    assert_eq!(harness.rect("board"), fitted);
}

#[test]
fn no_zoom_or_drag_hides_the_start_mark() {
    for start in [[0, 0], [29, 15], [29, 0]] {
        let mut view = expert();
        view["start"] = json!(start);
        let mut harness = PuzzleHarness::new(&GAME, PHONE, view.clone());
        harness.tap_slowly(harness.rect("Zoom in").center());
        assert!(harness.rect("board").height() > PHONE.y);
        let middle = (PHONE / 2.0).to_pos2();
        for step in [0.0, 900.0, -900.0] {
            let end = middle + Vec2::splat(step);
            harness.pinch([(middle, end - middle), (middle + vec2(50.0, 0.0), end - middle)], 0.0);
            harness.frame(tap(harness.cell(30, start)));
            assert_eq!(harness.sent(), [input("open", start)]);
            harness.answer(u64::MAX, view.clone());
        }
    }
}

#[test]
fn the_clock_and_the_board_fit_under_the_bar_of_a_small_phone() {
    let mut race = expert();
    race["progress"] = json!([10, 45]);
    for size in [vec2(320.0, 518.0), vec2(640.0, 270.0), vec2(844.0, 290.0)] {
        let screen = Rect::from_min_size(Pos2::ZERO, size);
        for (view, part) in
            [(expert(), "board"), (race.clone(), "board"), (json!({"progress": [10, 45]}), "progress 1")]
        {
            let harness = PuzzleHarness::new(&GAME, size, view);
            assert!(screen.contains_rect(harness.rect("Time").union(harness.rect(part))), "{part} at {size}");
        }
    }
}

#[test]
fn keys_play_from_the_start_cell_and_stay_on_the_board() {
    let mut harness = PuzzleHarness::new(
        &GAME,
        DESKTOP,
        json!({"cells": ["###", "###"], "mines_left": 1, "start": [0, 1]}),
    );
    harness.frame([Key::Space, Key::Space, Key::ArrowLeft, Key::ArrowUp, Key::D, Key::F].map(key).concat());
    assert_eq!(harness.sent(), [input("open", [0, 1]), input("flag", [1, 0])]);
}

#[test]
fn an_idle_board_is_drawn_once_a_second() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, view());
    harness.seated().now = 61.25;
    (0..3).for_each(|_| harness.frame([]));
    assert_eq!(harness.value("Time").unwrap(), "1:01");
    assert!((0.7..0.8).contains(&harness.next_frame_in()), "{}", harness.next_frame_in());
}

#[test]
fn a_frozen_board_counts_down_and_takes_no_clicks() {
    let race = json!({"cells": ["F##"], "mines_left": 0, "progress": [10, 45], "frozen_until": 10_000});
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, race);
    harness.seated().now = 3.5;
    harness.frame(click(harness.cell(3, [2, 0]), Primary));
    assert_eq!((harness.sent(), harness.value("frozen").unwrap()), (vec![], "Frozen 7 s".into()));
    assert_eq!(harness.value("progress 1").unwrap(), "45");
}

#[test]
fn a_spectator_cannot_click_and_sees_only_the_progress_of_a_race() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, view());
    harness.seated().seat = None;
    harness.frame(click(harness.cell(5, [2, 2]), Primary));
    assert!(harness.sent().is_empty());
    harness.answer(0, json!({"progress": [10, 45]}));
    assert_eq!((harness.value("board"), harness.value("progress 0")), (None, Some("10".into())));
}
