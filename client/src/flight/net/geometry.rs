//! Places on a field, in its pixels.

/// A ship that is this many pixels off was put there, and is not slid there.
pub(super) const JUMP_PIXELS: f32 = 160.0;

pub(super) fn distance([ax, ay]: [f32; 2], [bx, by]: [f32; 2]) -> f32 {
    (ax - bx).hypot(ay - by)
}

pub(super) fn between(from: [f32; 2], to: [f32; 2], share: f64) -> [f32; 2] {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share as f32)
}
