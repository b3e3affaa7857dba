//! The moderators' queue: a card for each report, flag and record in review, with all that can be done about it.

use egui::{Context, Ui};
use heroboard_shared::api::{MatchResult, Player, Report, ReportKind, Reports, Sign, SignKind, Unit};
use heroboard_shared::construct;

use super::act::{Act, PlayerAct};
use super::act_dialog::ActDialog;
use super::pieces::{self, Pages};
use crate::language::tr;
use crate::net::Api;
use crate::route::Route;
use crate::screens::parts::career;
use crate::screens::parts::page::{self, Row};
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{bots, clock, theme, words};

/// Only an empty queue refreshes itself, so that no card moves under a finger.
const WATCH_EVERY_S: f64 = 10.0;

#[derive(Default)]
pub(super) struct ReportQueue {
    pages: Pages<Reports>,
    asked_at: f64,
    dialog: Option<ActDialog>,
}

impl ReportQueue {
    pub(super) fn refresh(&mut self, api: &Api) {
        self.pages.refresh(api, "/admin/reports", None);
        self.asked_at = clock::now();
    }

    pub(super) fn show_dialog(&mut self, ctx: &Context, shell: &mut Shell) {
        // Also after a refusal, which may mean that another moderator was quicker.
        if self.dialog.take_if(|dialog| !dialog.show(ctx, shell)).is_some() {
            self.refresh(&shell.api);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.pages.page.ready().is_some_and(|page| page.reports.is_empty()) {
            if !self.pages.cursors.is_empty() {
                // The last row of a later page has been dealt with.
                self.pages = Pages::default();
                self.refresh(&shell.api);
            } else if clock::now() >= self.asked_at + WATCH_EVERY_S {
                self.refresh(&shell.api);
            }
            ui.request_repaint_after_secs((self.asked_at + WATCH_EVERY_S - clock::now()).max(0.1) as f32);
        }
        let mut chosen = None;
        let is_stale = self.pages.show(ui, |ui, page| {
            if page.reports.is_empty() {
                let words = (tr!("reports-none"), tr!("reports-none-advice"));
                widgets::card(ui, |ui| page::nothing_here(ui, Icon::Check, words));
            } else {
                widgets::caption(ui, &tr!("moderation-waiting", count = page.total));
            }
            for report in &page.reports {
                pieces::card_of(ui, &report.id, |ui| chosen = card(ui, shell, report).or(chosen.take()));
            }
            page.next_cursor.clone()
        });
        if is_stale {
            self.refresh(&shell.api);
        }
        if let Some(act) = chosen {
            self.dialog = Some(ActDialog::new(act, &shell.api));
        }
    }
}

/// Returns the act whose button was pressed.
fn card(ui: &mut Ui, shell: &mut Shell, report: &Report) -> Option<Act> {
    grounds(ui, shell, report);
    if let (Some(board), Some(player)) = (&report.board, &report.app_player) {
        Row::begin(ui, false).finish_named(ui, &player.name, board);
        let acts = [Act::Dismiss(report.id.clone())].into_iter().chain(Act::on_app_record(board, player));
        return widgets::menu(ui, !theme::is_narrow(ui.ctx()), acts.map(Act::offer).collect());
    }
    let result = report.result.as_ref();
    if let Some(result) = result {
        widgets::caption(ui, &career::game_and_variant(result));
        if ui.add(Button::new(tr!("board-watch-the-replay")).icon(Icon::Play).wide()).clicked() {
            shell.open(Route::Replay(result.match_id.clone()));
        }
    }
    let suspects = suspects(report);
    let is_suspect = suspects.iter().any(|player| player.id == shell.player.id);
    let mut chosen = None;
    for player in suspects {
        let mut row = Row::begin(ui, false);
        let detail = result.map(|result| part_in(shell, result, &player)).unwrap_or_default();
        let ban = tr!("reports-ban-player", name = player.name);
        if player.id != shell.player.id
            && row.button(ui, Button::new(tr!("act-ban")), 64.0).accessible_name(ban).clicked()
        {
            chosen = Some(Act::OnPlayer(PlayerAct::Ban, player.clone()));
        }
        pieces::finish_player_row(ui, shell, row, &player, &detail);
    }
    let has_played = result.is_some_and(|it| it.seats.iter().any(|seat| seat.player.id == shell.player.id));
    if is_suspect || has_played {
        widgets::caption(ui, tr!("moderation-own-case"));
    }
    let dismiss = (report.kind != ReportKind::Review && !is_suspect).then(|| Act::Dismiss(report.id.clone()));
    let on_match = result.filter(|_| !has_played).map(Act::on_match).unwrap_or_default();
    widgets::menu(ui, true, dismiss.into_iter().chain(on_match).map(Act::offer).collect()).or(chosen)
}

/// Why it is in the queue.
fn grounds(ui: &mut Ui, shell: &Shell, report: &Report) {
    let (title, color) = match report.kind {
        ReportKind::Flag => (tr!("reports-flag"), theme::ORANGE),
        ReportKind::Review => (tr!("reports-review"), theme::GOLD),
        _ => (tr!("reports-report"), theme::CYAN),
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::heading(ui, title, 18.0, color);
        widgets::caption(ui, &words::moment(&report.created_at));
    });
    if let Some(reporter) = &report.reporter {
        widgets::paragraph(ui, &tr!("reports-written", name = reporter.name, reason = report.reason));
    } else if !report.reason.is_empty() {
        widgets::paragraph(ui, &report.reason);
    }
    if report.kind == ReportKind::Review {
        widgets::paragraph(ui, tr!("reports-review-why"));
    }
    let unit = report.result.as_ref().map_or(Unit::Points, |result| shell.catalog.unit(&result.game));
    for sign in &report.signs {
        widgets::paragraph(ui, &in_words(sign, unit));
    }
}

fn in_words(&Sign { kind, value, against, .. }: &Sign, unit: Unit) -> String {
    match kind {
        SignKind::Pace => tr!("sign-pace", time = words::seconds(value), floor = words::seconds(against)),
        SignKind::Evenness => tr!("sign-evenness", percent = value, least = against),
        SignKind::Leap => {
            tr!("sign-leap", score = words::score(value, unit), best = words::score(against, unit))
        }
        SignKind::EasyWins => tr!("sign-easy-wins", count = value),
        _ => tr!("sign-unknown").to_owned(),
    }
}

/// Whom it is about, or else everybody who played the match.
fn suspects(report: &Report) -> Vec<Player> {
    let nameless = |id| construct!(Player { id, name: tr!("file-deleted").to_owned(), .. });
    match report.player.clone().or_else(|| report.player_id.clone().map(nameless)) {
        Some(subject) => vec![subject],
        None => {
            let players = report.result.iter().flat_map(|result| &result.seats).map(|seat| &seat.player);
            players.filter(|player| !bots::is_built_in(player)).cloned().collect()
        }
    }
}

fn part_in(shell: &Shell, result: &MatchResult, player: &Player) -> String {
    let seat = result.seats.iter().find(|seat| seat.player.id == player.id);
    seat.map(|seat| tr!("reports-result", result = career::achievement(shell, result, seat).0))
        .unwrap_or_default()
}
