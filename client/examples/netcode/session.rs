//! Plays one match between a room and its clients, through simulated networks.

use std::time::Duration;

use crate::room::{LiveRoom, Room, SimulatedRoom};
use heroboard_engine::{Deal, Playback, Rng, Setup, Viewer};
use heroboard_shared::Seat;
use heroboard_shared::api::LogEntry;
use heroboard_shared::protocol::{Encoding, ServerMessage};
use heroboard_shared::shooter::{Flight, TICKS_PER_SECOND};
use heroboard_shared::wire::Frame;
use tokio::time::{Instant, sleep_until};

use crate::hands::{Hands, Style};
use crate::network::{Network, Wire};
use crate::player::{Player, Record};

/// Screens never run at exactly the server's rate, so frames fall on every part of a tick.
const FRAMES_PER_SECOND: [f64; 2] = [59.9, 60.2];

#[derive(Debug, Clone)]
pub(crate) struct Session {
    pub(crate) setup: Setup,
    pub(crate) network: Network,
    pub(crate) style: Style,
    /// The match is cut off after this long.
    pub(crate) seconds: f64,
    /// A real server to play on, in real time. With none, the clock is simulated, and no busy machine can disturb it.
    pub(crate) server_url: Option<String>,
}

/// What the clients saw, and what really happened.
pub(crate) struct Played<V> {
    /// By seat.
    pub(crate) records: Vec<Record<V>>,
    pub(crate) log: Vec<LogEntry>,
    /// The view after each tick, from 0, as the match's replay gives it.
    pub(crate) truth: Vec<V>,
    /// When the server's clock stood at tick 0.
    pub(crate) started_at: f64,
}

struct Client<V: Flight> {
    player: Player<V>,
    up: Wire<Frame>,
    down: Wire<Frame>,
    next_frame: f64,
}

impl Session {
    pub(crate) fn play<V: Flight>(&self, seed: u64) -> Played<V> {
        let simulated = self.server_url.is_none();
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().start_paused(simulated).build();
        runtime.expect("a runtime can be built").block_on(async {
            match self.server_url.clone() {
                Some(url) => self.fly(LiveRoom::open(url, &self.setup).await, seed).await,
                None => {
                    let deal = self.setup.deal(seed.into()).expect("a standard match can be dealt");
                    self.fly(SimulatedRoom::open(deal), seed).await
                }
            }
        })
    }

    async fn fly<V: Flight>(&self, mut room: impl Room, seed: u64) -> Played<V> {
        let mut rng = Rng::seeded(seed);
        let client = |seat| Client {
            player: Player::new(seat, Hands::new(self.style, &self.setup, seat, seed, rng.fork())),
            up: Wire::new(self.network, rng.fork()),
            down: Wire::new(self.network, rng.fork()),
            next_frame: 0.0,
        };
        let mut clients: Vec<Client<V>> = Seat::all(self.setup.seats()).map(client).collect();
        let (start, mut now, mut started_at) = (Instant::now(), 0.0, f64::INFINITY);
        while now < self.seconds {
            let due = clients.iter().flat_map(|client| [Some(client.next_frame), client.up.next_arrival()]);
            let due = due.flatten().fold(f64::INFINITY, f64::min);
            let from_room = tokio::select! {
                biased;
                message = room.receive() => if message.is_some() { message } else { break },
                // Rounded up, since the simulated clock moves in whole milliseconds.
                () = sleep_until(start + Duration::from_millis((due * 1000.0) as u64 + 1)) => None,
            };
            now = start.elapsed().as_secs_f64();
            if let Some((seat, frame)) = from_room {
                started_at = started_at.min(start_by_pong(&frame, now).unwrap_or(f64::INFINITY));
                clients[seat.index()].down.send(now, frame);
            }
            for (seat, client) in Seat::all(clients.len()).zip(&mut clients) {
                if now >= client.next_frame {
                    client.next_frame += 1.0 / FRAMES_PER_SECOND[seat.index()];
                    while let Some((arrival, frame)) = client.down.receive(now) {
                        client.player.receive(frame, arrival);
                    }
                    client.player.frame(now).into_iter().for_each(|frame| client.up.send(now, frame));
                }
                while let Some((_, frame)) = client.up.receive(now) {
                    room.send(seat, frame).await;
                }
            }
        }
        let (deal, log) = room.close().await;
        // The last second's inputs may not have arrived, so the log has nothing to say of it.
        let ticks = (now - started_at - 1.0) * f64::from(TICKS_PER_SECOND);
        let truth = replay(&deal, log.clone(), ticks as u32);
        Played {
            records: clients.into_iter().map(|client| client.player.record).collect(),
            log,
            truth,
            started_at,
        }
    }
}

/// A pong that leaves the room at `now` tells by when its ticks had begun.
fn start_by_pong(frame: &Frame, now: f64) -> Option<f64> {
    let Frame::Text(text) = frame else { return None };
    let Ok(ServerMessage::Pong(pong)) = serde_json::from_str(text) else { return None };
    (pong.tick > 0.0).then(|| now - pong.tick / f64::from(TICKS_PER_SECOND))
}

fn replay<V: Flight>(deal: &Deal, log: Vec<LogEntry>, ticks: u32) -> Vec<V> {
    let mut playback = Playback::new(deal, log).expect("the deal has been played");
    let mut view = V::default();
    let first = playback.game().snapshot(Viewer::Spectator, Encoding::Binary);
    view.apply_diff(&mut first.as_slice()).expect("a match's snapshot can be read");
    let mut views = vec![view.clone()];
    for tick in 1..=ticks {
        playback.play_to(tick).expect("a room's log replays");
        let game = playback.game();
        if game.now() < tick {
            break;
        }
        game.publish();
        view.apply_diff(&mut game.diff(Viewer::Spectator, Encoding::Binary))
            .expect("a match's diff can be read");
        views.push(view.clone());
    }
    views
}
