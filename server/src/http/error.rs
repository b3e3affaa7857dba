//! The one error type of the API, and the status that each failure gets.

use std::time::Duration;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use heroboard_engine::BadSetup;
use heroboard_shared::api::{ErrorBody, Problem};
use heroboard_shared::build;

use crate::lobby::LobbyError;
use crate::names::BadName;
use crate::quotas::{Limited, WorkError};
use crate::room::Refusal;
use crate::store::StoreError;

const RETRY_WHEN_UNAVAILABLE: Duration = Duration::from_secs(2);

#[derive(Debug, Clone)]
pub(super) struct ApiError {
    status: StatusCode,
    code: &'static str,
    message: String,
    retry_after: Option<Duration>,
}

/// Marks a response with its error code, for the metrics.
#[derive(Clone)]
pub(super) struct Refused(pub(super) &'static str);

impl ApiError {
    pub(super) fn new(status: StatusCode, code: &'static str, message: impl ToString) -> Self {
        Self { status, code, message: message.to_string(), retry_after: None }
    }

    pub(super) fn bad_request(code: &'static str, message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, code, message)
    }

    pub(super) fn unauthorized(code: &'static str, message: impl ToString) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, code, message)
    }

    pub(super) fn forbidden(code: &'static str, message: impl ToString) -> Self {
        Self::new(StatusCode::FORBIDDEN, code, message)
    }

    pub(super) fn not_found(code: &'static str, message: impl ToString) -> Self {
        Self::new(StatusCode::NOT_FOUND, code, message)
    }

    pub(super) fn too_many(code: &'static str, message: impl ToString, wait: Duration) -> Self {
        Self { retry_after: Some(wait), ..Self::new(StatusCode::TOO_MANY_REQUESTS, code, message) }
    }

    pub(super) fn unavailable(code: &'static str, message: impl ToString) -> Self {
        Self {
            retry_after: Some(RETRY_WHEN_UNAVAILABLE),
            ..Self::new(StatusCode::SERVICE_UNAVAILABLE, code, message)
        }
    }

    /// The cause is for the log alone.
    pub(super) fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!(%cause, "a request failed");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "the server failed; its log says why")
    }

    pub(super) fn problem(&self) -> Problem {
        build!(Problem { code: self.code.into(), message: self.message.clone() })
    }

    pub(super) fn code(&self) -> &'static str {
        self.code
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(build!(ErrorBody { error: self.problem() }))).into_response();
        if let Some(wait) = self.retry_after {
            response
                .headers_mut()
                .insert(header::RETRY_AFTER, (wait.as_secs_f64().ceil() as u64).max(1).into());
        }
        if self.status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response.extensions_mut().insert(Refused(self.code));
        response
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::NameTaken | StoreError::LookAlike => {
                Self::new(StatusCode::CONFLICT, "name_taken", error)
            }
            StoreError::Unstorable => Self::bad_request("bad_name", error),
            StoreError::Damaged(_) => Self::internal(error),
            StoreError::Unavailable(_) => {
                tracing::warn!(%error, "a request was refused");
                Self::unavailable("storage_unavailable", "the server's database is not answering")
            }
        }
    }
}

impl From<Limited> for ApiError {
    fn from(limited: Limited) -> Self {
        Self::too_many("rate_limited", &limited, limited.wait)
    }
}

impl From<WorkError> for ApiError {
    fn from(error: WorkError) -> Self {
        match error {
            WorkError::Busy => Self::unavailable("busy", error),
            WorkError::Panicked => Self::internal(error),
        }
    }
}

impl From<LobbyError> for ApiError {
    fn from(error: LobbyError) -> Self {
        match error {
            LobbyError::Full(_) => Self::unavailable("server_full", error),
            LobbyError::TooManyRooms(_) => Self::too_many("too_many_rooms", error, Duration::from_secs(10)),
            LobbyError::Stopping => Self::unavailable("restarting", error),
            LobbyError::NotSaving => Self::unavailable("storage_unavailable", error),
            LobbyError::Store(error) => error.into(),
            LobbyError::Work(error) => error.into(),
        }
    }
}

impl From<BadSetup> for ApiError {
    fn from(bad: BadSetup) -> Self {
        Self::bad_request(bad.code, bad.message)
    }
}

impl From<BadName> for ApiError {
    fn from(bad: BadName) -> Self {
        Self::bad_request("bad_name", bad)
    }
}

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> Self {
        Self::forbidden(refusal.code, refusal.message)
    }
}
