//! For whoever runs the server: `/healthz`, `/readyz` and `/metrics`.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use heroboard_shared::api::ErrorCode;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

use super::caller::Caller;
use super::extract::Bearer;
use super::{Answer, ApiError, App, AppState, gate};
use crate::store::Store;

/// A probe is a commit, and anybody can ask for one.
const BETWEEN_PROBES: Duration = Duration::from_millis(250);

/// When the last probe of the database began, and what came of it.
#[derive(Default)]
pub(super) struct Readiness(Mutex<Option<(Instant, Answer<()>)>>);

impl Readiness {
    /// By a probe that begins after the question, and answers all who have asked by then.
    async fn check(&self, store: &Store) -> Answer<()> {
        let (asked_at, mut last) = (Instant::now(), self.0.lock().await);
        match &*last {
            Some((began, answer)) if *began > asked_at => return answer.clone(),
            Some((began, _)) => sleep_until(*began + BETWEEN_PROBES).await,
            None => {}
        }
        last.insert((Instant::now(), store.probe().await.map_err(ApiError::from))).1.clone()
    }
}

pub(super) fn routes() -> Router<Arc<App>> {
    probes().route("/metrics", get(metrics_among_players))
}

/// For the port of `--metrics-listen`.
pub(super) fn router_apart(app: &Arc<App>) -> Router {
    probes().route("/metrics", get(metrics)).with_state(app.clone())
}

fn probes() -> Router<Arc<App>> {
    Router::new().route("/healthz", get("ok\n")).route("/readyz", get(ready))
}

/// With HTTPS of its own, a server has no proxy before it that could hide them.
async fn metrics_among_players(
    State(app): AppState,
    caller: Caller,
    Bearer(token): Bearer,
) -> Answer<impl IntoResponse> {
    if app.tls.is_some() || app.config.metrics_listen.is_some() {
        return Err(ApiError::new(ErrorCode::NotFound, "the metrics are served only at --metrics-listen"));
    }
    if app.door.is_some() {
        app.services.quotas.admit_request(&caller.network, None)?;
        gate::check(&app, token).await?;
    }
    Ok(metrics(State(app)).await)
}

/// It would take a new room, and its database takes writes.
async fn ready(State(app): AppState) -> Answer<&'static str> {
    app.lobby.check_open()?;
    app.readiness.check(&app.services.store).await?;
    Ok("ok\n")
}

async fn metrics(State(app): AppState) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], app.services.telemetry.render())
}
