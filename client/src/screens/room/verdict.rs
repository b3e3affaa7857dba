//! What a player is told of a match that is over.

use heroboard_shared::api::{MatchResult, Mode, Outcome, Reason, Room, SeatResult, UnrankedReason};

use super::state::RoomState;
use crate::game::{Game, Pace};
use crate::screens::parts::rename::Rename;
use crate::shell::Shell;
use crate::sound::cues;
use crate::{clock, theme};

const GOES_ON_AFTER_S: f64 = 10.0;

/// A result as one player is shown it. It outlasts a change of game or of players in its room.
pub(super) struct Verdict {
    pub result: MatchResult,
    /// Closed, it is a button on the bar.
    pub open: bool,
    /// The player has gone on from it to their party's waiting room.
    pub is_put_away: bool,
    /// In a tournament, when to go back for the next rival. None once the player has turned to the match again.
    pub goes_on_at: Option<f64>,
    /// In a party, the evening's table is shown in place of the match's.
    pub shows_evening: bool,
    pub game: &'static Game,
    /// Its winner and its loser both look at this screen.
    pub is_duel_here: bool,
    /// The player's place among the result's `seats`. None for those who only watched.
    mine: Option<usize>,
    pub heard_at: f64,
    /// While a new record is held under a name that the server made up.
    pub signature: Option<Rename>,
    /// How tall the summary, and what comes next, were in the last frame.
    pub heights: [f32; 2],
}

pub(super) fn is_practice(result: &MatchResult) -> bool {
    result.unranked_reason == Some(UnrankedReason::Practice)
}

impl Verdict {
    /// None for somebody who has only sat down since, unless they have come to a party.
    pub(super) fn new(result: MatchResult, state: &RoomState, shell: &mut Shell) -> Option<Self> {
        let (game, seat, in_replay) = (state.game, state.seat, state.replay.is_some());
        let is_duel_here = state.is_pair && result.mode == Mode::Versus;
        let index = seat.and_then(|_| result.seats.iter().position(|it| it.player.id == shell.player.id));
        if seat.is_some() && index.is_none() && result.mode != Mode::Party {
            return None;
        }
        let mine = index.map(|index| &result.seats[index]);
        let is_record = mine.is_some_and(|seat| seat.records.iter().any(|standing| standing.personal_best));
        let is_on_a_board = mine.is_some_and(|seat| !seat.records.is_empty());
        let lost = mine.is_some_and(|seat| seat.outcome == Outcome::Lost);
        // A lost puzzle is looked at and dealt again, with nothing in the way.
        let has_news = result.ghost.is_some() || (result.daily.is_some() && !is_practice(&result));
        let in_the_way = lost && result.mode == Mode::Solo && game.pace == Pace::Puzzle && !has_news;
        if let Some(seat) = mine.filter(|_| !in_the_way) {
            let has_podium = result.mode == Mode::Party && result.reason != Reason::Aborted;
            let is_on_podium = has_podium && seat.place <= 3 && result.seats.len() > 3;
            let happy = is_on_podium || (!lost && (is_record || seat.outcome == Outcome::Won));
            let happy = result.ghost.as_ref().map_or(happy, |race| race.outcome == Outcome::Won);
            shell.sounds.push(if happy || is_duel_here { cues::VICTORY } else { cues::DEFEAT });
        }
        if is_on_a_board {
            shell.guard_records();
        }
        Some(Self {
            is_duel_here,
            open: !in_the_way && (!in_replay || !theme::is_phone(&shell.ctx)),
            is_put_away: false,
            goes_on_at: Some(clock::now() + GOES_ON_AFTER_S),
            shows_evening: false,
            game,
            mine: index,
            heard_at: clock::now(),
            signature: is_on_a_board.then(Rename::default),
            heights: [0.0; 2],
            result,
        })
    }

    /// Takes up new names from the room. None once it has given way to another match, or to a choice of
    /// game for a spectator and in a party.
    pub(super) fn follow(mut self, room: &Room) -> Option<Self> {
        for player in room.seats.iter().filter_map(|seat| seat.player.as_ref()).filter(|player| !player.bot) {
            let parts = self.result.seats.iter_mut().filter(|part| part.player.id == player.id);
            parts.for_each(|part| part.player = player.clone());
        }
        let outlasts_a_choice = self.mine.is_some() && room.mode != Mode::Party;
        (self.is_of(room) || (room.match_id.is_none() && outlasts_a_choice)).then_some(self)
    }

    /// Whether the room still holds this match.
    pub(super) fn is_of(&self, room: &Room) -> bool {
        room.match_id.as_ref() == Some(&self.result.match_id)
    }

    /// Whether the next match would be the same game between the same players.
    pub(super) fn offers_rematch(&self, room: &Room) -> bool {
        let seated = room.seats.iter().flat_map(|seat| &seat.player).map(|player| &player.id);
        self.is_of(room) && seated.eq(self.result.seats.iter().map(|part| &part.player.id))
    }

    /// Whether the match stays on screen while the result is closed.
    pub(super) fn lingers(&self, room: &Room) -> bool {
        if room.mode == Mode::Party { !self.is_put_away } else { self.offers_rematch(room) }
    }

    pub(super) fn mine(&self) -> Option<&SeatResult> {
        self.result.seats.get(self.mine?)
    }
}
