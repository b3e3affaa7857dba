//! Logs, rooms and tickets, on whichever database the tests are run on.

use std::time::Duration;

use heroboard_engine::Setup;
use heroboard_shared::api::Mode;
use heroboard_shared::{MatchId, PlayerId, RoomCode};
use heroboard_tests::TestDatabase;

use super::batch::{self, Step, Writes};
use super::logs::Chunk;
use super::{Kind, NewMatch, Prospect, SavedRoom, SavedSetup, Store, Ticket};
use crate::names::Name;
use crate::random;

const MINUTE: Duration = Duration::from_secs(60);

/// It does not wait for the disk.
pub(super) async fn hasty_store(database: &TestDatabase) -> Store {
    let store = Store::open_to_serve(database.location(), None).await.unwrap();
    if let Kind::Sqlite { .. } = store.kind {
        sqlx::raw_sql("PRAGMA synchronous = OFF").execute(&store.writer).await.unwrap();
    }
    store
}

fn versus() -> Setup {
    Setup::all().find(|setup| setup.mode() == Mode::Versus).unwrap()
}

async fn count(store: &Store, sql: &'static str) -> i64 {
    sqlx::query_scalar(sql).fetch_one(&store.readers).await.unwrap()
}

/// A room with a match under way.
struct Live {
    code: RoomCode,
    id: MatchId,
}

impl Live {
    async fn begin(store: &Store) -> Self {
        let live = Self { code: random::room_code(), id: random::match_id() };
        let (setup, seats) = (SavedSetup::of(&versus()), Vec::new());
        let room = SavedRoom { setup, owner: None, public: false, from_queue: false, seats, match_id: None };
        let query = sqlx::query("INSERT INTO rooms (code, state, created_at, node) VALUES ($1, $2, 0, $3)");
        let query = query.bind(live.code.as_str()).bind(super::to_json(&room)).bind(store.node_id());
        query.execute(&store.writer).await.unwrap();
        let new = NewMatch::new(live.id.clone(), versus().deal(random::seed()).unwrap(), 0);
        commit(store, [(&live, Step::Begin(new))]).await;
        live
    }

    /// One entry, at the tick `number`.
    fn chunk(&self, number: u32) -> (&Self, Step) {
        let entries = format!(r#"{{"at":{number},"seat":0,"event":"release"}},"#).into();
        (
            self,
            Step::Append(Chunk {
                match_id: self.id.clone(),
                number: number.into(),
                reached: number,
                entries,
            }),
        )
    }

    async fn ticks(&self, store: &Store) -> Vec<u32> {
        let log = store.log(&self.id).await.unwrap().unwrap();
        let ticks: Vec<_> = log.entries().unwrap().iter().map(|entry| entry.at).collect();
        assert_eq!((log.next_chunk, log.reached), (ticks.len() as i64, ticks.last().copied().unwrap_or(0)));
        ticks
    }
}

/// At epoch 0. Gives the rooms that were fenced.
async fn commit(store: &Store, steps: impl IntoIterator<Item = (&Live, Step)>) -> Vec<RoomCode> {
    let writes =
        |(live, step): (&Live, _)| (live.code.clone(), Writes { steps: vec![step], ..Writes::default() });
    let writes: Vec<_> = steps.into_iter().map(writes).collect();
    let batch: Vec<_> = writes.iter().map(|(code, writes)| (code, 0, writes)).collect();
    batch::commit(store, &batch).await.unwrap().fenced.into_iter().map(|(code, _)| code).collect()
}

#[tokio::test]
async fn logs_read_the_same_before_and_after_each_fold() {
    let database = TestDatabase::fresh();
    let store = hasty_store(&database).await;
    // Enough to take statements of every size.
    let mut rooms = Vec::new();
    for _ in 0..75 {
        rooms.push(Live::begin(&store).await);
    }
    for number in 0..14 {
        commit(&store, rooms.iter().map(|live| live.chunk(number))).await;
        if number % 12 == 0 {
            store.fold_journal().await.unwrap();
        }
        assert_eq!(rooms[74].ticks(&store).await, Vec::from_iter(0..=number));
    }
    for live in &rooms {
        assert_eq!(live.ticks(&store).await, Vec::from_iter(0..14));
    }
    assert_eq!(count(&store, "SELECT COUNT(*) FROM journal").await, 2 * 75);
    assert_eq!(count(&store, "SELECT COUNT(*) FROM journal_tail").await, 75);
}

#[tokio::test]
async fn a_commit_that_is_repeated_after_a_fold_adds_nothing() {
    let database = TestDatabase::fresh();
    let store = hasty_store(&database).await;
    let live = Live::begin(&store).await;
    commit(&store, [live.chunk(0)]).await;
    store.fold_journal().await.unwrap();
    commit(&store, [live.chunk(0), live.chunk(1)]).await;
    assert_eq!(live.ticks(&store).await, [0, 1]);
    store.fold_journal().await.unwrap();
    assert_eq!(live.ticks(&store).await, [0, 1]);
}

#[tokio::test]
async fn a_discarded_match_leaves_no_log() {
    let database = TestDatabase::fresh();
    let store = hasty_store(&database).await;
    let live = Live::begin(&store).await;
    commit(&store, [live.chunk(0)]).await;
    store.fold_journal().await.unwrap();
    commit(&store, [live.chunk(1), (&live, Step::Discard(live.id.clone()))]).await;
    store.fold_journal().await.unwrap();
    let rows = "SELECT (SELECT COUNT(*) FROM journal) + (SELECT COUNT(*) FROM journal_tail)";
    assert_eq!(count(&store, rows).await, 0);
}

#[tokio::test]
async fn a_room_that_has_changed_hands_drops_out_of_its_batch_alone() {
    let database = TestDatabase::fresh();
    let store = hasty_store(&database).await;
    let (lost, kept) = (Live::begin(&store).await, Live::begin(&store).await);
    let (_, epoch) = store.claim_room(&lost.code).await.unwrap().unwrap();
    let fenced = commit(&store, [lost.chunk(0), kept.chunk(0)]).await;
    // The one server of a file never loses a room.
    let expected =
        if store.node().is_some() { (1, vec![lost.code.clone()], vec![]) } else { (0, vec![], vec![0]) };
    assert_eq!((epoch, fenced, lost.ticks(&store).await), expected);
    assert_eq!(kept.ticks(&store).await, [0]);
}

#[tokio::test]
async fn a_key_with_a_nul_names_nothing() {
    let database = TestDatabase::fresh();
    let store = hasty_store(&database).await;
    assert!(store.account(&"a\0".to_owned().into()).await.unwrap().is_none());
    assert!(store.account_by_name("a\0").await.unwrap().is_none());
    assert!(store.result(&"a\0".to_owned().into()).await.unwrap().is_none());
    assert!(store.log(&"a\0".to_owned().into()).await.unwrap().is_none());
}

/// Somebody who has been waiting for so many seconds.
async fn enter(store: &Store, rating: i64, waited_s: i64) -> (PlayerId, Ticket) {
    let (player, _) =
        store.create_player(&Name::parse(&rating.to_string()).unwrap(), false, false).await.unwrap();
    let ticket = store.take_ticket(&player.id, &versus(), 10 * MINUTE).await.unwrap();
    let query = sqlx::query("UPDATE tickets SET rating = $2, since = since - $3 WHERE player_id = $1");
    query.bind(player.id.as_str()).bind(rating).bind(waited_s * 1000).execute(&store.writer).await.unwrap();
    (player.id, ticket)
}

async fn pair(store: &Store, ticket: &Ticket) -> Option<Vec<String>> {
    let pair = store.opening().await.unwrap().pair(ticket).await.unwrap()?;
    Some(pair.into_iter().map(|player| player.name).collect())
}

#[tokio::test]
async fn the_closest_rating_is_taken_first_and_whoever_waited_longer_has_the_first_seat() {
    let database = TestDatabase::fresh();
    let store = hasty_store(&database).await;
    for rating in [1590, 1480, 1420] {
        enter(&store, rating, 60).await;
    }
    assert_eq!(pair(&store, &enter(&store, 1500, 0).await.1).await.unwrap(), ["1480", "1500"]);
}

#[tokio::test]
async fn a_wider_gap_is_taken_after_waiting() {
    let database = TestDatabase::fresh();
    let store = hasty_store(&database).await;
    let (_, newcomer) = enter(&store, 0, 0).await;
    enter(&store, 10_000, 100).await;
    assert_eq!(pair(&store, &newcomer).await, None);
    enter(&store, 10_100, 200).await;
    assert_eq!(pair(&store, &newcomer).await.unwrap(), ["10100", "0"]);
}

#[tokio::test]
async fn only_the_latest_request_withdraws_a_ticket_and_a_ban_takes_it_away() {
    let database = TestDatabase::fresh();
    let store = hasty_store(&database).await;
    let ((ann, first), (_, bo)) = (enter(&store, 1500, 0).await, enter(&store, 1501, 0).await);
    let second = store.take_ticket(&ann, &versus(), 10 * MINUTE).await.unwrap();
    store.withdraw_ticket(&first).await.unwrap();
    assert!(pair(&store, &bo).await.is_some());
    store.withdraw_ticket(&second).await.unwrap();
    assert_eq!(pair(&store, &bo).await, None);

    store.set_banned(&ann, true).await.unwrap();
    let late = store.take_ticket(&ann, &versus(), MINUTE).await.unwrap();
    assert_eq!(store.prospect(&late).await.unwrap(), Prospect::Gone);
}
