//! PostgreSQL as providers hand it out: with their URLs, behind a pooler, and failing over.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};

use futures_util::future::join_all;
use heroboard_tests::{Daemon, Postgres, TestDatabase, choice, eventually};
use serde_json::json;
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;

use crate::cluster::postgres;
use crate::program::{Served, run};

fn through(database: &TestDatabase, postgres: &Postgres, port: u16) -> String {
    database.location().replace(&format!(":{}/", postgres.port()), &format!(":{port}/"))
}

fn serve(database: &TestDatabase, url: &str) -> Served {
    Served::with(database, |command| command.env("HEROBOARD_DATABASE", url))
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_providers_url_works_and_so_does_a_password_beside_it() {
    let postgres = postgres();
    let database = TestDatabase::within(&postgres);
    let url = database.location().replace(&format!(":{}@", Postgres::PASSWORD), "@")
        + "?connect_timeout=10&application_name=arcade&channel_binding=require";
    let server = Served::with(&database, |command| {
        command.env("HEROBOARD_DATABASE", url).env("PGPASSWORD", Postgres::PASSWORD)
    });
    server.resigned_run(&server.guest("英雄").await).await;
    server.expect_in_log("channel_binding is not supported").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_new_database_that_cannot_hold_every_name_is_refused() {
    let postgres = postgres();
    let database = TestDatabase::within(&postgres);
    database.connect().await.run("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0").await;
    let (server, _) = database.location().rsplit_once('/').unwrap();
    run(&format!("{server}/latin"), &[]).failed(1, "its encoding is LATIN1");
}

#[tokio::test]
#[ignore = "needs PostgreSQL and PgBouncer"]
async fn a_pgbouncer_with_its_default_settings_takes_us() {
    let (postgres, port) = (postgres(), Daemon::free_port());
    let database = TestDatabase::within(&postgres);
    let settings = format!(
        "[databases]\n* = host=127.0.0.1 port={}\n\
         [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_file = users\n",
        postgres.port()
    );
    fs::write(postgres.folder().join("pooler.ini"), settings).unwrap();
    fs::write(postgres.folder().join("users"), format!(r#""heroboard" "{}""#, Postgres::PASSWORD)).unwrap();
    let pooler = Daemon::command(Daemon::find("pgbouncer", ["/usr/sbin".into()]), "TERM");
    let _pooler = Daemon::start(postgres.adopt(pooler).args(["--quiet", "pooler.ini"]));
    eventually("it listens", async || TcpStream::connect(("127.0.0.1", port)).await.ok()).await;

    let server = serve(&database, &through(&database, &postgres, port));
    server.verified_replay(&server.resigned_run(&server.guest("Ann").await).await).await;
}

/// Passes connections on to `port`. Those that are open at `failover` stay open, and carry nothing more.
async fn relay(listener: TcpListener, port: u16, failover: CancellationToken) {
    while let Ok((mut near, _)) = listener.accept().await {
        let silenced = if failover.is_cancelled() { CancellationToken::new() } else { failover.clone() };
        tokio::spawn(async move {
            let mut far = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
            let _ = (near.set_nodelay(true), far.set_nodelay(true));
            if silenced
                .run_until_cancelled(tokio::io::copy_bidirectional(&mut near, &mut far))
                .await
                .is_none()
            {
                drop(far);
                std::future::pending::<()>().await;
            }
        });
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL"]
async fn a_busy_node_serves_again_after_its_connections_have_gone_silent() {
    let (postgres, failover) = (postgres(), CancellationToken::new());
    let (database, listener) =
        (TestDatabase::within(&postgres), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let url = through(&database, &postgres, listener.local_addr().unwrap().port());
    tokio::spawn(relay(listener, postgres.port(), failover.clone()));
    let server = serve(&database, &url);
    let mut ann = server.start_alone(&server.guest("Ann").await, choice("mines", "solo")).await;

    // More than it has connections, so that every one is in use. None of them gives up on a request.
    let is_over = AtomicBool::new(false);
    let busy = join_all((0..30).map(async |_| {
        while !is_over.load(Ordering::Relaxed) {
            server.post("/players", json!({})).await;
            server.get("/boards/mines.solo.expert/records").await;
        }
    }));
    let story = async {
        let (mut sql, players) = (database.connect().await, "SELECT COUNT(*) FROM players");
        eventually("it is busy", async || (sql.number(players).await > 100).then_some(())).await;
        failover.cancel();
        ann.say("resign").await;
        let result = ann.expect_result().await;
        is_over.store(true, Ordering::Relaxed);
        result
    };
    let (_, result) = tokio::join!(busy, story);
    server.expect_readiness(200).await;
    server.verified_replay(&result).await;
}
