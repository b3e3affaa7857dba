//! The HTTP API and the WebSockets: one file for each resource.

mod accounts;
mod admin;
mod apps;
mod arcade;
mod boards;
mod caller;
mod daily;
mod downloads;
mod embed;
mod error;
mod events;
mod exports;
mod extract;
mod gate;
mod ghosts;
mod impatient;
mod listener;
mod manifest;
mod manual;
mod matches;
mod meeting;
mod openapi;
mod operations;
mod peers;
mod plain;
mod players;
mod preview;
mod queue;
mod replay_socket;
mod replay_viewer;
mod replays;
mod reports;
mod room_socket;
mod rooms;
mod sessions;
mod tournaments;
mod transfers;
mod upgrade;
mod web;
mod words;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use accounts::hash_password;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::header;
use axum::middleware::{from_fn_with_state, map_request_with_state, map_response_with_state};
use axum::response::Response;
use axum::routing::get;
use caller::Caller;
use error::{ApiError, Refused};
use extract::Bearer;
use heroboard_shared::PlayerId;
use heroboard_shared::api::ErrorCode;
pub(crate) use listener::{Port, Purpose};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower_http::cors::{Any, CorsLayer};
use tower_http::normalize_path::NormalizePath;
use tower_http::set_header::SetResponseHeaderLayer;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
pub(crate) use web::Site;

use crate::config::Config;
use crate::door::Door;
use crate::events::Events;
use crate::lobby::{Lobby, Queue};
use crate::random::APP_KEY_PREFIX;
use crate::services::Services;
use crate::store::{Account, ScoreIntake, StoreError, TokenHash};
use crate::tls::Tls;

/// What every handler can reach.
pub(crate) struct App {
    pub(crate) services: Arc<Services>,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) queue: Queue,
    pub(crate) events: Events,
    pub(crate) scores: ScoreIntake,
    /// Every connection's task.
    pub(crate) tasks: TaskTracker,
    pub(crate) stopping: CancellationToken,
    pub(crate) config: Config,
    pub(crate) address: SocketAddr,
    pub(crate) tls: Option<Tls>,
    /// Only a private arcade has one.
    pub(crate) door: Option<Arc<Door>>,
    site: Site,
    replays: replays::Replays,
    top_pages: boards::TopPages,
    sessions: sessions::Sessions,
    onlookers: sessions::Sessions,
    readiness: operations::Readiness,
}

/// What a caller meets first.
pub(crate) struct Frontage {
    pub(crate) address: SocketAddr,
    pub(crate) site: Site,
    pub(crate) tls: Option<Tls>,
    pub(crate) door: Option<Door>,
}

type AppState = State<Arc<App>>;
type Answer<T> = Result<T, ApiError>;

impl App {
    pub(crate) fn new(services: Arc<Services>, config: Config, frontage: Frontage) -> Arc<Self> {
        let Frontage { address, site, tls, door } = frontage;
        let lobby = Lobby::new(services.clone());
        Arc::new(Self {
            queue: Queue::new(lobby.clone()),
            events: Events::new(services.clone(), lobby.clone()),
            scores: ScoreIntake::new(),
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
            replays: replays::Replays::new(&config.limits),
            top_pages: boards::TopPages::default(),
            sessions: sessions::Sessions::default(),
            onlookers: sessions::Sessions::default(),
            readiness: operations::Readiness::default(),
            services,
            lobby,
            config,
            site,
            address,
            tls,
            door: door.map(Arc::new),
        })
    }

    /// Carries a rename, a ban, a deletion or a signing out to the player's rooms and sockets, and gives their account.
    pub(crate) async fn player_changed(&self, id: &PlayerId) -> Result<Option<Account>, StoreError> {
        let Some(account) = self.services.store.account(id).await? else { return Ok(None) };
        self.lobby.player_changed(&account.participant()).await;
        // A room tells a player who may not play why, and ends their socket itself.
        if account.refusal().is_none() {
            self.sessions.review(&self.services.store, id).await?;
            self.onlookers.review(&self.services.store, id).await?;
        } else {
            self.onlookers.end_all(id);
        }
        Ok(Some(account))
    }

    /// Forgets what is no longer in use.
    pub(crate) fn tidy(&self) {
        self.services.telemetry.tidy();
        self.services.quotas.tidy();
        self.replays.tidy();
        self.top_pages.tidy();
        self.sessions.tidy();
        self.onlookers.tidy();
        self.events.switchboard.tidy();
    }
}

/// The routes under `/api/v1`, from which the OpenAPI file is made.
fn api() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(players::create_player))
        .routes(routes!(players::get_player))
        .routes(routes!(players::list_matches))
        .routes(routes!(players::get_career))
        .routes(routes!(accounts::get_me, accounts::change_me, accounts::delete_me))
        .routes(routes!(accounts::dismiss_message))
        .routes(routes!(exports::export_me))
        .routes(routes!(accounts::login))
        .routes(routes!(accounts::logout))
        .routes(routes!(transfers::offer_transfer))
        .routes(routes!(transfers::claim_transfer))
        .routes(routes!(arcade::get_arcade))
        .routes(routes!(rooms::list_games))
        .routes(routes!(rooms::create_room, rooms::list_rooms))
        .routes(routes!(rooms::get_room))
        .routes(routes!(daily::get_daily))
        .routes(routes!(queue::join_queue, queue::leave_queue))
        .routes(routes!(meeting::get_lobby))
        .routes(routes!(meeting::decline_invite))
        .routes(routes!(meeting::start_standby, meeting::end_standby))
        .routes(routes!(meeting::block))
        .routes(routes!(meeting::unblock))
        .routes(routes!(tournaments::create_tournament, tournaments::list_tournaments))
        .routes(routes!(tournaments::get_tournament))
        .routes(routes!(tournaments::list_standings))
        .routes(routes!(events::stream_events))
        .routes(routes!(boards::list_boards))
        .routes(routes!(boards::list_records))
        .routes(routes!(exports::export_board))
        .routes(routes!(apps::list_apps))
        .routes(routes!(apps::list_app_boards))
        .routes(routes!(apps::put_app_board, apps::delete_app_board))
        .routes(routes!(apps::submit_score))
        .routes(routes!(apps::remove_app_record))
        .routes(routes!(apps::delete_app_player))
        .routes(routes!(matches::list_results))
        .routes(routes!(exports::export_matches))
        .routes(routes!(matches::get_match))
        .routes(routes!(matches::get_replay))
        .routes(routes!(ghosts::get_ghost))
        .routes(routes!(reports::report))
        .merge(admin::routes())
        .route("/rooms/{code}/ws", get(room_socket::upgrade))
        .route("/matches/{id}/ws", get(replay_socket::upgrade))
}

fn router(app: &Arc<App>) -> Router {
    let any_origin = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods(Any)
        .allow_headers([
            header::AUTHORIZATION,
            header::CONTENT_TYPE,
            header::IF_NONE_MATCH,
            events::LAST_EVENT_ID,
        ])
        .expose_headers([header::ETAG, header::RETRY_AFTER])
        .max_age(Duration::from_secs(24 * 60 * 60));
    let (api, description) = api().split_for_parts();
    let api = api
        .merge(openapi::file(description, &app.config))
        .fallback(not_found)
        .method_not_allowed_fallback(not_allowed);
    let api = api.layer(map_request_with_state(app.clone(), admin::guard));
    let api = api.layer(from_fn_with_state(app.clone(), gate::guard));
    let no_sniffing = header::HeaderValue::from_static("nosniff");
    let ours = Router::new()
        .merge(operations::routes())
        .merge(web::routes())
        .merge(manifest::routes())
        .route("/embed/{id}", get(embed::page))
        .method_not_allowed_fallback(not_allowed)
        .nest("/api/v1", api.layer(map_request_with_state(app.clone(), limit_requests)).layer(any_origin))
        .fallback(web::unknown_page)
        .with_state(app.clone());
    // The reference lives at `/docs/`, so its last slash must stay.
    manual::routes()
        .method_not_allowed_fallback(not_allowed)
        .fallback_service(NormalizePath::trim_trailing_slash(ours))
        .layer(map_response_with_state(app.clone(), count_refusals))
        .layer(SetResponseHeaderLayer::overriding(header::X_CONTENT_TYPE_OPTIONS, no_sniffing))
        .with_state(app.clone())
}

async fn not_found() -> ApiError {
    ApiError::new(ErrorCode::NotFound, "there is no such route; /docs lists them")
}

async fn not_allowed() -> ApiError {
    ApiError::new(ErrorCode::MethodNotAllowed, "this route does not take that method")
}

async fn limit_requests(
    State(app): AppState,
    caller: Caller,
    Bearer(token): Bearer,
    request: Request,
) -> Answer<Request> {
    let is_apps_write = request.uri().path().starts_with("/apps/") && !request.method().is_safe();
    if is_apps_write && token.as_ref().is_some_and(|token| token.starts_with(APP_KEY_PREFIX)) {
        // `apps::Keyed` counts it, so that a busy app uses up nothing of its neighbours'.
        app.services.quotas.requests.check(&caller.network)?;
        return Ok(request);
    }
    app.services.quotas.admit_request(&caller.network, token.as_deref().map(TokenHash::of).as_ref())?;
    Ok(request)
}

async fn count_refusals(State(app): AppState, response: Response) -> Response {
    if let Some(Refused(code)) = response.extensions().get() {
        app.services.telemetry.count_refusal(*code);
    }
    response
}
