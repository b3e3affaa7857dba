//! Lays a puzzle's screen out: one board in play, a race seen from outside, or every board after it.

use std::collections::VecDeque;

use egui::{Align2, Rect, Ui, pos2, vec2};
use heroboard_shared::Seat;
use heroboard_shared::api::Phase;
use heroboard_shared::race::{BoardStatus, RACE_LIMIT_MS, RaceView};

use super::clock::MatchClock;
use super::hud::{self, BAR_HEIGHT, GAP, STRIP_HEIGHT};
use super::places;
use super::reader::GestureReader;
use super::viewport::{BoardArea, Camera};
use super::{BoardContext, Hand, PuzzleBoard, Viewport};
use crate::game::PlayContext;
use crate::language::tr;
use crate::settings::Settings;
use crate::widgets::{Button, Icon, describe};
use crate::{paint, theme};

const CAPTION_HEIGHT: f32 = 24.0;
/// The strip is as wide as the board, within these.
const STRIP_WIDTHS: [f32; 2] = [400.0, 760.0];
/// A bar needs this much for a name and a figure.
const NARROWEST_BAR: f32 = 100.0;
/// A race warns of its time limit for this long.
const LAST_MINUTE_MS: u32 = 60_000;

/// All that the screen keeps besides the view.
pub(super) struct PuzzleScene<B: PuzzleBoard> {
    board: B,
    pub(super) clock: MatchClock,
    /// From the first board on.
    camera: Option<Camera>,
    gestures: GestureReader,
    pub(super) unanswered: VecDeque<(u64, B::Input)>,
}

impl<B: PuzzleBoard> Default for PuzzleScene<B> {
    fn default() -> Self {
        Self {
            board: B::default(),
            clock: MatchClock::default(),
            camera: None,
            gestures: GestureReader::default(),
            unanswered: VecDeque::new(),
        }
    }
}

impl<B: PuzzleBoard> PuzzleScene<B> {
    pub(super) fn keep_time(&mut self, play: &PlayContext) {
        let live = if play.room.phase == Phase::Playing { 1.0 } else { 0.0 };
        self.clock.set_speed(play.replay_speed.unwrap_or(live), play.now);
    }

    /// The board, and its surroundings if `view` has one.
    pub(super) fn context<'a, 'p>(
        &'a mut self,
        view: &'a RaceView<B::View>,
        play: &'a mut PlayContext<'p>,
    ) -> Option<(&'a mut B, BoardContext<'a, 'p, B>)> {
        let context = BoardContext {
            view: view.board.as_ref()?,
            status: view.status,
            frozen: view.frozen_until.is_some(),
            clock_ms: view.clock.reading_ms(self.clock.ms(play.now)),
            hand: Hand::default(),
            play,
            unanswered: &mut self.unanswered,
            keys: Vec::new(),
            stray_touch: self.gestures.fingers.stray,
        };
        Some((&mut self.board, context))
    }

    pub(super) fn show(&mut self, ui: &Ui, rect: Rect, view: &RaceView<B::View>, play: &mut PlayContext) {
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
        play: &mut PlayContext,
    ) {
        let (layout, pixels) = (B::layout(board), ui.pixels_per_point());
        let bars_height = if view.is_race() { BAR_HEIGHT + GAP } else { 0.0 };
        let above = STRIP_HEIGHT + GAP + bars_height;
        let room = Rect::from_min_max(rect.min + vec2(0.0, above), rect.max - vec2(0.0, CAPTION_HEIGHT));
        let (settings, name) =
            (play.settings, format!("{} {}x{}", play.room.game, layout.cells[0], layout.cells[1]));
        let saved = || Camera::zoomed_to(settings.zooms.borrow().get(&name).copied());
        let mut camera = self.camera.take().unwrap_or_else(saved);
        let (viewport, zoom) = (camera.viewport(layout, room, pixels), camera.points());
        let reading = self.gestures.read(ui, &mut BoardArea { viewport, room, camera: &mut camera }, play);
        let viewport = camera.viewport(layout, room, pixels);
        let (hand, zoomed) = (self.gestures.hand(&viewport), camera.points().is_some());
        let now_ms = self.clock.ms(play.now);

        let shown = viewport.shown_in(room);
        let width = shown.width().clamp(STRIP_WIDTHS[0], STRIP_WIDTHS[1]).min(rect.width());
        let strip = Rect::from_min_size(
            pos2(rect.center().x - width / 2.0, shown.top() - above),
            vec2(width, STRIP_HEIGHT),
        );
        let bars = Rect::from_min_size(strip.left_bottom() + vec2(0.0, GAP), vec2(width, BAR_HEIGHT));
        let racers = places::foremost(racers(view), play.seat, ((width / NARROWEST_BAR) as usize).max(2));
        let bars = places::grid(bars.shrink2(vec2(4.0, 0.0)), racers.len(), racers.len());
        for (bar, (seat, percent)) in bars.zip(racers) {
            hud::progress(ui, bar, seat, percent, play);
        }

        // A finger's buttons stay for good, so that none comes or goes under a press.
        let touched = settings.touch_screen.get() || play.touch;
        settings.touch_screen.set(touched);
        let switches = usize::from(B::HAS_TOUCH_SWITCH && touched && play.seat.is_some());
        let can_zoom = zoomed || viewport.cell < if touched { 32.0 } else { 18.0 };
        let Some((board, mut context)) = self.context(view, play) else { return };
        context.keys = reading.keys;
        for gesture in reading.gestures {
            if context.can_move() {
                board.gesture(gesture, &mut context);
            }
        }
        context.hand = if context.can_move() { hand } else { Hand::default() };
        let counts = [board.button_count(&context), switches + usize::from(can_zoom)];
        let clock = hud::clock(context.clock_ms, view.clock.stopped_at.is_some());
        let squares = hud::strip(ui, strip, &board.counters(&context), &clock, counts);
        let (own_squares, zoom_square) = squares.split_at(counts[0] + switches);
        board.buttons(ui, own_squares, &mut context);
        board.paint(&ui.painter_at(room), &viewport, &context);
        describe_board::<B>(ui, &viewport, context.view);
        if let Some(text) = time_warning(view, now_ms).or_else(|| board.caption(&context)) {
            caption(ui, shown.bottom(), rect, &text);
        }
        if let Some(until) = view.frozen_until {
            hud::freeze(ui, shown, until.saturating_sub(now_ms));
        }
        if zoom_square.first().is_some_and(|square| context.clicked(&zoom_button(zoomed).at(ui, *square))) {
            camera.toggle_zoom(&viewport);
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
        if zoomed { (Icon::Minus, tr!("race-zoom-out")) } else { (Icon::Plus, tr!("race-zoom-in")) };
    Button::icon_only(icon, label).unfocusable()
}

/// "board" is the cells' rect, and "turned" tells whether its rows are shown as columns.
fn describe_board<B: PuzzleBoard>(ui: &Ui, viewport: &Viewport, view: &B::View) {
    describe(ui, viewport.cells_rect(), "board", || B::describe(view));
    if viewport.turned {
        describe(ui, viewport.cells_rect(), "turned", || tr!("race-board-turned").to_owned());
    }
}

fn time_warning<V>(view: &RaceView<V>, now_ms: u32) -> Option<String> {
    let left_ms = RACE_LIMIT_MS.saturating_sub(now_ms);
    let seconds = left_ms.div_ceil(1000);
    (view.is_race() && view.status == BoardStatus::Playing && left_ms <= LAST_MINUTE_MS)
        .then(|| tr!("race-last-minute", seconds))
}

fn caption(ui: &Ui, top: f32, within: Rect, text: &str) {
    let at = (pos2(within.center().x, top + CAPTION_HEIGHT / 2.0 + 2.0), Align2::CENTER_CENTER);
    let label = paint::label(
        ui.painter(),
        text,
        theme::body(14.0),
        theme::MUTED,
        within.width(),
        egui::Align::Center,
    );
    paint::place(ui.painter(), at, label);
}

fn racers<V>(view: &RaceView<V>) -> impl Iterator<Item = (Seat, u8)> {
    Seat::all(view.progress.len()).zip(view.progress.iter().copied())
}

/// The spectator of a race sees the clock and a bar for each seat.
fn show_from_outside<V>(ui: &Ui, rect: Rect, view: &RaceView<V>, now_ms: u32, play: &PlayContext) {
    let room = rect.with_max_y(rect.bottom() - CAPTION_HEIGHT);
    let seats = view.progress.len();
    let size = vec2(620.0, 96.0 + 77.0 * seats as f32);
    let card = Rect::from_center_size(room.center(), room.size().min(size));
    let clock =
        Rect::from_center_size(card.center_top() + vec2(0.0, STRIP_HEIGHT / 2.0), vec2(130.0, STRIP_HEIGHT));
    hud::plate(ui, clock, &hud::clock(view.clock.reading_ms(now_ms), false));
    let panel = card.with_min_y(clock.bottom() + 2.0 * GAP);
    paint::panel(ui.painter(), panel);
    let bars = panel.shrink(24.0);
    for (bar, (seat, percent)) in
        places::grid(bars, seats, places::columns_for(bars, seats, BAR_HEIGHT)).zip(racers(view))
    {
        let margin = ((bar.height() - BAR_HEIGHT) / 2.0).clamp(0.0, 8.0);
        hud::progress(ui, bar.shrink2(vec2(0.0, margin)), seat, percent, play);
    }
    let secret = || tr!("race-boards-hidden").to_owned();
    caption(ui, card.bottom(), rect, &time_warning(view, now_ms).unwrap_or_else(secret));
}

/// Every board, in as many columns as shows them largest.
fn show_finish<B: PuzzleBoard>(ui: &Ui, rect: Rect, view: &RaceView<B::View>, play: &mut PlayContext) {
    let Some(layout) = view.boards.first().map(B::layout) else { return };
    let under_bar = |place: Rect| place.with_min_y(place.top() + BAR_HEIGHT + GAP);
    let places = places::best_grid(rect, view.boards.len(), |place| layout.fit(under_bar(place).size()).1);
    for ((place, board), (seat, percent)) in places.zip(&view.boards).zip(racers(view)) {
        let viewport = Camera::default().viewport(B::layout(board), under_bar(place), ui.pixels_per_point());
        let shown = viewport.rect_to_screen(viewport.layout.bounds);
        let size = vec2(shown.width().max(220.0).min(place.width()), BAR_HEIGHT);
        let bar = Align2::CENTER_BOTTOM.anchor_size(shown.center_top() - vec2(0.0, GAP), size);
        hud::progress(ui, bar, seat, percent, play);
        if play.seat == Some(seat) {
            describe_board::<B>(ui, &viewport, board);
        }
        let context = BoardContext {
            view: board,
            status: if percent == 100 { BoardStatus::Solved } else { BoardStatus::Failed },
            frozen: false,
            clock_ms: view.clock.reading_ms(0),
            hand: Hand::default(),
            play,
            unanswered: &mut VecDeque::new(),
            keys: Vec::new(),
            stray_touch: false,
        };
        B::default().paint(&ui.painter_at(place), &viewport, &context);
    }
}
