//! `/admin/apps`: acts on the players and records that an app has reported.

use axum::Json;
use axum::extract::State;
use heroboard_shared::api::{Act, Grounds, Rename};

use super::moderator::Moderator;
use crate::http::apps::allowed_name;
use crate::http::extract::{Body, Segments};
use crate::http::{Answer, App, AppState};
use crate::store::{OnApp, OnAppPlayer, Order};

async fn act(
    app: &App,
    moderator: Moderator,
    [owner, player]: [String; 2],
    deed: OnAppPlayer,
    reason: Option<String>,
) -> Answer<Json<Act>> {
    moderator.order(app, Order::App(owner.parse()?, OnApp::Player(player.trim().into(), deed)), reason).await
}

/// Declares the route of an act that needs nothing but its player.
macro_rules! plain_act {
    ($(#[$doc:meta])* $handler:ident, $path:literal, $deed:ident) => {
        $(#[$doc])*
        #[utoipa::path(post, path = $path, tag = "moderation", params(("app" = String, Path), ("player" = String, Path)),
            request_body = Grounds, responses((status = 200, description = "The entry in the log", body = Act)))]
        pub(super) async fn $handler(
            State(app): AppState,
            moderator: Moderator,
            Segments(player): Segments<2>,
            Body(grounds): Body<Grounds>,
        ) -> Answer<Json<Act>> {
            act(&app, moderator, player, OnAppPlayer::$deed, grounds.reason).await
        }
    };
}

plain_act! {
    /// Ban an app's player
    ///
    /// Their records on all of its boards are hidden, and their scores are refused.
    ban_app_player, "/admin/apps/{app}/players/{player}/ban", Ban
}

plain_act! {
    /// Let an app's player back in
    unban_app_player, "/admin/apps/{app}/players/{player}/unban", Unban
}

plain_act! {
    /// Let an app name its player again
    unlock_app_players_name, "/admin/apps/{app}/players/{player}/unlock-name", UnlockName
}

/// Rename an app's player
///
/// The app can no longer change the name.
#[utoipa::path(post, path = "/admin/apps/{app}/players/{player}/rename", tag = "moderation",
    params(("app" = String, Path), ("player" = String, Path)), request_body = Rename, responses(
    (status = 200, description = "The entry in the log", body = Act),
))]
pub(super) async fn rename_app_player(
    State(app): AppState,
    moderator: Moderator,
    Segments(player): Segments<2>,
    Body(Rename { name, reason, .. }): Body<Rename>,
) -> Answer<Json<Act>> {
    act(&app, moderator, player, OnAppPlayer::Rename(allowed_name(&app, &name)?), reason).await
}

/// Take an app's player off a board
///
/// Their records go in every period, for good.
#[utoipa::path(post, path = "/admin/apps/{app}/boards/{name}/records/{player}/remove", tag = "moderation",
    params(("app" = String, Path), ("name" = String, Path), ("player" = String, Path)), request_body = Grounds, responses(
    (status = 200, description = "The entry in the log", body = Act),
    (status = 404, description = "`board_not_found`, `no_record`"),
))]
pub(super) async fn void_app_record(
    State(app): AppState,
    moderator: Moderator,
    Segments([owner, board, player]): Segments<3>,
    Body(grounds): Body<Grounds>,
) -> Answer<Json<Act>> {
    act(&app, moderator, [owner, player], OnAppPlayer::RemoveRecord(board.parse()?), grounds.reason).await
}
