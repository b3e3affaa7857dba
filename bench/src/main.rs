//! Measures the server against Colyseus and the floor. Run it with `cargo xtask bench`, which builds all three.

mod api;
mod boards;
mod capacity;
mod churn;
mod compare;
mod meeting;
mod peers;
mod process;
mod programmers;
mod rebuild;
mod relay;
mod run;
mod siege;
mod top_page;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, Result};
use clap::{Parser, ValueEnum, value_parser};
use run::Bench;

/// Measures the server against Colyseus, and against a server that does nothing.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Cli {
    /// [default: all]
    parts: Vec<Part>,
    /// A few rooms for a second each, with a debug build: it shows that the benchmark works, and measures nothing
    #[arg(long)]
    quick: bool,
    /// For `peers`, `json` and `tls`
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    rooms: Option<u32>,
    /// Of each server, in turn
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100))]
    runs: Option<u32>,
    /// The length of every run
    #[arg(long, value_name = "S", value_parser = value_parser!(u32).range(1..=3_600))]
    seconds: Option<u32>,
    /// For `boards` and `scores`: an empty database [default: a temporary SQLite file]
    #[arg(long)]
    database: Option<String>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Part {
    /// CPU, bytes and memory against Colyseus and the floor
    Peers,
    /// Rooms held on one core, against Colyseus
    Capacity,
    /// Rooms with JSON clients, against binary ones
    Json,
    /// Rooms over the server's own TLS, against plain ones
    Tls,
    /// A board's top page while scores arrive, against nginx
    TopPage,
    /// 1,000 rooms against 100
    Scaling,
    /// A room with 200 spectators, against the floor
    Spectators,
    /// The busiest game, played by bots
    Bots,
    /// A seat in a party of 32, against a seat in versus
    Party,
    /// 5,000 visitors on the home screen, against 50 rooms
    Lobby,
    /// Pairing 1,000 players of a tournament, against sorting them
    Arena,
    /// Rebuilding matches from their journals, and packing those
    Rebuild,
    /// A hero board of a million players, against one of 100,000
    Boards,
    /// An app's scores from 64 connections, against one
    Scores,
    /// Memory while a million matches are exported, against 100,000
    Exports,
    /// Honest players beside hostile clients, and then a crowd in the queue, in 1 GiB and with default limits
    Siege,
    /// Memory over 10,000 matches
    Churn,
}

/// How large and how long each part is.
struct Workload {
    runs: u32,
    rooms: u32,
    many_rooms: u32,
    /// Long enough for a whole match, with its result and the next deal.
    match_seconds: u32,
    short_seconds: u32,
    parties: u32,
    /// Most of a party's match. Later, few are left flying, which would flatter it.
    party_seconds: u32,
    /// On the home screen. They are compared with a hundredth as many rooms.
    visitors: u32,
    warm_up: Duration,
    capacity_steps: u32,
    rebuilt_seconds: u64,
    board_players: usize,
    exported_matches: i64,
    /// The siege has so many of most kinds, and a multiple of some.
    hostile_sockets: usize,
    /// In each of the siege's long replays.
    replay_inputs: u32,
    /// They queue at once, in classes of 100.
    queuing_classes: u8,
    churned_matches: usize,
}

const FULL: Workload = Workload {
    runs: 3,
    rooms: 200,
    many_rooms: 1_000,
    match_seconds: 60,
    short_seconds: 15,
    parties: 4,
    party_seconds: 150,
    visitors: 5_000,
    warm_up: Duration::from_secs(3),
    capacity_steps: 6,
    rebuilt_seconds: 600,
    board_players: 1_000_000,
    exported_matches: 1_000_000,
    hostile_sockets: 100,
    replay_inputs: heroboard_engine::MAX_INPUTS_PER_SEAT,
    queuing_classes: 50,
    churned_matches: 10_000,
};

const QUICK: Workload = Workload {
    runs: 1,
    rooms: 4,
    many_rooms: 20,
    match_seconds: 1,
    short_seconds: 1,
    parties: 1,
    party_seconds: 1,
    visitors: 100,
    warm_up: Duration::ZERO,
    capacity_steps: 1,
    rebuilt_seconds: 30,
    board_players: 2_000,
    exported_matches: 3_000,
    hostile_sockets: 2,
    replay_inputs: 1_000,
    queuing_classes: 2,
    churned_matches: 100,
};

/// One thread, so that the driver leaves the other cores to the server.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let cli = Cli::parse();
    let usual = if cli.quick { QUICK } else { FULL };
    let workload = Workload {
        runs: cli.runs.unwrap_or(usual.runs),
        rooms: cli.rooms.unwrap_or(usual.rooms),
        match_seconds: cli.seconds.unwrap_or(usual.match_seconds),
        short_seconds: cli.seconds.unwrap_or(usual.short_seconds),
        party_seconds: cli.seconds.unwrap_or(usual.party_seconds),
        ..usual
    };
    rlimit::increase_nofile_limit(u64::MAX)?;
    let bench = Bench {
        programs: std::env::current_exe()?.parent().context("a program is in a folder")?.into(),
        colyseus: Path::new(env!("CARGO_MANIFEST_DIR")).join("colyseus"),
        warm_up: workload.warm_up,
    };
    for part in if cli.parts.is_empty() { Part::value_variants() } else { &cli.parts } {
        println!("\n== {part:?}");
        let folder = bench.scratch_folder()?;
        let file = folder.path().join("arcade.db").display().to_string();
        let database = cli.database.as_ref().unwrap_or(&file);
        match part {
            Part::Peers => compare::with_peers(&bench, &workload).await,
            Part::Capacity => capacity::compare(&bench, &workload).await,
            Part::Json => compare::with_json(&bench, &workload).await,
            Part::Tls => compare::with_tls(&bench, &workload).await,
            Part::TopPage => top_page::compare(&bench, &workload).await,
            Part::Scaling => compare::by_size(&bench, &workload).await,
            Part::Spectators => compare::with_spectators(&bench, &workload).await,
            Part::Bots => compare::with_bots(&bench, &workload).await,
            Part::Party => compare::with_parties(&bench, &workload).await,
            Part::Lobby => meeting::lobby(&bench, &workload).await,
            Part::Arena => meeting::arena(),
            Part::Rebuild => rebuild::measure(&workload),
            Part::Boards => boards::measure(database, workload.board_players).await,
            Part::Scores => programmers::scores(&bench, &workload, database).await,
            Part::Exports => programmers::exports(&bench, &workload).await,
            Part::Siege => siege::measure(&bench, &workload).await,
            Part::Churn => churn::measure(&bench, &workload).await,
        }?;
    }
    Ok(())
}
