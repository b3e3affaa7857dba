//! One run: a fresh server, a swarm on it, and what that cost.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use heroboard_engine::Setup;
use heroboard_loadtest::{HeroboardTarget, InputSource, Report, Swarm};
use heroboard_shared::api::Mode;
use heroboard_shared::protocol::Role;
use heroboard_shared::shooter::TICKS_PER_SECOND;
use tempfile::TempDir;

use crate::api::Api;
use crate::peers::{Colyseus, Floor};
use crate::process::{Pinned, Process, cpu_seconds};
use crate::relay::{self, Relay};

/// The game that the Colyseus room copies.
const GAME: &str = "sky-raid";

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Load {
    Heroboard,
    Colyseus(Runtime),
    JsonPlayers,
    JsonSpectator,
    /// Heroboard behind a [`Relay`].
    Relayed {
        tls: bool,
    },
    Floor,
    /// In each room.
    Spectators(u32),
    SilentFloor,
    /// Heroboard's busiest game, played by its bots.
    Bots,
    /// Grid Strike in this mode with every seat taken, played by its bots.
    GridStrike(Mode),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Runtime {
    Bun,
    Node,
}

/// Where the servers are, and how long they warm up.
pub(crate) struct Bench {
    pub(crate) programs: PathBuf,
    pub(crate) colyseus: PathBuf,
    pub(crate) warm_up: Duration,
}

pub(crate) struct Run {
    pub(crate) report: Report,
    /// The share of one core.
    pub(crate) cpu: f64,
    /// Beyond what the server held before its first client.
    grown_kib: f64,
}

impl Run {
    /// Seconds of play in a second. Countdowns cost little, so they must not count as work done.
    fn work(&self) -> f64 {
        let pace = self.report.ticks_per_second.filter(|ticks| *ticks > 0.0);
        self.report.in_play * pace.map_or(1.0, |ticks| ticks / f64::from(TICKS_PER_SECOND))
    }

    /// For a second of play.
    pub(crate) fn cpu_us_per_room(&self) -> f64 {
        self.cpu * 1e6 / f64::from(self.report.rooms) / self.work()
    }

    pub(crate) fn cpu_us_per_client(&self) -> f64 {
        self.cpu_us_per_room() * f64::from(self.report.rooms) / f64::from(self.report.clients)
    }

    pub(crate) fn bytes_per_client(&self) -> f64 {
        self.report.received_bytes_per_second / self.work()
    }

    pub(crate) fn kib_per_client(&self) -> f64 {
        self.grown_kib / f64::from(self.report.clients)
    }

    pub(crate) fn frames_per_second(&self) -> f64 {
        self.report.frames_per_second.unwrap_or_default()
    }

    pub(crate) fn ticks_per_second(&self) -> f64 {
        self.report.ticks_per_second.unwrap_or_default()
    }
}

impl Bench {
    /// Beside the programs, because the system's temporary folder may be in memory.
    pub(crate) fn scratch_folder(&self) -> Result<TempDir> {
        Ok(tempfile::tempdir_in(&self.programs)?)
    }

    pub(crate) async fn run(
        &self,
        load: Load,
        rooms: u32,
        seconds: u32,
        pinned: Option<&Pinned>,
    ) -> Result<Run> {
        let folder = self.scratch_folder()?;
        let mut command = self.command(load, folder.path(), pinned);
        let tls = (load == Load::Relayed { tls: true }).then(|| relay::certify(folder.path())).transpose()?;
        let (flags, tls) = tls.unzip();
        command.args(flags.unwrap_or_default());
        let server = Process::start(command)?;
        // Whatever it answers, it has then finished starting.
        let _ = Api::at(&server.url, 1)?.get("/games").send().await;
        let relay = match load {
            Load::Relayed { .. } => Some(Relay::to(&server.url, tls).await?),
            _ => None,
        };
        let (url, idle_kib) =
            (relay.as_ref().map_or(&server.url, |relay| &relay.url), server.resident_kib()?);
        let swarm = swarm(load, url, rooms).await.with_context(|| format!("cannot load {load:?}"))?;
        tokio::time::sleep(self.warm_up).await;

        let cpu = || anyhow::Ok([cpu_seconds(server.id())?, cpu_seconds(std::process::id())?]);
        let before = cpu()?;
        let report = swarm.measure(seconds).await;
        let after = cpu()?;
        let [cpu, driver_cpu] = [0, 1].map(|at| (after[at] - before[at]) / report.seconds);
        let run = Run { report, cpu, grown_kib: server.resident_kib()? - idle_kib };
        drop(server);

        let Report { frames, errors, frames_on_time, lateness_ms, matches, .. } = &run.report;
        ensure!(*frames > 0 && errors.is_empty(), "{load:?} sent {frames} frames, with errors {errors:?}");
        eprintln!(
            "{load:?}, {rooms} rooms: {:.1}% CPU (driver {:.0}%), {:.0} µs, {:.2} frames/s, {:.2}% on time, \
             99% within {:.1} ms, {:.0} B/s, {:.1} KiB, {matches} results",
            cpu * 100.0,
            driver_cpu * 100.0,
            run.cpu_us_per_room(),
            run.frames_per_second(),
            frames_on_time.unwrap_or_default() * 100.0,
            lateness_ms.map_or(f64::NAN, |lateness| lateness.p99),
            run.bytes_per_client(),
            run.kib_per_client(),
        );
        Ok(run)
    }

    pub(crate) fn command(&self, load: Load, folder: &Path, pinned: Option<&Pinned>) -> Command {
        let program = |path: &Path| pinned.map_or_else(|| Command::new(path), |pin| pin.on_server_core(path));
        match load {
            Load::Floor | Load::SilentFloor => program(&self.programs.join("floor")),
            Load::Colyseus(runtime) => {
                let bun = self.colyseus.join("node_modules/.bin/bun");
                let mut colyseus = program(if runtime == Runtime::Bun { &bun } else { "node".as_ref() });
                colyseus.arg(self.colyseus.join("server.js")).env("NODE_ENV", "production");
                colyseus
            }
            _ => {
                let mut server = program(&self.programs.join("heroboard-server"));
                server.args(["--listen", "127.0.0.1:0", "--no-rate-limit", "--database"]);
                server.arg(folder.join("bench.db")).env("HEROBOARD_LOG", "error");
                server
            }
        }
    }
}

pub(crate) async fn swarm(load: Load, url: &str, rooms: u32) -> Result<Swarm> {
    let coop = |level, play, spectators| {
        HeroboardTarget::new(url, Setup::new(GAME, Mode::Coop, Some(level))?, play, spectators)
    };
    let scripted = |spectators| coop("classic", InputSource::Script, spectators);
    let target = match load {
        Load::Colyseus(_) => return Swarm::start(&Colyseus::at(url)?, rooms).await,
        Load::Floor | Load::SilentFloor => {
            return Swarm::start(&Floor { url: url.into(), with_inputs: load == Load::Floor }, rooms).await;
        }
        Load::GridStrike(mode) => {
            let setup = Setup::new("grid-strike", mode, None)?;
            let seats = *setup.seat_range().end();
            HeroboardTarget::new(url, setup.with_seats(seats)?, InputSource::Bots, 0)?
        }
        Load::Heroboard | Load::Relayed { .. } => scripted(0)?,
        Load::JsonPlayers => scripted(0)?.with_json_for(Role::Player),
        Load::JsonSpectator => scripted(1)?.with_json_for(Role::Spectator),
        Load::Spectators(count) => scripted(count)?,
        Load::Bots => coop("arcade", InputSource::Bots, 0)?,
    };
    Swarm::start(&target, rooms).await
}
