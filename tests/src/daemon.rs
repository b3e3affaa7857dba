//! Somebody else's server, such as PostgreSQL, which ends with the tests however they end.

use std::ffi::OsStr;
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

/// It stops when it is dropped.
pub struct Daemon(Child);

impl Daemon {
    /// A command to add arguments to. Under it is a shell, which sends `signal` when our end of a pipe closes,
    /// and then removes the folder that `REMOVE_AFTER` names, if any.
    pub fn command(program: impl AsRef<OsStr>, signal: &str) -> Command {
        let watch =
            r#""$@" & read _; kill -s "$0" $!; wait $!; [ -z "$REMOVE_AFTER" ] || rm -r "$REMOVE_AFTER""#;
        let mut shell = Command::new("sh");
        shell.args(["-c", watch, signal]).arg(program).env_remove("REMOVE_AFTER").stdin(Stdio::piped());
        shell
    }

    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    /// Looks on `PATH`, and then in `elsewhere`.
    pub fn find(program: &str, elsewhere: impl IntoIterator<Item = PathBuf>) -> PathBuf {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let mut files = std::env::split_paths(&path).chain(elsewhere).map(|folder| folder.join(program));
        files.find(|file| file.is_file()).unwrap_or_else(|| panic!("these tests need {program}: install it"))
    }

    /// For a program that cannot be asked which port it was given.
    pub fn free_port() -> u16 {
        TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        // It closes the pipe first.
        let _ = self.0.wait();
    }
}
