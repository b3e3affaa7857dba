//! The hero board over HTTP.

use heroboard_shared::api::{Boards, Matches, Order, Records, Unit};
use heroboard_tests::{Answer, TestApi, TestServer};
use serde_json::{Value, json};

const BOARD: &str = "/boards/grid-strike.solo.normal/records";

async fn names(server: &TestApi, query: &str) -> (Vec<String>, Records) {
    let page: Records = server.get(&format!("{BOARD}?{query}")).await.body();
    (page.records.iter().map(|record| format!("{} {}", record.rank, record.players[0].name)).collect(), page)
}

#[tokio::test]
async fn every_game_mode_and_level_has_a_board() {
    let server = TestServer::start();
    let games = server.get("/games").await.json();
    let ids: Vec<_> = games["games"].as_array().unwrap().iter().map(|game| &game["id"]).collect();
    assert_eq!(ids[..5], ["grid-strike", "sky-raid", "mines", "link", "rabbit"]);
    assert_eq!(
        games["games"][1]["modes"][1],
        json!({ "id": "coop", "seats": 2, "levels": ["arcade", "classic"] })
    );

    let Boards { boards, .. } = server.get("/boards").await.body();
    for (id, order, unit, periods) in [
        ("sky-raid.coop.classic", Order::Desc, Unit::Points, 4),
        ("mines.solo.expert-noguess", Order::Asc, Unit::Ms, 4),
        ("rabbit.solo.hard", Order::Asc, Unit::Moves, 4),
        ("link.versus.gravity", Order::Desc, Unit::Rating, 1),
    ] {
        let board = boards.iter().find(|board| board.id == id).unwrap();
        assert_eq!((board.order, board.unit, board.periods.len()), (order, unit, periods));
    }
    for board in boards {
        assert_eq!(server.get(&format!("/boards/{}/records", board.id)).await.json()["records"], json!([]));
    }
}

#[tokio::test]
async fn pages_go_both_ways_and_around_a_player() {
    let server = TestServer::start();
    let mut guests = Vec::new();
    for name in ["A", "B", "C", "D", "E"] {
        guests.push(server.guest(name).await);
        server.resigned_run(guests.last().unwrap()).await;
    }
    let again = server.resigned_run(&guests[1]).await;
    assert_eq!((again.seats[0].records[0].rank, again.seats[0].records[0].personal_best), (2, false));

    let (listed, top) = names(&server, "limit=2").await;
    assert_eq!((listed, top.total, top.prev_cursor), (vec!["1 A".into(), "2 B".into()], 5, None));
    let (listed, middle) = names(&server, &format!("limit=2&cursor={}", top.next_cursor.unwrap())).await;
    assert_eq!(listed, ["3 C", "4 D"]);
    assert_eq!(
        names(&server, &format!("limit=2&cursor={}", middle.prev_cursor.unwrap())).await.0,
        ["1 A", "2 B"]
    );
    assert_eq!(
        names(&server, &format!("limit=3&around={}", guests[3].player.id)).await.0,
        ["3 C", "4 D", "5 E"]
    );
    server
        .get(&format!("{BOARD}?around={}", server.guest("F").await.player.id))
        .await
        .expect_error(404, "no_record");
}

#[tokio::test]
async fn a_period_can_be_asked_for_by_name() {
    let server = TestServer::start();
    let result = server.resigned_run(&server.guest("Ann").await).await;
    let (day, month) = (&result.finished_at[..10], &result.finished_at[..7]);
    for period in [day, month] {
        let (listed, page) = names(&server, &format!("period={period}")).await;
        assert_eq!((listed, page.period.as_str()), (vec!["1 Ann".into()], period));
        assert!(page.resets_at.unwrap() > result.finished_at);
    }
    let (_, this_week) = names(&server, "period=week").await;
    assert_eq!(names(&server, &format!("period={}", this_week.period)).await.1, this_week);
    assert_eq!(names(&server, "period=2020-W53").await.1.resets_at.unwrap(), "2021-01-04T00:00:00Z");
    assert_eq!(names(&server, "").await.1.resets_at, None);
}

#[tokio::test]
async fn a_bad_query_is_told_what_is_wrong() {
    let server = TestServer::start();
    for (query, code, cause) in [
        ("limit=0", "bad_query", "1 to 100"),
        ("limit=101", "bad_query", "1 to 100"),
        ("limit=ten", "bad_query", "limit"),
        ("players=cats", "bad_query", "humans"),
        ("format=xml", "bad_query", "csv"),
        ("period=2027-02-30", "bad_period", "2027-W04"),
        ("cursor=41", "bad_cursor", "cursor"),
        ("rules_version=99", "unknown_rules_version", "99"),
    ] {
        assert!(
            server.get(&format!("{BOARD}?{query}")).await.expect_error(400, code).contains(cause),
            "{query}"
        );
    }
    server.get("/boards/chess.solo.normal/records").await.expect_error(404, "board_not_found");
}

#[tokio::test]
async fn an_etag_holds_until_the_page_changes() {
    let server = TestServer::start();
    let ann = server.guest("Ann").await;
    server.resigned_run(&ann).await;
    let etag = server.get(BOARD).await.header("etag").to_owned();
    let ask_again = async || {
        Answer::to(server.api(&format!("GET {BOARD}"), None, &Value::Null).header("if-none-match", &etag))
            .await
    };
    let unchanged = ask_again().await;
    assert_eq!(
        (unchanged.status, unchanged.text.as_str(), unchanged.header("etag")),
        (304, "", etag.as_str())
    );
    server.call(&ann, "PATCH /me", json!({ "name": "Anna" })).await.json();
    assert_eq!(ask_again().await.status, 200);
}

#[tokio::test]
async fn a_top_page_that_many_are_reading_has_each_result_as_soon_as_it_is_told() {
    let server = TestServer::start();
    let crowd = futures_util::future::join_all((0..4).map(async |_| {
        loop {
            server.get(BOARD).await.json();
        }
    }));
    let play = async {
        for told in 1..=5 {
            server.resigned_run(&server.guest(&format!("Pilot {told}")).await).await;
            assert_eq!(server.get(BOARD).await.json()["total"], told);
            assert_eq!(
                server.get(&format!("{BOARD}?limit=1")).await.json()["records"].as_array().unwrap().len(),
                1
            );
            assert_eq!(server.get(&format!("{BOARD}?players=bots")).await.json()["total"], 0);
        }
    };
    tokio::select! {
        () = play => {}
        _ = crowd => unreachable!(),
    }
}

#[tokio::test]
async fn no_name_becomes_a_formula_in_csv() {
    let server = TestServer::start();
    let names = [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-2", "'-2"),
        ("＋3", "'＋3"),
        ("a;=4", "a;'=4"),
        ("Lee, \"Ann\"", "\"Lee, \"\"Ann\"\"\""),
        ("飞机", "飞机"),
    ];
    for (name, _) in names {
        server.resigned_run(&server.guest(name).await).await;
    }
    let csv = server.get(&format!("{BOARD}?format=csv")).await;
    assert_eq!(csv.header("content-type"), "text/csv; charset=utf-8");
    let lines: Vec<_> = csv.text.lines().collect();
    assert_eq!((lines[0], lines.len()), ("rank,players,score,subscore,achieved_at,match_id", 8));
    for (rank, (_, cell)) in (1..).zip(names) {
        assert!(lines[rank].starts_with(&format!("{rank},{cell},0,0,20")), "{}", lines[rank]);
    }
}

#[tokio::test]
async fn history_is_newest_first_a_page_at_a_time() {
    let server = TestServer::start();
    let ann = server.guest("Ann").await;
    let mut played = Vec::new();
    for _ in 0..3 {
        played.insert(0, server.resigned_run(&ann).await);
    }
    let path = format!("/players/{}/matches?limit=2", ann.player.id);
    let first: Matches = server.get(&path).await.body();
    let second: Matches = server.get(&format!("{path}&cursor={}", first.next_cursor.unwrap())).await.body();
    assert_eq!(([first.matches, second.matches].concat(), second.next_cursor), (played, None));
}
