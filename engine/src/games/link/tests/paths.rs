//! The link finder and the dead-end detector, against a search that walks one cell at a time.

use heroboard_shared::games::link::{Board, Point};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const STEPS: [Point; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];

/// Every walk of at most two corners, straying further from the board than the finder does.
fn walks(board: &Board, at: Point, goal: Point, step: Point, corners: usize) -> bool {
    let [x, y] = [at[0] + step[0], at[1] + step[1]];
    let is_near = (-3..board.width() + 3).contains(&x) && (-3..board.height() + 3).contains(&y);
    let goes_on = |turn: Point| match corners.checked_sub(usize::from(turn != step)) {
        Some(corners) if turn != step.map(|part| -part) => walks(board, [x, y], goal, turn, corners),
        _ => false,
    };
    [x, y] == goal || (is_near && board.face([x, y]) == 0 && STEPS.into_iter().any(goes_on))
}

fn fewest_corners(board: &Board, a: Point, b: Point) -> Option<usize> {
    let alike = a != b && board.face(a) == board.face(b);
    (0..=2).find(|&corners| alike && STEPS.into_iter().any(|step| walks(board, a, b, step, corners)))
}

fn boards() -> impl Strategy<Value = Board> {
    (1..8usize, 1..7usize, 0..12u32, 1..30u16).prop_flat_map(|(width, height, gaps, faces)| {
        let cell = prop_oneof![gaps + 1 => Just(0), 12 => 1..=faces];
        prop::collection::vec(prop::collection::vec(cell, width), height).prop_map(|rows| Board { rows })
    })
}

/// Each leg is straight and turns from the last, and nothing stands between the two ends.
fn is_clear(board: &Board, path: &[Point]) -> bool {
    let heading = |leg: &[Point]| [0, 1].map(|axis| (leg[1][axis] - leg[0][axis]).signum());
    let mut cells = Vec::new();
    for leg in path.windows(2) {
        let (mut at, step) = (leg[0], heading(leg));
        while at != leg[1] && STEPS.contains(&step) {
            at = [at[0] + step[0], at[1] + step[1]];
            cells.push(at);
        }
    }
    let is_near = |[x, y]: Point| (-1..=board.width()).contains(&x) && (-1..=board.height()).contains(&y);
    path.windows(2).all(|leg| STEPS.contains(&heading(leg)))
        && cells.iter().rev().skip(1).all(|&at| board.face(at) == 0 && is_near(at))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_finder_agrees_with_brute_force(board in boards()) {
        for (a, _) in board.tiles() {
            for (b, _) in board.tiles() {
                let path = board.link(a, b).ok();
                prop_assert_eq!(path.as_ref().map(|path| path.len() - 2), fewest_corners(&board, a, b));
                if let Some(path) = path {
                    prop_assert!(path[0] == a && path.ends_with(&[b]) && is_clear(&board, &path), "{:?}", path);
                }
            }
        }
    }

    #[test]
    fn the_dead_end_detector_agrees_with_brute_force(mut board in boards()) {
        // Played to its end, a board is either empty or at a dead end.
        loop {
            let tiles: Vec<Point> = board.tiles().map(|(at, _)| at).collect();
            let all = tiles.iter().enumerate().flat_map(|(nth, &a)| tiles[nth + 1..].iter().map(move |&b| [a, b]));
            let mut expected: Vec<_> = all.filter(|&[a, b]| fewest_corners(&board, a, b).is_some()).collect();
            expected.sort_by_key(|&[a, _]| board.face(a));
            prop_assert_eq!(&board.pairs().collect::<Vec<_>>(), &expected);
            let Some(&pair) = expected.first() else { break };
            board.remove(pair, false);
        }
    }
}
