//! Carrying a player to another device by a code.

use futures_util::future::join_all;
use heroboard_shared::api::{Session, Transfer};
use heroboard_tests::{Answer, Guest, TestServer};
use serde_json::{Value, json};

async fn offer(server: &TestServer, guest: &Guest) -> Transfer {
    server.call(guest, "POST /me/transfer", Value::Null).await.body()
}

async fn claim(server: &TestServer, code: &str) -> Answer {
    server.post("/login/transfer", json!({ "code": code })).await
}

#[tokio::test]
async fn a_code_outlasts_a_crash_is_read_however_it_was_typed_and_leaves_both_devices_signed_in() {
    let mut server = TestServer::start();
    let ann = server.guest("Ann").await;
    let Transfer { code, url, .. } = offer(&server, &ann).await;
    assert_eq!(url, format!("{}/transfer/{code}", server.url()));
    server.crash();
    server.restart();
    let typed = format!(" {}\r\n", code.to_lowercase().replacen('-', " ", 1).replace('-', "－"));
    let Session { player, token, .. } = claim(&server, &typed).await.body();
    for device in [&Guest { player, token }, &ann] {
        assert_eq!(server.me(device).await.player, ann.player);
    }
}

#[tokio::test]
async fn of_many_who_claim_a_code_at_once_one_gets_in() {
    let server = TestServer::start();
    let code = offer(&server, &server.guest("Ann").await).await.code;
    let answers = join_all((0..6).map(|_| claim(&server, &code))).await;
    let mut statuses = Vec::from_iter(answers.iter().map(|answer| answer.status));
    statuses.sort();
    assert_eq!(statuses, [200, 404, 404, 404, 404, 404]);
}

#[tokio::test]
async fn a_code_is_no_token_and_ends_with_the_next_code_its_time_or_its_token() {
    let server = TestServer::start();
    let ann = server.guest("Ann").await;
    let (replaced, expired) = (offer(&server, &ann).await.code, offer(&server, &ann).await.code);
    claim(&server, &replaced).await.expect_error(404, "transfer_not_found");
    let as_token = Guest { player: ann.player.clone(), token: expired.replace('-', "") };
    server.call(&as_token, "GET /me", Value::Null).await.expect_error(401, "unauthorized");

    let mut sql = server.database.connect().await;
    sql.run("UPDATE tokens SET transfer_until = transfer_until - 600000").await;
    claim(&server, &expired).await.expect_error(404, "transfer_not_found");

    let signed_out = offer(&server, &ann).await.code;
    assert_eq!(server.call(&ann, "POST /logout", Value::Null).await.status, 204);
    for code in [signed_out.as_str(), "", "飞机"] {
        claim(&server, code).await.expect_error(404, "transfer_not_found");
    }
}

#[tokio::test]
async fn a_banned_player_is_not_let_in() {
    let server = TestServer::start();
    let (ann, mo) = (server.guest("Ann").await, server.moderator("Mo").await);
    let code = offer(&server, &ann).await.code;
    let ban = format!("POST /admin/players/{}/ban", ann.player.id);
    assert!(server.call(&mo, &ban, json!({})).await.status < 300);
    claim(&server, &code).await.expect_error(403, "banned");
}
