//! Link Link: what a player sees and does.

mod board;

use serde::{Deserialize, Serialize};

pub use self::board::{Board, NoLink, distance};

/// `[x, y]`, from the top left.
pub type Point = [i32; 2];

/// Which animal a tile shows, from 1.
pub type Face = u16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Input {
    Link { a: Point, b: Point },
    Hint,
}

impl crate::wire::Input for Input {}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub tiles: Board,
    /// The last link's ends and corners, from `a` to `b`.
    pub path: Vec<Point>,
    pub links: u32,
    /// Shown from the asking until the next link.
    pub hint: Option<[Point; 2]>,
    pub hints: u32,
    pub reshuffles: u32,
    pub gravity: bool,
}

crate::diff_fields!(View { tiles, path, links, hint, hints, reshuffles, gravity });
