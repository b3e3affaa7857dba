//! Why a match exists, and what follows from that.
//!
//! All but the setup is a stored format: fields may be added, with defaults, and so may variants.

use heroboard_engine::{Pace, Rejected, Setup};
use heroboard_shared::api::{ErrorCode, Mode, Player, UnrankedReason};
use heroboard_shared::{MatchId, PlayerId, TournamentId};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::daily::DailyTry;
use super::participant::is_built_in_bot;
use crate::wall_clock::{self, UnixMs};

/// A record is held by one player, or by a pair.
const MOST_HOLDERS: usize = 2;
/// With more seats than this, somebody would always be missing.
const MOST_SEATS_THAT_WAIT: usize = 2;

/// What whoever opens a room decides about its next match. The default is an ordinary invitation.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Terms {
    pub(crate) origin: Origin,
    pub(crate) roster: Roster,
    /// Those of the roster who have been asked to come, and have not answered.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) invited: Vec<PlayerId>,
    pub(crate) deal: DealFrom,
    pub(crate) reveal: Reveal,
    /// Spectators of a race see the boards, and could tell a player what is on the others.
    pub(crate) show_boards: bool,
    /// The players sit side by side, so a pause keeps nobody waiting.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) one_device: bool,
}

/// A match's terms and what follows from them. It is fixed at the deal, and stored with the match.
#[derive(Debug, Clone)]
pub(crate) struct MatchSpec {
    pub(crate) setup: Setup,
    pub(crate) terms: Terms,
    pub(crate) counts_for: CountsFor,
    pub(crate) absence: Absence,
}

/// How the players came together.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    /// Somebody opened a room, to play alone or with whoever has its code.
    #[default]
    Invite,
    /// Quick match paired them, for one match.
    Queue,
    /// They agreed to play each other, for as many matches as they like.
    Challenge,
    /// This tournament paired them, for one match.
    Tournament(TournamentId),
    /// One player has come for the daily deal.
    Daily,
}

/// Who may sit down.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Roster {
    #[default]
    Open,
    /// By seat.
    Reserved(Vec<PlayerId>),
}

/// Where the deal comes from.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DealFrom {
    #[default]
    Fresh,
    /// That of a ghost. `cards` replace its own if its moves have decided a part of it.
    Match { id: MatchId, cards: Option<Value> },
    /// The daily deal for this player, of whichever day it is then.
    Today(PlayerId),
    /// That of a certain day.
    Day(DailyTry),
}

/// When spectators and the replay may show the match.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reveal {
    #[default]
    AtOnce,
    From(UnixMs),
}

/// What is at stake.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CountsFor {
    Nothing(UnrankedReason),
    Record,
    Rating,
}

/// What a match does while one of its players is missing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Absence {
    /// A shooter pauses, and whoever stays away too long forfeits.
    Pause,
    /// The others play on, and the missing player can come back at any time.
    PlayOn,
}

impl Terms {
    pub(crate) fn of_queue(players: Vec<PlayerId>) -> Self {
        Self { origin: Origin::Queue, roster: Roster::Reserved(players), ..Self::default() }
    }

    /// The seat is theirs alone, since whoever sat down in it would see the last match.
    pub(crate) fn of_daily(player: PlayerId) -> Self {
        let roster = Roster::Reserved(vec![player.clone()]);
        Self { origin: Origin::Daily, roster, deal: DealFrom::Today(player), ..Self::default() }
    }

    /// A daily room's terms, for one match in it.
    pub(crate) fn for_try(&self, daily: DailyTry) -> Self {
        Self { reveal: Reveal::From(daily.day.ends_at()), deal: DealFrom::Day(daily), ..self.clone() }
    }

    pub(crate) fn daily_try(&self) -> Option<&DailyTry> {
        if let DealFrom::Day(daily) = &self.deal { Some(daily) } else { None }
    }

    pub(crate) fn ghost(&self) -> Option<&MatchId> {
        if let DealFrom::Match { id, .. } = &self.deal { Some(id) } else { None }
    }

    /// The players were brought together for this one match. It has to start in time and as it is, or not at all.
    pub(crate) fn is_appointment(&self) -> bool {
        matches!(self.origin, Origin::Queue | Origin::Tournament(_))
    }

    pub(crate) fn tournament(&self) -> Option<&TournamentId> {
        if let Origin::Tournament(id) = &self.origin { Some(id) } else { None }
    }

    /// Players may be removed, and seats may be added or taken away.
    pub(crate) fn allows_reseating(&self) -> bool {
        self.roster == Roster::Open
    }

    /// The terms of the room's next match, once one has been played on these.
    pub(crate) fn afterwards(&self) -> Self {
        if self.is_appointment() { Self::default() } else { self.clone() }
    }

    /// The same players keep their seats, but the deal and its seal belonged to the last game.
    pub(crate) fn for_another_game(&self) -> Self {
        if self.origin == Origin::Daily {
            return Self::default();
        }
        Self {
            origin: self.origin.clone(),
            roster: self.roster.clone(),
            invited: self.invited.clone(),
            show_boards: self.show_boards,
            one_device: self.one_device,
            ..Self::default()
        }
    }
}

impl Roster {
    /// Whether a seat is kept for the player.
    pub(crate) fn names(&self, player: &PlayerId) -> bool {
        matches!(self, Self::Reserved(players) if players.contains(player))
    }

    pub(crate) fn admits(&self, seat: usize, player: &PlayerId) -> bool {
        match self {
            Self::Open => true,
            Self::Reserved(players) => players.get(seat) == Some(player),
        }
    }
}

impl Reveal {
    /// Fails while the match is sealed.
    pub(crate) fn check(self, now: UnixMs) -> Result<(), Rejected> {
        match self {
            Self::From(time) if now < time => {
                let message = format!(
                    "this match is of a daily deal, and is sealed until {}",
                    wall_clock::rfc3339(time)
                );
                Err(Rejected::new(ErrorCode::Sealed, message))
            }
            _ => Ok(()),
        }
    }
}

impl MatchSpec {
    /// `players` are those of the lineup, built-in bots included.
    pub(crate) fn new(setup: Setup, terms: Terms, players: &[Player]) -> Self {
        let is_crowd = setup.seats() > MOST_SEATS_THAT_WAIT || setup.mode() == Mode::Party;
        let absence = if is_crowd { Absence::PlayOn } else { Absence::Pause };
        Self { counts_for: counts_for(&setup, &terms, players), absence, setup, terms }
    }

    pub(crate) fn is_practice(&self) -> bool {
        self.counts_for == CountsFor::Nothing(UnrankedReason::Practice)
    }
}

fn counts_for(setup: &Setup, terms: &Terms, players: &[Player]) -> CountsFor {
    let is_versus = setup.mode() == Mode::Versus;
    let is_friendly = match setup.mode() {
        Mode::Versus => !may_be_rated(terms, players),
        Mode::Party => true,
        _ => players.len() > MOST_HOLDERS,
    };
    let is_later_try = terms.daily_try().is_some_and(|daily| !daily.is_first);
    let reasons = [
        (setup.params().is_some(), UnrankedReason::Custom),
        (players.iter().any(|player| is_built_in_bot(&player.id)), UnrankedReason::BotSeat),
        (terms.ghost().is_some(), UnrankedReason::Ghost),
        (is_later_try && setup.info().pace == Pace::Inputs, UnrankedReason::Practice),
        (is_friendly, UnrankedReason::Friendly),
    ];
    match reasons.into_iter().find(|(applies, _)| *applies) {
        Some((_, reason)) => CountsFor::Nothing(reason),
        None if is_versus => CountsFor::Rating,
        None => CountsFor::Record,
    }
}

/// Only two who were paired or challenged are rated, and never a bot against a person.
fn may_be_rated(terms: &Terms, players: &[Player]) -> bool {
    let Roster::Reserved(roster) = &terms.roster else { return false };
    matches!(terms.origin, Origin::Queue | Origin::Challenge)
        && !terms.show_boards
        && roster.iter().eq(players.iter().map(|player| &player.id))
        && matches!(players, [one, other] if one.bot == other.bot)
}

#[cfg(test)]
mod tests {
    use heroboard_engine::{Pace, toy};
    use heroboard_shared::api::Strength;
    use heroboard_shared::construct;

    use super::*;
    use crate::policy::{Day, built_in_bot};

    fn person(name: &str) -> Player {
        construct!(Player { id: name.to_owned().into(), .. })
    }

    fn stakes(mode: Mode, terms: &Terms, players: &[Player]) -> CountsFor {
        MatchSpec::new(toy::setup(Pace::Ticks, mode, players.len()), terms.clone(), players).counts_for
    }

    #[test]
    fn only_the_roster_of_a_pairing_or_a_challenge_is_rated() {
        let friendly = CountsFor::Nothing(UnrankedReason::Friendly);
        let pair = [person("Ann"), person("Bo")];
        let paired = Terms::of_queue(pair.iter().map(|player| player.id.clone()).collect());
        let challenged = Terms { origin: Origin::Challenge, ..paired.clone() };
        let reserved = Terms { origin: Origin::Invite, ..paired.clone() };
        let program = construct!(Player { id: pair[1].id.clone(), bot: true, .. });
        for (terms, rival, expected) in [
            (&paired, &pair[1], CountsFor::Rating),
            (&challenged.afterwards(), &pair[1], CountsFor::Rating),
            (&paired.afterwards(), &pair[1], friendly),
            (&reserved, &pair[1], friendly),
            (
                &Terms { origin: Origin::Tournament(TournamentId::default()), ..paired.clone() },
                &pair[1],
                friendly,
            ),
            (&Terms { show_boards: true, ..challenged.clone() }, &pair[1], friendly),
            (&paired, &person("A stranger"), friendly),
            (&challenged, &program, friendly),
        ] {
            assert_eq!(stakes(Mode::Versus, terms, &[pair[0].clone(), rival.clone()]), expected, "{terms:?}");
        }
    }

    #[test]
    fn a_record_needs_a_fresh_deal_and_at_most_two_players_of_whom_none_is_built_in() {
        let (open, team) = (Terms::default(), ["Ann", "Bo", "Cy"].map(person));
        let known =
            Terms { deal: DealFrom::Match { id: "seen".to_owned().into(), cards: None }, ..Terms::default() };
        let with_bot = [person("Ann"), built_in_bot(Strength::Easy)];
        assert_eq!(stakes(Mode::Coop, &open, &team[..2]), CountsFor::Record);
        assert_eq!(stakes(Mode::Coop, &open, &team), CountsFor::Nothing(UnrankedReason::Friendly));
        assert_eq!(stakes(Mode::Party, &open, &team[..2]), CountsFor::Nothing(UnrankedReason::Friendly));
        assert_eq!(stakes(Mode::Coop, &open, &with_bot), CountsFor::Nothing(UnrankedReason::BotSeat));
        assert_eq!(stakes(Mode::Solo, &known, &team[..1]), CountsFor::Nothing(UnrankedReason::Ghost));
    }

    #[test]
    fn every_try_at_a_daily_shooter_counts_and_only_the_first_at_a_puzzle() {
        let ann = [person("Ann")];
        let stakes = |pace, is_first| {
            let daily = DailyTry { player: ann[0].id.clone(), day: Day(1), is_first };
            let terms = Terms::of_daily(ann[0].id.clone()).for_try(daily);
            MatchSpec::new(toy::setup(pace, Mode::Solo, 1), terms, &ann).counts_for
        };
        assert_eq!([stakes(Pace::Ticks, false), stakes(Pace::Inputs, true)], [CountsFor::Record; 2]);
        assert_eq!(stakes(Pace::Inputs, false), CountsFor::Nothing(UnrankedReason::Practice));
    }

    #[test]
    fn a_seal_opens_at_its_time() {
        let opens = |now| Reveal::From(1000).check(now).map_err(|refusal| refusal.code);
        assert_eq!((opens(999), opens(1000)), (Err(ErrorCode::Sealed), Ok(())));
    }
}
