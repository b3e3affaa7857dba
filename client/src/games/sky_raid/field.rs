//! The field's size, in its own pixels.

use egui::{Vec2, vec2};
use heroboard_shared::games::sky_raid::{HEIGHT, WIDTH};

pub(super) const FIELD: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);
