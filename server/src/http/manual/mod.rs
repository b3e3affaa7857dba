//! `/docs` and `/examples`: the reference of the routes, the manual, and the programs that it links to.

mod markdown;

use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderMap, Uri, header};
use axum::response::{Html, IntoResponse as _, Redirect, Response};
use axum::routing::get;
use heroboard_docs::PAGES;
use heroboard_examples::FILES;
use utoipa_swagger_ui::Config;

use super::{App, not_found, web};

const PLAIN_TEXT: &str = "text/plain; charset=utf-8";
const NAVIGATION: [(&str, &str); 5] = [
    ("", "Routes"),
    ("api.md", "HTTP API"),
    ("apps.md", "Your own game"),
    ("events.md", "Events"),
    ("protocol.md", "WebSocket protocol"),
];

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/docs", get(Redirect::to("docs/")))
        .route("/docs/", get(reference))
        .route("/docs/index.html", get(reference))
        .route("/docs/{*file}", get(file))
        .route("/examples/{file}", get(example))
}

/// `up` leads from the page to `/docs/`.
fn framed(title: &str, up: &str, body: &str) -> Html<String> {
    let links = NAVIGATION.map(|(page, name)| format!("<a href=\"./{up}{page}\">{name}</a>")).concat();
    Html(format!(
        include_str!("frame.html"),
        title = title,
        style = include_str!("style.css"),
        links = links,
        body = body
    ))
}

async fn reference() -> Html<String> {
    framed("Heroboard API", "", include_str!("reference.html"))
}

/// A browser gets a page of the manual as HTML, and a program gets its Markdown.
async fn file(uri: Uri, request: HeaderMap) -> Response {
    let name = uri.path().trim_start_matches("/docs/").trim_end_matches('/');
    if let Some((_, text)) = PAGES.iter().find(|(page, _)| *page == name) {
        let vary = [(header::VARY, "accept")];
        if !web::wants_page(&request) {
            return (vary, [(header::CONTENT_TYPE, "text/markdown; charset=utf-8")], *text).into_response();
        }
        let title = text.lines().next().unwrap_or_default().trim_start_matches("# ");
        let (up, body) =
            ("../".repeat(name.matches('/').count()), format!("<main>{}</main>", markdown::to_html(text)));
        return (vary, framed(&format!("{title} · Heroboard"), &up, &body)).into_response();
    }
    let config = Config::from("../api/v1/openapi.json").validator_url("none").use_base_layout();
    match utoipa_swagger_ui::serve(name, config.into()).ok().flatten() {
        Some(file) => ([(header::CONTENT_TYPE, file.content_type)], file.bytes).into_response(),
        None => not_found().await.into_response(),
    }
}

/// As text, the page among them too: it is there to be read and copied.
async fn example(uri: Uri) -> Response {
    match FILES.iter().find(|(name, _)| uri.path().strip_prefix("/examples/") == Some(name)) {
        Some((_, text)) => ([(header::CONTENT_TYPE, PLAIN_TEXT)], *text).into_response(),
        None => not_found().await.into_response(),
    }
}
