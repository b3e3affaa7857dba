//! A result says what happened, and to whom, whatever goes on in the room afterwards.

use egui::Key;
use heroboard_client::game::Pace;
use heroboard_tests::TestServer;

use crate::player::{Player, first, slow_server};
use crate::rooms::{pair, start};

fn end_the_run(player: &mut Player) {
    player.click("End the run");
    player.click("Yes, end it");
}

/// Bo has left a match, and Ann has won it by that.
fn deserted(server: &TestServer) -> (Player, String) {
    let (mut ann, mut bo, link) = pair(server, "Versus");
    bo.click("Leave");
    bo.click("Leave the room");
    ann.see("Victory!");
    ann.see(" has gone.");
    (ann, link)
}

#[test]
fn whoever_takes_a_freed_seat_meets_the_host_in_the_waiting_room() {
    let server = slow_server();
    let (mut ann, link) = deserted(&server);
    ann.click("Invite somebody else");
    let mut cy = Player::at(&link);
    // Cy hears the old result before the news of this.
    ann.click("Ready");
    cy.value("room", |_| true);
    cy.until("the host to be ready", |cy| {
        cy.nodes().any(|(_, node)| node.value().as_deref() == Some("Ready to play")).then_some(())
    });
    assert!(!cy.sees("Defeat") && !cy.sees("field") && cy.control("Result").is_none());
    cy.click("Ready");
    assert_eq!(ann.room("playing"), cy.room("playing"));
}

#[test]
fn a_host_who_is_still_reading_the_result_can_start_with_a_newcomer() {
    let server = slow_server();
    let (mut ann, link) = deserted(&server);
    let mut cy = Player::at(&link);
    cy.room("finished");
    ann.see(" has joined.");
    start(&mut ann, &mut cy, "Ready");
}

#[test]
fn a_duel_is_told_in_rounds() {
    let server = TestServer::hurried();
    let mut ann = Player::at(server.url());
    ann.choose(first(Pace::Shooter), "Versus");
    ann.click("Hard bot");
    ann.click("Play with a bot");
    let id = ann.value("result", |_| true);
    let answer = tokio::runtime::Runtime::new().unwrap().block_on(server.get(&format!("/matches/{id}")));
    for seat in 0..2 {
        let rounds = &answer.json()["seats"][seat]["stats"]["rounds_won"];
        let shown = ann.value(&format!("score {seat}"), |_| true);
        assert!(shown.starts_with(&format!("{rounds} round")), "{shown} for {rounds} rounds");
    }
}

#[test]
fn a_race_that_is_given_up_shows_progress_and_no_solve() {
    let server = slow_server();
    let mut ann = Player::at(server.url());
    ann.choose(first(Pace::Puzzle), "Versus");
    ann.click("Invite a friend");
    let mut bo = Player::at(&ann.value("QR code", |_| true));
    start(&mut ann, &mut bo, "Ready");
    bo.press(Key::Escape);
    bo.click("Give up, but stay");
    ann.see("Victory!");
    assert_eq!(ann.value("score 0", |_| true), "0%");
}

#[test]
fn partners_are_told_when_one_of_them_stops_or_leaves() {
    let server = slow_server();
    let (mut ann, mut bo, _) = pair(&server, "Co-op");
    ann.click("Pause");
    end_the_run(&mut ann);
    ann.see("Your run is over.");
    assert!(["Resume", "End the run", "Pause"].iter().all(|dead| ann.control(dead).is_none()));
    bo.see("You fly on alone.");
    bo.click("Resume");
    bo.room("playing");

    ann.click("Leave");
    ann.see("Invite a friend");
    bo.see(" has left the room");
}

#[test]
fn a_record_can_be_signed_after_the_partner_has_chosen_another_game() {
    let server = TestServer::start();
    let (mut ann, mut bo, _) = pair(&server, "Co-op");
    ann.earn_points();
    ann.click("Pause");
    end_the_run(&mut ann);
    end_the_run(&mut bo);
    ann.fill("Your name", "An");

    let puzzle = first(Pace::Puzzle);
    for button in ["Other game", puzzle.title.get(), "Play this"] {
        bo.click(button);
    }
    ann.see(&format!("Next: {}", puzzle.title.get()));
    assert!(ann.sees("New record!"));
    ann.click("Sign");
    ann.see("You are now An");
    ann.click("Ready");
    ann.value("room", |room| room.ends_with(&format!("{} versus playing", puzzle.id)));
}
