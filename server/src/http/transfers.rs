//! Carrying a player to another device without a password.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use heroboard_shared::api::{ErrorCode, Session, Transfer, TransferClaim};
use heroboard_shared::construct;

use super::caller::Caller;
use super::extract::{Acting, Body};
use super::{Answer, ApiError, AppState};
use crate::store::TokenHash;
use crate::{random, wall_clock};

const LIFETIME: Duration = Duration::from_secs(10 * 60);

/// A code is typed on phones, so case, dashes, spaces and full-width letters make no difference.
fn hash(code: &str) -> TokenHash {
    let letters = code.chars().map(heroboard_shared::narrow).filter(|letter| letter.is_alphanumeric());
    TokenHash::of(&String::from_iter(letters).to_uppercase())
}

/// Make a code for another device
///
/// It works once, for ten minutes, and only while this token does. It replaces this token's last code.
#[utoipa::path(post, path = "/me/transfer", tag = "account", security(("token" = [])), responses(
    (status = 201, description = "The code, and a link that holds it", body = Transfer),
))]
pub(super) async fn offer_transfer(
    State(app): AppState,
    caller: Caller,
    Acting(me): Acting,
) -> Answer<(StatusCode, Json<Transfer>)> {
    let (code, until) = (random::transfer_code(), wall_clock::now() + wall_clock::millis(LIFETIME));
    app.services.store.offer_transfer(&me.token, &hash(&code), until).await?;
    let (url, expires_at) = (caller.links.invite(&format!("/transfer/{code}")), wall_clock::rfc3339(until));
    Ok((StatusCode::CREATED, Json(construct!(Transfer { code, url, expires_at }))))
}

/// Sign in with a code from another device
#[utoipa::path(post, path = "/login/transfer", tag = "account", request_body = TransferClaim, responses(
    (status = 200, description = "The player, and a new token", body = Session),
    (status = 403, description = "`banned`"),
    (status = 404, description = "`transfer_not_found`"),
))]
pub(super) async fn claim_transfer(
    State(app): AppState,
    caller: Caller,
    Body(claim): Body<TransferClaim>,
) -> Answer<Json<Session>> {
    app.services.quotas.logins.pass(&caller.network)?;
    let (store, code) = (&app.services.store, hash(&claim.code));
    let unknown = || ApiError::new(ErrorCode::TransferNotFound, "that code is wrong, used up or too old");
    let owner = store.owner_of_transfer(&code).await?.ok_or_else(unknown)?;
    let account = store.account(&owner).await?.ok_or_else(unknown)?;
    if let Some(refusal) = account.refusal() {
        return Err(refusal.into());
    }
    let token = store.claim_transfer(&owner, &code).await?.ok_or_else(unknown)?;
    caller.note_player(&app, &owner).await;
    Ok(Json(construct!(Session { player: account.player, token })))
}
