//! The boards of other games, whose own servers report the scores.

use egui::Ui;
use heroboard_shared::api::{App, AppBoard, Apps};

use crate::language::tr;
use crate::net::{Api, Fetch};
use crate::{theme, widgets};

const ID_PREFIX: &str = "app.";

pub(super) struct AppChoice {
    apps: Fetch<Apps>,
    /// The id of a board. None while one of our own is shown.
    pub chosen: Option<String>,
}

impl AppChoice {
    pub(super) fn new(api: &Api, board: Option<&String>) -> Self {
        let chosen = board.filter(|id| id.starts_with(ID_PREFIX)).map(|id| id.to_ascii_lowercase());
        Self { apps: api.get("/apps").into(), chosen }
    }

    /// Asks again if the list could not be had.
    pub(super) fn retry(&mut self, api: &Api) {
        if let Some(Err(_)) = self.apps.get() {
            self.apps.refresh(api.get("/apps"));
        }
    }

    /// The chosen board and its app, once the list has come.
    pub(super) fn board(&mut self) -> Option<(&App, &AppBoard)> {
        let mut boards =
            self.apps.ready()?.apps.iter().flat_map(|app| app.boards.iter().map(move |board| (app, board)));
        boards.find(|(_, board)| self.chosen.as_ref() == Some(&board.id))
    }

    /// In place of a game's poster.
    pub(super) fn heading(&mut self, ui: &mut Ui) {
        if let Some((app, _)) = self.board() {
            widgets::heading(ui, &app.title, 23.0, theme::TEXT);
        }
    }

    /// Offers the apps beside our own games, and the chosen one's boards. Returns whether another was chosen.
    pub(super) fn show(&mut self, ui: &mut Ui) -> bool {
        let mut source = self.board().map(|(app, _)| app.name.clone());
        let apps = Vec::from_iter(
            self.apps.ready().into_iter().flat_map(|all| &all.apps).filter(|app| !app.boards.is_empty()),
        );
        if apps.is_empty() {
            return false;
        }
        widgets::section(ui, tr!("board-source"));
        let others = apps.iter().map(|app| (Some(app.name.clone()), &*app.title));
        let is_new = widgets::segmented(
            ui,
            &mut source,
            &Vec::from_iter([(None, tr!("board-our-games"))].into_iter().chain(others)),
        );
        let boards =
            apps.iter().find(|app| source.as_ref() == Some(&app.name)).map_or(&[][..], |app| &app.boards);
        if is_new {
            self.chosen = boards.first().map(|board| board.id.clone());
        }
        if boards.is_empty() {
            return is_new;
        }
        widgets::section(ui, tr!("board-of-app"));
        let options = Vec::from_iter(boards.iter().map(|board| (Some(board.id.clone()), &*board.title)));
        widgets::segmented(ui, &mut self.chosen, &options) || is_new
    }
}
