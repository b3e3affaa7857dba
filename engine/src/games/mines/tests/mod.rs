//! Minesweeper, played through the real rules as a client plays it.

mod dealing;
mod playing;
mod solving;

use heroboard_shared::api::Mode;
use serde_json::{Value, json};

use super::field::Field;
use crate::setup::{BadSetup, Deal, Setup};
use crate::test_match::TestMatch;

fn setup(mode: Mode, level: &str) -> Setup {
    Setup::new("mines", mode, Some(level)).unwrap()
}

fn custom(mode: Mode, params: Value, seed: u64) -> Result<Deal, BadSetup> {
    setup(mode, "beginner").with_params(Some(params)).deal(seed.into())
}

fn field(rows: &[&str]) -> Field {
    Field::read(&rows.iter().map(ToString::to_string).collect::<Vec<_>>()).unwrap()
}

fn input(action: &str, [x, y]: [i32; 2]) -> Value {
    json!({"action": action, "x": x, "y": y})
}

fn click(game: &mut TestMatch, action: &str, at: [i32; 2]) {
    game.send(0, input(action, at)).unwrap();
}

fn rows(game: &mut TestMatch) -> Vec<String> {
    serde_json::from_value(game.view(0)["cells"].take()).unwrap()
}
