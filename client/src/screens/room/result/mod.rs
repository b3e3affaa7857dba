//! The end of a match: a panel beside or under the game, with the result and what to do next.

mod summary;

use egui::{Align2, Event, Key, Rect, ScrollArea, Ui, UiBuilder, vec2};
use heroboard_shared::api::{MatchResult, Mode, Outcome, SeatResult};
use heroboard_shared::protocol::ClientMessage;

use super::dialogs::Dialog;
use super::visit::Visit;
use super::{RoomScreen, lobby};
use crate::arcade::Arcade;
use crate::games::Pace;
use crate::language::tr;
use crate::net::Link;
use crate::screens::board::HeroBoard;
use crate::screens::rename::Rename;
use crate::sound::cues;
use crate::widgets::{self, Button, Icon};
use crate::{clock, theme};

/// The last explosion gets its moment, and fingers get off the keys.
const PAUSE_S: f64 = 0.8;
const PANEL_WIDTH: f32 = 380.0;

pub(super) struct Verdict {
    pub result: MatchResult,
    /// Closed, it is a button on the bar.
    pub open: bool,
    heard_at: f64,
    /// Until when keys count as the tail of the match, and not as typing.
    hands_busy_until: f64,
    keys_were_down: bool,
    /// While a new record is held under a name that the server made up.
    signature: Option<Rename>,
    /// How tall the summary was in the last frame.
    height: f32,
}

impl Verdict {
    pub(super) fn new(result: MatchResult, visit: &Visit, arcade: &mut Arcade) -> Self {
        let mine = visit.seat.and_then(|seat| result.seats.get(seat.index()));
        let is_record = mine.is_some_and(is_record);
        let lost = mine.is_some_and(|seat| seat.outcome == Outcome::Lost);
        // A lost puzzle is looked at and dealt again, with nothing in the way.
        let in_the_way = lost && result.mode == Mode::Solo && visit.game.pace == Pace::Puzzle;
        if let Some(seat) = mine.filter(|_| !in_the_way) {
            let happy = !lost && (is_record || seat.outcome == Outcome::Won);
            arcade.sounds.push(if happy { cues::VICTORY } else { cues::DEFEAT });
        }
        Self {
            open: !in_the_way && (visit.transport.is_none() || !theme::is_narrow(&arcade.ctx)),
            heard_at: clock::now(),
            hands_busy_until: clock::now() + PAUSE_S,
            signature: (is_record && arcade.player.generated_name).then(Rename::default),
            keys_were_down: false,
            height: 0.0,
            result,
        }
    }

    /// Whether the player has been at the keys ever since the match ended.
    pub(super) fn hands_are_busy(&mut self, ui: &Ui) -> bool {
        let now = clock::now();
        let busy = now < self.hands_busy_until || self.keys_were_down;
        let is_key = |event: &Event| matches!(event, Event::Key { key, .. } if *key != Key::Tab);
        self.keys_were_down = busy && ui.input(|input| input.keys_down.iter().any(|key| *key != Key::Tab));
        if busy && ui.input(|input| input.events.iter().any(is_key)) {
            self.hands_busy_until = now + PAUSE_S;
        }
        busy
    }

    fn is_fresh(&self) -> bool {
        clock::now() < self.heard_at + PAUSE_S
    }
}

fn is_record(seat: &SeatResult) -> bool {
    seat.records.iter().any(|standing| standing.personal_best)
}

/// Takes its room from the right of `stage`, or from the bottom on a screen that is upright.
pub(super) fn show(ui: &mut Ui, stage: &mut Rect, visit: &mut Visit, link: &mut Link, arcade: &mut Arcade) {
    let Some(mut verdict) = visit.verdict.take() else { return };
    if verdict.is_fresh() {
        ui.request_repaint_after_secs(0.1);
    }
    let id = ui.make_persistent_id(("result", verdict.heard_at.to_bits()));
    let out = ui.animate_bool_responsive(id, verdict.open && !verdict.is_fresh());
    if out > 0.0 {
        let actions_height = if visit.seat.is_some() { 124.0 } else { 0.0 };
        let panel = if stage.width() < 640.0 {
            let height = (verdict.height + actions_height + 24.0).min(stage.height() * 0.62);
            stage.max.y -= height * out;
            Rect::from_min_size(stage.left_bottom(), vec2(stage.width(), height))
        } else {
            stage.max.x -= PANEL_WIDTH * out;
            Rect::from_min_size(stage.right_top(), vec2(PANEL_WIDTH, stage.height()))
        };
        let mut ui = ui.new_child(UiBuilder::new().id_salt("result").max_rect(panel));
        if out < 1.0 {
            // Nothing can be hit by mistake while it slides.
            ui.disable();
            ui.set_opacity(1.0);
        }
        fill(&mut ui, actions_height, &mut verdict, visit, link, arcade);
    }
    visit.verdict = Some(verdict);
}

fn fill(
    ui: &mut Ui,
    actions_height: f32,
    verdict: &mut Verdict,
    visit: &mut Visit,
    link: &mut Link,
    arcade: &mut Arcade,
) {
    let panel = ui.max_rect();
    ui.painter().rect(panel, 0.0, theme::PANEL, (1.0, theme::OUTLINE), egui::StrokeKind::Outside);
    let inside = panel.shrink2(vec2(16.0, 10.0));
    let spare = (inside.height() - verdict.height - actions_height - 4.0).max(0.0);
    let inside = inside.with_min_y(inside.top() + spare * 0.4).with_max_y(inside.bottom() - spare * 0.6);
    let (upper, lower) = inside.split_top_bottom_at_y(inside.bottom() - actions_height);

    let mut top = ui.new_child(UiBuilder::new().id_salt("summary").max_rect(upper));
    let scrolled = ScrollArea::vertical().auto_shrink(false).show(&mut top, |ui| {
        ui.spacing_mut().item_spacing.y = 8.0;
        summary::headline(ui, &verdict.result, visit, arcade);
        signature(ui, verdict, arcade);
        summary::details(ui, &verdict.result, visit, arcade);
        if visit.seat.is_some() {
            let absent = visit.others().filter(|(_, seat)| seat.player.is_some() && !seat.connected);
            absent.for_each(|(seat, info)| lobby::seat_row(ui, visit, link, seat, info));
        }
        lobby::upgrade_note(ui, visit);
    });
    if (std::mem::replace(&mut verdict.height, scrolled.content_size.y) - verdict.height).abs() > 0.5 {
        ui.request_discard("the result has another height");
        ui.request_repaint();
    }
    if visit.seat.is_some() {
        let mut bottom =
            ui.new_child(UiBuilder::new().id_salt("actions").max_rect(lower.with_min_y(lower.top() + 12.0)));
        actions(&mut bottom, verdict, visit, link, arcade);
    }
    let corner = Align2::RIGHT_TOP.anchor_size(panel.right_top() + vec2(-6.0, 6.0), vec2(40.0, 40.0));
    verdict.open &=
        !Button::icon_only(Icon::Close, tr("Hide the result", "收起结果")).quiet().at(ui, corner).clicked();
}

fn signature(ui: &mut Ui, verdict: &mut Verdict, arcade: &mut Arcade) {
    if let Some(signature) = verdict.signature.as_mut().filter(|_| arcade.player.generated_name) {
        widgets::caption(ui, tr("Hero, sign the board with your name:", "英雄，请留下你的大名："));
        signature.show(ui, arcade, tr("Sign", "签名"));
    }
}

fn actions(ui: &mut Ui, verdict: &mut Verdict, visit: &mut Visit, link: &mut Link, arcade: &mut Arcade) {
    let ready = visit.me().is_some_and(|me| me.ready);
    let deserted = visit.others().any(|(_, seat)| seat.player.is_none());
    let label = match visit.others().any(|(_, seat)| seat.ready) {
        _ if deserted => tr("Invite somebody else", "邀请其他人"),
        _ if visit.is_alone() => tr("Play again", "再来一局"),
        _ if ready => tr("Waiting for the other player", "等待对方准备"),
        true => tr("Accept the rematch", "接受再战"),
        false => tr("Rematch", "再战一局"),
    };
    let enabled = !ready || deserted;
    let again = Button::new(label).wide().height(52.0);
    if widgets::confirmed(&ui.add_enabled(enabled, if enabled { again.primary() } else { again })) {
        if deserted { verdict.open = false } else { link.request(&ClientMessage::Ready) }
    }
    ui.spacing_mut().item_spacing.x = 6.0;
    let third = (ui.available_width() - 12.0) / 3.0;
    ui.horizontal(|ui| {
        let mut clicked = |label| ui.add(Button::new(label).width(third).height(42.0)).clicked();
        if clicked(tr("Other game", "换个游戏")) {
            visit.dialog = Some(Dialog::next(visit, arcade));
        }
        if clicked(tr("Hero board", "英雄榜")) {
            HeroBoard::open(
                arcade,
                Some(&arcade.catalog.pick(visit.game, visit.room.mode, &visit.room.level)),
            );
        }
        if clicked(tr("Replay", "看回放")) {
            arcade.open(RoomScreen::replay(&arcade.api, verdict.result.match_id.clone()));
        }
    });
}
