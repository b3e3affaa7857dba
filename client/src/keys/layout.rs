//! Which keys this keyboard has where a QWERTY one has W, A, S and D.
//!
//! No system tells us that in advance, so it is learnt from each key press, before anything acts on the press.

use std::cell::Cell;

use egui::{Event, Key};

const PLACES: [Key; 4] = [Key::W, Key::A, Key::S, Key::D];

thread_local! {
    /// A place is empty if its QWERTY letter has turned up elsewhere, and it has not been pressed itself.
    static FOUND: Cell<[Option<Key>; 4]> = Cell::new(PLACES.map(Some));
}

pub(crate) fn learn_layout(event: &Event) {
    let Event::Key { key, physical_key: Some(place), pressed: true, .. } = *event else { return };
    let mut found = FOUND.get();
    for (known, qwerty) in found.iter_mut().zip(PLACES) {
        *known = if qwerty == place { Some(key) } else { known.filter(|&known| known != key) };
    }
    FOUND.set(found);
}

pub(super) fn is_place(key: Key) -> bool {
    PLACES.contains(&key)
}

pub(super) fn key_at(place: Key) -> Option<Key> {
    FOUND.get()[PLACES.iter().position(|&other| other == place)?]
}
