//! Every deal and reshuffle can be cleared, and a bad layout is refused.

use heroboard_shared::api::{ErrorCode, Outcome};

use super::*;
use crate::games::link::dealer::{deal, reshuffle};
use crate::games::link::tuning::{LEVELS, Tuning};
use crate::rng::Rng;

#[test]
fn each_level_has_its_size_and_four_tiles_a_face() {
    for (level, size, gravity) in
        [("easy", [14, 6], false), ("normal", [18, 8], false), ("gravity", [18, 8], true)]
    {
        let mut game = TestMatch::new(&setup(Mode::Solo, level).deal(5.into()).unwrap());
        let board = board(&mut game, 0);
        assert_eq!([board.width(), board.height()], size);
        assert_eq!(game.view(0)["gravity"], gravity);
        let mut faces = board.rows.concat();
        faces.sort_unstable();
        assert!(faces.chunks(4).zip(1..).all(|(tiles, face)| tiles == [face; 4]), "{faces:?}");
    }
}

#[test]
fn the_dealers_own_solution_wins_for_a_thousand_seeds_of_every_level() {
    for setup in LEVELS.iter().map(|level| setup(Mode::Solo, level)) {
        let tuning = Tuning::of(&setup);
        for seed in 0..1000 {
            let mut game = TestMatch::new(&setup.deal(seed.into()).unwrap());
            for [a, b] in deal(tuning.level(&setup), tuning, &mut Rng::seeded(seed)).1 {
                assert_eq!(game.send(0, link(a, b)), Ok(()), "{setup}, seed {seed}");
            }
            let result = game.result(0).unwrap();
            assert_eq!((result.outcome, &result.stats["reshuffles"]), (Outcome::Won, &0.into()));
        }
    }
}

#[test]
fn a_reshuffle_keeps_the_cells_and_the_faces_and_can_be_cleared_without_another() {
    let setup = setup(Mode::Solo, "normal");
    let rng = &mut Rng::seeded(1);
    let cells = |board: &Board| board.tiles().map(|(at, _)| at).collect::<Vec<_>>();
    let faces = |board: &Board| {
        let mut faces = board.rows.concat();
        faces.sort_unstable();
        faces
    };
    // From a single column to the largest board, and from two tiles to no gap.
    for (width, height) in [(1, 16), (30, 1), (2, 2), (5, 4), (18, 8), (30, 16)] {
        for (round, gravity) in (0..40).map(|round| (round, round % 2 == 0)) {
            let pairs = if round < 4 { width * height / 2 } else { rng.range(1..=width * height / 2) };
            let mut all: Vec<_> = (0..pairs).flat_map(|_| [rng.range(1..=60) as u16; 2]).collect();
            all.resize((width * height) as usize, 0);
            rng.shuffle(&mut all);
            let mut before = Board { rows: all.chunks(width as usize).map(<[_]>::to_vec).collect() };
            (0..width).filter(|_| gravity).for_each(|x| before.settle_column(x));

            let mut after = before.clone();
            let solution = reshuffle(&mut after, gravity, Tuning::of(&setup), rng);
            assert_eq!((cells(&after), faces(&after)), (cells(&before), faces(&before)));
            let mut game = custom(Mode::Solo, json!({ "layout": after, "gravity": gravity }));
            solution.into_iter().for_each(|[a, b]| game.send(0, link(a, b)).unwrap());
            assert_eq!(game.result(0).unwrap().stats["reshuffles"], 0.into());
        }
    }
}

#[test]
fn a_deal_is_no_gift_of_twins_side_by_side() {
    let setup = setup(Mode::Solo, "normal");
    let tuning = Tuning::of(&setup);
    let twins = |seed| {
        let (board, _) = deal(tuning.level(&setup), tuning, &mut Rng::seeded(seed));
        let beside = board.tiles().flat_map(|([x, y], face)| [([x + 1, y], face), ([x, y + 1], face)]);
        beside.filter(|&(at, face)| board.face(at) == face).count()
    };
    // A plain shuffle of this board has 5.5 on average.
    let in_a_hundred: usize = (0..100).map(twins).sum();
    assert!((400..900).contains(&in_a_hundred), "{in_a_hundred}");
}

#[test]
fn a_bad_layout_is_refused_with_its_cause() {
    for (params, cause) in [
        (json!({ "layout": [[1, 1], [2]] }), "row 1 has 1 cells"),
        (json!({ "layout": [[], [1, 1]] }), "ragged"),
        (json!({ "layout": [[1, 1, 7]] }), "face 7 has an odd count"),
        (json!({ "layout": [[0, 0]] }), "no tiles"),
        (json!({ "layout": [] }), "no tiles"),
        (json!({ "layout": vec![vec![1; 31]; 2] }), "31×2, and the largest is 30×16"),
        (json!({ "layout": vec![vec![1; 2]; 17] }), "2×17"),
        (json!({ "layout": [[-1, -1]] }), "-1"),
        (json!({ "gravity": true }), "missing field `layout`"),
        (json!({ "layout": [[1, 1]], "gravty": true }), "unknown field `gravty`"),
    ] {
        let error = setup(Mode::Solo, "normal").with_params(Some(params)).deal(1.into()).unwrap_err();
        assert!(error.code == ErrorCode::BadParams && error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_deal_from_a_file_must_fit_its_level() {
    for (tiles, cause) in [(json!([[1, 1]]), "not a board of the level"), (json!([[1], [1, 2]]), "ragged")] {
        let mut deal = setup(Mode::Solo, "normal").deal(1.into()).unwrap();
        deal.cards["tiles"] = tiles;
        assert!(deal.start().err().unwrap().message.contains(cause));
    }
}
