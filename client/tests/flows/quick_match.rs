//! A search for a rival goes on, or stops, as the player would want it to.

use std::time::Duration;

use heroboard_tests::TestServer;

use crate::player::{Player, slow_server};
use crate::rooms::start;

const SEARCH: &str = "/queue/mines?mode=versus&level=beginner";
const GAME_PAGE: &str = "/games/mines?mode=versus&level=beginner";

fn searching(server: &TestServer) -> Player {
    let mut player = Player::at(&format!("{}{GAME_PAGE}", server.url()));
    player.click("Quick match (rated)");
    player
}

/// Waits for the search's clock to show at least so many seconds.
fn search_for(player: &mut Player, seconds: u32) {
    player.until("the search's clock", |player| {
        player.nodes().find_map(|(name, _)| {
            name.strip_prefix("0:")?.parse().ok().filter(|shown: &u32| *shown >= seconds)
        })
    });
}

#[test]
fn a_search_goes_on_after_a_reload_and_is_not_begun_again_from_its_room() {
    let server = slow_server();
    let mut ann = searching(&server);
    ann.see("Looking for a player");
    assert_eq!(ann.address(), SEARCH);
    // The first run is left as it is, for a page that is reloaded says no goodbye.
    let mut again = ann.launch_again(Some(&format!("{}{SEARCH}", server.url())));
    again.see("Looking for a player");
    let mut bo = searching(&server);
    start(&mut again, &mut bo, "Ready");

    bo.go_back();
    bo.click("Leave the room");
    for step in [Player::go_forward, Player::go_back] {
        step(&mut bo);
        bo.see("Quick match (rated)");
        assert_eq!(bo.address(), GAME_PAGE);
    }
}

#[test]
fn whoever_was_ready_for_a_match_that_is_called_off_searches_on_and_the_idle_one_is_asked() {
    let server = TestServer::with(|config| config.limits.no_show = Duration::from_secs(6));
    let (mut ann, mut idle) = (searching(&server), searching(&server));
    idle.room("waiting");
    ann.click("Ready");
    ann.see("you are back in the queue");
    assert_eq!(ann.address(), SEARCH);

    idle.see("The match did not start");
    assert_eq!(idle.address(), GAME_PAGE);
    idle.click("Search again");
    assert_eq!(ann.room("waiting"), idle.room("waiting"));
}

#[test]
fn a_search_that_another_window_has_ended_stops_and_leaves_that_ones_place_alone() {
    let server = slow_server();
    let mut first = searching(&server);
    search_for(&mut first, 1);
    let mut second = first.launch_again(Some(&format!("{}/queue/link?mode=versus", server.url())));
    second.see("Looking for a player");
    first.see("The search has stopped");
    assert_eq!(first.address(), GAME_PAGE);
    first.click("Cancel");

    // Neither a request to leave nor one to search again has come from the first window meanwhile.
    search_for(&mut second, 3);
    let mut bo = Player::at(&format!("{}{}", server.url(), second.address()));
    assert_eq!(bo.room("waiting"), second.room("waiting"));
}

#[test]
fn whoever_stays_when_the_rival_leaves_goes_back_to_the_queue() {
    let server = slow_server();
    let (mut ann, mut bo) = (searching(&server), searching(&server));
    let first = ann.room("waiting");
    bo.room("waiting");
    bo.go_back();
    ann.see("you are back in the queue");
    assert_eq!((ann.address().as_str(), bo.address().as_str()), (SEARCH, GAME_PAGE));

    let mut cy = searching(&server);
    let second = ann.room("waiting");
    assert_ne!(second, first);
    assert_eq!(cy.room("waiting"), second);
}

#[test]
fn a_search_stops_when_another_window_starts_a_match() {
    let server = slow_server();
    let mut first = searching(&server);
    search_for(&mut first, 1);
    let mut second = first.launch_again(Some(server.url()));
    second.click("Play Minesweeper");
    second.room("playing");
    first.see("The search has stopped");
    assert_eq!(first.address(), GAME_PAGE);
}
