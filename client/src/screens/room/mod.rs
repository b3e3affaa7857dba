//! A room or a replay: the connection, and everything around the game's own screen.

mod announcements;
mod bar;
mod dialogs;
mod emotes;
mod ghost;
mod hands;
mod lobby;
mod namesakes;
mod overlay;
mod party;
mod question;
mod replay_controls;
mod result;
mod second;
mod spectacle;
mod state;
#[cfg(test)]
mod tests;
mod verdict;
mod view;

use egui::Ui;
use heroboard_shared::api::{ErrorCode, NewRoom, Phase, Room};
use heroboard_shared::protocol::Role;
use heroboard_shared::{MatchId, RoomCode};

pub(super) use self::spectacle::Spectacle;
use self::state::Ending;
use self::view::RoomView;
use super::parts::page;
use super::screen::{Engagement, Screen};
use crate::language::tr;
use crate::live::Interest;
use crate::net::{Api, ConnectionStatus, Failure, Pending, RoomConnection, Target};
use crate::route::{CUSTOM_LEVEL, GamePage, Route, Search};
use crate::shell::{Navigation, Shell};
use crate::widgets::{self, Button, Icon};
use crate::{clock, games, platform, words};

/// A wait that is shorter than this would only flash by.
const QUIET_WAIT_S: f64 = 0.3;
/// A quick match that is called off this near to the end of its wait has run out of time.
const DEADLINE_SLACK_S: f64 = 0.5;

pub(super) struct RoomScreen {
    /// What was asked for. A new room becomes a room by its code once it exists.
    route: Route,
    creating: Pending<Room>,
    connection: Option<RoomConnection>,
    /// From the first welcome on.
    view: Option<RoomView>,
    /// Why there is no connection, or no more.
    failure: Option<Failure>,
    opened_at: f64,
}

impl RoomScreen {
    fn new(route: Route, connection: Option<RoomConnection>) -> Self {
        Self {
            route,
            creating: Pending::default(),
            connection,
            view: None,
            failure: None,
            opened_at: clock::now(),
        }
    }

    pub(super) fn create(api: &Api, room: NewRoom) -> Self {
        Self { creating: api.post("/rooms", &room), ..Self::new(Route::NewRoom(room), None) }
    }

    pub(super) fn join(api: &Api, code: RoomCode, role: Role) -> Self {
        Self::new(Route::Room(code.clone(), role), Some(RoomConnection::new(api, Target::Room(code, role))))
    }

    pub(super) fn found(api: &Api, code: RoomCode, route: Route) -> Self {
        Self { route, ..Self::join(api, code, Role::Player) }
    }

    pub(super) fn replay(api: &Api, id: MatchId) -> Self {
        Self::new(Route::Replay(id.clone()), Some(RoomConnection::new(api, Target::Replay(id))))
    }

    /// The search to go back to, if this is a found match of the player's that closed before its start.
    fn called_off(&self, failure: &Failure) -> Option<Route> {
        use ErrorCode::{NoShow, RoomClosed, RoomNotFound};
        if !matches!(failure.code(), Some(NoShow | RoomClosed | RoomNotFound)) {
            return None;
        }
        let found = match &self.route {
            Route::FoundMatch(_, search) => Some(Route::Queue(search.clone())),
            Route::TournamentMatch(_, id) => Some(Route::Tournament { id: id.clone(), plays: true }),
            _ => None,
        };
        // The rival may have left before the player got here.
        let Some(RoomView { state, .. }) = &self.view else { return found };
        let Room { from_queue, phase, .. } = state.room;
        let not_begun = from_queue && state.seat.is_some() && (phase == Phase::Waiting || failure.is(NoShow));
        let after_reload = || {
            state.tournament_page(true).unwrap_or_else(|| Route::Queue(Search::of(game_page(&state.room))))
        };
        not_begun.then(|| found.unwrap_or_else(after_reload))
    }

    /// Whether the player let a quick match's wait run out. Queued again, they would keep the next rival waiting too.
    fn was_idle(&self) -> bool {
        self.view.as_ref().is_some_and(|RoomView { state, .. }| {
            // A room that is closing tells of no wait any more. Only a rival who has left frees a seat.
            let ran_out =
                state.room.phase_ends_in_ms.is_none_or(|ms| state.exactly_left_s(ms) < DEADLINE_SLACK_S);
            let all_stayed = state.room.seats.iter().all(|seat| seat.player.is_some());
            ran_out && all_stayed && state.me().is_some_and(|me| !me.ready)
        })
    }

    /// Returns whether a match is about to need the player.
    fn listen(&mut self, shell: &mut Shell) -> Result<bool, Failure> {
        if let Some(room) = self.creating.take().transpose()? {
            // An older server knows no ghosts, and has opened an ordinary room.
            if matches!(&self.route, Route::NewRoom(asked) if asked.ghost != room.ghost) {
                return Err(Failure::refused(ErrorCode::BadGhost, "this server has no ghosts"));
            }
            let only_shows = matches!(&self.route, Route::NewRoom(asked) if asked.play == Some(false));
            let role = if only_shows { Role::Spectator } else { Role::Player };
            *self = Self { opened_at: self.opened_at, ..Self::join(&shell.api, room.code, role) };
        }
        let Some(connection) = &mut self.connection else { return Ok(false) };
        let mut starting = false;
        while let Some((heard, at)) = connection.next() {
            if let Some(room) = heard.room() {
                let game = games::find(&room.game)
                    .ok_or_else(|| Failure::refused(ErrorCode::UnknownGame, &room.game))?;
                let view = self.view.get_or_insert_with(|| RoomView::new(game, room, connection));
                starting |= view.enter(game, room, at, shell);
            }
            if let Some(view) = &mut self.view {
                view.hear(heard, at, connection, shell);
            }
        }
        if let Some(view) = &mut self.view {
            view.tick(connection, shell);
            view.state.ghost.tick(&view.state.room.ghost, shell);
        }
        self.pump(shell);
        let Some(connection) = &self.connection else { return Ok(false) };
        match connection.session.status() {
            ConnectionStatus::Retrying(_) => {
                shell.venue.mark_stale();
                Ok(starting)
            }
            ConnectionStatus::Failed(failure) => Err(failure.clone()),
            _ => Ok(starting),
        }
    }

    /// Sends what is due, for both players if there are two.
    fn pump(&mut self, shell: &Shell) {
        let (now, second) = (clock::now(), self.view.as_mut().and_then(RoomView::second_connection));
        for connection in self.connection.iter_mut().chain(second) {
            connection.pump(now);
            if let Some(time) = connection.session.next_poll() {
                shell.ctx.request_repaint_after_secs((time - now).max(0.0) as f32 + 0.02);
            }
        }
    }

    /// What can be done about `failure`: a button's label, and where it leads. Nowhere means a reload.
    fn remedy(&self, failure: &Failure) -> Option<(&'static str, Option<Navigation>)> {
        let instead = |label, route| Some((label, Some(Navigation::Replace(route))));
        if let Some(search) = self.called_off(failure) {
            return instead(words::search_again(), search);
        }
        match (failure.code(), &self.route) {
            (Some(ErrorCode::RoomFull), Route::Room(code, _)) => {
                instead(tr!("room-watch"), Route::Room(code.clone(), Role::Spectator))
            }
            (Some(ErrorCode::Replaced), route) => instead(tr!("room-play-here"), route.clone()),
            (Some(ErrorCode::Unauthorized), _) => Some((words::sign_in_again(), Some(Navigation::StartOver))),
            _ if failure.means_upgrade() => platform::IS_BROWSER.then(|| (tr!("room-reload"), None)),
            (_, route) if failure.transient => instead(tr!("room-try-again"), route.clone()),
            _ => None,
        }
    }

    fn show_failure(&self, ui: &Ui, shell: &mut Shell, failure: &Failure) {
        let remedy = self.remedy(failure);
        let (remedied, left) = page::notice(ui, Some(Icon::Warning), words::trouble(failure), |ui| {
            let remedied = remedy
                .as_ref()
                .is_some_and(|(label, _)| widgets::confirmed(&ui.add(Button::new(label).primary().wide())));
            (remedied, ui.add(Button::new(tr!("room-back")).wide()).clicked())
        });
        if left || page::wants_back(ui) {
            shell.back();
        } else if remedied {
            match remedy.and_then(|(_, navigation)| navigation) {
                Some(navigation) => shell.go(navigation),
                None => platform::reload(),
            }
        }
    }

    fn show_wait(&self, ui: &Ui, shell: &mut Shell) {
        let statement = match self.connection.as_ref().map(|connection| connection.session.status()) {
            Some(ConnectionStatus::Retrying(failure)) => words::trouble(failure),
            _ => (tr!("room-connecting"), ""),
        };
        let quiet_s = self.opened_at + QUIET_WAIT_S - clock::now();
        let cancel = |ui: &mut Ui| ui.add(Button::new(tr!("room-cancel")).wide()).clicked();
        if quiet_s > 0.0 {
            ui.request_repaint_after_secs(quiet_s as f32);
        }
        if (quiet_s <= 0.0 && page::notice(ui, None, statement, cancel)) || page::wants_back(ui) {
            shell.back();
        }
    }
}

fn game_page(room: &Room) -> GamePage {
    let level = if room.custom { CUSTOM_LEVEL } else { &room.level };
    GamePage { game: room.game.clone(), mode: room.mode, level: level.to_owned() }
}

impl Screen for RoomScreen {
    fn tick(&mut self, shell: &mut Shell) {
        if self.failure.is_some() {
            return;
        }
        match self.listen(shell) {
            Ok(true) => shell.go(Navigation::Here),
            Ok(false) => {}
            Err(failure) => {
                let second = self.view.as_mut().and_then(RoomView::second_connection);
                self.connection.iter_mut().chain(second).for_each(RoomConnection::hang_up);
                match (self.called_off(&failure), self.was_idle()) {
                    (Some(Route::Queue(search)), false) => {
                        shell.replace(Route::Queue(Search { after_no_show: true, ..search }))
                    }
                    (Some(Route::Tournament { id, .. }), was_idle) => {
                        shell.say(if was_idle {
                            tr!("tournament-missed")
                        } else {
                            tr!("queue-back-in-queue")
                        });
                        shell.replace(Route::Tournament { id, plays: !was_idle });
                    }
                    _ => {}
                }
                self.failure = Some(failure);
            }
        }
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let (Some(view), Some(connection), None) = (&mut self.view, &mut self.connection, &self.failure) {
            view.show(ui, connection, shell);
            return self.pump(shell);
        }
        widgets::backdrop(ui.painter(), ui.max_rect());
        match &self.failure {
            Some(failure) => self.show_failure(ui, shell, failure),
            None => self.show_wait(ui, shell),
        }
    }

    fn route(&self) -> Route {
        let Some(RoomView { state, .. }) = &self.view else { return self.route.clone() };
        // A room that the player's leaving has ended is nothing to come back to.
        let is_over = state.has_left && (!state.has_company() || state.room.from_queue);
        let is_called_off = self.failure.as_ref().is_some_and(|failure| self.called_off(failure).is_some());
        let instead = || match &state.room {
            Room { daily: true, .. } => Route::Daily,
            Room { ghost: Some(id), .. } => Route::Beat(id.clone()),
            room if state.is_pair => Route::Pair(game_page(room)),
            room => state.tournament_page(false).unwrap_or_else(|| Route::Game(game_page(room))),
        };
        if is_over || is_called_off { instead() } else { self.route.clone() }
    }

    fn try_leave(&mut self, shell: &mut Shell) -> bool {
        let (Some(RoomView { state, .. }), Some(connection), None) =
            (&mut self.view, &mut self.connection, &self.failure)
        else {
            return true;
        };
        let must_ask = state.must_ask(&shell.player);
        if must_ask {
            question::ask(Ending::Leave, state, connection, shell);
        } else {
            question::give_up_seat(state, connection, shell);
        }
        self.pump(shell);
        !must_ask
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn has_match_running(&self) -> bool {
        let phase = self.view.as_ref().filter(|_| self.failure.is_none()).map(|view| view.state.room.phase);
        matches!(phase, Some(Phase::Countdown | Phase::Playing))
    }

    fn interest(&self) -> Interest {
        Interest::Nothing
    }

    fn engagement(&self, shell: &Shell) -> Engagement {
        let Some(RoomView { state, .. }) = self.view.as_ref().filter(|_| self.failure.is_none()) else {
            return Engagement::Free;
        };
        let is_awaited = state.room.from_queue && state.seat.is_some();
        if state.is_alone() && state.is_contender() {
            if state.is_playing() { Engagement::Alone } else { Engagement::Paused }
        } else if is_awaited || state.must_ask(&shell.player) {
            Engagement::WithOthers
        } else {
            Engagement::Free
        }
    }

    fn interrupt(&mut self) {
        if let (Some(view), Some(connection)) = (&self.view, &mut self.connection) {
            view.state.pause_if_alone(connection);
        }
    }

    fn give_way(&mut self, shell: &mut Shell) {
        if let (Some(view), Some(connection), None) = (&mut self.view, &mut self.connection, &self.failure) {
            question::give_up_seat(&mut view.state, connection, shell);
            self.pump(shell);
        }
    }

    fn may_be_covered(&self) -> bool {
        self.failure.is_some() || !self.view.as_ref().is_some_and(|view| view.state.is_playing())
    }
}
