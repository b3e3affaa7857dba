//! No stray touch or key ends a game in play.

use egui::Key;
use heroboard_client::game::Pace;
use heroboard_client::games;

use crate::player::{Player, first, slow_server};
use crate::rooms::pair;

/// Presses whatever has come to lie at `place`.
fn tap_at(player: &mut Player, place: egui::Pos2) {
    player.harness.hover_at(place);
    player.harness.drag_at(place);
    player.harness.drop_at(place);
    player.harness.run_steps(2);
}

fn place_of(player: &mut Player, name: &str) -> egui::Pos2 {
    player.until(name, |player| Some(player.control(name)?.rect().center()))
}

#[test]
fn the_card_of_a_rival_who_drops_takes_neither_the_flight_keys_nor_one_tap() {
    let server = slow_server();
    let (mut ann, bo, _) = pair(&server, "Versus");
    ann.harness.key_down(Key::D);
    ann.harness.step();
    drop(bo);
    ann.see(" is away");
    for key in [Key::ArrowLeft, Key::ArrowDown, Key::ArrowDown, Key::Space] {
        ann.press(key);
        assert!(ann.nodes().all(|(_, node)| !node.is_focused()), "{key:?} went to the card");
    }
    ann.harness.key_up(Key::D);

    ann.click("Give up");
    ann.see("It counts as a loss.");
    ann.see_focus_on("Keep playing");
    ann.press(Key::Space);
    ann.see("unless they are back within");
    ann.room("paused");
}

#[test]
fn a_second_tap_on_pause_leaves_the_run_as_it_is() {
    let server = slow_server();
    let mut ann = Player::at(server.url());
    ann.play(first(Pace::Shooter));
    ann.field("tick", |tick| tick > 6);
    let pause = place_of(&mut ann, "Pause");
    tap_at(&mut ann, pause);
    ann.room("paused");
    tap_at(&mut ann, pause);
    ann.click("Resume");
    ann.room("playing");
    ann.field("tick", |tick| {
        assert!(tick > 6, "another run has begun");
        tick > 18
    });
}

#[test]
fn a_solo_run_waits_while_its_end_is_asked_about_and_enter_plays_on() {
    let server = slow_server();
    let mut ann = Player::at(server.url());
    ann.play(first(Pace::Shooter));
    ann.field("tick", |tick| tick > 0);
    for (key, question) in [(Key::Escape, "Leave the match?"), (Key::F2, "Start a new game?")] {
        ann.press(key);
        ann.see(question);
        ann.room("paused");
        ann.press(Key::Enter);
        ann.room("playing");
    }
    ann.press(Key::F3);
    for (button, question) in [("New game", "Start a new game?"), ("End the run", "End the run?")] {
        ann.click(button);
        ann.see(question);
        ann.click("Keep playing");
        ann.room("paused");
    }
}

#[test]
fn every_way_out_of_a_begun_board_asks_first() {
    let server = slow_server();
    let mut ann = Player::at(server.url());
    ann.play(games::find("mines").unwrap());
    let fresh = ann.value("board", |_| true);
    ann.press(Key::ArrowRight);
    ann.press(Key::B);
    let begun = ann.value("board", |board| board != fresh);
    for button in ["Deal again", "New game", "Leave"] {
        ann.click(button);
        ann.see("This board will be lost.");
        ann.click("Keep playing");
    }
    // This flag is answered after any restart that had slipped through.
    for key in [Key::ArrowRight, Key::ArrowRight, Key::B] {
        ann.press(key);
    }
    let later = ann.value("board", |board| board != begun);
    assert_eq!(later.matches('F').count(), 2);

    ann.press(Key::F2);
    ann.see("Or press F2.");
    ann.press(Key::F2);
    ann.value("board", |board| board == fresh);
}

#[test]
fn a_lost_link_is_not_given_up_on_by_one_tap() {
    let mut server = slow_server();
    let (mut ann, _bo, _) = pair(&server, "Versus");
    server.crash();
    ann.click("Stop waiting");
    ann.see("The match waits only so long");
    ann.click("Leave the room");
    ann.see("Invite a friend");
}
