//! `/embed/{board}`: a top ten in plain HTML, for an iframe on another site. It keeps itself up to date.

use std::sync::LazyLock;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse as _, Response};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use heroboard_shared::api::{Record, Unit};
use html_escape::encode_quoted_attribute as escape;
use sha2::{Digest as _, Sha256};

use super::boards::Selection;
use super::caller::Caller;
use super::extract::{Bearer, Query, Searching, Segment};
use super::words::Words;
use super::{Answer, App, AppState, gate};
use crate::store::Anchor;

const ROWS: u64 = 10;
const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("refresh.js");

/// Only our own style and script apply, whatever a name may hold.
static POLICY: LazyLock<String> = LazyLock::new(|| {
    let [style, script] = [STYLE, SCRIPT].map(|source| BASE64_STANDARD.encode(Sha256::digest(source)));
    format!(
        "default-src 'none'; connect-src 'self'; style-src 'sha256-{style}'; script-src 'sha256-{script}'"
    )
});

pub(super) async fn page(
    State(app): AppState,
    caller: Caller,
    Bearer(token): Bearer,
    Segment(id): Segment,
    uri: Uri,
    request: HeaderMap,
) -> Response {
    let words = Words::asked_for(&uri, &request);
    let (status, body) = match top(&app, &caller, token, &id, &uri, words).await {
        Ok(body) => (StatusCode::OK, body),
        Err(error) => {
            let (text, cause) = (words.say("embed-failed", &[]), error.problem().message);
            (error.status(), format!("<h1>{}</h1><p lang=\"en\">{}</p>", escape(&text), escape(&cause)))
        }
    };
    let html = format!(
        "<!doctype html>\n<html lang=\"{}\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>Heroboard</title>\n\
         <noscript><meta http-equiv=\"refresh\" content=\"30\"></noscript>\n\
         <style>{STYLE}</style>\n<main>{body}</main>\n<script>{SCRIPT}</script>\n",
        words.tag()
    );
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY.as_str()),
        // In a sandboxed iframe, the page has no origin of its own to ask from.
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::CACHE_CONTROL, if app.door.is_some() { "private, no-cache" } else { "no-cache" }),
        (header::VARY, "accept-language"),
    ];
    (status, headers, Html(html)).into_response()
}

async fn top(
    app: &App,
    caller: &Caller,
    token: Option<String>,
    id: &str,
    uri: &Uri,
    words: Words,
) -> Answer<String> {
    app.services.quotas.admit_request(&caller.network, None)?;
    gate::check(app, token).await?;
    let (Query(selection), _turn) = (Query::<Selection>::of(uri)?, Searching::turn(app, caller).await?);
    let board = selection.of(app, id).await?;
    let page = board.page(app, caller, &Anchor::Top, ROWS).await?;
    let say = |key| escape(&words.say(key, &[])).into_owned();
    let records = if page.records.is_empty() {
        format!("<p>{}</p>", say("board-empty"))
    } else {
        let head = ["embed-rank", "embed-player", "embed-score"]
            .map(|key| format!("<th>{}</th>", say(key)))
            .concat();
        let rows = String::from_iter(page.records.iter().map(|record| row(record, page.unit, words)));
        format!("<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>")
    };
    let note = if page.verified { String::new() } else { format!("<p>{}</p>", say("board-reported")) };
    let (game, variant) = words.board(&board);
    let link = caller.links.page(&format!("/boards/{}?period={}", page.board, page.period));
    Ok(format!(
        "<h1><a href=\"{}\" target=\"_blank\"><bdi>{}</bdi> · <bdi>{}</bdi></a></h1>{records}{note}",
        escape(&link),
        escape(&game),
        escape(&variant)
    ))
}

fn row(record: &Record, unit: Unit, words: Words) -> String {
    let names = record.players.iter().map(|player| format!("<bdi>{}</bdi>", escape(&player.name)));
    let score = if matches!(unit, Unit::Ms | Unit::Moves) {
        words.score(record.score, unit)
    } else {
        record.score.to_string()
    };
    let doubt = if record.provisional == Some(true) { "?" } else { "" };
    let names = Vec::from_iter(names).join(" + ");
    format!("\n<tr><td>{}</td><td>{names}</td><td>{}{doubt}</td></tr>", record.rank, escape(&score))
}
