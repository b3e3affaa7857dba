//! What no client can bring about.

use std::sync::Arc;

use heroboard_engine::Setup;
use heroboard_shared::api::{Reason, Strength};
use heroboard_tests::{TestDatabase, eventually};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::{Occupant, Plan, Room};
use crate::services::Services;
use crate::store::Store;
use crate::{Limits, random};

#[tokio::test]
async fn a_panic_ends_that_match_as_aborted() {
    let database = TestDatabase::sqlite();
    let store = Store::open_to_serve(database.location(), None).await.unwrap();
    let services = Arc::new(Services::new(store, Limits::default()));
    let writer = services.clone();
    tokio::spawn(async move {
        writer.journal.write(&writer.store, &writer.telemetry, CancellationToken::new()).await
    });

    for setup in Setup::all() {
        let occupants = [Strength::Easy, Strength::Hard].map(Occupant::Bot)[..setup.seats()].to_vec();
        let plan = Plan { setup, occupants, owner: None, public: false, from_queue: false };
        let mut room = Room::new(services.clone(), random::room_code(), plan);
        room.deal(None).await.unwrap();
        let id = room.play.as_ref().unwrap().id.clone();
        room.step(&watch::channel(room.status()).0, |_| {
            std::panic::resume_unwind(Box::new("a bug in a game"))
        });

        let result = eventually("it is stored", async || services.store.result(&id).await.unwrap()).await;
        assert_eq!((result.reason, result.ranked), (Reason::Aborted, false));
    }
}
