//! `verify`.

use std::fs::File;
use std::io::{Read, Write as _, stdin, stdout};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context as _, anyhow, ensure};
use heroboard_engine::{ReplayFile, Unverified, Verdict, read_replay, verify};
use heroboard_shared::api::MatchResult;

use super::fail;

const DOES_NOT_HOLD: u8 = 1;
const UNREADABLE: u8 = 2;
/// The longest log that a server takes, re-indented and saved as UTF-16.
const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

pub(super) fn run(file: &Path) -> ExitCode {
    let replay = match read(file).with_context(|| format!("cannot read {}", file.display())) {
        Ok(replay) => replay,
        Err(error) => return fail(&error, UNREADABLE.into()),
    };
    match verify(&replay) {
        Ok(verdict) => {
            print(replay.head.result, &verdict);
            ExitCode::SUCCESS
        }
        Err(Unverified::Unreadable(error)) => fail(&error.into(), UNREADABLE.into()),
        Err(error) => {
            if let Unverified::Differs { replayed, .. } = &error {
                print(replay.head.result, replayed);
            }
            fail(&anyhow!("this replay does not prove its result: {error}"), DOES_NOT_HOLD.into())
        }
    }
}

fn read(path: &Path) -> anyhow::Result<ReplayFile> {
    let too_large = "it has over 256 MiB, which is more than any replay";
    let mut bytes = Vec::new();
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(stdin())
    } else {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        ensure!(length <= MAX_FILE_BYTES, too_large);
        bytes.try_reserve_exact(length.try_into()?)?;
        Box::new(file)
    };
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, too_large);
    Ok(read_replay(bytes)?)
}

/// The file's result, with all that the inputs decide taken from playing them.
fn print(mut result: MatchResult, replayed: &Verdict) {
    (result.reason, result.duration_ms) = (replayed.reason, replayed.duration_ms);
    result.seats.resize_with(replayed.seats.len(), Default::default);
    for (seat, replayed) in result.seats.iter_mut().zip(&replayed.seats) {
        (seat.outcome, seat.score, seat.subscore) = (replayed.outcome, replayed.score, replayed.subscore);
        seat.stats.clone_from(&replayed.stats);
    }
    // The exit code is the verdict, whether or not anybody reads this.
    let _ = serde_json::to_string_pretty(&result).map(|json| writeln!(stdout(), "{json}"));
}
