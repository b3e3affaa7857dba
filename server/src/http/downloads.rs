//! A file that is read from the database part by part, as its reader takes it. A slow reader holds one part in memory,
//! and no transaction or turn.

use std::sync::Arc;

use axum::body::Body;
use axum::http::{HeaderName, header};
use axum::response::{IntoResponse as _, Response};
use futures_util::{StreamExt as _, stream};
use tokio::time::sleep;

use super::caller::Caller;
use super::{Answer, App};

/// It asks nginx to pass an answer on as it comes.
pub(super) const UNBUFFERED: (HeaderName, &str) = (HeaderName::from_static("x-accel-buffering"), "no");

pub(super) trait Parts: Send + 'static {
    /// None after the last.
    fn next(&mut self, app: &App, caller: &Caller) -> impl Future<Output = Answer<Option<Vec<u8>>>> + Send;
}

/// Past its allowance, an address gets its parts more slowly.
async fn next_in_turn(parts: &mut impl Parts, app: &App, caller: &Caller) -> Answer<Option<Vec<u8>>> {
    let quotas = &app.services.quotas;
    if let Some(wait) = quotas.download_parts.charge(&caller.network, 1.0) {
        sleep(wait).await;
    }
    let _turn = quotas.searchers.turn(Some(&caller.payer(None))).await?;
    parts.next(app, caller).await
}

/// `name` must be fit for a header. A failure after the first part cuts the connection, so that no file looks whole that is not.
pub(super) async fn file(
    app: Arc<App>,
    caller: Caller,
    (name, content_type): (&str, &'static str),
    mut parts: impl Parts,
) -> Answer<Response> {
    let slot = app.services.quotas.downloads.take(&caller.network)?;
    let first = next_in_turn(&mut parts, &app, &caller).await?;
    let rest = stream::try_unfold((parts, app, caller, slot), async |(mut parts, app, caller, slot)| {
        let part = next_in_turn(&mut parts, &app, &caller).await.map_err(|error| error.problem().message)?;
        Ok::<_, String>(part.map(|part| (part, (parts, app, caller, slot))))
    });
    let headers = [(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, "no-store"), UNBUFFERED];
    let name = [(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))];
    Ok((headers, name, Body::from_stream(stream::iter(first.map(Ok)).chain(rest))).into_response())
}
