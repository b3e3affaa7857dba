//! Drag anywhere to fly: the ship copies the finger's movement, so the finger need never cover it.

use egui::{Event, InputState, PointerButton, Pos2, Rect, TouchPhase, Vec2};
use heroboard_shared::Tick;
use heroboard_shared::shooter::{Controls, Flight, TICKS_PER_SECOND};

use super::{FieldViewport, OwnShip, Scene};

/// A ship that cannot move within this many ticks, cool-downs included, is at a wall.
const WALL_TICKS: Tick = 12;

/// How a ship answers its controls.
#[derive(Debug, Clone, Copy)]
pub enum Steering {
    /// In any direction and at any speed, up to this.
    Free { pixels_per_tick: f32 },
    /// A cell at a time.
    Cells { pixels: f32 },
}

/// A finger by its id, or the mouse.
type Pointer = Option<u64>;

#[derive(Debug, Default)]
pub(super) struct Drag {
    /// The pointer that steers, and where it was last.
    steering: Option<(Pointer, Pos2)>,
    /// Where the ship has been asked to go, in the field's pixels.
    goal: Option<Pos2>,
    /// In this frame: a pointer went down on the field, or on the bomb button.
    tapped: bool,
    bombed: bool,
}

impl Drag {
    /// Follows the pointers. A drag may begin wherever `is_free` says.
    pub(super) fn read(
        &mut self,
        input: &InputState,
        viewport: FieldViewport,
        bomb_button: Option<Rect>,
        is_free: impl Fn(Pos2) -> bool,
    ) {
        (self.tapped, self.bombed) = (false, false);
        // The first finger also acts as a mouse, which must not count a second time.
        let fingers =
            input.any_touches() || input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
        for event in &input.events {
            let (pointer, phase, pos) = match *event {
                Event::Touch { id, phase, pos, .. } => (Some(id.0), phase, pos),
                Event::PointerMoved(pos) if !fingers => (None, TouchPhase::Move, pos),
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } if !fingers => {
                    (None, if pressed { TouchPhase::Start } else { TouchPhase::End }, pos)
                }
                _ => continue,
            };
            if phase == TouchPhase::Start {
                if bomb_button.is_some_and(|button| button.contains(pos)) {
                    self.bombed = true;
                } else if is_free(pos) {
                    (self.steering, self.tapped) = (Some((pointer, pos)), true);
                }
            } else if let Some((_, last)) = self.steering.filter(|(steering, _)| *steering == pointer) {
                self.goal = self.goal.map(|goal| goal + viewport.to_field(pos - last));
                self.steering = (phase == TouchPhase::Move).then_some((pointer, pos));
            }
        }
        // A lift can go unreported, outside the window or behind a dialog.
        if !input.any_touches() && !input.pointer.primary_down() {
            self.steering = None;
        }
    }

    /// The keys have taken over.
    pub(super) fn forget_goal(&mut self) {
        self.goal = None;
    }

    /// What takes the ship of the last scene to its goal. It fires for as long as a finger is down.
    pub(super) fn controls<V: Flight>(
        &mut self,
        scene: &Scene<V>,
        steering: Steering,
        frame_seconds: f32,
    ) -> Controls {
        let push = self.push(scene, steering, frame_seconds);
        Controls::from_stick(push.x.into(), push.y.into(), self.steering.is_some() || self.tapped)
            .with_bomb(self.bombed)
    }

    fn push<V: Flight>(&mut self, scene: &Scene<V>, steering: Steering, frame_seconds: f32) -> Vec2 {
        let Some(&OwnShip { seat, craft: Some(ref craft), .. }) = scene.own_ships.first() else {
            self.goal = None;
            return Vec2::ZERO;
        };
        let ship = Pos2::from(V::centre(craft));
        let goal = self.goal.get_or_insert(ship);
        let mut push = Vec2::ZERO;
        for axis in [0, 1] {
            let to_go = goal[axis] - ship[axis];
            let mut way = Vec2::ZERO;
            way[axis] = to_go.signum();
            let (mut trial, controls) =
                (craft.clone(), Controls::from_stick(way.x.into(), way.y.into(), false));
            let can_move = (2..2 + WALL_TICKS).any(|ticks| {
                scene.view.fly(seat, &mut trial, controls, (scene.tick as Tick).saturating_add(ticks));
                V::centre(&trial)[axis] != ship[axis]
            });
            push[axis] = match steering {
                // What was dragged beyond a wall is dropped, so that the ship turns back when the finger does.
                _ if !can_move => {
                    goal[axis] = ship[axis];
                    0.0
                }
                // Slowing over more than a frame keeps it from overshooting.
                Steering::Free { pixels_per_tick } => {
                    to_go / pixels_per_tick / (1.5 * frame_seconds * TICKS_PER_SECOND as f32).max(2.5)
                }
                // Well over half a cell, or a resting finger would flick it between two.
                Steering::Cells { pixels } => way[axis] * f32::from(to_go.abs() > 0.65 * pixels),
            };
        }
        if push.length() < 0.5 / Controls::FULL as f32 && self.steering.is_none() {
            self.goal = None;
        }
        push / push.length().max(1.0)
    }
}
