//! Which keys do what.

use std::collections::BTreeMap;

use egui::{Event, InputState, Key};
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

    pub fn label(self) -> &'static str {
        match self {
            Self::Up => tr("Up", "上"),
            Self::Down => tr("Down", "下"),
            Self::Left => tr("Left", "左"),
            Self::Right => tr("Right", "右"),
            Self::Fire => tr("Fire, pick", "开火、选择"),
            Self::Bomb => tr("Bomb, flag, hint", "炸弹、插旗、提示"),
            Self::Pause => tr("Pause", "暂停"),
            Self::Restart => tr("New game", "重新开始"),
            Self::Leave => tr("Leave", "离开"),
        }
    }
}

/// The bindings that differ from the standard ones, as key names by action name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Keys(BTreeMap<String, Vec<String>>);

impl Keys {
    pub fn of(&self, action: Action) -> Binding {
        let (name, standard) = action.standard();
        self.0.get(name).map_or(standard, |keys| [0, 1].map(|slot| Key::from_name(keys.get(slot)?)))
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
    pub fn bind(&mut self, action: Action, slot: usize, key: Key) {
        let old = self.of(action)[slot];
        if let Some(owner) = self.action_of(key) {
            self.set(owner, self.of(owner).map(|bound| if bound == Some(key) { old } else { bound }));
        }
        let mut binding = self.of(action);
        binding[slot] = Some(key);
        self.set(action, binding);
    }

    fn set(&mut self, action: Action, binding: Binding) {
        let names = binding.map(|key| key.map_or("", Key::name).to_owned());
        self.0.insert(action.standard().0.to_owned(), names.to_vec());
    }
}

/// A key as it is shown to players.
pub fn key_name(key: Key) -> &'static str {
    match key {
        Key::Escape => "Esc",
        Key::Space => tr("Space", "空格"),
        Key::ArrowUp => tr("Up", "上键"),
        Key::ArrowDown => tr("Down", "下键"),
        Key::ArrowLeft => tr("Left", "左键"),
        Key::ArrowRight => tr("Right", "右键"),
        _ => key.name(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binding_a_key_that_is_taken_swaps_the_two() {
        let mut keys = Keys::default();
        keys.bind(Action::Fire, 0, Key::W);
        assert_eq!(keys.of(Action::Fire), [Some(Key::W), None]);
        assert_eq!(keys.of(Action::Up), [Some(Key::ArrowUp), Some(Key::Space)]);
        keys.bind(Action::Fire, 1, Key::W);
        assert_eq!(keys.of(Action::Fire), [None, Some(Key::W)]);
        assert_eq!(keys.name(Action::Fire), "W");
    }
}
