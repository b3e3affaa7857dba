//! Where and when a field is painted.

use egui::{Align2, Color32, Painter, Pos2, pos2};
use heroboard_shared::Tick;
use heroboard_shared::games::grid_strike::{CELL_PIXELS, Cell, GridView, Thing, Things};
use heroboard_shared::shooter::TICKS_PER_SECOND;

use crate::flight::{FieldViewport, Pen, Scene};
use crate::game::PlayContext;
use crate::{paint, theme};

/// A field in one frame.
pub(super) struct Canvas<'a> {
    pub(super) painter: &'a Painter,
    pub(super) viewport: FieldViewport,
    pub(super) scene: &'a Scene<GridView>,
    pub(super) play: &'a PlayContext<'a>,
    pub(super) field: u8,
}

impl Canvas<'_> {
    pub(super) fn pen(&self, at: Pos2) -> Pen<'_> {
        Pen::new(self.painter, self.viewport.to_screen(at), self.viewport.scale())
    }

    pub(super) fn on_field<'a>(&self, things: &'a Things) -> impl Iterator<Item = &'a Thing> + use<'a> {
        let field = self.field;
        things.values().filter(move |thing| thing.field == field)
    }

    /// The whole tick that the picture shows.
    pub(super) fn tick(&self) -> Tick {
        self.scene.tick.round() as Tick
    }

    /// Negative once `tick` has passed.
    pub(super) fn seconds_until(&self, tick: Tick) -> f32 {
        (f64::from(tick) - self.scene.tick) as f32 / TICKS_PER_SECOND as f32
    }

    /// The clock of whatever moves only for show.
    pub(super) fn time(&self) -> f32 {
        if self.play.settings.reduced_motion { 0.0 } else { -self.seconds_until(0) }
    }

    /// From 0 to 1 and back, under three times a second.
    pub(super) fn pulse(&self) -> f32 {
        0.5 + 0.5 * (self.time() * 16.0).cos()
    }

    /// In points, for words of `size` pixels, but never too small to read. A thumbnail has no words.
    pub(super) fn size_of_words(&self, size: f32) -> Option<f32> {
        let scale = self.viewport.scale();
        (scale > 0.4).then(|| (size * scale).max(10.0).round())
    }

    /// `size` and `width` are in the field's pixels.
    pub(super) fn words(&self, at: Pos2, text: &str, size: f32, width: f32, color: Color32) {
        if let Some(size) = self.size_of_words(size) {
            let (at, width) =
                ((self.viewport.to_screen(at), Align2::CENTER_CENTER), width * self.viewport.scale());
            paint::text_within(self.painter, at, text, theme::heavy(size), color, width);
        }
    }
}

pub(super) fn cell_centre(cell: Cell) -> Pos2 {
    pos2(f32::from(cell.x) + 0.5, f32::from(cell.y) + 0.5) * CELL_PIXELS
}

pub(super) fn thing_centre(thing: &Thing, tick: f64) -> Pos2 {
    Pos2::from(thing.centre_at(tick)) * CELL_PIXELS
}
