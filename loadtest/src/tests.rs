//! What a visitor counts, from frames whose times are known.

use std::time::Duration;

use heroboard_engine::Setup;
use heroboard_shared::api::{Mode, Phase, Room};
use heroboard_shared::construct;
use heroboard_shared::protocol::Encoding;
use heroboard_shared::wire::{Position, diff_frame};
use serde_json::{Value, json};
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Message;

use super::visitor::Visitor;
use super::{ClientTurn, InputSource, SwarmClient as _, Tally};

struct VisitorHarness {
    visitor: Visitor,
    began: Instant,
    tally: Tally,
    outgoing: Vec<Message>,
}

impl VisitorHarness {
    /// In a seat, in a match that starts at 0 ms.
    fn playing() -> Self {
        let visitor = Visitor::new(Setup::all().find(is_coop).unwrap(), InputSource::Script, 1);
        let mut harness =
            Self { visitor, began: Instant::now(), tally: Tally::default(), outgoing: Vec::new() };
        let room =
            construct!(Room { phase: Phase::Playing, mode: Mode::Coop, code: "ABCDEF".parse().unwrap(), .. });
        harness.hear_json(0, json!({"type": "welcome", "seat": 0, "encoding": "binary", "room": room}));
        harness.hear_json(0, json!({"type": "room", "room": room}));
        harness
    }

    fn at(&mut self, ms: u64, act: impl FnOnce(&mut Visitor, &mut ClientTurn<'_>)) {
        let now = self.began + Duration::from_millis(ms);
        act(&mut self.visitor, &mut ClientTurn { now, tally: &mut self.tally, outgoing: &mut self.outgoing });
    }

    fn hear_json(&mut self, ms: u64, message: Value) {
        self.at(ms, |visitor, turn| visitor.hear(Message::text(message.to_string()), turn));
    }

    fn hear_diff(&mut self, ms: u64, ticks: u32, acks: u64) {
        let frame =
            diff_frame(Encoding::Binary, Position::default(), Position { tick: ticks, ack: acks }, &[0]);
        self.at(ms, |visitor, turn| visitor.hear(Message::binary(frame), turn));
    }
}

fn is_coop(setup: &Setup) -> bool {
    setup.mode() == Mode::Coop
}

#[test]
fn late_and_missing_frames_are_not_on_time() {
    let mut harness = VisitorHarness::playing();
    harness.hear_json(1, json!({"type": "pong", "t": null, "tick": 0.0}));
    harness.hear_diff(52, 3, 0);
    harness.hear_diff(140, 3, 0);
    // The frame that was due at 150 ms never comes.
    harness.hear_diff(202, 6, 0);
    harness.tally.in_play = Duration::from_millis(200);

    let report = harness.tally.report(1, 1, Duration::from_millis(200));
    assert_eq!((report.frames_delivered, report.frames_on_time), (Some(0.75), Some(0.5)));
    assert_eq!(report.ticks_per_second, Some(60.0));
    let lateness = report.lateness_ms.unwrap();
    assert_eq!((lateness.p50.round(), lateness.max.round()), (2.0, 40.0));
}

#[test]
fn an_input_is_timed_until_its_own_ack() {
    let mut harness = VisitorHarness::playing();
    harness.at(10, |visitor, turn| assert!(visitor.act(turn).is_some()));
    harness.hear_diff(50, 3, 0);
    harness.hear_diff(100, 3, 1);

    let report = harness.tally.report(1, 1, Duration::from_secs(1));
    assert_eq!((report.inputs, report.input_to_ack_ms.unwrap().max.round()), (1, 90.0));
}

#[test]
fn errors_outlast_the_warm_up() {
    let mut harness = VisitorHarness::playing();
    harness.hear_json(1, json!({"type": "error", "code": "room_full", "message": ""}));
    harness.at(2, |visitor, turn| visitor.hear(Message::binary(Vec::new()), turn));
    harness.tally.restart();

    let report = harness.tally.report(1, 1, Duration::from_secs(1));
    assert_eq!(json!(report.errors), json!({"bad_frame": 1, "room_full": 1}));
}
