//! Lays a puzzle's screen out: one board in play, a race seen from outside, or both boards after it.

use std::collections::VecDeque;

use egui::{Align2, Rect, Ui, Vec2, pos2, vec2};
use heroboard_shared::Seat;
use heroboard_shared::race::{RACE_LIMIT_MS, RaceView, Status};

use super::gestures::Stage;
use super::hud::{self, BAR_HEIGHT, GAP, STRIP_HEIGHT};
use super::lens::Camera;
use super::{Desk, Hand, Lens, PuzzleBoard, Table};
use crate::games::Play;
use crate::language::tr;
use crate::settings::Settings;
use crate::widgets::{Button, Icon, describe};
use crate::{paint, theme, trf};

const CAPTION_HEIGHT: f32 = 24.0;
/// The strip is as wide as the board, within these.
const STRIP_WIDTHS: [f32; 2] = [400.0, 760.0];
/// A race warns of its time limit for this long.
const LAST_MINUTE_MS: u32 = 60_000;

impl<B: PuzzleBoard> Desk<B> {
    pub(super) fn show(&mut self, ui: &Ui, rect: Rect, view: &RaceView<B::View>, play: &mut Play) {
        let rect = rect.shrink(if theme::is_narrow(ui.ctx()) { 4.0 } else { 12.0 });
        let now_ms = self.clock.ms(play.now);
        let is_reviewed = B::IS_REVIEWED && view.board.is_some();
        match &view.board {
            _ if !view.boards.is_empty() && !is_reviewed => show_finish::<B>(ui, rect, view, play),
            Some(board) => self.show_board(ui, rect, view, board, play),
            None => show_from_outside(ui, rect, view, now_ms, play),
        }
        // Only the seconds move by themselves.
        let running = view.clock.started_at.is_some() && view.clock.stopped_at.is_none();
        let next_second = running.then(|| 1000 - view.clock.reading_ms(now_ms) % 1000);
        let next_thaw = view.frozen_until.and_then(|until| until.checked_sub(now_ms)).map(|left| left % 1000);
        let waits = [next_second, next_thaw].into_iter().flatten().filter_map(|ms| self.clock.wait_for(ms));
        for seconds in waits.chain(self.gestures.fingers.next_hold(play.now)) {
            ui.ctx().request_repaint_after_secs(seconds.max(0.0));
        }
    }

    fn show_board(
        &mut self,
        ui: &Ui,
        rect: Rect,
        view: &RaceView<B::View>,
        board: &B::View,
        play: &mut Play,
    ) {
        let (layout, pixels) = (B::layout(board), ui.pixels_per_point());
        let bars_height = if view.is_race() { BAR_HEIGHT + GAP } else { 0.0 };
        let above = STRIP_HEIGHT + GAP + bars_height;
        let room = Rect::from_min_max(rect.min + vec2(0.0, above), rect.max - vec2(0.0, CAPTION_HEIGHT));
        let (settings, name) =
            (play.settings, format!("{} {}x{}", play.room.game, layout.cells[0], layout.cells[1]));
        let saved = || Camera::zoomed_to(settings.zooms.borrow().get(&name).copied());
        let mut camera = self.camera.take().unwrap_or_else(saved);
        let (lens, zoom) = (camera.lens(layout, room, pixels), camera.points());
        let reading = self.gestures.read(ui, &mut Stage { lens, room, camera: &mut camera }, play);
        let lens = camera.lens(layout, room, pixels);
        let (hand, zoomed) = (self.gestures.hand(&lens), camera.points().is_some());
        let now_ms = self.clock.ms(play.now);

        let shown = lens.shown_in(room);
        let width = shown.width().clamp(STRIP_WIDTHS[0], STRIP_WIDTHS[1]).min(rect.width());
        let strip = Rect::from_min_size(
            pos2(rect.center().x - width / 2.0, shown.top() - above),
            vec2(width, STRIP_HEIGHT),
        );
        let bars = Rect::from_min_size(strip.left_bottom() + vec2(0.0, GAP), vec2(width, BAR_HEIGHT));
        for (bar, (seat, percent)) in halves(bars.shrink2(vec2(4.0, 0.0)), true).into_iter().zip(racers(view))
        {
            hud::progress(ui, bar, seat, percent, play);
        }

        // A finger's buttons stay for good, so that none comes or goes under a press.
        let touched = settings.touch_screen.get() || play.touch;
        settings.touch_screen.set(touched);
        let switches = usize::from(B::HAS_TOUCH_SWITCH && touched && play.seat.is_some());
        let can_zoom = zoomed || lens.cell < if touched { 32.0 } else { 18.0 };
        let Some((board, mut table)) = self.table(view, play) else { return };
        table.keys = reading.keys;
        for gesture in reading.gestures {
            if table.can_move() {
                board.gesture(gesture, &mut table);
            }
        }
        table.hand = if table.can_move() { hand } else { Hand::default() };
        let counts = [board.button_count(&table), switches + usize::from(can_zoom)];
        let clock = hud::clock(table.clock_ms, view.clock.stopped_at.is_some());
        let squares = hud::strip(ui, strip, &board.counters(&table), &clock, counts);
        let (own_squares, zoom_square) = squares.split_at(counts[0] + switches);
        board.buttons(ui, own_squares, &mut table);
        board.paint(&ui.painter_at(room), &lens, &table);
        describe_board::<B>(ui, &lens, table.view);
        if let Some(text) = time_warning(view, now_ms).or_else(|| board.caption(&table)) {
            caption(ui, shown.bottom(), rect, &text);
        }
        if let Some(until) = view.frozen_until {
            hud::freeze(ui, shown, until.saturating_sub(now_ms));
        }
        if zoom_square.first().is_some_and(|square| table.clicked(&zoom_button(zoomed).at(ui, *square))) {
            camera.toggle_zoom(&lens);
            ui.ctx().request_repaint();
        }
        if camera.points() != zoom {
            save_zoom(settings, name, camera.points());
        }
        self.camera = Some(camera);
    }
}

/// For the next board of this game and size, and for this one after a reload.
fn save_zoom(settings: &Settings, board: String, points: Option<u8>) {
    let mut zooms = settings.zooms.borrow_mut();
    match points {
        Some(points) => zooms.insert(board, points),
        None => zooms.remove(&board),
    };
}

fn zoom_button(zoomed: bool) -> Button<'static> {
    let (icon, label) =
        if zoomed { (Icon::Minus, tr("Zoom out", "缩小")) } else { (Icon::Plus, tr("Zoom in", "放大")) };
    Button::icon_only(icon, label).unfocusable()
}

/// "board" is the cells' rect, and "turned" tells whether its rows are shown as columns.
fn describe_board<B: PuzzleBoard>(ui: &Ui, lens: &Lens, view: &B::View) {
    describe(ui, lens.cells_rect(), "board", || B::describe(view));
    if lens.turned {
        describe(ui, lens.cells_rect(), "turned", || tr("Rows run down the screen", "棋盘已转置").to_owned());
    }
}

fn time_warning<V>(view: &RaceView<V>, now_ms: u32) -> Option<String> {
    let left_ms = RACE_LIMIT_MS.saturating_sub(now_ms);
    let seconds = left_ms.div_ceil(1000);
    (view.is_race() && view.status == Status::Playing && left_ms <= LAST_MINUTE_MS)
        .then(|| trf!("{seconds} s left, then whoever is ahead wins", "还剩 {seconds} 秒，届时领先者获胜"))
}

fn caption(ui: &Ui, top: f32, within: Rect, text: &str) {
    let at = (pos2(within.center().x, top + CAPTION_HEIGHT / 2.0 + 2.0), Align2::CENTER_CENTER);
    paint::text_within(ui.painter(), at, text, theme::body(14.0), theme::MUTED, within.width());
}

fn racers<V>(view: &RaceView<V>) -> impl Iterator<Item = (Seat, u8)> {
    Seat::all(view.progress.len()).zip(view.progress.iter().copied())
}

fn halves(rect: Rect, side_by_side: bool) -> [Rect; 2] {
    const APART: f32 = 16.0;
    let along = if side_by_side { Vec2::X } else { Vec2::Y };
    let shift = along * (rect.size().dot(along) + APART) / 2.0;
    [Rect::from_min_max(rect.min, rect.max - shift), Rect::from_min_max(rect.min + shift, rect.max)]
}

/// The spectator of a race sees the clock and two bars.
fn show_from_outside<V>(ui: &Ui, rect: Rect, view: &RaceView<V>, now_ms: u32, play: &Play) {
    let room = rect.with_max_y(rect.bottom() - CAPTION_HEIGHT);
    let card = Rect::from_center_size(room.center(), room.size().min(vec2(620.0, 250.0)));
    let clock =
        Rect::from_center_size(card.center_top() + vec2(0.0, STRIP_HEIGHT / 2.0), vec2(130.0, STRIP_HEIGHT));
    hud::plate(ui, clock, &hud::clock(view.clock.reading_ms(now_ms), false));
    let panel = card.with_min_y(clock.bottom() + 2.0 * GAP);
    paint::panel(ui.painter(), panel);
    for (bar, (seat, percent)) in halves(panel.shrink(24.0), false).into_iter().zip(racers(view)) {
        hud::progress(ui, bar.shrink2(vec2(0.0, 8.0)), seat, percent, play);
    }
    let secret = || tr("The boards are shown when the race is over", "比赛结束后才会显示棋盘").to_owned();
    caption(ui, card.bottom(), rect, &time_warning(view, now_ms).unwrap_or_else(secret));
}

/// Both boards, side by side or one above the other, whichever shows them larger.
fn show_finish<B: PuzzleBoard>(ui: &Ui, rect: Rect, view: &RaceView<B::View>, play: &mut Play) {
    let Some(layout) = view.boards.first().map(B::layout) else { return };
    let under_bar = |half: Rect| half.with_min_y(half.top() + BAR_HEIGHT + GAP);
    let cell = |side_by_side| layout.fit(under_bar(halves(rect, side_by_side)[0]).size()).1;
    let places = halves(rect, cell(true) >= cell(false));
    for ((half, board), (seat, percent)) in places.into_iter().zip(&view.boards).zip(racers(view)) {
        let lens = Camera::default().lens(B::layout(board), under_bar(half), ui.pixels_per_point());
        let shown = lens.rect_to_screen(lens.layout.bounds);
        let size = vec2(shown.width().max(220.0).min(half.width()), BAR_HEIGHT);
        let bar = Align2::CENTER_BOTTOM.anchor_size(shown.center_top() - vec2(0.0, GAP), size);
        hud::progress(ui, bar, seat, percent, play);
        if play.seat == Some(seat) {
            describe_board::<B>(ui, &lens, board);
        }
        let table = Table {
            view: board,
            status: if percent == 100 { Status::Solved } else { Status::Failed },
            frozen: false,
            clock_ms: view.clock.reading_ms(0),
            hand: Hand::default(),
            play,
            unanswered: &mut VecDeque::new(),
            keys: Vec::new(),
            stray_touch: false,
        };
        B::default().paint(&ui.painter_at(half), &lens, &table);
    }
}
