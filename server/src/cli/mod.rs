//! The command line.

mod admin;
mod loadtest;
mod serve;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::store::Store;

/// An online arcade that anyone can host, with scores that anyone can verify.
#[derive(Parser)]
#[command(name = "heroboard-server", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server (the default)
    Serve(Box<serve::Serve>),
    /// Play a replay file and print its result as JSON
    ///
    /// Exits 0 if its inputs give its result, 1 if they do not, and 2 if it cannot be read.
    Verify {
        /// The replay file, or - for standard input
        file: PathBuf,
    },
    /// Write a consistent copy of a SQLite database, also while it is being served
    Backup {
        #[command(flatten)]
        database: Database,
        /// The copy, which must not exist yet
        file: PathBuf,
    },
    /// Moderate players and records, also while the server is running
    Admin(admin::Admin),
    /// Fill a server with rooms, and report what their players see
    ///
    /// Exits 1 if any of them meets an error.
    Loadtest(loadtest::Loadtest),
}

#[derive(Args)]
struct Database {
    /// The SQLite file
    #[arg(long, env = "HEROBOARD_DATABASE", hide_env_values = true, default_value = "heroboard.db")]
    database: String,
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    // Each socket is a file, and a shell often allows only 1,024. If it fails, that limit stands.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let done = match cli.command.unwrap_or(Command::Serve(Box::new(cli.serve))) {
        Command::Verify { file } => return verify::run(&file),
        Command::Serve(serve) => block_on(serve.run()),
        Command::Backup { database, file } => block_on(Store::back_up(&database.database, &file)),
        Command::Admin(admin) => block_on(admin.run()),
        Command::Loadtest(loadtest) => block_on(loadtest.run()),
    };
    done.map_or_else(|error| fail(&error, ExitCode::FAILURE), |()| ExitCode::SUCCESS)
}

fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    let done = runtime.block_on(command);
    // A dealer that is still at work must not hold up the exit.
    runtime.shutdown_background();
    done
}

fn fail(error: &anyhow::Error, code: ExitCode) -> ExitCode {
    eprintln!("error: {error:#}");
    code
}
