//! Deals and reshuffles that can be cleared, and the checks on a custom layout.

use std::collections::BTreeMap;

use heroboard_shared::games::link::{Board, Face, Point, distance};
use serde::{Deserialize, Serialize};

use super::tuning::{Level, Tuning};
use crate::rng::Rng;

/// A custom board.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Params {
    pub(super) layout: Board,
    /// If left out, as on the level.
    pub(super) gravity: Option<bool>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Deal {
    pub(super) tiles: Board,
    pub(super) gravity: bool,
}

/// Links in the order of play, each where its tiles are by then.
pub(super) type Solution = Vec<[Point; 2]>;

pub(super) fn deal(level: Level, tuning: &Tuning, rng: &mut Rng) -> (Board, Solution) {
    let face = |x, y| ((y * level.width + x) / tuning.tiles_per_face + 1) as Face;
    let rows = (0..level.height).map(|y| (0..level.width).map(|x| face(x, y)).collect()).collect();
    let mut board = Board { rows };
    let solution = reshuffle(&mut board, level.gravity, tuning, rng);
    (board, solution)
}

/// Moves the faces among the tiles so that the board can be cleared. Each face must come an even number of times.
///
/// It plays the board to its end with the faces left off, and gives each two tiles that it takes a face in common.
/// That never needs a second try, because any board has two tiles that a path joins. Replays run this, so its
/// draws are part of the rules.
pub(super) fn reshuffle(board: &mut Board, gravity: bool, tuning: &Tuning, rng: &mut Rng) -> Solution {
    let (homes, mut faces): (Vec<Point>, Vec<Face>) = board.tiles().unzip();
    faces.sort_unstable();
    let mut faces: Vec<Face> = faces.into_iter().step_by(2).collect();
    rng.shuffle(&mut faces);

    // Each tile carries its own number in place of a face, so that it is still known after a fall.
    let mut numbered = board.clone();
    homes.iter().zip(1..).for_each(|(&at, number)| numbered.set(at, number));
    let mut solution = Vec::new();
    for face in faces {
        let Some(pair) = draw_pair(&numbered, tuning, rng) else { break };
        pair.into_iter().for_each(|at| board.set(homes[usize::from(numbered.face(at)) - 1], face));
        numbered.remove(pair, gravity);
        solution.push(pair);
    }
    solution
}

/// Two tiles that a path joins, if there are two tiles.
fn draw_pair(board: &Board, tuning: &Tuning, rng: &mut Rng) -> Option<[Point; 2]> {
    let tiles: Vec<Point> = board.tiles().map(|(at, _)| at).collect();
    for _ in 0..tuning.draws_per_pair {
        let (a, b) = (*rng.pick(&tiles)?, *rng.pick(&tiles)?);
        if board.joins(a, b) && (distance(a, b) > 1 || rng.chance(tuning.neighbours_kept_percent)) {
            return Some([a, b]);
        }
    }
    // The first tile tops its column. It reaches the top of any other column, or else the next tile in its own.
    let (&first, others) = tiles.split_first()?;
    others.iter().find(|&&other| board.joins(first, other)).map(|&other| [first, other])
}

/// Says what is wrong with a layout that came from outside.
pub(super) fn check(board: &Board, tuning: &Tuning) -> Result<(), String> {
    let (width, height) = (board.width() as usize, board.rows.len());
    if let Some((y, row)) = board.rows.iter().enumerate().find(|(_, row)| row.len() != width) {
        return Err(format!("the rows are ragged: row {y} has {} cells, and row 0 has {width}", row.len()));
    }
    let Tuning { max_width, max_height, .. } = *tuning;
    if width > max_width || height > max_height {
        return Err(format!("the layout is {width}×{height}, and the largest is {max_width}×{max_height}"));
    }
    let mut counts = BTreeMap::<Face, u32>::new();
    board.tiles().for_each(|(_, face)| *counts.entry(face).or_default() += 1);
    match counts.iter().find(|(_, count)| *count % 2 == 1) {
        Some((face, count)) => Err(format!("face {face} has an odd count of tiles, {count}")),
        None if counts.is_empty() => Err("the layout has no tiles".to_owned()),
        None => Ok(()),
    }
}
