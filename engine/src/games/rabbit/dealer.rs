//! Deals only boards on which a search has caught the rabbit.

use heroboard_shared::games::rabbit::Point;
use serde::{Deserialize, Serialize};

use super::chase::{Chase, Cunning};
use super::field::{self, CENTRE, Cell, INNER};
use super::search::{Effort, search};
use super::tuning::{Level, Tuning};
use crate::rng::Rng;

const BEAM_WIDTH: usize = 384;

/// Two boards in five are kept, so all of these fail less than once in 10^22 deals.
const ATTEMPTS: usize = 100;

/// How far the search looks on a custom board.
const LONGEST_PAR: usize = 24;

/// A custom board.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Params {
    pub(super) layout: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Deal {
    pub(super) stones: Vec<String>,
    /// Stones that win, in order. A custom board may have none.
    pub(super) line: Vec<Point>,
}

pub(super) fn deal(level: &Level, tuning: &Tuning, rng: &mut Rng) -> Result<Deal, String> {
    let mut cells: Vec<Cell> = field::each(INNER & !CENTRE.bit()).collect();
    let attempts = (0..ATTEMPTS).map(|_| {
        rng.shuffle(&mut cells);
        let count = rng.range(tuning.stones_dealt.clone()) as usize;
        let stones = cells[..count].iter().map(|cell| cell.bit()).sum();
        solve(Chase { stones, rabbit: CENTRE }, level.cunning, *level.par.end())
    });
    // The last stone is answered by no move.
    let mut fair = attempts.filter(|deal| deal.line.len() > *level.par.start());
    fair.next().ok_or_else(|| "no board with a proven win was found: try again".to_owned())
}

pub(super) fn custom(layout: &[String], cunning: Cunning) -> Result<Deal, String> {
    Ok(solve(read(layout)?, cunning, LONGEST_PAR))
}

/// The start of a chase, or what is wrong with a layout that came from outside.
pub(super) fn read(layout: &[String]) -> Result<Chase, String> {
    let chase = Chase { stones: field::from_rows(layout)?, rabbit: CENTRE };
    if CENTRE.is_in(chase.stones) {
        let [x, y] = CENTRE.point();
        return Err(format!("there is a stone on the rabbit, at ({x}, {y})"));
    }
    if chase.vacant() == 0 {
        return Err("there is no free cell to put a stone on".to_owned());
    }
    Ok(chase)
}

fn solve(start: Chase, cunning: Cunning, moves: usize) -> Deal {
    let line = search(start, cunning, Effort { width: BEAM_WIDTH, moves });
    let stones = line.stones.into_iter().filter(|_| line.wins);
    Deal { stones: field::to_rows(start.stones), line: stones.map(Cell::point).collect() }
}
