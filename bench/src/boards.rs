//! What a board costs as it grows from 100,000 players to a million, on spread and on all-equal scores.
//!
//! The players are loaded in bulk. What is timed is the server's own code, with no cache and a write between reads.

use std::fmt::Write as _;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use heroboard_engine::{Rng, Setup};
use heroboard_server::BoardProbe;
use heroboard_shared::PlayerId;
use heroboard_shared::api::Mode;
use sqlx::{AnyPool, AssertSqlSafe};

const MEASURES: [&str; 4] = ["top page", "middle page", "around me, in the middle", "storing a new record"];
const PAGE: u64 = 20;
const SAMPLES: usize = 1_000;
const ROWS_A_STATEMENT: usize = 1_000;
const TOP_SCORE: u32 = 10_000_000;
const MOST_GROWTH: f64 = 2.0;
const MOST_AROUND_TO_TOP: f64 = 5.0;

struct MeasuredBoard {
    name: &'static str,
    probe: BoardProbe,
    /// Its id in the table `rankings`.
    ranking: i64,
    is_spread: bool,
    rng: Rng,
    /// The next player to be given a record one by one.
    newcomer: usize,
}

/// Scattered, as real ids are.
fn player_id(number: usize) -> PlayerId {
    format!("p{:020x}", (number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)).into()
}

/// Fills an empty `database`, and prints the figures.
pub(crate) async fn measure(database: &str, players: usize) -> Result<()> {
    let setup = Setup::all().find(|setup| setup.mode() == Mode::Solo).context("there is no solo game")?;
    let [one, other] = BoardProbe::open(database, &setup).await?;
    let pool = one.pool().clone();
    let others: i64 =
        sqlx::query_scalar("SELECT COUNT(*) FROM players WHERE bot = 0").fetch_one(&pool).await?;
    ensure!(others == 0, "this database has players: give an empty one");

    add_players(&pool, players..players + 1 + 2 * SAMPLES).await?;
    let mut boards = [
        MeasuredBoard::create("spread", true, other, players).await?,
        MeasuredBoard::create("all equal", false, one, players).await?,
    ];
    let mut medians = Vec::new();
    for range in [0..players / 10, players / 10..players] {
        eprintln!("loading {} players", range.end);
        add_players(&pool, range.clone()).await?;
        for board in &mut boards {
            board.load(range.clone()).await?;
        }
        settle(&pool).await?;
        for board in &mut boards {
            medians.push(board.measure().await?);
        }
    }
    boards[0].probe.close().await;

    let mut holds = true;
    println!("median µs {:>36} {players:>10}     growth", players / 10);
    for (at, board) in boards.iter().enumerate() {
        let (small, large) = (medians[at], medians[at + boards.len()]);
        for (measure, (small, large)) in MEASURES.iter().zip(small.iter().zip(large)) {
            let growth = large.div_duration_f64(*small);
            holds &= growth <= MOST_GROWTH;
            println!(
                "{:10} {measure:25} {:9} {:10} {growth:9.2}×",
                board.name,
                small.as_micros(),
                large.as_micros()
            );
        }
        let [small, large] = [small, large].map(|[top, _, around, _]| around.div_duration_f64(top));
        holds &= small.max(large) <= MOST_AROUND_TO_TOP;
        println!("{:10} {:25} {small:8.2}× {large:9.2}×", board.name, "around me / top page");
    }
    let verdict = if holds { "holds" } else { "is missed" };
    println!(
        "The target {verdict}: growth within {MOST_GROWTH}×, and around me within {MOST_AROUND_TO_TOP}× the top"
    );
    Ok(())
}

/// PostgreSQL would otherwise tidy up after the bulk load while it is being timed.
async fn settle(pool: &AnyPool) -> Result<()> {
    let mut db = pool.acquire().await?;
    if db.backend_name() == "PostgreSQL" {
        for sql in ["VACUUM ANALYZE", "CHECKPOINT"] {
            sqlx::raw_sql(sql).execute(&mut *db).await.with_context(|| format!("cannot run {sql}"))?;
        }
    }
    Ok(())
}

async fn add_players(pool: &AnyPool, numbers: std::ops::Range<usize>) -> Result<()> {
    let mut db = pool.begin().await?;
    for numbers in Vec::from_iter(numbers).chunks(ROWS_A_STATEMENT) {
        let rows: Vec<_> =
            numbers.iter().map(|&n| format!("('{}', 'Hero {n}', 'hero {n}', 0)", player_id(n))).collect();
        let sql = format!("INSERT INTO players (id, name, name_key, created_at) VALUES {}", rows.join(","));
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut *db).await?;
    }
    Ok(db.commit().await?)
}

impl MeasuredBoard {
    /// The first record makes the ranking's row.
    async fn create(name: &'static str, is_spread: bool, probe: BoardProbe, newcomer: usize) -> Result<Self> {
        probe.record(player_id(newcomer), TOP_SCORE.into()).await?;
        let ranking = sqlx::query_scalar("SELECT MAX(id) FROM rankings").fetch_one(probe.pool()).await?;
        Ok(Self { name, probe, ranking, is_spread, rng: Rng::seeded(1), newcomer: newcomer + 1 })
    }

    fn score(&mut self) -> i64 {
        if self.is_spread { self.rng.below(TOP_SCORE) } else { TOP_SCORE }.into()
    }

    async fn load(&mut self, numbers: std::ops::Range<usize>) -> Result<()> {
        let (id, mut db) = (self.ranking, self.probe.pool().begin().await?);
        let sql = "SELECT arrivals, first_key FROM rankings JOIN spans ON ranking = id WHERE id = $1 ORDER BY first_key LIMIT 1";
        let (mut arrival, first_key): (i64, Vec<u8>) =
            sqlx::query_as(sql).bind(id).fetch_one(&mut *db).await?;
        for numbers in Vec::from_iter(numbers).chunks(ROWS_A_STATEMENT) {
            let mut sql = String::from(
                "INSERT INTO records (ranking, player_a, player_b, sort_key, score, subscore, achieved_at, match_id, listed) VALUES ",
            );
            let mut keys = Vec::new();
            for &number in numbers {
                let score = self.score();
                arrival += 1;
                keys.push(self.probe.sort_key(score, arrival));
                write!(
                    sql,
                    "({id}, '{}', '', ${}, {score}, 0, 0, '{arrival:027x}', 1),",
                    player_id(number),
                    keys.len()
                )?;
            }
            sql.pop();
            let query = keys.into_iter().fold(sqlx::query(AssertSqlSafe(sql)), |query, key| query.bind(key));
            query.persistent(false).execute(&mut *db).await?;
        }
        sqlx::query("UPDATE rankings SET arrivals = $2 WHERE id = $1")
            .bind(id)
            .bind(arrival)
            .execute(&mut *db)
            .await?;

        // Spans that split in halves end up about three quarters full.
        sqlx::query("DELETE FROM spans WHERE ranking = $1").bind(id).execute(&mut *db).await?;
        for (tier, limit) in (0i64..).zip(BoardProbe::SPAN_LIMITS) {
            let sql = "INSERT INTO spans (ranking, tier, first_key, size)
                       SELECT $1, $2, CASE WHEN n = 0 THEN $4 ELSE sort_key END, CASE WHEN total - n < $3 THEN total - n ELSE $3 END
                       FROM (SELECT sort_key, ROW_NUMBER() OVER (ORDER BY sort_key) - 1 AS n,
                                    (SELECT COUNT(*) FROM records WHERE ranking = $1 AND listed = 1) AS total
                             FROM records WHERE ranking = $1 AND listed = 1) AS numbered
                       WHERE n % $3 = 0";
            sqlx::query(sql)
                .bind(id)
                .bind(tier)
                .bind(limit * 3 / 4)
                .bind(&first_key[..])
                .execute(&mut *db)
                .await?;
        }
        Ok(db.commit().await?)
    }

    /// The median of each of [`MEASURES`].
    async fn measure(&mut self) -> Result<[Duration; 4]> {
        let mut times: [Vec<Duration>; 4] = Default::default();
        for middle in self.middle_players().await? {
            let score = self.score();
            let page = async |cursor: Option<&str>, around, times: &mut Vec<_>| {
                let started = Instant::now();
                let page = self.probe.page(cursor, around, PAGE).await?;
                times.push(started.elapsed());
                ensure!(page.records.len() as u64 == PAGE, "a page is short");
                Ok(page)
            };
            let top = page(None, None, &mut times[0]).await?;
            let around = page(None, Some(middle), &mut times[2]).await?;
            ensure!(
                (top.total / 4..top.total * 3 / 4).contains(&around.records[0].rank),
                "a rank is far out"
            );

            times[3].push(self.probe.record(player_id(self.newcomer), score).await?);
            self.newcomer += 1;

            let cursor = around.next_cursor.context("a page has no next")?;
            page(Some(&cursor), None, &mut times[1]).await?;
        }
        Ok(times.map(|mut times| {
            times.sort();
            times[times.len() / 2]
        }))
    }

    /// From all over the middle third of the board, so that no two samples read the same pages.
    async fn middle_players(&mut self) -> Result<Vec<PlayerId>> {
        let third = self.probe.page(None, None, 1).await?.total as i64 / 3;
        let sql = "SELECT player_a FROM records WHERE ranking = $1 AND listed = 1 ORDER BY sort_key LIMIT $2 OFFSET $2";
        let mut ids: Vec<String> =
            sqlx::query_scalar(sql).bind(self.ranking).bind(third).fetch_all(self.probe.pool()).await?;
        self.rng.shuffle(&mut ids);
        // Each sample adds a record, and on a small board too many would move the middle.
        ids.truncate(SAMPLES.min(ids.len().div_ceil(10)));
        Ok(ids.into_iter().map(PlayerId::from).collect())
    }
}
