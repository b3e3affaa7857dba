//! A sky that scrolls in layers, the nearer ones faster.

use egui::{Color32, Painter, Pos2, Rect, lerp, vec2};

use super::FieldViewport;
use crate::game::PlayContext;
use crate::paint::{glow, gradient, scatter};

/// The colours of a sky. Keep them dark, so that whatever can hurt stands out.
#[derive(Debug, Clone, Copy)]
pub struct Backdrop {
    pub top: Color32,
    pub bottom: Color32,
    /// Of the large, soft clouds.
    pub haze: Color32,
    pub stars: Color32,
}

/// Things that drift past at one depth.
struct Layer {
    count: u32,
    pixels_per_tick: f64,
    /// Half the size of the largest, in pixels.
    reach: f32,
}

const HAZE: Layer = Layer { count: 7, pixels_per_tick: 0.2, reach: 280.0 };

/// Each with its stars' width, and opacity.
const STARS: [(Layer, f32, f32); 3] = [
    (Layer { count: 60, pixels_per_tick: 0.35, reach: 0.8 }, 1.4, 0.4),
    (Layer { count: 26, pixels_per_tick: 0.8, reach: 1.4 }, 2.0, 0.55),
    (Layer { count: 9, pixels_per_tick: 2.4, reach: 12.0 }, 1.4, 0.25),
];

impl Backdrop {
    /// Fills the viewport. It moves with the match's ticks, unless motion is reduced.
    pub fn paint(&self, painter: &Painter, viewport: FieldViewport, tick: f64, play: &PlayContext) {
        self.paint_at(painter, viewport, if play.settings.reduced_motion { 0.0 } else { tick });
    }

    /// The sky as it is at one tick: for a still picture.
    pub fn paint_at(&self, painter: &Painter, viewport: FieldViewport, tick: f64) {
        let (painter, scale) = (viewport.clip(painter), viewport.scale());
        gradient(&painter, viewport.rect, self.top, self.bottom);
        for (centre, size) in HAZE.scattered(viewport, tick) {
            glow(&painter, centre, HAZE.reach * size * scale, self.haze.gamma_multiply(0.3));
        }
        for (layer, width, opacity) in &STARS {
            for (centre, size) in layer.scattered(viewport, tick) {
                let star = Rect::from_center_size(centre, vec2(*width, 2.0 * layer.reach) * scale.max(0.7));
                // Not snapped to whole pixels, or the slow layers would judder.
                let shape =
                    egui::epaint::RectShape::filled(star, 0.0, self.stars.gamma_multiply(opacity * size));
                painter.add(shape.with_round_to_pixels(false));
            }
        }
    }
}

impl Layer {
    /// Where each thing is on screen, and its size from a half to 1. Each comes round at a new place.
    fn scattered(&self, viewport: FieldViewport, tick: f64) -> impl Iterator<Item = (Pos2, f32)> {
        let lap = f64::from(viewport.size.y + 2.0 * self.reach);
        (0..self.count).map(move |thing| {
            let seed = self.count * 1000 + thing;
            let laps = (f64::from(thing) + f64::from(scatter(seed))) / f64::from(self.count)
                + tick * self.pixels_per_tick / lap;
            let seed = seed.wrapping_add((laps as u32).wrapping_mul(7919));
            let place =
                vec2(scatter(seed ^ 0x5555) * viewport.size.x, (laps.fract() * lap) as f32 - self.reach);
            (viewport.rect.min + place * viewport.scale(), lerp(0.5..=1.0, scatter(seed ^ 0xAAAA)))
        })
    }
}
