//! What `verify` accepts and refuses.

use heroboard_shared::Seat;
use heroboard_shared::api::{ErrorCode, Event, Outcome, Reason, Replay, Strength};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::broken::{SOUND, deal};
use super::{play_with_bots, replay_of, saved};
use crate::game::Time;
use crate::matches::{MAX_INPUTS_PER_SEAT, RawInput};
use crate::replay::{ReplayFile, read_replay, verify_deal};

fn won() -> Replay {
    let mut game = deal::<SOUND>().start().unwrap();
    game.seat_bot(Seat(0), Strength::Normal);
    play_with_bots(game.as_mut(), Time::MAX);
    replay_of(&deal::<SOUND>(), game.as_mut()).unwrap()
}

fn refusal(forge: impl FnOnce(&mut Replay)) -> String {
    let mut replay = won();
    forge(&mut replay);
    verify_deal(&deal::<SOUND>(), &saved(&replay)).unwrap_err().to_string()
}

#[test]
fn a_forged_result_is_refused_by_name() {
    assert!(refusal(|replay| replay.result.seats[0].score = 1).starts_with("seats[0].score is stated as 1,"));
    assert!(refusal(|replay| replay.result.seats[0].outcome = Outcome::Lost).starts_with("seats[0].outcome"));
    assert!(refusal(|replay| replay.result.seats[0].place = 2).starts_with("seats[0].place"));
    assert!(refusal(|replay| replay.result.duration_ms = 1).starts_with("duration_ms"));
    assert!(refusal(|replay| replay.result.reason = Reason::Resigned).starts_with("reason"));
    assert!(refusal(|replay| replay.result.level = "expert".into()).starts_with("level"));
    assert!(refusal(|replay| replay.result.seats.clear()).starts_with("the number of seats"));
    let forge_stat = |replay: &mut Replay| replay.result.seats[0].stats.extend([("secret".into(), 1.into())]);
    assert!(refusal(forge_stat).starts_with("seats[0].stats.secret"));
}

#[test]
fn a_forged_log_is_refused_at_its_place() {
    assert_eq!(refusal(|replay| replay.inputs[3].input = Some(json!(200))), "inputs[3]: guess below 100");
    assert_eq!(refusal(|replay| replay.inputs[3].at = 0), "inputs[3]: at 0 is out of order");
    assert_eq!(refusal(|replay| replay.inputs[3].seat = Seat(1)), "inputs[3]: there is no seat 1");
    assert!(
        refusal(|replay| replay.inputs.push(replay.inputs.last().unwrap().clone()))
            .ends_with("the match is over")
    );
    assert!(refusal(|replay| drop(replay.inputs.pop())).contains("the replay gives time_limit"));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let replay = won();
    let text = serde_json::to_string_pretty(&replay).unwrap().replace('\n', "\r\n");
    for text in [format!("\u{FEFF}{text}"), text] {
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.into_bytes(), little, big] {
            let ReplayFile { mut head, log } = read_replay(bytes).unwrap();
            head.inputs = serde_json::from_str(&format!("[{}]", log.as_str())).unwrap();
            assert_eq!(head, replay);
        }
    }
}

#[test]
fn a_damaged_file_is_refused_with_the_place() {
    let damaged = serde_json::to_string_pretty(&won()).unwrap().replacen("\"solo\",", "\"solo\"", 1);
    assert!(read_replay(damaged.as_bytes()).unwrap_err().to_string().ends_with("at line 5 column 3"));
    assert!(read_replay(br#"{"format": 2}"#).unwrap_err().to_string().contains("format 2"));
}

#[test]
fn no_part_of_a_file_can_grow_into_a_huge_tree() {
    let refusal = |forge: fn(&mut Replay)| {
        let mut replay = won();
        forge(&mut replay);
        read_replay(serde_json::to_vec(&replay).unwrap()).unwrap_err().to_string()
    };
    assert!(refusal(|replay| replay.deal = json!(vec![0; 600_000])).contains("1 MiB beside its inputs"));
    assert!(refusal(|replay| replay.inputs[0].input = Some(json!(vec![0; 40_000]))).contains("64 KiB"));
}

#[test]
fn an_aborted_match_has_no_score_and_still_verifies() {
    let mut game = deal::<SOUND>().start().unwrap();
    game.apply(Seat(0), RawInput::Json(&json!(1))).unwrap();
    game.apply_event(Seat(0), Event::Abort).unwrap();
    let verdict =
        verify_deal(&deal::<SOUND>(), &saved(&replay_of(&deal::<SOUND>(), game.as_mut()).unwrap())).unwrap();
    assert_eq!((verdict.reason, verdict.seats[0].score), (Reason::Aborted, 0));
}

#[test]
fn a_log_has_a_bound() {
    let mut game = deal::<SOUND>().start().unwrap();
    for _ in 0..MAX_INPUTS_PER_SEAT {
        game.apply(Seat(0), RawInput::Binary(b"1")).unwrap();
    }
    assert_eq!(game.apply(Seat(0), RawInput::Binary(b"1")).unwrap_err().code, ErrorCode::TooManyInputs);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_file_with_a_byte_changed_is_refused_or_gives_the_same_score(at: prop::sample::Index, byte: u8) {
        let mut bytes = serde_json::to_vec(&won()).unwrap();
        *at.get_mut(&mut bytes) = byte;
        if let Ok(replay) = read_replay(bytes) && let Ok(verdict) = verify_deal(&deal::<SOUND>(), &replay) {
            prop_assert_eq!(verdict.seats[0].score, won().result.seats[0].score);
        }
    }
}
