use egui::{Vec2, vec2};

use super::*;

fn plugged_in() -> Pads {
    let mut pads = Pads::new(Feed::new(&Context::default()));
    pads.feed.report(vec![Pad::new(0, [0.0; 2], 0)]);
    pads.advance(true, 0.0);
    pads
}

fn presses(pads: &mut Pads, now: f64, states: &[([f32; 2], u32)]) -> Vec<(Action, bool)> {
    states.iter().for_each(|&(stick, buttons)| pads.feed.report(vec![Pad::new(0, stick, buttons)]));
    pads.advance(true, now);
    pads.frame.presses.clone()
}

#[test]
fn a_stick_has_a_dead_zone_and_reaches_full_speed_before_its_rim() {
    for (stick, push) in [
        ([0.2, -0.14], Vec2::ZERO),
        ([f32::NAN, 0.0], Vec2::ZERO),
        ([0.58, 0.0], vec2(0.5, 0.0)),
        ([0.05, -0.9], vec2(0.0, -1.0)),
        ([-1.0, 1.0], vec2(-0.75, 0.75)),
    ] {
        assert_eq!(Pad::new(0, stick, 0).push, push, "{stick:?}");
    }
    assert_eq!(Pad::new(0, [1.0, 0.0], PadButton::Up.bit()).push, vec2(0.0, -1.0));
}

#[test]
fn a_tap_between_two_frames_counts_once() {
    let pads = &mut plugged_in();
    assert_eq!(presses(pads, 0.1, &[([0.0; 2], 1), ([0.0; 2], 0)]), [(Action::Fire, false)]);
    assert_eq!(presses(pads, 0.2, &[]), []);
}

#[test]
fn a_held_direction_repeats_and_a_trembling_one_does_not() {
    let pads = &mut plugged_in();
    let trembling = [0.7, 0.62, 0.7, 0.62].map(|y| ([0.0, y], 0));
    assert_eq!(presses(pads, 1.0, &trembling), [(Action::Down, false)]);
    assert_eq!(presses(pads, 1.3, &[]), []);
    assert_eq!(presses(pads, 1.5, &[]), [(Action::Down, true)]);
    assert_eq!(presses(pads, 9.0, &[([0.0; 2], 0)]), []);
}

#[test]
fn a_press_that_finds_a_pad_or_was_meant_for_another_window_does_nothing() {
    let pads = &mut Pads::new(Feed::new(&Context::default()));
    assert_eq!((presses(pads, 0.0, &[([0.0; 2], 1)]), pads.frame.plugged_in), (vec![], true));
    pads.feed.report(vec![Pad::new(0, [1.0, 0.0], 3)]);
    assert_eq!(pads.advance(false, 0.1), []);
    assert!(pads.frame.presses.is_empty() && pads.frame.present() == [Pad::new(0, [0.0; 2], 0)]);
    assert_eq!(pads.advance(true, 0.2), []);

    pads.feed.report(Vec::new());
    pads.advance(true, 0.3);
    assert!(pads.frame.pulled_out && pads.frame.present().is_empty());
}
