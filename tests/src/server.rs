//! The real server, on threads of its own, with a database of its own.

use std::ops::Deref;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use heroboard_server::{Config, Limits, Server};
use heroboard_shared::api::{Me, Tournament};
use serde_json::json;
use tokio::sync::oneshot;

use crate::{Guest, PATIENCE, TestApi, TestDatabase};

/// It stops when it is dropped.
pub struct TestServer {
    api: TestApi,
    config: Config,
    running: Option<Running>,
    pub database: TestDatabase,
}

struct Running {
    stop: oneshot::Sender<()>,
    crash: oneshot::Sender<()>,
    thread: JoinHandle<()>,
}

impl TestServer {
    pub fn start() -> Self {
        Self::with(|_| ())
    }

    /// Countdowns are short, and nothing is refused or dropped for a test's being slow, unless `adjust` says so.
    pub fn with(adjust: impl FnOnce(&mut Config)) -> Self {
        Self::on(TestDatabase::fresh(), adjust)
    }

    pub fn on(database: TestDatabase, adjust: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config {
            listen: "127.0.0.1:0".into(),
            database: database.location().into(),
            limits: Limits {
                countdown: Duration::from_millis(50),
                limit_addresses: false,
                hello: PATIENCE,
                silence: 2 * PATIENCE,
                no_show: PATIENCE,
                pause_after_return: 2 * PATIENCE,
                ..Limits::default()
            },
            ..Config::default()
        };
        adjust(&mut config);
        let running = Some(Running::start(&mut config));
        Self { api: TestApi::at(format!("http://{}", config.listen)), config, running, database }
    }

    /// Shooters run twenty times as fast, so that whole matches can be played.
    pub fn hurried() -> Self {
        Self::with(|config| {
            config.limits.tick /= 20;
            config.limits.messages.per_minute *= 20;
        })
    }

    /// A new player with a password, as `admin grant` leaves them.
    pub async fn moderator(&self, name: &str) -> Guest {
        let mut guest = self.guest(name).await;
        let me: Me = self.call(&guest, "PATCH /me", json!({ "password": "a moderator's" })).await.body();
        guest.player = me.player;
        let mut sql = self.database.connect().await;
        sql.run_for("INSERT INTO moderators (player_id) VALUES ($1)", guest.player.id.as_str()).await;
        guest
    }

    /// Moves a tournament's end to now, since the shortest lasts too long to wait for.
    pub async fn end_tournament(&self, tournament: &Tournament) {
        let sql = "UPDATE tournaments SET ends_at = (SELECT ms FROM clock) - 1 WHERE id = $1";
        self.database.connect().await.run_for(sql, tournament.id.as_str()).await;
    }

    /// Restarts it, with the daily deal so many days ahead of the real one.
    pub fn go_to_day(&mut self, days_ahead: i64) {
        self.restart_with(|config| config.limits.days_ahead = days_ahead);
    }

    /// As on SIGTERM.
    pub fn stop(&mut self) {
        if let Some(Running { stop, crash, thread }) = self.running.take() {
            drop(stop);
            thread.join().unwrap();
            drop(crash);
        }
    }

    /// Drops every task where it stands: nothing is flushed, and nobody is told.
    pub fn crash(&mut self) {
        if let Some(Running { stop, crash, thread }) = self.running.take() {
            drop(crash);
            thread.join().unwrap();
            drop(stop);
        }
    }

    /// Stops it if it is running, and starts it on the same port and database.
    pub fn restart(&mut self) {
        self.restart_with(|_| ());
    }

    pub fn restart_with(&mut self, adjust: impl FnOnce(&mut Config)) {
        self.stop();
        adjust(&mut self.config);
        self.running = Some(Running::start(&mut self.config));
        self.api = TestApi::at(self.api.url().into());
    }
}

impl Running {
    fn start(config: &mut Config) -> Self {
        let ((stop, stopped), (crash, crashed)) = (oneshot::channel(), oneshot::channel());
        let (tell_address, address) = mpsc::channel();
        let own_config = config.clone();
        let thread = thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
            runtime.block_on(async {
                let server = Server::bind(own_config).await.unwrap();
                tell_address.send(server.address()).unwrap();
                tokio::select! {
                    stopped = server.run(async { stopped.await.unwrap_or(()) }) => stopped.unwrap(),
                    _ = crashed => {}
                }
            });
        });
        config.listen = address.recv().expect("the server starts").to_string();
        Self { stop, crash, thread }
    }
}

impl Drop for TestServer {
    fn drop(&mut self) {
        if !thread::panicking() {
            self.crash();
        }
    }
}

impl Deref for TestServer {
    type Target = TestApi;

    fn deref(&self) -> &TestApi {
        &self.api
    }
}
