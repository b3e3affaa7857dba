//! Rabbit Escape's tests, and the tables that they play at.

mod dealing;
mod hops;
mod rules;

use heroboard_shared::api::Mode;
use heroboard_shared::games::rabbit::Point;
use serde_json::{Value, json};

use super::field::{Cell, to_rows};
use crate::setup::Setup;
use crate::test_match::TestMatch;

/// In the order of ties.
const AROUND_THE_START: [Point; 6] = [[3, 4], [5, 4], [3, 3], [4, 3], [3, 5], [4, 5]];

fn setup(mode: Mode, level: &str) -> Setup {
    Setup::new("rabbit", mode, Some(level)).unwrap()
}

fn with_stones(mode: Mode, level: &str, stones: &[Point]) -> TestMatch {
    let layout = to_rows(stones.iter().map(|&at| Cell::new(at).unwrap().bit()).sum());
    TestMatch::new(&setup(mode, level).with_params(Some(json!({ "layout": layout }))).deal(1.into()).unwrap())
}

fn stone([x, y]: Point) -> Value {
    json!({ "action": "stone", "x": x, "y": y })
}
