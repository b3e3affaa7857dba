//! The command line.

mod admin;
pub(crate) mod apps;
mod hosting;
mod loadtest;
mod serve;
mod signals;
mod values;
mod verify;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, CommandFactory as _, FromArgMatches as _, Parser, Subcommand};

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
    /// Check a backup and make it the database, setting the old one aside. No server may be using that
    Restore {
        #[command(flatten)]
        database: Database,
        backup: PathBuf,
    },
    /// Copy a SQLite arcade, whole, into a PostgreSQL database that has no players yet
    Import {
        #[command(flatten)]
        database: Database,
        /// The SQLite file, which no server may be using
        file: String,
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
    /// A SQLite file, or postgres://USER:PASSWORD@HOST:PORT/NAME
    #[arg(long, env = "HEROBOARD_DATABASE", hide_env_values = true, default_value = "heroboard.db")]
    database: String,
}

pub fn run() -> ExitCode {
    let cli = without_blank_settings(Cli::command()).try_get_matches();
    let cli =
        cli.and_then(|given| Cli::from_arg_matches(&given)).unwrap_or_else(|error| exit_discreetly(&error));
    // Each socket is a file, and a shell often allows only 1,024. If it fails, that limit stands.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let done = match cli.command.unwrap_or(Command::Serve(Box::new(cli.serve))) {
        Command::Verify { file } => return verify::run(&file),
        Command::Serve(serve) => block_on(serve.run()),
        Command::Backup { database, file } => block_on(Store::back_up(&database.database, &file)),
        Command::Restore { database, backup } => block_on(restore(&database.database, &backup)),
        Command::Import { database, file } => block_on(import(&file, &database.database)),
        Command::Admin(admin) => block_on(admin.run()),
        Command::Loadtest(loadtest) => block_on(loadtest.run()),
    };
    done.map_or_else(|error| fail(&error, ExitCode::FAILURE), |()| ExitCode::SUCCESS)
}

/// An environment variable. A blank one is unset, since that is how `.env` files and Compose pass those on.
fn setting(name: impl AsRef<OsStr>) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.to_string_lossy().trim().is_empty())
}

fn without_blank_settings(command: clap::Command) -> clap::Command {
    let is_blank = |name: &OsStr| std::env::var_os(name).is_some() && setting(name).is_none();
    command
        .mut_args(|flag| if flag.get_env().is_some_and(is_blank) { flag.env(None) } else { flag })
        .mut_subcommands(without_blank_settings)
}

async fn restore(database: &str, backup: &Path) -> anyhow::Result<()> {
    let old = Store::restore(database, backup).await?;
    println!("{database} is now a copy of {}", backup.display());
    old.inspect(|old| println!("the old database is {}", old.display()));
    Ok(())
}

async fn import(file: &str, database: &str) -> anyhow::Result<()> {
    for (table, rows) in Store::import(file, database).await? {
        println!("{rows:>10} {table}");
    }
    Ok(())
}

/// An error may quote an argument, and a database's URL that was put in the wrong place holds a password.
fn without_passwords(message: &str) -> String {
    let arguments = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned());
    let secrets =
        arguments.filter(|text| text.contains("password=") || text.contains("://") && text.contains('@'));
    secrets.fold(message.into(), |message, secret| {
        let value = secret
            .strip_prefix("--")
            .and_then(|flag| flag.split_once('='))
            .map_or(&*secret, |(_, value)| value);
        message.replace(value, "(a URL)")
    })
}

fn exit_discreetly(error: &clap::Error) -> ! {
    let message = without_passwords(&error.to_string());
    if message == error.to_string() {
        error.exit();
    }
    eprint!("{message}");
    std::process::exit(error.exit_code())
}

fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    let done = runtime.block_on(command);
    // A dealer that is still at work must not hold up the exit.
    runtime.shutdown_background();
    done
}

fn fail(error: &anyhow::Error, code: ExitCode) -> ExitCode {
    eprintln!("error: {}", without_passwords(&format!("{error:#}")));
    code
}
