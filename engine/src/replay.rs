//! Playing a log again: to verify a result, to recover a match, or to watch it.

use heroboard_shared::api::{Event, LogEntry, MatchResult, Reason, Replay};
use serde::Deserialize;

use crate::game::Time;
use crate::matches::{Match, RawInput, Verdict};
use crate::setup::{BadSetup, Deal, Setup};

/// The `format` of the replay files that this version writes.
pub const REPLAY_FORMAT: u32 = 1;

/// A file that cannot be read as a replay.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadReplay(String);

/// Why a replay does not prove its result.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Unverified {
    /// It is of a game or rules version that this program does not have.
    #[error(transparent)]
    Unreadable(BadReplay),
    /// The rules do not allow its deal or one of its inputs.
    #[error("{0}")]
    Illegal(String),
    /// It plays, but to another end.
    #[error("{}", differences.join("; "))]
    Differs { replayed: Box<Verdict>, differences: Vec<String> },
}

/// Reads a replay file, however an editor or a shell has saved it.
pub fn read_replay(bytes: &[u8]) -> Result<Replay, BadReplay> {
    #[derive(Deserialize)]
    #[serde(expecting = "a replay")]
    struct Head {
        format: u32,
    }

    let text = decode(bytes)?;
    let damaged = |error: serde_json::Error| BadReplay(format!("not a valid replay: {error}"));
    let Head { format } = serde_json::from_str(&text).map_err(damaged)?;
    if format != REPLAY_FORMAT {
        return Err(BadReplay(format!(
            "this is replay format {format}, and this version reads {REPLAY_FORMAT}"
        )));
    }
    serde_json::from_str(&text).map_err(damaged)
}

/// UTF-8 or UTF-16, with or without a byte-order mark. JSON starts with ASCII, so a zero byte gives UTF-16 away.
fn decode(bytes: &[u8]) -> Result<String, BadReplay> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).map_err(|error| error.to_string())
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| error.to_string()),
    };
    let text = text.map_err(|cause| BadReplay(format!("not text in UTF-8 or UTF-16: {cause}")))?;
    Ok(text.trim_start_matches('\u{FEFF}').to_owned())
}

/// Plays the inputs, and checks that they give the stated reason, duration, outcomes, scores and stats.
pub fn verify(replay: &Replay) -> Result<Verdict, Unverified> {
    let deal = Deal::of(replay).map_err(Unverified::Unreadable)?;
    verify_deal(&deal, replay)
}

pub(crate) fn verify_deal(deal: &Deal, replay: &Replay) -> Result<Verdict, Unverified> {
    let mut playback =
        Playback::new(deal, replay.inputs.clone()).map_err(|bad| Unverified::Illegal(bad.message))?;
    playback.play_to(Time::MAX).map_err(Unverified::Illegal)?;
    let replayed =
        playback.game.verdict().ok_or_else(|| Unverified::Illegal("the match never ends".into()))?;
    let differences = differences(replay, replayed);
    if differences.is_empty() {
        Ok(replayed.clone())
    } else {
        Err(Unverified::Differs { replayed: Box::new(replayed.clone()), differences })
    }
}

fn differences(replay: &Replay, replayed: &Verdict) -> Vec<String> {
    let MatchResult { game, mode, level, reason, duration_ms, seats, .. } = &replay.result;
    let mut found = Vec::new();
    let mut compare = |what: &str, stated: &dyn ToString, replayed: &dyn ToString| {
        let (stated, replayed) = (stated.to_string(), replayed.to_string());
        if stated != replayed {
            found.push(format!("{what} is stated as {stated}, but the replay gives {replayed}"));
        }
    };
    compare("game", game, &replay.game);
    compare("mode", mode, &replay.mode);
    compare("level", level, &replay.level);
    compare("reason", reason, &replayed.reason);
    compare("duration_ms", duration_ms, &replayed.duration_ms);
    compare("the number of seats", &seats.len(), &replayed.seats.len());
    for (seat, (stated, replayed)) in seats.iter().zip(&replayed.seats).enumerate() {
        compare(&format!("seats[{seat}].outcome"), &stated.outcome, &replayed.outcome);
        compare(&format!("seats[{seat}].score"), &stated.score, &replayed.score);
        compare(&format!("seats[{seat}].subscore"), &stated.subscore, &replayed.subscore);
        // A later version may report more stats than the file has. As floats, because some tools save 2.0 as 2.
        for (name, value) in &stated.stats {
            let [stated, replayed] = [Some(value), replayed.stats.get(name)].map(|stat| {
                stat.and_then(|stat| stat.as_f64()).map_or("nothing".into(), |stat| stat.to_string())
            });
            compare(&format!("seats[{seat}].stats.{}", name.escape_debug()), &stated, &replayed);
        }
    }
    found
}

impl Deal {
    /// The deal that a replay was played on.
    pub fn of(replay: &Replay) -> Result<Self, BadReplay> {
        let setup = Setup::new(&replay.game, replay.mode, Some(&replay.level))
            .and_then(|setup| setup.with_rules_version(replay.rules_version))
            .map_err(|bad| BadReplay(bad.message))?;
        Ok(Self {
            setup: setup.with_params(replay.params.clone()),
            seed: replay.seed.parse().map_err(|cause: &str| BadReplay(cause.into()))?,
            cards: replay.deal.clone(),
        })
    }
}

/// A match that is driven by its log.
pub struct Playback {
    game: Box<dyn Match>,
    entries: Vec<LogEntry>,
    played: usize,
}

impl Playback {
    pub fn new(deal: &Deal, entries: Vec<LogEntry>) -> Result<Self, BadSetup> {
        Ok(Self { game: deal.start()?, entries, played: 0 })
    }

    /// Plays up to `time`, with whatever was logged before the clock moved on from there.
    pub fn play_to(&mut self, time: Time) -> Result<(), String> {
        let lead = self.game.setup().info().pace.lead();
        while let Some(entry) =
            self.entries.get(self.played).filter(|entry| entry.at.saturating_sub(lead) <= time)
        {
            play_entry(self.game.as_mut(), entry, lead)
                .map_err(|cause| format!("inputs[{}]: {cause}", self.played))?;
            self.played += 1;
        }
        self.game.advance_to(time);
        self.game.take_log();
        Ok(())
    }

    /// Starts over.
    pub fn rewind(&mut self, deal: &Deal) -> Result<(), BadSetup> {
        (self.game, self.played) = (deal.start()?, 0);
        Ok(())
    }

    pub fn game(&mut self) -> &mut dyn Match {
        self.game.as_mut()
    }

    /// The match, to be played on from here.
    pub fn into_game(self) -> Box<dyn Match> {
        self.game
    }
}

fn play_entry(game: &mut dyn Match, entry: &LogEntry, lead: Time) -> Result<(), String> {
    let before = entry.at.checked_sub(lead).filter(|before| *before >= game.now());
    let before = before.ok_or_else(|| format!("at {} is out of order", entry.at))?;
    game.advance_to(before);
    if game.now() != before {
        return Err(format!("at {} is after the end of the match", entry.at));
    }
    let timed_out = game.verdict().is_some_and(|verdict| verdict.reason == Reason::TimeLimit);
    let played = match (&entry.input, entry.event) {
        (Some(input), None) => game.apply(entry.seat, RawInput::Json(input)),
        (None, Some(Event::TimeLimit)) if timed_out => Ok(()),
        (None, Some(event)) => game.happen(entry.seat, event),
        _ => return Err("it needs either an input or an event".into()),
    };
    played.map_err(|rejected| rejected.message)
}
