//! The end of a match: a panel beside or under the game, with the result and what to do next.

mod next;
mod places;
mod summary;
mod tournament;

use egui::{Align2, Rect, ScrollArea, Ui, UiBuilder, vec2};

use super::state::{Dialog, RoomState};
use super::verdict::Verdict;
use super::{lobby, party};
use crate::language::tr;
use crate::net::RoomConnection;
use crate::route::Route;
use crate::screens::parts::report_form::ReportForm;
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{clock, platform, theme};

/// The last explosion gets its moment.
const PAUSE_S: f64 = 0.8;
const GAP: f32 = 12.0;

/// Takes its room from the right of `stage`, or from the bottom on a screen that is upright.
pub(super) fn show(
    ui: &mut Ui,
    stage: &mut Rect,
    state: &mut RoomState,
    connection: &mut RoomConnection,
    shell: &mut Shell,
) {
    let Some(mut verdict) = state.verdict.take() else { return };
    verdict.goes_on_at.take_if(|_| !verdict.open);
    let is_fresh = clock::now() < verdict.heard_at + PAUSE_S;
    if is_fresh {
        ui.request_repaint_after_secs(0.1);
    }
    let id = ui.make_persistent_id(("result", verdict.heard_at.to_bits()));
    let out = ui.animate_bool_responsive(id, verdict.open && !is_fresh);
    if out > 0.0 {
        let (panel, parts) = lay_out(stage, theme::is_short(ui.ctx()), out, verdict.heights);
        let mut ui = ui.new_child(UiBuilder::new().id_salt("result").max_rect(panel));
        if out < 1.0 {
            // Nothing can be hit by mistake while it slides.
            ui.disable();
            ui.set_opacity(1.0);
        }
        fill(&mut ui, parts, &mut verdict, state, connection, shell);
    }
    state.verdict = Some(verdict);
}

/// Cuts the panel from `stage`, as far as it is `out`. Returns it, and the places of its two parts.
fn lay_out(stage: &mut Rect, short: bool, out: f32, [summary, next]: [f32; 2]) -> (Rect, [Rect; 2]) {
    let side_by_side = short && next > 0.0 && stage.width() >= 540.0;
    let panel = if stage.width() < 640.0 && !side_by_side {
        let most = (stage.height() * 0.62).max(420.0).min(stage.height());
        let height = (summary + next + GAP + 24.0).min(most);
        stage.max.y -= height * out;
        Rect::from_min_size(stage.left_bottom(), vec2(stage.width(), height))
    } else {
        let width = match stage.width() {
            _ if !side_by_side => 380.0,
            whole @ ..800.0 => whole,
            _ => 620.0,
        };
        stage.max.x -= width * out;
        Rect::from_min_size(stage.right_top(), vec2(width, stage.height()))
    };
    let inside = panel.shrink2(vec2(16.0, 10.0));
    if side_by_side {
        let (left, right) = inside.split_left_right_at_fraction(0.5);
        let right = right.with_min_x(right.left() + GAP).with_min_y((right.bottom() - next).max(right.top()));
        return (panel, [left, right]);
    }
    let spare = (inside.height() - summary - next - GAP - 4.0).max(0.0);
    let inside = inside.with_min_y(inside.top() + spare * 0.4).with_max_y(inside.bottom() - spare * 0.6);
    let (upper, lower) = inside.split_top_bottom_at_y((inside.bottom() - next).max(inside.top() + GAP));
    (panel, [upper.with_max_y(upper.bottom() - GAP), lower])
}

/// A guest has just got something to lose.
fn storage_note(ui: &mut Ui, shell: &mut Shell) {
    if shell.player.guest && platform::may_lose_storage() {
        widgets::caption(ui, tr!("account-may-be-cleared"));
        if ui.add(Button::new(tr!("result-keep-records")).wide()).clicked() {
            shell.open(Route::Account);
        }
    }
}

fn fill(
    ui: &mut Ui,
    [summary_place, next_place]: [Rect; 2],
    verdict: &mut Verdict,
    state: &mut RoomState,
    connection: &mut RoomConnection,
    shell: &mut Shell,
) {
    let panel = ui.max_rect();
    ui.painter().rect(panel, 0.0, theme::PANEL, (1.0, theme::OUTLINE), egui::StrokeKind::Outside);
    ui.spacing_mut().item_spacing.y = 8.0;

    let mut part = ui.new_child(UiBuilder::new().id_salt("summary").max_rect(summary_place));
    let scrolled = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(&mut part, |ui| {
        let reported = if state.is_party() {
            places::show(ui, verdict, &state.room, shell)
        } else {
            Vec::from_iter(summary::show(ui, verdict, state.ghost.ghost.as_ref(), shell).cloned())
        };
        if !reported.is_empty() {
            let form = ReportForm::new(reported, Some(verdict.result.match_id.clone()));
            state.dialog = Some(Dialog::Report(form));
        }
        if state.seat.is_some() && !state.is_party() && verdict.result.tournament.is_none() {
            let absent = state.others().filter(|(_, seat)| seat.player.is_some() && !seat.connected);
            absent.for_each(|(seat, info)| lobby::seat_row(ui, state, connection, seat, info));
        }
        if verdict.mine().is_some_and(|mine| !mine.records.is_empty()) {
            storage_note(ui, shell);
        }
        lobby::upgrade_note(ui, state);
    });
    let mut part = ui.new_child(UiBuilder::new().id_salt("next").max_rect(next_place));
    if state.is_party() && state.replay.is_none() {
        party::after_a_match(&mut part, verdict, state, connection, shell);
    } else if let Some(id) = verdict.result.tournament.clone().filter(|_| state.seat.is_some()) {
        tournament::after_a_match(&mut part, (verdict, id), state, connection, shell);
    } else if state.seat.is_some() {
        next::show(&mut part, verdict, state, connection, shell);
    }
    let heights = [scrolled.content_size.y, part.min_rect().height()];
    let before = std::mem::replace(&mut verdict.heights, heights);
    if before.iter().zip(heights).any(|(before, now)| (before - now).abs() > 0.5) {
        ui.request_discard("the result has another height");
        ui.request_repaint();
    }
    let corner = Align2::RIGHT_TOP.anchor_size(panel.right_top() + vec2(-6.0, 6.0), vec2(40.0, 40.0));
    verdict.open &=
        !Button::icon_only(Icon::Close, tr!("result-hide-the-result")).quiet().at(ui, corner).clicked();
}
