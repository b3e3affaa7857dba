//! Carrying a player from one device to another, by a link or a code that works once.

use egui::Ui;
use heroboard_shared::api::{Session, Transfer, TransferClaim};
use heroboard_shared::construct;

use super::parts::page;
use super::screen::Screen;
use crate::language::tr;
use crate::net::{Failure, Pending};
use crate::route::Route;
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{clock, theme, words};

/// As long as a code works. The device's own clock may be wrong, so its `expires_at` is of no use.
const SHOWN_FOR_S: f64 = 600.0;

#[derive(Default)]
pub(super) struct TransferScreen {
    /// That of the link which led here. It is used only when the player says so, since anybody can send a link.
    linked: Option<String>,
    typed: String,
    offering: Pending<Transfer>,
    /// With the time at which it came.
    offer: Option<(Transfer, f64)>,
    claiming: Pending<Session>,
    failure: Option<Failure>,
}

impl TransferScreen {
    pub(super) fn new(linked: Option<String>) -> Self {
        Self { linked, ..Self::default() }
    }

    fn leaving(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::section(ui, tr!("transfer-from-here"));
        widgets::paragraph(ui, &tr!("transfer-how", name = shell.player.name));
        self.offer.take_if(|(_, since)| clock::now() > *since + SHOWN_FOR_S);
        let Some((Transfer { code, url, .. }, since)) = &self.offer else {
            if ui
                .add_enabled(!self.offering.is_waiting(), Button::new(tr!("transfer-show")).primary().wide())
                .clicked()
            {
                self.offering = shell.api.post("/me/transfer", &());
            }
            return;
        };
        ui.request_repaint_after_secs((since + SHOWN_FOR_S - clock::now()) as f32);
        ui.vertical_centered(|ui| {
            widgets::qr_code(ui, tr!("lobby-qr-code"), url, 190.0);
            widgets::heading(ui, code, 24.0, theme::GOLD);
        });
        if ui.add(Button::new(tr!("transfer-copy")).icon(Icon::Copy).wide()).clicked() {
            shell.copy(url);
        }
        page::local_link_note(ui, url);
    }

    fn arriving(&mut self, ui: &mut Ui, shell: &Shell) {
        widgets::section(ui, tr!("transfer-to-here"));
        let entered = match self.linked {
            Some(_) => {
                widgets::paragraph(ui, tr!("transfer-linked"));
                false
            }
            None => widgets::field(ui, tr!("transfer-code"), &mut self.typed, false),
        };
        if shell.player.guest {
            widgets::caption(ui, &tr!("transfer-replaces", name = shell.player.name));
        }
        let button = Button::new(tr!("transfer-claim")).wide();
        let clicked = ui.add(if self.linked.is_some() { button.primary() } else { button }).clicked();
        if (clicked || entered) && !self.claiming.is_waiting() {
            let code = self.linked.clone().unwrap_or_else(|| code_in(&self.typed).to_owned());
            self.failure = None;
            self.claiming = shell.api.post("/login/transfer", &construct!(TransferClaim { code }));
        }
        if let Some(failure) = &self.failure {
            widgets::problem(ui, &words::complaint(failure));
        }
    }
}

/// The whole link may have been pasted.
fn code_in(typed: &str) -> &str {
    let after = typed.split_once("/transfer/").map_or(typed, |(_, after)| after);
    after.split(['?', '#']).next().unwrap_or_default()
}

impl Screen for TransferScreen {
    fn tick(&mut self, shell: &mut Shell) {
        match self.offering.take() {
            Some(Ok(transfer)) => self.offer = Some((transfer, clock::now())),
            Some(Err(failure)) => shell.say(words::complaint(&failure)),
            None => {}
        }
        match self.claiming.take() {
            Some(Ok(session)) => {
                shell.say(tr!("account-renamed", name = session.player.name));
                shell.adopt(session);
                shell.replace(Route::Home);
            }
            Some(Err(failure)) => self.failure = Some(failure),
            None => {}
        }
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        page::page(ui, shell, tr!("transfer-title"), 520.0, |ui, shell| {
            if self.linked.is_none() {
                widgets::card(ui, |ui| self.leaving(ui, shell));
            }
            widgets::card(ui, |ui| self.arriving(ui, shell));
        });
    }

    fn route(&self) -> Route {
        Route::Transfer(self.linked.clone())
    }
}
