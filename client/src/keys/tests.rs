//! Bindings, on several keyboards.

use egui::Modifiers;

use super::*;

const STEERING: [Action; 4] = [Action::Up, Action::Left, Action::Down, Action::Right];

/// What pressing `key` does, on a keyboard that has it where QWERTY has `place`.
fn press(keys: &Keys, key: Key, place: Key) -> Option<Action> {
    let modifiers = Modifiers::NONE;
    learn_layout(&Event::Key { key, physical_key: Some(place), pressed: true, repeat: false, modifiers });
    keys.action_of(key)
}

#[test]
fn binding_a_key_that_is_taken_swaps_the_two() {
    let mut keys = Keys::default();
    keys.bind(Action::Fire, 0, Key::W).unwrap();
    assert_eq!(keys.of(Action::Fire), [Some(Key::W), None]);
    assert_eq!(keys.of(Action::Up), [Some(Key::ArrowUp), Some(Key::Space)]);
    keys.bind(Action::Fire, 1, Key::W).unwrap();
    assert_eq!(keys.of(Action::Fire), [None, Some(Key::W)]);
    assert_eq!(keys.name(Action::Fire), "W");
}

#[test]
fn no_two_changes_leave_an_action_without_a_key_or_give_a_key_two_jobs() {
    let slots = || Action::ALL.into_iter().flat_map(|action| [(action, 0), (action, 1)]);
    let tried = [Key::Space, Key::ArrowUp, Key::W, Key::Escape];
    let changes = || slots().flat_map(|slot| tried.map(|key| (slot, key)));
    for both in changes().flat_map(|first| changes().map(move |second| [first, second])) {
        let mut keys = Keys::default();
        for ((action, slot), key) in both {
            let before = keys.clone();
            match keys.bind(action, slot, key) {
                Ok(()) => assert_eq!(keys.of(action)[slot], Some(key), "{both:?}"),
                Err(owner) => assert!(keys == before && keys.action_of(key) == Some(owner), "{both:?}"),
            }
        }
        let bindings = Action::ALL.map(|action| keys.of(action));
        assert!(!bindings.contains(&[None, None]), "{both:?}");
        let jobs = |key| bindings.as_flattened().iter().filter(|&&bound| bound == Some(key)).count();
        assert!(tried.into_iter().all(|key| jobs(key) <= 1), "{both:?}");
    }
}

#[test]
fn wasd_goes_by_place_and_the_other_letters_by_name() {
    let keys = Keys::default();
    let (azerty, dvorak) = ([Key::Z, Key::Q, Key::S, Key::D], [Key::Comma, Key::A, Key::O, Key::E]);
    assert_eq!(press(&keys, Key::W, Key::Z), None);
    for layout in [azerty, dvorak] {
        let places = layout.into_iter().zip([Key::W, Key::A, Key::S, Key::D]);
        assert!(places.map(|(key, place)| press(&keys, key, place)).eq(STEERING.map(Some)));
        assert_eq!(STEERING.map(|action| keys.of(action)[1]), layout.map(Some));
    }
    assert_eq!(press(&keys, Key::B, Key::N), Some(Action::Bomb));
    assert_eq!(press(&keys, Key::D, Key::H), None);
}

#[test]
fn a_saved_binding_keeps_its_letter_wherever_that_is() {
    let keys: Keys = serde_json::from_str(r#"{"fire": ["Q", ""], "up": ["I", "W"]}"#).unwrap();
    assert_eq!(press(&keys, Key::Q, Key::A), Some(Action::Fire));
    assert_eq!(keys.of(Action::Left), [Some(Key::ArrowLeft), None]);
    assert_eq!(press(&keys, Key::I, Key::I), Some(Action::Up));
    assert_eq!(press(&keys, Key::Z, Key::W), Some(Action::Up));
}
