//! Reads mouse, fingers and keys event by event, so that no click is lost however many fall in one frame.

use egui::{Event, InputState, PointerButton, Pos2, Rect, Ui, Vec2};

use super::fingers::Fingers;
use super::lens::{Camera, Lens};
use crate::games::Play;
use crate::keys::Action;

/// Something done to the board. Places are in board units, and may be off the board.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Gesture {
    /// `chorded` while another button is held too.
    Down {
        at: Pos2,
        button: PointerButton,
        chorded: bool,
    },
    Up {
        at: Pos2,
        button: PointerButton,
        chorded: bool,
    },
    /// A finger was lifted where it had landed.
    Tap(Pos2, Touch),
    /// A long press, told while the finger is still down. It may yet become a drag or a pinch, so act on it only
    /// in ways that can be undone.
    Hold(Pos2),
    /// [`Action::Fire`] or [`Action::Bomb`], at the cursor.
    Key {
        cell: [i32; 2],
        action: Action,
    },
}

impl Gesture {
    /// Where the left button went down or a finger tapped, for boards that act on just that.
    pub fn press(self) -> Option<Pos2> {
        match self {
            Self::Down { at, button: PointerButton::Primary, .. } | Self::Tap(at, _) => Some(at),
            _ => None,
        }
    }
}

/// How long a finger has rested.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Touch {
    Short,
    /// Long enough for a [`Gesture::Hold`].
    Long,
}

/// What the player is pointing at and holding.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Hand {
    /// The mouse or a resting finger, in board units.
    pub at: Option<Pos2>,
    pub finger: Option<Touch>,
    pub left: bool,
    pub right: bool,
    pub middle: bool,
    /// The keyboard's cursor, while the keyboard is in use.
    pub cursor: Option<[i32; 2]>,
}

impl Hand {
    fn button(&mut self, button: PointerButton) -> Option<&mut bool> {
        match button {
            PointerButton::Primary => Some(&mut self.left),
            PointerButton::Secondary => Some(&mut self.right),
            PointerButton::Middle => Some(&mut self.middle),
            PointerButton::Extra1 | PointerButton::Extra2 => None,
        }
    }

    fn buttons_held(self) -> usize {
        [self.left, self.right, self.middle].into_iter().filter(|held| *held).count()
    }
}

/// Where the board is, for one frame.
pub(super) struct Stage<'a> {
    pub(super) lens: Lens,
    pub(super) room: Rect,
    pub(super) camera: &'a mut Camera,
}

/// What the player did in one frame.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) gestures: Vec<Gesture>,
    /// The keys that went down, wherever the cursor is.
    pub(super) keys: Vec<Action>,
}

#[derive(Default)]
pub(super) struct Gestures {
    mouse: Hand,
    pub(super) fingers: Fingers,
    /// Remembered while the mouse is in use.
    cursor: Option<[i32; 2]>,
    shows_cursor: bool,
    found: Reading,
}

impl Gestures {
    pub(super) fn hand(&self, lens: &Lens) -> Hand {
        match self.fingers.resting() {
            Some((at, touch)) => Hand { at: Some(lens.to_board(at)), finger: Some(touch), ..Hand::default() },
            None => Hand { cursor: self.cursor.filter(|_| self.shows_cursor), ..self.mouse },
        }
    }

    pub(super) fn read(&mut self, ui: &Ui, stage: &mut Stage, play: &Play) -> Reading {
        if play.listening {
            let typing = ui.text_edit_focused();
            ui.input(|input| {
                self.read_pointers(input, stage, play);
                if !typing {
                    self.read_keys(input, stage, play);
                }
            });
        } else {
            *self = Self { cursor: self.cursor, ..Self::default() };
        }
        std::mem::take(&mut self.found)
    }

    fn read_pointers(&mut self, input: &InputState, stage: &mut Stage, play: &Play) {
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
                    self.found.gestures.extend(self.fingers.touch((id, phase, pos), stage, play.now));
                }
                Event::PointerButton { pos, button, pressed, .. } if !touching => {
                    self.click(pos, button, pressed, stage);
                }
                Event::WindowFocused(false) => self.mouse = Hand::default(),
                _ => {}
            }
        }
        if !input.any_touches() {
            self.fingers.forget();
        }
        self.found.gestures.extend(self.fingers.hold(stage, play.now));
        let pointer = input.pointer.latest_pos().filter(|pos| !touching && stage.room.contains(*pos));
        self.mouse.at = pointer.map(|pos| stage.lens.to_board(pos));
        if let Some(pointer) = pointer {
            if input.zoom_delta() != 1.0 {
                stage.camera.zoom(&stage.lens, input.zoom_delta(), pointer);
            }
            stage.camera.pan(&stage.lens, input.smooth_scroll_delta());
        }
    }

    fn click(&mut self, pos: Pos2, button: PointerButton, pressed: bool, stage: &Stage) {
        let inside = stage.room.contains(pos);
        let Some(held) = self.mouse.button(button) else { return };
        let was_held = std::mem::replace(held, pressed && inside);
        let at = stage.lens.to_board(pos);
        if inside && pressed {
            self.shows_cursor = false;
            self.found.gestures.push(Gesture::Down { at, button, chorded: self.mouse.buttons_held() > 1 });
        } else if inside && was_held {
            self.found.gestures.push(Gesture::Up { at, button, chorded: self.mouse.buttons_held() > 0 });
        }
    }

    fn read_keys(&mut self, input: &InputState, stage: &mut Stage, play: &Play) {
        for event in &input.events {
            if let Event::Key { key, pressed: true, repeat, modifiers, .. } = *event
                && !modifiers.command
                && let Some(action) = play.settings.keys.action_of(key)
            {
                self.found.keys.extend((!repeat).then_some(action));
                if play.in_control() {
                    self.key(action, repeat, stage);
                }
            }
        }
    }

    /// The first key only brings the cursor up, so that nothing is done to a cell unseen.
    fn key(&mut self, action: Action, repeat: bool, stage: &mut Stage) {
        let step = match action {
            Action::Left => Vec2::LEFT,
            Action::Right => Vec2::RIGHT,
            Action::Up => Vec2::UP,
            Action::Down => Vec2::DOWN,
            Action::Fire | Action::Bomb if !repeat => Vec2::ZERO,
            _ => return,
        };
        let Lens { layout, turned, .. } = stage.lens;
        let mut cell = self.cursor.unwrap_or(layout.home);
        if std::mem::replace(&mut self.shows_cursor, true) {
            let along = if turned { step.yx() } else { step };
            cell = [0, 1].map(|axis| (cell[axis] + along[axis] as i32).min(layout.cells[axis] - 1).max(0));
            self.found.gestures.extend((step == Vec2::ZERO).then_some(Gesture::Key { cell, action }));
        }
        self.cursor = Some(cell);
        stage.camera.reveal(&stage.lens, stage.lens.cell_rect(cell).expand(stage.lens.cell), stage.room);
    }
}
