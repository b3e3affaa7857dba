//! A server's settings, and its limits with their defaults.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use heroboard_shared::shooter::TICKS_PER_SECOND;
use ipnet::IpNet;

use crate::barred_words::BlockedWords;

const MINUTE: Duration = Duration::from_secs(60);
pub(crate) const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// How a server is set up.
#[derive(Clone, Default)]
pub struct Config {
    pub listen: String,
    /// It may hold a password, which is why this type has no `Debug`.
    pub database: String,
    /// With no slash at the end.
    pub public_url: Option<String>,
    /// Where players reach this very node: a whole address, or a path under the public one. No slash at the end.
    pub node_url: Option<String>,
    /// Where the other nodes reach this one, if that is not what it would find by itself.
    pub peer_address: Option<String>,
    pub metrics_listen: Option<String>,
    pub https: Option<Https>,
    /// It makes the arcade private.
    pub join_key: Option<String>,
    pub name: Option<String>,
    pub about: Option<String>,
    pub backups: Option<Backups>,
    pub trusted_proxies: Vec<IpNet>,
    /// The built browser client.
    pub web_dir: Option<PathBuf>,
    pub limits: Limits,
}

impl Config {
    /// The path under which a proxy shows the arcade, such as `/arcade`. Empty at the root.
    pub(crate) fn public_path(&self) -> &str {
        let rest =
            self.public_url.as_ref().and_then(|url| url.split_once("://")).map_or("", |(_, rest)| rest);
        rest.find('/').map_or("", |start| &rest[start..])
    }
}

/// Where the certificate comes from.
#[derive(Clone)]
pub enum Https {
    Files(PemFiles),
    Acme(Acme),
}

#[derive(Clone)]
pub struct PemFiles {
    pub certificate: PathBuf,
    pub key: PathBuf,
}

#[derive(Clone)]
pub struct Acme {
    pub domain: String,
    pub directory: String,
    /// By which the authority's own HTTPS is trusted, in place of the system's roots.
    pub root: Option<PathBuf>,
    /// In place of port 80.
    pub redirect_listen: Option<String>,
}

#[derive(Clone)]
pub struct Backups {
    pub folder: PathBuf,
    pub every: Duration,
    pub keep: NonZeroUsize,
}

/// Every count, rate, time and list that a server holds its clients to.
#[derive(Debug, Clone)]
pub struct Limits {
    pub rooms: usize,
    pub rooms_per_player: usize,
    pub spectators_per_room: usize,
    pub replay_viewers: usize,
    /// Of all the logs that are being watched or downloaded.
    pub replay_bytes: u32,
    /// What a room may buffer while the database refuses writes. Then it holds play.
    pub unsaved_bytes_per_room: usize,

    /// From one connection.
    pub messages: Rate,
    /// What a player or an address may cost is limited. Wrong passwords and keys are, either way.
    pub limit_addresses: bool,
    /// The limits of an address leave room for so many players behind one router.
    pub players_per_address: u32,
    /// A player's new matches, rooms, places in the queue and changes of name.
    pub actions: Rate,
    /// The seats that a player keeps for others.
    pub challenges: Rate,
    pub guests: Rate,
    pub logins: Rate,
    pub logins_per_name: Rate,
    pub wrong_codes: Rate,
    pub wrong_join_keys: Rate,
    pub app_writes: Rate,

    /// To send a request's headers, and again its body.
    pub request: Duration,
    /// To take any of an answer that is waiting.
    pub stalled_reader: Duration,
    pub hello: Duration,
    pub silence: Duration,
    pub idle_room: Duration,
    pub queue_poll: Duration,
    pub no_show: Duration,
    /// To answer a challenge.
    pub challenge: Duration,
    /// To return to a match of two, each time and in all.
    pub grace: Duration,
    pub grace_in_all: Duration,
    pub solo_wait: Duration,
    /// A pause of two players ends by itself: one that was asked for, and one after everybody is back.
    pub pause: Duration,
    pub pause_after_return: Duration,
    /// A match that plays on without the missing resumes after an outage once most are back, or after this.
    pub wait_for_most: Duration,
    pub countdown: Duration,
    /// Only tests change it, to play whole matches quickly.
    pub tick: Duration,
    /// Only tests change it, to see the daily deal or a pass on another day.
    pub days_ahead: i64,
    /// For a replay that stands behind no record.
    pub replay_retention: Duration,
    /// A record of a day, week or month that is over no longer keeps its replay.
    pub expire_past_replays: bool,
    /// For a guest who has nothing to lose, since they were last here.
    pub guest_retention: Duration,

    /// A score that would enter so many top places of all time waits for a moderator.
    pub review_top: u64,
    pub blocked_words: BlockedWords,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            rooms: 10_000,
            rooms_per_player: 3,
            spectators_per_room: 500,
            replay_viewers: 1_000,
            replay_bytes: 256 * 1024 * 1024,
            unsaved_bytes_per_room: 256 * 1024,
            messages: Rate { burst: 600, per_minute: 120 * 60 },
            limit_addresses: true,
            players_per_address: 100,
            actions: Rate { burst: 100, per_minute: 60 },
            challenges: Rate { burst: 10, per_minute: 2 },
            guests: Rate { burst: 100, per_minute: 10 },
            logins: Rate { burst: 100, per_minute: 20 },
            logins_per_name: Rate { burst: 10, per_minute: 2 },
            wrong_codes: Rate { burst: 100, per_minute: 20 },
            wrong_join_keys: Rate { burst: 20, per_minute: 2 },
            app_writes: Rate { burst: 3_000, per_minute: 6_000 },
            request: Duration::from_secs(10),
            stalled_reader: MINUTE,
            hello: Duration::from_secs(5),
            silence: Duration::from_secs(10),
            idle_room: 10 * MINUTE,
            queue_poll: Duration::from_secs(20),
            no_show: Duration::from_secs(15),
            challenge: 5 * MINUTE,
            grace: Duration::from_secs(30),
            grace_in_all: MINUTE,
            solo_wait: 10 * MINUTE,
            pause: MINUTE,
            pause_after_return: Duration::from_secs(10),
            wait_for_most: Duration::from_secs(15),
            countdown: Duration::from_secs(3),
            tick: Duration::from_secs(1) / TICKS_PER_SECOND,
            days_ahead: 0,
            replay_retention: 30 * DAY,
            expire_past_replays: false,
            guest_retention: 90 * DAY,
            review_top: 0,
            blocked_words: BlockedWords::default(),
        }
    }
}

/// So many at once, refilled at so many a minute. Only tests can set 0, for an allowance that stays used up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rate {
    pub burst: u32,
    pub per_minute: u32,
}

impl Rate {
    pub(crate) fn times(self, factor: u32) -> Self {
        Self { burst: self.burst.saturating_mul(factor), per_minute: self.per_minute.saturating_mul(factor) }
    }

    pub(crate) fn interval(self) -> Duration {
        MINUTE.checked_div(self.per_minute).unwrap_or(365 * DAY)
    }
}

impl FromStr for Rate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |part: &str| part.trim().parse().ok().filter(|number| *number > 0);
        text.split_once('+')
            .and_then(|(burst, per_minute)| {
                Some(Self { burst: number(burst)?, per_minute: number(per_minute)? })
            })
            .ok_or("a rate is BURST+PER_MINUTE with both above 0, such as 100+10")
    }
}

impl std::fmt::Display for Rate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}+{}", self.burst, self.per_minute)
    }
}
