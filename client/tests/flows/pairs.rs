//! Two at one device.

use egui::Key;
use heroboard_client::pads::PadButton;
use heroboard_tests::TestServer;
use serde_json::json;

use crate::cases::wait;
use crate::player::{Player, slow_server};

fn pair(server: &TestServer, game: &str, mode: &str) -> Player {
    let ann = wait(server.guest("Ann"));
    let mut pair = Player::known_as(&ann, server, &format!("/games/{game}?mode={mode}"));
    pair.click("Two at one device");
    name_second(&mut pair, "Bo");
    pair
}

fn name_second(pair: &mut Player, name: &str) {
    pair.fill("Player 2's name", name);
    pair.click("Rename");
    pair.until(name, |pair| pair.nodes().any(|(found, _)| found == name).then_some(()));
}

fn second_x(pair: &mut Player, holds: impl Fn(f32) -> bool) -> f32 {
    let x = |ship: &str| ship.split(' ').nth(1).and_then(|x| x.parse().ok());
    x(&pair.value("second ship", |ship| x(ship).is_some_and(&holds))).expect("it has a place")
}

#[test]
fn a_pairs_record_has_both_names_and_a_reload_brings_both_back() {
    let server = TestServer::with(|config| config.limits.tick *= 2);
    let pair = &mut pair(&server, "sky-raid", "coop");
    pair.click("Play");
    pair.room("playing");
    pair.reload(&server);
    pair.click("Resume");
    pair.room("playing");
    let start = second_x(pair, |_| true);
    pair.harness.key_down(Key::ArrowLeft);
    second_x(pair, |x| x < start - 20.0);
    pair.harness.key_up(Key::ArrowLeft);

    pair.press(Key::P);
    pair.click("End the run");
    pair.click("Yes, end it");
    let id = pair.value("result", |_| true);
    let replay = wait(server.get(&format!("/matches/{id}/replay"))).json();
    let inputs = replay["inputs"].as_array().expect("a list");
    let has_steered = |seat: u8| {
        inputs.iter().any(|it| {
            it["seat"] == seat && it["input"]["dx"].as_f64() < Some(0.0) && it["input"]["dx"].is_number()
        })
    };
    assert_eq!([has_steered(0), has_steered(1)], [false, true]);
    let records = wait(server.get("/boards/sky-raid.coop.arcade/records")).json();
    let mut names = Vec::from_iter(
        records["records"][0]["players"]
            .as_array()
            .expect("a record")
            .iter()
            .map(|it| it["name"].to_string()),
    );
    names.sort();
    assert_eq!(names, [r#""Ann""#, r#""Bo""#]);

    pair.click("Play again");
    pair.room("playing");
    second_x(pair, |x| x == start);
}

#[test]
fn each_has_a_pad_and_pulling_one_out_pauses_their_duel() {
    let server = slow_server();
    let pair = &mut pair(&server, "grid-strike", "versus");
    pair.hold_on_pads(&[&[], &[]]);
    pair.click("Play");
    pair.room("playing");
    let start = second_x(pair, |_| true);
    pair.hold_on_pads(&[&[PadButton::Left], &[PadButton::Right]]);
    pair.field("x", |x| x < 7);
    second_x(pair, |x| x > start);
    pair.hold_on_pads(&[&[]]);
    pair.room("paused");
    pair.click("Give up");
    pair.see("a win for player 2");
}

#[test]
fn a_held_enter_does_not_answer_the_card_that_comes_up() {
    let server = slow_server();
    let pair = &mut pair(&server, "grid-strike", "versus");
    pair.click("Play");
    pair.room("playing");
    pair.click("How to play");
    pair.see("Player 2: Arrows to fly, Enter to fire");
    pair.click("Got it");
    pair.click("Resume");
    pair.room("playing");
    pair.harness.key_down(Key::W);
    pair.press(Key::P);
    pair.see("Resume");
    pair.press(Key::Enter);
    pair.click("Give up");
    pair.see("a win for player 2");
    pair.room("paused");
}

#[test]
fn the_device_remembers_each_second_player_and_one_may_sign_in() {
    let server = slow_server();
    let cy = wait(server.guest("Cy"));
    wait(server.call(&cy, "PATCH /me", json!({"password": "correct horse"}))).json();
    let pair = &mut pair(&server, "grid-strike", "coop");
    pair.click("Sign in");
    pair.fill("Name", "cy");
    pair.fill("Password", "correct horse");
    pair.click("Continue");
    pair.value("Player 2's name", |name| name == "Cy");

    pair.reload(&server);
    pair.see("Ann");
    pair.value("Player 2's name", |name| name == "Cy");
    pair.click("Forget player 2");
    pair.click("Forget now");
    pair.value("Player 2's name", |name| name == "Bo");
    assert!(!pair.sees("Cy"));
}
