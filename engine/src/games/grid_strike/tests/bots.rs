//! What the bots do, and how soon.

use std::collections::VecDeque;

use heroboard_shared::api::Strength;

use super::super::bot::GridBot;
use super::*;
use crate::game::Bot;
use crate::setup::Setup;

fn bot(strength: Strength, seed: u64) -> GridBot {
    GridBot::new(&Setup::new("grid-strike", Mode::Solo, None).unwrap(), ANN, strength, Rng::seeded(seed))
}

impl Scenario {
    /// Lets a bot fly for a while, on views that are `lag` frames old.
    fn let_fly(&mut self, bot: &mut GridBot, lag: usize, ticks: Tick) {
        let mut views = VecDeque::from(vec![(self.now, self.game.world.clone()); lag]);
        for _ in 0..ticks / 3 {
            views.push_back((self.now, self.game.world.clone()));
            let (seen_at, view) = views.pop_front().unwrap();
            if let Some(controls) = bot.act(&view, seen_at, self.now) {
                self.press(ANN, controls);
            }
            self.run(3);
        }
    }
}

#[test]
fn a_bot_shoots_a_new_plane_no_sooner_than_it_can_react() {
    for (strength, reaction_ms) in [(Strength::Easy, 550), (Strength::Normal, 350), (Strength::Hard, 250)] {
        let (mut scenario, mut bot) = (Scenario::quiet(Mode::Solo), bot(strength, 1));
        scenario.let_fly(&mut bot, 0, 2 * SECOND);
        let (x, _) = scenario.cell(ANN);
        scenario.add(ThingKind::Plane, 0, x, 1);
        scenario.let_fly(&mut bot, 0, reaction_ms * SECOND / 1000);
        assert_eq!(scenario.ship(ANN).score, 0, "{strength}");
        scenario.let_fly(&mut bot, 0, 3);
        assert_eq!(scenario.ship(ANN).score, 100, "{strength}");
    }
}

#[test]
fn a_normal_bot_dodges_most_bullets_but_not_all() {
    let is_hit = |seed: &u64| {
        let (mut scenario, mut bot) = (Scenario::quiet(Mode::Solo), bot(Strength::Normal, *seed));
        scenario.let_fly(&mut bot, 0, SECOND + *seed as Tick % 21);
        let (x, _) = scenario.cell(ANN);
        scenario.add(ThingKind::Bullet, 0, x, 1);
        scenario.let_fly(&mut bot, 0, 3 * SECOND);
        scenario.lives() == [4]
    };
    let hits = (0..500).filter(is_hit).count();
    assert!((5..=40).contains(&hits), "{hits} of 500");
}

#[test]
fn a_bot_fetches_a_power_up_and_then_aims_with_the_diagonals_however_far_behind() {
    for lag in [0, 3, 6] {
        let (mut scenario, mut bot) = (Scenario::quiet(Mode::Solo), bot(Strength::Normal, 1));
        scenario.add(ThingKind::PowerUp, 0, 2, 4).step_ticks = SECOND;
        scenario.let_fly(&mut bot, lag, 4 * SECOND);
        assert_eq!(scenario.ship(ANN).fire, 1, "{lag} frames behind");
        scenario.add(ThingKind::Plane, 0, 13, 0);
        scenario.let_fly(&mut bot, lag, 4 * SECOND);
        assert_eq!(scenario.ship(ANN).score, 100, "{lag} frames behind");
    }
}

#[test]
fn a_bot_fires_again_when_a_pause_has_let_go_of_its_key() {
    let (mut scenario, mut bot) = (Scenario::quiet(Mode::Solo), bot(Strength::Normal, 1));
    scenario.add(ThingKind::Plane, 0, 7, 1);
    let view = scenario.game.world.clone();
    let presses = (0..20).filter_map(|frame| bot.act(&view, 3 * frame, 3 * frame)).filter(|keys| keys.fire);
    assert!(presses.count() > 1);
}
