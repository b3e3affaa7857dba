//! Any player's page: their best standings, and their matches from the newest back.

use egui::{Align2, Ui, vec2};
use heroboard_shared::PlayerId;
use heroboard_shared::api::{self, Best, MatchResult, Matches, Mode, Outcome, Player, Unit, UnrankedReason};

use super::board::{rank, replay_button};
use super::{Screen, chooser, page};
use crate::arcade::Arcade;
use crate::language::tr;
use crate::net::{Api, Fetch};
use crate::widgets::{self, Icon};
use crate::{paint, theme, trf, words};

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

    fn standings(&mut self, ui: &mut Ui, arcade: &mut Arcade) {
        let mut retry = false;
        if let Some(profile) = page::loaded(ui, &mut self.standings, &mut retry) {
            player_heading(ui, &profile.player);
            widgets::section(ui, tr("All-time bests", "历史最佳"));
            if profile.bests.is_empty() {
                widgets::caption(ui, tr("Not on any board yet.", "还没有上榜。"));
            }
            profile.bests.iter().for_each(|best| best_row(ui, arcade, best));
        }
        if retry {
            *self = Self::new(&arcade.api, self.id.clone());
        }
    }

    fn history(&mut self, ui: &mut Ui, arcade: &mut Arcade) {
        widgets::section(ui, tr("Matches", "对局记录"));
        let mut again = false;
        if let Some(history) = page::loaded(ui, &mut self.history, &mut again) {
            if history.matches.is_empty() {
                page::nothing_here(ui, Icon::Clock, (tr("No matches yet", "还没有对局"), ""));
            }
            history.matches.iter().for_each(|result| match_row(ui, arcade, &self.id, result));
            again = page::trail(ui, &mut self.cursors, history.next_cursor.as_ref());
        }
        if again {
            self.history.refresh(arcade.api.get(&history_path(&self.id, self.cursors.last())));
        }
    }
}

impl Screen for Profile {
    fn show(&mut self, ui: &mut Ui, arcade: &mut Arcade) {
        page::page(ui, arcade, tr("Player", "玩家"), 1060.0, |ui, arcade| {
            page::two_columns(ui, 0.46, |ui, first| {
                widgets::card(
                    ui,
                    |ui| if first { self.standings(ui, arcade) } else { self.history(ui, arcade) },
                );
            });
        });
    }
}

fn history_path(id: &PlayerId, cursor: Option<&String>) -> String {
    let cursor = cursor.map(|cursor| format!("&cursor={}", Api::escape(cursor))).unwrap_or_default();
    format!("/players/{id}/matches?limit=9{cursor}")
}

pub(super) fn player_heading(ui: &mut Ui, player: &Player) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 64.0));
    widgets::avatar(ui.painter(), rect.left_center() + vec2(30.0, 0.0), 28.0, &player.name, theme::CYAN);
    let kind = match (player.bot, player.guest) {
        (true, _) => tr("Bot", "机器人"),
        (_, true) => tr("Guest", "游客"),
        _ => tr("Member", "正式玩家"),
    };
    let place = |down| (rect.left_center() + vec2(74.0, down), Align2::LEFT_CENTER);
    paint::text_within(
        ui.painter(),
        place(-10.0),
        &player.name,
        theme::heavy(24.0),
        theme::TEXT,
        rect.width() - 74.0,
    );
    paint::text_within(ui.painter(), place(16.0), kind, theme::body(14.0), theme::MUTED, rect.width() - 74.0);
    widgets::describe(ui, rect, &player.name, || kind.to_owned());
}

fn best_row(ui: &mut Ui, arcade: &mut Arcade, best: &Best) {
    let Some(board) = arcade.catalog.board(&best.board).cloned() else { return };
    let mut row = page::Row::begin(ui, false);
    rank(ui, &mut row, best.rank);
    replay_button(ui, arcade, &mut row, &best.match_id);
    row.figure(ui, &words::score(best.score, board.unit), theme::GOLD);
    row.finish_named(ui, words::title(&board.game), &words::variant(&board.game, board.mode, &board.level));
}

fn match_row(ui: &mut Ui, arcade: &mut Arcade, id: &PlayerId, result: &MatchResult) {
    let Some(seat) = result.seats.iter().find(|seat| seat.player.id == *id) else { return };
    let mut row = page::Row::begin(ui, false);
    replay_button(ui, arcade, &mut row, &result.match_id);
    let unit = arcade.catalog.unit(&result.game);
    let has_score = result.mode != Mode::Versus && (seat.outcome != Outcome::Lost || unit == Unit::Points);
    match seat.outcome {
        _ if has_score => row.figure(ui, &words::score(seat.score, unit), theme::TEXT),
        Outcome::Won => row.figure(ui, words::outcome(seat.outcome), theme::GREEN),
        _ => row.figure(ui, words::outcome(seat.outcome), theme::MUTED),
    }
    let mut title = words::title(&result.game).to_owned();
    if let Some(other) = result.seats.iter().find(|seat| seat.player.id != *id) {
        let name = &other.player.name;
        title += &if result.mode == Mode::Coop {
            trf!(" with {name}", " · 与 {name}")
        } else {
            trf!(" vs {name}", " · 对 {name}")
        };
    }
    let level =
        if result.unranked_reason == Some(UnrankedReason::Custom) { chooser::CUSTOM } else { &result.level };
    let variant = words::variant(&result.game, result.mode, level);
    row.finish_named(ui, &title, &format!("{variant} · {}", words::day(&result.finished_at)));
}
