//! A field's place on the screen.

use egui::{Painter, Pos2, Rect, Vec2};

use crate::paint;

/// Maps the pixels of a field to points on the screen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FieldViewport {
    pub rect: Rect,
    /// Of the field, in its own pixels.
    pub size: Vec2,
    /// Shown half a turn round, so that the far seat of a duel is at the bottom.
    pub turned: bool,
}

impl FieldViewport {
    /// As large as fits in the middle of `room`.
    pub fn fit(size: Vec2, room: Rect) -> Self {
        Self { rect: paint::fit(size, room), size, turned: false }
    }

    pub fn turned(self, turned: bool) -> Self {
        Self { turned, ..self }
    }

    /// Points to a pixel.
    pub fn scale(&self) -> f32 {
        self.rect.width() / self.size.x
    }

    pub fn to_screen(&self, at: impl Into<Pos2>) -> Pos2 {
        self.rect.center() + (at.into().to_vec2() - self.size / 2.0) * self.scale() * self.sign()
    }

    /// A painter that stays inside the field.
    pub fn clip(&self, painter: &Painter) -> Painter {
        painter.with_clip_rect(self.rect)
    }

    /// A movement on the screen, in the field's pixels.
    pub(super) fn to_field(self, movement: Vec2) -> Vec2 {
        movement * self.sign() / self.scale().max(0.01)
    }

    /// −1 if the field's directions are the opposite of the screen's, and else 1.
    pub fn sign(&self) -> f32 {
        if self.turned { -1.0 } else { 1.0 }
    }
}
