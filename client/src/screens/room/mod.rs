//! A room or a replay: the connection, and everything around the game's own screen.

mod bar;
mod dialogs;
mod hands;
mod lobby;
mod news;
mod overlay;
mod question;
mod result;
mod transport;
mod visit;

use egui::Ui;
use heroboard_shared::api::{NewRoom, Room};
use heroboard_shared::protocol::Role;
use heroboard_shared::{MatchId, RoomCode, build};
use visit::Visit;

use super::{Screen, page};
use crate::address::Route;
use crate::arcade::{Arcade, Move};
use crate::catalog::Pick;
use crate::language::tr;
use crate::net::{Api, Failure, Heard, Link, Pending, Status, Target};
use crate::widgets::{self, Button, Icon};
use crate::{clock, games, platform, words};

/// A wait that is shorter than this would only flash by.
const QUIET_WAIT_S: f64 = 0.3;

pub(super) fn new_room(Pick { game, mode, level }: &Pick) -> NewRoom {
    build!(NewRoom { game: game.id.to_owned(), mode: *mode, level: Some(level.clone()) })
}

pub(super) struct RoomScreen {
    /// What was asked for, until the room exists.
    wish: Option<NewRoom>,
    creating: Pending<Room>,
    link: Option<Link>,
    /// From the first welcome on.
    visit: Option<Visit>,
    /// Why there is no link, or no more.
    failure: Option<Failure>,
    opened_at: f64,
}

impl RoomScreen {
    fn with(link: Option<Link>) -> Self {
        Self {
            wish: None,
            creating: Pending::default(),
            link,
            visit: None,
            failure: None,
            opened_at: clock::now(),
        }
    }

    pub(super) fn create(api: &Api, room: NewRoom) -> Self {
        Self { creating: api.post("/rooms", &room), wish: Some(room), ..Self::with(None) }
    }

    pub(super) fn join(api: &Api, code: RoomCode, role: Role) -> Self {
        Self::with(Some(Link::new(api, Target::Room(code, role))))
    }

    pub(super) fn replay(api: &Api, id: MatchId) -> Self {
        Self::with(Some(Link::new(api, Target::Replay(id))))
    }

    pub(super) fn at(api: &Api, route: &Route) -> Option<Self> {
        match route.clone() {
            Route::Home => None,
            Route::Room(code, role) => Some(Self::join(api, code, role)),
            Route::Replay(id) => Some(Self::replay(api, id)),
        }
    }

    fn again(&self, api: &Api) -> Option<Self> {
        self.wish.clone().map(|wish| Self::create(api, wish)).or_else(|| Self::at(api, &self.route()?))
    }

    /// Returns whether a match is about to need the player.
    fn listen(&mut self, arcade: &mut Arcade) -> Result<bool, Failure> {
        if let Some(room) = self.creating.take() {
            self.link = Some(Link::new(&arcade.api, Target::Room(room?.code, Role::Player)));
            self.wish = None;
        }
        let Some(link) = &mut self.link else { return Ok(false) };
        let mut starting = false;
        while let Some((heard, at)) = link.next() {
            let room = match &heard {
                Heard::Welcome(welcome) => Some(&welcome.room),
                Heard::Room(room) => Some(room),
                _ => None,
            };
            if let Some(room) = room {
                let game =
                    games::find(&room.game).ok_or_else(|| Failure::lasting("unknown_game", &room.game))?;
                let visit = self.visit.get_or_insert_with(|| Visit::new(game, room, link));
                starting |= visit.enter(game, room, at, arcade);
            }
            if let Some(visit) = &mut self.visit {
                visit.hear(heard, at, link, arcade);
            }
        }
        if let Some(visit) = &mut self.visit {
            visit.tick(link);
        }
        let now = clock::now();
        link.pump(now);
        if let Some(time) = link.session.next_poll() {
            arcade.ctx.request_repaint_after_secs((time - now).max(0.0) as f32 + 0.02);
        }
        match link.session.status() {
            Status::Failed(failure) => Err(failure.clone()),
            _ => Ok(starting),
        }
    }

    fn show_failure(&mut self, ui: &Ui, arcade: &mut Arcade, failure: &Failure) {
        let remedy = match failure.code.as_str() {
            "room_full" => Some(tr("Watch", "观战")),
            "replaced" => Some(tr("Play here instead", "在这里继续")),
            "unauthorized" => Some(words::sign_in_again()),
            _ if failure.means_upgrade() => platform::IS_BROWSER.then(|| tr("Reload", "重新加载")),
            _ => failure.passing.then(|| tr("Try again", "重试")),
        };
        let (remedied, left) = page::notice(ui, Some(Icon::Warning), words::trouble(failure), |ui| {
            let remedied =
                remedy.is_some_and(|label| widgets::confirmed(&ui.add(Button::new(label).primary().wide())));
            (remedied, ui.add(Button::new(tr("Back", "返回")).wide()).clicked())
        });
        if left || page::wants_back(ui, arcade) {
            arcade.back();
        } else if remedied {
            match (failure.code.as_str(), self.route()) {
                ("room_full", Some(Route::Room(code, _))) => {
                    *self = Self::join(&arcade.api, code, Role::Spectator)
                }
                ("unauthorized", route) => arcade.start_over(route.unwrap_or(Route::Home)),
                _ if failure.means_upgrade() => platform::reload(),
                _ => self.again(&arcade.api).into_iter().for_each(|again| arcade.replace(again)),
            }
            ui.request_repaint();
        }
    }

    fn show_wait(&self, ui: &Ui, arcade: &mut Arcade) {
        let statement = match self.link.as_ref().map(|link| link.session.status()) {
            Some(Status::Retrying(failure)) => words::trouble(failure),
            _ => (tr("Connecting…", "正在连接…"), ""),
        };
        let quiet_s = self.opened_at + QUIET_WAIT_S - clock::now();
        let cancel = |ui: &mut Ui| ui.add(Button::new(tr("Cancel", "取消")).wide()).clicked();
        if quiet_s > 0.0 {
            ui.request_repaint_after_secs(quiet_s as f32);
        }
        if (quiet_s <= 0.0 && page::notice(ui, None, statement, cancel)) || page::wants_back(ui, arcade) {
            arcade.back();
        }
    }
}

impl Screen for RoomScreen {
    fn tick(&mut self, arcade: &mut Arcade, depth: usize) {
        if self.failure.is_some() {
            return;
        }
        match self.listen(arcade) {
            Ok(true) => arcade.moves.push(Move::Keep(depth + 1)),
            Ok(false) => {}
            Err(failure) => {
                self.link.iter_mut().for_each(Link::hang_up);
                self.failure = Some(failure);
            }
        }
    }

    fn show(&mut self, ui: &mut Ui, arcade: &mut Arcade) {
        if let (Some(visit), Some(link), None) = (&mut self.visit, &mut self.link, &self.failure) {
            visit.show(ui, link, arcade);
            return link.pump(clock::now());
        }
        widgets::backdrop(ui.painter(), ui.max_rect());
        match self.failure.clone() {
            Some(failure) => self.show_failure(ui, arcade, &failure),
            None => self.show_wait(ui, arcade),
        }
    }

    fn route(&self) -> Option<Route> {
        Some(match self.link.as_ref()?.target.clone() {
            Target::Room(code, role) => Route::Room(code, role),
            Target::Replay(id) => Route::Replay(id),
        })
    }
}
