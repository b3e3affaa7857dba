//! A class of 24 behind one address plays a tournament, with default limits, while its server is killed.

use std::time::Duration;

use heroboard_shared::api::{Lobby, MatchResult, Matches, Outcome, Phase, Profile, Reason, Room, Tournament};
use heroboard_shared::protocol::{Encoding, ServerMessage};
use heroboard_tests::{Answer, Guest, Heard, Socket, TestApi, TestDatabase, eventually};
use serde_json::Value;
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::cluster::postgres;
use crate::nginx::Nginx;
use crate::program::Served;

const PLAYERS: usize = 24;
const RETRY_AFTER: Duration = Duration::from_millis(200);

pub(crate) struct Class {
    api: TestApi,
    cup: Tournament,
    guests: Vec<Guest>,
    scripts: JoinSet<()>,
}

impl Class {
    pub(crate) async fn start(api: &TestApi) -> Self {
        let mut guests = Vec::new();
        for number in 0..PLAYERS {
            guests.push(api.guest(&format!("Pupil {number}")).await);
        }
        let cup = api.tournament(&guests[0], 3600).await;
        let scripts = guests.iter().map(|guest| play(api.clone(), guest.clone(), cup.clone())).collect();
        Self { api: api.clone(), cup, guests, scripts }
    }

    async fn matches(&self) -> u32 {
        self.api.standings(&self.cup).await.iter().map(|(_, _, played)| played).sum::<u32>() / 2
    }

    /// Returns in the thick of the second round, with the number of results so far.
    pub(crate) async fn warm_up(&self) -> u32 {
        let is_thick = async || {
            let (matches, lobby) = (self.matches().await, self.api.get("/lobby").await.body::<Lobby>());
            (matches >= 12 && lobby.live.len() >= 3 && lobby.online == PLAYERS as u64).then_some(matches)
        };
        eventually("everybody has played, and plays again", is_thick).await
    }

    /// Once play has gone on for a while, it brings the end forward to the middle of some matches.
    async fn finish(&mut self, database: &TestDatabase, matches_before: u32) {
        eventually("they play on", async || (self.matches().await > matches_before + 24).then_some(())).await;
        let sql = "UPDATE tournaments SET ends_at = (SELECT ms FROM clock) + 2000 WHERE id = $1";
        database.connect().await.run_for(sql, self.cup.id.as_str()).await;
        self.cup = self.api.get(&format!("/tournaments/{}", self.cup.id)).await.body();
        while let Some(ended) = self.scripts.join_next().await {
            ended.unwrap();
        }
    }

    /// Each row of the standings must follow from its player's own results.
    pub(crate) async fn audit(mut self, database: &TestDatabase, matches_before_the_kill: u32) {
        self.finish(database, matches_before_the_kill).await;
        let (standings, mut sql) = (self.api.standings(&self.cup).await, database.connect().await);
        let mut winners = Vec::new();
        for Guest { player, .. } in &self.guests {
            let history: Matches =
                self.api.get(&format!("/players/{}/matches?limit=100", player.id)).await.body();
            let (mut outcomes, mut points, mut free_since) = (Vec::new(), 0, 0);
            for MatchResult { match_id, seats, finished_at, reason, .. } in history.matches.iter().rev() {
                let time = async |sql: &mut heroboard_tests::Sql, query| {
                    sql.number_for(query, match_id.as_str()).await
                };
                assert!(
                    time(&mut sql, "SELECT started_at FROM matches WHERE id = $1").await >= free_since,
                    "two at once"
                );
                free_since = time(&mut sql, "SELECT MAX(finished_at) FROM history WHERE match_id = $1").await;
                if *finished_at < self.cup.ends_at && *reason != Reason::Aborted {
                    let outcome = seats.iter().find(|seat| seat.player == *player).unwrap().outcome;
                    let plain = if outcome == Outcome::Won { 2 } else { u32::from(outcome == Outcome::Draw) };
                    points += plain * if outcomes.ends_with(&[Outcome::Won; 2]) { 2 } else { 1 };
                    outcomes.push(outcome);
                }
            }
            assert!(
                standings.contains(&(player.name.clone(), points, outcomes.len() as u32)),
                "{player:?} in {standings:?}"
            );
            let profile: Profile = self.api.get(&format!("/players/{}", player.id)).await.body();
            winners.extend(profile.podiums.iter().any(|podium| podium.rank == 1).then_some(&player.name));
        }
        assert_eq!((standings.len(), winners), (PLAYERS, vec![&standings[0].0]));
        let matches = self.matches().await;

        eprintln!(
            "{matches} matches, {matches_before_the_kill} of them before the kill; the winner is {:?}",
            standings[0]
        );
    }
}

/// None while the server is away. No limit may refuse it.
async fn ask(api: &TestApi, route: &str, guest: &Guest, body: Value) -> Option<Answer> {
    let response = api.api(route, Some(guest), &body).send().await.ok()?;
    let answer = Answer {
        status: response.status().as_u16(),
        headers: response.headers().clone(),
        text: response.text().await.ok()?,
    };
    assert_ne!(answer.status, 429, "{answer:?}");
    (answer.status < 500).then_some(answer)
}

/// Asks the queue for the room after every break of any kind, as the manual tells a program to.
async fn play(api: TestApi, guest: Guest, cup: Tournament) {
    loop {
        match ask(&api, "POST /queue", &guest, TestApi::ticket(&cup)).await {
            Some(answer) if answer.status == 200 => play_in(&answer.body(), &guest).await,
            Some(answer) if answer.status == 409 && answer.error().1 == "tournament_over" => return,
            Some(answer) => assert!(answer.status == 202 || answer.error().1 == "left_queue", "{answer:?}"),
            None => {}
        }
        sleep(RETRY_AFTER).await;
    }
}

/// The one whose id sorts first gives up after a second.
async fn play_in(room: &Room, guest: &Guest) {
    let Some(mut socket) = Socket::try_open(&room.ws_url).await else { return };
    socket.hello(Some(guest), Encoding::Binary).await;
    let mut gives_up =
        room.seats.iter().flat_map(|seat| &seat.player).all(|other| guest.player.id <= other.id);
    loop {
        let (heard, seat) = (socket.next().await, socket.seat.map(|seat| seat.index()));
        let is_unready = seat.is_some_and(|seat| !socket.room.seats[seat].ready);
        match heard {
            Heard::Closed => return,
            Heard::Message(message) if matches!(*message, ServerMessage::Result(_)) => {
                return socket.say("leave").await;
            }
            Heard::Message(_)
                if is_unready && matches!(socket.room.phase, Phase::Waiting | Phase::Paused) =>
            {
                socket.say("ready").await
            }
            _ if socket.is_playing() && socket.position.tick > 60 && std::mem::take(&mut gives_up) => {
                socket.say("resign").await
            }
            _ => {}
        }
    }
}

#[tokio::test]
async fn a_tournament_has_one_winner_through_a_kill() {
    let database = TestDatabase::fresh();
    let mut server = Served::with_default_limits(&database, |command| command);
    let mut class = Class::start(&server).await;
    let matches = class.warm_up().await;
    server.kill();
    server.start_again();
    // The scripts try again by themselves, but the audit must not be handed a connection to the dead process.
    class.api = server.clone();

    class.audit(&database, matches).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and nginx"]
async fn a_tournament_has_one_winner_across_two_nodes_of_which_one_is_killed() {
    let postgres = postgres();
    let database = TestDatabase::within(&postgres);
    let mut nodes = ["/node/1", "/node/2"].map(|path| {
        Served::with_default_limits(&database, |node| {
            node.args(["--trusted-proxy", "127.0.0.1", "--node-url", path])
        })
    });
    let nginx = Nginx::before(&nodes).await;
    let class = Class::start(&nginx).await;
    for node in &nodes {
        let has_had_one = async || (node.metric("heroboard_matches_total").await > 0.0).then_some(());
        eventually("each node has had a match", has_had_one).await;
    }
    let matches = class.warm_up().await;
    nodes[0].kill();
    nodes[0].start_again();
    class.audit(&database, matches).await;
}
