//! Explosions, sparks, rising numbers, flashes and shake, for one field.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::FieldViewport;
use crate::game::PlayContext;
use crate::paint::{glow, scatter};
use crate::theme;

/// A bomb over a full field stays within this. The oldest go first.
const MAX_BURSTS: usize = 96;

/// Around a label's centre, where no other's may be.
const LABEL_ROOM: Vec2 = vec2(70.0, 40.0);

const SHAKE_SECONDS: f32 = 0.35;
const FLASH_SECONDS: f32 = 0.4;

const WHITE_HOT: Color32 = Color32::from_rgb(0xFF, 0xF6, 0xD8);

/// Call [`Effects::begin`] first in each frame and [`Effects::paint`] last. Places and sizes are in the field's
/// pixels. With reduced motion nothing shakes, flashes or flies apart: a burst is a ring that fades.
#[derive(Debug, Default)]
pub struct Effects {
    now: f64,
    calm: bool,
    bursts: VecDeque<Burst>,
    /// How many bursts there have been, so that no two look alike.
    count: u32,
    /// Since when, and how hard.
    shake: Option<(f64, f32)>,
    flash: Option<(f64, Color32)>,
}

#[derive(Debug)]
struct Burst {
    look: Look,
    at: Pos2,
    color: Color32,
    since: f64,
    seconds: f32,
    seed: u32,
}

#[derive(Debug)]
enum Look {
    Explosion { radius: f32 },
    Spark,
    Label(String),
}

impl Effects {
    /// Starts a frame. Returns the viewport to draw the field's things on, which is `viewport` with any shake.
    pub fn begin(&mut self, viewport: FieldViewport, play: &PlayContext) -> FieldViewport {
        let now = play.now;
        (self.now, self.calm) = (now, play.settings.reduced_motion);
        self.bursts.retain(|burst| now - burst.since < burst.seconds.into());
        self.shake = self.shake.filter(|(since, _)| now - since < SHAKE_SECONDS.into());
        self.flash = self.flash.filter(|(since, _)| now - since < FLASH_SECONDS.into());
        let wobble = vec2((now * 83.0).sin() as f32, (now * 107.0).cos() as f32);
        FieldViewport {
            rect: viewport.rect.translate(wobble * self.shaking() * viewport.scale()),
            ..viewport
        }
    }

    /// Something of about this radius blows up.
    pub fn explode(&mut self, at: impl Into<Pos2>, radius: f32, color: Color32) {
        self.add(Look::Explosion { radius }, at.into(), color, (0.35 + radius / 160.0).min(1.0));
    }

    /// A shot strikes something that survives it.
    pub fn spark(&mut self, at: impl Into<Pos2>, color: Color32) {
        self.add(Look::Spark, at.into(), color, 0.18);
    }

    /// A few words or points, which rise and fade. They take the place of any that they would be written over.
    pub fn label(&mut self, at: impl Into<Pos2>, text: impl Into<String>, color: Color32) {
        let (mut at, now) = (at.into(), self.now);
        let is_near = |burst: &Burst, at: Pos2| {
            matches!(burst.look, Look::Label(_)) && Rect::from_center_size(at, LABEL_ROOM).contains(burst.at)
        };
        // Those of one moment are all news, so they stack.
        while self.bursts.iter().any(|burst| burst.since == now && is_near(burst, at)) {
            at.y -= LABEL_ROOM.y * 0.55;
        }
        self.bursts.retain(|burst| !is_near(burst, at));
        self.add(Look::Label(text.into()), at, color, 0.9);
    }

    /// About 3 pixels for a large kill, and 8 for a hit on the own ship.
    pub fn shake(&mut self, pixels: f32) {
        if !self.calm && pixels >= self.shaking() {
            self.shake = Some((self.now, pixels));
        }
    }

    /// Tints the whole field for a moment.
    pub fn flash(&mut self, color: Color32) {
        self.flash = Some((self.now, color));
    }

    pub fn paint(&self, painter: &Painter, viewport: FieldViewport) {
        for burst in &self.bursts {
            burst.paint(painter, viewport, self.share(burst.since, burst.seconds), self.calm);
        }
        if let Some((since, color)) = self.flash {
            let left = 1.0 - self.share(since, FLASH_SECONDS);
            if !self.calm {
                painter.rect_filled(viewport.rect.expand(16.0), 0.0, color.gamma_multiply(0.3 * left * left));
            }
            painter.rect_stroke(
                viewport.rect,
                0.0,
                Stroke::new(5.0, color.gamma_multiply(left)),
                StrokeKind::Inside,
            );
        }
        if !self.bursts.is_empty() || self.flash.is_some() || self.shake.is_some() {
            painter.ctx().request_repaint();
        }
    }

    fn add(&mut self, look: Look, at: Pos2, color: Color32, seconds: f32) {
        if self.bursts.len() == MAX_BURSTS {
            self.bursts.pop_front();
        }
        self.count = self.count.wrapping_add(1);
        self.bursts.push_back(Burst {
            look,
            at,
            color,
            since: self.now,
            seconds,
            seed: self.count.wrapping_mul(64),
        });
    }

    fn shaking(&self) -> f32 {
        self.shake.map_or(0.0, |(since, pixels)| pixels * (1.0 - self.share(since, SHAKE_SECONDS)).powi(2))
    }

    /// How much of something's time has passed, from 0 to 1.
    fn share(&self, since: f64, seconds: f32) -> f32 {
        ((self.now - since) as f32 / seconds).clamp(0.0, 1.0)
    }
}

impl Burst {
    fn paint(&self, painter: &Painter, viewport: FieldViewport, age: f32, calm: bool) {
        let (centre, scale, left) = (viewport.to_screen(self.at), viewport.scale(), 1.0 - age);
        // Fast at first, as things that burst are.
        let spread = 1.0 - left.powi(3);
        let ring = |radius: f32, width: f32| {
            painter.circle_stroke(
                centre,
                radius * scale,
                Stroke::new(width * scale, self.color.gamma_multiply(left)),
            );
        };
        match self.look {
            Look::Label(ref text) => {
                let at = centre - vec2(0.0, if calm { 0.0 } else { 30.0 * spread * scale });
                let (font, opacity) =
                    (theme::heavy((20.0 * scale).clamp(11.0, 24.0).round()), (3.0 * left).min(1.0));
                for (shift, color) in [(1.5, theme::NIGHT), (0.0, self.color)] {
                    let color = color.gamma_multiply(opacity);
                    painter.text(at + Vec2::splat(shift), Align2::CENTER_CENTER, text, font.clone(), color);
                }
            }
            Look::Explosion { radius } if calm => ring(radius, 4.0),
            Look::Spark if calm => ring(5.0, 2.0),
            Look::Explosion { radius } => {
                let reach = radius * scale;
                glow(painter, centre, reach * (1.2 + spread), self.color.gamma_multiply(0.8 * left));
                ring(radius * (0.4 + 1.3 * spread), 3.0 * left);
                let heat = WHITE_HOT.lerp_to_gamma(self.color, (2.5 * age).min(1.0));
                for (puff, way) in self.ways(6) {
                    let size = reach * (0.3 + 0.25 * self.chance(puff + 32)) * left * (0.6 + spread);
                    painter.circle_filled(
                        centre + way * reach * 0.75 * spread,
                        size,
                        heat.gamma_multiply(left.sqrt()),
                    );
                }
                glow(painter, centre, reach * 1.3 * left * left, Color32::WHITE);
                self.paint_streaks(painter, centre, 12, reach * 2.2 * spread, 2.2 * scale * left);
            }
            Look::Spark => {
                glow(painter, centre, 14.0 * scale * left, WHITE_HOT);
                self.paint_streaks(painter, centre, 5, 20.0 * scale * spread, 2.0 * scale * left);
            }
        }
    }

    fn paint_streaks(&self, painter: &Painter, centre: Pos2, count: u32, reach: f32, width: f32) {
        let stroke = Stroke::new(width, WHITE_HOT.lerp_to_gamma(self.color, 0.4));
        for (_, way) in self.ways(count) {
            painter.line_segment([centre + way * reach * 0.75, centre + way * reach], stroke);
        }
    }

    /// Directions all round, uneven in angle and in length.
    fn ways(&self, count: u32) -> impl Iterator<Item = (u32, Vec2)> {
        (0..count).map(move |way| {
            let angle = (way as f32 + self.chance(way)) / count as f32 * TAU;
            (way, Vec2::angled(angle) * (0.55 + 0.45 * self.chance(way + 16)))
        })
    }

    fn chance(&self, which: u32) -> f32 {
        scatter(self.seed.wrapping_add(which))
    }
}
