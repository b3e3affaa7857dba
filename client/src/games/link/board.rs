//! Picks, links and the board as the player sees it.
//!
//! A link shows at once: the board on screen is the server's with the unanswered links played on top.

use egui::{Align2, Color32, Painter, PointerButton, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use heroboard_shared::api::Mode;
use heroboard_shared::games::link::{Board, Face, Input, NoLink, Point, View};
use heroboard_shared::race::Status;

use super::effects::{self, Effects};
use super::sounds;
use super::tile::{self, Tile};
use crate::keys::Action;
use crate::language::tr;
use crate::race::{Counter, Gesture, Layout, Lens, PuzzleBoard, Table};
use crate::widgets::{Button, Icon};
use crate::{theme, trf};

/// Around the tiles, in cells: room for a path outside the board.
const MARGIN: f32 = 0.45;
/// Links closer together than this make a streak.
const STREAK_S: f64 = 2.5;

#[derive(Default)]
pub(super) struct LinkBoard {
    /// With its face, so that it lapses if the server puts another tile there.
    pick: Option<(Point, Face)>,
    /// The last two tiles were alike, but no path joined them.
    was_blocked: bool,
    streak: usize,
    linked_at: Option<f64>,
    effects: Effects,
}

/// The board once the server has caught up.
fn expected(table: &Table<LinkBoard>) -> Board {
    let mut board = table.view.tiles.clone();
    for input in table.unanswered() {
        if let Input::Link { a, b } = *input
            && board.link(a, b).is_ok()
        {
            board.remove([a, b], table.view.gravity);
        }
    }
    board
}

/// Any link ends a hint.
fn hint(table: &Table<LinkBoard>) -> Option<[Point; 2]> {
    table.view.hint.filter(|_| table.unanswered().all(|input| *input == Input::Hint))
}

fn ask_for_hint(table: &mut Table<LinkBoard>) {
    if hint(table).is_none() && table.unanswered().last() != Some(&Input::Hint) {
        table.send(Input::Hint);
    }
}

fn is_race(table: &Table<LinkBoard>) -> bool {
    table.play.room.mode == Mode::Versus
}

impl LinkBoard {
    fn picked(&self, board: &Board) -> Option<Point> {
        self.pick.filter(|&(at, face)| board.face(at) == face).map(|(at, _)| at)
    }

    fn pick(&mut self, b: Point, table: &mut Table<Self>) {
        let board = expected(table);
        // A gap, or a tile that is just vanishing, leaves the pick as it is.
        if board.face(b) == 0 {
            return;
        }
        let first = self.picked(&board);
        (self.pick, self.was_blocked) = (Some((b, board.face(b))), false);
        match first.map(|a| (a, board.link(a, b))) {
            Some((a, Ok(path))) => {
                self.pick = None;
                table.send(Input::Link { a, b });
                self.show_link(&board, path, table);
            }
            Some((_, Err(NoLink::SameTile))) => self.pick = None,
            Some((a, Err(NoLink::NoPath))) => {
                self.was_blocked = true;
                self.effects.miss([a, b], table.play.now);
                table.play.sound(sounds::MISS);
            }
            _ => table.play.sound(sounds::PICK),
        }
    }

    fn show_link(&mut self, before: &Board, path: Vec<Point>, table: &mut Table<Self>) {
        let now = table.play.now;
        let goes_on = self.linked_at.replace(now).is_some_and(|last| now - last < STREAK_S);
        self.streak = if goes_on { (self.streak + 1).min(sounds::LINKS.len() - 1) } else { 0 };
        table.play.sound(sounds::LINKS[self.streak]);
        self.effects.link(before, path, table.view.gravity, now);
    }
}

impl PuzzleBoard for LinkBoard {
    type View = View;
    type Input = Input;

    fn layout(view: &View) -> Layout {
        let grid = Layout::grid([view.tiles.width(), view.tiles.height()], MARGIN);
        Layout { largest_cell: 76.0, ..grid }.showing(view.hint.into_iter().flatten())
    }

    fn describe(view: &View) -> String {
        let row = |row: &Vec<Face>| row.iter().map(Face::to_string).collect::<Vec<_>>().join(" ");
        view.tiles.rows.iter().map(row).collect::<Vec<_>>().join("\n")
    }

    fn changed(&mut self, before: &View, table: &mut Table<Self>) {
        let view = table.view;
        // A player has seen their own link already.
        if view.links > before.links && table.play.seat.is_none() {
            self.show_link(&before.tiles, view.path.clone(), table);
        }
        if view.hints > before.hints {
            table.play.sound(sounds::HINT);
        }
        if view.reshuffles > before.reshuffles {
            (self.pick, self.was_blocked) = (None, false);
            self.effects.reshuffle(table.play.now);
            table.play.sound(sounds::RESHUFFLE);
        }
    }

    fn gesture(&mut self, gesture: Gesture, table: &mut Table<Self>) {
        match gesture {
            Gesture::Key { cell, action: Action::Fire } => self.pick(cell, table),
            Gesture::Down { button: PointerButton::Secondary, .. } => self.pick = None,
            _ => {
                if let Some(cell) = gesture.press().and_then(|at| Self::layout(table.view).cell_at(at)) {
                    self.pick(cell, table);
                }
            }
        }
    }

    fn paint(&mut self, painter: &Painter, lens: &Lens, table: &Table<Self>) {
        let board = expected(table);
        let picked = self.picked(&board).filter(|_| table.status == Status::Playing);
        let pointed = table.hand.at.and_then(|at| lens.layout.cell_at(at));
        paint_tray(painter, lens, table.view.gravity);
        if table.status == Status::Solved {
            paint_cleared(painter, lens);
        }
        self.effects.paint_vanishing(painter, lens, table);
        let place = |at| self.effects.place(at, painter, lens, table);
        let tiles = board.tiles().map(|(at, face)| Tile {
            face,
            cell: place(at),
            scale: self.effects.scale(at, painter, table),
            is_lit: [pointed, picked].contains(&Some(at)),
        });
        tile::paint_all(painter, tiles);
        if let Some([a, b]) = hint(table) {
            // It has been paid for, so it must not take a search of its own.
            for (at, _) in board.tiles().filter(|&(at, _)| ![Some(a), Some(b), picked].contains(&Some(at))) {
                painter.rect_filled(place(at), 0.0, theme::PANEL.gamma_multiply(0.35));
            }
            paint_hint_path(painter, lens, &board.link(a, b).unwrap_or_default());
            [a, b].into_iter().for_each(|at| tile::paint_frame(painter, place(at), theme::GOLD));
        }
        picked.into_iter().for_each(|at| tile::paint_frame(painter, place(at), tile::PICK_RED));
        self.effects.paint_paths(painter, lens, table);
        table.hand.cursor.into_iter().for_each(|at| tile::paint_cursor(painter, lens.cell_rect(at)));
        if self.effects.is_announcing_reshuffle(painter, table.play.now) {
            let text = if is_race(table) {
                tr("No moves left: reshuffled", "无路可走，已洗牌")
            } else {
                tr("No moves left: reshuffled, +10 s", "无路可走，已洗牌，加时 10 秒")
            };
            let shown = lens.shown_in(painter.clip_rect());
            effects::paint_notice(painter, text, shown.center_top());
        }
    }

    fn counters(&self, table: &Table<Self>) -> Vec<Counter> {
        let pairs = expected(table).tiles().count() / 2;
        vec![Counter { label: tr("Pairs left", "剩余对数"), value: pairs.to_string() }]
    }

    fn button_count(&self, table: &Table<Self>) -> usize {
        if table.play.seat.is_some() && table.status == Status::Playing { 2 } else { 0 }
    }

    fn buttons(&mut self, ui: &Ui, squares: &[Rect], table: &mut Table<Self>) {
        let [left, right] = *squares else { return };
        let button = Button::new(tr("Hint", "提示")).icon(Icon::Bulb).unfocusable();
        let asked = table.clicked(&button.at(ui, left.union(right))) || table.pressed(Action::Bomb);
        if asked && table.can_move() {
            ask_for_hint(table);
        }
    }

    fn caption(&self, table: &Table<Self>) -> Option<String> {
        let view = table.view;
        let text = match (view.links, view.reshuffles) {
            _ if table.status != Status::Playing || table.play.seat.is_none() => return None,
            _ if self.was_blocked => tr("No path with two corners or fewer", "两个弯以内连不上"),
            (0, 1..) => tr("This layout had no move, so it was reshuffled", "这个布局无路可走，已自动洗牌"),
            (0, _) if view.gravity => {
                tr("Pick two alike. Tiles fall toward the bar", "选两只相同的动物。方块会落向横梁")
            }
            (0, _) => {
                tr("Pick two alike that a path of two corners can join", "选两只相同的动物，连线最多拐两个弯")
            }
            _ => {
                let cost = if is_race(table) {
                    tr("freezes you for 3 s", "冻结 3 秒")
                } else {
                    tr("adds 10 s", "加时 10 秒")
                };
                let key = table.play.settings.keys.name(Action::Bomb);
                let key = if table.play.touch { String::new() } else { trf!(" ({key})", "（{key}）") };
                return Some(trf!("A hint{key} {cost}", "提示{key}会{cost}"));
            }
        };
        Some(text.to_owned())
    }
}

/// Under gravity a bar marks the floor, which is at the side on a board that is turned.
fn paint_tray(painter: &Painter, lens: &Lens, gravity: bool) {
    let (tray, edge) = (lens.rect_to_screen(lens.layout.bounds), Stroke::new(1.0, theme::OUTLINE));
    painter.rect(tray, lens.cell * 0.35, theme::PANEL, edge, StrokeKind::Inside);
    let [width, height] = lens.layout.cells;
    for at in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
        painter.circle_filled(lens.cell_rect(at).center(), lens.cell * 0.04, theme::RAISED);
    }
    if gravity {
        let floor = Rect::from_min_size(pos2(0.0, height as f32 + 0.02), vec2(width as f32, 0.12));
        painter.rect_filled(lens.rect_to_screen(floor), lens.cell * 0.06, theme::VIOLET);
    }
}

/// Dotted, from edge to edge, so that a hint is told from a pick by more than its colour.
fn paint_hint_path(painter: &Painter, lens: &Lens, path: &[Point]) {
    let mut points = effects::on_screen(path, lens);
    for _ in 0..2 {
        if let [end, next, ..] = &mut points[..] {
            *end += (*next - *end).normalized() * lens.cell * 0.4;
        }
        points.reverse();
    }
    painter.extend(Shape::dotted_line(&points, theme::GOLD, lens.cell * 0.25, lens.cell * 0.065));
}

/// A few animals come back to take a bow.
fn paint_cleared(painter: &Painter, lens: &Lens) {
    const FACES: [Face; 5] = [7, 4, 5, 21, 8];
    let tray = lens.rect_to_screen(lens.layout.bounds);
    let side = (tray.width() / 6.5).min(tray.height() / 3.5).min(84.0).floor();
    let tiles = FACES.into_iter().zip(-2..=2i8).map(|(face, nth)| {
        let centre = tray.center() + vec2(1.1 * f32::from(nth), 0.06 * f32::from(nth * nth) - 0.55) * side;
        Tile::new(face, Rect::from_center_size(centre, Vec2::splat(side)))
    });
    tile::paint_all(painter, tiles);
    let (at, font) = (tray.center() + vec2(0.0, 0.75 * side), theme::heavy((side * 0.55).max(10.0).round()));
    painter.text(at, Align2::CENTER_CENTER, tr("All clear!", "全部消除！"), font, Color32::WHITE);
}
