//! What the host has to say: their rules, a note on privacy, and whom to contact.

use egui::Ui;

use super::parts::page;
use super::screen::Screen;
use crate::language::tr;
use crate::route::Route;
use crate::shell::Shell;
use crate::{theme, widgets};

pub(super) struct About;

impl Screen for About {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        page::page(ui, shell, tr!("about-title"), 640.0, |ui, shell| {
            widgets::card(ui, |ui| {
                widgets::heading(ui, shell.venue.name(), 24.0, theme::GOLD);
                widgets::paragraph(ui, shell.venue.arcade.about.as_deref().unwrap_or(tr!("about-nothing")));
                if shell.api.is_private {
                    widgets::caption(ui, tr!("about-private"));
                }
            });
        });
    }

    fn route(&self) -> Route {
        Route::About
    }
}
