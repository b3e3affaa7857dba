//! A session against a scripted server, on a clock of the test's own.

use heroboard_shared::protocol::Encoding;
use heroboard_shared::shooter::Controls;
use heroboard_shared::wire::{split_input, to_json};
use serde_json::{Value, json};

use super::*;

fn say(session: &mut Session, message: Value, at: f64) -> Option<Heard> {
    session.receive(SocketEvent::Frame(Frame::Text(message.to_string())), at)
}

fn error(code: &str) -> Value {
    json!({"type": "error", "code": code, "message": "…"})
}

/// Plays the server's part up to the welcome, and returns the hello.
fn connect(session: &mut Session, encoding: Encoding, now: f64) -> Value {
    assert_eq!(session.poll(now).last(), Some(&Command::LookUp));
    session.found(Ok("ws://server".to_owned()), now);
    assert_eq!(session.poll(now), [Command::Open("ws://server".to_owned())]);
    session.receive(SocketEvent::Opened, now);
    let [Command::Send(Frame::Text(hello))] = &session.poll(now)[..] else { panic!("no hello") };
    say(session, to_json(&ServerMessage::Welcome(construct!(Welcome { encoding, .. }))), now);
    assert_eq!(session.status(), &ConnectionStatus::Online);
    session.poll(now);
    serde_json::from_str(hello).unwrap()
}

fn online(encoding: Encoding) -> Session {
    let mut session = Session::new(Role::Player, Some("secret".to_owned()));
    let hello = connect(&mut session, encoding, 0.0);
    assert_eq!((&hello["token"], &hello["schema"]), (&json!("secret"), &json!(SCHEMA)));
    session
}

#[test]
fn inputs_go_in_the_encoding_that_the_welcome_named() {
    for encoding in [Encoding::Json, Encoding::Binary] {
        let mut session = online(encoding);
        session.outbox.input(&Controls::default(), Some(7));
        assert_eq!(
            session.poll(0.1),
            [Command::Send(Frame::input(encoding, 1, Some(7), &Controls::default()))]
        );
    }
}

#[test]
fn a_restart_is_waited_out_and_inputs_from_the_gap_are_dropped() {
    let mut session = online(Encoding::Binary);
    say(&mut session, error("restarting"), 1.0);
    session.outbox.input(&Controls::default(), None);
    assert_eq!(session.poll(1.0), [Command::Close]);
    assert_eq!(session.poll(1.25), [Command::LookUp]);
    session.found(Err(Failure::unreachable("refused")), 1.25);
    assert!(matches!(session.status(), ConnectionStatus::Retrying(cause) if cause.is(ErrorCode::Restarting)));
    assert_eq!(session.next_poll(), Some(1.75));

    connect(&mut session, Encoding::Binary, 1.75);
    session.outbox.input(&Controls::default(), None);
    let [Command::Send(Frame::Binary(input))] = &session.poll(2.0)[..] else { panic!("not one input") };
    assert_eq!(split_input(input).unwrap().0, 2);
}

#[test]
fn a_replaced_or_refused_player_does_not_try_again() {
    for code in ["replaced", "room_full", "banned", "no_show", "unsupported_protocol"] {
        let mut session = online(Encoding::Json);
        say(&mut session, error(code), 1.0);
        session.receive(SocketEvent::Closed("closed".to_owned()), 1.0);
        assert_eq!(session.poll(100.0), [Command::Close]);
        assert!(
            matches!(session.status(), ConnectionStatus::Failed(cause) if cause.code().is_some_and(|it| it.as_str() == code))
        );
    }
}

#[test]
fn a_player_whom_the_server_timed_out_or_held_back_tries_again() {
    for code in ["timeout", "rate_limited"] {
        let mut session = online(Encoding::Json);
        say(&mut session, error(code), 1.0);
        connect(&mut session, Encoding::Json, 1.25);
    }
}

/// The worst lag that a page shows in its first 20 s, if it hears nothing while it draws a frame.
fn worst_lag_s(round_trip_s: f64, frame_s: f64, at_rest: bool) -> f64 {
    let mut session = online(Encoding::Json);
    let (mut now, mut worst, mut ping) = (0.0, 0.0, Some(0.0));
    while now < 20.0 {
        let arrival = ping.map_or(f64::INFINITY, |sent| sent + round_trip_s);
        let wanted = if at_rest { session.next_poll().unwrap().min(arrival) } else { now };
        now = wanted.max(now + frame_s);
        if let Some(sent) = ping.take_if(|_| arrival <= now) {
            say(&mut session, json!({"type": "pong", "t": sent, "tick": 0}), now);
        }
        session.caught_up(now);
        if !session.poll(now).is_empty() {
            ping = Some(now);
        }
        worst = session.lag_s(now + frame_s).unwrap_or_default().max(worst);
    }
    worst
}

#[test]
fn slow_drawing_is_not_taken_for_a_slow_link_and_does_not_hide_one() {
    for at_rest in [false, true] {
        for frame_s in [0.016, 0.1, 0.4, 1.5] {
            // Chromium may hold a pong back over two frames.
            assert!(worst_lag_s(1.5 * frame_s, frame_s, at_rest) < 0.11, "frames of {frame_s} s");
        }
        assert!((0.15..0.2).contains(&worst_lag_s(0.15, 0.016, at_rest)));
        assert!((0.3..0.35).contains(&worst_lag_s(0.3, 0.016, at_rest)));
        assert!(worst_lag_s(0.6, 0.1, at_rest) > 0.25);
    }
}

#[test]
fn a_silent_link_is_given_up() {
    let mut session = online(Encoding::Json);
    session.poll(9.9);
    assert_eq!(session.status(), &ConnectionStatus::Online);
    assert_eq!(session.poll(10.0), [Command::Close]);
}

#[test]
fn a_hidden_tab_that_wakes_once_a_minute_stays_online() {
    let mut session = online(Encoding::Json);
    for minute in 0..10 {
        let sent = f64::from(minute) * 60.0;
        say(&mut session, json!({"type": "pong", "t": sent, "tick": 0}), sent + 0.04);
        assert!((session.lag_s(sent + 30.0).unwrap() - 0.04).abs() < 1e-9);
        session.caught_up(sent + 60.0);
        assert!(matches!(session.poll(sent + 60.0)[..], [Command::Send(_)]));
    }
}

#[test]
fn retrying_ends_when_the_room_would_be_gone() {
    let mut session = Session::new(Role::Spectator, None);
    let mut last = 0.0;
    while let Some(now) = session.next_poll() {
        assert!(now - last <= LONGEST_RETRY_S && now <= GIVE_UP_S + LONGEST_RETRY_S);
        session.poll(now);
        session.found(Err(Failure::unreachable("refused")), now);
        last = now;
    }
    assert!(last >= GIVE_UP_S && matches!(session.status(), ConnectionStatus::Failed(_)));
}

#[test]
fn unknown_messages_are_ignored_and_unreadable_ones_fall_back_to_json_then_fail() {
    let mut session = online(Encoding::Binary);
    assert_eq!(say(&mut session, json!({"type": "fireworks"}), 0.0), None);
    assert_eq!(session.status(), &ConnectionStatus::Online);
    for round in 1..MAX_BAD_FRAMES {
        say(&mut session, json!({"type": "snapshot"}), round.into());
        assert_eq!(connect(&mut session, Encoding::Json, f64::from(round) + 0.5)["schema"], Value::Null);
    }
    say(&mut session, json!({"type": "snapshot"}), 5.0);
    assert!(
        matches!(session.status(), ConnectionStatus::Failed(cause) if cause.cause == crate::net::failure::Cause::Unreadable)
    );
}
