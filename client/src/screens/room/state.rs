//! A room as this client knows it, and what the player has open in it.

use egui::Ui;
use heroboard_shared::Seat;
use heroboard_shared::api::{Mode, Phase, Player, Room, SeatInfo};
use heroboard_shared::protocol::ClientMessage;

use super::emotes::Emotes;
use super::ghost::GhostLoader;
use super::party::HostDialog;
use super::replay_controls::ReplayControls;
use super::verdict::Verdict;
use crate::catalog::{Catalog, Pick};
use crate::game::{Game, Pace};
use crate::keys::Keys;
use crate::language::tr;
use crate::net::RoomConnection;
use crate::route::Route;
use crate::screens::parts::report_form::ReportForm;
use crate::settings::Settings;
use crate::{bots, clock};

pub(super) struct RoomState {
    pub game: &'static Game,
    pub room: Room,
    /// When `room` arrived: its countdowns run from then.
    pub heard_at: f64,
    pub seat: Option<Seat>,
    /// The other seat is for a second player at this device.
    pub is_pair: bool,
    /// The connection is up.
    pub online: bool,
    /// The last result, until the next match begins.
    pub verdict: Option<Verdict>,
    /// Only in a replay.
    pub replay: Option<ReplayControls>,
    pub dialog: Option<Dialog>,
    /// The server does not speak this client's binary form, so it is of another version.
    pub outdated: bool,
    /// The last number of the countdown that was sounded.
    pub counted: u32,
    /// This match was seen to begin, and nothing has happened in it yet.
    pub untouched: bool,
    /// The player has given up their seat.
    pub has_left: bool,
    pub emotes: Emotes,
    pub ghost: GhostLoader,
}

pub(super) enum Dialog {
    Help,
    Question(Question),
    Next(Pick),
    Report(ReportForm),
    Emotes,
    Host(HostDialog),
}

/// What is asked before a game in play is ended.
pub(super) struct Question {
    pub ending: Ending,
    pub asked_at: f64,
    pub paused_for_it: bool,
}

/// A way to end one's part in a match.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Leave,
    Resign,
    Restart,
}

impl RoomState {
    pub(super) fn new(game: &'static Game, room: &Room, connection: &RoomConnection) -> Self {
        Self {
            game,
            room: room.clone(),
            heard_at: 0.0,
            seat: None,
            is_pair: false,
            online: true,
            verdict: None,
            replay: connection.recorded.as_ref().map(ReplayControls::new),
            dialog: None,
            outdated: false,
            counted: 0,
            untouched: false,
            has_left: false,
            emotes: Emotes::default(),
            ghost: GhostLoader::default(),
        }
    }

    pub(super) fn me(&self) -> Option<&SeatInfo> {
        self.room.seats.get(self.seat?.index())
    }

    /// The player's seat in the match, which a latecomer to a party does not have.
    pub(super) fn seat_in_match(&self) -> Option<Seat> {
        self.seat.filter(|_| !self.me().is_some_and(|me| me.sitting_out))
    }

    pub(super) fn is_party(&self) -> bool {
        self.room.mode == Mode::Party
    }

    pub(super) fn host(&self) -> Option<&Player> {
        self.room.party.as_ref()?.host.as_ref()
    }

    pub(super) fn is_host(&self, player: &Player) -> bool {
        self.host().is_some_and(|host| host.id == player.id)
    }

    /// Every seat but those at this device.
    pub(super) fn others(&self) -> impl Iterator<Item = (Seat, &SeatInfo)> {
        Seat::all(self.room.seats.len())
            .zip(&self.room.seats)
            .filter(|(seat, _)| Some(*seat) != self.seat && !self.is_pair)
    }

    /// Whether the player has nobody to wait for or to let down.
    pub(super) fn is_alone(&self) -> bool {
        self.others().all(|(_, seat)| bots::holds_built_in(seat)) && !self.room.from_queue
    }

    pub(super) fn in_match(&self) -> bool {
        matches!(self.room.phase, Phase::Countdown | Phase::Playing | Phase::Paused)
    }

    fn has_free_seat(&self) -> bool {
        self.room.seats.iter().any(|seat| seat.player.is_none())
    }

    /// An older server says only of a quick match that its seats are kept for certain players.
    pub(super) fn is_reserved(&self) -> bool {
        self.room.reserved || self.room.from_queue
    }

    /// That of the tournament in which the player has this match, or has just had it.
    pub(super) fn tournament_page(&self, plays: bool) -> Option<Route> {
        let of_result = self.verdict.as_ref().and_then(|verdict| verdict.result.tournament.as_ref());
        let id = self.room.tournament.as_ref().or(of_result).filter(|_| self.seat.is_some())?;
        Some(Route::Tournament { id: id.clone(), plays })
    }

    pub(super) fn can_invite(&self) -> bool {
        self.has_free_seat() && !self.is_reserved() && !self.is_pair
    }

    /// Whether a person besides the player has a seat.
    pub(super) fn has_company(&self) -> bool {
        self.others().any(|(_, seat)| seat.player.as_ref().is_some_and(|player| !player.bot))
    }

    /// The label of a button that the player has pressed, and that others have still to press.
    pub(super) fn waiting_label(&self) -> &'static str {
        match self.others().filter(|(_, seat)| seat.player.is_some()).count() {
            0 | 1 => tr!("room-waiting-for-one"),
            _ => tr!("room-waiting-for-several"),
        }
    }

    /// Whether the player is in a match, and has not given it up.
    pub(super) fn is_contender(&self) -> bool {
        self.in_match() && self.me().is_some_and(|me| !me.retired && !me.sitting_out)
    }

    pub(super) fn is_playing(&self) -> bool {
        self.is_contender() && self.room.phase != Phase::Paused
    }

    /// Whether anything would be lost if the player's match ended now.
    pub(super) fn has_stake(&self) -> bool {
        self.is_contender() && (self.is_only_try() || !(self.untouched && self.is_alone()))
    }

    /// It is the try at a daily puzzle that counts.
    pub(super) fn is_only_try(&self) -> bool {
        self.room.daily && !self.room.practice && self.game.pace == Pace::Puzzle
    }

    /// Whether to ask before the player leaves. A party's screen has no seat that would lead back to it.
    pub(super) fn must_ask(&self, player: &Player) -> bool {
        self.has_stake() || (self.seat.is_none() && self.is_host(player) && self.has_company())
    }

    pub(super) fn can_pause(&self) -> bool {
        self.is_playing() && self.has_pauses()
    }

    pub(super) fn has_pauses(&self) -> bool {
        self.game.pace == Pace::Shooter && (!self.room.mode.has_rivals() || self.room.one_device)
    }

    /// Those of each player at this device.
    pub(super) fn keys(&self, settings: &Settings) -> Vec<Keys> {
        if self.is_pair { Keys::of_pair().into() } else { vec![settings.keys.clone()] }
    }

    /// A run that stands still must not be studied, by a spectator either. Losing the link stops it as a pause does.
    pub(super) fn hides_field(&self) -> bool {
        let stands_still = self.room.phase == Phase::Paused || (self.in_match() && !self.online);
        stands_still
            && self.game.pace == Pace::Shooter
            && !self.room.mode.has_rivals()
            && self.replay.is_none()
    }

    /// Before a dialog takes the player's eyes off the game. Returns whether it asked for a pause.
    pub(super) fn pause_if_alone(&self, connection: &mut RoomConnection) -> bool {
        let pauses = self.can_pause() && self.is_alone();
        if pauses {
            connection.request(&ClientMessage::Pause);
        }
        pauses
    }

    pub(super) fn can_restart(&self) -> bool {
        self.seat.is_some() && self.room.mode == Mode::Solo
    }

    /// The whole seconds left of one of the room's countdowns. It asks for a frame when they change.
    pub(super) fn seconds_left(&self, ui: &Ui, ms: u32) -> u32 {
        let left_s = self.exactly_left_s(ms);
        if left_s > 0.0 {
            ui.request_repaint_after_secs(left_s.fract() as f32 + 0.02);
        }
        left_s.ceil() as u32
    }

    /// Opens the dialog that asks what to play next.
    pub(super) fn choose_next(&mut self, catalog: &Catalog) {
        self.dialog = Some(Dialog::Next(catalog.pick(self.game, self.room.mode, &self.room.level)));
    }

    pub(super) fn exactly_left_s(&self, ms: u32) -> f64 {
        (self.heard_at + f64::from(ms) / 1000.0 - clock::now()).max(0.0)
    }
}
