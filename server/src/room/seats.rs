//! Seats: who sits in them, who comes and goes, and how long an absent player has.

use std::time::Duration;

use heroboard_engine::{InputQueue, Rejected};
use heroboard_shared::api::{ErrorCode, Event, Player, Strength};
use heroboard_shared::{PlayerId, Seat};
use tokio::time::Instant;

use super::{Connection, ConnectionId, Refusal, Room, Stage};
use crate::store::{Account, SavedSeat, built_in_bot};

/// Each drop that pauses a shooter costs at least this share of the grace, so that nobody stalls a match for ever.
const MOST_DROPS: u32 = 12;

#[derive(Debug, Clone)]
pub(crate) enum Occupant {
    Nobody,
    Player(Player),
    Bot(Strength),
}

pub(super) struct Place {
    pub(super) occupant: Occupant,
    pub(super) connection: Option<ConnectionId>,
    pub(super) ready: bool,
    /// The player has left a match that is under way. The seat is freed when it ends.
    pub(super) left: bool,
    pub(super) away_since: Option<Instant>,
    pub(super) grace_used: Duration,
}

impl Place {
    pub(super) fn new(occupant: Occupant) -> Self {
        Self {
            occupant,
            connection: None,
            ready: false,
            left: false,
            away_since: None,
            grace_used: Duration::ZERO,
        }
    }

    pub(super) fn player(&self) -> Option<Player> {
        match &self.occupant {
            Occupant::Nobody => None,
            Occupant::Player(player) => Some(player.clone()),
            Occupant::Bot(strength) => Some(built_in_bot(*strength)),
        }
    }

    pub(super) fn player_id(&self) -> Option<&PlayerId> {
        if let Occupant::Player(player) = &self.occupant { Some(&player.id) } else { None }
    }

    pub(super) fn is_bot(&self) -> bool {
        matches!(self.occupant, Occupant::Bot(_))
    }

    pub(super) fn is_connected(&self) -> bool {
        self.is_bot() || self.connection.is_some()
    }

    pub(super) fn is_ready(&self) -> bool {
        self.is_bot() || self.ready
    }

    pub(super) fn saved(&self) -> SavedSeat {
        match &self.occupant {
            Occupant::Nobody => SavedSeat::Free,
            Occupant::Player(player) if self.left => SavedSeat::Left(player.id.clone()),
            Occupant::Player(player) => SavedSeat::Player(player.id.clone()),
            Occupant::Bot(strength) => SavedSeat::Bot(*strength),
        }
    }
}

impl Room {
    pub(super) fn places(&self) -> impl Iterator<Item = (Seat, &Place)> {
        Seat::all(self.seats.len()).zip(&self.seats)
    }

    /// The players who are still in the match, bots apart.
    pub(super) fn contenders(&self) -> impl Iterator<Item = (Seat, &Place)> {
        let is_retired = |seat| self.play.as_ref().is_some_and(|play| play.game.is_retired(seat));
        self.places().filter(move |(seat, place)| place.player_id().is_some() && !is_retired(*seat))
    }

    fn seat_of(&self, player: &PlayerId) -> Option<Seat> {
        self.places().find(|(_, place)| place.player_id() == Some(player)).map(|(seat, _)| seat)
    }

    pub(super) fn join(&mut self, mut connection: Connection, player: Option<Player>) -> Result<(), Refusal> {
        if self.closing.is_some() {
            return Err(Refusal::new(ErrorCode::RoomNotFound, "this room has closed"));
        }
        match player {
            Some(player) => {
                let seat = self.seat_player(player)?;
                self.take_over(seat, connection.id);
                connection.sit(seat);
            }
            None if self.spectators() >= self.services.limits.spectators_per_room => {
                let message =
                    format!("this room has {} spectators, which is all that it takes", self.spectators());
                return Err(Refusal::new(ErrorCode::RoomFull, message));
            }
            None => self.news.spectators_changed(),
        }
        self.admit(connection);
        Ok(())
    }

    /// Their own seat, or else a free one.
    fn seat_player(&mut self, player: Player) -> Result<Seat, Refusal> {
        let own = self.seat_of(&player.id);
        let free = || self.places().find(|(_, place)| place.player().is_none()).map(|(seat, _)| seat);
        let full =
            || Refusal::new(ErrorCode::RoomFull, "every seat is taken; you can still watch as a spectator");
        let seat = own.or_else(free).ok_or_else(full)?;
        let place = &mut self.seats[seat.index()];
        place.occupant = Occupant::Player(player);
        if std::mem::take(&mut place.left) || own.is_none() {
            self.save();
        }
        Ok(seat)
    }

    fn take_over(&mut self, seat: Seat, connection: ConnectionId) {
        let now = Instant::now();
        if let Some(old) = self.seats[seat.index()].connection.replace(connection) {
            self.dismiss(
                old,
                Some(&Refusal::new(ErrorCode::Replaced, "you have joined this room from somewhere else")),
            );
            self.let_go(seat);
        }
        self.inputs[seat.index()] = InputQueue::default();

        // In a recovered match nobody's time runs until somebody is back.
        if self.is_live() && self.deserted_since.take().is_some() {
            self.seats
                .iter_mut()
                .filter(|place| !place.is_connected())
                .for_each(|place| place.away_since = Some(now));
        }
        let is_shooter = self.play.as_ref().is_some_and(|play| play.is_shooter());
        let least = if is_shooter { self.services.limits.grace_in_all / MOST_DROPS } else { Duration::ZERO };
        let place = &mut self.seats[seat.index()];
        place.ready = false;
        if let Some(since) = place.away_since.take() {
            place.grace_used += (now - since).max(least);
        }
        self.review_pause();
        self.news.room = true;
    }

    /// A connection has ended. One that was replaced is no longer here, and changes nothing.
    pub(super) fn part(&mut self, id: ConnectionId) {
        let Some(connection) = self.dismiss(id, None) else { return };
        let Some(seat) = connection.seat() else {
            return self.news.spectators_changed();
        };
        let is_contender = self.is_live() && self.contenders().any(|(other, _)| other == seat);
        let place = &mut self.seats[seat.index()];
        (place.connection, place.ready) = (None, false);
        if is_contender {
            place.away_since = Some(Instant::now());
            self.pause(None);
        }
        self.news.room = true;
    }

    /// When an absent player loses the match.
    pub(super) fn forfeits_at(&self, seat: Seat) -> Option<Instant> {
        let (place, limits) = (&self.seats[seat.index()], &self.services.limits);
        let since = place.away_since.filter(|_| self.is_live())?;
        if self.contenders().count() < 2 {
            return Some(since + limits.solo_wait);
        }
        Some(since + limits.grace.min(limits.grace_in_all.saturating_sub(place.grace_used)))
    }

    /// Gives up the seat, and any match with it. The connection stays for a result that this brings about.
    pub(super) fn vacate(&mut self, seat: Seat, event: Event) {
        let _ = self.retire(seat, event);
        if let Some(id) = self.seats[seat.index()].connection.take() {
            self.show_out(id);
        }
        if self.in_match() {
            self.seats[seat.index()].left = true;
        } else {
            self.seats[seat.index()] = Place::new(Occupant::Nobody);
        }
        self.save();
    }

    pub(super) fn kick(&mut self, seat: Seat) -> Result<(), Rejected> {
        let place = self.seats.get(seat.index()).filter(|place| place.player().is_some());
        let place = place
            .ok_or_else(|| Rejected::new(ErrorCode::NoSeat, format!("nobody sits in seat {}", seat.0)))?;
        if place.connection.is_some() {
            return Err(Rejected::new(
                ErrorCode::SeatConnected,
                "only a player who is not connected can be removed",
            ));
        }
        self.vacate(seat, Event::Forfeit);
        Ok(())
    }

    /// Follows a rename, a ban or a deletion.
    pub(super) fn player_changed(&mut self, account: Account) {
        if let Some(Stage::Over(result)) = self.play.as_mut().map(|play| &mut play.stage) {
            account.show_in(result);
        }
        let Some(seat) = self.seat_of(&account.player.id) else { return };
        let place = &mut self.seats[seat.index()];
        self.news.room |= place.player().as_ref() != Some(&account.player);
        place.occupant = Occupant::Player(account.player.clone());
        if let Some(refusal) = account.refusal().filter(|_| !place.left) {
            if let Some(id) = place.connection.take() {
                self.dismiss(id, Some(&refusal));
            }
            self.vacate(seat, Event::Forfeit);
        }
    }
}
