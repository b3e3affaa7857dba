//! The box in which players give their name: on the account page, and to sign a record.

use egui::Ui;
use heroboard_shared::api::{Me, MeChanges};
use heroboard_shared::build;

use crate::arcade::Arcade;
use crate::language::tr;
use crate::net::{Failure, Pending};
use crate::widgets::{self, Button};
use crate::{trf, words};

#[derive(Default)]
pub(super) struct Rename {
    name: String,
    saving: Pending<Me>,
    failure: Option<Failure>,
}

impl Rename {
    pub(super) fn from(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, arcade: &mut Arcade, action: &str) {
        let label = tr("Your name", "你的名字");
        match self.saving.take() {
            Some(Ok(me)) => {
                arcade.say(trf!("You are now {}", "你的名字已改为 {}", me.player.name));
                arcade.player = me.player;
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
            self.saving = arcade.api.patch("/me", &build!(MeChanges { name: Some(self.name.clone()) }));
        }
        if let Some(failure) = &self.failure {
            widgets::problem(ui, &words::complaint(failure));
        }
    }
}
