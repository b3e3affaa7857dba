//! The hero board's benchmark. It exits 1 if a ratio misses its target.

use std::process::ExitCode;

use clap::Parser;

/// Times pages and writes on a board, and again when it has ten times the players.
#[derive(Parser)]
struct Options {
    /// An empty database [default: a temporary SQLite file]
    #[arg(long)]
    database: Option<String>,
    /// At the larger size
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(2_000..))]
    players: u32,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<ExitCode> {
    let options = Options::parse();
    let folder = tempfile::tempdir()?;
    let database = options.database.unwrap_or_else(|| folder.path().join("boards.db").display().to_string());
    let holds = heroboard_server::benchmark_boards(&database, options.players as usize).await?;
    Ok(if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
