//! What a phone needs to install the browser client. There is no service worker, so no old client is kept.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::json;

use super::{App, AppState, preview};

const NIGHT: &str = "#0b0e24";
/// By their side in pixels. The mark keeps clear of the edges, which a phone cuts to its own shape.
const ICONS: [(u32, &[u8]); 2] =
    [(192, include_bytes!("../../icons/192.png")), (512, include_bytes!("../../icons/512.png"))];

pub(super) fn routes() -> Router<Arc<App>> {
    let headers = [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "public, max-age=86400")];
    ICONS.into_iter().fold(
        Router::new().route("/manifest.webmanifest", get(manifest)),
        |router, (side, png)| {
            let icon = (headers.clone(), png);
            router.route(&format!("/icons/{side}.png"), get(async move || icon))
        },
    )
}

/// Its addresses are relative, so they hold under any path.
async fn manifest(State(app): AppState) -> impl IntoResponse {
    let icons = ICONS.map(|(side, _)| {
        json!({"src": format!("icons/{side}.png"), "sizes": format!("{side}x{side}"), "purpose": "any maskable"})
    });
    let manifest = json!({
        "name": preview::name_for_strangers(&app),
        "start_url": "./",
        "display": "fullscreen",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
    });
    (
        [(header::CONTENT_TYPE, "application/manifest+json"), (header::CACHE_CONTROL, "no-cache")],
        Json(manifest),
    )
}
