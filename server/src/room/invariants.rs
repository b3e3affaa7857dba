//! What holds of every room between two events. These are checked in release builds too.

use std::collections::BTreeSet;

use super::absences::Headcount;
use super::current_match::{CurrentMatch, MatchPhase, in_match};
use super::next_match::NextMatch;
use super::seats::{Occupant, Seats};
use crate::policy::Absence;

pub(super) fn check(next: &NextMatch, current: &Option<CurrentMatch>, seats: &Seats) {
    assert_eq!(seats.count(), next.setup.seats(), "the room has the seats that its game takes");
    let mut seated = BTreeSet::new();
    for (seat, state) in seats.iter() {
        if let Some(player) = state.occupant.account() {
            assert!(seated.insert(&player.id), "nobody has two seats");
            assert!(
                next.terms.roster.admits(seat.index(), &player.id),
                "a reserved seat is its owner's alone"
            );
        }
        assert!(state.connection.is_some() || !state.ready, "only somebody who is connected is ready");
        match state.occupant {
            Occupant::Player(_) => continue,
            Occupant::Nobody => assert!(!in_match(current), "a match has no empty seat"),
            Occupant::Left(_) => {
                assert!(in_match(current), "a seat that was left is freed when the match ends")
            }
            Occupant::Bot(_) => {}
        }
        assert!(state.connection.is_none(), "only a seated player has a connection");
    }
    if let Some(current) = current.as_ref().filter(|current| current.is_live()) {
        check_live(current, seats);
    }
}

fn check_live(CurrentMatch { spec, driver, phase, .. }: &CurrentMatch, seats: &Seats) {
    assert_eq!(seats.count(), spec.setup.seats(), "a match has the seats that it was dealt for");
    assert!(driver.game.verdict().is_none(), "a match that is over is being stored");
    if matches!(phase, MatchPhase::Paused { .. }) {
        assert!(driver.is_shooter(), "a puzzle never pauses");
    } else if driver.is_shooter() && spec.absence == Absence::Pause {
        let count = Headcount::of(seats, driver.game.as_ref());
        assert_eq!(
            count.active_here, count.active,
            "a shooter that waits for its players runs only with them"
        );
    }
}
