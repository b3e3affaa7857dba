//! Times the dealer of every level, and compares no-guess Minesweeper with `sgt-mines` if that is installed.
//!
//! A deal is timed with its first move, because some games lay their board only then.

use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use clap::Parser;
use heroboard_engine::Setup;
use heroboard_shared::Seat;
use heroboard_shared::api::Strength;

const SLOWEST_MS: f64 = 100.0;
/// The level that has a peer, and the same board in the peer's words.
const COMPARED: (&str, &str) = ("mines.solo.expert-noguess", "30x16n99");

#[derive(Parser)]
struct Args {
    /// GAME, GAME.MODE or GAME.MODE.LEVEL. All of them if left out.
    only: Option<String>,
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    deals: u32,
    /// A custom board, as JSON.
    #[arg(long, value_parser = |text: &str| serde_json::from_str::<serde_json::Value>(text))]
    params: Option<serde_json::Value>,
}

fn main() -> ExitCode {
    let Args { only, deals, params } = Args::parse();
    let wanted =
        |setup: &Setup| only.as_ref().is_none_or(|only| format!("{setup}.").starts_with(&format!("{only}.")));
    let setups: Vec<Setup> =
        Setup::all().filter(wanted).map(|setup| setup.with_params(params.clone())).collect();
    if setups.is_empty() {
        eprintln!("no level matches {:?}", only.unwrap_or_default());
        return ExitCode::from(2);
    }
    println!("{:<34} {:>9} {:>9} {:>8}", "level", "mean ms", "p99 ms", "refused");
    let mut holds = true;
    for setup in setups {
        let mut timed: Vec<_> = (0..deals).map(|seed| time_deal(&setup, seed.into())).collect();
        timed.sort();
        let mean = ms(timed.iter().map(|(time, _)| *time).sum::<Duration>() / deals);
        let p99 = ms(timed[(timed.len() * 99).div_ceil(100) - 1].0);
        let refused = timed.iter().filter(|(_, dealt)| !dealt).count();
        println!("{setup:<34} {mean:>9.3} {p99:>9.3} {refused:>8}");
        holds &= p99 < SLOWEST_MS;
        if setup.to_string() == COMPARED.0 && params.is_none() {
            holds &= beats_peer(mean, deals);
        }
    }
    if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// How long it took, and whether it gave a board.
fn time_deal(setup: &Setup, seed: u64) -> (Duration, bool) {
    let began = Instant::now();
    let started = setup.deal(seed.into()).and_then(|deal| deal.start());
    let dealing = began.elapsed();
    let Ok(mut game) = started else { return (dealing, false) };
    game.seat_bot(Seat(0), Strength::Hard);
    let first_move = (0..200).find_map(|_| {
        game.advance_to(game.now() + setup.info().pace.frame());
        let began = Instant::now();
        game.run_bots();
        let moving = began.elapsed();
        (!game.take_log().is_empty()).then_some(moving)
    });
    (dealing + first_move.unwrap_or_default(), true)
}

fn beats_peer(mean_ms: f64, deals: u32) -> bool {
    let time = |program: &str| {
        let began = Instant::now();
        let run = Command::new(program).args(["--generate", &deals.to_string(), COMPARED.1]).output().ok()?;
        run.status.success().then(|| ms(began.elapsed() / deals))
    };
    // Debian puts it in a folder that is not on every PATH.
    let Some(peer_ms) = time("sgt-mines").or_else(|| time("/usr/games/sgt-mines")) else {
        println!("  not compared: sgt-mines is not installed");
        return true;
    };
    println!("{:<34} {peer_ms:>9.3}   {:.1} times as long", "  sgt-mines --generate", peer_ms / mean_ms);
    mean_ms < peer_ms
}

fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
