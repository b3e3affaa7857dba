//! How events look and sound.

use egui::{Pos2, pos2, vec2};
use heroboard_shared::Seat;
use heroboard_shared::games::grid_strike::{Cell, GridView};

use super::art::{ENEMY_FIRE, plane_color};
use super::canvas::{cell_centre, thing_centre};
use super::events::FieldEvent;
use super::field::Pane;
use super::layout::FIELD_SIZE;
use crate::flight::Scene;
use crate::game::PlayContext;
use crate::language::tr;
use crate::sound::Wave::{Noise, Saw, Sine, Square, Triangle};
use crate::sound::{Sound, Tone};
use crate::theme;

pub(super) const BEAM: Sound = Sound(&[
    Tone::new(Saw, 1500.0, 150).slide_to(220.0).gain(0.3),
    Tone::new(Sine, 300.0, 110).slide_to(90.0).gain(0.4),
]);
pub(super) const VOLLEY: Sound = Sound(&[Tone::new(Triangle, 210.0, 130).slide_to(110.0).gain(0.45)]);
pub(super) const ALARM: Sound =
    Sound(&[Tone::new(Square, 880.0, 90).gain(0.4), Tone::new(Square, 880.0, 90).gain(0.4).after(120)]);
const PARTNERS_BEAM: Sound = Sound(&[Tone::new(Saw, 1100.0, 120).slide_to(200.0).gain(0.12)]);
const KILL: Sound = Sound(&[
    Tone::new(Noise, 2600.0, 240).slide_to(300.0).gain(0.6),
    Tone::new(Sine, 150.0, 160).slide_to(50.0),
]);
const MULTI_KILL: Sound = Sound(&[
    Tone::new(Triangle, 784.0, 90).gain(0.6),
    Tone::new(Triangle, 1047.0, 90).gain(0.6).after(60),
    Tone::new(Triangle, 1568.0, 220).gain(0.6).after(120),
]);
const HIT: Sound = Sound(&[
    Tone::new(Noise, 1500.0, 450).slide_to(150.0),
    Tone::new(Saw, 260.0, 380).slide_to(50.0).gain(0.7),
]);
const BLAST: Sound =
    Sound(&[Tone::new(Noise, 900.0, 950).slide_to(70.0), Tone::new(Sine, 110.0, 800).slide_to(30.0)]);
const POWER_UP: Sound = Sound(&[
    Tone::new(Square, 523.0, 90).gain(0.4),
    Tone::new(Square, 659.0, 90).gain(0.4).after(70),
    Tone::new(Square, 784.0, 90).gain(0.4).after(140),
    Tone::new(Square, 1047.0, 260).gain(0.4).after(210),
]);
const INCOMING: Sound = Sound(&[Tone::new(Saw, 330.0, 260).slide_to(620.0).gain(0.35)]);
const BLOCK: Sound =
    Sound(&[Tone::new(Sine, 1760.0, 130).gain(0.45), Tone::new(Sine, 2349.0, 90).gain(0.25)]);
const RISE: Sound = Sound(&[Tone::new(Triangle, 440.0, 160), Tone::new(Triangle, 659.0, 380).after(130)]);
const FALL: Sound = Sound(&[Tone::new(Triangle, 392.0, 200), Tone::new(Triangle, 262.0, 450).after(180)]);

/// The points of one plane: more than this came of a shot that got several.
const SINGLE_KILL: u32 = 100;

/// Starts the effects of one event on its field, and returns its sound.
pub(super) fn react(
    event: FieldEvent,
    pane: &mut Pane,
    scene: &Scene<GridView>,
    play: &PlayContext,
) -> Option<Sound> {
    let ship = |seat: Seat| scene.view.ships.get(seat.index());
    let place =
        |seat| scene.ship(seat).map(Pos2::from).or(ship(seat).map(|ship| cell_centre(ship.craft.cell())));
    let is_own = |seat| scene.own(seat).is_some();
    let effects = &mut pane.effects;
    match event {
        // The own shots are shown as they are predicted.
        FieldEvent::Shot(seat, _) if is_own(seat) => None,
        FieldEvent::Shot(seat, beams) => {
            pane.show_shot(seat, beams, play.now);
            Some(PARTNERS_BEAM)
        }
        FieldEvent::PlaneDown(plane) => {
            effects.explode(cell_centre(plane.origin()), 24.0, plane_color(plane.kind));
            Some(KILL)
        }
        FieldEvent::BulletDown(bullet) => {
            effects.spark(thing_centre(&bullet, scene.tick), ENEMY_FIRE);
            None
        }
        FieldEvent::Blocked(raider) => {
            effects.spark(cell_centre(raider.origin()), theme::VIOLET);
            effects.label(label_place(raider.origin()), tr!("grid-strike-blocked"), theme::VIOLET);
            Some(BLOCK)
        }
        FieldEvent::Raiders => Some(INCOMING),
        FieldEvent::Scored { points, at, sent } => {
            if sent > 0 {
                let below = inside(label_place(at), 60.0) + vec2(0.0, 22.0);
                effects.label(below, tr!("grid-strike-attack", sent), theme::VIOLET);
            }
            let is_multiple = points > SINGLE_KILL;
            effects.label(
                label_place(at),
                format!("+{points}"),
                if is_multiple { theme::GOLD } else { theme::TEXT },
            );
            effects.shake(if is_multiple { 4.0 } else { 1.5 });
            is_multiple.then_some(MULTI_KILL)
        }
        FieldEvent::Hit(seat) => {
            effects.explode(place(seat)?, 34.0, theme::seat_color(seat));
            if is_own(seat) {
                effects.shake(8.0);
                effects.flash(theme::RED);
            }
            Some(HIT)
        }
        FieldEvent::Breakthrough(seat) => {
            effects.explode(place(seat)?, 34.0, theme::seat_color(seat));
            for column in [2, 7, 12] {
                effects.explode(cell_centre(Cell::new(column, 11)), 60.0, theme::GOLD);
            }
            effects.label(FIELD_SIZE.to_pos2() / 2.0, tr!("grid-strike-broke-through"), theme::GOLD);
            effects.shake(12.0);
            effects.flash(theme::RED);
            Some(BLAST)
        }
        FieldEvent::Out(seat) => {
            effects.explode(place(seat)?, 80.0, theme::seat_color(seat));
            Some(BLAST)
        }
        FieldEvent::PowerUp { seat, with_life } => {
            let words = match ship(seat)?.fire {
                1 => tr!("grid-strike-diagonal-beams").to_owned(),
                2 => tr!("grid-strike-triple-beam").to_owned(),
                _ if with_life => tr!("grid-strike-extra-life").to_owned(),
                fire => tr!("grid-strike-firepower", fire),
            };
            effects.spark(place(seat)?, theme::GOLD);
            if is_own(seat) {
                effects.label(inside(place(seat)? - vec2(0.0, 28.0), 90.0), words, theme::GOLD);
            }
            Some(POWER_UP)
        }
        FieldEvent::Stage => {
            let stage = scene.view.stage;
            effects.label(pos2(FIELD_SIZE.x / 2.0, 190.0), tr!("grid-strike-new-stage", stage), theme::CYAN);
            Some(RISE)
        }
        FieldEvent::RoundOver(winner) => {
            Some(if winner == scene.seat || scene.seat.is_none() { RISE } else { FALL })
        }
    }
}

fn label_place(cell: Cell) -> Pos2 {
    inside(cell_centre(cell) + vec2(0.0, 46.0), 42.0)
}

/// Far enough from the edges for words of twice `half_width` to be read as they rise.
fn inside(at: Pos2, half_width: f32) -> Pos2 {
    pos2(at.x.clamp(half_width, FIELD_SIZE.x - half_width), at.y.max(46.0))
}
