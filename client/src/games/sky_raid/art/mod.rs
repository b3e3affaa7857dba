//! The drawings. Each is made about its centre, in the field's pixels, with its nose toward +y.

mod bosses;
mod planes;
mod ships;
mod tokens;

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

pub(super) use self::planes::{color_of, plane};
pub(super) use self::ships::ship;
pub(super) use self::tokens::{DANGER, bomb, bullet, charge, pickup, shot};
use crate::paint::glow;

pub(super) const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const INK: Color32 = hex(0x0A0C1C);
const IRON: Color32 = hex(0x363C55);
const BONE: Color32 = hex(0xF1EEE2);
const AMBER: Color32 = hex(0xFFD84A);

/// The corners of a convex shape.
type Corners<'a> = &'a [[i16; 2]];

/// Draws one thing at its place, size and heading.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    /// One pixel of the drawing's x and of its y, on screen.
    across: Vec2,
    along: Vec2,
    /// Turns propellers and flickers flames.
    time: f32,
    /// How far colours are washed toward white.
    flash: f32,
    opacity: f32,
}

impl<'a> Pen<'a> {
    /// With the nose down, so that the drawing's axes are the screen's.
    pub(super) fn new(painter: &'a Painter, centre: Pos2, scale: f32) -> Self {
        let (across, along) = (Vec2::X * scale, Vec2::Y * scale);
        Self { painter, centre, across, along, time: 0.0, flash: 0.0, opacity: 1.0 }
    }

    /// Points the nose along a direction on screen. With none, it stays.
    pub(super) fn heading(self, direction: Vec2) -> Self {
        if direction == Vec2::ZERO {
            return self;
        }
        let along = direction.normalized() * self.scale();
        Self { across: along.rot90(), along, ..self }
    }

    /// Rolls into a turn, from −1 to 1.
    pub(super) fn banked(self, bank: f32) -> Self {
        let turned = self.heading(self.along + self.along.rot90() * -0.14 * bank);
        Self { across: turned.across * (1.0 - 0.2 * bank.abs()), ..turned }
    }

    pub(super) fn at_tick(self, tick: f64) -> Self {
        Self { time: (tick % 36_000.0) as f32, ..self }
    }

    pub(super) fn flashing(self, flash: f32) -> Self {
        Self { flash, ..self }
    }

    pub(super) fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    fn scale(&self) -> f32 {
        self.along.length()
    }

    fn to_screen(self, x: f32, y: f32) -> Pos2 {
        self.centre + self.across * x + self.along * y
    }

    fn moved(self, x: f32, y: f32) -> Self {
        Self { centre: self.to_screen(x, y), ..self }
    }

    fn zoomed(self, factor: f32) -> Self {
        Self { across: self.across * factor, along: self.along * factor, ..self }
    }

    fn mirrored(self) -> Self {
        Self { across: -self.across, ..self }
    }

    /// Pens for a part at `x`, `y` and for its mirror image.
    fn both(self, x: i16, y: i16) -> [Self; 2] {
        [self, self.mirrored()].map(|side| side.moved(x.into(), y.into()))
    }

    fn tint(&self, color: Color32) -> Color32 {
        color.lerp_to_gamma(Color32::from_white_alpha(color.a()), self.flash).gamma_multiply(self.opacity)
    }

    fn outline(&self) -> Stroke {
        Stroke::new(1.2 * self.scale(), INK.gamma_multiply(self.opacity))
    }

    fn points(self, corners: Corners<'_>) -> Vec<Pos2> {
        corners.iter().map(|&[x, y]| self.to_screen(x.into(), y.into())).collect()
    }

    /// A shape without an outline.
    fn patch(self, color: Color32, corners: Corners<'_>) {
        self.painter.add(Shape::convex_polygon(self.points(corners), self.tint(color), Stroke::NONE));
    }

    fn plate(self, color: Color32, corners: Corners<'_>) {
        self.painter.add(Shape::convex_polygon(self.points(corners), self.tint(color), self.outline()));
    }

    /// A plate and its mirror image, of which the right one is in the shade.
    fn wings(self, color: Color32, corners: Corners<'_>) {
        for side in self.both(0, 0) {
            side.plate(if side.across.x > 0.0 { shaded(color) } else { color }, corners);
        }
    }

    fn stripes(self, color: Color32, corners: Corners<'_>) {
        self.both(0, 0).into_iter().for_each(|side| side.patch(color, corners));
    }

    /// A body with a ridge, from the outline of one half, which begins and ends on the middle line.
    fn hull(self, color: Color32, half: Corners<'_>) {
        let other_half = half.iter().rev().filter(|[x, _]| *x != 0).map(|&[x, y]| [-x, y]);
        let whole: Vec<_> = half.iter().copied().chain(other_half).collect();
        self.plate(color, &whole);
        let in_shade = if self.across.x > 0.0 { self } else { self.mirrored() };
        in_shade.patch(Color32::from_black_alpha(48), half);
    }

    fn dot(self, color: Color32, radius: f32) {
        self.painter.circle_filled(self.centre, radius * self.scale(), self.tint(color));
    }

    fn disc(self, color: Color32, radius: f32) {
        self.painter.circle(self.centre, radius * self.scale(), self.tint(color), self.outline());
    }

    fn light(self, color: Color32, radius: f32) {
        glow(self.painter, self.centre, radius * self.scale(), color.gamma_multiply(self.opacity));
    }

    fn line(self, color: Color32, width: f32, from: Vec2, to: Vec2) {
        let ends = [from, to].map(|end| self.to_screen(end.x, end.y));
        self.painter.line_segment(ends, Stroke::new(width * self.scale(), self.tint(color)));
    }

    /// Seen edge on.
    fn propeller(self, radius: f32) {
        let (blur, blade) = (vec2(radius, 0.0), vec2(radius * (self.time * 0.9).sin(), 0.0));
        self.line(BONE.gamma_multiply(0.3), 3.0, -blur, blur);
        self.line(BONE, 1.6, -blade, blade);
    }

    /// Streams backward.
    fn flame(self, color: Color32, length: f32) {
        let length = length * (1.0 + 0.2 * (self.time * 1.7).sin());
        self.moved(0.0, -length / 3.0).light(color.gamma_multiply(0.6), length);
        let tongue = self.zoomed(length / 16.0);
        tongue.patch(color, &[[-3, 0], [-4, -4], [0, -18], [4, -4], [3, 0]]);
        tongue.patch(Color32::WHITE, &[[-2, 0], [0, -10], [2, 0]]);
    }

    /// A scowling pair, `apart` from the middle line.
    fn eyes(self, color: Color32, apart: i16, y: i16, size: f32) {
        for eye in self.both(apart, y).map(|eye| eye.zoomed(size)) {
            eye.light(color.gamma_multiply(0.5), 9.0);
            eye.plate(color, &[[-3, 1], [4, -3], [4, 1], [1, 3], [-2, 3]]);
        }
    }
}

fn shaded(color: Color32) -> Color32 {
    color.lerp_to_gamma(INK, 0.18)
}
