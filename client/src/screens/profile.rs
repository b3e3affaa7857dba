//! Any player's page: their best standings, and their matches from the newest back.

use egui::Ui;
use heroboard_shared::PlayerId;
use heroboard_shared::api::{
    self, Best, ErrorCode, MatchResult, Matches, Mode, Outcome, Unit, UnrankedReason,
};

use super::parts::page::{self, Sought};
use super::parts::standing::{player_heading, rank, replay_button};
use super::screen::Screen;
use crate::language::tr;
use crate::net::{Api, Fetch};
use crate::route::{CUSTOM_LEVEL, Route};
use crate::shell::Shell;
use crate::widgets::{self, Icon};
use crate::{theme, words};

const WIDTH: f32 = 1060.0;

pub(super) struct Profile {
    id: PlayerId,
    standings: Fetch<api::Profile>,
    history: Fetch<Matches>,
    /// The cursors of the history's pages after the first, up to this one.
    cursors: Vec<String>,
}

impl Profile {
    pub(super) fn new(api: &Api, id: PlayerId) -> Self {
        let standings = api.get(&format!("/players/{id}")).into();
        Self { standings, history: api.get(&history_path(&id, None)).into(), id, cursors: Vec::new() }
    }

    fn standings(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut retry = false;
        if let Some(profile) = page::loaded(ui, &mut self.standings, &mut retry) {
            player_heading(ui, &profile.player);
            widgets::section(ui, tr!("profile-all-time-bests"));
            if profile.bests.is_empty() {
                widgets::caption(ui, tr!("profile-no-records"));
            }
            profile.bests.iter().for_each(|best| best_row(ui, shell, best));
        }
        if retry {
            *self = Self::new(&shell.api, self.id.clone());
        }
    }

    fn history(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::section(ui, tr!("profile-matches"));
        let mut again = false;
        if let Some(history) = page::loaded(ui, &mut self.history, &mut again) {
            if history.matches.is_empty() {
                page::nothing_here(ui, Icon::Clock, (tr!("profile-no-matches-yet"), ""));
            }
            history.matches.iter().for_each(|result| match_row(ui, shell, &self.id, result));
            again = page::trail(ui, &mut self.cursors, history.next_cursor.as_ref());
        }
        if again {
            self.history.refresh(shell.api.get(&history_path(&self.id, self.cursors.last())));
        }
    }
}

impl Screen for Profile {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self
            .standings
            .get()
            .is_some_and(|answer| answer.as_ref().is_err_and(|it| it.is(ErrorCode::PlayerNotFound)))
        {
            return page::not_found(ui, shell, Sought::Player);
        }
        page::page(ui, shell, tr!("profile-player"), WIDTH, |ui, shell| {
            page::two_columns(ui, 0.46, |ui, first| {
                widgets::card(
                    ui,
                    |ui| if first { self.standings(ui, shell) } else { self.history(ui, shell) },
                );
            });
        });
        page::share_button(ui, shell, WIDTH, &self.route());
    }

    fn route(&self) -> Route {
        Route::Player(self.id.clone())
    }
}

fn history_path(id: &PlayerId, cursor: Option<&String>) -> String {
    let cursor = cursor.map(|cursor| format!("&cursor={}", Api::escape(cursor))).unwrap_or_default();
    format!("/players/{id}/matches?limit=9{cursor}")
}

fn best_row(ui: &mut Ui, shell: &mut Shell, best: &Best) {
    let Some(board) = shell.catalog.board(&best.board).cloned() else { return };
    let mut row = page::Row::begin(ui, false);
    rank(ui, &mut row, best.rank);
    replay_button(ui, shell, &mut row, &best.match_id);
    row.figure(ui, &words::score(best.score, board.unit), theme::GOLD);
    row.finish_named(ui, words::title(&board.game), &words::variant(&board.game, board.mode, &board.level));
}

fn match_row(ui: &mut Ui, shell: &mut Shell, id: &PlayerId, result: &MatchResult) {
    let Some(seat) = result.seats.iter().find(|seat| seat.player.id == *id) else { return };
    let mut row = page::Row::begin(ui, false);
    replay_button(ui, shell, &mut row, &result.match_id);
    let unit = shell.catalog.unit(&result.game);
    let has_score = result.mode != Mode::Versus && (seat.outcome != Outcome::Lost || unit == Unit::Points);
    match seat.outcome {
        _ if has_score => row.figure(ui, &words::score(seat.score, unit), theme::TEXT),
        Outcome::Won => row.figure(ui, words::outcome(seat.outcome), theme::GREEN),
        _ => row.figure(ui, words::outcome(seat.outcome), theme::MUTED),
    }
    let game = words::title(&result.game);
    let others: Vec<_> =
        result.seats.iter().map(|seat| &seat.player).filter(|other| other.id != *id).collect();
    let title = match others[..] {
        [] => game.to_owned(),
        [other] if result.mode == Mode::Coop => tr!("profile-match-with", game, name = other.name),
        [other] => tr!("profile-match-against", game, name = other.name),
        _ => tr!("profile-match-among", game, count = result.seats.len()),
    };
    let level =
        if result.unranked_reason == Some(UnrankedReason::Custom) { CUSTOM_LEVEL } else { &result.level };
    let variant = words::variant(&result.game, result.mode, level);
    row.finish_named(ui, &title, &format!("{variant} · {}", words::day(&result.finished_at)));
}
