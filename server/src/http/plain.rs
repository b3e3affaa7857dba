//! What a server with HTTPS says over plain http: its answer to an authority's challenge, and the way to HTTPS.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::response::{IntoResponse as _, Redirect, Response};
use axum::routing::get;
use tower::ServiceExt as _;

use super::caller::Caller;
use super::extract::Segment;
use super::{Answer, App, AppState};

/// Only another node gets through to `arcade`.
pub(super) fn router(app: &Arc<App>, arcade: Router) -> Router {
    let redirect = async |caller: Caller, request: Request| -> Response {
        if caller.is_passed_on {
            return arcade.oneshot(request).await.into_response();
        }
        let path = request.uri().path_and_query().map_or("/", |path| path.as_str());
        Redirect::permanent(&caller.links.page(if path.starts_with('/') { path } else { "/" }))
            .into_response()
    };
    Router::new()
        .route("/.well-known/acme-challenge/{token}", get(challenge))
        .fallback(redirect)
        .with_state(app.clone())
}

async fn challenge(State(app): AppState, caller: Caller, Segment(token): Segment) -> Answer<String> {
    app.services.quotas.admit_request(&caller.network, None)?;
    if let Some(tls) = &app.tls
        && let Some(answer) = tls.answer(&app.services.store, &token).await?
    {
        return Ok(answer);
    }
    Err(super::not_found().await)
}
