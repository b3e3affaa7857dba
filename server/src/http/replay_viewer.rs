//! One viewer's place in a replay, and the frames that follow from it.

use std::sync::Arc;
use std::time::Duration;

use heroboard_engine::{Pace, Playback, Time, Viewer};
use heroboard_shared::api::{self, ErrorCode, MatchResult, Outcome, Phase, SeatInfo};
use heroboard_shared::protocol::{ClientMessage, Encoding, Finished, Rejected, ServerMessage};
use heroboard_shared::wire::{self, Position};
use heroboard_shared::{Seat, construct};
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Message;

use super::replays::OpenLog;
use super::{Answer, ApiError};
use crate::links::Links;
use crate::room::pong;
use crate::socket::{message, update_message};

const TOP_SPEED: f64 = 64.0;
/// A frame that comes later than this does not make up for the rest.
const LONGEST_STEP: Duration = Duration::from_millis(250);
/// Other viewers wait for a step to end. A log that is denser than this is shown more slowly.
const MOST_ENTRIES_IN_A_STEP: usize = 1000;

pub(super) struct ReplayViewer {
    playback: Playback,
    log: Arc<OpenLog>,
    result: MatchResult,
    encoding: Encoding,
    pace: Pace,
    end: Time,
    /// In match time, as of `as_of`.
    position: f64,
    as_of: Instant,
    speed: f64,
    following: Option<Seat>,
    /// None until a snapshot has been sent.
    sent: Option<Position>,
    told_result: bool,
}

impl ReplayViewer {
    pub(super) fn new(log: Arc<OpenLog>, result: MatchResult, encoding: Encoding) -> Answer<Self> {
        let (pace, end, as_of) = (log.deal.setup.info().pace, log.reached, Instant::now());
        Ok(Self {
            playback: Playback::new(&log.deal, log.entries.clone())?,
            log,
            result,
            encoding,
            pace,
            end,
            position: 0.0,
            as_of,
            speed: 1.0,
            following: None,
            sent: None,
            told_result: false,
        })
    }

    /// The match, described as a room so that a client can show it as it shows any other.
    pub(super) fn room(&self, links: &Links) -> api::Room {
        let MatchResult { match_id, game, mode, level, daily, ghost, .. } = self.result.clone();
        let seats = Seat::all(self.log.deal.setup.lineup().span()).map(|seat| {
            let player = self
                .result
                .seats
                .iter()
                .zip(self.log.deal.setup.lineup().seats())
                .find(|(_, its)| *its == seat);
            let (is_taken, player) = (player.is_some(), player.map(|(result, _)| result.player.clone()));
            construct!(SeatInfo { player, connected: is_taken, ready: is_taken, .. })
        });
        construct!(api::Room {
            game,
            mode,
            level,
            custom: self.log.deal.setup.params().is_some(),
            phase: Phase::Playing,
            seats: seats.collect(),
            invite_url: links.invite(&format!("/replay/{match_id}")),
            ws_url: links.socket(&format!("/matches/{match_id}")),
            match_id: Some(match_id),
            daily: daily.is_some(),
            ghost: ghost.map(|race| race.match_id),
            rules_version: self.log.deal.setup.rules_version(),
            ..
        })
    }

    /// Unless another is followed, the winner's, because a spectator of a race would see nothing but progress.
    fn viewer(&self) -> Viewer {
        let mut seats = self.log.deal.setup.lineup().seats().zip(&self.result.seats);
        let winner = seats.find(|(_, result)| result.outcome == Outcome::Won).map(|(seat, _)| seat);
        Viewer::Seat(self.following.or(winner).unwrap_or_default())
    }

    fn steps_per_second(&self) -> f64 {
        self.pace.time_at(1000).into()
    }

    pub(super) fn is_moving(&self) -> bool {
        self.speed > 0.0 && !self.told_result
    }

    fn advance(&mut self) {
        let now = Instant::now();
        let elapsed = (now - std::mem::replace(&mut self.as_of, now)).min(LONGEST_STEP);
        self.position = (self.position + elapsed.as_secs_f64() * self.speed * self.steps_per_second())
            .min(self.end.into());
    }

    fn seek(&mut self, ms: f64) -> Answer<()> {
        let is_end = ms >= self.result.duration_ms as f64;
        let position =
            if is_end { self.end.into() } else { (ms / 1000.0 * self.steps_per_second()).max(0.0).floor() };
        if position < self.position {
            self.playback.rewind(&self.log.deal)?;
        }
        (self.position, self.sent, self.told_result) = (position, None, false);
        self.playback.play_to(position as Time).map_err(ApiError::internal)
    }

    /// The frames that bring the viewer up to now. A snapshot is of the very place that was sought.
    /// A seek may play an hour's match: call it off the async threads.
    pub(super) fn step(mut self, sought_ms: Option<f64>) -> Answer<(Self, Vec<Message>)> {
        sought_ms.map_or(Ok(()), |ms| self.seek(ms))?;
        match self.sent {
            Some(_) => self.advance(),
            None => self.as_of = Instant::now(),
        }
        let has_arrived = self
            .playback
            .play_toward(self.position as Time, MOST_ENTRIES_IN_A_STEP)
            .map_err(ApiError::internal)?;
        if !has_arrived {
            self.position = self.playback.game().now().into();
        }
        let (viewer, encoding, game) = (self.viewer(), self.encoding, self.playback.game());
        game.publish();
        let to = Position { tick: game.published_tick(), ack: 0 };
        let frame = match self.sent {
            None => Some(wire::snapshot_frame(encoding, to, &game.snapshot(viewer, encoding))),
            Some(from) if game.changed(viewer) => {
                Some(wire::diff_frame(encoding, from, to, game.diff(viewer, encoding)))
            }
            Some(_) => None,
        };
        self.sent = frame.as_ref().map(|_| to).or(self.sent);
        let mut frames = Vec::from_iter(frame.map(|frame| update_message(encoding, frame)));
        let is_over = has_arrived && self.position >= self.end.into();
        if is_over && !std::mem::replace(&mut self.told_result, true) {
            frames
                .push(message(&ServerMessage::Result(construct!(Finished { result: self.result.clone() }))));
        }
        Ok((self, frames))
    }

    pub(super) fn handle(&mut self, request: ClientMessage) -> Option<ServerMessage> {
        self.advance();
        let (seq, code, message) = match request {
            ClientMessage::Ping(ping) => {
                return Some(ServerMessage::Pong(pong(ping.t, self.pace, self.position)));
            }
            ClientMessage::Speed(speed) if (0.0..=TOP_SPEED).contains(&speed.factor) => {
                self.speed = speed.factor;
                return None;
            }
            ClientMessage::Speed(_) => {
                (None, ErrorCode::BadSpeed, format!("factor is from 0 to {TOP_SPEED}"))
            }
            ClientMessage::Follow(follow) => match follow.seat {
                Some(seat) if !self.log.deal.setup.lineup().contains(seat) => {
                    (None, ErrorCode::NoSeat, format!("seat {} has no field in this match", seat.0))
                }
                seat => {
                    (self.following, self.sent) = (seat, None);
                    return None;
                }
            },
            ClientMessage::Input(input) => {
                (Some(input.seq), ErrorCode::NotPlaying, "a replay takes no inputs".into())
            }
            _ => (None, ErrorCode::NotPlaying, "a replay takes seek, speed, follow and ping".into()),
        };
        Some(ServerMessage::Rejected(construct!(Rejected { seq, code: code.into(), message })))
    }
}
