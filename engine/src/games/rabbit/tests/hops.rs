//! The three rabbits, against a plain statement of each in coordinates.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::*;
use crate::games::rabbit::chase::{Chase, Cunning};
use crate::games::rabbit::field::{ALL, INNER, each};
use crate::rng::Rng;

const NEVER: u32 = 1000;

/// W, E, NW, NE, SW, SE, with odd rows shifted right.
fn neighbours([x, y]: Point) -> [Point; 6] {
    let west = x - 1 + y % 2;
    [[x - 1, y], [x + 1, y], [west, y - 1], [west + 1, y - 1], [west, y + 1], [west + 1, y + 1]]
}

fn is_exit(at: Point) -> bool {
    at.contains(&0) || at.contains(&8)
}

/// 0 at an exit, and else one more than the best (`rank` 0) or second-best (`rank` 1) neighbour.
fn distances(free: &[Point], rank: usize) -> BTreeMap<Point, u32> {
    let mut known: BTreeMap<_, _> =
        free.iter().map(|&at| (at, if is_exit(at) { 0 } else { NEVER })).collect();
    loop {
        let before = known.clone();
        for &at in free.iter().filter(|&&at| !is_exit(at)) {
            let mut around = neighbours(at).map(|next| known.get(&next).copied().unwrap_or(NEVER));
            around.sort_unstable();
            known.insert(at, NEVER.min(around[rank] + 1));
        }
        if known == before {
            return known;
        }
    }
}

fn routes(distance: &BTreeMap<Point, u32>, at: Point) -> u32 {
    let is_nearer = |next: &Point| distance.get(next).is_some_and(|theirs| *theirs < distance[&at]);
    if is_exit(at) {
        1
    } else {
        neighbours(at).into_iter().filter(is_nearer).map(|next| routes(distance, next)).sum()
    }
}

fn expected_hops(free: &[Point], rabbit: Point) -> [Option<Point>; 3] {
    let open = |at| neighbours(at).into_iter().filter(|next| free.contains(next));
    let (one, two) = (distances(free, 0), distances(free, 1));
    if one[&rabbit] == NEVER {
        return [open(rabbit).min_by_key(|&at| Reverse(open(at).count())); 3];
    }
    [
        open(rabbit).min_by_key(|at| one[at]),
        open(rabbit).min_by_key(|at| (one[at], Reverse(routes(&one, *at)))),
        open(rabbit).min_by_key(|at| (two[at], one[at], Reverse(routes(&one, *at)))),
    ]
}

#[test]
fn each_rabbit_hops_as_its_plain_statement_says() {
    let rng = &mut Rng::seeded(1);
    let inner: Vec<Cell> = each(INNER).collect();
    let (mut fenced, mut caught, mut normal_differs, mut hard_differs) = (0, 0, 0, 0);
    for _ in 0..3000 {
        let (rabbit, percent) = (*rng.pick(&inner).unwrap(), rng.below(70));
        let stones = each(ALL & !rabbit.bit()).filter(|_| rng.chance(percent)).map(Cell::bit).sum();
        let start = Chase { stones, rabbit };
        let stone = each(start.vacant()).last().unwrap();
        let free: Vec<Point> = each(start.free() & !stone.bit()).map(Cell::point).collect();
        let hops = [Cunning::Nearest, Cunning::MostRoutes, Cunning::TwoDistance].map(|cunning| {
            let mut chase = start;
            chase.turn(stone, cunning).then(|| chase.rabbit.point())
        });
        assert_eq!(
            hops,
            expected_hops(&free, rabbit.point()),
            "{:?} on {:#?}",
            rabbit.point(),
            to_rows(stones)
        );
        fenced += u32::from(start.is_fenced_in() && hops[0].is_some());
        caught += u32::from(hops[0].is_none());
        normal_differs += u32::from(hops[0] != hops[1]);
        hard_differs += u32::from(hops[1] != hops[2]);
    }
    let seen = [fenced, caught, normal_differs, hard_differs];
    assert!(seen.iter().all(|count| *count > 10), "the boards miss a case: {seen:?}");
}

#[test]
fn bits_and_coordinates_name_the_same_cells_and_neighbours() {
    let points: Vec<Point> = (0..9).flat_map(|y| (0..9).map(move |x| [x, y])).collect();
    assert_eq!(each(ALL).map(Cell::point).collect::<Vec<_>>(), points);
    for at in points {
        let around = neighbours(at).into_iter().filter_map(Cell::new).map(Cell::bit).sum::<u128>();
        assert_eq!(Cell::new(at).unwrap().around(), around, "{at:?}");
    }
}

#[test]
fn ties_go_west_east_north_west_north_east_south_west_south_east() {
    for (blocked, expected) in AROUND_THE_START.into_iter().enumerate() {
        let mut game = with_stones(Mode::Solo, "easy", &AROUND_THE_START[..blocked]);
        game.send(0, stone([0, 0])).unwrap();
        assert_eq!(game.view(0)["rabbit"], json!(expected));
    }
}

#[test]
fn each_level_has_its_own_rabbit() {
    let hop = |level, stones: &[Point]| {
        let mut game = with_stones(Mode::Solo, level, stones);
        game.send(0, stone([0, 0])).unwrap();
        game.view(0)["rabbit"].take()
    };
    // One stone takes some of the western routes, but not the shortest.
    assert_eq!([hop("easy", &[[2, 3]]), hop("normal", &[[2, 3]])], [json!([3, 4]), json!([3, 5])]);

    // The nearest way out is a gap in the western wall, which one stone would close.
    let ring = [[3, 3], [4, 3], [3, 5], [4, 5], [2, 3], [2, 5], [1, 3], [1, 5]];
    let stones = [ring.as_slice(), &[[8, 3], [8, 4], [8, 5], [7, 2], [7, 6], [6, 1], [6, 7]]].concat();
    let stones = [stones.as_slice(), &[[7, 3], [7, 5], [7, 4]]].concat();
    assert_eq!([hop("normal", &stones), hop("hard", &stones)], [json!([3, 4]), json!([5, 4])]);
}
