//! Keeping strangers out of a private arcade. An open one lets everybody through.

use std::future::pending;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::Response;
use heroboard_shared::api::ErrorCode;

use super::caller::Caller;
use super::extract::{Bearer, SignedIn};
use super::sessions::Session;
use super::{Answer, ApiError, App, AppState};
use crate::random::APP_KEY_PREFIX;
use crate::store::{StoreError, TokenHash};

/// It stands before the whole API and lists the exceptions, so that a new route is closed.
pub(super) async fn guard(
    State(app): AppState,
    Bearer(token): Bearer,
    request: Request,
    next: Next,
) -> Answer<Response> {
    if app.door.is_none() {
        return Ok(next.run(request).await);
    }
    let path = Vec::from_iter(request.uri().path().split('/').skip(1));
    match (request.method(), path.as_slice(), token) {
        (&Method::POST, ["players"] | ["login", ..], _) | (_, ["openapi.json"], _) => {}
        // A socket's token comes in its `hello`.
        (&Method::GET, ["rooms" | "matches", _, "ws"], _) => {}
        // These ask for a token themselves, and take a banned player's.
        (&Method::DELETE, ["me"], _) | (&Method::GET, ["me", "export"], _) => {}
        (_, path, Some(key)) if key.starts_with(APP_KEY_PREFIX) => admit_app(&app, &key, path).await?,
        (_, _, token) => member(&app, token).await.map(drop)?,
    }
    let mut response = next.run(request).await;
    response.headers_mut().append(header::CACHE_CONTROL, HeaderValue::from_static("private"));
    Ok(response)
}

/// For a page outside the API.
pub(super) async fn check(app: &App, token: Option<String>) -> Answer<()> {
    if app.door.is_some() { member(app, token).await.map(drop) } else { Ok(()) }
}

async fn member(app: &App, token: Option<String>) -> Answer<SignedIn> {
    let why = "this arcade is private: send a token, which POST /api/v1/players gives for its join_key";
    SignedIn::with(app, Some(token.ok_or_else(|| ApiError::new(ErrorCode::Unauthorized, why))?)).await
}

/// An app's key opens the app's own routes and boards, and nothing else.
async fn admit_app(app: &App, key: &str, path: &[&str]) -> Answer<()> {
    let key = app.services.store.app_key(TokenHash::of(key)).await?.ok_or(StoreError::UnknownKey)?;
    let named = match path {
        ["apps", name, ..] => Some(*name),
        ["boards", id, "records"] | ["exports", "boards", id] => {
            id.strip_prefix("app.").and_then(|id| id.split('.').next())
        }
        _ => None,
    };
    let is_own = named.is_some_and(|name| name.parse().is_ok_and(|name| key.app == name));
    let why = "in a private arcade, an app's key opens only its own boards";
    if is_own { Ok(()) } else { Err(ApiError::new(ErrorCode::Forbidden, why)) }
}

/// A pass cannot be guessed, so it still works at an address that has tried too many keys.
pub(super) fn admit_newcomer(app: &App, caller: &Caller, join_key: Option<&str>) -> Answer<()> {
    let Some(door) = &app.door else { return Ok(()) };
    let (wrong_keys, given) = (&app.services.quotas.wrong_join_keys, join_key.unwrap_or_default().trim());
    let why = match door.judge_pass(given) {
        Some(true) => return Ok(()),
        Some(false) => "that pass has expired; ask a member for a new link",
        None if given.is_empty() => {
            "this arcade is private: send its key, or the pass of a link, as join_key"
        }
        None => {
            wrong_keys.check(&caller.network)?;
            if door.is_key(given) {
                return Ok(());
            }
            wrong_keys.pass(&caller.network)?;
            "that is not this arcade's key, nor a pass that was made from it"
        }
    };
    Err(ApiError::new(ErrorCode::JoinKeyRequired, why))
}

/// A socket or a stream that only watches. In a private arcade it lasts as long as its token is good.
#[derive(Default)]
pub(super) struct Onlooker(Option<Session>);

impl Onlooker {
    pub(super) async fn admit(app: &App, token: Option<String>) -> Answer<Self> {
        if app.door.is_none() {
            return Ok(Self(None));
        }
        let SignedIn { account, token } = member(app, token).await?;
        Ok(Self(Some(app.onlookers.begin(account.player.id, token))))
    }

    pub(super) async fn shown_out(&self) -> ApiError {
        let Some(session) = &self.0 else { return pending().await };
        session.cancelled().await;
        ApiError::new(ErrorCode::Unauthorized, "this token has been signed out, or its player banned")
    }
}
