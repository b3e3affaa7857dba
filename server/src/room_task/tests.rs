//! What no route asks for.

use heroboard_engine::Setup;
use heroboard_shared::api::{ErrorCode, Mode};
use heroboard_tests::{TestServer, choice};

use super::dealing;
use crate::Limits;
use crate::policy::DealFrom;
use crate::services::Services;
use crate::store::Store;

#[tokio::test]
async fn a_finished_match_can_be_dealt_again_and_a_live_one_cannot() {
    let server = TestServer::start();
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("link", "solo")).await;
    let (id, store) =
        (ann.room.match_id.clone().unwrap(), Store::open_existing(server.database.location()).await);
    let services = Services::open(store.unwrap(), Limits::default()).await.unwrap();
    let again = async || {
        let setup = Setup::new("link", Mode::Solo, None).unwrap();
        dealing::deal(&services, setup, DealFrom::Match(id.clone()), None).await.map(|(deal, _)| deal)
    };
    assert_eq!(again().await.unwrap_err().code, ErrorCode::ReplayExpired);

    ann.say("resign").await;
    let (replay, deal) = (server.verified_replay(&ann.expect_result().await).await, again().await.unwrap());
    assert_eq!((deal.seed.to_string(), deal.cards), (replay.seed, replay.deal));
}
