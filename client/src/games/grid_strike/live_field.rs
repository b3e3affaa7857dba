//! One field from frame to frame: the events since the last one, the picture, and the sounds.

use egui::{Color32, Rect, Ui};
use heroboard_shared::games::grid_strike::{Beams, GridView};
use heroboard_shared::{Seat, Tick};

use super::canvas::Canvas;
use super::field::{Pane, paint_frame};
use super::layout::FIELD_SIZE;
use super::reactions::{ALARM, BEAM, VOLLEY, react};
use super::{events, warnings};
use crate::flight::{FieldViewport, Scene};
use crate::game::PlayContext;
use crate::sound::Sound;
use crate::{theme, widgets};

#[derive(Default)]
pub(super) struct LiveField {
    pub(super) pane: Pane,
    /// What the last frame showed.
    tick: Tick,
    countdown: Option<u8>,
}

impl LiveField {
    /// Returns what there is to hear of it.
    pub(super) fn paint(
        &mut self,
        ui: &Ui,
        (field, rect): (u8, Rect),
        frame: Color32,
        scene: &Scene<GridView>,
        play: &PlayContext,
    ) -> Vec<Sound> {
        let (pane, still) = (&mut self.pane, FieldViewport::fit(FIELD_SIZE, rect));
        let viewport = pane.effects.begin(still, play);
        let mut sounds = Vec::new();
        if let Some(previous) = &scene.previous {
            for event in events::between(previous, &scene.view, scene.view_tick, field) {
                sounds.extend(react(event, pane, scene, play));
            }
        }
        for (seat, beams) in own_shots(scene, field) {
            pane.show_shot(seat, beams, play.now);
            sounds.push(BEAM);
        }
        let canvas = Canvas { painter: &still.clip(ui.painter()), viewport, scene, play, field };
        pane.paint(&canvas);
        paint_frame(ui.painter(), still.rect, frame.lerp_to_gamma(theme::OUTLINE, 0.4));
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

/// Each sound once a frame.
pub(super) fn play_once(sounds: Vec<Sound>, play: &mut PlayContext) {
    for sound in sounds {
        if !play.sounds.contains(&sound) {
            play.sound(sound);
        }
    }
}

/// Tells screen readers and tests of the own ship, or else of the first.
pub(super) fn describe(ui: &Ui, rect: Rect, scene: &Scene<GridView>) {
    if let Some(ship) = scene.view.ships.get(scene.seat.unwrap_or_default().index()) {
        let (tick, x, y, score) = (scene.view_tick, ship.craft.x, ship.craft.y, ship.score);
        widgets::describe(ui, rect, "field", || format!("tick {tick} x {x} y {y} score {score}"));
    }
}

/// Those that have been fired on this field since the last frame.
fn own_shots(scene: &Scene<GridView>, field: u8) -> impl Iterator<Item = (Seat, Beams)> {
    scene.own_ships.iter().filter(|own| own.fired).filter_map(move |own| {
        let ship = scene.view.ships.get(own.seat.index()).filter(|ship| ship.field == field)?;
        Some((own.seat, Beams { from: own.shots.last()?.craft.cell(), fire: ship.fire }))
    })
}
