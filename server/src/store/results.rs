//! The end of a match: its result, records and ratings, written once.

use heroboard_engine::{Setup, Verdict};
use heroboard_shared::api::{
    MatchResult, Mode, Outcome, Player, RatingChange, SeatResult, Unit, UnrankedReason,
};
use heroboard_shared::{MatchId, PlayerId, construct};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::boards::{self, Entry, Period, Ranking};
use super::{Db, Result, matches, players, to_json};
use crate::wall_clock::{self, UnixMs};

const MILLIONTHS: f64 = 1e6;

/// All that is stored when a match ends.
pub(crate) struct Finish {
    pub(crate) match_id: MatchId,
    pub(crate) setup: Setup,
    pub(crate) verdict: Verdict,
    /// By seat.
    pub(crate) players: Vec<Player>,
    pub(crate) unranked_reason: Option<UnrankedReason>,
    pub(crate) finished_at: UnixMs,
}

impl Finish {
    fn unranked_result(&self) -> MatchResult {
        let seats = self.players.iter().zip(&self.verdict.seats).map(|(player, seat)| {
            construct!(SeatResult {
                // Names are looked up when a result is served.
                player: construct!(Player { id: player.id.clone(), .. }),
                outcome: seat.outcome,
                score: seat.score,
                subscore: seat.subscore,
                stats: seat.stats.clone(),
                records: Vec::new(),
                rating: None,
            })
        });
        construct!(MatchResult {
            match_id: self.match_id.clone(),
            game: self.setup.info().id.into(),
            mode: self.setup.mode(),
            level: self.setup.level().into(),
            reason: self.verdict.reason,
            duration_ms: self.verdict.duration_ms,
            ranked: self.unranked_reason.is_none(),
            unranked_reason: self.unranked_reason,
            seats: seats.collect(),
            finished_at: wall_clock::rfc3339(self.finished_at),
        })
    }

    /// Every ranking that storing it may change.
    pub(super) fn rankings(&self) -> Vec<Ranking> {
        match self.setup.mode() {
            _ if self.unranked_reason.is_some() => Vec::new(),
            Mode::Versus => vec![self.ranking(Period::All)],
            _ => Period::all_at(self.finished_at).into_iter().map(|period| self.ranking(period)).collect(),
        }
    }

    fn ranking(&self, period: Period) -> Ranking {
        Ranking::new(&self.setup, period, self.players.iter().any(|player| player.bot))
    }

    fn entry<'a>(&'a self, holders: &'a [Player], score: i64, subscore: i64) -> Entry<'a> {
        Entry { holders, score, subscore, achieved_at: self.finished_at, match_id: &self.match_id }
    }
}

/// Stores the result, unless it is there already, and gives it as players are told it.
pub(super) async fn finish(db: &mut Db, finish: &Finish) -> Result<MatchResult> {
    let id = finish.match_id.as_str();
    if let Some(stored) = matches::result(db, id).await? {
        return Ok(stored);
    }
    let mut accounts = Vec::new();
    for player in &finish.players {
        accounts.extend(players::account(db, &player.id).await?);
    }
    let barred: Vec<&PlayerId> = accounts
        .iter()
        .filter(|account| account.refusal().is_some())
        .map(|account| &account.player.id)
        .collect();

    let mut result = finish.unranked_result();
    if result.ranked && result.mode == Mode::Versus {
        rate(db, finish, &barred, &mut result.seats).await?;
    } else if result.ranked && barred.is_empty() {
        rank(db, finish, &mut result.seats).await?;
    } else if result.ranked {
        let is_deleted = accounts.iter().any(|account| account.deleted);
        let reason = if is_deleted { UnrankedReason::PlayerDeleted } else { UnrankedReason::Removed };
        (result.ranked, result.unranked_reason) = (false, Some(reason));
    }
    let query = sqlx::query("UPDATE matches SET result = $2, expiry_from = $3 WHERE id = $1");
    query.bind(id).bind(to_json(&result)).bind(finish.finished_at).execute(&mut *db).await?;

    for account in accounts {
        if !account.deleted {
            let query =
                sqlx::query("INSERT INTO history (player_id, finished_at, match_id) VALUES ($1, $2, $3)");
            query
                .bind(account.player.id.as_str())
                .bind(finish.finished_at)
                .bind(id)
                .execute(&mut *db)
                .await?;
        }
        account.show_in(&mut result);
    }
    Ok(result)
}

/// Offers a solo or co-op score to the board, in each period.
async fn rank(db: &mut Db, finish: &Finish, seats: &mut [SeatResult]) -> Result<()> {
    let Some(&SeatResult { score, subscore, .. }) = seats.first() else { return Ok(()) };
    let entry = finish.entry(&finish.players, score, subscore);
    for ranking in finish.rankings() {
        let mut standing = boards::keep_if_best(db, &ranking, &entry).await?;
        standing.personal_best &= score > 0 || ranking.unit != Unit::Points;
        seats.iter_mut().for_each(|seat| seat.records.push(standing.clone()));
    }
    Ok(())
}

/// Moves both ratings. Beating somebody who has since been banned or deleted still counts.
async fn rate(db: &mut Db, finish: &Finish, barred: &[&PlayerId], seats: &mut [SeatResult]) -> Result<()> {
    let [first, second] = &*seats else { return Ok(()) };
    let board = finish.setup.to_string();
    let before = [rating(db, &first.player.id, &board).await?, rating(db, &second.player.id, &board).await?];
    let outcome = match first.outcome {
        Outcome::Won => Outcomes::WIN,
        Outcome::Lost => Outcomes::LOSS,
        _ => Outcomes::DRAW,
    };
    let after: [_; 2] = glicko2(&before[0], &before[1], &outcome, &Glicko2Config::new()).into();
    let points = |rating: Glicko2Rating| rating.rating.round() as i64;
    let rated: Vec<usize> = (0..seats.len()).filter(|&at| !barred.contains(&&seats[at].player.id)).collect();
    let entries: Vec<_> =
        rated.iter().map(|&at| finish.entry(&finish.players[at..=at], points(after[at]), 0)).collect();
    let standings = boards::replace(db, &finish.ranking(Period::All), &entries).await?;
    for (at, mut standing) in rated.into_iter().zip(standings) {
        let seat = &mut seats[at];
        let peak = peak(db, &seat.player.id, &board).await?.max(before[at].rating);
        save_rating(db, &seat.player.id, &board, after[at], peak.max(after[at].rating)).await?;
        standing.personal_best = points(after[at]) > peak.round() as i64;
        seat.records.push(standing);
        seat.rating = Some(construct!(RatingChange { before: points(before[at]), after: points(after[at]) }));
    }
    Ok(())
}

/// The highest rating that is known. Everybody has had a newcomer's.
async fn peak(db: &mut Db, player: &PlayerId, board: &str) -> Result<f64> {
    let query =
        sqlx::query_scalar("SELECT peak FROM ratings WHERE player_id = $1 AND board = $2 AND peak > 0");
    let peak: Option<i64> = query.bind(player.as_str()).bind(board).fetch_optional(db).await?;
    Ok(peak.map_or(Glicko2Rating::new().rating, |peak| peak as f64 / MILLIONTHS))
}

pub(super) async fn rating(db: &mut Db, player: &PlayerId, board: &str) -> Result<Glicko2Rating> {
    let query = sqlx::query_as(
        "SELECT rating, deviation, volatility FROM ratings WHERE player_id = $1 AND board = $2",
    );
    let row: Option<(i64, i64, i64)> = query.bind(player.as_str()).bind(board).fetch_optional(db).await?;
    Ok(row.map_or_else(Glicko2Rating::new, |row| {
        let [rating, deviation, volatility] = <[i64; 3]>::from(row).map(|part| part as f64 / MILLIONTHS);
        Glicko2Rating { rating, deviation, volatility }
    }))
}

async fn save_rating(
    db: &mut Db,
    player: &PlayerId,
    board: &str,
    rating: Glicko2Rating,
    peak: f64,
) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO ratings (player_id, board, rating, deviation, volatility, peak) VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (player_id, board) DO UPDATE SET rating = $3, deviation = $4, volatility = $5, peak = $6",
    );
    let parts = [rating.rating, rating.deviation, rating.volatility, peak]
        .map(|part| (part * MILLIONTHS).round() as i64);
    parts
        .into_iter()
        .fold(query.bind(player.as_str()).bind(board), |query, part| query.bind(part))
        .execute(db)
        .await?;
    Ok(())
}
