use heroboard_engine::{Deal, REPLAY_FORMAT};
use heroboard_shared::api::MatchResult;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::{DEALS, binary, cursor, replay, snapshot};

/// Noise alone seldom gets past a reader's first check, so real bytes are damaged too.
fn damaged(mut bytes: Vec<u8>, changes: &[(Index, u8)]) -> Vec<u8> {
    changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
    bytes
}

fn resigned(Deal { setup, seed, cards }: &Deal) -> Vec<u8> {
    let replay = json!({
        "format": REPLAY_FORMAT, "game": setup.info().id, "mode": setup.mode(), "level": setup.level(),
        "rules_version": setup.rules_version(), "seed": seed.to_string(), "deal": cards, "players": [],
        "inputs": [{ "at": 30, "seat": 0, "event": "resign" }], "result": MatchResult::default(),
    });
    let bytes = replay.to_string().into_bytes();
    heroboard_engine::read_replay(bytes.clone()).unwrap();
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 500, ..ProptestConfig::default() })]

    #[test]
    fn noise_is_harmless(noise in vec(any::<u8>(), 0..40)) {
        binary(&noise);
        replay(&noise);
    }

    #[test]
    fn a_damaged_snapshot_is_harmless(choice: u8, changes in vec(any::<(Index, u8)>(), 1..4)) {
        let frame = snapshot(DEALS[usize::from(choice) % DEALS.len()].start().unwrap().as_mut());
        binary(&[vec![choice], damaged(frame, &changes)].concat());
    }

    #[test]
    fn a_damaged_replay_is_harmless(deal: Index, changes in vec((any::<Index>(), b'+'..=b':'), 1..3)) {
        replay(&damaged(resigned(deal.get(&DEALS)), &changes));
    }

    #[test]
    fn any_cursor_is_harmless(text in r"A[A-Za-z0-9_-]{32}[AQgw]|[-+]?[0-9]{1,20}\.[0-9a-g]{0,30}|.{0,40}") {
        cursor(text.as_bytes());
    }
}
