//! The box in which players give their name: on the account page, and to sign a record.

use egui::Ui;
use heroboard_shared::api::{Me, MeChanges, Player};
use heroboard_shared::construct;

use crate::language::tr;
use crate::net::{Api, Failure, Pending};
use crate::shell::Shell;
use crate::widgets::{self, Button};
use crate::words;

#[derive(Default)]
pub(crate) struct Rename {
    name: String,
    saving: Pending<Me>,
    failure: Option<Failure>,
}

impl Rename {
    pub(crate) fn from(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, shell: &mut Shell, action: &str) {
        if let Some(player) = self.ask(ui, &shell.api, tr!("account-your-name"), action) {
            shell.say(tr!("account-renamed", name = player.name));
            shell.player = player;
        }
    }

    /// For whomever `api` speaks for. Returns them once they have a new name.
    pub(crate) fn ask(&mut self, ui: &mut Ui, api: &Api, label: &str, action: &str) -> Option<Player> {
        let mut renamed = None;
        match self.saving.take() {
            Some(Ok(me)) => {
                renamed = Some(me.player);
                ui.request_repaint();
            }
            Some(Err(failure)) => {
                self.failure = Some(failure);
                widgets::focus_field(ui, label);
            }
            None => {}
        }
        let (clicked, entered) = widgets::spread(
            ui,
            |ui| ui.add(Button::new(action)).clicked(),
            |ui| widgets::field(ui, label, &mut self.name, false),
        );
        if (clicked || entered) && !self.saving.is_waiting() {
            self.failure = None;
            self.saving = api.patch("/me", &construct!(MeChanges { name: Some(self.name.clone()), .. }));
        }
        if let Some(failure) = &self.failure {
            widgets::problem(ui, &words::complaint(failure));
        }
        renamed
    }
}
