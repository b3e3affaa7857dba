//! Quick match: pairs waiting players, close ratings first and wider with waiting.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use heroboard_engine::Setup;
use heroboard_shared::PlayerId;
use heroboard_shared::api::Player;
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use super::{Lobby, LobbyError};
use crate::room::{Occupant, Plan, RoomHandle};

/// The gap in rating that a player takes at once, and how much more for each second of waiting.
const FIRST_GAP: f64 = 100.0;
const GAP_PER_SECOND: f64 = 50.0;
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// After a 202 a player is taken to be asking again, and can be paired meanwhile.
const PAIRABLE_BETWEEN_POLLS: Duration = Duration::from_secs(5);
const PLACE_KEPT: Duration = Duration::from_secs(30);

/// How a wait in the queue has ended.
pub(crate) enum Queued {
    Paired(RoomHandle),
    Still(Duration),
    Left,
}

#[derive(Clone)]
enum Answer {
    Waiting,
    /// A rival is found, and their room is being opened.
    Pairing,
    Room(RoomHandle),
}

struct Ticket {
    player: Player,
    board: String,
    rating: f64,
    since: Instant,
    /// When a poll last began or ended.
    seen_at: Instant,
    pairable_until: Instant,
    answer: watch::Sender<Answer>,
}

impl Ticket {
    fn is_polling(&self) -> bool {
        self.answer.receiver_count() > 0
    }

    /// A poll that was cut off, as by closing the tab, leaves a ticket that is not.
    fn is_pairable(&self, now: Instant) -> bool {
        matches!(*self.answer.borrow(), Answer::Waiting) && (self.is_polling() || now < self.pairable_until)
    }

    fn gap_taken(&self, now: Instant) -> f64 {
        FIRST_GAP + GAP_PER_SECOND * (now - self.since).as_secs_f64()
    }
}

/// One ticket a player.
type Tickets = BTreeMap<PlayerId, Ticket>;

pub(crate) struct Queue {
    lobby: Arc<Lobby>,
    tickets: Mutex<Tickets>,
}

impl Queue {
    pub(crate) fn new(lobby: Arc<Lobby>) -> Arc<Self> {
        Arc::new(Self { lobby, tickets: Mutex::default() })
    }

    fn tickets(&self) -> MutexGuard<'_, Tickets> {
        self.tickets.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for one poll's time. The player keeps their place if they ask again for the same.
    pub(crate) async fn wait(self: &Arc<Self>, player: Player, setup: Setup) -> Result<Queued, LobbyError> {
        let services = &self.lobby.services;
        let id = player.id.clone();
        let rating = services.store.rating(&id, &setup).await?;
        let mut answer = self.enter(player, &setup, rating);
        let deadline = Instant::now() + services.limits.queue_poll;
        loop {
            self.lobby.check_open()?;
            self.pair(&id, &setup);
            let wait = (deadline - Instant::now()).min(LOOK_EVERY);
            let found = timeout(wait, answer.wait_for(|answer| matches!(answer, Answer::Room(_)))).await;
            match found.map(|found| found.map(|answer| answer.clone())) {
                Ok(Ok(Answer::Room(room))) => {
                    self.leave(&id);
                    return Ok(Queued::Paired(room));
                }
                Ok(_) => return Ok(Queued::Left),
                Err(_) if Instant::now() >= deadline => return Ok(self.step_out(&id)),
                Err(_) => {}
            }
        }
    }

    pub(crate) fn leave(&self, player: &PlayerId) {
        self.tickets().remove(player);
    }

    /// Forgets those who have stopped asking.
    pub(crate) fn tidy(&self) {
        self.tickets().retain(|_, ticket| ticket.is_polling() || ticket.seen_at.elapsed() < PLACE_KEPT);
    }

    fn enter(&self, player: Player, setup: &Setup, rating: f64) -> watch::Receiver<Answer> {
        let (now, board, mut tickets) = (Instant::now(), setup.to_string(), self.tickets());
        let is_stale =
            |ticket: &Ticket| matches!(&*ticket.answer.borrow(), Answer::Room(room) if room.status().closed);
        let kept = tickets.remove(&player.id).filter(|ticket| ticket.board == board && !is_stale(ticket));
        let (since, answer) =
            kept.map_or_else(|| (now, watch::Sender::new(Answer::Waiting)), |kept| (kept.since, kept.answer));
        let receiver = answer.subscribe();
        tickets.insert(
            player.id.clone(),
            Ticket { player, board, rating, since, seen_at: now, pairable_until: now, answer },
        );
        receiver
    }

    fn step_out(&self, player: &PlayerId) -> Queued {
        let now = Instant::now();
        self.tickets().get_mut(player).map_or(Queued::Left, |ticket| {
            (ticket.seen_at, ticket.pairable_until) = (now, now + PAIRABLE_BETWEEN_POLLS);
            Queued::Still(now - ticket.since)
        })
    }

    fn pair(self: &Arc<Self>, player: &PlayerId, setup: &Setup) {
        let tickets = self.tickets();
        let Some(pair) = find_rival(&tickets, player, Instant::now()) else { return };
        pair.iter().for_each(|ticket| drop(ticket.answer.send_replace(Answer::Pairing)));
        let answers = pair.map(|ticket| ticket.answer.clone());
        let occupants = pair.map(|ticket| Occupant::Player(ticket.player.clone())).into();
        let plan = Plan { setup: setup.clone(), occupants, owner: None, public: false, from_queue: true };
        let lobby = self.lobby.clone();
        // In a task of its own, so that it does not depend on either poll staying open.
        tokio::spawn(async move {
            let answer = lobby.create(plan).await.map_or(Answer::Waiting, Answer::Room);
            answers.iter().for_each(|sender| drop(sender.send_replace(answer.clone())));
        });
    }
}

/// The player and the closest rival that either of them takes by now, the one who has waited longer first.
fn find_rival<'a>(tickets: &'a Tickets, player: &PlayerId, now: Instant) -> Option<[&'a Ticket; 2]> {
    let own = tickets.get(player).filter(|ticket| ticket.is_pairable(now))?;
    let gap = |other: &Ticket| (own.rating - other.rating).abs();
    let rivals = tickets.values().filter(|other| {
        other.player.id != *player
            && (&other.board, other.player.bot) == (&own.board, own.player.bot)
            && other.is_pairable(now)
            && gap(other) <= own.gap_taken(now).max(other.gap_taken(now))
    });
    let rival =
        rivals.min_by(|one, other| gap(one).total_cmp(&gap(other)).then(one.since.cmp(&other.since)))?;
    Some(if rival.since <= own.since { [rival, own] } else { [own, rival] })
}

#[cfg(test)]
mod tests {
    use heroboard_shared::build;

    use super::*;

    fn rival_of_first(ratings: &[f64], waited: Duration) -> Option<f64> {
        let since = Instant::now();
        let now = since + waited;
        let ticket = |(at, &rating): (usize, &f64)| {
            let player = build!(Player { id: at.to_string().into() });
            let (answer, pairable_until) = (watch::Sender::new(Answer::Waiting), now + LOOK_EVERY);
            (
                player.id.clone(),
                Ticket { player, board: "board".into(), rating, since, seen_at: now, pairable_until, answer },
            )
        };
        let tickets = ratings.iter().enumerate().map(ticket).collect();
        find_rival(&tickets, &"0".to_owned().into(), now).map(|pair| pair[0].rating)
    }

    #[test]
    fn the_closest_rating_is_taken_first() {
        assert_eq!(rival_of_first(&[1500.0, 1590.0, 1480.0, 1420.0], Duration::ZERO), Some(1480.0));
    }

    #[test]
    fn a_wider_gap_is_taken_after_waiting() {
        assert_eq!(rival_of_first(&[1500.0, 1900.0], Duration::from_secs(5)), None);
        assert_eq!(rival_of_first(&[1500.0, 1900.0], Duration::from_secs(6)), Some(1900.0));
    }
}
