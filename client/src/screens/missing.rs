//! The screen of an address that leads nowhere.

use egui::Ui;

use super::parts::page::{self, Sought};
use super::screen::Screen;
use crate::route::Route;
use crate::shell::Shell;

pub(super) struct MissingPage {
    pub sought: Sought,
    pub route: Route,
}

impl Screen for MissingPage {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        page::not_found(ui, shell, self.sought);
    }

    fn route(&self) -> Route {
        self.route.clone()
    }
}
