//! What comes before every screen: it learns what the server offers and who the player is, making a guest if need be.
//!
//! A player who has been signed out comes back here too, and chooses how to go on. One who is banned stays here.

use egui::Ui;
use heroboard_shared::api::{Arcade, Boards, ErrorCode, Games, Me, NewPlayer, Session};
use heroboard_shared::construct;

use super::parts::claim::Claim;
use super::parts::credentials::Credentials;
use super::parts::farewell::{self, Farewell, Way};
use super::parts::page;
use super::parts::server_form::server_form;
use crate::address::pass_in;
use crate::catalog::Catalog;
use crate::language::tr;
use crate::net::{Api, Cause, Failure, Fetch, Pending};
use crate::shell::{Navigation, Shell};
use crate::venue::Venue;
use crate::widgets::{self, Button, Icon};
use crate::{clock, platform, words};

const RETRY_S: f64 = 3.0;
/// After about ten minutes it waits to be asked.
const MAX_RETRIES: u32 = 200;

pub(crate) struct Arrival {
    games: Fetch<Games>,
    boards: Fetch<Boards>,
    arcade: Fetch<Arcade>,
    me: Pending<Me>,
    guest: Pending<Session>,
    known: bool,
    /// The token that the server has turned down. It stays saved until the player chooses, so a reload asks again.
    refused: Option<String>,
    /// Waiting for that choice.
    signed_out: bool,
    credentials: Credentials,
    claim: Option<Claim>,
    farewell: Option<Farewell>,
    failure: Option<Failure>,
    retry_at: Option<f64>,
    retries: u32,
    other_server: String,
    typed_key: String,
}

impl Arrival {
    pub(crate) fn new(api: &Api) -> Self {
        Self {
            games: api.get("/games").into(),
            boards: api.get("/boards").into(),
            arcade: api.get("/arcade").into(),
            me: Pending::default(),
            guest: Pending::default(),
            known: false,
            refused: None,
            signed_out: false,
            credentials: Credentials::default(),
            claim: None,
            farewell: None,
            failure: None,
            retry_at: None,
            retries: 0,
            other_server: String::new(),
            typed_key: String::new(),
        }
    }

    fn retry(&mut self, api: &Api) {
        (self.games, self.boards) = (api.get("/games").into(), api.get("/boards").into());
        (self.arcade, self.retry_at) = (api.get("/arcade").into(), None);
    }

    /// Returns whether everything is known, and in the shell.
    fn advance(&mut self, shell: &mut Shell) -> Result<bool, Failure> {
        if self.games.is_refused_as(ErrorCode::Unauthorized) {
            // A private arcade says what it offers only to a member. Of a bad token, `/me` will tell.
            shell.api.take_refusal();
            if self.identify(shell)? {
                self.known = false;
                self.retry(&shell.api);
            }
            return Ok(false);
        }
        let Some(games) = self.games.get() else { return Ok(false) };
        let (Some(boards), Some(arcade)) = (self.boards.get(), self.arcade.get()) else { return Ok(false) };
        let catalog = Catalog { offered: games.clone()?.games, boards: boards.clone()?.boards };
        let arcade = match arcade {
            // An older server has no such route.
            Err(failure) if failure.is(ErrorCode::NotFound) => Arcade::default(),
            arcade => arcade.clone()?,
        };
        let is_known = self.identify(shell)?;
        if is_known {
            (shell.api.is_private, shell.catalog, shell.venue) =
                (arcade.pass.is_some(), catalog, Venue::new(arcade));
        }
        Ok(is_known)
    }

    /// Returns whether the player is known.
    fn identify(&mut self, shell: &mut Shell) -> Result<bool, Failure> {
        match self.me.take() {
            Some(Err(failure)) if failure.means_signed_out() => {
                (self.refused, self.signed_out, self.failure) = (shell.api.token.take(), true, None);
            }
            Some(answer) => {
                let me = answer?;
                (shell.player, shell.is_moderator, self.known) = (me.player, me.moderator, true);
            }
            None => {}
        }
        if shell.api.token.is_none() {
            // Another tab may have signed in or made a guest. A second guest would be saved over that one.
            let saved = shell.saved.token(&shell.api.server);
            shell.api.token = saved.filter(|saved| Some(saved) != self.refused.as_ref());
        }
        if shell.api.token.is_some() {
            (self.guest, self.signed_out) = (Pending::default(), false);
        }
        if let Some(session) = self.guest.take() {
            shell.adopt(session?);
            self.known = true;
        }
        if !self.known && !self.signed_out && !self.me.is_waiting() && !self.guest.is_waiting() {
            match shell.api.token {
                Some(_) => self.me = shell.api.get("/me"),
                None => {
                    self.guest = shell
                        .api
                        .post("/players", &construct!(NewPlayer { join_key: shell.join_key.clone(), .. }))
                }
            }
        }
        Ok(self.known)
    }

    fn enter(&self, shell: &mut Shell) {
        if !platform::IS_BROWSER {
            shell.settings.server = Some(shell.api.server.clone());
        }
        shell.go(Navigation::Arrived);
    }

    fn has_dialog(&self) -> bool {
        self.credentials.is_open() || self.claim.is_some() || self.farewell.is_some()
    }

    /// Returns whether a dialog stands in place of the notice.
    fn show_dialog(&mut self, ui: &Ui, shell: &mut Shell) -> bool {
        let was_open = self.has_dialog();
        let has_claimed = self.claim.take_if(|claim| claim.tick(shell)).is_some();
        self.claim.take_if(|claim| {
            widgets::dialog(ui.ctx(), tr!("transfer-title"), |ui| claim.show(ui, shell)).is_none()
        });
        if (self.credentials.show(shell) || has_claimed) && self.failure.take().is_some() {
            self.retry(&shell.api);
        }
        self.farewell.take_if(|farewell| !farewell.show(ui, shell));
        if was_open && !self.has_dialog() {
            ui.request_repaint();
        }
        was_open
    }

    /// A ban leaves the player their data, and a bar on an address keeps out only new guests.
    fn offer_what_is_left(&mut self, ui: &mut Ui, shell: &mut Shell, failure: &Failure) {
        match failure.code() {
            Some(ErrorCode::Banned) => {
                farewell::save_data_button(ui, shell);
                if ui.add(Button::new(Way::Delete.title()).wide()).clicked() {
                    self.farewell = Some(Farewell::new(Way::Delete));
                }
            }
            Some(ErrorCode::AddressBarred) => {
                if ui.add(Button::new(tr!("arrival-sign-in")).wide()).clicked() {
                    self.credentials.ask_to_sign_in(shell, tr!("arrival-lost-password"));
                }
            }
            _ => _ = widgets::caption(ui, &format!("{}\n{}", shell.api.server, failure.message)),
        }
    }

    fn offer_ways_on(&mut self, ui: &Ui, shell: &Shell) {
        let statement = (tr!("arrival-logged-out"), tr!("arrival-logged-out-why"));
        page::notice(ui, Some(Icon::Person), statement, |ui| {
            if widgets::confirmed(&ui.add(Button::new(tr!("arrival-sign-in")).primary().wide())) {
                let note = tr!("arrival-lost-password");
                self.credentials.ask_to_sign_in(shell, note);
            }
            if ui.add(Button::new(tr!("arrival-continue-as-a-guest")).wide()).clicked() {
                self.signed_out = false;
            }
        });
    }

    fn is_at_the_door(&self, failure: &Failure) -> bool {
        failure.is(ErrorCode::JoinKeyRequired)
            || (failure.is(ErrorCode::RateLimited) && !self.typed_key.is_empty())
    }

    fn ask_for_key(&mut self, ui: &Ui, shell: &mut Shell, failure: &Failure) {
        page::notice(ui, Some(Icon::Person), (tr!("arrival-private"), tr!("arrival-private-why")), |ui| {
            let entered = widgets::field(ui, tr!("arrival-key"), &mut self.typed_key, false);
            if failure.is(ErrorCode::RateLimited) {
                widgets::problem(ui, tr!("arrival-too-many-keys"));
            } else if shell.join_key.is_some() && self.retry_at.is_some() {
                widgets::problem(ui, tr!("arrival-wrong-key"));
            }
            let clicked = ui.add(Button::new(tr!("arrival-come-in")).primary().wide()).clicked();
            if (clicked || entered) && !self.typed_key.trim().is_empty() {
                shell.join_key = pass_in(&self.typed_key).or_else(|| Some(self.typed_key.clone()));
                self.retry(&shell.api);
            }
            if ui.add(Button::new(tr!("arrival-sign-in")).wide()).clicked() {
                self.credentials.ask_to_sign_in(shell, tr!("arrival-lost-password"));
            }
            if ui.add(Button::new(tr!("transfer-have-code")).wide()).clicked() {
                self.claim = Some(Claim::default());
            }
            if !platform::IS_BROWSER {
                server_form(ui, shell, &mut self.other_server);
            }
        });
    }

    pub(crate) fn tick(&mut self, shell: &mut Shell) {
        let now = clock::now();
        match self.retry_at {
            Some(time) if now >= time => self.retry(&shell.api),
            Some(time) => return shell.ctx.request_repaint_after_secs((time - now).min(60.0) as f32),
            None => {}
        }
        match self.advance(shell) {
            Ok(true) => self.enter(shell),
            Ok(false) => {}
            Err(failure) => {
                self.retries += 1;
                let again = failure.transient && !self.is_at_the_door(&failure) && self.retries < MAX_RETRIES;
                self.retry_at = Some(if again { now + RETRY_S } else { f64::INFINITY });
                self.failure = Some(failure);
                shell.ctx.request_repaint();
            }
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::backdrop(ui.painter(), ui.max_rect());
        widgets::logo(ui.painter(), ui.max_rect().center_top() + egui::vec2(-115.0, 64.0), 50.0);
        if self.show_dialog(ui, shell) {
            return;
        }
        if self.signed_out {
            return self.offer_ways_on(ui, shell);
        }
        let Some(failure) = self.failure.clone() else {
            return page::notice(ui, None, (tr!("arrival-connecting"), &shell.api.server), |_| ());
        };
        if self.is_at_the_door(&failure) {
            return self.ask_for_key(ui, shell, &failure);
        }
        page::notice(ui, Some(Icon::Warning), words::trouble(&failure), |ui| {
            self.offer_what_is_left(ui, shell, &failure);
            if widgets::confirmed(&ui.add(Button::new(tr!("arrival-try-again")).primary().wide())) {
                if platform::IS_BROWSER && failure.cause == Cause::Unreadable {
                    platform::reload();
                }
                self.failure = None;
                self.retry(&shell.api);
            }
            if !platform::IS_BROWSER {
                server_form(ui, shell, &mut self.other_server);
            }
        });
    }
}
