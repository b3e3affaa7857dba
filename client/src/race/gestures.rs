//! Reads mouse, fingers and keys event by event, so that no click is lost however many fall in one frame.

use egui::{Event, InputState, PointerButton, Pos2, Rect, TouchId, TouchPhase, Vec2};

use super::lens::{Camera, Lens};
use crate::games::Play;
use crate::keys::Action;

/// A finger that rests this long is a hold.
const HOLD_S: f64 = 0.35;
/// A finger that strays this many points is dragging the board.
const SLOP: f32 = 12.0;
const MOST_FINGERS: usize = 10;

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
    Tap(Pos2),
    /// A long press, told while the finger is still down. No tap follows.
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
            Self::Down { at, button: PointerButton::Primary, .. } | Self::Tap(at) | Self::Hold(at) => {
                Some(at)
            }
            _ => None,
        }
    }
}

/// What the player is pointing at and holding.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Hand {
    /// The mouse or a resting finger, in board units.
    pub at: Option<Pos2>,
    /// Or a resting finger.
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

struct Finger {
    id: TouchId,
    from: Pos2,
    at: Pos2,
    since: f64,
    /// It can still become a tap or a hold.
    resting: bool,
}

/// Where the board is, for one frame.
pub(super) struct Stage<'a> {
    pub(super) lens: Lens,
    pub(super) room: Rect,
    pub(super) camera: &'a mut Camera,
}

#[derive(Default)]
pub(super) struct Gestures {
    mouse: Hand,
    fingers: Vec<Finger>,
    dragging: bool,
    /// Remembered while the mouse is in use.
    cursor: Option<[i32; 2]>,
    shows_cursor: bool,
    found: Vec<Gesture>,
}

impl Gestures {
    pub(super) fn hand(&self, lens: &Lens) -> Hand {
        match self.fingers.iter().rfind(|finger| finger.resting) {
            Some(finger) => Hand { at: Some(lens.to_board(finger.from)), left: true, ..Hand::default() },
            None => Hand { cursor: self.cursor.filter(|_| self.shows_cursor), ..self.mouse },
        }
    }

    /// Seconds until a resting finger becomes a hold.
    pub(super) fn next_hold(&self, now: f64) -> Option<f32> {
        self.fingers.iter().find(|finger| finger.resting).map(|finger| (finger.since + HOLD_S - now) as f32)
    }

    pub(super) fn read(&mut self, input: &InputState, stage: &mut Stage, play: &Play) -> Vec<Gesture> {
        if !play.listening {
            *self = Self { cursor: self.cursor, ..Self::default() };
            return Vec::new();
        }
        // A finger also comes as a mouse.
        let touching = play.touch
            || !self.fingers.is_empty()
            || input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
        if touching {
            (self.mouse, self.shows_cursor) = (Hand::default(), false);
        }
        for event in &input.events {
            match *event {
                Event::Touch { id, phase, pos, .. } => self.touch(id, phase, pos, stage, play.now),
                Event::PointerButton { pos, button, pressed, .. } if !touching => {
                    self.click(pos, button, pressed, stage);
                }
                Event::WindowFocused(false) => self.mouse = Hand::default(),
                Event::Key { key, pressed: true, repeat, modifiers, .. } if !modifiers.command => {
                    self.key(play.settings.keys.action_of(key), repeat, stage);
                }
                _ => {}
            }
        }
        for finger in self.fingers.iter_mut().filter(|finger| play.now - finger.since >= HOLD_S) {
            if std::mem::take(&mut finger.resting) {
                self.found.push(Gesture::Hold(stage.lens.to_board(finger.from)));
            }
        }
        let pointer = input.pointer.latest_pos().filter(|pos| !touching && stage.room.contains(*pos));
        self.mouse.at = pointer.map(|pos| stage.lens.to_board(pos));
        if let Some(pointer) = pointer {
            if input.zoom_delta() != 1.0 {
                stage.camera.zoom(&stage.lens, input.zoom_delta(), pointer);
            }
            stage.camera.pan(&stage.lens, input.smooth_scroll_delta());
        }
        std::mem::take(&mut self.found)
    }

    fn click(&mut self, pos: Pos2, button: PointerButton, pressed: bool, stage: &Stage) {
        let inside = stage.room.contains(pos);
        let Some(held) = self.mouse.button(button) else { return };
        let was_held = std::mem::replace(held, pressed && inside);
        let at = stage.lens.to_board(pos);
        if inside && pressed {
            self.shows_cursor = false;
            self.found.push(Gesture::Down { at, button, chorded: self.mouse.buttons_held() > 1 });
        } else if inside && was_held {
            self.found.push(Gesture::Up { at, button, chorded: self.mouse.buttons_held() > 0 });
        }
    }

    fn touch(&mut self, id: TouchId, phase: TouchPhase, pos: Pos2, stage: &mut Stage, now: f64) {
        let known = self.fingers.iter().position(|finger| finger.id == id);
        match (phase, known) {
            (TouchPhase::Start, None) if stage.room.contains(pos) && self.fingers.len() < MOST_FINGERS => {
                self.dragging &= !self.fingers.is_empty();
                self.fingers.push(Finger { id, from: pos, at: pos, since: now, resting: !self.dragging });
            }
            (TouchPhase::Move, Some(index)) => self.drag(index, pos, stage),
            (TouchPhase::End | TouchPhase::Cancel, Some(index)) => {
                let finger = self.fingers.remove(index);
                if finger.resting && phase == TouchPhase::End {
                    self.found.push(Gesture::Tap(stage.lens.to_board(finger.from)));
                }
            }
            _ => {}
        }
    }

    /// One finger pans, and two also zoom.
    fn drag(&mut self, index: usize, pos: Pos2, stage: &mut Stage) {
        let was_at = std::mem::replace(&mut self.fingers[index].at, pos);
        self.dragging |= pos.distance(self.fingers[index].from) > SLOP;
        if !self.dragging {
            return;
        }
        self.fingers.iter_mut().for_each(|finger| finger.resting = false);
        if let [first, second] = &self.fingers[..] {
            let other = if index == 0 { second.at } else { first.at };
            let factor = pos.distance(other).max(SLOP) / was_at.distance(other).max(SLOP);
            stage.camera.zoom(&stage.lens, factor, pos.lerp(other, 0.5));
        }
        stage.camera.pan(&stage.lens, (pos - was_at) / self.fingers.len() as f32);
    }

    /// The first key only brings the cursor up, so that nothing is done to a cell unseen.
    fn key(&mut self, action: Option<Action>, repeat: bool, stage: &mut Stage) {
        let step = match action {
            Some(Action::Left) => Vec2::LEFT,
            Some(Action::Right) => Vec2::RIGHT,
            Some(Action::Up) => Vec2::UP,
            Some(Action::Down) => Vec2::DOWN,
            Some(Action::Fire | Action::Bomb) if !repeat => Vec2::ZERO,
            _ => return,
        };
        let Lens { layout, turned, .. } = stage.lens;
        let mut cell = self.cursor.unwrap_or(layout.home);
        if std::mem::replace(&mut self.shows_cursor, true) {
            let along = if turned { step.yx() } else { step };
            cell = [0, 1].map(|axis| (cell[axis] + along[axis] as i32).min(layout.cells[axis] - 1).max(0));
            self.found
                .extend(action.filter(|_| step == Vec2::ZERO).map(|action| Gesture::Key { cell, action }));
        }
        self.cursor = Some(cell);
        stage.camera.reveal(&stage.lens, stage.lens.cell_rect(cell).expand(stage.lens.cell), stage.room);
    }
}
