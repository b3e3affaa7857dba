//! Link Link by mouse, finger and keys, against a server that is slow to answer.

use egui::PointerButton::Primary;
use egui::{Event, Key, Rect, pos2, vec2};
use heroboard_shared::games::link::{Board, View};
use serde_json::{Value, json};

use super::GAME;
use super::tile::{self, Tile};
use crate::race::harness::{DESKTOP, PHONE, PuzzleHarness, click, key, tap};

fn view(rows: &[&[u16]], gravity: bool) -> Value {
    let tiles = Board { rows: rows.iter().map(|row| row.to_vec()).collect() };
    json!(View { tiles, gravity, ..View::default() })
}

/// The 1s and 2s block each other.
fn crossed() -> Value {
    view(&[&[1, 2, 3, 3], &[2, 1, 4, 4]], false)
}

fn link(a: [u8; 2], b: [u8; 2]) -> Value {
    json!({"action": "link", "a": a, "b": b})
}

/// All in one frame.
fn pick(harness: &mut PuzzleHarness, columns: u8, cells: &[[u8; 2]]) {
    let clicks: Vec<Event> =
        cells.iter().flat_map(|cell| click(harness.cell(columns, *cell), Primary)).collect();
    harness.frame(clicks);
}

#[test]
fn fast_picks_link_at_once_through_tiles_that_the_server_has_yet_to_remove() {
    let rows: [&[u16]; 3] = [&[3, 4, 5, 6], &[1, 2, 2, 1], &[6, 5, 4, 3]];
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, view(&rows, false));
    pick(&mut harness, 4, &[[1, 1], [2, 1], [0, 1], [3, 1]]);
    assert_eq!(harness.sent(), [link([1, 1], [2, 1]), link([0, 1], [3, 1])]);
    assert_eq!(harness.value("Pairs left").unwrap(), "4");

    // Had the server refused both, the tiles would be back.
    harness.answer(2, view(&rows, false));
    assert_eq!(harness.value("Pairs left").unwrap(), "6");
}

#[test]
fn a_falling_tile_is_picked_where_it_will_land() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, view(&[&[1, 1], &[2, 2]], true));
    pick(&mut harness, 2, &[[0, 1], [1, 1], [0, 1], [1, 1]]);
    assert_eq!(harness.sent(), [link([0, 1], [1, 1]), link([0, 1], [1, 1])]);
}

#[test]
fn after_a_failed_pair_the_second_tile_is_the_pick() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, view(&[&[1, 2, 1], &[2, 1, 1]], false));
    pick(&mut harness, 3, &[[1, 0], [0, 0], [1, 1]]);
    assert!(harness.sent().is_empty(), "first the faces differ, and then there is no path");
    pick(&mut harness, 3, &[[2, 1]]);
    assert_eq!(harness.sent(), [link([1, 1], [2, 1])]);
}

#[test]
fn a_pick_outlasts_repaints_answers_and_a_click_on_a_vanishing_tile() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, crossed());
    pick(&mut harness, 4, &[[2, 0], [3, 0], [2, 1], [3, 0]]);
    harness.answer(1, view(&[&[1, 2, 0, 0], &[2, 1, 4, 4]], false));
    (0..3).for_each(|_| harness.frame([]));
    pick(&mut harness, 4, &[[3, 1]]);
    assert_eq!(harness.sent(), [link([2, 0], [3, 0]), link([2, 1], [3, 1])]);
}

#[test]
fn picking_a_tile_again_lets_go_of_it() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, crossed());
    pick(&mut harness, 4, &[[2, 0], [2, 0], [3, 0]]);
    assert!(harness.sent().is_empty());
}

#[test]
fn the_first_and_last_pixel_of_a_cell_are_its_own() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, crossed());
    let board = harness.rect("board");
    let (first, last) = (board.center(), board.max - vec2(1.0, 1.0));
    harness.frame([click(first, Primary), click(board.max, Primary), click(last, Primary)].concat());
    assert_eq!(harness.sent(), [link([2, 1], [3, 1])]);
}

#[test]
fn a_wide_board_is_turned_on_a_phone_and_a_tap_is_one_pick() {
    for gravity in [false, true] {
        let mut harness = PuzzleHarness::new(&GAME, PHONE, view(&[[1; 18].as_slice(); 8], gravity));
        assert!(harness.rect("board").width() / 8.0 >= 36.0, "{:?}", harness.rect("board"));
        [[17, 7], [16, 7]].into_iter().for_each(|cell| harness.frame(tap(harness.cell(18, cell))));
        assert_eq!(harness.sent(), [link([17, 7], [16, 7])]);
    }
}

#[test]
fn the_keys_pick_and_ask_for_one_hint() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, crossed());
    harness.frame([Key::ArrowUp, Key::Space, Key::ArrowRight, Key::Space, Key::B, Key::B].map(key).concat());
    assert_eq!(harness.sent(), [link([2, 1], [3, 1]), json!({"action": "hint"})]);
}

#[test]
fn the_hint_key_needs_no_cursor() {
    let mut harness = PuzzleHarness::new(&GAME, DESKTOP, crossed());
    harness.frame(key(Key::B));
    assert_eq!(harness.sent(), [json!({"action": "hint"})]);
}

#[test]
fn a_pinch_picks_no_tile_and_asks_for_no_hint() {
    for rest_s in [0.0, 0.45] {
        let mut harness = PuzzleHarness::new(&GAME, PHONE, crossed());
        let [left, right] = [[2, 0], [3, 0]].map(|cell| harness.cell(4, cell));
        harness.pinch([(left, vec2(-10.0, 0.0)), (right, vec2(10.0, 0.0))], rest_s);
        harness.pinch([(harness.rect("Hint").center(), vec2(0.0, 0.0)), (right, vec2(0.0, 10.0))], rest_s);
        assert!(harness.sent().is_empty());
    }
}

#[test]
fn a_zoomed_board_makes_way_for_both_tiles_of_a_hint() {
    let mut full = view(&[[1; 18].as_slice(); 8], false);
    let mut harness = PuzzleHarness::new(&GAME, PHONE, full.clone());
    let middle = harness.rect("board").center();
    harness.pinch([-1.0, 1.0].map(|side| (middle + vec2(0.0, 50.0 * side), vec2(0.0, 100.0 * side))), 0.0);
    assert!(harness.rect("board").height() > PHONE.y);
    full["hint"] = json!([[0, 0], [14, 0]]);
    harness.answer(0, full);
    [[0, 0], [14, 0]].into_iter().for_each(|cell| harness.frame(tap(harness.cell(18, cell))));
    assert_eq!(harness.sent(), [link([0, 0], [14, 0])]);
}

#[test]
fn frames_are_asked_for_only_while_something_moves() {
    for reduced_motion in [false, true] {
        let mut harness = PuzzleHarness::new(&GAME, DESKTOP, crossed());
        harness.seated().settings.reduced_motion = reduced_motion;
        pick(&mut harness, 4, &[[2, 0], [3, 0], [2, 1]]);
        (0..4).for_each(|_| harness.frame([]));
        assert_eq!(harness.next_frame_in() == 0.0, !reduced_motion);
        harness.seated().now = 1.0;
        (0..4).for_each(|_| harness.frame([]));
        assert!(harness.next_frame_in() > 0.0);
    }
}

#[test]
fn a_full_board_takes_two_draw_calls() {
    let ctx = egui::Context::default();
    let mut output = ctx.run_ui(egui::RawInput::default(), |ui| {
        let cell =
            |nth| Rect::from_min_size(pos2(f32::from(nth % 18), f32::from(nth / 18)) * 8.0, vec2(8.0, 8.0));
        tile::paint_all(ui.painter(), (0..144u16).map(|nth| Tile::new(nth % 36 + 1, cell(nth))));
    });
    output.textures_delta.clear();
    assert_eq!(ctx.tessellate(output.shapes, 1.0).len(), 2);
}

#[test]
fn an_odd_view_is_drawn_without_a_panic() {
    for rows in [&[][..], &[&[][..]], &[&[u16::MAX, 37][..], &[1]]] {
        let mut odd = view(rows, true);
        odd["hint"] = json!([[0, 0], [90, -4]]);
        assert!(PuzzleHarness::new(&GAME, PHONE, odd).value("Pairs left").is_some());
    }
}
