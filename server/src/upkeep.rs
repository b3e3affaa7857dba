//! A server's chores.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use crate::http::App;
use crate::wall_clock;

const WATCH_PLAYERS_EVERY: Duration = Duration::from_millis(500);
/// A change is stamped before it commits, so each look reaches back a little before the last.
const WATCH_OVERLAP: Duration = Duration::from_secs(3);
const TIDY_EVERY: Duration = Duration::from_secs(5);
const SWEEP_EVERY: Duration = Duration::from_secs(60);
/// Batches of replays in one sweep. A larger backlog takes several.
const MOST_EXPIRY_BATCHES: usize = 1_000;

/// Runs until it is dropped.
pub(crate) async fn run(app: Arc<App>) {
    tokio::join!(watch_players(&app), tidy_memory(&app), sweep_rooms(&app), expire_replays(&app));
}

/// Carries `admin` commands, which another process writes, to the rooms.
async fn watch_players(app: &App) {
    let mut since = wall_clock::ago(WATCH_OVERLAP);
    loop {
        sleep(WATCH_PLAYERS_EVERY).await;
        let next = wall_clock::ago(WATCH_OVERLAP);
        let Ok(accounts) = app.services.store.changed_accounts(since).await else { continue };
        for account in &accounts {
            app.player_changed(account).await;
        }
        since = next;
    }
}

async fn tidy_memory(app: &App) {
    loop {
        sleep(TIDY_EVERY).await;
        app.services.telemetry.tidy();
        app.queue.tidy();
        app.gates.tidy();
    }
}

async fn sweep_rooms(app: &App) {
    // Nobody loses a room for the server's absence: their time to return counts from its start.
    let idle_room = app.services.limits.idle_room;
    sleep(idle_room).await;
    loop {
        if let Err(error) = app.lobby.sweep().await {
            tracing::warn!(%error, "cannot close deserted rooms");
        }
        sleep(SWEEP_EVERY.min(idle_room)).await;
    }
}

async fn expire_replays(app: &App) {
    let retention = app.services.limits.replay_retention;
    loop {
        for _ in 0..MOST_EXPIRY_BATCHES {
            let more = app.services.store.expire_replays(wall_clock::ago(retention)).await;
            if !more.inspect_err(|error| tracing::warn!(%error, "cannot expire replays")).unwrap_or(false) {
                break;
            }
        }
        sleep(retention.clamp(WATCH_PLAYERS_EVERY, SWEEP_EVERY)).await;
    }
}
