//! The plates around the fields: each ship's lives and fire, the score or the wins, and the keys.

use egui::{Align2, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use heroboard_shared::Seat;
use heroboard_shared::games::grid_strike::{Beams, Cell, GridView, Ship};

use crate::flight::{Pen, key_hint};
use crate::game::PlayContext;
use crate::keys::Action;
use crate::language::tr;
use crate::{paint, theme};

/// Lives up to this many are a heart each.
const HEARTS: u8 = 5;

/// A ship, who flies it, its lives and its fire. It takes one line if there is room, and else two.
pub(super) fn paint_card(
    painter: &Painter,
    rect: Rect,
    (seat, ship): (Seat, &Ship),
    pilot: &str,
    is_marked: bool,
) {
    let color = theme::seat_color(seat);
    paint::panel(painter, rect);
    if is_marked {
        painter.rect_stroke(rect, theme::ROUNDING, Stroke::new(1.5, color), StrokeKind::Inside);
    }
    let mut room = rect.shrink2(vec2(10.0, 6.0));
    if room.width() > 200.0 {
        let pen = Pen::new(painter, room.left_center() + vec2(18.0, -2.0), room.height() / 52.0);
        pen.faded(if ship.lives > 0 { 1.0 } else { 0.3 }).ship(seat, 0.0);
        room.min.x += 46.0;
    }
    let (mut name, status, size) = if room.width() > 400.0 {
        let (name, status) = room.split_left_right_at_x(room.right() - 250.0);
        (name, status, 20.0)
    } else {
        let (name, status) = room.split_top_bottom_at_fraction(0.48);
        (name, status, if room.width() > 170.0 { 16.0 } else { 13.0 })
    };
    if is_marked {
        let tag =
            paint::tag(painter, (name.left_center(), Align2::LEFT_CENTER), tr!("grid-strike-you"), 11.0);
        name.min.x = tag.right() + 5.0;
    }
    let at = (name.left_center(), Align2::LEFT_CENTER);
    paint::text_within(painter, at, pilot, theme::heavy(size), color, name.width());
    paint_lives(painter, status.left_center(), size, ship.lives);
    paint_fire(painter, status, size, ship.fire);
}

/// A life that is lost leaves a dot, and not only a duller heart.
pub(super) fn paint_lives(painter: &Painter, left: Pos2, size: f32, lives: u8) {
    let pen =
        |slot: u8| Pen::new(painter, left + vec2((f32::from(slot) * 1.12 + 0.5) * size, 0.0), size / 19.0);
    if lives > HEARTS {
        pen(0).heart(theme::RED);
        painter.text(
            left + vec2(1.3 * size, 0.0),
            Align2::LEFT_CENTER,
            format!("×{lives}"),
            theme::heavy(size),
            theme::TEXT,
        );
        return;
    }
    (0..lives).for_each(|slot| pen(slot).heart(theme::RED));
    (lives..HEARTS).for_each(|slot| pen(slot).dot(theme::OUTLINE, 3.5));
}

/// The number, after a picture of the beams that it gives.
fn paint_fire(painter: &Painter, room: Rect, size: f32, fire: u8) {
    let words = if room.width() > 170.0 { tr!("grid-strike-firepower", fire) } else { fire.to_string() };
    let text =
        painter.text(room.right_center(), Align2::RIGHT_CENTER, words, theme::heavy(size), theme::GOLD);
    let pen = Pen::new(painter, text.left_center() + vec2(-0.95, 0.45) * size, size / 16.0);
    for &slope in (Beams { from: Cell::default(), fire }).slopes() {
        let way = vec2(slope.into(), -1.0).normalized();
        pen.line(theme::GOLD, 1.6, Vec2::ZERO, way * 13.0);
        pen.shifted(way * 13.5).zoomed(0.65).arrowhead(way, theme::GOLD);
    }
}

/// The stage over the score, or the round over the wins. `first` is the seat whose wins come first.
pub(super) fn paint_tally(painter: &Painter, rect: Rect, view: &GridView, first: Seat) {
    let GridView { round, stage, .. } = view;
    let (caption, figure) = if view.is_versus() {
        let [own, rival] =
            [first, first.other()].map(|seat| view.wins.get(seat.index()).copied().unwrap_or(0));
        (tr!("grid-strike-round-heading", round), format!("{own} – {rival}"))
    } else {
        let score = view.ships.first().map_or(0, |ship| ship.score);
        (tr!("grid-strike-stage-heading", stage), score.to_string())
    };
    paint_figure(painter, rect, &caption, &figure);
}

/// A plate with a large figure under its caption.
pub(super) fn paint_figure(painter: &Painter, rect: Rect, caption: &str, figure: &str) {
    paint::panel(painter, rect);
    let size = (rect.height() * 0.48).min(rect.width() / 4.4).round().max(8.0);
    let (caption_at, figure_at) =
        (rect.center() - vec2(0.0, 0.62 * size), rect.center() + vec2(0.0, 0.28 * size));
    let (at, font) = ((caption_at, Align2::CENTER_CENTER), theme::heavy((size * 0.42).max(11.0).round()));
    paint::text_within(painter, at, caption, font, theme::MUTED, rect.width() - 8.0);
    painter.text(figure_at, Align2::CENTER_CENTER, figure, theme::heavy(size), theme::GOLD);
}

/// The keys that work, or for a finger a place to drag where it covers nothing.
pub(super) fn paint_footer(painter: &Painter, rect: Rect, can_pause: bool, play: &PlayContext) {
    if play.seat.is_none() || play.second.is_some() || play.result.is_some() {
        return;
    }
    if play.touch {
        return paint_pad(painter, rect.with_min_y(rect.top() + 8.0));
    }
    const SLOT_WIDTH: f32 = 122.0;
    let actions: &[_] = if can_pause {
        &[Action::Fire, Action::Pause, Action::Leave]
    } else {
        &[Action::Fire, Action::Leave]
    };
    let actions = &actions[..actions.len().min((rect.width() / SLOT_WIDTH) as usize)];
    for (slot, &action) in actions.iter().enumerate() {
        let left = rect.center().x + (slot as f32 - actions.len() as f32 / 2.0) * SLOT_WIDTH + 9.0;
        let cap = Rect::from_min_size(pos2(left, rect.top() + 8.0), vec2(52.0, 21.0));
        key_hint(painter, cap, cap.left() + SLOT_WIDTH - 3.0, action, play);
    }
}

pub(super) fn paint_pad(painter: &Painter, rect: Rect) {
    let words = tr!("grid-strike-touch-hint");
    let mut at = rect.center_top() + vec2(0.0, 9.0);
    if rect.height() > 120.0 {
        painter.rect(
            rect,
            theme::ROUNDING,
            theme::PANEL.gamma_multiply(0.5),
            Stroke::new(1.0, theme::RAISED),
            StrokeKind::Inside,
        );
        let pen = Pen::new(painter, rect.center() - vec2(0.0, 14.0), 1.0);
        pen.dot(theme::RAISED, 15.0);
        for way in [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT] {
            pen.shifted(way * 28.0).zoomed(1.4).arrowhead(way, theme::OUTLINE);
        }
        at = rect.center() + vec2(0.0, 38.0);
    }
    paint::text_within(
        painter,
        (at, Align2::CENTER_CENTER),
        words,
        theme::body(14.0),
        theme::MUTED,
        rect.width() - 8.0,
    );
}
