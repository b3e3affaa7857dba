//! Carrying a player from one device to another, by a link or a code that works once.

use egui::Ui;
use heroboard_shared::api::Transfer;

use super::parts::claim::Claim;
use super::parts::page;
use super::screen::Screen;
use crate::language::tr;
use crate::net::Pending;
use crate::route::Route;
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{clock, theme, words};

/// As long as a code works. The device's own clock may be wrong, so its `expires_at` is of no use.
const SHOWN_FOR_S: f64 = 600.0;

#[derive(Default)]
pub(super) struct TransferScreen {
    claim: Claim,
    offering: Pending<Transfer>,
    /// With the time at which it came.
    offer: Option<(Transfer, f64)>,
}

impl TransferScreen {
    pub(super) fn new(linked: Option<String>) -> Self {
        Self { claim: Claim::new(linked), ..Self::default() }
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
}

impl Screen for TransferScreen {
    fn tick(&mut self, shell: &mut Shell) {
        match self.offering.take() {
            Some(Ok(transfer)) => self.offer = Some((transfer, clock::now())),
            Some(Err(failure)) => shell.say(words::complaint(&failure)),
            None => {}
        }
        if self.claim.tick(shell) {
            shell.replace(Route::Home);
        }
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        page::page(ui, shell, tr!("transfer-title"), 520.0, |ui, shell| {
            if self.claim.linked.is_none() {
                widgets::card(ui, |ui| self.leaving(ui, shell));
            }
            widgets::card(ui, |ui| {
                widgets::section(ui, tr!("transfer-to-here"));
                self.claim.show(ui, shell);
            });
        });
    }

    fn route(&self) -> Route {
        Route::Transfer(self.claim.linked.clone())
    }
}
