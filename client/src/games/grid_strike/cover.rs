//! The picture on the game's card: a triple shot into a wave.

use egui::{Painter, Rect, vec2};
use heroboard_shared::Seat;
use heroboard_shared::games::grid_strike::{CELL_PIXELS, ThingKind};

use super::art::SKY;
use super::field::paint_grid;
use crate::flight::{FieldViewport, Pen};
use crate::theme;

pub(super) fn paint(painter: &Painter, rect: Rect) {
    // As high as the card, and wider than any: a narrow one shows the middle nine columns or fewer.
    let size = vec2(15.0, 5.0) * CELL_PIXELS;
    let viewport =
        FieldViewport::fit(size, Rect::from_center_size(rect.center(), size * rect.height() / size.y));
    let pen = |x: f32, y: f32| {
        Pen::new(
            painter,
            viewport.to_screen([x + 3.5, y + 0.5].map(|part| part * CELL_PIXELS)),
            viewport.scale(),
        )
    };
    SKY.paint_at(painter, viewport, 0.0);
    paint_grid(painter, viewport);
    let ship = pen(4.0, 3.3);
    for slope in [-1.0, 0.0, 1.0] {
        ship.beam(vec2(slope, -1.0) * 5.0 * CELL_PIXELS, theme::CYAN, 0.7);
    }
    for (x, y, kind) in [
        (2.7, 0.6, ThingKind::Plane),
        (5.3, 0.6, ThingKind::Raider),
        (1.0, 2.0, ThingKind::Raider),
        (7.0, 2.0, ThingKind::Plane),
    ] {
        pen(x, y).zoomed(1.2).plane(kind, x);
    }
    for (x, y) in [(4.0, 0.6), (1.4, 0.7), (6.6, 0.7)] {
        pen(x, y).light(theme::GOLD, 46.0);
        pen(x, y).flashing(0.65).plane(ThingKind::Plane, 0.0);
    }
    for (x, y, dx) in [(7.0, 3.0, 0.0), (2.3, 3.3, 1.0), (5.7, 3.3, -1.0)] {
        pen(x, y).bullet(vec2(dx, 1.0));
    }
    pen(0.9, 3.5).power_up(theme::CYAN, 0.0);
    ship.zoomed(1.5).ship(Seat(0), 0.0);
}
