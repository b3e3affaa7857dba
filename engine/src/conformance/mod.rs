//! One suite that every game, mode and level must pass.

mod broken;
mod endings;
mod floors;
mod golden;
mod verifying;
mod versions;

use std::panic::{AssertUnwindSafe, catch_unwind};

use heroboard_shared::api::{Event, MatchResult, Mode, Outcome, Player, Replay, SeatResult, Strength};
use heroboard_shared::protocol::{Encoding, ServerMessage};
use heroboard_shared::wire::{self, Input, Mirror, Position, Update};
use heroboard_shared::{Seat, construct};

use crate::game::{Game, Time, Viewer};
use crate::games::GAMES;
use crate::matches::{Match, Running};
use crate::replay::{REPLAY_FORMAT, ReplayFile, read_replay, verify_deal};
use crate::rng::Rng;
use crate::setup::{Deal, Setup};

/// How much of a match is watched frame by frame. The rest is only played.
const WATCHED_MS: u64 = 40_000;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Flaw {
    ReplayDiffers(String),
    DiffDiffers(Encoding),
    RejectedInputLeftATrace,
    Panicked,
    SecretLeaked,
    /// The check for leaks had nothing to look for.
    SecretsNeverChanged,
    ViewsDiffer,
    NeverEnds,
    CameBackIn,
    BadPlaces,
}

#[test]
fn every_game_mode_and_level_conforms() {
    for &versions in GAMES {
        for (setup, seed) in Setup::all_of(versions).zip(1..) {
            assert_eq!(conforms(&setup.deal(seed.into()).unwrap()), Ok(()), "{setup:?}, seed {seed}");
        }
    }
}

#[test]
fn every_party_conforms_with_3_8_and_32_players_and_with_gaps() {
    let parties =
        Setup::all().filter(|setup| setup.mode() == Mode::Party && golden::needs_every_ending(setup));
    for (setup, seed) in parties.zip(100..) {
        for seats in [vec![1, 4, 31], (3..11).collect(), (0..32).collect()] {
            let deal = setup.clone().with_lineup(seats.iter().copied().map(Seat)).unwrap().deal(seed.into());
            assert_eq!(conforms(&deal.unwrap()), Ok(()), "{setup:?}, seats {seats:?}, seed {seed}");
        }
    }
}

pub(crate) fn conforms(deal: &Deal) -> Result<(), Flaw> {
    deal.setup.game().conforms(deal)
}

pub(crate) fn check<G: Game>(deal: &Deal) -> Result<(), Flaw> {
    let checks = || {
        bots_play::<G>(deal)?;
        monkeys_play::<G>(deal)?;
        nobody_plays(deal)?;
        everybody_resigns(deal)
    };
    catch_unwind(AssertUnwindSafe(checks)).unwrap_or(Err(Flaw::Panicked))
}

fn bots_play<G: Game>(deal: &Deal) -> Result<(), Flaw> {
    let mut running = Running::<G>::start(deal).unwrap();
    deal.setup.lineup().seats().for_each(|seat| running.seat_bot(seat, Strength::Normal));
    let (mut rng, mut secrets_changed) = (Rng::seeded(4), false);
    watch(&mut running, |running| {
        let mut disguised = running.game.clone();
        disguised.change_secrets(&mut rng);
        secrets_changed |= disguised != running.game;
        running.run_bots();
        Ok(())
    })?;
    if G::has_secrets(&deal.setup) && !secrets_changed {
        return Err(Flaw::SecretsNeverChanged);
    }
    play_with_bots(&mut running, Time::MAX);
    replays_alike(deal, &mut running)
}

fn monkeys_play<G: Game>(deal: &Deal) -> Result<(), Flaw> {
    let mut running = Running::<G>::start(deal).unwrap();
    let mut rng = Rng::seeded(2);
    let seats = deal.setup.lineup().span() as u32;
    watch(&mut running, |running| {
        for _ in 0..rng.below(3) {
            let (seat, input) = (Seat(rng.below(seats + 1) as u8), G::arbitrary_input(&mut rng));
            let mut bytes = Vec::new();
            input.write_binary(&mut bytes);
            let input = G::Input::from_binary(&bytes).unwrap();
            let before = (running.game.clone(), running.rng.clone());
            if running.apply_typed(seat, &input).is_err()
                && (&before.0, &before.1) != (&running.game, &running.rng)
            {
                return Err(Flaw::RejectedInputLeftATrace);
            }
        }
        Ok(())
    })?;
    replays_alike(deal, &mut running)
}

fn nobody_plays(deal: &Deal) -> Result<(), Flaw> {
    replays_alike(deal, deal.start().unwrap().as_mut())
}

fn everybody_resigns(deal: &Deal) -> Result<(), Flaw> {
    let mut game = deal.start().unwrap();
    for seat in deal.setup.lineup().seats() {
        game.advance_to(game.now() + 10);
        let _ = game.apply_event(seat, Event::Resign);
    }
    game.verdict().ok_or(Flaw::NeverEnds)?;
    replays_alike(deal, game.as_mut())
}

/// Plays the start of a match as a room does, with a client on each view in each encoding.
fn watch<G: Game>(
    running: &mut Running<G>,
    mut play: impl FnMut(&mut Running<G>) -> Result<(), Flaw>,
) -> Result<(), Flaw> {
    let viewers: Vec<_> =
        running.setup().lineup().seats().map(Viewer::Seat).chain([Viewer::Spectator]).collect();
    let mut clients = Vec::new();
    for (&viewer, encoding) in
        viewers.iter().flat_map(|viewer| [(viewer, Encoding::Json), (viewer, Encoding::Binary)])
    {
        let mut mirror = Mirror::<G::View>::default();
        let frame = wire::snapshot_frame(encoding, Position::default(), &running.snapshot(viewer, encoding));
        mirror.apply(&update(encoding, frame)).map_err(|_| Flaw::DiffDiffers(encoding))?;
        clients.push((viewer, encoding, mirror));
    }
    let mut rng = Rng::seeded(3);
    while running.verdict().is_none() && G::INFO.pace.to_ms(running.now()) < WATCHED_MS {
        let out: Vec<Seat> = running.setup().lineup().seats().filter(|seat| running.is_out(*seat)).collect();
        play(running)?;
        running.advance_to(running.now() + G::INFO.pace.frame());
        if !out.iter().all(|seat| running.is_out(*seat)) {
            return Err(Flaw::CameBackIn);
        }
        running.publish();
        for (viewer, encoding, mirror) in &mut clients {
            if running.changed(*viewer) {
                let to = Position { tick: running.published_tick(), ack: 0 };
                let frame =
                    wire::diff_frame(*encoding, mirror.position(), to, running.diff(*viewer, *encoding));
                mirror.apply(&update(*encoding, frame)).map_err(|_| Flaw::DiffDiffers(*encoding))?;
            }
            if G::INFO.one_view && running.game.view(*viewer) != running.game.view(Viewer::Spectator) {
                return Err(Flaw::ViewsDiffer);
            }
            // Reading a view forgives a key that should not be there, and another client may not.
            let view = running.game.view(*viewer);
            if mirror.view() != Some(&view)
                || *encoding == Encoding::Json && *mirror.json() != wire::to_json(&view)
            {
                return Err(Flaw::DiffDiffers(*encoding));
            }
        }
        let mut disguised = running.game.clone();
        disguised.change_secrets(&mut rng);
        disguised.reseed(&mut rng);
        let leaks = |&viewer: &Viewer| disguised.view(viewer) != running.game.view(viewer);
        let boards_leak = disguised.view_with_boards() != running.game.view_with_boards();
        if running.verdict().is_none() && (boards_leak || viewers.iter().any(leaks)) {
            return Err(Flaw::SecretLeaked);
        }
    }
    Ok(())
}

fn update(encoding: Encoding, frame: Vec<u8>) -> Update {
    if encoding == Encoding::Binary {
        return Update::Binary(frame);
    }
    match serde_json::from_slice(&frame).unwrap() {
        ServerMessage::Snapshot(snapshot) => Update::Snapshot(snapshot),
        ServerMessage::Diff(diff) => Update::Diff(diff),
        other => panic!("not an update: {other:?}"),
    }
}

pub(crate) fn play_with_bots(game: &mut dyn Match, until: Time) {
    let (frame, until) = (game.setup().info().pace.frame(), until.min(game.setup().time_limit()));
    while game.verdict().is_none() && game.now() < until {
        game.run_bots();
        game.advance_to(game.now() + frame);
        game.publish();
    }
}

/// Lets the match run out, and checks its replay.
fn replays_alike(deal: &Deal, game: &mut dyn Match) -> Result<(), Flaw> {
    game.advance_to(Time::MAX);
    let places = game.verdict().ok_or(Flaw::NeverEnds)?.places();
    let splits_a_team = !deal.setup.mode().has_rivals() && places.iter().any(|place| *place != 1);
    if places.len() != deal.setup.seats() || splits_a_team || misplaces_a_party(game) {
        return Err(Flaw::BadPlaces);
    }
    let replay = replay_of(deal, game).ok_or(Flaw::NeverEnds)?;
    verify_deal(deal, &saved(&replay)).map(drop).map_err(|why| Flaw::ReplayDiffers(why.to_string()))
}

/// In a party, place 1 wins and every other place loses.
fn misplaces_a_party(game: &dyn Match) -> bool {
    let Some(verdict) = game.verdict().filter(|_| game.setup().mode() == Mode::Party) else { return false };
    let due = verdict.places().into_iter().map(|place| if place == 1 { Outcome::Won } else { Outcome::Lost });
    !due.eq(verdict.seats.iter().map(|seat| seat.outcome))
}

pub(crate) fn saved(replay: &Replay) -> ReplayFile {
    read_replay(serde_json::to_vec(replay).unwrap()).unwrap()
}

pub(crate) fn replay_of(deal: &Deal, game: &mut dyn Match) -> Option<Replay> {
    let log = String::from_utf8(game.take_log()).unwrap();
    let verdict = game.verdict()?;
    let (id, mode, level) = (deal.setup.info().id, deal.setup.mode(), deal.setup.level());
    let seats = verdict.seats.iter().zip(verdict.places()).map(|(seat, place)| {
        construct!(SeatResult {
            seat: seat.seat,
            place,
            outcome: seat.outcome,
            score: seat.score,
            subscore: seat.subscore,
            stats: seat.stats.clone(),
            ..
        })
    });
    Some(construct!(Replay {
        format: REPLAY_FORMAT,
        game: id.into(),
        mode,
        level: level.into(),
        rules_version: deal.setup.rules_version(),
        params: deal.setup.params().cloned(),
        seed: deal.seed.to_string(),
        deal: deal.cards.clone(),
        players: vec![Player::default(); deal.setup.seats()],
        inputs: serde_json::from_str(&format!("[{}]", log.trim_end_matches(','))).unwrap(),
        result: construct!(MatchResult {
            game: id.into(),
            mode,
            level: level.into(),
            reason: verdict.reason,
            duration_ms: verdict.duration_ms,
            seats: seats.collect(),
            ..
        }),
    }))
}
