//! What one player, and one address, may cost the server.

mod rate;
mod slots;
mod workers;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use heroboard_engine::{MOST_SEATS, Rejected};
use heroboard_shared::PlayerId;
use heroboard_shared::api::ErrorCode;
pub(crate) use rate::Allowance;
use rate::RateLimiter;
pub(crate) use slots::Slot;
use slots::Slots;
pub(crate) use workers::{Turn, WorkError, Workers, timed};

use crate::config::{Limits, Rate};
use crate::slug::Slug;
use crate::store::TokenHash;

/// What an address gets for each of [`Limits::players_per_address`].
mod share {
    use super::Rate;

    pub(super) const CONNECTIONS: u32 = 10;
    pub(super) const SOCKETS: u32 = 6;
    pub(super) const STREAMS: u32 = 4;
    pub(super) const SPECTATORS: u32 = 2;
    pub(super) const ROOMS: u32 = 5;
    pub(super) const PARTY_BOTS: u32 = 16;
    pub(super) const REQUESTS: Rate = Rate { burst: 30, per_minute: 60 };
    pub(super) const MESSAGES: Rate = Rate { burst: 200, per_minute: 4800 };
    pub(super) const ACTIONS: Rate = Rate { burst: 10, per_minute: 12 };
    /// In milliseconds of work.
    pub(super) const MOVES: Rate = Rate { burst: 50, per_minute: 150 };
    pub(super) const REPLAYS: Rate = Rate { burst: 30, per_minute: 120 };
}

const OWN_STREAMS: u32 = 40;
const TOKEN_REQUESTS: Rate = Rate { burst: 300, per_minute: 600 };
/// For an address. A part of a file has a few hundred rows.
const DOWNLOAD_PARTS: Rate = Rate { burst: 400, per_minute: 2400 };
/// The milliseconds of work that one player's puzzle moves may cause, and again one viewer's replay.
const OWN_WORK: Rate = Rate { burst: 1000, per_minute: 3000 };
/// So much of a dealer's time counts as one more action.
const DEALING_PER_ACTION: Duration = Duration::from_millis(10);
const MILLISECOND: Duration = Duration::from_millis(1);
/// It holds the longest log that a match can have.
const REPLAY_BYTES_PER_ADDRESS: u32 = 64 * 1024 * 1024;
/// The store has four readers or more, so that searches leave it some.
const SEARCHERS: usize = 3;

/// A limit has been reached.
#[derive(Debug, thiserror::Error)]
#[error("too many {what}; wait a little")]
pub(crate) struct Limited {
    what: &'static str,
    pub(crate) wait: Duration,
}

impl From<Limited> for Rejected {
    fn from(limited: Limited) -> Self {
        Self::new(ErrorCode::RateLimited, limited.to_string())
    }
}

/// Whose limits something counts against.
#[derive(Debug, Clone)]
pub(crate) struct Payer {
    /// An IPv4 address, or an IPv6 /64.
    pub(crate) address: IpAddr,
    pub(crate) player: Option<PlayerId>,
}

/// Who tries a password. Each has an allowance of their own, so that none can lock the owner out.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Guesser {
    Address(IpAddr),
    /// They are signed in, and want to change it.
    Token(TokenHash),
}

/// A rate for each player, and a larger one for each address.
pub(crate) struct Budget {
    players: RateLimiter<PlayerId>,
    addresses: RateLimiter<IpAddr>,
    /// The work that costs one.
    unit: Duration,
}

impl Budget {
    pub(crate) fn check(&self, Payer { address, player }: &Payer) -> Result<(), Limited> {
        player.iter().try_for_each(|player| self.players.check(player))?;
        self.addresses.check(address)
    }

    /// Takes one. A player who is refused costs their neighbours nothing.
    pub(crate) fn pass(&self, payer: &Payer) -> Result<(), Limited> {
        self.check(payer).map(|()| self.charge_one(payer))
    }

    pub(crate) fn charge_one(&self, payer: &Payer) {
        self.charge(payer, self.unit);
    }

    pub(crate) fn charge(&self, Payer { address, player }: &Payer, work: Duration) {
        let units = work.div_duration_f64(self.unit);
        if let Some(player) = player {
            self.players.charge(player, units);
        }
        self.addresses.charge(address, units);
    }

    fn tidy(&self) {
        self.players.tidy();
        self.addresses.tidy();
    }
}

pub(crate) struct Quotas {
    pub(crate) requests: RateLimiter<IpAddr>,
    token_requests: RateLimiter<TokenHash>,
    pub(crate) apps: RateLimiter<Slug>,
    /// Apart from requests, so that a long export slows only exports.
    pub(crate) download_parts: RateLimiter<IpAddr>,
    /// On all of its sockets together. Past it they are read more slowly, since one that is closed may be innocent.
    pub(crate) messages: RateLimiter<IpAddr>,
    pub(crate) guests: RateLimiter<IpAddr>,
    pub(crate) challenges: RateLimiter<PlayerId>,
    pub(crate) logins: RateLimiter<IpAddr>,
    pub(crate) wrong_codes: RateLimiter<IpAddr>,
    pub(crate) wrong_join_keys: RateLimiter<IpAddr>,
    pub(crate) wrong_passwords: RateLimiter<(PlayerId, Guesser)>,
    /// For a player, from everybody. It refuses nobody, and only slows those who have guessed wrong.
    pub(crate) all_wrong_passwords: RateLimiter<PlayerId>,
    /// Whatever a player can ask for that writes to the database, other than a move.
    pub(crate) actions: Arc<Budget>,
    /// The time that puzzle moves take. A shooter costs the same whatever its player does.
    pub(crate) moves: Budget,
    /// The time that replays take to load, play and seek in.
    pub(crate) replays: Arc<Budget>,
    /// The same for one viewer, who needs no token and so keeps their own [`Allowance`].
    pub(crate) replay_viewer: Option<Rate>,

    pub(crate) connections: Slots<IpAddr>,
    pub(crate) sockets: Slots<IpAddr>,
    pub(crate) streams: Slots<IpAddr>,
    pub(crate) own_streams: Slots<PlayerId>,
    pub(crate) downloads: Slots<IpAddr>,
    pub(crate) spectators: Slots<IpAddr>,
    pub(crate) replay_viewers: Slots<IpAddr>,
    pub(crate) replay_bytes: Slots<IpAddr>,
    pub(crate) rooms: Slots<IpAddr>,
    /// Each costs about as much as a player, and needs no socket.
    pub(crate) party_bots: Slots<IpAddr>,

    /// One set of workers for each kind of slow work, so that a run on one kind starves no other.
    pub(crate) dealers: Workers,
    pub(crate) hashers: Workers,
    pub(crate) replayers: Workers,
    pub(crate) searchers: Workers,
}

impl Quotas {
    pub(crate) fn new(limits: &Limits) -> Self {
        let (is_limited, players) = (limits.limit_addresses, limits.players_per_address);
        let rate = |rate: Rate| is_limited.then_some(rate);
        let shared = |each: Rate| rate(each.times(players));
        let slots = |each: u32, what| Slots::new(is_limited.then_some(each.saturating_mul(players)), what);
        let actions = Arc::new(Budget {
            players: RateLimiter::new(rate(limits.actions), "new matches, rooms and changes from you"),
            addresses: RateLimiter::new(
                shared(share::ACTIONS),
                "new matches, rooms and changes from your address",
            ),
            unit: DEALING_PER_ACTION,
        });
        let replays = Arc::new(Budget {
            players: RateLimiter::new(None, "replays"),
            addresses: RateLimiter::new(shared(share::REPLAYS), "replays and seeks from your address"),
            unit: MILLISECOND,
        });
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            requests: RateLimiter::new(shared(share::REQUESTS), "requests from your address"),
            token_requests: RateLimiter::new(rate(TOKEN_REQUESTS), "requests with this token"),
            apps: RateLimiter::new(rate(limits.app_writes), "writes from this app"),
            download_parts: RateLimiter::new(rate(DOWNLOAD_PARTS), "rows exported to your address"),
            messages: RateLimiter::new(shared(share::MESSAGES), "messages from your address"),
            guests: RateLimiter::new(rate(limits.guests), "new guests from your address"),
            challenges: RateLimiter::new(rate(limits.challenges), "challenges from you"),
            logins: RateLimiter::new(rate(limits.logins), "passwords from your address"),
            wrong_codes: RateLimiter::new(rate(limits.wrong_codes), "wrong room codes from your address"),
            wrong_join_keys: RateLimiter::new(Some(limits.wrong_join_keys), "wrong keys from your address"),
            wrong_passwords: RateLimiter::new(Some(limits.logins_per_name), "wrong passwords for this name"),
            all_wrong_passwords: RateLimiter::new(Some(limits.logins_per_name.times(3)), "wrong passwords"),
            moves: Budget {
                players: RateLimiter::new(rate(OWN_WORK), "costly moves from you"),
                addresses: RateLimiter::new(shared(share::MOVES), "costly moves from your address"),
                unit: MILLISECOND,
            },
            replay_viewer: rate(OWN_WORK),
            connections: slots(share::CONNECTIONS, "connections from your address"),
            sockets: slots(share::SOCKETS, "sockets from your address"),
            streams: slots(share::STREAMS, "event streams from your address"),
            own_streams: Slots::new(is_limited.then_some(OWN_STREAMS), "event streams of yours"),
            downloads: Slots::new(
                is_limited.then_some(players.div_ceil(2)),
                "exports to your address at once",
            ),
            spectators: slots(share::SPECTATORS, "spectators from your address"),
            replay_viewers: Slots::new(
                is_limited.then_some(players + players.div_ceil(2)),
                "replay viewers from your address",
            ),
            replay_bytes: Slots::new(
                is_limited.then_some(REPLAY_BYTES_PER_ADDRESS),
                "long replays open from your address",
            ),
            rooms: slots(share::ROOMS, "open rooms from your address"),
            party_bots: Slots::new(
                is_limited.then_some(share::PARTY_BOTS.saturating_mul(players).max(MOST_SEATS as u32)),
                "bots in play from your address",
            ),
            // More than there are cores, so that a quick deal runs beside slow ones, and does not wait for them.
            dealers: Workers::new(2 * cores.max(3), is_limited, Some(actions.clone())),
            hashers: Workers::new(cores.div_ceil(2), is_limited, None),
            replayers: Workers::new(cores.div_ceil(2).max(2), is_limited, Some(replays.clone())),
            searchers: Workers::new(SEARCHERS, is_limited, None),
            actions,
            replays,
        }
    }

    /// Counts a request. One that its token's limit refuses costs the address nothing, so that a player whose program
    /// has run wild does not shut their neighbours out.
    pub(crate) fn admit_request(&self, address: &IpAddr, token: Option<&TokenHash>) -> Result<(), Limited> {
        self.requests.check(address)?;
        token.map_or(Ok(()), |token| self.token_requests.pass(token))?;
        self.requests.pass(address)
    }

    /// Forgets callers who owe and hold nothing.
    pub(crate) fn tidy(&self) {
        [&self.requests, &self.messages, &self.guests, &self.logins, &self.wrong_codes, &self.download_parts]
            .into_iter()
            .for_each(RateLimiter::tidy);
        self.token_requests.tidy();
        self.wrong_join_keys.tidy();
        self.apps.tidy();
        self.challenges.tidy();
        self.own_streams.tidy();
        self.wrong_passwords.tidy();
        self.all_wrong_passwords.tidy();
        [&*self.actions, &self.moves, &*self.replays].into_iter().for_each(Budget::tidy);
        let slots = [
            &self.connections,
            &self.sockets,
            &self.streams,
            &self.downloads,
            &self.spectators,
            &self.replay_viewers,
            &self.replay_bytes,
            &self.rooms,
            &self.party_bots,
        ];
        slots.into_iter().for_each(Slots::tidy);
        [&self.dealers, &self.hashers, &self.replayers, &self.searchers].into_iter().for_each(Workers::tidy);
    }
}
