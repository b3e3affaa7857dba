//! `serve`.

use std::io::IsTerminal as _;
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum, value_parser};
use tracing_subscriber::EnvFilter;

use super::Database;
use super::hosting::{BackupFlags, HttpsFlags};
use super::signals::stop_signal;
use super::values::{self, ListedNetwork};
use crate::config::DAY;
use crate::{BlockedWords, Config, Limits, Rate, Server};

#[derive(Args)]
pub(super) struct Serve {
    /// Use 0.0.0.0:7878 to let other machines in [default: 127.0.0.1:7878, or 0.0.0.0:443 with --domain]
    #[arg(long, env = "HEROBOARD_LISTEN", value_name = "HOST:PORT")]
    listen: Option<String>,
    #[command(flatten)]
    database: Database,
    /// The address that players use, for invite links [default: as each request has it]
    #[arg(long, env = "HEROBOARD_PUBLIC_URL", value_name = "URL", value_parser = values::base_url)]
    public_url: Option<String>,
    /// Make the arcade private: a newcomer needs this key, or a link from the host or a member
    #[arg(long, env = "HEROBOARD_JOIN_KEY", hide_env_values = true, value_name = "KEY", value_parser = values::join_key)]
    join_key: Option<String>,
    /// The arcade's name
    #[arg(long, env = "HEROBOARD_NAME", value_name = "TEXT", value_parser = values::arcade_name)]
    name: Option<String>,
    /// Plain text for the players, such as your rules, a note on privacy and whom to contact
    #[arg(long, env = "HEROBOARD_ABOUT", value_name = "FILE")]
    about: Option<PathBuf>,
    /// Serve /metrics there, over plain http, and not to the players
    #[arg(long, env = "HEROBOARD_METRICS_LISTEN", value_name = "HOST:PORT")]
    metrics_listen: Option<String>,
    /// In a cluster, where the other nodes reach this one [default: its address on the database's network]
    #[arg(long, env = "HEROBOARD_PEER_ADDRESS", value_name = "HOST:PORT", value_parser = values::host_and_port)]
    peer_address: Option<String>,
    /// In a cluster, where players reach this very node: an address, or a path behind the cluster's proxy
    #[arg(long, env = "HEROBOARD_NODE_URL", value_name = "URL", value_parser = values::node_url)]
    node_url: Option<String>,
    /// A proxy whose X-Forwarded-For and X-Forwarded-Proto count; may be repeated
    #[arg(long, env = "HEROBOARD_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',', value_parser = values::network)]
    trusted_proxy: Vec<ListedNetwork>,
    /// The browser client, as `cargo xtask web` builds it [default: the one inside this program, if any]
    #[arg(long, env = "HEROBOARD_WEB_DIR", value_name = "FOLDER")]
    web_dir: Option<PathBuf>,
    /// A score that would enter the top N of all time waits for a moderator
    #[arg(long, env = "HEROBOARD_REVIEW_TOP", value_name = "N", default_value_t = Limits::default().review_top)]
    review_top: u64,
    /// Words that no new name may hold, one on each line
    #[arg(long, env = "HEROBOARD_BLOCKED_NAMES", value_name = "FILE")]
    blocked_names: Option<PathBuf>,
    /// HEROBOARD_LOG sets the level
    #[arg(long, env = "HEROBOARD_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
    #[command(flatten)]
    https: HttpsFlags,
    #[command(flatten)]
    backups: BackupFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Limits (a RATE is BURST+PER_MINUTE)")]
struct LimitFlags {
    /// Open rooms
    #[arg(long, env = "HEROBOARD_MAX_ROOMS", value_name = "N", default_value_t = Limits::default().rooms)]
    max_rooms: usize,
    /// Spectators in one room
    #[arg(long, env = "HEROBOARD_MAX_SPECTATORS", value_name = "N")]
    #[arg(default_value_t = Limits::default().spectators_per_room)]
    max_spectators: usize,
    /// How long a replay that stands behind no record is kept
    #[arg(long, env = "HEROBOARD_REPLAY_DAYS", value_name = "DAYS")]
    #[arg(default_value_t = (Limits::default().replay_retention.as_secs() / DAY.as_secs()) as u32)]
    replay_days: u32,
    /// Let replays expire too if their only records are of days, weeks and months that are over
    #[arg(long, env = "HEROBOARD_EXPIRE_PAST_REPLAYS", value_parser = BoolishValueParser::new())]
    expire_past_replays: bool,
    /// Lift the limits on what a player or an address may cost, for load tests
    #[arg(long, env = "HEROBOARD_NO_RATE_LIMIT", value_parser = BoolishValueParser::new())]
    no_rate_limit: bool,
    /// Leave room for so many players behind one router, in its connections, rooms, requests and work
    #[arg(long, env = "HEROBOARD_PLAYERS_PER_ADDRESS", value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000), default_value_t = Limits::default().players_per_address)]
    players_per_address: u32,
    /// New matches, rooms, places in the queue and changes of name from one player
    #[arg(long, env = "HEROBOARD_ACTION_RATE", value_name = "RATE", default_value_t = Limits::default().actions)]
    action_rate: Rate,
    /// New guests from one address
    #[arg(long, env = "HEROBOARD_GUEST_RATE", value_name = "RATE", default_value_t = Limits::default().guests)]
    guest_rate: Rate,
    /// Passwords tried or set from one address
    #[arg(long, env = "HEROBOARD_LOGIN_RATE", value_name = "RATE", default_value_t = Limits::default().logins)]
    login_rate: Rate,
    /// Wrong passwords for one name from one address
    #[arg(long, env = "HEROBOARD_WRONG_PASSWORD_RATE", value_name = "RATE")]
    #[arg(default_value_t = Limits::default().logins_per_name)]
    wrong_password_rate: Rate,
    /// Wrong room codes from one address
    #[arg(long, env = "HEROBOARD_WRONG_CODE_RATE", value_name = "RATE", default_value_t = Limits::default().wrong_codes)]
    wrong_code_rate: Rate,
    /// Wrong keys to a private arcade from one address
    #[arg(long, env = "HEROBOARD_WRONG_KEY_RATE", value_name = "RATE", default_value_t = Limits::default().wrong_join_keys)]
    wrong_key_rate: Rate,
    /// Scores and other writes from one app
    #[arg(long, env = "HEROBOARD_APP_RATE", value_name = "RATE", default_value_t = Limits::default().app_writes)]
    app_rate: Rate,
    /// WebSocket messages on one connection
    #[arg(long, env = "HEROBOARD_MESSAGE_RATE", value_name = "RATE", default_value_t = Limits::default().messages)]
    message_rate: Rate,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

impl Serve {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        start_logging(self.log_format);
        let stop = stop_signal()?;
        let blocked_words =
            self.blocked_names.as_deref().map(BlockedWords::read).transpose()?.unwrap_or_default();
        let server = Server::bind(Config {
            listen: self.listen.unwrap_or_else(|| self.https.usual_listen().into()),
            database: self.database.database,
            public_url: self.public_url,
            node_url: self.node_url,
            peer_address: self.peer_address,
            metrics_listen: self.metrics_listen,
            https: self.https.into_config(),
            join_key: self.join_key,
            name: self.name,
            about: self.about.as_deref().map(values::about).transpose()?.filter(|text| !text.is_empty()),
            backups: self.backups.into_config(),
            trusted_proxies: self.trusted_proxy.into_iter().flatten().collect(),
            web_dir: self.web_dir,
            limits: Limits { review_top: self.review_top, blocked_words, ..self.limits.into() },
        })
        .await?;
        let link = server.join_link().map(|link| format!("this link lets people in: {link}\n"));
        print!("listening on {}://{}\n{}", server.scheme(), server.address(), link.unwrap_or_default());
        if server.address().ip().is_loopback() {
            tracing::info!(
                "only this machine can connect; --listen 0.0.0.0:{} lets others in",
                server.address().port()
            );
        }
        server.run(stop).await
    }
}

impl From<LimitFlags> for Limits {
    fn from(flags: LimitFlags) -> Self {
        Self {
            rooms: flags.max_rooms,
            spectators_per_room: flags.max_spectators,
            replay_retention: DAY * flags.replay_days,
            expire_past_replays: flags.expire_past_replays,
            limit_addresses: !flags.no_rate_limit,
            players_per_address: flags.players_per_address,
            actions: flags.action_rate,
            guests: flags.guest_rate,
            logins: flags.login_rate,
            logins_per_name: flags.wrong_password_rate,
            wrong_codes: flags.wrong_code_rate,
            wrong_join_keys: flags.wrong_key_rate,
            app_writes: flags.app_rate,
            messages: flags.message_rate,
            ..Self::default()
        }
    }
}

fn start_logging(format: LogFormat) {
    let chosen = super::setting("HEROBOARD_LOG").and_then(|level| EnvFilter::try_new(level.to_str()?).ok());
    let filter = chosen.unwrap_or_else(|| EnvFilter::new("info,sqlx=error"));
    // Its complaint about a closed stderr would go to stderr too, and panic.
    let logs = tracing_subscriber::fmt().log_internal_errors(false);
    let logs = logs.with_env_filter(filter).with_target(false).with_writer(std::io::stderr);
    match format {
        LogFormat::Text => logs.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().flatten_event(true).init(),
    }
}
