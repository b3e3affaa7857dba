//! The client's own network code behind a simulated network, with a record of all that it sent and would have drawn.

use std::rc::Rc;

use heroboard_client::flight::net::{Predictor, Scene, Situation};
use heroboard_client::game::{Incoming, Pong};
use heroboard_client::outbox::Outbox;
use heroboard_shared::api::Phase;
use heroboard_shared::protocol::{Encoding, ServerMessage};
use heroboard_shared::shooter::{Controls, Flight};
use heroboard_shared::wire::{Frame, Update, split_input};
use heroboard_shared::{Seat, Tick};

use crate::hands::Hands;

/// One frame on a player's screen, while ticks ran.
pub(crate) struct Drawn<V> {
    pub(crate) now: f64,
    pub(crate) tick: f64,
    pub(crate) view: Rc<V>,
    pub(crate) ship: Option<[f32; 2]>,
    /// A ship at rest, with room to move, was told to just before this frame.
    pub(crate) pressed: bool,
}

pub(crate) struct Sent {
    pub(crate) now: f64,
    pub(crate) seq: u64,
    pub(crate) stamp: Tick,
    pub(crate) rejected: bool,
}

/// A message that came while ticks ran.
pub(crate) struct Received {
    /// The tick on screen.
    pub(crate) tick: f64,
    pub(crate) bytes: usize,
    pub(crate) binary: bool,
}

pub(crate) struct Record<V> {
    pub(crate) drawn: Vec<Drawn<V>>,
    pub(crate) sent: Vec<Sent>,
    pub(crate) received: Vec<Received>,
}

pub(crate) struct Player<V: Flight> {
    seat: Seat,
    phase: Phase,
    hands: Hands,
    predictor: Predictor<V>,
    outbox: Outbox,
    craft: Option<V::Craft>,
    /// When a direction was last held.
    steered_at: f64,
    pub(crate) record: Record<V>,
}

impl<V: Flight> Player<V> {
    pub(crate) fn new(seat: Seat, hands: Hands) -> Self {
        let mut outbox = Outbox::default();
        outbox.encoding = Encoding::Binary;
        let record = Record { drawn: Vec::new(), sent: Vec::new(), received: Vec::new() };
        Self {
            seat,
            phase: Phase::Waiting,
            hands,
            predictor: Predictor::default(),
            outbox,
            craft: None,
            steered_at: 0.0,
            record,
        }
    }

    pub(crate) fn receive(&mut self, frame: Frame, now: f64) {
        if self.phase == Phase::Playing {
            let (bytes, binary) = match &frame {
                Frame::Text(text) => (text.len(), false),
                Frame::Binary(bytes) => (bytes.len(), true),
            };
            self.record.received.push(Received { tick: self.tick(), bytes, binary });
        }
        let incoming = match frame {
            Frame::Binary(bytes) => {
                let update = Update::Binary(bytes);
                self.hands.see(&update);
                Incoming::Update(update)
            }
            Frame::Text(text) => match serde_json::from_str(&text).expect("the room writes JSON") {
                ServerMessage::Pong(pong) => Incoming::Pong(Pong {
                    sent_at: pong.t.as_f64().unwrap_or_default(),
                    tick: pong.tick,
                    ms: pong.ms,
                }),
                ServerMessage::Rejected(rejected) => {
                    if let Some(sent) =
                        self.record.sent.iter_mut().rfind(|sent| Some(sent.seq) == rejected.seq)
                    {
                        sent.rejected = true;
                    }
                    Incoming::Rejected(rejected)
                }
                ServerMessage::Welcome(welcome) => return self.phase = welcome.room.phase,
                ServerMessage::Room(changed) => return self.phase = changed.room.phase,
                _ => return,
            },
        };
        let at = self.situation(now);
        self.predictor.receive(&incoming, at, &mut self.outbox).expect("the room's frames can be read");
    }

    /// Runs one frame of the screen, and returns what it sends.
    pub(crate) fn frame(&mut self, now: f64) -> Vec<Frame> {
        let (playing, tick) = (self.phase == Phase::Playing, self.tick() as Tick);
        let keys = if playing { self.hands.keys(now, tick + 1) } else { Controls::default() };
        let steers = (keys.dx(), keys.dy()) != (0, 0);
        let pressed = steers && now - self.steered_at > 0.2;
        if steers {
            self.steered_at = now;
        }
        self.predictor.hold(keys);
        if let Some(scene) = self.predictor.frame(self.situation(now), &mut self.outbox).filter(|_| playing) {
            for (stamp, controls) in self.hands.forge(now, tick) {
                self.outbox.input(&controls, Some(stamp));
            }
            let (ship, pressed) = (scene.ship(self.seat), pressed && self.could_move(&scene, keys));
            self.record.drawn.push(Drawn { now, tick: scene.tick, view: scene.view, ship, pressed });
            self.craft = scene.own_ships.into_iter().next().and_then(|ship| ship.craft);
        }
        let frames = self.outbox.take();
        for frame in &frames {
            if let Frame::Binary(bytes) = frame
                && let Ok((seq, Some(stamp), _)) = split_input(bytes)
            {
                self.record.sent.push(Sent { now, seq, stamp, rejected: false });
            }
        }
        frames
    }

    /// No wall is in the way, and no round is just ending.
    fn could_move(&self, scene: &Scene<V>, keys: Controls) -> bool {
        let Some(craft) = &self.craft else { return false };
        let mut trial = craft.clone();
        scene.view.fly(self.seat, &mut trial, keys, scene.tick as Tick + 1);
        V::centre(&trial) != V::centre(craft)
    }

    fn tick(&self) -> f64 {
        self.record.drawn.last().map_or(0.0, |drawn| drawn.tick)
    }

    fn situation(&self, now: f64) -> Situation {
        Situation { now, phase: self.phase, seat: Some(self.seat), speed: 1.0 }
    }
}
