//! A frame of a match: the events since the last one, then the fields and the HUD.

use egui::{Rect, Ui, Vec2};
use heroboard_shared::Seat;
use heroboard_shared::games::grid_strike::{CELL_PIXELS, GridView};

use super::art::SURROUNDINGS;
use super::hud;
use super::layout::{FIELD_SIZE, Layout};
use super::live_field::{self, LiveField};
use crate::flight::{FieldViewport, Scene, Shooter, Steering};
use crate::game::PlayContext;
use crate::theme;

#[derive(Default)]
pub(super) struct GridScreen {
    /// By field.
    fields: [LiveField; 2],
}

impl Shooter for GridScreen {
    type View = GridView;

    const STEERING: Steering = Steering::Cells { pixels: CELL_PIXELS };

    fn paint(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        scene: &Scene<GridView>,
        play: &mut PlayContext,
    ) -> FieldViewport {
        let (view, first) = (&*scene.view, scene.seat.unwrap_or_default());
        let layout = Layout::new(rect, view, scene.seat);
        SURROUNDINGS.paint(
            ui.painter(),
            FieldViewport { rect, size: rect.size().max(Vec2::ONE), turned: false },
            scene.tick / 4.0,
            play,
        );
        for (index, &(field, rect)) in layout.fields.iter().enumerate() {
            let frame = if view.is_versus() { theme::seat_color(Seat(field)) } else { theme::OUTLINE };
            let sounds = self.fields[usize::from(field) % 2].paint(ui, (field, rect), frame, scene, play);
            // A rival's field is not heard.
            if index == 0 || scene.own(Seat(field)).is_some() {
                live_field::play_once(sounds, play);
            }
        }
        for &(seat, rect) in &layout.cards {
            if let Some(ship) = view.ships.get(seat.index()) {
                let is_marked = scene.seat == Some(seat) && play.room.seats.len() > 1;
                hud::paint_card(ui.painter(), rect, (seat, ship), play.name(seat), is_marked);
            }
        }
        hud::paint_tally(ui.painter(), layout.tally, view, first);
        hud::paint_footer(ui.painter(), layout.footer, !view.is_versus(), play);

        let viewport = FieldViewport::fit(FIELD_SIZE, layout.fields[0].1);
        live_field::describe(ui, viewport.rect, scene);
        viewport
    }

    fn score(view: &GridView) -> u32 {
        view.ships.first().map_or(0, |ship| ship.score)
    }
}
