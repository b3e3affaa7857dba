//! What a chat shows of a link: the Open Graph tags of each page, and their pictures.

mod cards;

use std::time::Duration;

use axum::http::{HeaderMap, Uri, header};
use axum::response::{IntoResponse as _, Response};
use tokio::time::timeout;

use self::cards::Card;
use super::App;
use super::caller::Caller;
use super::extract::Segment;
use super::words::Words;

/// A page never waits longer for its preview, so that it loads while the database is away.
const PATIENCE: Duration = Duration::from_secs(1);
const PICTURE_SIZE: [&str; 2] = ["1200", "630"];

macro_rules! pictures {
    ($($game:literal),+) => {
        &[$(($game, include_bytes!(concat!("../../../previews/", $game, ".jpg")))),+]
    };
}

/// By game. The first stands for the whole arcade, and for a game that has none.
pub(super) const PICTURES: &[(&str, &[u8])] = pictures!["grid-strike", "sky-raid", "mines", "link", "rabbit"];

pub(super) fn name_for_strangers(app: &App) -> &str {
    app.config.name.as_deref().filter(|_| app.door.is_none()).unwrap_or("Heroboard")
}

/// The page's `<meta>` tags. Whatever is private, unknown, refused or slow gets those of the arcade, so they tell nothing.
pub(super) async fn tags(app: &App, caller: &Caller, uri: &Uri, request: &HeaderMap) -> String {
    let words = Words::asked_for(uri, request);
    let card = match app.door {
        None => timeout(PATIENCE, cards::of_page(app, caller, uri, words)).await.ok().flatten(),
        Some(_) => None,
    };
    let Card { title, text, game } = card.unwrap_or_else(|| Card::of_arcade(name_for_strangers(app), words));
    let (game, _) = PICTURES.iter().find(|(id, _)| *id == game).unwrap_or(&PICTURES[0]);
    let tags = [
        ("og:site_name", name_for_strangers(app)),
        ("og:type", "website"),
        ("og:title", &title),
        ("og:description", &text),
        ("og:url", &caller.links.page(uri.path_and_query().map_or("/", |address| address.as_str()))),
        ("og:image", &caller.links.page(&format!("/pictures/{game}.jpg"))),
        ("og:image:width", PICTURE_SIZE[0]),
        ("og:image:height", PICTURE_SIZE[1]),
    ];
    let tag = |(name, text)| {
        format!("\n<meta property=\"{name}\" content=\"{}\">", html_escape::encode_quoted_attribute(text))
    };
    tags.map(tag).concat() + "\n<meta name=\"twitter:card\" content=\"summary_large_image\">"
}

pub(super) async fn picture(Segment(name): Segment) -> Response {
    match PICTURES.iter().find(|(game, _)| name.strip_suffix(".jpg") == Some(game)) {
        Some((_, bytes)) => {
            let headers =
                [(header::CONTENT_TYPE, "image/jpeg"), (header::CACHE_CONTROL, "public, max-age=86400")];
            (headers, *bytes).into_response()
        }
        None => super::not_found().await.into_response(),
    }
}
