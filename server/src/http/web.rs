//! The browser client: one page, and files that are named by their content.

use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::middleware::map_response;
use axum::response::{Html, Response};
use axum::routing::{MethodRouter, get, get_service};
use tower_http::services::{ServeDir, ServeFile};

use super::App;

pub(super) fn routes(web_dir: Option<&Path>) -> Router<Arc<App>> {
    let Some(web_dir) = web_dir else { return pages(&get(Html(include_str!("no_browser_client.html")))) };
    let page = pages(&get_service(ServeFile::new(web_dir.join("index.html"))));
    let assets = Router::new()
        .nest_service(
            "/assets",
            ServeDir::new(web_dir.join("assets")).precompressed_br().precompressed_gzip(),
        )
        .layer(map_response(|response| cached(response, "public, max-age=31536000, immutable")));
    page.layer(map_response(|response| cached(response, "no-cache"))).merge(assets)
}

fn pages(page: &MethodRouter<Arc<App>>) -> Router<Arc<App>> {
    ["/", "/join/{code}", "/replay/{id}"]
        .iter()
        .fold(Router::new(), |router, path| router.route(path, page.clone()))
}

async fn cached(mut response: Response, policy: &'static str) -> Response {
    if response.status().is_success() {
        response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static(policy));
        response.headers_mut().insert(header::VARY, HeaderValue::from_static("accept-encoding"));
    }
    response
}
