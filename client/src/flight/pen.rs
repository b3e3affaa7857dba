//! Draws ships and planes out of convex shapes, each about its own centre and in a field's pixels.

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2};

use crate::paint::glow;

/// Draws one thing at its place, size and heading. Each game adds its own drawings as methods.
///
/// Shapes are lists of `[x, y]` corners, in whole numbers or not.
#[derive(Clone, Copy)]
pub(crate) struct Pen<'a> {
    pub(crate) painter: &'a Painter,
    pub(crate) centre: Pos2,
    /// One pixel of the drawing's x and of its y, on screen.
    pub(crate) across: Vec2,
    pub(crate) along: Vec2,
    /// In ticks. It turns propellers and flickers flames.
    pub(crate) time: f32,
    /// How far colours are washed toward white.
    pub(crate) flash: f32,
    pub(crate) opacity: f32,
}

impl<'a> Pen<'a> {
    /// The drawing's axes are the screen's.
    pub(crate) fn new(painter: &'a Painter, centre: Pos2, scale: f32) -> Self {
        let (across, along) = (Vec2::X * scale, Vec2::Y * scale);
        Self { painter, centre, across, along, time: 0.0, flash: 0.0, opacity: 1.0 }
    }

    /// Points the drawing's y along a direction on screen. With none, it stays.
    pub(crate) fn heading(self, direction: Vec2) -> Self {
        if direction == Vec2::ZERO {
            return self;
        }
        let along = direction.normalized() * self.scale();
        Self { across: along.rot90(), along, ..self }
    }

    /// Rolls into a turn, from −1 to 1.
    pub(crate) fn banked(self, bank: f32) -> Self {
        let turned = self.heading(self.along + self.along.rot90() * -0.14 * bank);
        Self { across: turned.across * (1.0 - 0.2 * bank.abs()), ..turned }
    }

    pub(crate) fn at_tick(self, tick: f64) -> Self {
        Self { time: (tick % 36_000.0) as f32, ..self }
    }

    pub(crate) fn flashing(self, flash: f32) -> Self {
        Self { flash, ..self }
    }

    pub(crate) fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub(crate) fn moved(self, x: f32, y: f32) -> Self {
        Self { centre: self.to_screen(x, y), ..self }
    }

    pub(crate) fn zoomed(self, factor: f32) -> Self {
        Self { across: self.across * factor, along: self.along * factor, ..self }
    }

    pub(crate) fn mirrored(self) -> Self {
        Self { across: -self.across, ..self }
    }

    /// Pens for a part at `x`, `y` and for its mirror image.
    pub(crate) fn both(self, x: i16, y: i16) -> [Self; 2] {
        [self, self.mirrored()].map(|side| side.moved(x.into(), y.into()))
    }

    /// Points to a pixel.
    pub(crate) fn scale(&self) -> f32 {
        self.along.length()
    }

    pub(crate) fn tint(&self, color: Color32) -> Color32 {
        color.lerp_to_gamma(Color32::from_white_alpha(color.a()), self.flash).gamma_multiply(self.opacity)
    }

    pub(crate) fn points<N: Copy + Into<f64>>(self, corners: &[[N; 2]]) -> Vec<Pos2> {
        corners.iter().map(|&[x, y]| self.to_screen(x.into() as f32, y.into() as f32)).collect()
    }

    /// The points of a shape that is alike on both sides, from those of one half.
    pub(crate) fn whole<N: Copy + Into<f64>>(self, half: &[[N; 2]]) -> Vec<Pos2> {
        let other_half: Vec<_> = half.iter().rev().copied().filter(|&[x, _]| x.into() != 0.0).collect();
        [self.points(half), self.mirrored().points(&other_half)].concat()
    }

    pub(crate) fn fill(self, color: Color32, points: Vec<Pos2>, outline: Stroke) {
        self.painter.add(Shape::convex_polygon(points, self.tint(color), outline));
    }

    /// A shape without an outline.
    pub(crate) fn patch<N: Copy + Into<f64>>(self, color: Color32, corners: &[[N; 2]]) {
        self.fill(color, self.points(corners), Stroke::NONE);
    }

    /// A patch and its mirror image.
    pub(crate) fn stripes<N: Copy + Into<f64>>(self, color: Color32, corners: &[[N; 2]]) {
        self.both(0, 0).into_iter().for_each(|side| side.patch(color, corners));
    }

    pub(crate) fn dot(self, color: Color32, radius: f32) {
        self.painter.circle_filled(self.centre, radius * self.scale(), self.tint(color));
    }

    pub(crate) fn light(self, color: Color32, radius: f32) {
        glow(self.painter, self.centre, radius * self.scale(), color.gamma_multiply(self.opacity));
    }

    pub(crate) fn line(self, color: Color32, width: f32, from: Vec2, to: Vec2) {
        self.path(color, width, &[from, to]);
    }

    pub(crate) fn path(self, color: Color32, width: f32, through: &[Vec2]) {
        let points = through.iter().map(|point| self.to_screen(point.x, point.y)).collect();
        self.painter.line(points, Stroke::new(width * self.scale(), self.tint(color)));
    }

    fn to_screen(self, x: f32, y: f32) -> Pos2 {
        self.centre + self.across * x + self.along * y
    }
}
