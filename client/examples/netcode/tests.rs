//! The short form of the measurements.

use heroboard_engine::{Pace, catalog};

use crate::network::Network;
use crate::shooters::SHOOTERS;

#[test]
fn every_shooter_is_measured() {
    let registered: Vec<_> = catalog().filter(|info| info.pace == Pace::Ticks).map(|info| info.id).collect();
    assert_eq!(SHOOTERS.iter().map(|shooter| shooter.id()).collect::<Vec<_>>(), registered);
}

#[test]
fn play_feels_local_at_150_ms_and_again_two_seconds_after_a_stall() {
    for (shooter, network) in SHOOTERS
        .iter()
        .flat_map(|shooter| [(shooter, Network::Steady(150)), (shooter, Network::Stalling(150))])
    {
        let line = shooter.feel(network, 10);
        assert!(line.holds, "{}", line.text);
    }
}

#[test]
fn a_link_that_is_slower_than_any_warning_misses_the_targets() {
    let line = SHOOTERS[0].feel(Network::Steady(1500), 5);
    assert!(!line.holds, "{}", line.text);
}

#[test]
fn flooding_inputs_or_stamping_them_far_ahead_or_behind_moves_and_fires_no_faster() {
    for line in SHOOTERS.iter().flat_map(|shooter| shooter.cheats()) {
        assert!(line.holds, "{}", line.text);
    }
}

#[test]
fn the_clock_follows_a_round_trip_that_changes() {
    let line = SHOOTERS[0].feel(Network::Changing([80, 300]), 20);
    assert!(line.holds, "{}", line.text);
}

#[test]
fn most_inputs_are_on_time_on_a_link_that_loses_packets() {
    let line = SHOOTERS[0].feel(Network::Lossy(150, 3), 100);
    assert!(line.holds, "{}", line.text);
}
