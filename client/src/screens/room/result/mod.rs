//! The end of a match: a panel beside or under the game, with the result and what to do next.

mod next;
mod summary;

use egui::{Align2, Rect, ScrollArea, Ui, UiBuilder, vec2};
use heroboard_shared::Seat;
use heroboard_shared::api::{MatchResult, Mode, Outcome, Room, SeatResult};

use super::lobby;
use super::visit::Visit;
use crate::arcade::Arcade;
use crate::games::{Game, Pace};
use crate::language::tr;
use crate::net::Link;
use crate::screens::rename::Rename;
use crate::sound::cues;
use crate::widgets::{Button, Icon};
use crate::{clock, theme};

/// The last explosion gets its moment.
const PAUSE_S: f64 = 0.8;
const GAP: f32 = 12.0;

/// A result as one player is shown it. It outlasts a change of game or of players in its room.
pub(super) struct Verdict {
    pub result: MatchResult,
    /// Closed, it is a button on the bar.
    pub open: bool,
    game: &'static Game,
    /// None for those who only watched.
    seat: Option<Seat>,
    heard_at: f64,
    /// While a new record is held under a name that the server made up.
    signature: Option<Rename>,
    /// How tall the summary, and what comes next, were in the last frame.
    heights: [f32; 2],
}

impl Verdict {
    /// None for somebody who has only sat down since.
    pub(super) fn new(result: MatchResult, visit: &Visit, arcade: &mut Arcade) -> Option<Self> {
        let mine = match visit.seat {
            Some(seat) => Some(result.seats.get(seat.index()).filter(|it| it.player.id == arcade.player.id)?),
            None => None,
        };
        let is_record = mine.is_some_and(|seat| seat.records.iter().any(|standing| standing.personal_best));
        let is_on_a_board = mine.is_some_and(|seat| !seat.records.is_empty());
        let lost = mine.is_some_and(|seat| seat.outcome == Outcome::Lost);
        // A lost puzzle is looked at and dealt again, with nothing in the way.
        let in_the_way = lost && result.mode == Mode::Solo && visit.game.pace == Pace::Puzzle;
        if let Some(seat) = mine.filter(|_| !in_the_way) {
            let happy = !lost && (is_record || seat.outcome == Outcome::Won);
            arcade.sounds.push(if happy { cues::VICTORY } else { cues::DEFEAT });
        }
        Some(Self {
            open: !in_the_way && (visit.transport.is_none() || !theme::is_phone(&arcade.ctx)),
            game: visit.game,
            seat: visit.seat,
            heard_at: clock::now(),
            signature: is_on_a_board.then(Rename::default),
            heights: [0.0; 2],
            result,
        })
    }

    /// Takes up new names from the room. None once it has given way to another match, or for a spectator to a choice.
    pub(super) fn follow(mut self, room: &Room) -> Option<Self> {
        for player in room.seats.iter().filter_map(|seat| seat.player.as_ref()) {
            let parts = self.result.seats.iter_mut().filter(|part| part.player.id == player.id);
            parts.for_each(|part| part.player = player.clone());
        }
        (self.is_of(room) || (room.match_id.is_none() && self.seat.is_some())).then_some(self)
    }

    /// Whether the room still holds this match.
    pub(super) fn is_of(&self, room: &Room) -> bool {
        room.match_id.as_ref() == Some(&self.result.match_id)
    }

    /// Whether the next match would be the same game between the same players.
    pub(super) fn offers_rematch(&self, room: &Room) -> bool {
        let seated = room.seats.iter().map(|seat| seat.player.as_ref().map(|player| &player.id));
        self.is_of(room) && seated.eq(self.result.seats.iter().map(|part| Some(&part.player.id)))
    }

    fn mine(&self) -> Option<&SeatResult> {
        self.result.seats.get(self.seat?.index())
    }
}

/// Takes its room from the right of `stage`, or from the bottom on a screen that is upright.
pub(super) fn show(ui: &mut Ui, stage: &mut Rect, visit: &mut Visit, link: &mut Link, arcade: &mut Arcade) {
    let Some(mut verdict) = visit.verdict.take() else { return };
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
        fill(&mut ui, parts, &mut verdict, visit, link, arcade);
    }
    visit.verdict = Some(verdict);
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

fn fill(
    ui: &mut Ui,
    [summary_place, next_place]: [Rect; 2],
    verdict: &mut Verdict,
    visit: &mut Visit,
    link: &mut Link,
    arcade: &mut Arcade,
) {
    let panel = ui.max_rect();
    ui.painter().rect(panel, 0.0, theme::PANEL, (1.0, theme::OUTLINE), egui::StrokeKind::Outside);
    ui.spacing_mut().item_spacing.y = 8.0;

    let mut part = ui.new_child(UiBuilder::new().id_salt("summary").max_rect(summary_place));
    let scrolled = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(&mut part, |ui| {
        summary::show(ui, verdict, arcade);
        if visit.seat.is_some() {
            let absent = visit.others().filter(|(_, seat)| seat.player.is_some() && !seat.connected);
            absent.for_each(|(seat, info)| lobby::seat_row(ui, visit, link, seat, info));
        }
        lobby::upgrade_note(ui, visit);
    });
    let mut part = ui.new_child(UiBuilder::new().id_salt("next").max_rect(next_place));
    if visit.seat.is_some() {
        next::show(&mut part, verdict, visit, link, arcade);
    }
    let heights = [scrolled.content_size.y, part.min_rect().height()];
    let before = std::mem::replace(&mut verdict.heights, heights);
    if before.iter().zip(heights).any(|(before, now)| (before - now).abs() > 0.5) {
        ui.request_discard("the result has another height");
        ui.request_repaint();
    }
    let corner = Align2::RIGHT_TOP.anchor_size(panel.right_top() + vec2(-6.0, 6.0), vec2(40.0, 40.0));
    verdict.open &=
        !Button::icon_only(Icon::Close, tr("Hide the result", "收起结果")).quiet().at(ui, corner).clicked();
}
