//! The one error type of the API, and the code that each failure gets.

use std::time::Duration;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use heroboard_engine::{BadSetup, Rejected};
use heroboard_shared::api::{ErrorBody, ErrorCode, Problem};
use heroboard_shared::construct;

use crate::lobby::LobbyError;
use crate::names::BadName;
use crate::quotas::{Limited, WorkError};
use crate::slug::BadSlug;
use crate::socket::End;
use crate::store::StoreError;

const RETRY_WHEN_UNAVAILABLE: Duration = Duration::from_secs(2);

#[derive(Debug, Clone)]
pub(super) struct ApiError {
    pub(super) code: ErrorCode,
    status: u16,
    message: String,
    retry_after: Duration,
    unfinished: bool,
}

/// Marks a response with its error code, for the metrics.
#[derive(Clone)]
pub(super) struct Refused(pub(super) ErrorCode);

impl ApiError {
    pub(super) fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self {
            code,
            status: code.status(),
            message: message.to_string(),
            retry_after: RETRY_WHEN_UNAVAILABLE,
            unfinished: false,
        }
    }

    /// For a caller whose token is good.
    pub(super) fn signed_in(code: ErrorCode, message: impl ToString) -> Self {
        Self { status: code.status_when_signed_in(), ..Self::new(code, message) }
    }

    /// For a limit that is known to lift after `wait`.
    pub(super) fn with_wait(code: ErrorCode, message: impl ToString, wait: Duration) -> Self {
        Self { retry_after: wait, ..Self::new(code, message) }
    }

    /// It has the code of an unknown match, as it has had since the first release.
    pub(super) fn unfinished_match() -> Self {
        Self { unfinished: true, ..Self::new(ErrorCode::MatchNotFound, "that match is not over yet") }
    }

    pub(super) fn status(&self) -> StatusCode {
        StatusCode::from_u16(self.status).expect("every code has a status of three digits")
    }

    /// The cause is for the log alone.
    pub(super) fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!(%cause, "a request failed");
        Self::new(ErrorCode::Internal, "the server failed; its log says why")
    }

    pub(super) fn problem(&self) -> Problem {
        construct!(Problem {
            code: self.code.into(),
            message: self.message.clone(),
            unfinished: self.unfinished
        })
    }

    pub(super) fn code(&self) -> ErrorCode {
        self.code
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status = self.status();
        let mut response = (status, Json(construct!(ErrorBody { error: self.problem() }))).into_response();
        if matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
            response
                .headers_mut()
                .insert(header::RETRY_AFTER, (self.retry_after.as_secs_f64().ceil() as u64).max(1).into());
        }
        if status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response.extensions_mut().insert(Refused(self.code));
        response
    }
}

/// What would refuse a request closes a socket, with the same code.
impl<E: Into<ApiError>> From<E> for End {
    fn from(error: E) -> Self {
        let ApiError { code, message, .. } = error.into();
        Self::Error(code, message)
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::NameTaken | StoreError::LookAlike | StoreError::NameRetired => {
                Self::new(ErrorCode::NameTaken, error)
            }
            StoreError::AddressBarred(_) => Self::new(ErrorCode::AddressBarred, error),
            StoreError::TooManyReports(_) | StoreError::QueueFull => {
                Self::with_wait(ErrorCode::RateLimited, error, Duration::from_secs(3600))
            }
            StoreError::TooManyBlocks(_) => Self::new(ErrorCode::NotApplicable, error),
            StoreError::NotAccepting(_) => Self::new(ErrorCode::NotAccepting, error),
            StoreError::TooManyInvites(_) => {
                Self::with_wait(ErrorCode::RateLimited, error, Duration::from_secs(60))
            }
            StoreError::TooManyTournaments(_) => {
                Self::with_wait(ErrorCode::TooManyTournaments, error, Duration::from_secs(60))
            }
            StoreError::TournamentFull(_) => Self::new(ErrorCode::TournamentFull, error),
            StoreError::UnknownKey => Self::new(ErrorCode::Unauthorized, error),
            StoreError::NoApp(_) => Self::new(ErrorCode::AppNotFound, error),
            StoreError::NoBoard(_) => Self::new(ErrorCode::BoardNotFound, error),
            StoreError::NoAppPlayer(_) => Self::new(ErrorCode::PlayerNotFound, error),
            StoreError::NoRecord => Self::new(ErrorCode::NoRecord, error),
            StoreError::BoardConflict(..) => Self::new(ErrorCode::BoardConflict, error),
            StoreError::AppPlayerBanned => Self::new(ErrorCode::Banned, error),
            StoreError::SumTooLarge => Self::new(ErrorCode::BadScore, error),
            StoreError::TooManyScores => Self::new(ErrorCode::Busy, error),
            StoreError::NoReport => Self::new(ErrorCode::ReportNotFound, error),
            StoreError::NotApplicable(_) => Self::new(ErrorCode::NotApplicable, error),
            StoreError::Unstorable => Self::new(ErrorCode::BadName, error),
            StoreError::Damaged(_) => Self::internal(error),
            StoreError::Unavailable(_) => {
                tracing::warn!(%error, "a request was refused");
                Self::new(ErrorCode::StorageUnavailable, "the server's database is not answering")
            }
        }
    }
}

impl From<Limited> for ApiError {
    fn from(limited: Limited) -> Self {
        Self::with_wait(ErrorCode::RateLimited, &limited, limited.wait)
    }
}

impl From<WorkError> for ApiError {
    fn from(error: WorkError) -> Self {
        match error {
            WorkError::Busy => Self::new(ErrorCode::Busy, error),
            WorkError::Panicked => Self::internal(error),
        }
    }
}

impl From<LobbyError> for ApiError {
    fn from(error: LobbyError) -> Self {
        match error {
            LobbyError::Full(_) => Self::new(ErrorCode::ServerFull, error),
            LobbyError::TooManyRooms(_) => {
                Self::with_wait(ErrorCode::TooManyRooms, error, Duration::from_secs(10))
            }
            LobbyError::CoolingDown(wait) => Self::with_wait(ErrorCode::CoolingDown, error, wait),
            LobbyError::TournamentOver => Self::new(ErrorCode::TournamentOver, error),
            LobbyError::Stopping => Self::new(ErrorCode::Restarting, error),
            LobbyError::NotSaving => Self::new(ErrorCode::StorageUnavailable, error),
            LobbyError::Store(error) => error.into(),
            LobbyError::Work(error) => error.into(),
        }
    }
}

impl From<BadSetup> for ApiError {
    fn from(bad: BadSetup) -> Self {
        Self::new(bad.code, bad.message)
    }
}

impl From<BadName> for ApiError {
    fn from(bad: BadName) -> Self {
        Self::new(ErrorCode::BadName, bad)
    }
}

impl From<BadSlug> for ApiError {
    fn from(bad: BadSlug) -> Self {
        Self::new(ErrorCode::BadName, bad)
    }
}

impl From<Rejected> for ApiError {
    fn from(refusal: Rejected) -> Self {
        Self::new(refusal.code, refusal.message)
    }
}
