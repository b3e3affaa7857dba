//! Link Link's tests, and the tables that they play at.

mod dealing;
mod paths;
mod rules;

use heroboard_shared::api::Mode;
use heroboard_shared::games::link::{Board, Point};
use serde_json::{Value, json};

use crate::setup::Setup;
use crate::test_match::TestMatch;

fn setup(mode: Mode, level: &str) -> Setup {
    Setup::new("link", mode, Some(level)).unwrap()
}

fn custom(mode: Mode, params: Value) -> TestMatch {
    TestMatch::new(&setup(mode, "normal").with_params(Some(params)).deal(1.into()).unwrap())
}

fn solo(layout: Value) -> TestMatch {
    custom(Mode::Solo, json!({ "layout": layout }))
}

fn link(a: Point, b: Point) -> Value {
    json!({ "action": "link", "a": a, "b": b })
}

fn board(game: &mut TestMatch, seat: u8) -> Board {
    serde_json::from_value(game.view(seat)["tiles"].take()).unwrap()
}
