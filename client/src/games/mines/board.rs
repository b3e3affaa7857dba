//! The minefield on screen: its counters, buttons, sounds and animations.

use std::collections::BTreeMap;

use egui::{Color32, Painter, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use heroboard_shared::api::Mode;
use heroboard_shared::games::mines::{Action, Cell, Click, MinesView};
use heroboard_shared::protocol::ClientMessage;
use heroboard_shared::race::BoardStatus;

use super::art::{TILE, Tiles};
use super::clicks::{Clicker, Expected};
use super::face::{self, Mood};
use crate::language::tr;
use crate::race::{BoardContext, Counter, Gesture, Layout, PuzzleBoard, Viewport};
use crate::sound::{Sound, Tone, Wave};
use crate::widgets::{Button, Icon, describe};
use crate::{paint, theme};

const OPENED: Sound = Sound(&[Tone::new(Wave::Triangle, 620.0, 45).slide_to(480.0).gain(0.45)]);
const FLOODED: Sound = Sound(&[
    Tone::new(Wave::Triangle, 440.0, 160).slide_to(990.0).gain(0.45),
    Tone::new(Wave::Noise, 4000.0, 140).gain(0.12),
]);
const FLAGGED: Sound = Sound(&[Tone::new(Wave::Sine, 780.0, 70).slide_to(1170.0).gain(0.45)]);
const UNFLAGGED: Sound = Sound(&[Tone::new(Wave::Sine, 780.0, 70).slide_to(520.0).gain(0.35)]);
const BLAST: Sound = Sound(&[
    Tone::new(Wave::Noise, 1800.0, 600).slide_to(150.0),
    Tone::new(Wave::Sine, 120.0, 450).slide_to(40.0),
]);

/// Around the cells, as a share of one.
const FRAME: f32 = 0.14;
/// More cells at once than a chord opens.
const FLOOD_CELLS: usize = 8;
const CHANGE_S: f64 = 0.14;
/// A change spreads outward by a cell in this time, for at most [`SPREAD_CELLS`].
const SPREAD_S: f64 = 0.012;
const SPREAD_CELLS: u32 = 20;
const BLAST_S: f64 = 0.5;
const SHINE_S: f64 = 0.7;

#[derive(Default)]
pub(super) struct Minefield {
    clicker: Clicker,
    /// By cell, when its animation starts.
    changes: BTreeMap<usize, f64>,
    last_clicked: Option<usize>,
    blast: Option<(usize, f64)>,
    solved_at: Option<f64>,
}

impl Minefield {
    fn mood(&self, context: &BoardContext<Self>) -> Mood {
        match context.status {
            BoardStatus::Solved => Mood::Cool,
            BoardStatus::Failed => Mood::Dead,
            BoardStatus::Playing if context.frozen => Mood::Dead,
            BoardStatus::Playing if self.clicker.is_pressing(context.hand, context.play.settings) => {
                Mood::Anxious
            }
            BoardStatus::Playing => Mood::Happy,
        }
    }

    fn paint_cells(
        &self,
        painter: &Painter,
        viewport: &Viewport,
        board: &Expected,
        context: &BoardContext<Self>,
    ) {
        let start = start_to_open(context.view).and_then(|start| board.size.cell_at(start));
        let hovered = context.hand.at.and_then(|at| viewport.layout.cell_at(at));
        let shine = self.solved_at.map_or(1.0, |at| context.animate(painter, at, SHINE_S));
        let mut tiles = Tiles::new(painter, viewport.cell);
        for (index, &cell) in board.cells.iter().enumerate() {
            let [x, y] = board.size.position(index);
            let square = viewport.cell_rect([x, y]);
            if !painter.clip_rect().intersects(square) {
                continue;
            }
            if board.pressed[index] {
                tiles.pressed(square);
                continue;
            }
            tiles.ground(square, cell, (x + y) % 2 == 1);
            if start == Some(index) && cell == Cell::Hidden {
                tiles.start_mark(square);
            }
            let left =
                1.0 - self.changes.get(&index).map_or(1.0, |at| context.animate(painter, *at, CHANGE_S));
            if left > 0.0 && !cell.can_mark() {
                tiles.tint(square, TILE.gamma_multiply(0.45 * left));
            }
            if hovered == Some([x, y]) && cell.can_mark() {
                tiles.tint(square, Color32::from_white_alpha(40));
            }
            if shine < 1.0 {
                let along = (x + y) as f32 / (board.size.width + board.size.height) as f32;
                let light = (1.0 - (shine * 1.4 - 0.2 - along).abs() * 5.0).max(0.0);
                tiles.tint(square, theme::GOLD.gamma_multiply(0.7 * light));
            }
            tiles.figure(square, cell, 1.0 - 0.5 * left * left);
        }
        tiles.finish();
    }
}

/// The marked cell, while it is still to be opened.
fn start_to_open(view: &MinesView) -> Option<[i32; 2]> {
    let untouched = !view.cells.iter().any(|row| row.contains('0'));
    view.start.filter(|_| untouched && view.summary.is_none())
}

fn paint_blast(painter: &Painter, square: Rect, done: f32) {
    let (centre, reach, fade) = (square.center(), square.width().max(30.0) * 3.5, 1.0 - done);
    let grown = 1.0 - fade * fade;
    paint::glow(painter, centre, reach * (0.4 + grown), theme::ORANGE.gamma_multiply(fade));
    painter.circle_stroke(centre, reach * grown, Stroke::new(5.0 * fade, theme::RED.gamma_multiply(fade)));
    for spark in 0..14 {
        let flight = Vec2::angled(spark as f32 * 2.4) * reach * grown * (0.4 + paint::scatter(spark));
        painter.circle_filled(centre + flight, 4.0 * fade, theme::GOLD);
    }
}

impl PuzzleBoard for Minefield {
    type View = MinesView;
    type Input = Click;

    const HAS_TOUCH_SWITCH: bool = true;

    fn layout(view: &MinesView) -> Layout {
        let cells = [view.cells.first().map_or(0, String::len) as i32, view.cells.len() as i32];
        let grid = Layout::grid(cells, FRAME);
        Layout { home: view.start.unwrap_or(grid.home), largest_cell: 52.0, ..grid }
            .showing(start_to_open(view))
    }

    fn describe(view: &MinesView) -> String {
        let mut rows = view.cells.clone();
        rows.extend(start_to_open(view).map(|[x, y]| format!("start {x} {y}")));
        rows.join("\n")
    }

    fn changed(&mut self, before: &MinesView, context: &mut BoardContext<Self>) {
        let (now, (size, cells), (_, old)) = (context.play.now, context.view.grid(), before.grid());
        let changed = || cells.iter().zip(&old).enumerate().filter(|(_, (new, old))| new != old);
        // In a race, the mine that was hit is the flag that came with the freeze.
        let is_hit = |cell: Cell| cell == Cell::MineHit || cell == Cell::Flag && context.frozen;
        let hit = changed().find(|(_, (new, _))| is_hit(**new)).map(|(index, _)| index);
        let origin = hit.or(self.last_clicked);
        self.changes.retain(|_, at| now - *at < CHANGE_S);
        // The player's own marks have been shown since they were clicked.
        let is_news = |cell: Cell| !cell.can_mark() || !context.can_move();
        for (index, _) in changed().filter(|(_, (new, _))| is_news(**new)) {
            let distance = origin.map_or(0, |origin| size.distance(origin, index)).min(SPREAD_CELLS);
            self.changes.insert(index, now + f64::from(distance) * SPREAD_S);
        }
        self.blast = hit.map(|index| (index, now)).or(self.blast);
        self.solved_at = (context.status == BoardStatus::Solved).then_some(now);
        match changed().filter(|(_, (new, _))| matches!(new, Cell::Open(_))).count() {
            _ if hit.is_some() => context.play.sound(BLAST),
            0 => {}
            1..=FLOOD_CELLS => context.play.sound(OPENED),
            _ => context.play.sound(FLOODED),
        }
    }

    fn gesture(&mut self, gesture: Gesture, context: &mut BoardContext<Self>) {
        let (board, layout) = (Expected::new(context.view, context.unanswered()), Self::layout(context.view));
        let Some(click) = self.clicker.click(gesture, &layout, &board, context.play.settings) else { return };
        self.last_clicked = board.size.cell_at([click.x, click.y]);
        if click.action.mark().is_some() {
            self.changes.extend(self.last_clicked.map(|cell| (cell, context.play.now)));
            context.play.sound(if click.action == Action::Flag { FLAGGED } else { UNFLAGGED });
        }
        context.send(click);
    }

    fn paint(&mut self, painter: &Painter, viewport: &Viewport, context: &BoardContext<Self>) {
        let mut board = Expected::new(context.view, context.unanswered());
        if let Some(cell) = context.hand.at.and_then(|at| board.size.cell_at(viewport.layout.cell_at(at)?))
            && self.clicker.is_pressing(context.hand, context.play.settings)
        {
            Clicker::preview(context.hand, cell, &mut board);
        }
        painter.rect_filled(
            viewport.rect_to_screen(viewport.layout.bounds),
            viewport.cell * FRAME * 1.5,
            theme::RAISED,
        );
        self.paint_cells(painter, viewport, &board, context);
        if let Some(square) = context.hand.cursor.map(|cell| viewport.cell_rect(cell)) {
            painter.rect_stroke(square, 3.0, Stroke::new(4.5, theme::NIGHT), StrokeKind::Middle);
            painter.rect_stroke(square, 3.0, Stroke::new(2.5, theme::GOLD), StrokeKind::Middle);
        }
        if let Some((cell, at)) = self.blast {
            let done = context.animate(painter, at, BLAST_S);
            if done < 1.0 && cell < board.size.area() {
                paint_blast(painter, viewport.cell_rect(board.size.position(cell)), done);
            }
        }
    }

    fn counters(&self, context: &BoardContext<Self>) -> Vec<Counter> {
        let mines_left = Expected::new(context.view, context.unanswered()).mines_left;
        vec![Counter { label: tr!("mines-mines"), value: mines_left.to_string() }]
    }

    fn button_count(&self, _: &BoardContext<Self>) -> usize {
        1
    }

    fn buttons(&mut self, ui: &Ui, squares: &[Rect], context: &mut BoardContext<Self>) {
        let Some(&square) = squares.first() else { return };
        let mut centre = square.center();
        // Only a solo player can deal again. The room asks first if there is a run to lose.
        if context.play.room.mode == Mode::Solo && context.play.seat.is_some() {
            let button = Button::new(tr!("mines-deal-again")).compact(true).unfocusable().at(ui, square);
            centre += vec2(0.0, if button.is_pointer_button_down_on() { 1.5 } else { -1.5 });
            if context.clicked(&button) {
                context.play.outbox.request(&ClientMessage::Restart);
            }
        }
        let mood = self.mood(context);
        face::paint(ui.painter(), centre, square.width() * 0.37, mood);
        describe(ui, square, "face", || format!("{mood:?}"));
        if let Some(&square) = squares.get(1) {
            let flagging = &context.play.settings.tap_to_flag;
            let switch = Button::icon_only(Icon::Flag, tr!("mines-tap-to-flag")).selected(flagging.get());
            flagging.set(flagging.get() != context.clicked(&switch.unfocusable().at(ui, square)));
        }
    }

    fn caption(&self, context: &BoardContext<Self>) -> Option<String> {
        if let Some(summary) = context.view.summary.filter(|summary| summary.three_bv > 0) {
            let (done, all, speed) =
                (summary.three_bv_done, summary.three_bv, summary.three_bv_per_s(context.clock_ms));
            let efficiency = 100 * u64::from(done) / u64::from(summary.clicks.max(1));
            return Some(tr!("mines-summary", done, all, speed = format!("{speed:.2}"), efficiency));
        }
        let hint = match (
            start_to_open(context.view),
            context.play.touch,
            context.play.settings.tap_to_flag.get(),
        ) {
            _ if !context.can_move() => return None,
            (Some(_), ..) => tr!("mines-begin-at-mark"),
            (None, true, false) => tr!("mines-touch-opens"),
            (None, true, true) => tr!("mines-touch-flags"),
            (None, false, _) => return None,
        };
        Some(hint.to_owned())
    }
}
