//! Every deal has a proven win, and a bad layout is refused.

use heroboard_shared::api::{ErrorCode, Outcome};

use super::*;
use crate::games::rabbit::field::{INNER, from_rows};

#[test]
fn the_dealers_own_solution_wins_in_par_for_a_thousand_seeds_of_every_level() {
    for (level, band) in [("easy", 6..=7), ("normal", 7..=8), ("hard", 8..=9)] {
        for seed in 0..1000 {
            let deal = setup(Mode::Solo, level).deal(seed.into()).unwrap();
            let mut game = TestMatch::new(&deal);
            let view = game.view(0);
            let stones =
                from_rows(&serde_json::from_value::<Vec<String>>(view["stones"].clone()).unwrap()).unwrap();
            assert!((8..=11).contains(&stones.count_ones()) && stones & !INNER == 0, "{level}, seed {seed}");
            assert_eq!(view["rabbit"], json!([4, 4]));

            for at in serde_json::from_value::<Vec<Point>>(deal.cards["line"].clone()).unwrap() {
                assert_eq!(game.send(0, stone(at)), Ok(()), "{level}, seed {seed}");
            }
            let result = game.result(0).unwrap();
            assert_eq!((result.outcome, &json!(result.score)), (Outcome::Won, &view["par"]));
            assert!(band.contains(&result.score), "{level}, seed {seed}: par {}", result.score);
        }
    }
}

#[test]
fn a_custom_board_with_no_win_is_played_without_a_par() {
    let mut game = with_stones(Mode::Solo, "hard", &[]);
    assert_eq!(game.view(0)["par"], Value::Null);
    (0..4).for_each(|x| game.send(0, stone([x, 0])).unwrap());
    assert_eq!(game.result(0).unwrap().outcome, Outcome::Lost);
    assert_eq!(game.view(0)["solution"], Value::Null);
}

#[test]
fn a_custom_rabbit_that_starts_shut_in_is_caught_by_any_stone() {
    let mut game = with_stones(Mode::Solo, "hard", &AROUND_THE_START);
    assert_eq!(game.view(0)["par"], 0);
    game.send(0, stone([8, 8])).unwrap();
    assert_eq!(game.result(0).unwrap().outcome, Outcome::Won);
}

#[test]
fn a_bad_layout_is_refused_with_its_cause() {
    let with_middle_row = |others, row| json!([[others; 4].as_slice(), &[row], &[others; 4]].concat());
    for (layout, cause) in [
        (json!(vec!["........."; 8]), "9 rows, not 8"),
        (with_middle_row(".........", ".........."), "row 4 has 10 cells"),
        (with_middle_row(".........", "..兔......"), "(2, 4) is '兔'"),
        (with_middle_row(".........", "....#...."), "a stone on the rabbit"),
        (with_middle_row("#########", "####.####"), "no free cell"),
        (json!([[0, 1]]), "expected a string"),
    ] {
        let custom = setup(Mode::Solo, "normal").with_params(Some(json!({ "layout": layout })));
        let error = custom.deal(1.into()).unwrap_err();
        assert!(error.code == ErrorCode::BadParams && error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_deal_from_a_file_must_fit_its_level_and_prove_its_par() {
    for (field, forged, cause) in [
        ("line", json!([[0, 0], [1, 0]]), "does not catch"),
        ("line", json!((0..81).map(|n| [n % 9, n / 9]).collect::<Vec<_>>()), "does not catch"),
        ("line", json!([[40, -40]]), "does not catch"),
        ("line", json!([]), "does not catch"),
        ("stones", json!(vec!["###......"; 9]), "not a board of the level"),
    ] {
        let mut deal = setup(Mode::Solo, "normal").deal(1.into()).unwrap();
        deal.cards[field] = forged;
        assert!(deal.start().err().unwrap().message.contains(cause), "{field}");
    }
}
