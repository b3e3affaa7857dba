//! A real PostgreSQL on loopback, in a temporary folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::{Daemon, PATIENCE};

/// It stops when it is dropped.
pub struct Postgres {
    daemon: Option<Daemon>,
    programs: PathBuf,
    folder: TempDir,
    port: u16,
    settings: Vec<String>,
    databases: AtomicUsize,
}

impl Postgres {
    pub const PASSWORD: &str = "not-for-any-log";

    /// Made, but not started. `settings` are as in `fsync=off`.
    pub fn new(settings: &[&str]) -> Self {
        let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let initdb = Daemon::find("initdb", versions.map(|version| version.path().join("bin")));
        let postgres = Self {
            daemon: None,
            programs: initdb.canonicalize().unwrap().parent().unwrap().into(),
            folder: TempDir::new().unwrap(),
            port: Daemon::free_port(),
            settings: settings.iter().map(|setting| format!("--{setting}")).collect(),
            databases: AtomicUsize::new(0),
        };
        fs::write(postgres.folder().join("password"), Self::PASSWORD).unwrap();
        let flags = "--pgdata=data --username=heroboard --pwfile=password --auth=password --no-sync --no-locale -EUTF8";
        succeed(postgres.command(initdb).args(flags.split(' ')));
        postgres
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// Runs in its folder, as its user.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        self.adopt(Command::new(program.as_ref()))
    }

    /// The same for a command that is made already.
    pub fn adopt(&self, mut command: Command) -> Command {
        // PostgreSQL refuses to run as root.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt as _, chown};
            use std::os::unix::process::CommandExt as _;
            const NOBODY: u32 = 65534;
            if matches!(self.folder().metadata().unwrap().uid(), 0 | NOBODY)
                && chown(self.folder(), Some(NOBODY), Some(NOBODY)).is_ok()
            {
                command.uid(NOBODY).gid(NOBODY);
            }
        }
        command.current_dir(self.folder()).env("PGPASSWORD", Self::PASSWORD).env("PGUSER", "heroboard");
        command.env("PGHOST", "127.0.0.1").env("PGPORT", self.port.to_string());
        command
    }

    /// Returns once it takes connections.
    pub fn start(&mut self) {
        self.start_then_remove("".as_ref());
    }

    /// For one that is never dropped.
    pub(crate) fn start_for_good(mut self) -> Self {
        let folder = self.folder().to_owned();
        self.start_then_remove(&folder);
        self
    }

    fn start_then_remove(&mut self, folder: &Path) {
        let log = self.folder().join("log");
        let output = File::options().create(true).append(true).open(&log).unwrap();
        let mut command = self.adopt(Daemon::command(self.programs.join("postgres"), "QUIT"));
        command.args(["-D", "data", "--listen_addresses=127.0.0.1", "--unix_socket_directories="]);
        command.args(&self.settings).env("REMOVE_AFTER", folder);
        self.daemon = Some(Daemon::start(command.stdout(output.try_clone().unwrap()).stderr(output)));
        let began = Instant::now();
        while !self.command(self.programs.join("pg_isready")).arg("-qdpostgres").status().unwrap().success() {
            assert!(began.elapsed() < PATIENCE, "PostgreSQL does not start: {}", self.log());
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// With no checkpoint and no goodbye, so that it comes back through crash recovery.
    pub fn crash(&mut self) {
        self.daemon = None;
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder().join("log")).unwrap()
    }

    /// The URL of a new, empty database.
    pub fn new_database(&self) -> String {
        let name = format!("arcade_{}", self.databases.fetch_add(1, Ordering::Relaxed));
        succeed(self.command(self.programs.join("createdb")).arg(&name));
        format!("postgres://heroboard:{}@127.0.0.1:{}/{name}", Self::PASSWORD, self.port)
    }
}

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}
