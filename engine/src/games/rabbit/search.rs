//! A beam search for the stones that catch a rabbit.

use super::chase::{Chase, Cunning};
use super::field::{BORDER, Cell, Cells, beside, each};

/// Stones are tried this many hops from the rabbit. A fourth doubles the work and finds no shorter lines.
const REACH: usize = 3;

/// What a free cell, and an exit on top of that, is worth to a rabbit one, two, three and four hops away.
const RING_WEIGHTS: [(u32, u32); 4] = [(4, 8), (2, 12), (1, 4), (0, 1)];

/// How hard to look.
#[derive(Debug, Clone, Copy)]
pub(super) struct Effort {
    /// Positions kept after each stone.
    pub(super) width: usize,
    /// The longest line, in rabbit moves.
    pub(super) moves: usize,
}

/// Stones in the order of play.
pub(super) struct Line {
    pub(super) stones: Vec<Cell>,
    /// If not, the line is only the one that held out longest.
    pub(super) wins: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    freedom: u32,
    chase: Chase,
    /// Its place in the beam before.
    parent: u32,
    stone: Cell,
}

pub(super) fn search(start: Chase, cunning: Cunning, effort: Effort) -> Line {
    let mut beams = vec![vec![Node { freedom: 0, chase: start, parent: 0, stone: start.rabbit }]];
    for moves in 0..=effort.moves {
        let mut next = Vec::new();
        for (node, parent) in beams[moves].iter().zip(0..) {
            for stone in each(worth_trying(node.chase)) {
                let mut chase = node.chase;
                if !chase.turn(stone, cunning) {
                    let mut stones = stones_to(&beams, parent);
                    stones.push(stone);
                    return Line { stones, wins: true };
                }
                if moves < effort.moves && !is_lost(chase) {
                    next.push(Node { freedom: freedom(chase), chase, parent, stone });
                }
            }
        }
        if next.is_empty() {
            break;
        }
        beams.push(best(next, effort.width));
    }
    Line { stones: stones_to(&beams, 0), wins: false }
}

fn best(mut nodes: Vec<Node>, width: usize) -> Vec<Node> {
    // Twice the width leaves room for the positions that were reached in more than one order.
    if nodes.len() > 2 * width {
        nodes.select_nth_unstable(2 * width);
        nodes.truncate(2 * width);
    }
    nodes.sort_unstable();
    nodes.dedup_by_key(|node| node.chase);
    nodes.truncate(width);
    nodes
}

fn stones_to(beams: &[Vec<Node>], mut last: u32) -> Vec<Cell> {
    let back = beams[1..].iter().rev().map(|beam| {
        let node = beam[last as usize];
        last = node.parent;
        node.stone
    });
    let mut stones: Vec<_> = back.collect();
    stones.reverse();
    stones
}

/// The exit next to the rabbit if there is one, and else the cells within a few hops of it.
fn worth_trying(chase: Chase) -> Cells {
    let vacant = chase.vacant();
    let mut near = chase.rabbit.around() & vacant;
    if near & BORDER != 0 {
        return near & BORDER;
    }
    if near == 0 {
        // Only a custom layout starts like this, and any stone wins it.
        return vacant;
    }
    for _ in 1..REACH {
        near |= beside(near & !BORDER) & vacant;
    }
    near
}

/// One stone cannot close two exits.
fn is_lost(chase: Chase) -> bool {
    chase.has_escaped() || (chase.rabbit.around() & chase.free() & BORDER).count_ones() > 1
}

/// How far from caught the rabbit looks.
fn freedom(chase: Chase) -> u32 {
    let (mut ring, mut unseen, mut freedom) = (chase.rabbit.bit(), chase.vacant(), 0);
    for (per_cell, per_exit) in RING_WEIGHTS {
        ring = beside(ring & !BORDER) & unseen;
        unseen &= !ring;
        freedom += per_cell * ring.count_ones() + per_exit * (ring & BORDER).count_ones();
    }
    freedom
}
