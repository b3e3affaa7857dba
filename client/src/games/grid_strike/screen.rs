//! A frame of a match: the events since the last one, then the fields and the HUD.

use egui::{Rect, Ui, Vec2};
use heroboard_shared::games::grid_strike::{Beams, CELL_PIXELS, GridView};
use heroboard_shared::{Seat, Tick};

use super::art::SURROUNDINGS;
use super::canvas::Canvas;
use super::field::{Pane, paint_frame};
use super::layout::{FIELD_SIZE, Layout};
use super::reactions::{ALARM, BEAM, VOLLEY, react};
use super::{events, hud, warnings};
use crate::flight::{FieldViewport, Scene, Shooter, Steering};
use crate::game::PlayContext;
use crate::sound::Sound;
use crate::{theme, widgets};

#[derive(Default)]
pub(super) struct GridScreen {
    /// By field.
    panes: [Pane; 2],
    /// What the last frame showed of the field that is heard.
    tick: Tick,
    countdown: Option<u8>,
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
            // Only the own field is heard, and each sound once a frame.
            for sound in self.paint_field(ui, field, rect, scene, play, index == 0) {
                if !play.sounds.contains(&sound) {
                    play.sound(sound);
                }
            }
        }
        for &(seat, rect) in &layout.cards {
            if let Some(ship) = view.ships.get(seat.index()) {
                hud::paint_card(ui.painter(), rect, seat, ship, play);
            }
        }
        hud::paint_tally(ui.painter(), layout.tally, view, first);
        hud::paint_footer(ui.painter(), layout.footer, !view.is_versus(), play);

        let viewport = FieldViewport::fit(FIELD_SIZE, layout.fields[0].1);
        if let Some(ship) = view.ships.get(first.index()) {
            let (tick, x, y, score) = (scene.view_tick, ship.craft.x, ship.craft.y, ship.score);
            widgets::describe(ui, viewport.rect, "field", || {
                format!("tick {tick} x {x} y {y} score {score}")
            });
        }
        viewport
    }
}

impl GridScreen {
    fn paint_field(
        &mut self,
        ui: &Ui,
        field: u8,
        rect: Rect,
        scene: &Scene<GridView>,
        play: &PlayContext,
        is_heard: bool,
    ) -> Vec<Sound> {
        let (pane, still) = (&mut self.panes[usize::from(field) % 2], FieldViewport::fit(FIELD_SIZE, rect));
        let viewport = pane.effects.begin(still, play);
        let mut sounds = Vec::new();
        if let Some(previous) = &scene.previous {
            for event in events::between(previous, &scene.view, scene.view_tick, field) {
                sounds.extend(react(event, pane, scene, play));
            }
        }
        if let Some((seat, beams)) = own_shot(scene, field) {
            pane.show_shot(seat, beams, play.now);
            sounds.push(BEAM);
        }
        let canvas = Canvas { painter: &still.clip(ui.painter()), viewport, scene, play, field };
        pane.paint(&canvas);
        let frame = if scene.view.is_versus() { theme::seat_color(Seat(field)) } else { theme::OUTLINE };
        paint_frame(ui.painter(), still.rect, frame.lerp_to_gamma(theme::OUTLINE, 0.4));
        if !is_heard {
            return Vec::new();
        }
        let (tick, countdown) = (canvas.tick(), warnings::countdown(&canvas));
        if canvas.on_field(&scene.view.bullets).any(|bullet| self.tick < bullet.at && bullet.at <= tick) {
            sounds.push(VOLLEY);
        }
        if countdown.is_some_and(|seconds| self.countdown.is_none_or(|before| seconds < before)) {
            sounds.push(ALARM);
        }
        (self.tick, self.countdown) = (tick, countdown);
        sounds
    }
}

/// The shot that the player has fired on this field since the last frame.
fn own_shot(scene: &Scene<GridView>, field: u8) -> Option<(Seat, Beams)> {
    let (seat, shot) = (scene.seat?, scene.shots.last().filter(|_| scene.fired)?);
    let ship = scene.view.ships.get(seat.index()).filter(|ship| ship.field == field)?;
    Some((seat, Beams { from: shot.craft.cell(), fire: ship.fire }))
}
