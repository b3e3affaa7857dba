//! The comparisons of cost. Each prints a table of medians, from runs that take turns.

use anyhow::Result;
use heroboard_shared::api::Mode;

use crate::Workload;
use crate::run::{Bench, Load, Run, Runtime};

const SPECTATORS: u32 = 200;

/// The runs of one load.
struct Series {
    name: String,
    load: Load,
    rooms: u32,
    seconds: u32,
    runs: Vec<Run>,
}

type Measure = fn(&Run) -> f64;

impl Series {
    fn of(name: impl ToString, load: Load, rooms: u32, seconds: u32) -> Self {
        Self { name: name.to_string(), load, rooms, seconds, runs: Vec::new() }
    }

    fn median(&self, measure: Measure) -> f64 {
        median(self.runs.iter().map(measure).collect())
    }
}

pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

const CPU_PER_ROOM: (&str, Measure) = ("CPU µs per room and second", Run::cpu_us_per_room);
const CPU_PER_CLIENT: (&str, Measure) = ("CPU µs per client and second", Run::cpu_us_per_client);
const FRAMES: (&str, Measure) = ("frames a second", Run::frames_per_second);
const BYTES: (&str, Measure) = ("payload B/s per client", Run::bytes_per_client);
const MEMORY: (&str, Measure) = ("KiB per client", Run::kib_per_client);

/// Prints each measure, with the first series' as a multiple of each other's.
async fn compare(bench: &Bench, runs: u32, all: &mut [Series], measures: &[(&str, Measure)]) -> Result<()> {
    for _ in 0..runs {
        for series in all.iter_mut() {
            series.runs.push(bench.run(series.load, series.rooms, series.seconds, None).await?);
        }
    }
    let row = |name: &str, cell: &dyn Fn(usize) -> String| {
        println!("{name:30}{}", (0..all.len()).map(|at| format!("{:>22}", cell(at))).collect::<String>());
    };
    row(&format!("median of {runs}"), &|at| all[at].name.clone());
    row("rooms", &|at| all[at].rooms.to_string());
    for &(name, measure) in measures {
        row(name, &|at| match (at, all[at].median(measure)) {
            (0, value) => format!("{value:.2}"),
            (_, value) => format!("{value:.2} ({:.3}×)", all[0].median(measure) / value),
        });
    }
    println!("{}: {:.2} ticks a second", all[0].name, all[0].median(Run::ticks_per_second));
    Ok(())
}

pub(crate) async fn with_peers(bench: &Bench, workload: &Workload) -> Result<()> {
    let mut all = [
        Series::of("Heroboard", Load::Heroboard, workload.rooms, workload.match_seconds),
        Series::of("Colyseus on Bun", Load::Colyseus(Runtime::Bun), workload.rooms, workload.match_seconds),
        Series::of("Colyseus on Node", Load::Colyseus(Runtime::Node), workload.rooms, workload.short_seconds),
        Series::of("floor", Load::Floor, workload.rooms, workload.short_seconds),
    ];
    compare(bench, workload.runs, &mut all, &[CPU_PER_ROOM, FRAMES, BYTES, MEMORY]).await
}

pub(crate) async fn with_json(bench: &Bench, workload: &Workload) -> Result<()> {
    for (name, load) in [("JSON players", Load::JsonPlayers), ("a JSON spectator", Load::JsonSpectator)] {
        with_variant(bench, workload, [(name, load), ("binary players", Load::Heroboard)]).await?;
    }
    Ok(())
}

pub(crate) async fn with_tls(bench: &Bench, workload: &Workload) -> Result<()> {
    let loads = [("TLS", Load::Relayed { tls: true }), ("plain", Load::Relayed { tls: false })];
    with_variant(bench, workload, loads).await
}

async fn with_variant(bench: &Bench, workload: &Workload, loads: [(&str, Load); 2]) -> Result<()> {
    let mut all = loads.map(|(name, load)| Series::of(name, load, workload.rooms, workload.short_seconds));
    compare(bench, workload.runs, &mut all, &[CPU_PER_ROOM, FRAMES, BYTES, MEMORY]).await
}

pub(crate) async fn by_size(bench: &Bench, workload: &Workload) -> Result<()> {
    let sizes = [("many", workload.many_rooms), ("few", workload.many_rooms / 10)];
    let mut all = sizes.map(|(name, rooms)| Series::of(name, Load::Heroboard, rooms, workload.short_seconds));
    compare(bench, workload.runs, &mut all, &[CPU_PER_ROOM, FRAMES, MEMORY]).await
}

pub(crate) async fn with_spectators(bench: &Bench, workload: &Workload) -> Result<()> {
    let mut all = [
        Series::of("Heroboard", Load::Spectators(SPECTATORS), 1, workload.short_seconds),
        Series::of("floor, no inputs", Load::SilentFloor, SPECTATORS / 2 + 1, workload.short_seconds),
    ];
    compare(bench, workload.runs, &mut all, &[CPU_PER_CLIENT, FRAMES]).await
}

pub(crate) async fn with_bots(bench: &Bench, workload: &Workload) -> Result<()> {
    let mut all = [Series::of("Heroboard", Load::Bots, workload.many_rooms / 4, workload.match_seconds)];
    compare(bench, workload.runs, &mut all, &[CPU_PER_ROOM, FRAMES, BYTES, MEMORY]).await
}

/// The same number of seats, in parties of 32 and in pairs.
pub(crate) async fn with_parties(bench: &Bench, workload: &Workload) -> Result<()> {
    let (parties, seconds) = (workload.parties, workload.party_seconds);
    let mut all = [
        Series::of("party of 32", Load::GridStrike(Mode::Party), parties, seconds),
        Series::of("versus", Load::GridStrike(Mode::Versus), parties * 16, seconds),
    ];
    compare(bench, workload.runs, &mut all, &[CPU_PER_CLIENT, FRAMES, BYTES, MEMORY]).await
}
