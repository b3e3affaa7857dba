//! The OpenAPI file, made from the handlers.

mod schemas;

use std::sync::Arc;

use axum::Router;
use axum::http::header;
use axum::routing::get;
use bytes::Bytes;
use heroboard_shared::api::{ErrorBody, RecordEvent};
use utoipa::OpenApi as _;
use utoipa::openapi::path::Operation;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{Content, OpenApi, Ref, RefOr, Response, Server};

use super::App;
use crate::config::Config;

#[derive(utoipa::OpenApi)]
#[openapi(
    info(
        title = "Heroboard",
        description = "Players, rooms, results and leaderboards. Matches are played over a room's \
                       [WebSocket](./protocol.md), and no route accepts a score for them. \
                       [Your own game](./apps.md) reports its scores under `/apps`. [The manual](./api.md) has \
                       the conventions and examples. Fields, values and routes may be added: ignore what you do not know.",
    ),
    // The order in which `/docs` lists them.
    tags(
        (name = "hero board"), (name = "apps"), (name = "matches"), (name = "players"), (name = "account"),
        (name = "rooms"), (name = "meeting"), (name = "tournaments"), (name = "moderation"),
    ),
    components(schemas(ErrorBody, RecordEvent))
)]
struct Preface;

pub(super) fn file(handlers: OpenApi, config: &Config) -> Router<Arc<App>> {
    let mut file = Preface::openapi().merge_from(handlers);
    file.servers = Some(vec![Server::new(format!("{}/api/v1", config.public_path()))]);
    let links = format!("]({}/docs/", config.public_path());
    file.info.description = file.info.description.map(|text| text.replace("](./", &links));
    if config.join_key.is_some() {
        file.security = Some(vec![SecurityRequirement::new("token", [""; 0])]);
    }
    for scheme in ["token", "app_key"] {
        let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        file.components.get_or_insert_default().add_security_scheme(scheme, bearer);
    }
    // The router cannot match a suffix, so that route's handler does.
    let paths = &mut file.paths.paths;
    let export = paths.remove("/exports/boards/{id}").expect("there is such a route");
    paths.insert("/exports/boards/{id}.csv".into(), export);
    for (name, path) in paths {
        let operations = [&mut path.get, &mut path.post, &mut path.put, &mut path.patch, &mut path.delete];
        operations.into_iter().flatten().for_each(|operation| add_errors(name, operation));
    }
    let mut file = serde_json::to_value(file).expect("an OpenAPI file has text keys");
    schemas::refine(&mut file);
    let json = Bytes::from(format!("{file:#}"));
    Router::new().route("/openapi.json", get(([(header::CONTENT_TYPE, "application/json")], json)))
}

/// Adds the errors that come with a body, a token or the database, and gives every error the one shape.
fn add_errors(path: &str, operation: &mut Operation) {
    let (is_admin, is_apps) = (path.starts_with("/admin/"), path.starts_with("/apps/"));
    if is_admin {
        operation.security = Some(vec![SecurityRequirement::new("token", [""; 0])]);
    }
    let (has_body, has_token) = (operation.request_body.is_some(), operation.security.is_some());
    let shared = [
        (has_body, "400", "`bad_body`"),
        (has_token, "401", "`unauthorized`"),
        (has_token && !is_apps, "403", "`banned`"),
        (is_admin || (has_token && is_apps), "403", "`forbidden`"),
        (path.starts_with("/admin/apps/"), "400", "`bad_name`"),
        (path.starts_with("/admin/apps/"), "404", "`app_not_found`, `player_not_found`"),
        (path.starts_with("/admin/players/"), "404", "`player_not_found`"),
        (path.starts_with("/admin/matches/"), "404", "`match_not_found`"),
        (path.starts_with("/admin/reports/"), "404", "`report_not_found`"),
        (has_body, "408", "`timeout`"),
        (has_body, "413", "`body_too_large`"),
        (true, "429", "`rate_limited`"),
        (true, "503", "`storage_unavailable`, `busy`"),
    ];
    let responses = &mut operation.responses.responses;
    for (_, status, codes) in shared.into_iter().filter(|(applies, ..)| *applies) {
        match responses.get_mut(status) {
            Some(RefOr::T(own)) => own.description = format!("{}, {codes}", own.description),
            _ => drop(responses.insert(status.into(), Response::new(codes).into())),
        }
    }
    for (status, response) in responses {
        if let (RefOr::T(response), true) = (response, status.starts_with(['4', '5'])) {
            response.content.insert(
                "application/json".into(),
                Content::new(Some(Ref::from_schema_name("ErrorBody"))).into(),
            );
        }
    }
}
