//! How cells look: raised tiles, and the numbers in the colours that players know.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{Color32, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use heroboard_shared::games::mines::Cell;

use crate::theme;

pub(super) const TILE: Color32 = Color32::from_rgb(0x5A, 0x74, 0xE8);
const TILE_LIGHT: Color32 = Color32::from_rgb(0x93, 0xA8, 0xFF);
const TILE_SHADE: Color32 = Color32::from_rgb(0x34, 0x45, 0xA8);
const FLOOR: Color32 = Color32::from_rgb(0xE6, 0xEA, 0xF8);
const FLOOR_LINE: Color32 = Color32::from_rgb(0xB9, 0xC0, 0xDE);
const INK: Color32 = Color32::from_rgb(0x14, 0x16, 0x2E);
const ALARM: Color32 = Color32::from_rgb(0xF0, 0x2D, 0x4A);
const NUMBERS: [Color32; 8] = [
    Color32::from_rgb(0x1B, 0x4F, 0xF0),
    Color32::from_rgb(0x0F, 0x85, 0x2E),
    Color32::from_rgb(0xE0, 0x1E, 0x32),
    Color32::from_rgb(0x1A, 0x14, 0x80),
    Color32::from_rgb(0x8A, 0x16, 0x12),
    Color32::from_rgb(0x00, 0x83, 0x8A),
    INK,
    Color32::from_rgb(0x6A, 0x6F, 0x85),
];

/// Collects cells of one size, and paints all grounds as one mesh with the figures above.
pub(super) struct Tiles<'a> {
    painter: &'a Painter,
    side: f32,
    pixel: f32,
    grounds: Mesh,
    figures: Vec<Shape>,
    /// The digits 1 to 8, then `?`.
    glyphs: [Option<Arc<Galley>>; 9],
}

impl<'a> Tiles<'a> {
    pub(super) fn new(painter: &'a Painter, side: f32) -> Self {
        let pixel = 1.0 / painter.pixels_per_point();
        Self {
            painter,
            side,
            pixel,
            grounds: Mesh::default(),
            figures: Vec::new(),
            glyphs: Default::default(),
        }
    }

    pub(super) fn finish(self) {
        self.painter.add(self.grounds);
        self.painter.extend(self.figures);
    }

    /// `dark` on every other cell, which helps the eye along a row.
    pub(super) fn ground(&mut self, square: Rect, cell: Cell, dark: bool) {
        let checked = |color: Color32| if dark { color.lerp_to_gamma(TILE_SHADE, 0.05) } else { color };
        match cell {
            Cell::Hidden | Cell::Flag | Cell::Question => self.raised(square, checked(TILE)),
            Cell::Open(_) | Cell::Mine | Cell::WrongFlag => self.sunk(square, checked(FLOOR)),
            Cell::MineHit => self.sunk(square, ALARM),
        }
    }

    /// A closed cell under the pointer, or one whose answer is on its way.
    pub(super) fn pressed(&mut self, square: Rect) {
        self.sunk(square, FLOOR.lerp_to_gamma(TILE, 0.35));
    }

    /// Over the ground and under the figure, so that a number can be read through any animation.
    pub(super) fn tint(&mut self, square: Rect, color: Color32) {
        self.grounds.add_colored_rect(square, color);
    }

    fn sunk(&mut self, square: Rect, color: Color32) {
        let line = self.whole_pixels(self.side / 40.0);
        self.tint(square, FLOOR_LINE);
        self.tint(Rect::from_min_max(square.min + Vec2::splat(line), square.max), color);
    }

    fn raised(&mut self, square: Rect, color: Color32) {
        self.tint(square, TILE_SHADE);
        let first = self.grounds.vertices.len() as u32;
        for corner in [square.left_bottom(), square.left_top(), square.right_top()] {
            self.grounds.colored_vertex(corner, TILE_LIGHT);
        }
        self.grounds.add_triangle(first, first + 1, first + 2);
        self.tint(square.shrink(self.whole_pixels(self.side * 0.07)), color);
    }

    fn whole_pixels(&self, length: f32) -> f32 {
        (length / self.pixel).round().max(1.0) * self.pixel
    }

    /// `scale` lets a flag or a mine pop in.
    pub(super) fn figure(&mut self, square: Rect, cell: Cell, scale: f32) {
        let (centre, side) = (square.center(), self.side * scale);
        match cell {
            Cell::Hidden | Cell::Open(0) => {}
            Cell::Open(number) => self.glyph(centre, cell, usize::from(number) - 1),
            Cell::Question => self.glyph(centre, cell, NUMBERS.len()),
            Cell::Flag => self.flag(centre, side, [theme::GOLD, Color32::WHITE]),
            Cell::Mine | Cell::MineHit => self.mine(centre, side),
            Cell::WrongFlag => {
                self.flag(centre, side, [FLOOR_LINE.lerp_to_gamma(INK, 0.3); 2]);
                for arm in [vec2(0.3, 0.3), vec2(0.3, -0.3)] {
                    self.line(centre - arm * side, centre + arm * side, side * 0.11, ALARM);
                }
            }
        }
    }

    /// Where a no-guess board begins.
    pub(super) fn start_mark(&mut self, square: Rect) {
        self.raised(square, theme::GREEN);
        self.figures.push(Shape::circle_stroke(square.center(), self.side * 0.25, (self.side * 0.08, INK)));
        self.figures.push(Shape::circle_filled(square.center(), self.side * 0.1, INK));
    }

    fn glyph(&mut self, centre: Pos2, cell: Cell, index: usize) {
        let color = NUMBERS.get(index).copied().unwrap_or(Color32::WHITE);
        let font = theme::heavy((self.side * 0.78).round().max(4.0));
        let galley = self.glyphs[index]
            .get_or_insert_with(|| self.painter.layout_no_wrap(cell.letter().into(), font, color));
        let corner = (centre - galley.mesh_bounds.center().to_vec2()).round_to_pixels(1.0 / self.pixel);
        self.figures.push(Shape::galley(corner, galley.clone(), color));
    }

    fn line(&mut self, from: Pos2, to: Pos2, width: f32, color: Color32) {
        self.figures.push(Shape::line_segment([from, to], Stroke::new(width, color)));
    }

    fn flag(&mut self, centre: Pos2, side: f32, [cloth, pole]: [Color32; 2]) {
        let at = |x: f32, y: f32| centre + vec2(x, y) * side;
        self.line(at(-0.14, -0.31), at(-0.14, 0.28), side * 0.07, pole);
        self.line(at(-0.28, 0.28), at(0.08, 0.28), side * 0.08, pole);
        let corners = vec![at(-0.11, -0.33), at(0.33, -0.13), at(-0.11, 0.08)];
        self.figures.push(Shape::convex_polygon(corners, cloth, Stroke::NONE));
    }

    fn mine(&mut self, centre: Pos2, side: f32) {
        for turn in 0..4u8 {
            let spike = Vec2::angled((f32::from(turn) * 45.0).to_radians()) * side * 0.36;
            self.line(centre - spike, centre + spike, side * 0.08, INK);
        }
        self.figures.push(Shape::circle_filled(centre, side * 0.25, INK));
        self.figures.push(Shape::circle_filled(
            centre - Vec2::splat(side * 0.08),
            side * 0.06,
            Color32::WHITE,
        ));
    }
}
