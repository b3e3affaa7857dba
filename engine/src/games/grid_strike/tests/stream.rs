//! The view on the wire.

use heroboard_shared::api::Strength;
use heroboard_shared::protocol::Encoding::Binary;
use heroboard_shared::wire::{Position, diff_frame, to_json};
use serde_json::json;

use super::*;
use crate::game::Viewer;
use crate::setup::Setup;

#[test]
fn the_json_view_keeps_its_published_shape() {
    let mut scenario = Scenario::quiet(Mode::Solo);
    scenario.next_id = 0;
    scenario.run(120);
    scenario.add(ThingKind::Plane, 0, 3, 1).breaks_at = Some(840);
    scenario.add(ThingKind::Bullet, 0, 3, 1).dx = -1;
    scenario.add(ThingKind::PowerUp, 0, 9, 4).step_ticks = 60;
    let expected = json!({
        "ships": [{
            "x": 7, "y": 10, "field": 0, "lives": 5, "score": 0, "fire": 0, "safe_until": 0, "breakthroughs": 0,
            "move_at": 0, "fire_at": 0, "shot_x": 0, "shot_y": 0,
            "held_x": 0, "held_y": 0, "owed_x": 0, "owed_y": 0,
        }],
        "planes": {"1": {
            "kind": "plane", "field": 0, "size": 1, "x": 3, "y": 1, "dx": 0, "dy": 0,
            "at": 120, "step_ticks": 12, "breaks_at": 840,
        }},
        "bullets": {"2": {
            "kind": "bullet", "field": 0, "size": 1, "x": 3, "y": 1, "dx": -1, "dy": 1,
            "at": 120, "step_ticks": 12,
        }},
        "pickups": {"3": {
            "kind": "power_up", "field": 0, "size": 1, "x": 9, "y": 4, "dx": 0, "dy": 1,
            "at": 120, "step_ticks": 60, "seat": 0,
        }},
        "stage": 1, "round": 1, "wins": [], "next_round_at": null,
    });
    assert_eq!(to_json(&scenario.game.view(Viewer::Spectator)), expected);
}

/// The payload that seat 0 gets in each second of a co-op match.
fn bytes_by_second(strength: Strength, seed: u64) -> Vec<usize> {
    let mut game =
        Setup::new("grid-strike", Mode::Coop, None).unwrap().deal(seed.into()).unwrap().start().unwrap();
    [ANN, BO].into_iter().for_each(|seat| game.seat_bot(seat, strength));
    let (mut sent, mut seconds) = (Position::default(), Vec::new());
    while game.verdict().is_none() {
        game.run_bots();
        game.advance_to(game.now() + 3);
        game.publish();
        // A frame every time, as if each acknowledged an input.
        let to = Position { tick: game.now(), ack: sent.ack + 1 };
        seconds.resize((to.tick / SECOND) as usize + 1, 0);
        *seconds.last_mut().unwrap() +=
            diff_frame(Binary, sent, to, game.diff(Viewer::Seat(ANN), Binary)).len();
        sent = to;
    }
    seconds
}

#[test]
fn a_coop_stream_stays_under_500_bytes_a_second_in_its_busiest_ten_seconds() {
    for strength in [Strength::Normal, Strength::Hard] {
        let matches: Vec<_> = (0..10).map(|seed| bytes_by_second(strength, seed)).collect();
        let mean = matches.iter().flatten().sum::<usize>() / matches.iter().flatten().count();
        let windows = matches.iter().flat_map(|seconds| seconds.windows(10));
        let busiest = windows.map(|window| window.iter().sum::<usize>() / 10).max().unwrap();
        println!("{strength} bots: {mean} B/s on average, {busiest} B/s in the busiest ten seconds");
        assert!(busiest < 500);
    }
}
