//! The arithmetic that rules and clients share.

use serde_json::json;

use super::*;
use crate::shooter::{Controls, Flight};

#[test]
fn no_direction_is_faster_than_300_pixels_a_second_and_a_diagonal_is_as_fast() {
    let speed = |dx, dy| {
        let [x, y] = Sky::stride(Controls::new(dx, dy, false)).pixels();
        x.hypot(y) * 60.0
    };
    for (dx, dy) in (-16..=16).flat_map(|dx| (-16..=16).map(move |dy| (dx, dy))) {
        assert!(speed(dx, dy) <= 300.0, "{dx}, {dy}");
        assert_eq!(speed(dx, dy) > 0.0, (dx, dy) != (0, 0));
    }
    assert_eq!([speed(16, 0), speed(0, -16)], [300.0; 2]);
    assert!(speed(-16, 16) > 295.0);
}

#[test]
fn a_body_follows_its_courses_one_after_another() {
    let body = Body::new([10, 10], 100, Point::from_pixels(50, 0)).moving(0, 120).curving(60, 0);
    let body = body.after(60).after(30).moving(-60, 0);
    let places = [0, 100, 130, 160, 190, 250].map(|tick| body.centre(tick).pixels());
    assert_eq!(places, [[50., 0.], [50., 0.], [57.5, 60.], [80., 120.], [80., 120.], [20., 120.]]);
    assert_eq!(body.hit_box(99), None);
}

#[test]
fn json_is_in_pixels_and_a_kind_from_a_later_version_is_still_read() {
    let sky = json!({"ships": [{"x": 10.25, "y": 700}], "planes": {"7": {"kind": "zeppelin", "x": 3}}});
    let sky: Sky = serde_json::from_value(sky).unwrap();
    assert_eq!(sky.ships[0].centre().pixels(), [10.25, 700.0]);
    assert_eq!(sky.planes[&7].kind, PlaneKind::Raider);
    assert_eq!(json!(sky)["planes"]["7"]["x"], 3.0);
}

#[test]
fn absurd_numbers_in_a_view_cause_no_panic() {
    let turn = json!({"after": 9000, "vx": 32767, "ax": 32767, "ay": -32768});
    let sky: Sky = serde_json::from_value(json!({
        "ships": [{"x": 1e30, "lives": 1, "cool_at": u32::MAX, "gun": {"heat_ticks": 255, "speed": 65535}}],
        "planes": {"1": {"x": -1e30, "turns": vec![turn; 20]}},
        "arena": {"band": 65535, "walls_at": 9, "closed_at": 2, "ends_at": u32::MAX},
    }))
    .unwrap();
    let mut craft = sky.craft(Seat(0)).unwrap();
    assert!(sky.fly(Seat(0), &mut craft, Controls::new(16, 16, true), u32::MAX - 1));
    assert!(!sky.fly(Seat(5), &mut craft, Controls::new(16, 16, true), 1));
    assert!(sky.shot(Seat(0), craft.centre, 1).is_some());
    assert!(!sky.planes[&1].body.hit_box(u32::MAX).unwrap().overlaps(HitBox::FIELD));
}
