//! Where the hexagons lie, and how grass and stones look.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use heroboard_shared::games::rabbit::{Point, SIZE};

use crate::paint::{self, scatter};

/// From one row to the next, in cell widths.
const ROW: f32 = 0.866_025_4;
/// From the middle of a cell to a corner.
const RADIUS: f32 = 0.577_350_3;
/// The whole board, with a little air.
pub(super) const EXTENT: Vec2 = vec2(SIZE as f32 + 0.6, (SIZE - 1) as f32 * ROW + 2.0 * RADIUS + 0.3);

const GRASS: [Color32; 3] = [
    Color32::from_rgb(0x58, 0xB8, 0x62),
    Color32::from_rgb(0x61, 0xC2, 0x68),
    Color32::from_rgb(0x51, 0xAF, 0x5F),
];
const SAND: Color32 = Color32::from_rgb(0xE2, 0xC0, 0x83);
const CARROT: Color32 = Color32::from_rgb(0xF0, 0x7F, 0x2A);
const LEAF: Color32 = Color32::from_rgb(0x35, 0x8F, 0x4B);
/// From the underside to the highlight.
const STONE: [Color32; 4] = [
    Color32::from_rgb(0x2F, 0x35, 0x4F),
    Color32::from_rgb(0x5D, 0x66, 0x86),
    Color32::from_rgb(0x80, 0x8A, 0xAA),
    Color32::from_rgb(0xB0, 0xB9, 0xD3),
];

/// The board on screen.
#[derive(Debug, Clone, Copy)]
pub(super) struct Meadow {
    /// The middle of the board's box.
    middle: Pos2,
    pub(super) cell_width: f32,
}

pub(super) fn cells() -> impl Iterator<Item = Point> {
    (0..SIZE).flat_map(|y| (0..SIZE).map(move |x| [x, y]))
}

/// How many hops it is to the border over open ground.
pub(super) fn depth([x, y]: Point) -> i32 {
    x.min(y).min(SIZE - 1 - x.max(y))
}

fn seed([x, y]: Point) -> u32 {
    (y * SIZE + x) as u32 * 31
}

impl Meadow {
    pub(super) fn within(room: Rect) -> Self {
        Self { middle: room.center(), cell_width: paint::fit(EXTENT, room).width() / EXTENT.x }
    }

    pub(super) fn centre(self, [x, y]: Point) -> Pos2 {
        let half = (SIZE - 1) as f32 / 2.0;
        let shift = if y % 2 == 0 { -0.25 } else { 0.25 };
        self.middle + vec2(x as f32 - half + shift, (y as f32 - half) * ROW) * self.cell_width
    }

    /// The nearest middle is the hexagon's own, so no pixel between two cells is lost or given to the wrong one.
    pub(super) fn cell_at(self, pos: Pos2) -> Option<Point> {
        let away = |at: Point| self.centre(at).distance(pos);
        cells()
            .min_by(|&a, &b| away(a).total_cmp(&away(b)))
            .filter(|&at| away(at) <= RADIUS * self.cell_width)
    }

    pub(super) fn hexagon(self, at: Point, scale: f32) -> Vec<Pos2> {
        let corner = |nth| Vec2::angled((nth as f32 + 0.5) * TAU / 6.0) * RADIUS * scale * self.cell_width;
        (0..6).map(|nth| self.centre(at) + corner(nth)).collect()
    }

    /// Grass, in a rim of sand and carrots that the rabbit is running for.
    pub(super) fn paint_ground(self, painter: &Painter) {
        let unit = self.cell_width;
        let color = |at| if depth(at) == 0 { SAND } else { GRASS[(scatter(seed(at)) * 3.0) as usize % 3] };
        for at in cells() {
            let soil = self.hexagon(at, 1.03).iter().map(|&corner| corner + vec2(0.0, 0.04 * unit)).collect();
            painter.add(Shape::convex_polygon(
                soil,
                color(at).lerp_to_gamma(Color32::BLACK, 0.35),
                Stroke::NONE,
            ));
        }
        for at in cells() {
            let (centre, luck) = (self.centre(at), scatter(seed(at)));
            painter.add(Shape::convex_polygon(self.hexagon(at, 0.94), color(at), Stroke::NONE));
            if depth(at) == 0 {
                if (at[0] + at[1]) % 2 == 0 {
                    carrot(painter, centre, unit, luck * TAU);
                }
            } else if scatter(seed(at) + 1) < 0.45 {
                tuft(painter, centre + Vec2::angled(luck * 40.0) * 0.18 * unit, unit);
            }
        }
    }

    /// `fall` runs from 1, high above its cell, to 0 at rest.
    pub(super) fn paint_stone(self, painter: &Painter, at: Point, fall: f32) {
        let (unit, ground) = (self.cell_width, self.centre(at));
        let shadow = Color32::from_black_alpha(70);
        painter.add(Shape::ellipse_filled(ground + vec2(0.0, 0.2 * unit), vec2(0.43, 0.25) * unit, shadow));
        let centre = ground - vec2(0.0, 0.5 * fall * unit);
        let layers = [
            (vec2(0.0, 0.02), 0.43),
            (vec2(0.0, 0.0), 0.39),
            (vec2(-0.03, -0.06), 0.3),
            (vec2(-0.12, -0.15), 0.1),
        ];
        for ((offset, radius), color) in layers.into_iter().zip(STONE) {
            let corner = |nth: u32| {
                let angle = (nth as f32 + scatter(seed(at)) + 0.6 * scatter(seed(at) + nth)) * TAU / 8.0;
                centre + (offset + Vec2::angled(angle) * vec2(1.04, 0.9) * radius) * unit * (1.0 + 0.2 * fall)
            };
            painter.add(Shape::convex_polygon((0..8).map(corner).collect(), color, Stroke::NONE));
        }
    }
}

fn tuft(painter: &Painter, root: Pos2, unit: f32) {
    for lean in [-1.0f32, 0.0, 1.0] {
        let foot = root + vec2(lean * 0.035, 0.05) * unit;
        let tip = foot + vec2(lean * 0.05, lean.abs() * 0.04 - 0.14) * unit;
        painter.line_segment([foot, tip], Stroke::new(0.028 * unit, LEAF.gamma_multiply(0.7)));
    }
}

fn carrot(painter: &Painter, centre: Pos2, unit: f32, angle: f32) {
    let along = Vec2::angled(angle) * unit;
    let at = |forward: f32, aside: f32| centre + along * forward + along.rot90() * aside;
    for aside in [-0.06, 0.0, 0.06] {
        painter.line_segment([at(-0.08, 0.0), at(-0.21, aside)], Stroke::new(0.035 * unit, LEAF));
    }
    let root = vec![at(0.21, 0.0), at(-0.06, -0.065), at(-0.11, -0.04), at(-0.11, 0.04), at(-0.06, 0.065)];
    painter.add(Shape::convex_polygon(root, CARROT, Stroke::NONE));
}
