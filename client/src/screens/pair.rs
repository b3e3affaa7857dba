//! Before two play at one device: who the second is, and which keys are whose.

use egui::Ui;
use heroboard_shared::api::{Me, Mode, NewPlayer, NewRoom, Session};
use heroboard_shared::{Seat, construct};

use super::parts::credentials::Credentials;
use super::parts::rename::Rename;
use super::parts::{help, page};
use super::screen::Screen;
use crate::catalog::{Catalog, Pick};
use crate::companions::Companion;
use crate::game::Pace;
use crate::language::tr;
use crate::net::{Failure, Pending};
use crate::route::{GamePage, Route};
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{pads, theme, words};

pub(super) struct PairSetup {
    pick: Pick,
    /// The token that the server has last accepted as the second player's.
    accepted: Option<String>,
    checking: Pending<Me>,
    newcomer: Pending<Session>,
    failure: Option<Failure>,
    rename: Rename,
    credentials: Credentials,
    asks_to_forget: bool,
}

impl PairSetup {
    /// None unless two can play that game at one device.
    pub(super) fn new(page: &GamePage, catalog: &Catalog) -> Option<Self> {
        let mode = if page.mode == Mode::Coop { Mode::Coop } else { Mode::Versus };
        let pick = catalog.find(&GamePage { mode, ..page.clone() })?;
        (pick.game.pace == Pace::Shooter).then(|| Self {
            pick,
            accepted: None,
            checking: Pending::default(),
            newcomer: Pending::default(),
            failure: None,
            rename: Rename::default(),
            credentials: Credentials::default(),
            asks_to_forget: false,
        })
    }

    fn second<'a>(&self, shell: &'a Shell) -> Option<&'a Companion> {
        shell.companions.present().filter(|second| Some(&second.token) == self.accepted.as_ref())
    }

    fn choose(&mut self, companion: Companion, shell: &mut Shell) {
        (self.accepted, self.checking, self.failure) = (None, Pending::default(), None);
        shell.change_companions(|companions| companions.choose(companion));
    }

    fn ask_for_guest(&mut self, shell: &Shell) {
        let join_key = shell.venue.arcade.pass.clone();
        self.newcomer = shell.api.post("/players", &construct!(NewPlayer { join_key, .. }));
    }

    /// Finds out whether the server still knows the second player, and makes a guest if there is none.
    fn identify(&mut self, shell: &mut Shell) -> Result<(), Failure> {
        if let Some(session) = self.newcomer.take() {
            self.choose(session?.into(), shell);
        }
        match (self.checking.take(), shell.companions.present().cloned()) {
            (Some(Err(failure)), _) if !failure.means_signed_out() => return Err(failure),
            (Some(Ok(Me { player, .. })), Some(second)) if player.id != shell.player.id => {
                self.rename = Rename::from(if player.generated_name { "" } else { &player.name });
                self.accepted = Some(second.token.clone());
                shell.change_companions(|it| it.choose(Companion { name: player.name, ..second }));
            }
            (Some(answer), Some(second)) => {
                let name = &second.name;
                shell.say(if answer.is_ok() {
                    tr!("pair-same-player", name)
                } else {
                    tr!("pair-signed-out", name)
                });
                shell.change_companions(|companions| companions.forget(&second.token));
            }
            _ => {}
        }
        let is_waiting = self.checking.is_waiting() || self.newcomer.is_waiting();
        if !is_waiting && self.failure.is_none() && self.second(shell).is_none() {
            match shell.companions.present() {
                Some(second) => self.checking = shell.api.as_player(&second.token).get("/me"),
                None => self.ask_for_guest(shell),
            }
        }
        Ok(())
    }

    fn players(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let pads = pads::frame(ui.ctx()).present().len();
        let hints = help::pair_keys().into_iter().zip([pads > 1, pads > 0]);
        let names = [shell.player.name.as_str(), self.second(shell).map_or("…", |second| &second.name)];
        for (seat, (name, (keys, has_pad))) in Seat::all(2).zip(names.into_iter().zip(hints)) {
            widgets::section(ui, &tr!("pair-player", number = seat.0 + 1));
            widgets::heading(ui, name, 22.0, theme::seat_color(seat));
            widgets::paragraph(ui, &keys);
            if has_pad {
                widgets::caption(ui, tr!("pair-has-a-pad"));
            }
        }
        let second = self.second(shell).cloned();
        if let Some(second) = &second
            && let Some(player) = self.rename.ask(
                ui,
                &shell.api.as_player(&second.token),
                tr!("pair-name"),
                tr!("account-rename"),
            )
        {
            shell.change_companions(|it| it.choose(Companion { name: player.name, ..second.clone() }));
        }
        if let Some(failure) = &self.failure {
            widgets::problem(ui, &words::complaint(failure));
            if ui.add(Button::new(tr!("room-try-again")).wide()).clicked() {
                self.failure = None;
            }
        }
        let play = Button::new(tr!("setup-play")).icon(Icon::Play).primary().wide().height(54.0);
        if widgets::confirmed(&ui.add_enabled(second.is_some(), play)) {
            let mut room: NewRoom = self.pick.new_room();
            room.one_device = Some(true);
            shell.open(Route::NewRoom(room));
        }
    }

    fn somebody_else(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::section(ui, tr!("pair-somebody-else"));
        widgets::caption(ui, tr!("pair-note"));
        for companion in shell.companions.others().to_vec() {
            if ui.add(Button::new(&companion.name).icon(Icon::Person).wide()).clicked() {
                self.choose(companion, shell);
            }
        }
        ui.add_enabled_ui(shell.companions.has_room() && !self.newcomer.is_waiting(), |ui| {
            if ui.add(Button::new(tr!("pair-new-guest")).wide()).clicked() {
                self.ask_for_guest(shell);
            }
            if ui.add(Button::new(tr!("account-sign-in")).wide()).clicked() {
                self.credentials.ask_to_sign_in(shell, tr!("pair-sign-in-note"));
            }
        });
        let forget = Button::new(tr!("pair-forget")).quiet().wide();
        self.asks_to_forget |= ui.add_enabled(shell.companions.present().is_some(), forget).clicked();
    }

    fn ask_to_forget(&mut self, ui: &Ui, shell: &mut Shell) {
        let Some(Companion { name, token, .. }) = shell.companions.present().cloned() else { return };
        let answer = widgets::dialog(ui.ctx(), tr!("pair-forget"), |ui| {
            widgets::paragraph(ui, &tr!("pair-forget-note", name));
            ui.add(Button::new(tr!("pair-forget-now")).danger().wide()).clicked()
        });
        self.asks_to_forget = answer == Some(false);
        if answer == Some(true) {
            shell.api.as_player(&token).act("/logout");
            (self.checking, self.failure) = (Pending::default(), None);
            shell.change_companions(|companions| companions.forget(&token));
        }
    }
}

impl Screen for PairSetup {
    fn tick(&mut self, shell: &mut Shell) {
        if let Err(failure) = self.identify(shell) {
            self.failure = Some(failure);
        }
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some(session) = self.credentials.show_for_session(shell) {
            self.choose(session.into(), shell);
        }
        if self.asks_to_forget {
            self.ask_to_forget(ui, shell);
        }
        page::page(ui, shell, tr!("pair-title"), 880.0, |ui, shell| {
            page::two_columns(ui, 0.56, |ui, first| {
                widgets::card(ui, |ui| {
                    if first { self.players(ui, shell) } else { self.somebody_else(ui, shell) }
                });
            });
        });
    }

    fn route(&self) -> Route {
        Route::Pair(self.pick.page())
    }
}
