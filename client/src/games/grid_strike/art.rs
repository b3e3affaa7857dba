//! The pictures: ships, planes, bullets, stars and beams. Sizes are in a field's pixels, 40 to a cell.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use heroboard_shared::Seat;
use heroboard_shared::games::grid_strike::Kind;

use crate::flight::Backdrop;
use crate::{paint, theme};

pub(super) const SKY: Backdrop = Backdrop {
    top: Color32::from_rgb(0x12, 0x0A, 0x2C),
    bottom: Color32::from_rgb(0x06, 0x14, 0x33),
    haze: Color32::from_rgb(0x2C, 0x2A, 0x86),
    stars: Color32::from_rgb(0xB8, 0xC8, 0xFF),
};

/// Around the fields: fainter, and further off.
pub(super) const SURROUNDINGS: Backdrop = Backdrop {
    top: theme::NIGHT,
    bottom: theme::NIGHT,
    haze: Color32::from_rgb(0x1A, 0x20, 0x58),
    stars: Color32::from_rgb(0x5A, 0x64, 0xA4),
};

/// Nothing but enemy fire has this colour.
pub(super) const ENEMY_FIRE: Color32 = Color32::from_rgb(0xFF, 0x2E, 0x88);

const INK: Color32 = Color32::from_rgb(0x07, 0x08, 0x18);
const HULL: Color32 = Color32::from_rgb(0xE9, 0xF0, 0xFF);
const STEEL: Color32 = Color32::from_rgb(0x8A, 0x98, 0xC4);

pub(super) fn plane_color(kind: Kind) -> Color32 {
    if kind == Kind::Raider { theme::VIOLET } else { theme::GREEN }
}

/// The right half of a convex shape, or a whole one.
type Outline<'a> = &'a [(f32, f32)];

/// Draws about one centre.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    /// Points to a pixel, across and down.
    scale: Vec2,
    opacity: f32,
    /// How far colours are washed out to white.
    bleach: f32,
}

impl<'a> Pen<'a> {
    pub(super) fn new(painter: &'a Painter, centre: Pos2, scale: f32) -> Self {
        Self { painter, centre, scale: Vec2::splat(scale), opacity: 1.0, bleach: 0.0 }
    }

    pub(super) fn faded(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
    }

    pub(super) fn bleached(self, bleach: f32) -> Self {
        Self { bleach, ..self }
    }

    pub(super) fn stretched(self, across: f32, down: f32) -> Self {
        Self { scale: self.scale * vec2(across, down), ..self }
    }

    pub(super) fn moved(self, by: Vec2) -> Self {
        Self { centre: self.at(by), ..self }
    }

    /// Seat 0 flies a dart, and seat 1 a ship with two booms. `time` is in seconds, and flickers the engines.
    pub(super) fn ship(self, seat: Seat, time: f32) {
        let (color, flame) = (theme::seat_color(seat), 8.0 + 2.5 * (time * 47.0).sin());
        let shade = color.lerp_to_gamma(INK, 0.45);
        if seat.index() == 0 {
            self.engine(0.0, flame + 2.0, color);
            self.pair(&[(3.0, -6.0), (18.0, 10.0), (18.0, 15.0), (3.0, 11.0)], shade);
            self.pair(&[(3.0, -6.0), (18.0, 10.0), (3.0, 6.0)], color);
            self.pair(&[(16.0, 1.0), (17.2, -1.0), (18.6, 1.0), (18.6, 15.0), (16.0, 14.0)], HULL);
            self.body(&[(0.0, -19.0), (3.6, -11.0), (5.6, 5.0), (4.0, 14.0)], HULL);
            self.polygon(
                &[(0.0, -19.0), (3.6, -11.0), (5.6, 5.0), (4.0, 14.0), (0.0, 14.0)],
                STEEL.gamma_multiply(0.5),
            );
        } else {
            [-11.0, 11.0].into_iter().for_each(|x| self.engine(x, flame, color));
            self.pair(&[(2.0, -3.0), (19.0, 2.0), (19.0, 8.0), (2.0, 11.0)], shade);
            self.pair(&[(2.0, -3.0), (19.0, 2.0), (19.0, 4.5), (2.0, 5.0)], color);
            self.pair(&[(11.0, -18.0), (14.2, -8.0), (14.2, 14.0), (7.8, 14.0), (7.8, -8.0)], HULL);
            self.pair(&[(11.0, -18.0), (14.2, -8.0), (7.8, -8.0)], color);
            self.body(&[(0.0, -12.0), (4.6, -7.0), (5.4, 6.0), (2.5, 12.0)], HULL);
        }
        self.body(&[(0.0, -8.5), (2.6, -4.0), (2.6, 2.5), (0.0, 4.5)], shade.lerp_to_gamma(INK, 0.4));
        self.dot(vec2(-0.7, -3.5), 1.1, Color32::WHITE);
    }

    /// A wave's plane is a scowling beetle, and a raider a one-eyed bat. `time` beats their wings.
    pub(super) fn plane(self, kind: Kind, time: f32) {
        let (color, flap) = (plane_color(kind), 1.6 * (time * 7.0).sin());
        let (shade, light) = (color.lerp_to_gamma(INK, 0.5), color.lerp_to_gamma(Color32::WHITE, 0.45));
        self.glow(Vec2::ZERO, 26.0, color.gamma_multiply(0.25));
        if kind == Kind::Raider {
            self.pair(&[(4.0, -8.0), (18.0, -15.0 + flap), (19.0, 2.0 + flap), (4.0, 6.0)], shade);
            self.pair(&[(18.0, -15.0 + flap), (19.5, 2.0 + flap), (15.0, 15.0), (13.5, -3.0)], color);
            self.pair(&[(2.0, -9.0), (7.5, -18.0), (8.0, -5.0)], light);
            self.body(&[(0.0, -12.0), (9.5, -6.0), (8.0, 5.0), (0.0, 17.0)], color);
            self.dot(vec2(0.0, -1.0), 6.0, INK);
            self.dot(vec2(0.0, -1.0), 4.4, Color32::WHITE);
            self.body(&[(0.0, -4.5), (1.8, -0.5), (0.0, 3.5)], INK);
        } else {
            self.pair(&[(6.0, -7.0), (17.0, -13.0 + flap), (19.0, -3.0 + flap), (8.0, 6.0)], shade);
            self.pair(&[(17.0, -13.0 + flap), (19.5, -3.0 + flap), (16.0, 9.0 + flap), (14.5, -3.0)], light);
            self.pair(&[(4.0, 7.0), (8.5, 5.0), (9.0, 12.0), (5.5, 16.0)], STEEL);
            self.body(&[(1.8, 8.0), (1.8, 14.0), (0.0, 17.0)], STEEL);
            self.body(&[(4.5, -14.0), (10.0, -8.0), (10.5, 2.0), (5.0, 10.0)], color);
            self.body(&[(4.0, -13.0), (7.5, -9.0), (0.0, -5.5)], light);
            self.pair(&[(0.0, -0.5), (9.2, -5.0), (8.8, 3.0), (0.0, 6.0)], INK);
            self.pair(&[(1.8, 1.6), (7.6, -2.2), (7.0, 2.2), (2.4, 3.8)], Color32::WHITE);
        }
    }

    /// `way` is the direction of flight.
    pub(super) fn bullet(self, way: Vec2) {
        let (back, side) = (-way.normalized() * 24.0, way.normalized().rot90() * 6.5);
        self.glow(Vec2::ZERO, 20.0, ENEMY_FIRE.gamma_multiply(0.55));
        self.polygon(&[side.into(), back.into(), (-side).into()], ENEMY_FIRE.gamma_multiply(0.6));
        self.dot(Vec2::ZERO, 8.0, ENEMY_FIRE);
        self.dot(Vec2::ZERO, 4.6, Color32::WHITE);
    }

    /// An arrowhead that points along `way`.
    pub(super) fn chevron(self, way: Vec2, color: Color32) {
        let (tip, side) = (way.normalized() * 3.0, way.normalized().rot90() * 5.0);
        self.line(&[side - tip, tip, -side - tip], 2.6, color);
    }

    /// A star in a ring of its owner's colour.
    pub(super) fn power_up(self, ring: Color32, time: f32) {
        self.glow(Vec2::ZERO, 30.0 + 3.0 * (time * 5.0).sin(), theme::GOLD.gamma_multiply(0.55));
        self.dot(Vec2::ZERO, 16.5, ring);
        self.dot(Vec2::ZERO, 14.0, INK);
        let corner = |tenth: i32, reach: f32| {
            (Vec2::angled(TAU * (tenth as f32 / 10.0 - 0.25) + 0.25 * (time * 3.0).sin()) * reach).into()
        };
        self.dot(Vec2::ZERO, 5.0, theme::GOLD);
        for tip in [0, 2, 4, 6, 8] {
            self.polygon(
                &[(0.0, 0.0), corner(tip - 1, 5.8), corner(tip, 12.5), corner(tip + 1, 5.8)],
                theme::GOLD,
            );
        }
    }

    /// A beam from the centre to `end`, which thins as `life` runs from 1 to 0.
    pub(super) fn beam(self, end: Vec2, color: Color32, life: f32) {
        let start = end.normalized() * 16.0;
        for (width, color) in
            [(26.0, color.gamma_multiply(0.18)), (12.0, color.gamma_multiply(0.75)), (5.0, Color32::WHITE)]
        {
            self.line(&[start, end], width * life, color);
            self.dot(start, width * life / 2.0, color);
        }
        self.glow(start, 26.0 * life, color);
    }

    /// The four corners of a square.
    pub(super) fn brackets(self, reach: f32, width: f32, color: Color32) {
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            let corner = vec2(x, y) * reach;
            self.line(&[corner - vec2(x * 7.0, 0.0), corner, corner - vec2(0.0, y * 7.0)], width, color);
        }
    }

    /// `share` of a circle, clockwise from the top.
    pub(super) fn arc(self, radius: f32, share: f32, width: f32, color: Color32) {
        let points = (0..=24).map(|step| Vec2::angled(TAU * (share * step as f32 / 24.0 - 0.25)) * radius);
        self.line(&points.collect::<Vec<_>>(), width, color);
    }

    pub(super) fn heart(self, color: Color32) {
        [-4.4, 4.4].into_iter().for_each(|x| self.dot(vec2(x, -3.2), 5.2, color));
        self.body(&[(0.0, -3.5), (8.3, 0.3), (0.0, 9.0)], color);
    }

    pub(super) fn line(self, points: &[Vec2], width: f32, color: Color32) {
        let stroke = Stroke::new(width * self.scale.y, self.tint(color));
        self.painter.line(points.iter().map(|point| self.at(*point)).collect(), stroke);
    }

    pub(super) fn dot(self, at: Vec2, radius: f32, color: Color32) {
        self.painter.circle_filled(self.at(at), radius * self.scale.min_elem(), self.tint(color));
    }

    pub(super) fn glow(self, at: Vec2, radius: f32, color: Color32) {
        paint::glow(self.painter, self.at(at), radius * self.scale.y, self.tint(color));
    }

    fn engine(self, x: f32, length: f32, color: Color32) {
        let nozzle = self.moved(vec2(x, 13.0));
        nozzle.glow(vec2(0.0, 3.0), 13.0, color.gamma_multiply(0.7));
        nozzle.body(&[(3.2, 0.0), (2.6, length / 2.0), (0.0, length + 2.0)], color);
        nozzle.body(&[(1.8, 0.0), (0.0, length * 0.7)], Color32::WHITE);
    }

    /// One shape, from its right half.
    fn body(self, half: Outline<'_>, color: Color32) {
        let left = half.iter().rev().filter(|(x, _)| *x > 0.0).map(|&(x, y)| (-x, y));
        self.polygon(&half.iter().copied().chain(left).collect::<Vec<_>>(), color);
    }

    /// A shape and its mirror image.
    fn pair(self, right: Outline<'_>, color: Color32) {
        self.polygon(right, color);
        self.stretched(-1.0, 1.0).polygon(right, color);
    }

    fn polygon(self, corners: Outline<'_>, color: Color32) {
        let points = corners.iter().map(|corner| self.at(corner.into())).collect();
        self.painter.add(Shape::convex_polygon(points, self.tint(color), Stroke::NONE));
    }

    fn at(self, point: Vec2) -> Pos2 {
        self.centre + point * self.scale
    }

    fn tint(self, color: Color32) -> Color32 {
        color.lerp_to_gamma(Color32::from_white_alpha(color.a()), self.bleach).gamma_multiply(self.opacity)
    }
}
