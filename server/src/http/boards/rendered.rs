//! A page of a board as bytes, with its ETag.

use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse as _, Response};
use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use bytes::Bytes;
use heroboard_shared::api::Records;
use serde::Deserialize;
use sha2::{Digest as _, Sha256};

use super::spreadsheet;
use crate::http::{Answer, ApiError};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Format {
    Json,
    Csv,
}

/// Clones share the bytes.
#[derive(Clone)]
pub(super) struct Rendered {
    content_type: &'static str,
    etag: HeaderValue,
    body: Bytes,
}

impl Rendered {
    pub(super) fn of(page: &Records, format: Format) -> Answer<Self> {
        let (content_type, body) = match format {
            Format::Csv => ("text/csv; charset=utf-8", spreadsheet::write(page, spreadsheet::Part::Page)?),
            Format::Json => ("application/json", serde_json::to_vec(page).map_err(ApiError::internal)?),
        };
        let etag = format!("\"{}\"", BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(&body)[..15]));
        Ok(Self { content_type, etag: etag.try_into().map_err(ApiError::internal)?, body: body.into() })
    }

    pub(super) fn answer(self, request: &HeaderMap) -> Response {
        let mut known = request.get_all(header::IF_NONE_MATCH).iter().filter_map(|value| value.to_str().ok());
        let is_known =
            known.any(|tags| tags == "*" || self.etag.to_str().is_ok_and(|etag| tags.contains(etag)));
        let caching =
            [(header::ETAG, self.etag), (header::CACHE_CONTROL, HeaderValue::from_static("no-cache"))];
        if is_known {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        (caching, [(header::CONTENT_TYPE, HeaderValue::from_static(self.content_type))], self.body)
            .into_response()
    }
}
