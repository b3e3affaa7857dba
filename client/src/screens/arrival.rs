//! The first screen: learns what the server offers and who the player is, making a guest if need be.
//!
//! A player who has been signed out comes back here too, and chooses how to go on.

use egui::Ui;
use heroboard_shared::api::{Boards, Games, Me, NewPlayer, Session};

use super::account::Credentials;
use super::home::Home;
use super::preferences::server_form;
use super::room::RoomScreen;
use super::{Screen, page};
use crate::address::Route;
use crate::arcade::{Arcade, Move};
use crate::catalog::Catalog;
use crate::language::tr;
use crate::net::{Api, Failure, Fetch, Pending};
use crate::widgets::{self, Button, Icon};
use crate::{clock, platform, words};

const RETRY_S: f64 = 3.0;
/// After about ten minutes it waits to be asked.
const MAX_RETRIES: u32 = 200;

pub(crate) struct Arrival {
    route: Route,
    games: Fetch<Games>,
    boards: Fetch<Boards>,
    me: Pending<Me>,
    guest: Pending<Session>,
    known: bool,
    /// The token that the server has turned down. It stays saved until the player chooses, so a reload asks again.
    refused: Option<String>,
    /// Waiting for that choice.
    signed_out: bool,
    credentials: Credentials,
    failure: Option<Failure>,
    retry_at: Option<f64>,
    retries: u32,
    other_server: String,
}

impl Arrival {
    pub(crate) fn new(api: &Api, route: Route) -> Self {
        Self {
            route,
            games: api.get("/games").into(),
            boards: api.get("/boards").into(),
            me: Pending::default(),
            guest: Pending::default(),
            known: false,
            refused: None,
            signed_out: false,
            credentials: Credentials::default(),
            failure: None,
            retry_at: None,
            retries: 0,
            other_server: String::new(),
        }
    }

    fn retry(&mut self, api: &Api) {
        (self.games, self.boards) = (api.get("/games").into(), api.get("/boards").into());
        self.retry_at = None;
    }

    /// Returns the catalog once everything is known.
    fn advance(&mut self, arcade: &mut Arcade) -> Result<Option<Catalog>, Failure> {
        let (Some(games), Some(boards)) = (self.games.get(), self.boards.get()) else { return Ok(None) };
        let catalog = Catalog { offered: games.clone()?.games, boards: boards.clone()?.boards };
        match self.me.take() {
            Some(Err(failure)) if failure.means_signed_out() => {
                (self.refused, self.signed_out, self.failure) = (arcade.api.token.take(), true, None);
            }
            Some(answer) => (arcade.player, self.known) = (answer?.player, true),
            None => {}
        }
        if arcade.api.token.is_none() {
            // Another tab may have signed in or made a guest. A second guest would be saved over that one.
            let saved = arcade.saved.token(&arcade.api.server);
            arcade.api.token = saved.filter(|saved| Some(saved) != self.refused.as_ref());
        }
        if arcade.api.token.is_some() {
            (self.guest, self.signed_out) = (Pending::default(), false);
        }
        if let Some(session) = self.guest.take() {
            arcade.adopt(session?);
            self.known = true;
        }
        if !self.known && !self.signed_out && !self.me.is_waiting() && !self.guest.is_waiting() {
            match arcade.api.token {
                Some(_) => self.me = arcade.api.get("/me"),
                None => self.guest = arcade.api.post("/players", &NewPlayer::default()),
            }
        }
        Ok(self.known.then_some(catalog))
    }

    fn enter(&self, arcade: &mut Arcade) {
        if !platform::IS_BROWSER {
            arcade.settings.server = Some(arcade.api.server.clone());
        }
        arcade.moves.push(Move::Keep(0));
        arcade.open(Home::new());
        if let Some(room) = RoomScreen::at(&arcade.api, &self.route) {
            arcade.open(room);
        }
    }

    fn offer_ways_on(&mut self, ui: &Ui, arcade: &mut Arcade) {
        let was_open = self.credentials.is_open();
        if self.credentials.show(arcade) || was_open != self.credentials.is_open() {
            ui.request_repaint();
        }
        if was_open {
            return;
        }
        let statement = (
            tr("You have been logged out", "登录已失效"),
            tr(
                "That happens when the password is changed, or you log out in another window.",
                "密码被修改，或在其他窗口退出登录后，就会出现这种情况。",
            ),
        );
        page::notice(ui, Some(Icon::Person), statement, |ui| {
            if widgets::confirmed(&ui.add(Button::new(tr("Sign in", "登录")).primary().wide())) {
                let note = tr(
                    "If you have lost your password, ask the server's host.",
                    "如果忘记了密码，请联系服务器管理员。",
                );
                self.credentials.ask_to_sign_in(arcade, note);
            }
            if ui.add(Button::new(tr("Continue as a guest", "以游客身份继续")).wide()).clicked() {
                self.signed_out = false;
            }
        });
    }
}

impl Screen for Arrival {
    fn tick(&mut self, arcade: &mut Arcade, _depth: usize) {
        let now = clock::now();
        match self.retry_at {
            Some(time) if now >= time => self.retry(&arcade.api),
            Some(time) => return arcade.ctx.request_repaint_after_secs((time - now).min(60.0) as f32),
            None => {}
        }
        match self.advance(arcade) {
            Ok(Some(catalog)) => {
                arcade.catalog = catalog;
                self.enter(arcade);
            }
            Ok(None) => {}
            Err(failure) => {
                self.retries += 1;
                let again = failure.passing && self.retries < MAX_RETRIES;
                self.retry_at = Some(if again { now + RETRY_S } else { f64::INFINITY });
                self.failure = Some(failure);
                arcade.ctx.request_repaint();
            }
        }
    }

    fn show(&mut self, ui: &mut Ui, arcade: &mut Arcade) {
        widgets::backdrop(ui.painter(), ui.max_rect());
        widgets::logo(ui.painter(), ui.max_rect().center_top() + egui::vec2(-115.0, 64.0), 50.0);
        if self.signed_out {
            return self.offer_ways_on(ui, arcade);
        }
        let Some(failure) = self.failure.clone() else {
            return page::notice(ui, None, (tr("Connecting…", "正在连接…"), &arcade.api.server), |_| ());
        };
        page::notice(ui, Some(Icon::Warning), words::trouble(&failure), |ui| {
            widgets::caption(ui, &format!("{}\n{}", arcade.api.server, failure.message));
            if widgets::confirmed(&ui.add(Button::new(tr("Try again", "重试")).primary().wide())) {
                if platform::IS_BROWSER && failure.code == Failure::UNREADABLE {
                    platform::reload();
                }
                self.failure = None;
                self.retry(&arcade.api);
            }
            if !platform::IS_BROWSER {
                server_form(ui, arcade, &mut self.other_server);
            }
        });
    }

    fn route(&self) -> Option<Route> {
        Some(self.route.clone())
    }
}
