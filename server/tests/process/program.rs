//! `heroboard-server`, run as a host would run it.

use std::io::{BufRead as _, BufReader};
use std::ops::Deref;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};

use heroboard_tests::{TestApi, TestDatabase, eventually};

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_heroboard-server");

/// With none of the settings of whoever runs the tests.
pub(crate) fn cleanly(program: &str, database: &str) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("HEROBOARD_"))
    {
        command.env_remove(name);
    }
    command.env("HEROBOARD_DATABASE", database).env("HEROBOARD_LISTEN", "127.0.0.1:0");
    command
}

/// What a command that has ended said.
#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) errors: String,
}

impl Ran {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), errors: text(output.stderr) }
    }

    #[track_caller]
    pub(crate) fn succeeded(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.out
    }

    #[track_caller]
    pub(crate) fn failed(&self, code: i32, cause: &str) {
        assert!(self.code == Some(code) && self.errors.contains(cause), "not {code} for {cause:?}: {self:?}");
    }
}

pub(crate) fn run(database: &str, arguments: &[&str]) -> Ran {
    Ran::of(cleanly(PROGRAM, database).args(arguments))
}

/// A server's process, which is killed when this is dropped.
pub(crate) struct Served {
    command: Command,
    child: Child,
    api: TestApi,
    /// Of all its runs.
    log: Arc<Mutex<String>>,
}

impl Served {
    pub(crate) fn on(database: &TestDatabase) -> Self {
        Self::with(database, |command| command)
    }

    pub(crate) fn with(database: &TestDatabase, adjust: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        Self::with_default_limits(database, |command| adjust(command.arg("--no-rate-limit")))
    }

    pub(crate) fn with_default_limits(
        database: &TestDatabase,
        adjust: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Self {
        let mut command = cleanly("sh", database.location());
        // Then a limit on the size of files makes a write fail, as a full disk does, and kills nobody.
        command.args(["-c", r#"trap "" XFSZ; exec "$0" "$@""#, PROGRAM]);
        adjust(&mut command).stdout(Stdio::piped()).stderr(Stdio::piped());
        let log = Arc::default();
        let (child, api) = spawn(&mut command, &log);
        command.env("HEROBOARD_LISTEN", address_in(api.url()));
        Self { command, child, api, log }
    }

    pub(crate) fn address(&self) -> &str {
        address_in(self.url())
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn signal(&self, name: &str) {
        Ran::of(Command::new("sh").args(["-c", r#"kill -s "$0" "$1""#, name, &self.id().to_string()]))
            .succeeded();
    }

    /// `kill -9`.
    pub(crate) fn kill(&mut self) {
        assert_eq!(self.child.try_wait().unwrap(), None, "it has ended by itself");
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    pub(crate) async fn terminate(&mut self) -> ExitStatus {
        self.signal("TERM");
        eventually("the server exits", async || self.child.try_wait().unwrap()).await
    }

    /// On the same port and database.
    pub(crate) fn start_again(&mut self) {
        (self.child, self.api) = spawn(&mut self.command, &self.log);
    }

    pub(crate) fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    pub(crate) async fn expect_in_log(&self, text: &str) {
        eventually(&format!("it logs {text:?}"), async || self.log().contains(text).then_some(())).await;
    }
}

fn address_in(url: &str) -> &str {
    url.split_once("://").unwrap().1
}

fn spawn(command: &mut Command, log: &Arc<Mutex<String>>) -> (Child, TestApi) {
    let mut child = command.spawn().unwrap();
    let (lines, kept) = (BufReader::new(child.stderr.take().unwrap()).lines(), log.clone());
    let logger =
        std::thread::spawn(move || lines.for_each(|line| *kept.lock().unwrap() += &(line.unwrap() + "\n")));
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let Some(url) = line.trim().strip_prefix("listening on ") else {
        let _ = (child.kill(), child.wait(), logger.join());
        panic!("the server does not start: {line}{}", log.lock().unwrap());
    };
    (child, TestApi::at(url.into()))
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
        if std::thread::panicking() {
            eprintln!("the log of {}:\n{}", self.url(), self.log());
        }
    }
}

impl Deref for Served {
    type Target = TestApi;

    fn deref(&self) -> &TestApi {
        &self.api
    }
}
