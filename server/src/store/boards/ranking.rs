//! Which list of records is meant: a board, its rules version, a period, and people or bots.

use heroboard_engine::{Info, Setup, info};
use heroboard_shared::api::{AppBoard, Better, Mode, Order, Unit};

use super::period::Period;
use super::spans;
use crate::store::{Db, Result, damaged};
use crate::wall_clock::UnixMs;

/// Ratings carry over from one rules version to the next, so they are filed under none.
const RATINGS_VERSION: i64 = 0;
/// Each day has one deal, of one version, so daily boards are filed under none too.
const DAILY_VERSION: i64 = 0;
/// We know nothing of an app's rules.
const APPS_VERSION: i64 = 0;
const DAILY_SUFFIX: &str = ".daily";

/// One list of records.
#[derive(Debug, Clone)]
pub(crate) struct Ranking {
    pub(in crate::store) board: String,
    pub(in crate::store) rules_version: i64,
    pub(crate) period: Period,
    pub(in crate::store) bots: bool,
    pub(crate) unit: Unit,
    /// The app that reports its scores, and which of those are better. None for our own games.
    pub(in crate::store) app: Option<(String, Better)>,
}

impl Ranking {
    pub(crate) fn new(setup: &Setup, period: Period, bots: bool) -> Self {
        let (rules_version, unit) = match setup.mode() {
            Mode::Versus => (RATINGS_VERSION, Unit::Rating),
            _ => (setup.rules_version().into(), setup.info().unit),
        };
        Self { board: setup.to_string(), rules_version, period, bots, unit, app: None }
    }

    pub(in crate::store) fn of_ratings(board: String, bots: bool) -> Self {
        Self {
            board,
            rules_version: RATINGS_VERSION,
            period: Period::All,
            bots,
            unit: Unit::Rating,
            app: None,
        }
    }

    pub(crate) fn daily(game: &Info, day: Period, bots: bool) -> Self {
        let board = format!("{}{DAILY_SUFFIX}", game.id);
        Self { board, rules_version: DAILY_VERSION, period: day, bots, unit: game.unit, app: None }
    }

    pub(crate) fn of_app(board: &AppBoard, period: Period, bots: bool) -> Self {
        let app = Some((board.app.clone(), board.order));
        Self { board: board.id.clone(), rules_version: APPS_VERSION, period, bots, unit: board.unit, app }
    }

    pub(crate) fn board(&self) -> &str {
        &self.board
    }

    /// The game whose daily board has this id.
    pub(crate) fn game_of_daily(board: &str) -> Option<&'static Info> {
        info(board.strip_suffix(DAILY_SUFFIX)?)
    }

    /// The widest ranking that a stored run is for.
    pub(in crate::store) fn of_runs(
        board: &str,
        rules_version: i64,
        period: Period,
        bots: bool,
    ) -> Result<Self> {
        let mut all = Setup::of_every_version().map(|setup| Self::new(&setup, period, bots));
        let daily = Self::game_of_daily(board).map(|game| Self::daily(game, period, bots));
        daily
            .or_else(|| all.find(|it| it.board == board && it.rules_version == rules_version))
            .ok_or_else(|| damaged(format!("there is no board {board} under rules version {rules_version}")))
    }

    /// Those that a score of `time` for this one is offered to, this one first. A daily deal's has only its own day.
    pub(in crate::store) fn periods_at(&self, time: UnixMs) -> Vec<Self> {
        let periods =
            if self.period == Period::All { Period::all_at(time).into() } else { vec![self.period] };
        periods.into_iter().map(|period| Self { period, ..self.clone() }).collect()
    }

    pub(crate) fn order(&self) -> Order {
        match (&self.app, self.unit) {
            (Some((_, Better::Low)), _) | (None, Unit::Ms | Unit::Moves) => Order::Asc,
            _ => Order::Desc,
        }
    }

    /// None until it has had a record.
    pub(super) async fn id(&self, db: &mut Db) -> Result<Option<i64>> {
        let sql =
            "SELECT id FROM rankings WHERE board = $1 AND rules_version = $2 AND period = $3 AND bots = $4";
        Ok(self.query::<(i64,)>(sql).fetch_optional(db).await?.map(|(id,)| id))
    }

    /// With the number of its listed records.
    pub(super) async fn id_and_total(&self, db: &mut Db) -> Result<Option<(i64, u64)>> {
        let sql = "SELECT id, (SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM spans WHERE ranking = id AND tier = 2)
                   FROM rankings WHERE board = $1 AND rules_version = $2 AND period = $3 AND bots = $4";
        Ok(self
            .query::<(i64, i64)>(sql)
            .fetch_optional(db)
            .await?
            .map(|(id, total)| (id, total.unsigned_abs())))
    }

    /// Makes or locks the ranking's row, and numbers so many new scores. Gives its id, and the last of the numbers.
    pub(super) async fn arrive(&self, db: &mut Db, scores: i64) -> Result<(i64, i64)> {
        let sql = "INSERT INTO rankings (board, rules_version, period, bots, arrivals) VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT (board, rules_version, period, bots) DO UPDATE SET arrivals = rankings.arrivals + $5
                   RETURNING id, arrivals";
        let (id, arrival) = self.query(sql).bind(scores).fetch_one(&mut *db).await?;
        if arrival == scores {
            spans::create(db, id).await?;
        }
        Ok((id, arrival))
    }

    /// The columns that name it, in the order in which rankings are locked.
    pub(in crate::store) fn key(&self) -> (String, i64, String, i64) {
        (self.board.clone(), self.rules_version, self.period.to_string(), self.bots.into())
    }

    fn query<'a, Row>(
        &'a self,
        sql: &'static str,
    ) -> sqlx::query::QueryAs<'a, sqlx::Any, Row, sqlx::any::AnyArguments>
    where
        Row: for<'r> sqlx::FromRow<'r, sqlx::any::AnyRow>,
    {
        let (board, rules_version, period, bots) = self.key();
        sqlx::query_as(sql).bind(board).bind(rules_version).bind(period).bind(bots)
    }
}
