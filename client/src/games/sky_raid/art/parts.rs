//! The colours and the parts that the drawings are made of.

use egui::{Color32, Stroke, vec2};

use crate::flight::Pen;

pub(crate) const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub(super) const INK: Color32 = hex(0x0A0C1C);
pub(super) const IRON: Color32 = hex(0x363C55);
pub(super) const BONE: Color32 = hex(0xF1EEE2);
pub(super) const AMBER: Color32 = hex(0xFFD84A);

/// The corners of a convex shape.
type Corners<'a> = &'a [[i16; 2]];

impl Pen<'_> {
    fn outline(&self) -> Stroke {
        Stroke::new(1.2 * self.scale(), INK.gamma_multiply(self.opacity))
    }

    pub(super) fn plate(self, color: Color32, corners: Corners<'_>) {
        self.fill(color, self.points(corners), self.outline());
    }

    /// A plate and its mirror image, of which the right one is in the shade.
    pub(super) fn wings(self, color: Color32, corners: Corners<'_>) {
        for side in self.both(0, 0) {
            side.plate(if side.across.x > 0.0 { shaded(color) } else { color }, corners);
        }
    }

    /// A body with a ridge, from the outline of one half, which begins and ends on the middle line.
    pub(super) fn hull(self, color: Color32, half: Corners<'_>) {
        self.fill(color, self.whole(half), self.outline());
        let in_shade = if self.across.x > 0.0 { self } else { self.mirrored() };
        in_shade.patch(Color32::from_black_alpha(48), half);
    }

    pub(super) fn disc(self, color: Color32, radius: f32) {
        self.painter.circle(self.centre, radius * self.scale(), self.tint(color), self.outline());
    }

    /// Seen edge on.
    pub(super) fn propeller(self, radius: f32) {
        let (blur, blade) = (vec2(radius, 0.0), vec2(radius * (self.time * 0.9).sin(), 0.0));
        self.line(BONE.gamma_multiply(0.3), 3.0, -blur, blur);
        self.line(BONE, 1.6, -blade, blade);
    }

    /// Streams backward.
    pub(super) fn flame(self, color: Color32, length: f32) {
        let length = length * (1.0 + 0.2 * (self.time * 1.7).sin());
        self.moved(0.0, -length / 3.0).light(color.gamma_multiply(0.6), length);
        let tongue = self.zoomed(length / 16.0);
        tongue.patch(color, &[[-3, 0], [-4, -4], [0, -18], [4, -4], [3, 0]]);
        tongue.patch(Color32::WHITE, &[[-2, 0], [0, -10], [2, 0]]);
    }

    /// A scowling pair, `apart` from the middle line.
    pub(super) fn eyes(self, color: Color32, apart: i16, y: i16, size: f32) {
        for eye in self.both(apart, y).map(|eye| eye.zoomed(size)) {
            eye.light(color.gamma_multiply(0.5), 9.0);
            eye.plate(color, &[[-3, 1], [4, -3], [4, 1], [1, 3], [-2, 3]]);
        }
    }
}

fn shaded(color: Color32) -> Color32 {
    color.lerp_to_gamma(INK, 0.18)
}
