//! What a player does to a board, whether with a mouse, fingers or keys.

use egui::{PointerButton, Pos2};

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
    pub(super) fn button(&mut self, button: PointerButton) -> Option<&mut bool> {
        match button {
            PointerButton::Primary => Some(&mut self.left),
            PointerButton::Secondary => Some(&mut self.right),
            PointerButton::Middle => Some(&mut self.middle),
            PointerButton::Extra1 | PointerButton::Extra2 => None,
        }
    }

    pub(super) fn buttons_held(self) -> usize {
        [self.left, self.right, self.middle].into_iter().filter(|held| *held).count()
    }
}
