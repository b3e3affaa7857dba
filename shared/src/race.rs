//! What a viewer sees of any puzzle, alone or in a race.

use serde::{Deserialize, Serialize};

use crate::table::Table;
use crate::{Seat, diff_fields, diff_whole};

/// A puzzle's own view `B`, and what all puzzles add to it. Times are milliseconds since the match began.
///
/// In JSON the fields of `B` stand beside these, so `B` needs one that is required and none of these names.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RaceView<B> {
    /// The viewer's own board. A spectator sees a solo player's, and has none in a race.
    #[serde(flatten)]
    pub board: Option<B>,
    pub status: BoardStatus,
    pub clock: Stopwatch,
    /// After a mistake in a race, the viewer's board takes no input until then.
    pub frozen_until: Option<u32>,
    /// In a race, from 0 to 100 by seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub progress: Vec<u8>,
    /// Every board by seat, once a race is over: in a party, for spectators alone. The spectators of a room that shows
    /// its boards have them all along.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<B>,
    /// In a party, by seat: those who were dealt in. The other seats have blanks in `progress` and `boards`.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub racers: Table<Racer>,
    /// In a party, once somebody has finished: when the race ends for the rest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closes_at: Option<u32>,
    /// In a party, whose `board` it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// In a solo game: what `progress` would show of it, to set beside a ghost's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub percent: Option<u8>,
}

diff_fields!(RaceView<B> {
    #[flat] #[optional] board,
    status,
    clock,
    frozen_until,
    #[optional] progress,
    #[optional] boards,
    #[optional] racers,
    #[optional] closes_at,
    #[optional] seat,
    #[optional] percent
});

/// How one seat's race stands in a party.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Racer {
    /// From 1, once they have finished or the race is over.
    pub place: Option<u8>,
    pub finished_at: Option<u32>,
    /// They gave up before they had finished.
    pub has_left: bool,
}

diff_fields!(Racer { place, finished_at, has_left });

impl<B> RaceView<B> {
    pub fn is_race(&self) -> bool {
        !self.progress.is_empty()
    }

    pub fn takes_input(&self) -> bool {
        self.status == BoardStatus::Playing && self.frozen_until.is_none()
    }
}

/// How the viewer's board stands. For the spectator of a race, it is `Solved` if any board is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BoardStatus {
    #[default]
    Playing,
    Solved,
    /// The match is over for this seat, and the board was not solved.
    Failed,
}

diff_whole!(BoardStatus);

/// The stopwatch that a puzzle is scored by.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stopwatch {
    pub started_at: Option<u32>,
    pub stopped_at: Option<u32>,
    /// Added for help in a solo game.
    pub penalty_ms: u32,
}

diff_fields!(Stopwatch { started_at, stopped_at, penalty_ms });

impl Stopwatch {
    /// The time that has really passed on it.
    pub fn running_ms(self, now: u32) -> u32 {
        self.started_at.map_or(0, |start| self.stopped_at.unwrap_or(now).saturating_sub(start))
    }

    /// What it shows, penalties included.
    pub fn reading_ms(self, now: u32) -> u32 {
        self.running_ms(now).saturating_add(self.penalty_ms)
    }
}

/// A race that nobody has solved by then goes to whoever has more progress.
pub const RACE_LIMIT_MS: u32 = 10 * 60 * 1000;
