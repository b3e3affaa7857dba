//! Finds the ways in which a setup's matches can end, by playing it in many short ways.

use std::collections::BTreeMap;

use heroboard_shared::Seat;
use heroboard_shared::api::{Event, Replay, Strength};

use super::{play_with_bots, replay_of};
use crate::game::{Pace, Time};
use crate::matches::{Match, RawInput};
use crate::rng::Rng;
use crate::setup::{Deal, Setup};

const SEEDS: u64 = 3;

/// How a match begins.
#[derive(Debug, Clone, Copy)]
enum Opening {
    Idle,
    /// Every seat is a bot for this many seconds.
    AllPlay(u64),
    /// The first seat is.
    OnePlays(u64),
    /// The first seat makes this many inputs at random.
    OneFumbles(u32),
}

/// What ends it, if it is not over by then.
#[derive(Debug, Clone, Copy)]
enum Closing {
    Wait,
    /// Every seat in turn lets go of its keys, and then this happens to it.
    Event(Event),
}

/// Such as `completed.lost-won`: the reason, and the outcomes whichever seat had them.
pub(super) fn ending_of(replay: &Replay) -> String {
    let mut outcomes: Vec<&str> = replay.result.seats.iter().map(|seat| seat.outcome.as_str()).collect();
    outcomes.sort_unstable();
    outcomes.dedup();
    format!("{}.{}", replay.result.reason, outcomes.join("-"))
}

/// By ending, the replay with the fewest inputs.
pub(super) fn shortest_of_each_ending(setup: &Setup) -> BTreeMap<String, Replay> {
    let mut scripts = vec![(Opening::Idle, Closing::Wait), (Opening::OnePlays(8), Closing::Wait)];
    scripts.extend([5, 80, 1000].map(|inputs| (Opening::OneFumbles(inputs), Closing::Wait)));
    scripts.extend(
        [Event::Resign, Event::Forfeit, Event::Abort]
            .map(|event| (Opening::AllPlay(3), Closing::Event(event))),
    );
    if setup.info().pace == Pace::Inputs {
        scripts.push((Opening::AllPlay(600), Closing::Wait));
    }
    let mut shortest = BTreeMap::<String, Replay>::new();
    for seed in 1..=SEEDS {
        let deal = setup.deal(seed.into()).unwrap();
        for &(opening, closing) in &scripts {
            let replay = play(&deal, opening, closing, &mut Rng::seeded(seed));
            let ending = ending_of(&replay);
            if shortest.get(&ending).is_none_or(|other| replay.inputs.len() < other.inputs.len()) {
                shortest.insert(ending, replay);
            }
        }
    }
    shortest
}

fn play(deal: &Deal, opening: Opening, closing: Closing, rng: &mut Rng) -> Replay {
    let (mut game, seats) = (deal.start().unwrap(), deal.setup.seats());
    match opening {
        Opening::Idle => {}
        Opening::AllPlay(seconds) => let_bots_play(game.as_mut(), seats, seconds),
        Opening::OnePlays(seconds) => let_bots_play(game.as_mut(), 1, seconds),
        Opening::OneFumbles(inputs) => {
            for _ in 0..inputs {
                game.advance_to(game.now() + deal.setup.info().pace.time_at(500));
                let _ = game.apply(Seat(0), RawInput::Json(&deal.setup.game().arbitrary_input(rng)));
            }
        }
    }
    if let Closing::Event(event) = closing {
        // These are refused once the match is over.
        for seat in Seat::all(seats) {
            let _ = game.apply_event(seat, Event::Release);
            game.advance_to(game.now() + deal.setup.info().pace.time_at(1000));
            let _ = game.apply_event(seat, event);
        }
    }
    game.advance_to(Time::MAX);
    replay_of(deal, game.as_mut()).unwrap()
}

fn let_bots_play(game: &mut dyn Match, bots: usize, seconds: u64) {
    Seat::all(bots).for_each(|seat| game.seat_bot(seat, Strength::Hard));
    let until = game.setup().info().pace.time_at(seconds * 1000);
    play_with_bots(game, until);
}
