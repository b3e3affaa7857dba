//! Records: setting up a game, signing its record, finding that on the hero board, and watching it again.

use egui::{Key, Pos2, Rect, Vec2, vec2};
use heroboard_client::game::Pace;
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
    player.see("Game over");
    assert!(!player.sees("New record!"), "it has no points");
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

/// Puts pilots with these numbers on the first shooter's board, below those who are there.
pub(crate) fn fill_board(server: &TestServer, numbers: std::ops::Range<u32>) {
    let runtime = tokio::runtime::Runtime::new().expect("a runtime starts");
    let solo = json!({"game": first(Pace::Shooter).id, "mode": "solo"});
    runtime.block_on(futures_util::future::join_all(numbers.map(async |number| {
        let mut socket =
            server.start_alone(&server.guest(&format!("Pilot {number}")).await, solo.clone()).await;
        socket.say("resign").await;
        socket.expect_result().await
    })));
}

/// Waits for all of a control to be on a screen of this size.
fn see_whole(player: &mut Player, name: &str, size: Vec2) {
    let screen = Rect::from_min_size(Pos2::ZERO, size);
    player.until(&format!("{name} within {size}"), |player| {
        screen.contains_rect(player.control(name)?.rect()).then_some(())
    });
}

/// Presses a control by the keyboard.
fn enter(player: &mut Player, name: &str) {
    player.until(name, |player| player.control(name).map(|control| control.focus()));
    player.see_focus_on(name);
    player.press(Key::Enter);
}

#[test]
fn the_board_turns_its_pages_and_periods() {
    let server = slow_server();
    fill_board(&server, 0..25);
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

#[test]
fn find_me_shows_my_row_and_the_way_back_ends_at_a_whole_podium() {
    let server = slow_server();
    fill_board(&server, 0..21);
    let mut ann = Player::at(server.url());
    let name = ann.name();
    run(&mut ann, 0);
    ann.click("Hero board");
    ann.see("22 ranked");
    let phone = vec2(320.0, 568.0);
    ann.harness.set_size(phone);
    ann.click("Find me");
    see_whole(&mut ann, &format!("22. {name}: "), phone);
    assert!(!ann.sees("Podium"), "two rows are above this page");
    enter(&mut ann, "Previous");
    ann.value("Podium", |names| names.matches("Pilot").count() == 3);
    ann.see("20. Pilot");
}

#[test]
fn the_focus_stays_on_the_pager_and_on_the_periods() {
    let server = slow_server();
    fill_board(&server, 0..41);
    let mut ann = Player::at(server.url());
    ann.click("Hero board");
    enter(&mut ann, "Next");
    for (row, focus) in [("21. Pilot", "Next"), ("41. Pilot", "Previous"), ("21. Pilot", "Previous")] {
        ann.see(row);
        ann.see_focus_on(focus);
        ann.press(Key::Enter);
    }
    ann.see("Podium");
    ann.see_focus_on("Next");

    ann.click("Month");
    enter(&mut ann, "Earlier");
    ann.see("Nobody played");
    ann.see_focus_on("Earlier");
    enter(&mut ann, "Later");
    ann.see("41 ranked");
    ann.see_focus_on("Earlier");
}

#[test]
fn one_boards_scores_never_stand_under_anothers_title() {
    let server = slow_server();
    fill_board(&server, 0..1);
    let mut ann = Player::at(server.url());
    ann.click("Hero board");
    for (away, back) in
        [("Bots", "People"), (first(Pace::Puzzle).title.get(), first(Pace::Shooter).title.get())]
    {
        ann.see("1. Pilot");
        ann.control(away).unwrap().click_accesskit();
        ann.harness.step();
        assert!(!ann.sees("1. Pilot") && !ann.sees("1 ranked"), "in the very frame of choosing {away}");
        ann.see("No heroes yet");
        ann.click(back);
    }
}

#[test]
fn a_custom_board_takes_only_the_mines_that_fit_and_is_called_custom() {
    let server = slow_server();
    let mut ann = Player::at(server.url());
    let name = ann.name();
    ann.click("Minesweeper modes");
    ann.click("Custom");
    for side in ["Width −1", "Height −1"] {
        (4..20).for_each(|_| ann.click(side));
    }
    ann.click("Mines +1");
    ann.click("Play");
    ann.value("board", |board| board == ["####"; 4].join("\n"));
    ann.value("Mines", |mines| mines == "7");
    ann.press(Key::Escape);
    ann.click("Back");
    run(&mut ann, 0);
    ann.click("Hero board");
    ann.click(&format!("1. {name}: "));
    ann.value("Minesweeper", |detail| detail.starts_with("Solo · Custom"));
}
