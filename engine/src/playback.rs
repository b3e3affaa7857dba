//! Playing a log again: to verify a result, to recover a match, or to watch it.

use std::sync::Arc;

use heroboard_shared::api::{Event, LogEntry, Reason};

use crate::game::Time;
use crate::matches::{Match, RawInput};
use crate::setup::{BadSetup, Deal};

/// A match's inputs and events, as JSON log entries with commas between them. Clones share the text.
///
/// It is read one entry at a time, because parsed entries take over ten times the memory.
#[derive(Debug, Clone, PartialEq)]
pub struct Log(Arc<String>);

impl Log {
    /// A comma after the last entry, as [`Match::take_log`] leaves it, is dropped.
    pub fn new(mut entries: String) -> Self {
        entries.truncate(entries.trim_end().trim_end_matches(',').len());
        Self(Arc::new(entries))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The first entry from byte `from` on, and the byte after it.
    fn entry(&self, from: usize) -> Result<Option<(LogEntry, usize)>, String> {
        let rest = self.0[from..].trim_start().trim_start_matches(',');
        let mut entries = serde_json::Deserializer::from_str(rest).into_iter();
        let entry = entries.next().transpose().map_err(|error| error.to_string())?;
        Ok(entry.map(|entry| (entry, self.0.len() - rest.len() + entries.byte_offset())))
    }
}

impl From<Vec<LogEntry>> for Log {
    fn from(entries: Vec<LogEntry>) -> Self {
        let entries = entries.iter().map(|entry| serde_json::to_string(entry).unwrap_or_default() + ",");
        Self::new(entries.collect())
    }
}

/// A match that is driven by its log.
pub struct Playback {
    game: Box<dyn Match>,
    log: Log,
    /// How many entries have been played, and how many bytes of the log they take.
    played: (usize, usize),
}

impl Playback {
    pub fn new(deal: &Deal, log: impl Into<Log>) -> Result<Self, BadSetup> {
        Ok(Self { game: deal.start()?, log: log.into(), played: (0, 0) })
    }

    /// Plays up to `time`, with whatever was logged before the clock moved on from there.
    pub fn play_to(&mut self, time: Time) -> Result<(), String> {
        self.play_toward(time, usize::MAX).map(drop)
    }

    /// The same, but it stops short after `most` entries, and then gives false.
    pub fn play_toward(&mut self, time: Time, most: usize) -> Result<bool, String> {
        for _ in 0..most {
            let has_played =
                self.play_next(time).map_err(|cause| format!("inputs[{}]: {cause}", self.played.0))?;
            if !has_played {
                self.game.advance_to(time);
            }
            self.game.take_log();
            if !has_played {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// False if no entry is due by `time`.
    fn play_next(&mut self, time: Time) -> Result<bool, String> {
        let (lead, (count, bytes)) = (self.game.setup().info().pace.lead(), self.played);
        let due = self.log.entry(bytes)?.filter(|(entry, _)| entry.at.saturating_sub(lead) <= time);
        let Some((entry, bytes)) = due else { return Ok(false) };
        play_entry(self.game.as_mut(), &entry, lead)?;
        self.played = (count + 1, bytes);
        Ok(true)
    }

    /// Starts over.
    pub fn rewind(&mut self, deal: &Deal) -> Result<(), BadSetup> {
        (self.game, self.played) = (deal.start()?, (0, 0));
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
        (None, Some(event)) => game.apply_event(entry.seat, event),
        _ => return Err("it needs either an input or an event".into()),
    };
    played.map_err(|rejected| rejected.message)
}
