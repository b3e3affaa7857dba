//! Who plays whom in quick match: close ratings pair first, and wider ones with waiting.

use std::collections::BTreeSet;
use std::time::Duration;

use heroboard_shared::{PlayerId, RoomCode};

/// The gap in rating that a player takes at once, and how much more for each second of waiting.
const FIRST_GAP: f64 = 100.0;
const GAP_PER_SECOND: f64 = 50.0;

/// A player's place in the queue.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Ticket {
    pub(crate) player: PlayerId,
    pub(crate) board: String,
    pub(crate) bot: bool,
    pub(crate) rating: i64,
    pub(crate) waited: Duration,
    /// They have no room yet, and are still asking for one.
    pub(crate) is_pairable: bool,
    pub(crate) room: Option<RoomCode>,
}

/// Pairs the tickets of one board, which come with the longest wait first. Each in turn takes the closest rival that
/// they accept by now, and has the first seat. Bots meet only bots.
pub(crate) fn pairs<'a>(tickets: &[&'a Ticket]) -> Vec<[&'a Ticket; 2]> {
    let key = |at: usize| (tickets[at].bot, tickets[at].rating, at);
    let mut free: BTreeSet<_> = (0..tickets.len()).map(key).collect();
    let mut pairs = Vec::new();
    for (at, &own) in tickets.iter().enumerate() {
        if !free.remove(&key(at)) {
            continue;
        }
        let first_from = |rating| free.range((own.bot, rating, 0)..).next().copied();
        let below = free.range(..(own.bot, own.rating, 0)).next_back().and_then(|below| first_from(below.1));
        let rivals = [below, first_from(own.rating)].into_iter().flatten().filter(|rival| rival.0 == own.bot);
        let closest = rivals.map(|(_, rating, at)| (rating.abs_diff(own.rating), at)).min();
        let accepted = FIRST_GAP + GAP_PER_SECOND * own.waited.as_secs_f64();
        if let Some((_, rival)) = closest.filter(|(gap, _)| *gap as f64 <= accepted) {
            free.remove(&key(rival));
            pairs.push([own, tickets[rival]]);
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each is a rating and the seconds waited. A negative rating is a bot's. Gives the pairs by their places.
    fn paired(waiting: &[(i64, u64)]) -> Vec<[usize; 2]> {
        let ticket = |(at, &(rating, waited_s)): (usize, &(i64, u64))| Ticket {
            player: at.to_string().into(),
            board: String::new(),
            bot: rating < 0,
            rating: rating.abs(),
            waited: Duration::from_secs(waited_s),
            is_pairable: true,
            room: None,
        };
        let tickets: Vec<_> = waiting.iter().enumerate().map(ticket).collect();
        let pairs = pairs(&tickets.iter().collect::<Vec<_>>());
        pairs.iter().map(|pair| pair.map(|ticket| ticket.player.as_str().parse().unwrap())).collect()
    }

    #[test]
    fn the_closest_rating_is_taken_first_and_whoever_waited_longer_has_the_first_seat() {
        assert_eq!(paired(&[(1500, 60), (1590, 0), (1420, 0), (1480, 0), (1480, 0)]), [[0, 3], [2, 4]]);
    }

    #[test]
    fn a_wider_gap_is_taken_after_waiting() {
        assert!(paired(&[(10_000, 100), (0, 0)]).is_empty());
        assert_eq!(paired(&[(10_100, 200), (0, 0)]), [[0, 1]]);
    }

    #[test]
    fn bots_meet_only_bots() {
        assert_eq!(paired(&[(1500, 9), (-1500, 9), (-1400, 0), (1600, 0)]), [[0, 3], [1, 2]]);
        assert!(paired(&[(1500, 9), (-1500, 9)]).is_empty());
    }
}
