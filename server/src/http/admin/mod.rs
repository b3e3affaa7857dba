//! `/admin`: the moderators' routes.

mod apps;
mod matches;
mod moderator;
mod players;
mod queue;

use std::sync::Arc;

pub(super) use moderator::guard;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::App;

pub(super) fn routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(queue::list_reports))
        .routes(routes!(queue::dismiss_report))
        .routes(routes!(queue::read_log))
        .routes(routes!(players::search_players))
        .routes(routes!(players::get_player_file))
        .routes(routes!(players::export_player))
        .routes(routes!(players::ban))
        .routes(routes!(players::unban))
        .routes(routes!(players::unbar))
        .routes(routes!(players::rename))
        .routes(routes!(players::lock_name))
        .routes(routes!(players::unlock_name))
        .routes(routes!(players::reset_password))
        .routes(routes!(players::delete_player))
        .routes(routes!(matches::void_match))
        .routes(routes!(matches::approve_match))
        .routes(routes!(apps::ban_app_player))
        .routes(routes!(apps::unban_app_player))
        .routes(routes!(apps::rename_app_player))
        .routes(routes!(apps::unlock_app_players_name))
        .routes(routes!(apps::void_app_record))
}
