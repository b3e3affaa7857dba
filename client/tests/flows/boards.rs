//! Records: signing one, finding it on the hero board, and watching it again.

use egui::Key;
use heroboard_client::games::Pace;
use heroboard_tests::TestServer;
use serde_json::json;

use crate::player::{Player, first, slow_server};

fn tick(field: &str) -> u32 {
    field.split(' ').nth(1).and_then(|tick| tick.parse().ok()).expect("a field tells its tick")
}

/// Plays a solo shooter past `ticks`, and ends the run.
fn run(player: &mut Player, ticks: u32) {
    player.play(first(Pace::Shooter));
    player.value("field", |field| tick(field) > ticks);
    player.press(Key::F3);
    player.click("End the run");
    player.click("Yes, end it");
    player.see("New record!");
}

#[test]
fn a_record_is_signed_and_leads_to_its_holder_and_its_replay() {
    let server = slow_server();
    let mut ann = Player::at(server.url());
    run(&mut ann, 12);
    ann.fill("Your name", "Ann");
    ann.press(Key::Enter);
    ann.see_no("sign the board");
    ann.room("finished");
    ann.click("Hero board");
    ann.click("1. Ann: ");
    ann.see("ALL-TIME BESTS");

    ann.click("Watch the replay");
    ann.see("Watch again");
    let end = tick(&ann.value("field", |field| tick(field) > 12));
    ann.click("Speed 1×");
    ann.click("Position");
    ann.value("field", |field| tick(field) < end);
    ann.see("Speed 2×");
    ann.click("Play");
    ann.see("Watch again");
}

#[test]
fn keys_that_are_still_held_when_a_run_ends_do_not_sign_it() {
    let server = TestServer::hurried();
    let mut ann = Player::at(server.url());
    ann.play(first(Pace::Shooter));
    ann.harness.key_down(Key::A);
    ann.see("sign the board");
    ann.until("the field to be usable", |ann| ann.control("Your name").map(drop));
    ann.press(Key::ArrowLeft);
    ann.harness.event(egui::Event::Text("wasd".to_owned()));
    ann.harness.run_steps(2);
    assert_eq!(ann.value("Your name", |_| true), "");
}

#[test]
fn the_board_turns_its_pages_and_periods() {
    let server = slow_server();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let solo = json!({"game": first(Pace::Shooter).id, "mode": "solo"});
    runtime.block_on(futures_util::future::join_all((0..25).map(async |number| {
        let mut socket =
            server.start_alone(&server.guest(&format!("Pilot {number}")).await, solo.clone()).await;
        socket.say("resign").await;
        socket.expect_result().await
    })));

    let mut ann = Player::at(server.url());
    let name = ann.name();
    ann.click("Hero board");
    ann.see("25 ranked");
    ann.click("Next");
    ann.see("25. Pilot");
    assert!(!ann.sees("20. Pilot"));
    ann.click("Previous");
    ann.see("20. Pilot");
    ann.click("Find me");
    ann.see("You are not on this board yet");
    ann.click("Bots");
    ann.see("No heroes yet");
    ann.click("Back");

    run(&mut ann, 0);
    ann.click("Hero board");
    ann.see("26 ranked");
    assert!(!ann.sees(&name));
    ann.click("Find me");
    ann.see(&format!("26. {name}"));
    ann.click("Month");
    ann.click("Earlier");
    ann.see("Nobody played");
    ann.click("Later");
    ann.see("26 ranked");
}
