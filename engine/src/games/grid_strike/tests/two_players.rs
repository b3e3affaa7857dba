//! Co-op and versus.

use super::*;

impl Scenario {
    /// Lines up planes above the ship, for its next shot.
    fn line_up(&mut self, seat: Seat, planes: i8) {
        let Ship { craft, field, .. } = *self.ship(seat);
        for y in 0..planes {
            self.add(ThingKind::Plane, field, craft.x, y);
        }
    }

    fn raiders(&self) -> [usize; 2] {
        [0, 1].map(|field| self.planes(field).iter().filter(|plane| plane.kind == ThingKind::Raider).count())
    }

    fn lose_round(&mut self, seats: &[Seat]) {
        self.run_to(self.game.world.next_round_at.unwrap_or(self.now));
        self.shoot_down(seats);
    }

    fn retire(&mut self, seat: Seat) {
        self.game.retire(seat, &mut Cx { now: self.now, rng: &mut self.rng });
    }
}

#[test]
fn partners_pass_through_each_other_and_each_others_beams() {
    let mut scenario = Scenario::quiet(Mode::Coop);
    scenario.place(BO, 5, 8);
    scenario.hold(ANN, 0, -1, true);
    scenario.run(2 * SECOND);
    assert_eq!((scenario.cell(ANN), scenario.lives()), ((5, 0), vec![5, 5]));
}

#[test]
fn partners_share_a_score_but_not_their_lives() {
    let mut scenario = Scenario::quiet(Mode::Coop);
    scenario.line_up(ANN, 1);
    scenario.line_up(BO, 2);
    scenario.add(ThingKind::Bullet, 0, 9, 10);
    scenario.shoot(&[ANN, BO]);
    assert_eq!((scenario.ship(ANN).score, scenario.ship(BO).score, scenario.lives()), (400, 400, vec![5, 4]));
}

#[test]
fn partners_get_a_power_up_each_which_the_other_cannot_take() {
    let mut scenario = Scenario::new(Mode::Coop, &ENDURING, 1);
    scenario.run_to(22 * SECOND);
    let [hers, his] = scenario.game.world.pickups.values().copied().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((hers.seat, his.seat), (Some(ANN), Some(BO)));
    scenario.place(ANN, his.x, his.y);
    scenario.place(BO, his.x, his.y);
    scenario.run(1);
    assert_eq!((scenario.ship(ANN).fire, scenario.ship(BO).fire), (0, 1));
}

#[test]
fn a_breakthrough_costs_the_partner_with_more_lives_and_either_in_a_tie() {
    let after = |lives: [u8; 2], seed| {
        let mut scenario = Scenario::new(Mode::Coop, &QUIET, seed);
        [scenario.ship(ANN).lives, scenario.ship(BO).lives] = lives;
        scenario.add(ThingKind::Plane, 0, 0, 0).breaks_at = Some(1);
        scenario.run(1);
        scenario.lives()
    };
    assert!((0..20).all(|seed| after([2, 4], seed) == [2, 3] && after([4, 2], seed) == [3, 2]));
    assert!([[2, 3], [3, 2]].iter().all(|lives| (0..20).any(|seed| after([3, 3], seed) == lives)));
}

#[test]
fn a_partner_flies_on_alone_and_the_run_ends_when_both_are_out() {
    for go_out in [Scenario::retire, |scenario: &mut Scenario, seat| scenario.shoot_down(&[seat])] {
        let mut scenario = Scenario::quiet(Mode::Coop);
        go_out(&mut scenario, ANN);
        scenario.line_up(ANN, 1);
        scenario.shoot(&[ANN]);
        assert_eq!((scenario.outcomes(), scenario.planes(0).len()), (None, 1));
        go_out(&mut scenario, BO);
        assert_eq!(scenario.outcomes(), Some(vec![Outcome::Ended; 2]));
    }
}

#[test]
fn rivals_get_the_same_waves_and_power_ups_on_fields_of_their_own() {
    let mut scenario = Scenario::new(Mode::Versus, &ENDURING, 1);
    scenario.run_to(22 * SECOND);
    let world = &scenario.game.world;
    for things in [&world.planes, &world.bullets, &world.pickups] {
        let [left, right] = [0, 1].map(|field| {
            let on_field = things.values().filter(|thing| thing.field == field);
            on_field.map(|thing| (thing.origin(), thing.dx, thing.at)).collect::<Vec<_>>()
        });
        assert!(left == right && !left.is_empty());
    }
}

#[test]
fn a_rivals_field_is_out_of_reach() {
    let mut scenario = Scenario::quiet(Mode::Versus);
    scenario.line_up(BO, 1);
    scenario.add(ThingKind::Bullet, 1, 7, 10);
    scenario.shoot(&[ANN]);
    assert_eq!((scenario.planes(1).len(), scenario.lives()), (1, vec![5, 4]));
}

#[test]
fn k_kills_send_2k_minus_1_raiders_that_land_after_1_s() {
    for (kills, raiders) in [(1, 1), (2, 3), (3, 5)] {
        let mut scenario = Scenario::quiet(Mode::Versus);
        scenario.line_up(ANN, kills);
        scenario.shoot(&[ANN]);
        assert_eq!(scenario.raiders(), [0, raiders]);
        assert!(scenario.planes(1).iter().all(|raider| raider.at == scenario.now + SECOND));
    }
}

#[test]
fn kills_first_cancel_incoming_raiders_but_not_those_that_have_landed() {
    for (wait, kills, raiders) in [(0, 1, [0, 2]), (0, 2, [0, 0]), (0, 3, [2, 0]), (SECOND, 1, [1, 3])] {
        let mut scenario = Scenario::quiet(Mode::Versus);
        scenario.line_up(ANN, 2);
        scenario.shoot(&[ANN]);
        scenario.run(wait);
        let free_column = (0..15).find(|x| scenario.planes(1).iter().all(|raider| raider.x != *x)).unwrap();
        scenario.place(BO, free_column, 10);
        scenario.line_up(BO, kills);
        scenario.shoot(&[BO]);
        assert_eq!(scenario.raiders(), raiders, "{kills} kills after {wait} ticks");
    }
}

#[test]
fn shots_on_the_same_tick_favour_neither_seat() {
    let mut scenario = Scenario::quiet(Mode::Versus);
    scenario.line_up(ANN, 2);
    scenario.line_up(BO, 2);
    scenario.shoot(&[ANN, BO]);
    assert_eq!(scenario.raiders(), [3, 3]);
}

#[test]
fn the_last_ship_flying_wins_the_round_and_the_next_starts_afresh() {
    let mut scenario = Scenario::standard(Mode::Versus);
    scenario.run(5 * SECOND);
    scenario.place(ANN, 0, 10);
    (scenario.ship(ANN).fire, scenario.ship(ANN).score, scenario.ship(BO).safe_until) = (3, 700, 0);
    scenario.lose_round(&[BO]);
    let next_round_at = scenario.game.world.next_round_at.unwrap();
    assert_eq!((&scenario.game.world.wins[..], scenario.game.world.round), (&[1, 0][..], 1));
    scenario.run_to(next_round_at + SECOND);
    assert_eq!((scenario.game.world.round, scenario.lives(), scenario.planes(0)), (2, vec![5, 5], vec![]));
    assert_eq!((scenario.cell(ANN), scenario.ship(ANN).fire, scenario.ship(ANN).score), ((7, 10), 0, 700));
    scenario.run(SECOND);
    assert_eq!(scenario.planes(0).len(), 1);
}

#[test]
fn a_match_is_best_of_three_with_drawn_rounds_and_five_at_most() {
    use Outcome::{Draw, Lost, Won};
    let both = [ANN, BO].as_slice();
    for (losers, outcomes) in [
        (vec![&[BO][..], &[BO]], [Won, Lost]),
        (vec![&[BO], &[ANN], &[ANN]], [Lost, Won]),
        (vec![both, &[BO], both, &[BO]], [Won, Lost]),
        (vec![both, both, &[ANN], both, both], [Lost, Won]),
        (vec![&[ANN], &[BO], both, both, both], [Draw, Draw]),
    ] {
        let mut scenario = Scenario::quiet(Mode::Versus);
        for seats in &losers {
            assert_eq!(scenario.outcomes(), None);
            scenario.lose_round(seats);
        }
        assert_eq!(scenario.outcomes(), Some(outcomes.into()), "{losers:?}");
    }
}

#[test]
fn whoever_gives_up_loses_even_when_ahead() {
    let mut scenario = Scenario::quiet(Mode::Versus);
    scenario.lose_round(&[BO]);
    scenario.retire(ANN);
    assert_eq!(scenario.outcomes(), Some(vec![Outcome::Lost, Outcome::Won]));
}

#[test]
fn a_partner_with_no_lives_is_out_for_good_and_a_rival_is_not() {
    for (mode, expected) in [(Mode::Coop, [true, false]), (Mode::Versus, [false, false])] {
        let mut scenario = Scenario::quiet(mode);
        scenario.shoot_down(&[ANN]);
        assert_eq!(scenario.lives()[0], 0);
        assert_eq!([ANN, BO].map(|seat| scenario.game.is_out(seat)), expected, "{mode}");
    }
}
