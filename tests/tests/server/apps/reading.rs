//! An app's board among friends, in events, and on another site.

use heroboard_shared::api::{RecordEvent, Records};
use heroboard_tests::TestServer;
use serde_json::json;

#[tokio::test]
async fn a_page_of_friends_has_their_own_ranks_and_its_own_cursors() {
    let server = TestServer::start();
    let snake = server.app("snake").await;
    snake.board("time", "low", "best").await;
    for number in 1..=9 {
        snake.score("time", &format!("P{number}"), number).await;
    }
    let page = async |query: &str| {
        let path = format!("/boards/app.snake.time/records?only=p8, p2,stranger,p5,p2,p9,&limit=2&{query}");
        let page: Records = server.get(&path).await.body();
        assert_eq!(page.total, 4);
        (Vec::from_iter(page.records.iter().map(|it| it.rank)), page.prev_cursor, page.next_cursor)
    };
    let (first, None, Some(next)) = page("").await else { panic!() };
    let (second, Some(back), None) = page(&format!("cursor={next}")).await else { panic!() };
    assert_eq!(
        [first, second, page(&format!("cursor={back}")).await.0, page("around=p8").await.0],
        [[2, 5], [8, 9], [2, 5], [5, 8]]
    );
    assert_eq!(server.scores("app.snake.time", "?only=").await, []);
    server.get("/boards/app.snake.time/records?only=p1&around=p2").await.expect_error(404, "no_record");
    server
        .get(&format!("/boards/app.snake.time/records?only={}", "a,".repeat(101)))
        .await
        .expect_error(400, "bad_query");

    let (ann, bo) = (server.guest("Ann").await, server.guest("Bo").await);
    server.rated_win(&ann, &bo).await;
    let page: Records =
        server.get(&format!("/boards/grid-strike.versus.normal/records?only={}", bo.player.id)).await.body();
    assert_eq!(Vec::from_iter(page.records.iter().map(|it| (it.rank, it.losses))), [(2, Some(1))]);
}

#[tokio::test]
async fn a_better_record_is_an_event_as_it_was_then_unless_it_has_been_removed() {
    let server = TestServer::start();
    let (snake, ann) = (server.app("snake").await, server.guest("Ann").await);
    let board = snake.board("high", "high", "best").await;
    let mut live = server.events("?topics=records", None, None).await;
    let first = snake.score("high", "Bo", 5).await;
    snake.score("high", "Bo", 4).await;
    let second = snake.score("high", "Bo", 6).await;
    server.run_past(&ann, 0).await;
    server.resigned_run(&ann).await;
    let ours: Records = server.get("/boards/grid-strike.solo.normal/records").await.body();
    let expected = [(&board, first), (&board, second), (&ours.board, ours.records[0].clone())];
    let mut late = server.events("?topics=records", None, Some("0")).await;
    for (board, record) in &expected {
        for stream in [&mut live, &mut late] {
            let event: RecordEvent = stream.expect("record").await;
            assert_eq!((&event.board, &event.record), (*board, record));
        }
    }
    snake.call("DELETE /players/bo").await;
    let mut all = server.events("", None, Some("0")).await;
    assert_eq!(all.next().await.unwrap().0, "result");
    assert_eq!(all.expect::<RecordEvent>("record").await.board, ours.board);
}

#[tokio::test]
async fn an_embed_has_the_top_ten_as_text_in_the_readers_language() {
    let server = TestServer::start();
    let snake = server.app("snake").await;
    snake
        .put_board("lap", json!({ "order": "low", "keep": "best", "unit": "ms", "title": "<i>Lap" }))
        .await
        .json();
    for number in 0..11 {
        snake.score("lap", &format!("<b>{number}"), number * 1000 - 1500).await;
    }
    let page = server.page("/embed/app.snake.lap/").await;
    assert!(page.header("content-security-policy").starts_with("default-src 'none'"));
    for (text, is_there) in [
        ("&lt;b&gt;9", true),
        ("&lt;b&gt;10", false),
        ("<b>", false),
        ("<i>", false),
        ("-1.50 s", true),
        ("not verified", true),
    ] {
        assert_eq!(page.text.contains(text), is_there, "{text} in {}", page.text);
    }
    let ours = server.page("/embed/mines.solo.expert?lang=zh&period=week").await.text;
    assert!(ours.contains("扫雷") && ours.contains("-W") && !ours.contains("未经验证"), "{ours}");
    assert!(server.page("/boards/app.snake.lap").await.text.contains("Hero board: snake · &lt;i&gt;Lap"));
    let missing = server.page("/embed/%3Cb%3E").await;
    assert!(missing.status == 404 && missing.text.contains("cannot be shown"), "{missing:?}");
}
