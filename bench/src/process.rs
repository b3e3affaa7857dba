//! A server's process, and what Linux says that it uses.

use std::fs;
use std::io::{BufRead as _, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::{Context as _, Result, ensure};

/// Linux counts CPU time in these, on every machine.
const CLOCK_TICKS_PER_SECOND: f64 = 100.0;

/// It is killed when it is dropped.
pub(crate) struct Process {
    child: Child,
    pub(crate) url: String,
}

impl Process {
    /// Returns once the server has said where it listens.
    pub(crate) fn start(command: Command) -> Result<Self> {
        let program = command.get_program().display().to_string();
        let mut process = Self::start_at(command, String::new())?;
        let mut line = String::new();
        BufReader::new(process.child.stdout.as_mut().context("it has no output")?).read_line(&mut line)?;
        let url = line.trim().strip_prefix("listening on ");
        process.url = url.with_context(|| format!("{program} did not start"))?.into();
        Ok(process)
    }

    /// For a server that says nothing. It may not be listening yet.
    pub(crate) fn start_at(mut command: Command, url: String) -> Result<Self> {
        let child = command.stdout(Stdio::piped()).spawn();
        Ok(Self {
            child: child.with_context(|| format!("cannot run {}", command.get_program().display()))?,
            url,
        })
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn resident_kib(&self) -> Result<f64> {
        self.kib("VmRSS")
    }

    /// One of the fields of its `/proc` status.
    pub(crate) fn kib(&self, field: &str) -> Result<f64> {
        Ok(status(self.id(), field)?.trim_end_matches(" kB").parse()?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn read(process: u32, file: &str) -> Result<String> {
    let path = format!("/proc/{process}/{file}");
    fs::read_to_string(&path).with_context(|| format!("cannot read {path}; the benchmark needs Linux"))
}

fn status(process: u32, field: &str) -> Result<String> {
    let status = read(process, "status")?;
    let value = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
    Ok(value.with_context(|| format!("process {process} has no {field}: has it died?"))?.trim().into())
}

/// Of all its threads, in its own code and in the kernel.
pub(crate) fn cpu_seconds(process: u32) -> Result<f64> {
    let stat = read(process, "stat")?;
    let (_, after_name) = stat.rsplit_once(") ").context("a process has a name")?;
    let user_and_system = after_name.split(' ').skip(11).take(2).map(str::parse::<f64>);
    Ok(user_and_system.sum::<Result<f64, _>>()? / CLOCK_TICKS_PER_SECOND)
}

/// Keeps this program to its last core for as long as it lives, which leaves the first to a server.
pub(crate) struct Pinned {
    allowed: String,
    server_core: String,
}

impl Pinned {
    pub(crate) fn new() -> Result<Self> {
        let allowed = status(std::process::id(), "Cpus_allowed_list")?;
        let mut cores = allowed.split([',', '-']);
        let (first, last) = cores.next().zip(cores.next_back()).context("this part needs two cores")?;
        keep_to(last)?;
        Ok(Self { server_core: first.into(), allowed })
    }

    pub(crate) fn on_server_core(&self, program: &std::path::Path) -> Command {
        let mut command = Command::new("taskset");
        command.args(["--cpu-list", &self.server_core]).arg(program);
        command
    }
}

impl Drop for Pinned {
    fn drop(&mut self) {
        let _ = keep_to(&self.allowed);
    }
}

fn keep_to(cores: &str) -> Result<()> {
    let mut taskset = Command::new("taskset");
    taskset.args(["--all-tasks", "--pid", "--cpu-list", cores, &std::process::id().to_string()]);
    let status =
        taskset.stdout(Stdio::null()).status().context("cannot run taskset, which util-linux has")?;
    ensure!(status.success(), "taskset failed: {status}");
    Ok(())
}
