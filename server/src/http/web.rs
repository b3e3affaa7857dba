//! The browser client: one page, and assets that are named by their content and compressed ahead of time.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context as _;
use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse as _, Response};
use axum::routing::get;
use bytes::Bytes;
use html_escape::{encode_quoted_attribute, encode_text};

use super::caller::Caller;
use super::{App, AppState, preview};

const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded_web.rs"));
const PAGE: &str = "index.html";
const NO_CLIENT: &str = "this server has no browser client, so only the desktop client can play. The server of a \
    release's archive has one, and so has the one that `cargo xtask server` builds in the source. Or run \
    `cargo xtask web` there, and add --web-dir target/web";
/// Where the page is served: the addresses of the client's `Route`.
const PAGE_PATHS: [&str; 26] = [
    "/",
    "/games/{id}",
    "/boards",
    "/boards/{id}",
    "/players/{id}",
    "/rooms",
    "/lobby",
    "/challenge/{id}",
    "/tournaments",
    "/t/{id}",
    "/tv",
    "/about",
    "/account",
    "/settings",
    "/transfer",
    "/transfer/{code}",
    "/two/{game}",
    "/queue/{game}",
    "/join/{code}",
    "/replay/{id}",
    "/daily",
    "/beat/{id}",
    "/moderation",
    "/moderation/players",
    "/moderation/players/{id}",
    "/moderation/log",
];
/// The smallest first, each with its files' suffix.
const ENCODINGS: [(&str, &str); 3] = [("br", ".br"), ("gzip", ".gz"), ("identity", "")];

/// Its files, by their paths.
pub(crate) struct Site(BTreeMap<String, Bytes>);

impl Site {
    /// From `folder`, or else whatever was built into this program.
    pub(crate) fn load(folder: Option<&Path>) -> anyhow::Result<Self> {
        let Some(folder) = folder else {
            if EMBEDDED.is_empty() {
                tracing::warn!("{NO_CLIENT}");
            }
            return Ok(Self(EMBEDDED.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect()));
        };
        let read = || -> std::io::Result<_> {
            let mut names = vec![PAGE.to_owned()];
            for asset in fs::read_dir(folder.join("assets"))? {
                names.push(format!("assets/{}", asset?.file_name().display()));
            }
            names
                .into_iter()
                .map(|name| fs::read(folder.join(&name)).map(|bytes| (name, bytes.into())))
                .collect()
        };
        read()
            .map(Self)
            .with_context(|| format!("--web-dir {} needs index.html and assets/", folder.display()))
    }
}

pub(super) fn routes() -> Router<Arc<App>> {
    let pages = PAGE_PATHS.iter().fold(Router::new(), |router, path| router.route(path, get(page)));
    pages.route("/assets/{name}", get(asset)).route("/pictures/{name}", get(preview::picture))
}

pub(super) fn wants_page(request: &HeaderMap) -> bool {
    request
        .get(header::ACCEPT)
        .and_then(|value| value.to_str().ok())
        .is_some_and(|kinds| kinds.contains("text/html"))
}

/// A person who follows a bad link is shown the client, which says so in their language. A program gets the JSON.
pub(super) async fn unknown_page(
    app: AppState,
    caller: Caller,
    method: Method,
    uri: Uri,
    request: HeaderMap,
) -> Response {
    if method == Method::GET && wants_page(&request) && app.site.0.contains_key(PAGE) {
        (StatusCode::NOT_FOUND, page(app, caller, uri, request).await).into_response()
    } else {
        super::not_found().await.into_response()
    }
}

async fn page(State(app): AppState, caller: Caller, uri: Uri, request: HeaderMap) -> Response {
    let page = app.site.0.get(PAGE).map_or(&include_bytes!("no_browser_client.html")[..], |page| page);
    let tags = preview::tags(&app, &caller, &uri, &request).await;
    let (title, path) =
        (encode_text(preview::name_for_strangers(&app)), encode_quoted_attribute(app.config.public_path()));
    // Each link in the page is an attribute that begins at the root.
    let page = String::from_utf8_lossy(page).replace("=\"/", &format!("=\"{path}/"));
    let page = page.replacen("</title>", &format!("</title>{tags}"), 1);
    let page = page.replacen("<title>Heroboard<", &format!("<title>{title}<"), 1);
    ([(header::CACHE_CONTROL, "no-cache"), (header::VARY, "accept-language")], Html(page)).into_response()
}

async fn asset(State(app): AppState, uri: Uri, request: HeaderMap) -> Response {
    let name = uri.path().trim_start_matches('/');
    let mut wanted =
        ENCODINGS.iter().filter(|(encoding, suffix)| suffix.is_empty() || accepts(&request, encoding));
    let found = wanted.find_map(|&(encoding, suffix)| {
        Some((app.site.0.get(&format!("{name}{suffix}"))?.clone(), (!suffix.is_empty()).then_some(encoding)))
    });
    let Some((bytes, encoding)) = found else { return super::not_found().await.into_response() };
    let headers = [
        (header::CONTENT_TYPE, content_type(name)),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::VARY, "accept-encoding"),
    ];
    let encoding = encoding.map(|encoding| [(header::CONTENT_ENCODING, HeaderValue::from_static(encoding))]);
    (headers, encoding, bytes).into_response()
}

fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    let values = request.get_all(header::ACCEPT_ENCODING).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, ""));
        let is_refused = weight.trim().strip_prefix("q=").is_some_and(|weight| weight.parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case(encoding) && !is_refused
    })
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("wasm") => "application/wasm",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}
