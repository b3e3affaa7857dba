//! `/arcade`.

use axum::Json;
use axum::extract::State;
use heroboard_shared::api::Arcade;
use heroboard_shared::construct;

use super::AppState;

/// The arcade's name and rules
#[utoipa::path(get, path = "/arcade", tag = "meeting", responses(
    (status = 200, description = "What the host has set", body = Arcade),
))]
pub(super) async fn get_arcade(State(app): AppState) -> Json<Arcade> {
    let pass = app.door.as_ref().map(|door| door.pass());
    Json(construct!(Arcade { name: app.config.name.clone(), about: app.config.about.clone(), pass }))
}
