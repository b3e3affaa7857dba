//! Reading a request's body, query, path and token, with errors in the API's own shape.

use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{Uri, header};
use futures_util::StreamExt as _;
use heroboard_shared::api::ErrorCode;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tokio::time::timeout;
use utoipa::IntoParams;

use super::caller::Caller;
use super::{Answer, ApiError, App};
use crate::quotas::Turn;
use crate::store::{Account, TokenHash};

const MAX_BODY_BYTES: usize = 64 * 1024;
const DEFAULT_LIMIT: u32 = 20;
const MAX_LIMIT: u32 = 100;
/// A search counts as so many requests.
const SEARCH_COST: f64 = 5.0;

/// A JSON object, whatever the content type says. No body counts as `{}`.
pub(super) struct Body<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &Arc<App>) -> Answer<Self> {
        let slow = |_| ApiError::new(ErrorCode::Timeout, "the body took too long to arrive");
        let bytes = timeout(app.services.limits.request, read_body(request)).await.map_err(slow)??;
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        let bad = |error: &dyn std::fmt::Display| {
            ApiError::new(ErrorCode::BadBody, format!("bad JSON body: {error}"))
        };
        let object = if bytes.is_empty() { Ok(Map::new()) } else { serde_json::from_slice(bytes) };
        let object = Value::Object(object.map_err(|error| bad(&error))?);
        serde_path_to_error::deserialize(object).map(Self).map_err(|error| bad(&error))
    }
}

async fn read_body(request: Request) -> Answer<Vec<u8>> {
    let (mut chunks, mut bytes) = (request.into_body().into_data_stream(), Vec::new());
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|_| ApiError::new(ErrorCode::BadBody, "the body was cut short"))?;
        if bytes.len() + chunk.len() > MAX_BODY_BYTES {
            return Err(ApiError::new(ErrorCode::BodyTooLarge, "a body may have 64 KiB"));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

pub(super) struct Query<T>(pub(super) T);

impl<T: DeserializeOwned> Query<T> {
    pub(super) fn of(uri: &Uri) -> Answer<Self> {
        let query = axum::extract::Query::try_from_uri(uri);
        query
            .map(|query| Self(query.0))
            .map_err(|error| ApiError::new(ErrorCode::BadQuery, error.body_text()))
    }
}

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Answer<Self> {
        Self::of(&parts.uri)
    }
}

/// Which page of a list.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// How many to give.
    #[param(minimum = 1, maximum = 100, default = 20)]
    limit: Option<u32>,
    /// A `next_cursor` or `prev_cursor` from an earlier answer.
    cursor: Option<String>,
}

impl Paging {
    pub(super) fn limit(&self) -> Answer<usize> {
        match self.limit.unwrap_or(DEFAULT_LIMIT) {
            limit @ 1..=MAX_LIMIT => Ok(limit as usize),
            limit => Err(ApiError::new(
                ErrorCode::BadQuery,
                format!("limit is from 1 to {MAX_LIMIT}, not {limit}"),
            )),
        }
    }

    pub(super) fn cursor<T>(&self, parse: impl FnOnce(&str) -> Option<T>) -> Answer<Option<T>> {
        let bad = || ApiError::new(ErrorCode::BadCursor, "cursor is not one that this list gave");
        self.cursor
            .as_deref()
            .filter(|text| !text.is_empty())
            .map(|text| parse(text).ok_or_else(bad))
            .transpose()
    }
}

/// The one parameter in a route's path.
pub(super) struct Segment(pub(super) String);

impl<S: Send + Sync> FromRequestParts<S> for Segment {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        Segments::from_request_parts(parts, state).await.map(|Segments([text])| Self(text))
    }
}

/// The parameters in a route's path.
pub(super) struct Segments<const N: usize>(pub(super) [String; N]);

impl<const N: usize, S: Send + Sync> FromRequestParts<S> for Segments<N> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        let path = axum::extract::Path::<Vec<String>>::from_request_parts(parts, state).await.ok();
        let texts = path.map(|path| path.0).filter(|texts| texts.iter().all(|text| !text.contains('\0')));
        let texts = texts.and_then(|texts| texts.try_into().ok());
        texts.map(Self).ok_or_else(|| ApiError::new(ErrorCode::NotFound, "the path is not text"))
    }
}

/// The bearer token, if there is one.
pub(super) struct Bearer(pub(super) Option<String>);

impl<S: Sync> FromRequestParts<S> for Bearer {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Answer<Self> {
        let value = parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
        let token = value
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        Ok(Self(token.map(|(_, token)| token.trim().to_owned())))
    }
}

/// A caller whose token is good, and who is not banned.
pub(super) struct SignedIn {
    pub(super) account: Account,
    pub(super) token: TokenHash,
}

impl SignedIn {
    pub(super) async fn with(app: &App, token: Option<String>) -> Answer<Self> {
        let me = Self::even_if_banned(app, token).await?;
        me.account.refusal().map_or(Ok(me), |refusal| Err(refusal.into()))
    }

    async fn even_if_banned(app: &App, token: Option<String>) -> Answer<Self> {
        let missing =
            || ApiError::new(ErrorCode::Unauthorized, "this needs a token, from POST /api/v1/players");
        let unknown =
            || ApiError::new(ErrorCode::Unauthorized, "this token is unknown here, or has been signed out");
        let token = TokenHash::of(&token.ok_or_else(missing)?);
        let account = app.services.store.account_by_token(&token).await?.ok_or_else(unknown)?;
        Ok(Self { account, token })
    }
}

impl FromRequestParts<Arc<App>> for SignedIn {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        Self::with(app, Bearer::from_request_parts(parts, app).await?.0).await
    }
}

/// A caller whose token is good. A banned player's data is still theirs to take or to delete.
pub(super) struct Owner(pub(super) Account);

impl FromRequestParts<Arc<App>> for Owner {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        Ok(Self(
            SignedIn::even_if_banned(app, Bearer::from_request_parts(parts, app).await?.0).await?.account,
        ))
    }
}

/// A [`SignedIn`] caller who asks for a write, which counts as one of their actions.
pub(super) struct Acting(pub(super) SignedIn);

impl FromRequestParts<Arc<App>> for Acting {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        let me = SignedIn::from_request_parts(parts, app).await?;
        app.services.quotas.actions.pass(&caller.payer(Some(&me.account)))?;
        Ok(Self(me))
    }
}

/// The caller's turn at a read that takes many queries.
pub(super) struct Searching {
    _turn: Turn,
}

impl Searching {
    pub(super) async fn turn(app: &App, caller: &Caller) -> Answer<Self> {
        Self::charge(app, caller);
        Self::paid_turn(app, caller).await
    }

    pub(super) fn charge(app: &App, caller: &Caller) {
        app.services.quotas.requests.charge(&caller.network, SEARCH_COST - 1.0);
    }

    pub(super) async fn paid_turn(app: &App, caller: &Caller) -> Answer<Self> {
        Ok(Self { _turn: app.services.quotas.searchers.turn(Some(&caller.payer(None))).await? })
    }
}

impl FromRequestParts<Arc<App>> for Searching {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        Self::turn(app, &Caller::from_request_parts(parts, app).await?).await
    }
}
