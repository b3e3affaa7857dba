//! Reads mouse, fingers, keys and gamepads event by event, so that no click is lost however many fall in one frame.

use egui::{Event, InputState, PointerButton, Pos2, Ui, Vec2};

use super::fingers::Fingers;
use super::gestures::{Gesture, Hand};
use super::viewport::{BoardArea, Viewport};
use crate::game::PlayContext;
use crate::keys::Action;
use crate::{pads, widgets};

/// What the player did in one frame.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) gestures: Vec<Gesture>,
    /// The keys that went down, wherever the cursor is.
    pub(super) keys: Vec<Action>,
}

#[derive(Default)]
pub(super) struct GestureReader {
    mouse: Hand,
    pub(super) fingers: Fingers,
    /// Remembered while the mouse is in use.
    cursor: Option<[i32; 2]>,
    shows_cursor: bool,
    found: Reading,
}

impl GestureReader {
    pub(super) fn hand(&self, viewport: &Viewport) -> Hand {
        match self.fingers.resting() {
            Some((at, touch)) => {
                Hand { at: Some(viewport.to_board(at)), finger: Some(touch), ..Hand::default() }
            }
            None => Hand { cursor: self.cursor.filter(|_| self.shows_cursor), ..self.mouse },
        }
    }

    pub(super) fn read(&mut self, ui: &Ui, area: &mut BoardArea, play: &PlayContext) -> Reading {
        if play.listening {
            let typing = ui.text_edit_focused();
            ui.input(|input| {
                self.read_pointers(input, area, play);
                if !typing {
                    self.read_keys(input, area, play);
                }
            });
            // Otherwise a gamepad has pressed the keys of the menus.
            if widgets::were_keys_lent(ui.ctx()) {
                for (action, repeat) in pads::frame(ui.ctx()).presses {
                    self.press(action, repeat, area, play);
                }
            }
        } else {
            *self = Self { cursor: self.cursor, ..Self::default() };
        }
        std::mem::take(&mut self.found)
    }

    fn read_pointers(&mut self, input: &InputState, area: &mut BoardArea, play: &PlayContext) {
        // A finger also comes as a mouse.
        let touching = play.touch
            || self.fingers.any_down()
            || input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
        self.fingers.stray &= touching;
        if touching {
            (self.mouse, self.shows_cursor) = (Hand::default(), false);
        }
        for event in &input.events {
            match *event {
                Event::Touch { id, phase, pos, .. } => {
                    self.found.gestures.extend(self.fingers.touch((id, phase, pos), area, play.now));
                }
                Event::PointerButton { pos, button, pressed, .. } if !touching => {
                    self.click(pos, button, pressed, area);
                }
                Event::WindowFocused(false) => self.mouse = Hand::default(),
                _ => {}
            }
        }
        if !input.any_touches() {
            self.fingers.forget();
        }
        self.found.gestures.extend(self.fingers.hold(area, play.now));
        let pointer = input.pointer.latest_pos().filter(|pos| !touching && area.room.contains(*pos));
        self.mouse.at = pointer.map(|pos| area.viewport.to_board(pos));
        if let Some(pointer) = pointer {
            if input.zoom_delta() != 1.0 {
                area.camera.zoom(&area.viewport, input.zoom_delta(), pointer);
            }
            area.camera.pan(&area.viewport, input.smooth_scroll_delta());
        }
    }

    fn click(&mut self, pos: Pos2, button: PointerButton, pressed: bool, area: &BoardArea) {
        let inside = area.room.contains(pos);
        let Some(held) = self.mouse.button(button) else { return };
        let was_held = std::mem::replace(held, pressed && inside);
        let at = area.viewport.to_board(pos);
        if inside && pressed {
            self.shows_cursor = false;
            self.found.gestures.push(Gesture::Down { at, button, chorded: self.mouse.buttons_held() > 1 });
        } else if inside && was_held {
            self.found.gestures.push(Gesture::Up { at, button, chorded: self.mouse.buttons_held() > 0 });
        }
    }

    fn read_keys(&mut self, input: &InputState, area: &mut BoardArea, play: &PlayContext) {
        for event in &input.events {
            if let Event::Key { key, pressed: true, repeat, modifiers, .. } = *event
                && !modifiers.command
                && let Some(action) = play.settings.keys.action_of(key)
            {
                self.press(action, repeat, area, play);
            }
        }
    }

    fn press(&mut self, action: Action, repeat: bool, area: &mut BoardArea, play: &PlayContext) {
        self.found.keys.extend((!repeat).then_some(action));
        if play.in_control() {
            self.key(action, repeat, area);
        }
    }

    /// The first key only brings the cursor up, so that nothing is done to a cell unseen.
    fn key(&mut self, action: Action, repeat: bool, area: &mut BoardArea) {
        let step = match action {
            Action::Left => Vec2::LEFT,
            Action::Right => Vec2::RIGHT,
            Action::Up => Vec2::UP,
            Action::Down => Vec2::DOWN,
            Action::Fire | Action::Bomb if !repeat => Vec2::ZERO,
            _ => return,
        };
        let Viewport { layout, turned, .. } = area.viewport;
        let mut cell = self.cursor.unwrap_or(layout.home);
        if std::mem::replace(&mut self.shows_cursor, true) {
            let along = if turned { step.yx() } else { step };
            cell = [0, 1].map(|axis| (cell[axis] + along[axis] as i32).min(layout.cells[axis] - 1).max(0));
            self.found.gestures.extend((step == Vec2::ZERO).then_some(Gesture::Key { cell, action }));
        }
        self.cursor = Some(cell);
        area.camera.reveal(
            &area.viewport,
            area.viewport.cell_rect(cell).expand(area.viewport.cell),
            area.room,
        );
    }
}
