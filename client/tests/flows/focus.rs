//! The keyboard keeps its place.

use egui::Key;
use heroboard_client::game::Pace;
use heroboard_tests::TestServer;

use crate::player::{Player, first, slow_server};

#[test]
fn a_dialog_opens_with_the_focus_where_it_does_no_harm_and_gives_it_back() {
    let server = TestServer::start();
    let mut ann = Player::at(server.url());
    ann.open_account();
    for (opener, place) in [("Sign in", "Name"), ("Delete this player", "Close")] {
        ann.click(opener);
        ann.see_focus_on(place);
        ann.click("Close");
    }
    ann.enter("Delete this player");
    ann.see_focus_on("Close");
    ann.press(Key::Escape);
    ann.see_focus_on("Delete this player");
}

#[test]
fn back_returns_to_the_button_that_led_away() {
    let server = TestServer::start();
    let mut ann = Player::at(server.url());
    ann.enter("Settings");
    ann.enter("Back");
    ann.see_focus_on("Settings");
}

#[test]
fn enter_held_down_presses_one_button() {
    let server = TestServer::start();
    let mut ann = Player::at(server.url());
    ann.enter(&format!("{} modes", first(Pace::Puzzle).title.get()));
    ann.press(Key::Escape);
    ann.see("Join or watch");
    for _ in 0..5 {
        ann.harness.key_down(Key::Enter);
        ann.harness.run_steps(3);
    }
    ann.see_focus_on("Play");
}

#[test]
fn a_refusal_leaves_the_focus_in_its_field() {
    let server = TestServer::start();
    let mut ann = Player::at(server.url());
    ann.click("Join or watch");
    ann.fill("Code or link", "K7");
    ann.press(Key::Enter);
    ann.see("six-character code");
    ann.see_focus_on("Code or link");
    ann.press(Key::Escape);
    ann.press(Key::Escape);
    ann.see("Hero board");
}

#[test]
fn the_focus_stays_on_the_pager_to_its_last_page() {
    let server = slow_server();
    let rooms = async |number| {
        let guest = server.guest(&format!("Pilot {number}")).await;
        let room = serde_json::json!({"game": first(Pace::Shooter).id, "mode": "coop", "public": true});
        let room = server.open_room(&guest, room).await;
        heroboard_tests::Socket::join(&room, &guest, Default::default()).await
    };
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let _hosts = runtime.block_on(futures_util::future::join_all((0..25).map(rooms)));

    let mut ann = Player::at(server.url());
    ann.click("Join or watch");
    ann.enter("Next");
    ann.until("the second page", |ann| ann.control("Previous").map(drop));
    ann.see_focus_on("Previous");
    ann.press(Key::Enter);
    ann.see_focus_on("Next");
}

#[test]
fn the_focus_comes_back_with_the_link() {
    let mut server = slow_server();
    let mut ann = Player::at(server.url());
    ann.play(first(Pace::Shooter));
    ann.field("tick", |tick| tick > 0);
    ann.press(Key::F3);
    ann.enter("End the run");
    ann.enter("Keep playing");
    ann.see_focus_on("End the run");
    server.stop();
    ann.see("The server is restarting");
    server.restart();
    ann.see_no("The server is restarting");
    ann.see_focus_on("End the run");
}
