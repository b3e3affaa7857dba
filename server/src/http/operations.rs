//! For whoever runs the server: `/healthz`, `/readyz` and `/metrics`.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;

use super::{Answer, App, AppState};

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new().route("/healthz", get("ok\n")).route("/readyz", get(ready)).route("/metrics", get(metrics))
}

/// It would take a new room, and its database takes writes.
async fn ready(State(app): AppState) -> Answer<&'static str> {
    app.lobby.check_open()?;
    app.services.store.probe().await?;
    Ok("ok\n")
}

async fn metrics(State(app): AppState) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], app.services.telemetry.render())
}
