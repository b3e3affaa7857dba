//! Placing stones, the rabbit's hops, and stepping through the winning line.

use std::f32::consts::PI;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, pos2, vec2};
use heroboard_shared::games::rabbit::{Input, Point, SIZE, START, Solution, State, View};
use heroboard_shared::race::BoardStatus;

use super::bunny::{Bunny, Mood};
use super::meadow::{EXTENT, Meadow};
use super::position::Position;
use super::review;
use crate::keys::Action;
use crate::language::tr;
use crate::race::{BoardContext, Counter, Gesture, Layout, PuzzleBoard, Viewport};
use crate::sound::Wave::{Noise, Sine, Triangle};
use crate::sound::{Sound, Tone};
use crate::theme;

const STONE: Sound =
    Sound(&[Tone::new(Sine, 190.0, 130).slide_to(80.0), Tone::new(Noise, 1400.0, 45).gain(0.5)]);
const HOP: Sound = Sound(&[Tone::new(Sine, 330.0, 150).slide_to(780.0).after(60).gain(0.45)]);
const SQUEAK: Sound = Sound(&[Tone::new(Triangle, 1300.0, 90).slide_to(1900.0).gain(0.35)]);

const DROP_S: f64 = 0.12;
const HOP_S: f64 = 0.28;

#[derive(Default)]
pub(super) struct RabbitBoard {
    /// The newest stone, and when it was dropped.
    drop: Option<(Point, f64)>,
    /// Where the rabbit last hopped from, and when.
    hop: Option<(Point, f64)>,
    /// While the winning line is shown, how many of its turns have been played.
    turns_shown: Option<usize>,
}

/// Only once the match is over, and only if it beats what the player did.
fn solution<'a>(context: &BoardContext<'a, '_, RabbitBoard>) -> Option<&'a Solution> {
    let view = context.view;
    view.solution.as_ref().filter(|_| view.state != State::Caught || Some(view.moves) > view.par)
}

impl RabbitBoard {
    fn review<'a>(&self, context: &BoardContext<'a, '_, Self>) -> Option<(&'a Solution, usize)> {
        solution(context).zip(self.turns_shown)
    }

    fn position(&self, context: &BoardContext<Self>) -> Position {
        match self.review(context) {
            Some((solution, turns)) => Position::after(solution, turns),
            None => Position::of(context.view, context.unanswered().map(|&Input::Stone { x, y }| [x, y])),
        }
    }

    fn place(&mut self, at: Point, context: &mut BoardContext<Self>) {
        let Position { stones, rabbit, .. } = self.position(context);
        // After a stone that is still unanswered, the rabbit will have left its cell.
        if at == rabbit && context.unanswered().next().is_none() {
            self.hop = Some((rabbit, context.play.now));
            context.play.sound(SQUEAK);
        } else if !stones.contains(&at) {
            context.send(Input::Stone { x: at[0], y: at[1] });
            self.show_stone(at, context);
        }
    }

    fn show_stone(&mut self, at: Point, context: &mut BoardContext<Self>) {
        self.drop = Some((at, context.play.now));
        context.play.sound(STONE);
    }

    fn show_hop(&mut self, from: Point, context: &mut BoardContext<Self>) {
        self.hop = Some((from, context.play.now));
        context.play.sound(HOP);
    }

    fn show_turns(&mut self, turns: Option<usize>, context: &mut BoardContext<Self>) {
        let before = self.position(context);
        (self.turns_shown, self.drop, self.hop) = (turns, None, None);
        let after = self.position(context);
        if let Some(stone) = before.next.filter(|next| after.line.last() == Some(next)) {
            self.show_stone(stone, context);
            if before.rabbit != after.rabbit {
                self.show_hop(before.rabbit, context);
            }
        }
    }

    fn bunny(
        &self,
        position: &Position,
        meadow: Meadow,
        painter: &Painter,
        context: &BoardContext<Self>,
    ) -> Bunny {
        let (mood, to) = (position.mood, meadow.centre(position.rabbit));
        let (from, since) =
            self.hop.map_or((to, f64::NEG_INFINITY), |(from, since)| (meadow.centre(from), since));
        // A rabbit that has got away jumps twice more for joy.
        let jumps = if mood == Mood::Gleeful { 3.0 } else { 1.0 };
        let done = context.animate(painter, since, HOP_S * f64::from(jumps)) * jumps;
        // At rest it keeps an eye on the player's hand.
        let watched = pointed(context).filter(|_| done == jumps).map(|at| meadow.centre(at) - to);
        Bunny {
            ground: from.lerp(to, done.min(1.0)),
            size: 1.12 * meadow.cell_width,
            mood,
            lift: (done.fract() * PI).sin(),
            gaze: watched.unwrap_or(to - from).normalized(),
        }
    }
}

/// The cell under the keyboard's cursor or the pointer.
fn pointed(context: &BoardContext<RabbitBoard>) -> Option<Point> {
    context.hand.cursor.or_else(|| cell_at(context.hand.at?))
}

fn bounds() -> Rect {
    Rect::from_center_size(pos2(SIZE as f32, SIZE as f32) / 2.0, EXTENT)
}

fn cell_at(at: Pos2) -> Option<Point> {
    Meadow::within(bounds()).cell_at(at)
}

impl PuzzleBoard for RabbitBoard {
    type View = View;
    type Input = Input;

    const IS_REVIEWED: bool = true;

    fn layout(_: &View) -> Layout {
        Layout {
            cells: [SIZE; 2],
            home: START,
            bounds: bounds(),
            in_sight: None,
            turns: false,
            largest_cell: 88.0,
        }
    }

    /// `R` is the rabbit.
    fn describe(view: &View) -> String {
        let mark = |(mark, x), y| if [x, y] == view.rabbit { 'R' } else { mark };
        let row = |(row, y): (&String, i32)| row.chars().zip(0..).map(|cell| mark(cell, y)).collect();
        view.stones.iter().zip(0..).map(row).collect::<Vec<String>>().join("\n")
    }

    fn changed(&mut self, before: &View, context: &mut BoardContext<Self>) {
        let view = context.view;
        if view.moves < before.moves {
            *self = Self::default();
        } else if view.moves > before.moves {
            self.show_hop(before.rabbit, context);
        }
        // A player has seen their own stone already.
        let [old, new] = [before, view].map(|view| Position::of(view, std::iter::empty()).stones);
        if let Some(stone) = new.into_iter().find(|at| !old.contains(at) && context.play.seat.is_none()) {
            self.show_stone(stone, context);
        }
    }

    fn gesture(&mut self, gesture: Gesture, context: &mut BoardContext<Self>) {
        let cell = match gesture {
            Gesture::Key { cell, action: Action::Fire } => Some(cell),
            _ => gesture.press().and_then(cell_at),
        };
        cell.into_iter().for_each(|at| self.place(at, context));
    }

    fn paint(&mut self, painter: &Painter, viewport: &Viewport, context: &BoardContext<Self>) {
        let (meadow, position) = (Meadow::within(viewport.rect_to_screen(bounds())), self.position(context));
        let outline = |at, fill, color| {
            let stroke = Stroke::new((viewport.cell * 0.06).max(2.0), color);
            painter.add(Shape::convex_polygon(meadow.hexagon(at, 0.92), fill, stroke));
        };
        meadow.paint_ground(painter);
        if let Some(at) =
            pointed(context).filter(|at| context.hand.cursor.is_some() || !position.stones.contains(at))
        {
            outline(at, Color32::from_white_alpha(70), Color32::WHITE);
        }
        if let Some(at) = position.next {
            outline(at, theme::GOLD.gamma_multiply(0.45), theme::GOLD);
        }
        for &at in &position.stones {
            let dropped = self.drop.filter(|(stone, _)| *stone == at);
            let done = dropped.map_or(1.0, |(_, since)| context.animate(painter, since, DROP_S));
            meadow.paint_stone(painter, at, 1.0 - done * done);
        }
        // On the top row its ears and its jumps reach over the edge.
        let mut roomy = painter.clone();
        roomy.set_clip_rect(painter.clip_rect().expand(viewport.cell));
        self.bunny(&position, meadow, painter, context).paint(&roomy);
        for (&at, number) in position.line.iter().chain(&position.next).zip(1..) {
            paint_number(painter, meadow.centre(at), viewport.cell, number);
        }
    }

    fn counters(&self, context: &BoardContext<Self>) -> Vec<Counter> {
        let View { moves, par, .. } = *context.view;
        let moves = self.review(context).map_or(moves, |(_, turns)| (turns as u32).min(par.unwrap_or(0)));
        vec![
            Counter { label: tr!("rabbit-moves"), value: moves.to_string() },
            Counter { label: tr!("rabbit-par"), value: par.map_or("–".to_owned(), |par| par.to_string()) },
        ]
    }

    fn button_count(&self, context: &BoardContext<Self>) -> usize {
        if solution(context).is_some() { 3 } else { 0 }
    }

    fn buttons(&mut self, ui: &Ui, squares: &[Rect], context: &mut BoardContext<Self>) {
        let (&[left, middle, right], Some(solution)) = (squares, solution(context)) else { return };
        let turns =
            review::controls(ui, [left, middle, right], self.turns_shown, solution.turns.len(), context);
        if turns != self.turns_shown {
            self.show_turns(turns, context);
            ui.ctx().request_repaint();
        }
    }

    fn caption(&self, context: &BoardContext<Self>) -> Option<String> {
        let View { moves, par, state, .. } = *context.view;
        if let Some((solution, turns)) = self.review(context) {
            let all = solution.turns.len();
            return Some(tr!("rabbit-winning-line", turns, all));
        }
        let text = match (state, par) {
            (State::Caught, Some(par)) if moves < par => {
                tr!("rabbit-caught-under-par")
            }
            (State::Caught, Some(par)) if moves == par => tr!("rabbit-caught-in-par"),
            _ if solution(context).is_some() => {
                let (par, key) = (par.unwrap_or(0), context.play.settings.keys.name(Action::Bomb));
                return Some(if context.play.touch {
                    tr!("rabbit-see-solution", par)
                } else {
                    tr!("rabbit-see-solution-key", par, key)
                });
            }
            (State::Caught, _) => tr!("rabbit-caught"),
            (State::Escaped, _) if context.frozen => {
                tr!("rabbit-escaped-again")
            }
            (State::Escaped, _) => tr!("rabbit-escaped"),
            _ if context.status != BoardStatus::Playing || context.play.seat.is_none() => return None,
            (State::Fenced, _) => tr!("rabbit-fenced"),
            (State::Loose, _) => tr!("rabbit-first-move"),
        };
        Some(text.to_owned())
    }
}

fn paint_number(painter: &Painter, centre: Pos2, cell_width: f32, number: u32) {
    let centre = centre - vec2(0.0, 0.03 * cell_width);
    painter.circle(centre, 0.22 * cell_width, theme::GOLD, Stroke::new(0.03 * cell_width, theme::NIGHT));
    let font = theme::heavy((0.3 * cell_width).max(8.0).round());
    painter.text(centre, Align2::CENTER_CENTER, number, font, theme::NIGHT);
}
