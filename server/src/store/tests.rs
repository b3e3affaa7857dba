//! Logs, rooms and tickets, on whichever database the tests are run on.

use std::time::Duration;

use heroboard_engine::Setup;
use heroboard_shared::api::{LogEntry, Mode, Player};
use heroboard_shared::{MatchId, PlayerId, RoomCode};
use heroboard_tests::TestDatabase;

use super::batch::{self, Step, Writes};
use super::formats::StoredRoom;
use super::logs::Chunk;
use super::matches::NewMatch;
use super::{AddressHash, Backend, OnPlayer, Order, Store, TicketChange};
use crate::names::Name;
use crate::policy::{MatchSpec, Terms};
use crate::random;
use crate::room::{Beginning, SavedRoom};

const MINUTE: Duration = Duration::from_secs(60);

/// It does not wait for the disk.
pub(super) async fn hasty_store(database: &TestDatabase) -> Store {
    let store = Store::open_to_serve(database.location(), Default::default()).await.unwrap();
    if let Backend::Sqlite { .. } = store.backend {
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
        let room = StoredRoom::of(&SavedRoom::new(versus(), Terms::default(), Vec::new()));
        let query = sqlx::query("INSERT INTO rooms (code, state, created_at, node) VALUES ($1, $2, 0, $3)");
        let query = query.bind(live.code.as_str()).bind(super::to_json(&room)).bind(store.node_id());
        query.execute(&store.writer).await.unwrap();
        let new = NewMatch::new(Beginning {
            id: live.id.clone(),
            spec: MatchSpec::new(versus(), Terms::default(), &[]),
            deal: versus().deal(random::seed()).unwrap(),
            starts_in: Duration::ZERO,
            replaces: None,
            players: Vec::new(),
        });
        commit(store, [(&live, Step::Begin(Box::new(new)))]).await;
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
        let entries: Vec<LogEntry> = super::from_json(format!("[{}]", log.entries.as_str())).unwrap();
        let ticks: Vec<_> = entries.iter().map(|entry| entry.at).collect();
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
    batch::commit(store, &batch, &[].into()).await.unwrap().fenced.into_iter().map(|(code, _)| code).collect()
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
async fn a_finished_log_is_packed_into_a_quarter_of_its_size_and_reads_the_same() {
    let database = TestDatabase::fresh();
    let store = hasty_store(&database).await;
    let (finished, live, empty) =
        (Live::begin(&store).await, Live::begin(&store).await, Live::begin(&store).await);
    for numbers in [0..100, 100..200, 200..300] {
        store.fold_journal().await.unwrap();
        commit(&store, numbers.flat_map(|number| [finished.chunk(number), live.chunk(number)])).await;
    }
    let bytes = store.log_bytes(&finished.id).await.unwrap();
    let query = sqlx::query("UPDATE matches SET result = '{}' WHERE id <> $1");
    query.bind(live.id.as_str()).execute(&store.writer).await.unwrap();

    assert!(!store.pack_logs().await.unwrap());
    for _ in ["with its last chunks still in the tail", "without them"] {
        assert_eq!(finished.ticks(&store).await, Vec::from_iter(0..300));
        assert_eq!(live.ticks(&store).await, Vec::from_iter(0..300));
        assert_eq!(empty.ticks(&store).await, [0; 0]);
        assert_eq!(store.log_bytes(&finished.id).await.unwrap(), bytes);
        store.fold_journal().await.unwrap();
    }
    let sql =
        "SELECT CAST(SUM(octet_length(entries) + COALESCE(octet_length(packed), 0)) AS BIGINT) FROM journal";
    let stored = count(&store, sql).await as usize - store.log_bytes(&live.id).await.unwrap();
    assert!(stored * 4 < bytes, "{stored} of {bytes}");
}

#[tokio::test]
async fn the_edition_rises_with_a_commit_of_another_process() {
    let database = TestDatabase::fresh();
    let (store, other) =
        (hasty_store(&database).await, Store::open_existing(database.location()).await.unwrap());
    for number in 0..20 {
        let before = store.edition().await.unwrap();
        // Others keep looking meanwhile, so that a look may be under way when the commit lands.
        let (_, after) = tokio::join!(
            futures_util::future::join_all((0..8).map(async |_| for _ in 0..5 {
                store.edition().await.unwrap();
            })),
            async {
                other.new_guest(&format!("Pilot {number}")).await;
                store.edition().await.unwrap()
            }
        );
        assert!(after > before);
    }
    // The tests' PostgreSQL has other writers.
    if store.node().is_none() {
        assert_eq!(store.edition().await.unwrap(), store.edition().await.unwrap());
    }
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
    let epoch = store.claim_room(&lost.code).await.unwrap().unwrap().epoch;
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

async fn change_ticket(store: &Store, player: &PlayerId, change: TicketChange) -> i64 {
    let mut opening = store.opening().await.unwrap();
    let request = opening.change_ticket(player, &change).await.unwrap();
    opening.commit().await.unwrap();
    request
}

#[tokio::test]
async fn only_the_latest_request_withdraws_a_ticket_and_a_ban_takes_it_away() {
    let database = TestDatabase::fresh();
    let store = hasty_store(&database).await;
    let ann = store.new_guest("Ann").await.id;
    let take = || TicketChange::Take { board: versus().to_string(), pairable_for: 10 * MINUTE };
    let requests = [change_ticket(&store, &ann, take()).await, change_ticket(&store, &ann, take()).await];
    for (request, is_pairable) in requests.into_iter().zip([true, false]) {
        change_ticket(&store, &ann, TicketChange::Withdraw { request }).await;
        assert_eq!(store.tickets().await.unwrap()[0].is_pairable, is_pairable);
    }

    store.set_banned(&ann, true).await.unwrap();
    change_ticket(&store, &ann, take()).await;
    assert_eq!(store.tickets().await.unwrap(), []);
}

impl Store {
    /// As the host would.
    pub(crate) async fn set_banned(&self, id: &PlayerId, banned: bool) -> super::Result<()> {
        let deed = if banned { OnPlayer::Ban { bar_days: None } } else { OnPlayer::Unban };
        self.moderate(None, &Order::Player(id.clone(), deed), "").await.map(drop)
    }

    pub(crate) async fn new_guest(&self, name: &str) -> Player {
        self.create_player(&Name::parse(name).unwrap(), false, false, &AddressHash::default())
            .await
            .unwrap()
            .0
    }
}

#[tokio::test]
async fn one_node_at_a_time_renews_a_certificate_and_only_once() {
    let database = TestDatabase::fresh();
    let (store, turn) = (hasty_store(&database).await, std::time::Duration::from_secs(600));
    assert!(store.begin_renewal("a", "", turn).await.unwrap());
    // On SQLite, the only server is this one.
    assert_eq!(store.begin_renewal("a", "", turn).await.unwrap(), store.node().is_none());
    let renewed = super::StoredCertificate { pem: "new".into(), ..Default::default() };
    store.save_certificate("a", &renewed).await.unwrap();
    store.end_renewal("a").await.unwrap();
    assert!(!store.begin_renewal("a", "", turn).await.unwrap());
    assert!(store.begin_renewal("a", &store.certificate("a").await.unwrap().pem, turn).await.unwrap());
}
