//! The solver's reasoning, against a search of every layout.

use heroboard_shared::games::mines::Size;

use super::super::dealer::solve;
use super::super::solver::{Insight, Solver};
use super::super::tuning::Shape;
use super::*;
use crate::rng::Rng;

/// The safe cells that follow from rows of numbers and `#`.
fn think(rows: &[&str], mines: usize) -> (Option<Insight>, Vec<usize>) {
    let mut solver = Solver::new(Size { width: rows[0].len(), height: rows.len() }, mines);
    for (cell, letter) in rows.concat().bytes().enumerate().filter(|(_, letter)| *letter != b'#') {
        solver.see_number(cell, letter - b'0');
    }
    let insight = solver.think();
    let mut safe = solver.take_safe();
    safe.sort();
    (insight, safe)
}

#[test]
fn each_kind_of_reasoning_finds_its_cells() {
    assert_eq!(think(&["1#1##"], 2), (Some(Insight::OneNumber), vec![3]));
    assert_eq!(think(&["###", "121"], 2), (Some(Insight::TwoNumbers), vec![1]));
    assert_eq!(think(&["#1##"], 1), (Some(Insight::MineCount), vec![3]));
    assert_eq!(think(&["#1##"], 2), (None, vec![]));
}

#[test]
fn the_mine_count_decides_between_one_mine_and_two() {
    assert_eq!(think(&["#1#1#"], 1), (Some(Insight::MineCount), vec![0, 4]));
    assert_eq!(think(&["#1#1#"], 2), (Some(Insight::MineCount), vec![2]));
}

#[test]
fn a_coin_toss_is_not_solved() {
    assert!(solve(&field(&["..*", "..."]), 0).is_err());
}

#[test]
fn every_step_of_a_solution_is_safe_in_every_layout_that_fits_what_was_open() {
    let shape = Shape { size: Size { width: 6, height: 4 }, mines: 5, least_three_bv: 0 };
    let around: Vec<u32> = (0..24).map(|cell| shape.size.around(cell).map(|near| 1 << near).sum()).collect();
    let layouts: Vec<u32> = (0..1 << 24).filter(|mines: &u32| mines.count_ones() == 5).collect();
    let mut rng = Rng::seeded(1);
    let mut solved = 0;
    for start in (0..24).cycle().take(2000) {
        let field = Field::draw(shape, start, &mut rng);
        let Ok(solution) = solve(&field, start) else { continue };
        let mut possible: Vec<u32> =
            layouts.iter().copied().filter(|mines| mines >> start & 1 == 0).collect();
        for cell in solution {
            assert!(possible.iter().all(|mines| mines >> cell & 1 == 0), "{cell} in {:?}", field.rows());
            possible.retain(|mines| (mines & around[cell]).count_ones() == u32::from(field.number(cell)));
        }
        solved += 1;
    }
    assert!((500..2000).contains(&solved), "{solved}");
}
