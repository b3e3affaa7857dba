//! `/admin/players`: finding a player, and acting on them. Only the host makes and unmakes moderators.

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use heroboard_shared::api::{Act, Ban, ErrorCode, FoundPlayers, Grounds, NewPassword, PlayerFile, Rename};
use heroboard_shared::construct;
use serde::Deserialize;
use utoipa::IntoParams;

use super::moderator::{Moderator, forbidden};
use crate::grounds::BAR_DAYS;
use crate::http::accounts::hash_password;
use crate::http::caller::Caller;
use crate::http::extract::{Body, Query, Searching, Segment};
use crate::http::{Answer, ApiError, App, AppState, exports};
use crate::names::Name;
use crate::policy::is_built_in_bot;
use crate::random;
use crate::store::{Account, OnPlayer, Order};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Search {
    /// A part of a name, or an id.
    q: String,
}

/// A deleted account too.
async fn find(app: &App, id: String) -> Answer<Account> {
    let account = app.services.store.account(&id.into()).await?.filter(|it| !is_built_in_bot(&it.player.id));
    account.ok_or_else(|| ApiError::new(ErrorCode::PlayerNotFound, "no player has that id"))
}

async fn act(
    app: &App,
    moderator: Moderator,
    id: String,
    deed: OnPlayer,
    reason: Option<String>,
) -> Answer<Json<Act>> {
    let Account { player, moderator: is_moderator, .. } = find(app, id).await?;
    moderator.check_not_self(&player.id)?;
    // One would let a moderator act under another's name, and the other cannot be undone.
    if is_moderator && matches!(deed, OnPlayer::ResetPassword(_) | OnPlayer::Delete) {
        return Err(forbidden("only the host can do that to a moderator"));
    }
    moderator.order(app, Order::Player(player.id, deed), reason).await
}

/// Find players
#[utoipa::path(get, path = "/admin/players", tag = "moderation", params(Search), responses(
    (status = 200, description = "Up to 20, the closest first", body = FoundPlayers),
    (status = 400, description = "`bad_query`"),
))]
pub(super) async fn search_players(
    State(app): AppState,
    _turn: Searching,
    Query(search): Query<Search>,
) -> Answer<Json<FoundPlayers>> {
    let found = app.services.store.search_players(&search.q).await?;
    Ok(Json(construct!(FoundPlayers { players: found.iter().map(Account::status).collect() })))
}

/// A player's file
#[utoipa::path(get, path = "/admin/players/{id}", tag = "moderation", params(("id" = String, Path)), responses(
    (status = 200, description = "Their account, even a deleted one, and their rivals", body = PlayerFile),
))]
pub(super) async fn get_player_file(
    State(app): AppState,
    _turn: Searching,
    Segment(id): Segment,
) -> Answer<Json<PlayerFile>> {
    Ok(Json(app.services.store.player_file(&find(&app, id).await?).await?))
}

/// Export a player's data
#[utoipa::path(get, path = "/admin/players/{id}/export", tag = "moderation", params(("id" = String, Path)), responses(
    (status = 200, description = "The file that `GET /me/export` gives them", body = Object),
))]
pub(super) async fn export_player(
    State(app): AppState,
    caller: Caller,
    moderator: Moderator,
    Segment(id): Segment,
) -> Answer<Response> {
    let _logged = act(&app, moderator, id.clone(), OnPlayer::Export, None).await?;
    let account = find(&app, id).await?;
    exports::players_file(app, caller, &account).await
}

/// Ban a player
///
/// It ends their connections, hides their records, and gives back the points that others lost to them in the last 30
/// days. It works on a deleted account too.
#[utoipa::path(post, path = "/admin/players/{id}/ban", tag = "moderation", params(("id" = String, Path)),
    request_body = Ban, responses(
    (status = 200, description = "The entry in the log", body = Act),
    (status = 409, description = "`not_applicable`: `bar_days` was given, and the player's address is not known"),
))]
pub(super) async fn ban(
    State(app): AppState,
    moderator: Moderator,
    Segment(id): Segment,
    Body(Ban { reason, bar_days, .. }): Body<Ban>,
) -> Answer<Json<Act>> {
    if let Some(days) = bar_days.filter(|days| !BAR_DAYS.contains(days)) {
        let why = format!("bar_days is from {} to {}, not {days}", BAR_DAYS.start(), BAR_DAYS.end());
        return Err(ApiError::new(ErrorCode::BadBody, why));
    }
    act(&app, moderator, id, OnPlayer::Ban { bar_days }, reason).await
}

/// Rename a player
///
/// The new name is locked, and no player can choose the old one again.
#[utoipa::path(post, path = "/admin/players/{id}/rename", tag = "moderation", params(("id" = String, Path)),
    request_body = Rename, responses(
    (status = 200, description = "The entry in the log", body = Act),
    (status = 400, description = "`bad_name`"),
    (status = 409, description = "`name_taken`, `not_applicable`"),
))]
pub(super) async fn rename(
    State(app): AppState,
    moderator: Moderator,
    Segment(id): Segment,
    Body(Rename { name, reason, .. }): Body<Rename>,
) -> Answer<Json<Act>> {
    let name = Name::parse(&name)?;
    app.services.limits.blocked_words.check(&name)?;
    act(&app, moderator, id, OnPlayer::Rename(name), reason).await
}

/// Reset a player's password
///
/// It signs them out everywhere.
#[utoipa::path(post, path = "/admin/players/{id}/reset-password", tag = "moderation", params(("id" = String, Path)),
    request_body = Grounds, responses(
    (status = 200, description = "The new password", body = NewPassword),
    (status = 409, description = "`not_applicable`"),
))]
pub(super) async fn reset_password(
    State(app): AppState,
    caller: Caller,
    moderator: Moderator,
    Segment(id): Segment,
    Body(grounds): Body<Grounds>,
) -> Answer<Json<NewPassword>> {
    let password = random::password();
    let hashing = {
        let password = password.clone();
        move || hash_password(&password)
    };
    let hash = app
        .services
        .quotas
        .hashers
        .run(Some(&caller.payer(None)), hashing)
        .await?
        .map_err(ApiError::internal)?;
    let _logged = act(&app, moderator, id, OnPlayer::ResetPassword(hash), grounds.reason).await?;
    Ok(Json(construct!(NewPassword { password })))
}

/// Declares the routes of the acts that need nothing but a player.
macro_rules! plain_acts {
    ($($(#[doc = $doc:tt])* $name:ident, $path:tt, $deed:ident;)*) => {$(
        $(#[doc = $doc])*
        #[utoipa::path(post, path = $path, tag = "moderation", params(("id" = String, Path)), request_body = Grounds, responses(
            (status = 200, description = "The entry in the log", body = Act),
            (status = 409, description = "`not_applicable`"),
        ))]
        pub(super) async fn $name(
            State(app): AppState,
            moderator: Moderator,
            Segment(id): Segment,
            Body(grounds): Body<Grounds>,
        ) -> Answer<Json<Act>> {
            act(&app, moderator, id, OnPlayer::$deed, grounds.reason).await
        }
    )*};
}

plain_acts! {
    /// Let a player back in, with their records
    unban, "/admin/players/{id}/unban", Unban;
    /// Let new guests in again from a player's address
    unbar, "/admin/players/{id}/unbar", Unbar;
    /// Keep a player from changing their name
    lock_name, "/admin/players/{id}/lock-name", LockName;
    /// Let a player change their name
    unlock_name, "/admin/players/{id}/unlock-name", UnlockName;
    /// Delete a player's account
    delete_player, "/admin/players/{id}/delete", Delete;
}
