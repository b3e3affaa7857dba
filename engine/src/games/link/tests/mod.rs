//! Link Link's tests, and the tables that they play at.

mod dealing;
mod paths;
mod rules;

use heroboard_shared::api::Mode;
use heroboard_shared::games::link::{Board, Point};
use serde_json::{Value, json};

use crate::race::table::Table;
use crate::setup::Setup;

fn setup(mode: Mode, level: &str) -> Setup {
    Setup::new("link", mode, Some(level)).unwrap()
}

fn custom(mode: Mode, params: Value) -> Table {
    Table::new(&setup(mode, "normal").with_params(Some(params)).deal(1.into()).unwrap())
}

fn solo(layout: Value) -> Table {
    custom(Mode::Solo, json!({ "layout": layout }))
}

fn link(a: Point, b: Point) -> Value {
    json!({ "action": "link", "a": a, "b": b })
}

fn board(table: &mut Table, seat: u8) -> Board {
    serde_json::from_value(table.view(seat)["tiles"].take()).unwrap()
}
