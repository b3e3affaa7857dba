//! How a tile, its frames and a link's path look.

use egui::emath::GuiRounding;
use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use heroboard_shared::games::link::Face;

use super::animals;
use crate::theme;

pub(super) const PICK_RED: Color32 = Color32::from_rgb(0xFF, 0x24, 0x3E);

/// Of a cell's side.
const ROUNDING: f32 = 0.17;

#[derive(Debug, Clone, Copy)]
pub(super) struct Tile {
    pub(super) face: Face,
    pub(super) cell: Rect,
    /// About its middle.
    pub(super) scale: f32,
    pub(super) is_lit: bool,
}

impl Tile {
    pub(super) fn new(face: Face, cell: Rect) -> Self {
        Self { face, cell, scale: 1.0, is_lit: false }
    }

    /// The whole tile, and the top that stands on its darker edge.
    fn block_and_top(self, painter: &Painter) -> [Rect; 2] {
        let block = self.cell.shrink((self.cell.width() * 0.03).max(0.5)).scale_from_center(self.scale);
        let block = block.round_to_pixels(painter.pixels_per_point());
        [
            block,
            block
                .with_max_y(block.bottom() - block.height() * 0.1)
                .round_to_pixels(painter.pixels_per_point()),
        ]
    }

    fn paint_block(self, painter: &Painter) {
        let (side, [block, top]) = (self.cell.width(), self.block_and_top(painter));
        let color =
            animals::tile_color(self.face).lerp_to_gamma(Color32::WHITE, if self.is_lit { 0.6 } else { 0.0 });
        let rounding = side * ROUNDING * self.scale;
        painter.rect_filled(block, rounding, color.lerp_to_gamma(theme::RAISED, 0.45));
        let shine = Stroke::new((side * 0.025).max(1.0), color.lerp_to_gamma(Color32::WHITE, 0.65));
        painter.rect(top, rounding, color, shine, StrokeKind::Inside);
    }

    fn paint_animal(self, painter: &Painter) {
        let [_, top] = self.block_and_top(painter);
        animals::paint(painter, self.face, top.center(), self.cell.width() * 0.7, self.scale);
    }

    fn paint_number(self, painter: &Painter) {
        if animals::is_repeat(self.face) && self.scale == 1.0 {
            let (side, [block, _]) = (self.cell.width(), self.block_and_top(painter));
            let number = painter.layout_no_wrap(self.face.to_string(), theme::heavy(side * 0.3), theme::TEXT);
            let badge = Align2::RIGHT_BOTTOM.anchor_size(block.max, number.size() + vec2(side * 0.1, 0.0));
            painter.rect_filled(badge, side * ROUNDING / 2.0, theme::NIGHT);
            painter.galley(badge.center() - number.size() / 2.0, number, theme::TEXT);
        }
    }
}

/// Layer by layer, because each change between shapes and pictures costs a draw call.
pub(super) fn paint_all(painter: &Painter, tiles: impl IntoIterator<Item = Tile>) {
    let tiles: Vec<Tile> = tiles.into_iter().collect();
    for layer in [Tile::paint_block, Tile::paint_animal, Tile::paint_number] {
        tiles.iter().for_each(|&tile| layer(tile, painter));
    }
}

pub(super) fn paint_frame(painter: &Painter, cell: Rect, color: Color32) {
    let (side, width) = (cell.width(), (cell.width() * 0.1).max(2.5));
    let frame = cell.expand(side * 0.03);
    painter.rect_stroke(frame, side * (ROUNDING + 0.05), Stroke::new(width, color), StrokeKind::Inside);
    let halo = Stroke::new(width * 0.3, Color32::WHITE.gamma_multiply(f32::from(color.a()) / 255.0));
    painter.rect_stroke(frame, side * (ROUNDING + 0.05), halo, StrokeKind::Outside);
}

/// The keyboard's place: four corners, so that it is told from a frame by its shape.
pub(super) fn paint_cursor(painter: &Painter, cell: Rect) {
    let side = cell.width();
    for (width, color) in [(0.16, theme::NIGHT), (0.08, theme::CYAN)] {
        for toward in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
            let corner = cell.center() + toward * side / 2.0;
            let arm = |along: Vec2| corner - toward * along * side * 0.28;
            round_line(painter, &[arm(Vec2::X), corner, arm(Vec2::Y)], Stroke::new(width * side, color));
        }
    }
}

/// A bright core in a gold glow, as strong as `strength` from 0 to 1.
pub(super) fn paint_path(painter: &Painter, path: &[Pos2], side: f32, strength: f32) {
    painter.line(path.to_vec(), Stroke::new(side * 0.3 * strength, theme::GOLD.gamma_multiply(0.25)));
    for (width, color) in [(0.14, theme::GOLD), (0.05, Color32::WHITE)] {
        round_line(painter, path, Stroke::new(side * width * strength, color));
    }
}

fn round_line(painter: &Painter, points: &[Pos2], stroke: Stroke) {
    for leg in points.windows(2) {
        painter.line_segment([leg[0], leg[1]], stroke);
    }
    for &point in points {
        painter.circle_filled(point, stroke.width / 2.0, stroke.color);
    }
}
