//! What a game's screen is given, and what it may do.
//!
//! The room around it owns the connection, the top bar (leave, pause, sound, help, ping), the waiting room, the
//! countdown, the pause and the result. It also acts on the pause, restart and leave keys, and asks before a game
//! in play is ended. A screen draws the view with its HUD, and turns keys and pointers into inputs.
//!
//! Times are seconds of [`crate::clock::now`].

use egui::{Rect, Ui};
use heroboard_shared::Seat;
use heroboard_shared::api::{MatchResult, Phase, Room};
use heroboard_shared::diff::BadFrame;
use heroboard_shared::protocol::Rejected;
use heroboard_shared::wire::Update;

use super::Ghost;
use crate::outbox::Outbox;
use crate::settings::Settings;
use crate::sound::Sound;

/// One match on screen. Each new match, a restart included, gets a new one.
pub trait GameScreen {
    /// Takes what arrived at time `at`, in order. It is called in a hidden tab too, when nothing is drawn.
    ///
    /// Pass on the error of `Mirror::apply`: the room then reconnects, which brings a fresh snapshot.
    fn receive(&mut self, incoming: &Incoming, at: f64, play: &mut PlayContext) -> Result<(), BadFrame>;

    /// As `receive`, for what came over the second player's connection.
    fn receive_for_second(
        &mut self,
        _incoming: &Incoming,
        _at: f64,
        _play: &mut PlayContext,
    ) -> Result<(), BadFrame> {
        Ok(())
    }

    /// Fills `rect`, in every phase, also before any view has come. `ui` is clipped to it. It is all that is under
    /// the top bar, and shrinks to make room for the result, which never covers it.
    ///
    /// Frames are drawn on input and on messages. Ask for more with `request_repaint`, only while things move.
    fn show(&mut self, ui: &mut Ui, rect: Rect, play: &mut PlayContext);
}

/// Something from the server.
#[derive(Debug, Clone, PartialEq)]
pub enum Incoming {
    /// A snapshot or a diff, for a `Mirror`. A snapshot may jump in time: after a seek, or a server's restart.
    Update(Update),
    /// The answer to any ping: the screen's own, or one of those that the room sends every few seconds.
    Pong(Pong),
    /// An input changed nothing.
    Rejected(Rejected),
    /// A new connection. Inputs that were not acknowledged are lost, and `ack` starts again from 0, while `seq`
    /// keeps rising.
    Reconnected,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pong {
    /// When the ping was sent.
    pub sent_at: f64,
    /// The tick that was due, with its fraction.
    pub tick: f64,
    /// The match's clock.
    pub ms: u64,
}

/// A screen's surroundings, for one call.
pub struct PlayContext<'a> {
    pub now: f64,
    /// The phase, mode, level and players.
    pub room: &'a Room,
    /// None for a spectator, for a latecomer who sits this match out, and in a replay.
    pub seat: Option<Seat>,
    /// In a replay, how fast it runs: 0 while it is held.
    pub replay_speed: Option<f64>,
    /// The run that is raced, once it has loaded. `room.ghost` says from the start that there is one.
    pub ghost: Option<&'a Ghost>,
    /// Present once the match is over.
    pub result: Option<&'a MatchResult>,
    pub settings: &'a Settings,
    /// False while a dialog is open, a name is typed or the link is down: let go of the keys, and ignore the pointer.
    pub listening: bool,
    /// The player last used a finger, and not keys or a mouse.
    pub touch: bool,
    /// Takes inputs, requests and pings. They are sent when the call returns, but a `Restart` only if the player
    /// has nothing to lose or confirms it.
    pub outbox: &'a mut Outbox,
    /// The seat and the outbox of a second player at this device, which only a shooter has.
    pub second: Option<(Seat, &'a mut Outbox)>,
    pub sounds: &'a mut Vec<Sound>,
}

impl PlayContext<'_> {
    /// Whether inputs count now. Those sent in a countdown are kept for a shooter's first tick.
    pub fn in_control(&self) -> bool {
        self.listening && self.seat.is_some() && matches!(self.room.phase, Phase::Playing | Phase::Countdown)
    }

    /// The name of whoever played this match in `seat`, which may have changed hands since.
    pub fn name(&self, seat: Seat) -> &str {
        let player = match self.result {
            Some(result) => result.seats.iter().find(|part| part.seat == seat).map(|part| &part.player),
            None => self.room.seats.get(seat.index()).and_then(|seat| seat.player.as_ref()),
        };
        player.map_or("", |player| &player.name)
    }

    pub fn sound(&mut self, sound: Sound) {
        self.sounds.push(sound);
    }
}
