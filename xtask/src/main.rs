//! The project's own commands: `cargo xtask --help`.

mod archive;
mod bench;
mod browser;
mod dist;
mod lint;
mod page_texts;
mod toolchain;
mod web;
mod workspace;

use std::env;
use std::ffi::OsString;

use anyhow::Result;
use clap::Parser;
use workspace::{Workspace, step};

const WEB_DIR: &str = "HEROBOARD_WEB_DIR";

/// Builds, serves and checks Heroboard.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Builds the browser client into the target folder's `web`
    Web {
        /// Compresses less, and sooner
        #[arg(long)]
        quick: bool,
    },
    /// Builds the browser client and a barely optimised server, and runs them
    #[command(disable_help_flag = true)]
    Serve {
        /// Flags for `heroboard-server serve`, such as `--listen 0.0.0.0:7878`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        flags: Vec<OsString>,
    },
    /// Builds the release server, with the browser client inside
    Server {
        /// Makes a debug build, which only shows that the two fit together
        #[arg(long)]
        quick: bool,
    },
    /// Makes an archive of that server and the desktop client, and its checksum, in the target folder's `dist`
    Dist,
    /// Checks the formatting, and runs clippy for this system and for the browser
    Lint,
    /// Plays real matches in Chromium and in a desktop window
    E2e {
        /// Runs only the scenarios whose file names contain one of these
        names: Vec<String>,
    },
    /// Measures the server against Colyseus, and against a server that does nothing
    #[command(disable_help_flag = true)]
    Bench {
        /// Parts and flags; `--help` lists them
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Remakes the pictures in docs/images and server/previews
    Screenshots {
        /// Instead, puts every screen, in both sizes and both languages, into the target folder's `screens`
        #[arg(long)]
        all: bool,
    },
}

fn main() -> Result<()> {
    let task = Task::parse();
    let workspace = Workspace::find()?;
    match task {
        Task::Web { quick } => web::build(&workspace, quick).map(drop),
        Task::Serve { flags } => serve(&workspace, &flags),
        Task::Server { quick: true } => dist::debug_server(&workspace),
        Task::Server { quick: false } => dist::server(&workspace).map(drop),
        Task::Dist => dist::archive(&workspace),
        Task::Lint => lint::check(&workspace),
        Task::E2e { names } => browser::e2e(&workspace, &names),
        Task::Bench { arguments } => bench::run_with(&workspace, &arguments),
        Task::Screenshots { all } => browser::screenshots(&workspace, all),
    }
}

fn serve(workspace: &Workspace, flags: &[OsString]) -> Result<()> {
    let (server, web) = dist::quick_server(workspace)?;
    step("Starting the server. Open the address below; Ctrl-C stops it");
    let mut server = std::process::Command::new(server);
    server.arg("serve").args(flags).env(WEB_DIR, env::var_os(WEB_DIR).unwrap_or_else(|| web.into()));
    // Becoming the server lets it hear signals itself, and save its matches.
    #[cfg(unix)]
    return Err(anyhow::Error::new(std::os::unix::process::CommandExt::exec(&mut server))
        .context("cannot start the server"));
    #[cfg(not(unix))]
    workspace::run(&mut server)
}
