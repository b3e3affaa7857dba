//! Opens the rooms, runs a task for each socket, and measures over a window.

use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context as _, Result};
use futures_util::{SinkExt as _, StreamExt as _, stream};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::{Report, Tally};

const OPENED_AT_ONCE: usize = 16;
/// For a room to open, and for all to start playing.
const PATIENCE: Duration = Duration::from_secs(15);
/// Rooms start one after another, as real ones do, within this time or at this pace.
const START_WITHIN: Duration = Duration::from_secs(1);
const START_EVERY: Duration = Duration::from_millis(1);
/// Time in play is counted at least this often, however silent the server.
const LONGEST_SLEEP: Duration = Duration::from_millis(500);
const LOOK_EVERY: Duration = Duration::from_millis(100);
const LEAVE_WITHIN: Duration = Duration::from_secs(2);
const READ_BUFFER_BYTES: usize = 1024;

pub type ClientSocket = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub async fn connect(url: &str) -> Result<ClientSocket> {
    let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES).write_buffer_size(0);
    let connected = connect_async_with_config(url, Some(config), true).await;
    Ok(connected.with_context(|| format!("cannot connect to {url}"))?.0)
}

/// A server to put under load.
pub trait LoadTarget {
    type Client: SwarmClient;

    /// Opens a room, and connects all who are to be in it.
    fn open_room(&self, number: u32) -> impl Future<Output = Result<Vec<(ClientSocket, Self::Client)>>>;
}

/// What speaks a server's protocol on one socket.
pub trait SwarmClient: Send + 'static {
    fn hear(&mut self, message: Message, turn: &mut ClientTurn<'_>);

    /// First called when its room is to start, and then by the time that it returns.
    fn act(&mut self, turn: &mut ClientTurn<'_>) -> Option<Instant>;

    fn is_playing(&self) -> bool;

    fn farewell(&self) -> Option<Message> {
        None
    }
}

/// One turn of a [`SwarmClient`].
pub struct ClientTurn<'a> {
    pub now: Instant,
    pub tally: &'a mut Tally,
    pub outgoing: &'a mut Vec<Message>,
}

#[derive(Clone, Copy, PartialEq)]
enum Instruction {
    Wait,
    StartFrom(Instant),
    Leave,
}

/// Its sockets close when it is dropped.
pub struct Swarm {
    rooms: u32,
    clients: u32,
    tally: Arc<Mutex<Tally>>,
    order: watch::Sender<Instruction>,
    tasks: JoinSet<()>,
}

fn lock(tally: &Mutex<Tally>) -> MutexGuard<'_, Tally> {
    tally.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It is drawn only on a terminal.
fn progress(what: &'static str, steps: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg:14} {wide_bar} {pos}/{len}").expect("the template is valid");
    ProgressBar::new(steps).with_style(style).with_message(what).with_finish(ProgressFinish::AndClear)
}

impl Swarm {
    /// Opens the rooms, and returns once they play. Any that do not in time are counted as errors.
    pub async fn start(target: &impl LoadTarget, rooms: u32) -> Result<Self> {
        let (order, _) = watch::channel(Instruction::Wait);
        let mut swarm = Self { rooms, clients: 0, tally: Arc::default(), order, tasks: JoinSet::new() };
        let gap = START_EVERY.max(START_WITHIN / rooms.max(1));
        let open = async |number| {
            let opened =
                timeout(PATIENCE, target.open_room(number)).await.context("the server does not answer");
            let room =
                opened.flatten().with_context(|| format!("cannot open room {} of {rooms}", number + 1));
            (gap * number, room)
        };
        let mut opening = stream::iter(0..rooms).map(open).buffer_unordered(OPENED_AT_ONCE);
        let bar = progress("opening rooms", rooms.into());
        while let Some((delay, room)) = opening.next().await {
            for (socket, client) in room? {
                swarm.clients += 1;
                swarm.tasks.spawn(run(socket, client, delay, swarm.order.subscribe(), swarm.tally.clone()));
            }
            bar.inc(1);
        }
        drop(bar);
        // By then every task has seen the order.
        let first = Instant::now() + LONGEST_SLEEP;
        swarm.order.send_replace(Instruction::StartFrom(first));
        swarm.wait_for_play(first + gap * rooms + PATIENCE).await;
        Ok(swarm)
    }

    async fn wait_for_play(&self, deadline: Instant) {
        let bar = progress("starting", self.clients.into());
        while bar.position() < self.clients.into() && Instant::now() < deadline {
            sleep(LOOK_EVERY).await;
            bar.set_position(lock(&self.tally).started.into());
        }
        for _ in bar.position()..self.clients.into() {
            lock(&self.tally).count_error("never_started");
        }
    }

    /// What the clients see in the coming seconds, with every error since the start.
    pub async fn measure(&self, seconds: u32) -> Report {
        lock(&self.tally).restart();
        let (began, bar) = (Instant::now(), progress("seconds", seconds.into()));
        for second in 1..=seconds {
            sleep_until(began + Duration::from_secs(second.into())).await;
            bar.inc(1);
        }
        lock(&self.tally).report(self.rooms, self.clients, began.elapsed())
    }

    /// Gives up the seats, so that no match is left waiting for its players.
    pub async fn leave(self) {
        self.order.send_replace(Instruction::Leave);
        let _ = timeout(LEAVE_WITHIN, self.tasks.join_all()).await;
    }
}

async fn run(
    mut socket: ClientSocket,
    mut client: impl SwarmClient,
    delay: Duration,
    orders: watch::Receiver<Instruction>,
    tally: Arc<Mutex<Tally>>,
) {
    if drive(&mut socket, &mut client, delay, orders, &tally).await.is_err() {
        return lock(&tally).count_error("disconnected");
    }
    if let Some(farewell) = client.farewell()
        && socket.send(farewell).await.is_ok()
    {
        while let Some(Ok(_)) = socket.next().await {}
    }
}

/// Until the order to leave. Orders are read only when the alarm rings, which keeps a frame cheap.
async fn drive(
    socket: &mut ClientSocket,
    client: &mut impl SwarmClient,
    delay: Duration,
    orders: watch::Receiver<Instruction>,
    tally: &Mutex<Tally>,
) -> Result<(), Error> {
    let (mut outgoing, mut counted_until, mut has_started) = (Vec::new(), Instant::now(), false);
    let mut alarm = pin!(sleep_until(counted_until));
    loop {
        let heard = tokio::select! {
            biased;
            message = socket.next() => Some(message.ok_or(Error::ConnectionClosed)??),
            () = &mut alarm => None,
        };
        {
            let (now, mut tally) = (Instant::now(), lock(tally));
            let since = std::mem::replace(&mut counted_until, now);
            if client.is_playing() {
                tally.in_play += now - since;
            }
            let mut turn = ClientTurn { now, tally: &mut tally, outgoing: &mut outgoing };
            match heard {
                Some(message @ (Message::Text(_) | Message::Binary(_))) => {
                    turn.tally.received_bytes += message.len() as u64;
                    client.hear(message, &mut turn);
                }
                Some(_) => {}
                None => {
                    let next = match *orders.borrow() {
                        Instruction::Wait => None,
                        Instruction::StartFrom(first) if now < first + delay => Some(first + delay),
                        Instruction::StartFrom(_) => client.act(&mut turn),
                        Instruction::Leave => return Ok(()),
                    };
                    alarm.as_mut().reset(next.into_iter().fold(now + LONGEST_SLEEP, Instant::min));
                }
            }
            tally.sent_bytes += outgoing.iter().map(|message| message.len() as u64).sum::<u64>();
            if !has_started && client.is_playing() {
                has_started = true;
                tally.started += 1;
            }
        }
        for message in outgoing.drain(..) {
            socket.send(message).await?;
        }
    }
}
