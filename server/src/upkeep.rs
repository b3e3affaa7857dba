//! A server's chores.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use tokio::time::sleep;

use crate::config::DAY;
use crate::http::App;
use crate::lobby::Deserted;
use crate::store::{Keeping, Notice, StoreError};
use crate::{backups, wall_clock};

const RETRY_AFTER: Duration = Duration::from_millis(500);
const NOTICES_KEPT: Duration = DAY;
const SUBMISSIONS_KEPT: Duration = DAY.saturating_mul(30);
const TIDY_MEMORY_EVERY: Duration = Duration::from_secs(5);
const TIDY_STORE_EVERY: Duration = Duration::from_secs(10);
const BETWEEN_BATCHES: Duration = Duration::from_millis(100);
const SWEEP_EVERY: Duration = Duration::from_secs(60);
const PRUNE_EVERY: Duration = Duration::from_secs(6 * 60 * 60);
/// Batches of replays in one sweep. A larger backlog takes several.
const MOST_EXPIRY_BATCHES: usize = 1_000;

/// Runs until it is dropped.
pub(crate) async fn run(app: Arc<App>) {
    let certificate = app.tls.as_ref().map(|tls| tls.keep_current(&app.services));
    let backups =
        app.config.backups.as_ref().map(|plan| backups::run(plan, &app.config.database, &app.services));
    tokio::join!(
        app.lobby.serve_cluster(),
        app.services.bus.watch(),
        app.events.run(),
        app.scores.run(&app.services.store),
        follow_players(&app),
        tidy_memory(&app),
        tidy_store(&app),
        tidy_apps(&app),
        pack_logs(&app),
        sweep_rooms(&app),
        expire_replays(&app),
        backfill(&app),
        prune(&app),
        OptionFuture::from(certificate),
        OptionFuture::from(backups),
    );
}

/// Carries what another process has done to or for a player, such as an `admin` command or another node, to their rooms.
async fn follow_players(app: &App) {
    let mut listener = app.services.bus.listen();
    while let Some((_, notice)) = listener.next().await {
        match notice {
            Notice::PlayerChanged { player } => {
                while app.player_changed(&player).await.is_err_and(|error| !error.is_permanent()) {
                    sleep(RETRY_AFTER).await;
                }
            }
            Notice::InviteEnded { player, code, declined: true } => app.lobby.declined(player, &code).await,
            _ => {}
        }
    }
}

async fn tidy_memory(app: &App) {
    loop {
        sleep(TIDY_MEMORY_EVERY).await;
        app.tidy();
    }
}

async fn tidy_store(app: &App) {
    loop {
        sleep(TIDY_STORE_EVERY).await;
        let store = &app.services.store;
        let tidied = store.fold_journal().await.and(app.queue.tidy().await);
        let tidied = tidied.and(store.forget_addresses().await);
        if let Err(error) = tidied.and(store.forget_notices(wall_clock::ago(NOTICES_KEPT)).await) {
            tracing::warn!(%error, "cannot tidy the database");
        }
    }
}

/// While there is more to delete, it goes on after a pause that leaves the database to others.
async fn tidy_apps(app: &App) {
    let store = &app.services.store;
    let round = async || {
        let had_old_ids = store.forget_submissions(wall_clock::ago(SUBMISSIONS_KEPT)).await?;
        Ok::<_, StoreError>(store.purge_discarded().await? || had_old_ids)
    };
    loop {
        let has_more =
            round().await.inspect_err(|error| tracing::warn!(%error, "cannot tidy the apps' boards"));
        sleep(if has_more.unwrap_or(false) { BETWEEN_BATCHES } else { TIDY_STORE_EVERY }).await;
    }
}

async fn pack_logs(app: &App) {
    loop {
        let has_more = app.services.store.pack_logs().await;
        let has_more = has_more.inspect_err(|error| tracing::warn!(%error, "cannot pack logs"));
        sleep(if has_more.unwrap_or(false) { BETWEEN_BATCHES } else { TIDY_STORE_EVERY }).await;
    }
}

async fn sweep_rooms(app: &App) {
    let mut deserted = Deserted::default();
    loop {
        if let Err(error) = app.lobby.sweep(&mut deserted).await {
            tracing::warn!(%error, "cannot close deserted rooms");
        }
        sleep(SWEEP_EVERY.min(app.services.limits.idle_room)).await;
    }
}

async fn expire_replays(app: &App) {
    let (retention, lets_past_go) =
        (app.services.limits.replay_retention, app.services.limits.expire_past_replays);
    let keeping = if lets_past_go { Keeping::CurrentRecords } else { Keeping::AllRecords };
    loop {
        for _ in 0..MOST_EXPIRY_BATCHES {
            let more = app.services.store.expire_replays(retention, keeping).await;
            if !more.inspect_err(|error| tracing::warn!(%error, "cannot expire replays")).unwrap_or(false) {
                break;
            }
        }
        sleep(retention.clamp(RETRY_AFTER, SWEEP_EVERY)).await;
    }
}

/// Again and again, since an older node of the cluster may still be storing results.
async fn backfill(app: &App) {
    loop {
        if let Err(error) = app.services.store.backfill().await {
            tracing::warn!(%error, "cannot bring older results up to date");
        }
        sleep(TIDY_STORE_EVERY).await;
    }
}

/// Each of these walks a whole index, a page at a time, and so runs seldom.
async fn prune(app: &App) {
    let (store, limits) = (&app.services.store, &app.services.limits);
    let round = async || {
        let (unused_since, mut after) = (wall_clock::ago(limits.guest_retention), Some(String::new()));
        while let Some(id) = after {
            after = store.prune_guests(unused_since, &id).await?;
        }
        after = limits.expire_past_replays.then(String::new);
        while let Some(id) = after {
            after = store.release_past_replays(&id).await?;
        }
        Ok::<_, StoreError>(())
    };
    loop {
        if let Err(error) = round().await {
            tracing::warn!(%error, "cannot prune the database");
        }
        sleep(PRUNE_EVERY).await;
    }
}
