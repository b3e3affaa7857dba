//! Which records a request means: a board, and of that a period, a league, and perhaps only some players.

use heroboard_engine::{Info, Setup};
use heroboard_shared::PlayerId;
use heroboard_shared::api::{ErrorCode, Mode, Records};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::http::caller::Caller;
use crate::http::{Answer, ApiError, App};
use crate::slug::AppBoardId;
use crate::store::{Anchor, Period, Ranking};
use crate::wall_clock::UnixMs;

const MOST_FRIENDS: usize = 100;
/// Looking one up counts as so many requests.
const FRIEND_COST: f64 = 0.25;

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::http) struct Selection {
    /// `all`, `day`, `week` (ISO) or `month`, in UTC; or one by name: `2027-01-31`, `2027-W04`, `2027-01`. The default is
    /// `all`. A daily board has only days, and its default is today.
    period: Option<String>,
    #[param(inline)]
    players: Option<League>,
    /// Scores under older rules. The default is today's.
    #[param(minimum = 1)]
    rules_version: Option<u32>,
    /// The ids of up to 100 players, with commas between them: only their records, with their ranks on the whole board.
    only: Option<String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum League {
    Humans,
    Bots,
}

/// What a board ranks.
pub(in crate::http) enum Subject {
    Level(Setup),
    Daily(&'static Info),
    /// By the titles of the app and of the board.
    App {
        app: String,
        board: String,
    },
}

/// A [`Selection`] of a board that there is.
pub(in crate::http) struct Selected {
    pub(in crate::http) subject: Subject,
    pub(in crate::http) ranking: Ranking,
    friends: Option<Vec<PlayerId>>,
}

/// Ratings are for all time.
pub(super) fn has_period(setup: &Setup, period: Period) -> bool {
    setup.mode() != Mode::Versus || period == Period::All
}

impl Selection {
    pub(super) fn has_everybody(&self) -> bool {
        self.only.is_none()
    }

    pub(in crate::http) async fn of(&self, app: &App, board: &str) -> Answer<Selected> {
        let (now, bots) = (app.services.time_of_day(), self.players == Some(League::Bots));
        let (subject, ranking) = if let Some(id) = AppBoardId::parse(board) {
            let stored = app.services.store.app_board(&id).await?;
            if self.rules_version.is_some() {
                return Err(ApiError::new(
                    ErrorCode::UnknownRulesVersion,
                    "an app's board has no versions of rules",
                ));
            }
            let ranking = Ranking::of_app(&stored.board, self.period("all", now)?, bots);
            (Subject::App { app: stored.app_title, board: stored.board.title }, ranking)
        } else if let Some(game) = Ranking::game_of_daily(board) {
            let day @ Period::Day(_) = self.period("day", now)? else {
                return Err(ApiError::new(
                    ErrorCode::BadPeriod,
                    "a daily board has only days, such as 2027-01-31",
                ));
            };
            (Subject::Daily(game), Ranking::daily(game, day, bots))
        } else {
            let (setup, period) = (self.setup(board)?, self.period("all", now)?);
            if !has_period(&setup, period) {
                return Err(ApiError::new(
                    ErrorCode::BadPeriod,
                    "a board of ratings has only the period all",
                ));
            }
            let ranking = Ranking::new(&setup, period, bots);
            (Subject::Level(setup), ranking)
        };
        Ok(Selected { subject, ranking, friends: self.only.as_deref().map(friends).transpose()? })
    }

    fn period(&self, default: &str, now: UnixMs) -> Answer<Period> {
        let expected = "period is all, day, week or month, or one such as 2027-01-31, 2027-W04 or 2027-01";
        let period = Period::parse(self.period.as_deref().unwrap_or(default), now);
        period.ok_or_else(|| ApiError::new(ErrorCode::BadPeriod, expected))
    }

    fn setup(&self, board: &str) -> Answer<Setup> {
        let unknown = || {
            ApiError::new(ErrorCode::BoardNotFound, "there is no such board; GET /api/v1/boards lists them")
        };
        // A level that the newest rules have dropped keeps its board.
        let versions =
            Setup::of_every_version().filter(|setup| setup.has_board() && setup.to_string() == board);
        let setup = versions.max_by_key(Setup::rules_version).ok_or_else(unknown)?;
        Ok(if let Some(version) = self.rules_version { setup.with_rules_version(version)? } else { setup })
    }
}

fn friends(list: &str) -> Answer<Vec<PlayerId>> {
    let ids = Vec::from_iter(list.split(',').map(str::trim).filter(|id| !id.is_empty()));
    if ids.len() > MOST_FRIENDS {
        let why = format!("only takes up to {MOST_FRIENDS} ids, not {}", ids.len());
        return Err(ApiError::new(ErrorCode::BadQuery, why));
    }
    Ok(ids.into_iter().map(|id| id.to_owned().into()).collect())
}

impl Selected {
    pub(in crate::http) async fn page(
        &self,
        app: &App,
        caller: &Caller,
        anchor: &Anchor,
        limit: u64,
    ) -> Answer<Records> {
        let store = &app.services.store;
        let page = match &self.friends {
            Some(friends) => {
                app.services.quotas.requests.charge(&caller.network, FRIEND_COST * friends.len() as f64);
                store.page_of_friends(&self.ranking, friends, anchor, limit).await?
            }
            None => store.page(&self.ranking, anchor, limit).await?,
        };
        page.ok_or_else(|| ApiError::new(ErrorCode::NoRecord, "that player has no record here"))
    }

    /// No player has been left out, so ranks run on without a gap.
    pub(in crate::http) fn is_whole(&self) -> bool {
        self.friends.is_none()
    }
}
