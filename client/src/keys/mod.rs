//! Which keys do what.
//!
//! W, A, S and D are a shape under the hand, so they go by place on any layout. Every other key goes by its name.

mod layout;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use egui::{Event, InputState, Key};
pub(crate) use layout::learn_layout;
use serde::{Deserialize, Serialize};

use crate::language::tr;

/// Something that a key can be bound to. The room acts on `Pause`, `Restart` and `Leave`; games, on the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    /// In a puzzle, the move at the cursor.
    Fire,
    /// In a puzzle, its second move: a flag or a hint.
    Bomb,
    Pause,
    Restart,
    Leave,
}

/// An action's first and second key.
pub type Binding = [Option<Key>; 2];

impl Action {
    pub const ALL: [Self; 9] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::Fire,
        Self::Bomb,
        Self::Pause,
        Self::Restart,
        Self::Leave,
    ];

    /// Its name in saved settings, and its keys until they are changed.
    fn standard(self) -> (&'static str, Binding) {
        match self {
            Self::Up => ("up", [Some(Key::ArrowUp), Some(Key::W)]),
            Self::Down => ("down", [Some(Key::ArrowDown), Some(Key::S)]),
            Self::Left => ("left", [Some(Key::ArrowLeft), Some(Key::A)]),
            Self::Right => ("right", [Some(Key::ArrowRight), Some(Key::D)]),
            Self::Fire => ("fire", [Some(Key::Space), None]),
            Self::Bomb => ("bomb", [Some(Key::B), Some(Key::F)]),
            Self::Pause => ("pause", [Some(Key::F3), Some(Key::P)]),
            Self::Restart => ("restart", [Some(Key::F2), None]),
            Self::Leave => ("leave", [Some(Key::Escape), None]),
        }
    }

    fn goes_by_place(self, slot: usize, key: Key) -> bool {
        layout::is_place(key) && self.standard().1[slot] == Some(key)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Up => tr!("action-up"),
            Self::Down => tr!("action-down"),
            Self::Left => tr!("action-left"),
            Self::Right => tr!("action-right"),
            Self::Fire => tr!("action-fire"),
            Self::Bomb => tr!("action-bomb"),
            Self::Pause => tr!("action-pause"),
            Self::Restart => tr!("action-restart"),
            Self::Leave => tr!("action-leave"),
        }
    }
}

/// The bindings that differ from the standard ones, as key names by action name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Keys(BTreeMap<String, Vec<String>>);

impl Keys {
    /// For two at one keyboard, whatever the settings say.
    pub(crate) fn of_pair() -> [Self; 2] {
        use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Period, ShiftRight, Space};
        let first = [Key::W, Key::S, Key::A, Key::D, Space, Key::F].map(|key| [None, Some(key)]);
        let mut second =
            [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Enter, Period].map(|key| [Some(key), None]);
        second[5][1] = Some(ShiftRight);
        [first, second].map(|bindings| {
            let mut keys = Self::default();
            for (action, binding) in Action::ALL.into_iter().zip(bindings) {
                (0..2).for_each(|slot| keys.set(action, slot, binding[slot]));
            }
            keys
        })
    }

    /// The four keys that steer, for a hint such as "W A S D".
    pub(crate) fn steering(&self) -> String {
        [Action::Up, Action::Left, Action::Down, Action::Right].map(|action| self.name(action)).join(" ")
    }

    /// The keys as this keyboard names them.
    pub fn of(&self, action: Action) -> Binding {
        let stored = self.stored(action);
        [0, 1].map(|slot| match stored[slot] {
            Some(place) if action.goes_by_place(slot, place) => {
                layout::key_at(place).filter(|&key| !self.is_bound_by_name(key))
            }
            named => named,
        })
    }

    pub fn action_of(&self, key: Key) -> Option<Action> {
        Action::ALL.into_iter().find(|&action| self.of(action).contains(&Some(key)))
    }

    /// Whether one of the action's keys is held.
    pub fn down(&self, input: &InputState, action: Action) -> bool {
        self.of(action).into_iter().flatten().any(|key| input.key_down(key))
    }

    /// Whether one of the action's keys went down in this frame. Auto-repeat does not count.
    pub fn pressed(&self, input: &InputState, action: Action) -> bool {
        let keys = self.of(action);
        input.events.iter().any(|event| {
            matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if keys.contains(&Some(*key)))
        })
    }

    /// The action's first key, for a hint such as "F3".
    pub fn name(&self, action: Action) -> &'static str {
        self.of(action).into_iter().flatten().next().map_or("–", key_name)
    }

    /// Whichever slot had `key` gets this slot's old key, so no key does two things.
    ///
    /// If that would leave an action with no key at all, nothing changes, and the error is that action.
    pub fn bind(&mut self, action: Action, slot: usize, key: Key) -> Result<(), Action> {
        let old = self.of(action)[slot];
        if let Some(owner) = self.action_of(key) {
            let owned = self.of(owner);
            let taken = usize::from(owned[0] != Some(key));
            if owner != action && old.is_none() && owned[1 - taken].is_none() {
                return Err(owner);
            }
            self.set(owner, taken, old);
        }
        self.set(action, slot, Some(key));
        Ok(())
    }

    fn stored(&self, action: Action) -> Binding {
        let (name, standard) = action.standard();
        self.0.get(name).map_or(standard, |keys| [0, 1].map(|slot| Key::from_name(keys.get(slot)?)))
    }

    fn is_bound_by_name(&self, key: Key) -> bool {
        Action::ALL.into_iter().any(|action| {
            let mut slots = self.stored(action).into_iter().enumerate();
            slots.any(|(slot, bound)| bound == Some(key) && !action.goes_by_place(slot, key))
        })
    }

    fn set(&mut self, action: Action, slot: usize, key: Option<Key>) {
        let mut binding = self.stored(action);
        binding[slot] = key;
        let names = binding.map(|key| key.map_or("", Key::name).to_owned());
        self.0.insert(action.standard().0.to_owned(), names.to_vec());
    }
}

/// A key as it is shown to players.
pub fn key_name(key: Key) -> &'static str {
    match key {
        Key::Escape => "Esc",
        Key::Period => ".",
        Key::Enter => tr!("key-enter"),
        Key::Space => tr!("key-space"),
        Key::ArrowUp => tr!("key-up"),
        Key::ArrowDown => tr!("key-down"),
        Key::ArrowLeft => tr!("key-left"),
        Key::ArrowRight => tr!("key-right"),
        _ => key.name(),
    }
}
