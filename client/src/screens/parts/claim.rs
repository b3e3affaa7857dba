//! Signing in with the code of another device: on its own page, and at a private arcade's door.

use egui::Ui;
use heroboard_shared::api::{Session, TransferClaim};
use heroboard_shared::construct;

use crate::language::tr;
use crate::net::{Failure, Pending};
use crate::shell::Shell;
use crate::widgets::{self, Button};
use crate::words;

#[derive(Default)]
pub(crate) struct Claim {
    /// That of the link which led here. It is used only when the player says so, since anybody can send a link.
    pub linked: Option<String>,
    typed: String,
    claiming: Pending<Session>,
    failure: Option<Failure>,
}

impl Claim {
    pub(crate) fn new(linked: Option<String>) -> Self {
        Self { linked, ..Self::default() }
    }

    /// Returns whether the player has just signed in.
    pub(crate) fn tick(&mut self, shell: &mut Shell) -> bool {
        match self.claiming.take() {
            Some(Ok(session)) => {
                shell.say(tr!("account-renamed", name = session.player.name));
                shell.adopt(session);
                return true;
            }
            Some(Err(failure)) => self.failure = Some(failure),
            None => {}
        }
        false
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, shell: &Shell) {
        let entered = match self.linked {
            Some(_) => {
                widgets::paragraph(ui, tr!("transfer-linked"));
                false
            }
            None => widgets::field(ui, tr!("transfer-code"), &mut self.typed, false),
        };
        if shell.player.guest && shell.api.token.is_some() {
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
