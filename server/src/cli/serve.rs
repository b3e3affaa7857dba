//! `serve`.

use std::io::IsTerminal as _;
use std::net::IpAddr;
use std::path::PathBuf;

use axum::http::Uri;
use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum, value_parser};
use ipnet::IpNet;
use tracing_subscriber::EnvFilter;

use super::Database;
use crate::config::DAY;
use crate::{BlockedWords, Config, Limits, Rate, Server};

/// None for a gap in a list, as after a last comma.
type ListedNetwork = Option<IpNet>;

#[derive(Args)]
pub(super) struct Serve {
    /// Use 0.0.0.0:7878 to let other machines in
    #[arg(long, env = "HEROBOARD_LISTEN", value_name = "HOST:PORT", default_value = "127.0.0.1:7878")]
    listen: String,
    #[command(flatten)]
    database: Database,
    /// The address that players use, for invite links [default: as each request has it]
    #[arg(long, env = "HEROBOARD_PUBLIC_URL", value_name = "URL", value_parser = base_url)]
    public_url: Option<String>,
    /// In a cluster, where players reach this very node: an address, or a path behind the cluster's proxy
    #[arg(long, env = "HEROBOARD_NODE_URL", value_name = "URL", value_parser = node_url)]
    node_url: Option<String>,
    /// A proxy whose X-Forwarded-For and X-Forwarded-Proto count; may be repeated
    #[arg(long, env = "HEROBOARD_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',', value_parser = network)]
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
            listen: self.listen,
            database: self.database.database,
            public_url: self.public_url,
            node_url: self.node_url,
            trusted_proxies: self.trusted_proxy.into_iter().flatten().collect(),
            web_dir: self.web_dir,
            limits: Limits { review_top: self.review_top, blocked_words, ..self.limits.into() },
        })
        .await?;
        println!("listening on http://{}", server.address());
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
            app_writes: flags.app_rate,
            messages: flags.message_rate,
            ..Self::default()
        }
    }
}

fn base_url(text: &str) -> Result<String, &'static str> {
    let url = text.trim().parse::<Uri>().ok().filter(|url| url.query().is_none());
    match url.as_ref().map(|url| (url.scheme_str(), url.authority(), url.path())) {
        Some((Some(scheme @ ("http" | "https")), Some(host), path)) => {
            Ok(format!("{scheme}://{host}{}", path.trim_end_matches('/')))
        }
        _ => Err("give a whole address, such as https://arcade.example"),
    }
}

fn node_url(text: &str) -> Result<String, &'static str> {
    let path = text.trim().trim_end_matches('/');
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-_.".contains(&byte);
    if path.starts_with('/') && path.bytes().all(is_plain) {
        return Ok(path.into());
    }
    base_url(text)
        .map_err(|_| "give a whole address, such as https://one.arcade.example, or a path, such as /node/1")
}

fn network(text: &str) -> Result<ListedNetwork, &'static str> {
    let parse = |text: &str| text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    let network = Some(text.trim()).filter(|text| !text.is_empty()).map(parse).transpose();
    network.map_err(|_| "give an address or a network, such as 127.0.0.1 or 172.16.0.0/12")
}

fn start_logging(format: LogFormat) {
    let chosen = super::setting("HEROBOARD_LOG").and_then(|level| EnvFilter::try_new(level.to_str()?).ok());
    let filter = chosen.unwrap_or_else(|| EnvFilter::new("info,sqlx=error"));
    let logs =
        tracing_subscriber::fmt().with_env_filter(filter).with_target(false).with_writer(std::io::stderr);
    match format {
        LogFormat::Text => logs.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().flatten_event(true).init(),
    }
}

/// It listens from the moment it is called, so that a signal during start-up is not lost.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
