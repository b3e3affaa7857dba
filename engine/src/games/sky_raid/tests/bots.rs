//! The bots are as slow as people, differ in skill, and can fly from a view that lags.

use std::collections::VecDeque;

use super::*;
use crate::game::Bot;
use crate::games::sky_raid::bot::Ace;
use crate::rng::Rng;

#[test]
fn a_normal_bot_takes_350_ms_to_notice_a_bullet() {
    let inputs_when = |seed, is_shot_at| {
        let mut run = Run::empty(Mode::Solo);
        let mut bot = Ace::new(run.0.setup(), ANN, Strength::Normal, Rng::seeded(seed));
        // Where it likes to be while there is nothing to hunt.
        run.put_ship(ANN, Point::from_pixels(256, 320));
        if is_shot_at {
            let body = Body::new([60, 60], 60, Point::from_pixels(256, 200)).moving(0, 120);
            run.0.game.field.add_bullet(Bullet { body, ..Bullet::default() });
        }
        (0..120).step_by(3).map(|now| (now, bot.act(run.sky(), now, now))).collect::<Vec<_>>()
    };
    for seed in 0..20 {
        let mut inputs = inputs_when(seed, true).into_iter().zip(inputs_when(seed, false));
        let ((dodges_at, _), _) = inputs.find(|(shot_at, left_alone)| shot_at != left_alone).unwrap();
        assert!(dodges_at >= 60 + 21, "seed {seed}: tick {dodges_at}");
    }
}

/// The points of some solo runs, by a bot whose view is so many frames old.
fn points(level: &str, strength: Strength, frames_behind: usize) -> i64 {
    let run = |seed| {
        let mut run = Run::seeded(Mode::Solo, level, seed);
        let mut bot = Ace::new(run.0.setup(), ANN, strength, Rng::seeded(seed));
        let mut views = VecDeque::new();
        while !run.is_over() {
            views.push_back((run.now(), run.sky().clone()));
            views.drain(..views.len().saturating_sub(1 + frames_behind));
            if let Some(controls) = bot.act(&views[0].1, views[0].0, run.now()) {
                run.press(ANN, controls);
            }
            run.wait(TICKS_PER_FRAME);
        }
        run.0.verdict().unwrap().seats[0].score
    };
    (0..6).map(run).sum()
}

#[test]
fn a_stronger_bot_scores_more_and_300_ms_of_lag_leave_a_normal_one_ahead_of_an_easy_one() {
    for level in ["arcade", "classic"] {
        let [easy, normal, hard] =
            [Strength::Easy, Strength::Normal, Strength::Hard].map(|bot| points(level, bot, 0));
        let lagging = points(level, Strength::Normal, 6);
        assert!(
            easy < normal && normal < hard && easy < lagging,
            "{level}: {easy}, {normal}, {hard}; {lagging}"
        );
    }
}
