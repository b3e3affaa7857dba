//! Every screen but the games' own.

mod account;
mod arrival;
mod board;
mod chooser;
mod help;
mod home;
mod page;
mod preferences;
mod profile;
mod queue;
mod rename;
mod room;
mod rooms;
mod setup;

pub(crate) use arrival::Arrival;
use egui::Ui;

use crate::address::Route;
use crate::arcade::Arcade;

pub(crate) trait Screen {
    /// Takes in what has arrived. Every screen in the stack gets it, with its place from the bottom, also in a hidden
    /// tab.
    fn tick(&mut self, _arcade: &mut Arcade, _depth: usize) {}

    fn show(&mut self, ui: &mut Ui, arcade: &mut Arcade);

    /// Where a reload should come back to.
    fn route(&self) -> Option<Route> {
        None
    }
}
