//! One gamepad at one moment, and what its buttons mean.

use egui::{Key, Modifiers, Vec2, vec2};

use crate::keys::Action;

/// A worn stick rests this far from the middle.
const DEAD_ZONE: f32 = 0.25;
/// Not every stick reaches its rim.
const FULL_PUSH: f32 = 0.9;
/// Steps along an axis. Finer ones would only send the thumb's trembling to the server.
const STEPS: f32 = 4.0;

/// Numbered as in the W3C's standard layout. `South` is A on an Xbox pad, and `East` is B.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PadButton {
    South = 0,
    East = 1,
    West = 2,
    North = 3,
    LeftBumper = 4,
    RightBumper = 5,
    LeftTrigger = 6,
    RightTrigger = 7,
    Select = 8,
    Start = 9,
    Up = 12,
    Down = 13,
    Left = 14,
    Right = 15,
}

use PadButton::{Down, East, Left, LeftBumper, LeftTrigger, North, Right, RightBumper, RightTrigger};
use PadButton::{Select, South, Start, Up, West};

impl PadButton {
    const ACTING: [Self; 10] =
        [South, East, West, North, LeftBumper, RightBumper, LeftTrigger, RightTrigger, Select, Start];

    pub const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Drivers disagree on which is `West` and which `North`, so the two mean the same.
    pub(super) fn actions(self) -> &'static [Action] {
        match self {
            South | RightBumper | RightTrigger => &[Action::Fire],
            East | West | North | LeftBumper | LeftTrigger => &[Action::Bomb],
            // The room takes the first that it can.
            Start => &[Action::Pause, Action::Restart],
            Select => &[Action::Leave],
            Up | Down | Left | Right => &[],
        }
    }

    pub(super) fn menu_key(self) -> Option<(Key, Modifiers)> {
        match self {
            South => Some((Key::Enter, Modifiers::NONE)),
            East => Some((Key::Escape, Modifiers::NONE)),
            LeftBumper => Some((Key::Tab, Modifiers::SHIFT)),
            RightBumper => Some((Key::Tab, Modifiers::NONE)),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pad {
    /// No other has it while this one is plugged in.
    pub(crate) id: usize,
    /// Of the stick or the cross. Each part runs from −1 to 1, right and down.
    pub(crate) push: Vec2,
    buttons: u32,
}

impl Pad {
    /// `stick` is as the system reports it, and `buttons` has the [`PadButton::bit`] of each that is down.
    pub fn new(id: usize, stick: [f32; 2], buttons: u32) -> Self {
        let (stick, down) = (Vec2::from(stick), |button: PadButton| f32::from(buttons & button.bit() != 0));
        let cross = vec2(down(Right) - down(Left), down(Down) - down(Up));
        let strength = ((stick.length() - DEAD_ZONE) / (FULL_PUSH - DEAD_ZONE)).clamp(0.0, 1.0);
        let push = if cross == Vec2::ZERO && strength > 0.0 {
            (stick.normalized() * strength * STEPS).round() / STEPS
        } else {
            cross
        };
        Self { id, push, buttons }
    }

    pub(super) fn at_rest(self) -> Self {
        Self::new(self.id, [0.0; 2], 0)
    }

    pub(crate) fn holds(&self, action: Action) -> bool {
        self.pressed_since(&self.at_rest()).any(|button| button.actions().contains(&action))
    }

    pub(super) fn pressed_since(&self, old: &Self) -> impl Iterator<Item = PadButton> + use<> {
        let new = self.buttons & !old.buttons;
        PadButton::ACTING.into_iter().filter(move |button| new & button.bit() != 0)
    }

    fn push_along(&self, way: Action) -> f32 {
        match way {
            Action::Up => -self.push.y,
            Action::Down => self.push.y,
            Action::Left => -self.push.x,
            Action::Right => self.push.x,
            _ => 0.0,
        }
    }

    /// Where it clearly points, for a step in a menu or on a board.
    pub(super) fn direction(&self) -> Option<Action> {
        Action::ALL.into_iter().find(|way| self.push_along(*way) > 0.5)
    }

    /// It takes less to keep a direction than to begin one, so that a stick at the edge makes no run of steps.
    pub(crate) fn leans(&self, way: Action) -> bool {
        self.push_along(way) >= 0.5
    }
}
