//! Playing alone and together.

use egui::Key;
use heroboard_client::game::Pace;
use heroboard_client::games::GAMES;
use heroboard_tests::TestServer;

use crate::player::{Player, first, slow_server};

/// Two players in a running match of the first shooter. Returns the room's link too.
pub(crate) fn pair(server: &TestServer, mode: &str) -> (Player, Player, String) {
    let mut ann = Player::at(server.url());
    ann.choose(first(Pace::Shooter), mode);
    ann.click("Invite a friend");
    let link = ann.value("QR code", |_| true);
    let mut bo = Player::at(&link);
    start(&mut ann, &mut bo, "Ready");
    (ann, bo, link)
}

pub(crate) fn start(ann: &mut Player, bo: &mut Player, button: &str) {
    ann.click(button);
    bo.click(button);
    assert_eq!(ann.room("playing"), bo.room("playing"));
}

#[test]
fn one_click_starts_each_game_and_esc_leaves_it() {
    let server = slow_server();
    let mut ann = Player::at(server.url());
    for game in GAMES {
        ann.play(game);
        ann.value("room", |room| room.contains(&format!(" {} solo ", game.id)));
        if game.pace == Pace::Shooter {
            ann.field("tick", |tick| tick > 0);
            ann.press(Key::Escape);
            ann.click("Leave the room");
        } else {
            // A board that has not been touched is nothing to ask about.
            ann.press(Key::Escape);
        }
        ann.see("Join or watch");
    }
}

#[test]
fn a_solo_shooter_pauses_on_f3_and_goes_on_with_f3_or_enter() {
    let server = slow_server();
    let mut ann = Player::at(server.url());
    ann.play(first(Pace::Shooter));
    ann.press(Key::F3);
    ann.see("Paused");
    ann.press(Key::F3);
    ann.room("playing");
    ann.press(Key::F3);
    ann.see("Paused");
    ann.press(Key::Enter);
    ann.room("playing");
}

#[test]
fn an_invite_is_a_code_too_and_says_when_it_cannot_leave_this_computer() {
    let server = slow_server();
    let mut ann = Player::at(server.url());
    ann.choose(first(Pace::Puzzle), "Versus");
    ann.click("Invite a friend");
    let code = ann.room("waiting");
    ann.see("--listen 0.0.0.0:");

    let mut bo = Player::at(server.url());
    bo.click("Join or watch");
    bo.fill("Code or link", "K7");
    bo.click("Join");
    bo.see("six-character code");
    bo.fill("Code or link", &format!(" {}-{} ", &code[..3], code[3..].to_lowercase()));
    bo.press(Key::Enter);
    start(&mut ann, &mut bo, "Ready");
}

#[test]
fn leaving_a_rival_asks_first_and_the_room_goes_on_to_a_rematch_and_another_game() {
    let server = slow_server();
    let (mut ann, mut bo, _) = pair(&server, "Versus");
    ann.press(Key::Escape);
    ann.click("Give up, but stay");
    ann.see("Defeat");
    bo.see("Victory!");

    ann.click("Rematch");
    bo.click("Accept the rematch");
    bo.room("playing");
    bo.click("Leave");
    bo.click("Give up, but stay");
    ann.see("Victory!");

    let puzzle = first(Pace::Puzzle);
    ann.click("Other game");
    ann.click(puzzle.title.get());
    ann.click("Play this");
    bo.click("Ready");
    bo.value("room", |room| room.ends_with(&format!("{} versus playing", puzzle.id)));
}

#[test]
fn the_seat_of_a_player_who_has_gone_can_be_freed() {
    let server = slow_server();
    let (mut ann, bo, _) = pair(&server, "Versus");
    drop(bo);
    ann.see(" is away");
    ann.see("unless they are back within");
    ann.click("Give up");
    ann.click("Yes, give up");
    ann.click("Free the seat");
    ann.click("Invite somebody else");
    ann.see("QR code");
}

#[test]
fn a_guest_whom_the_host_has_left_alone_goes_on_to_a_solo_game() {
    let server = slow_server();
    let (mut ann, mut bo, _) = pair(&server, "Versus");
    ann.click("Leave");
    ann.click("Leave the room");
    bo.see("has gone");
    let puzzle = first(Pace::Puzzle);
    for button in ["Other game", puzzle.title.get(), "Solo", "Play this"] {
        bo.click(button);
    }
    bo.value("room", |room| room.ends_with(&format!("{} solo playing", puzzle.id)));
    bo.see("board");
}

#[test]
fn a_public_room_is_listed_joined_and_watched() {
    let server = slow_server();
    let mut ann = Player::at(server.url());
    ann.choose(first(Pace::Shooter), "Co-op");
    ann.click("Let anyone join or watch");
    ann.click("Invite a friend");
    ann.room("waiting");
    let [mut bo, mut cy] = [(); 2].map(|()| Player::at(server.url()));
    bo.click("Join or watch");
    bo.click("Sit down");
    start(&mut ann, &mut bo, "Ready");

    cy.click("Join or watch");
    cy.click("Watch");
    assert_eq!(cy.room("playing"), ann.room("playing"));
    cy.see("field");
    assert!(cy.control("Pause").is_none());
}

#[test]
fn quick_match_pairs_two_and_rates_them() {
    let server = slow_server();
    let mut players = [(); 2].map(|()| Player::at(server.url()));
    for player in &mut players {
        player.choose(first(Pace::Puzzle), "Versus");
        player.click("Quick match (rated)");
    }
    let [ann, bo] = &mut players;
    start(ann, bo, "Ready");
    ann.press(Key::Escape);
    ann.see("lowers your rating");
    ann.click("Leave the room");
    bo.see("Victory!");
    bo.see("(+");
}

#[test]
fn quick_match_offers_a_bot_when_nobody_comes() {
    let server = slow_server();
    let mut ann = Player::at(server.url());
    ann.choose(first(Pace::Shooter), "Versus");
    ann.click("Quick match (rated)");
    ann.see("Looking for a player");
    ann.click("Hard bot");
    ann.click("Play with a bot");
    ann.room("playing");
}

#[test]
fn a_custom_board_is_dealt_again_as_a_custom_board() {
    let server = slow_server();
    let mut ann = Player::at(server.url());
    let game = GAMES.iter().find(|game| !game.custom.is_empty()).unwrap();
    ann.choose(game, "Custom");
    ann.click(&format!("{} +1", game.custom[0].name.get()));
    ann.click("Play");
    let width = game.custom[0].start as usize + 1;
    let is_custom = |board: &str| board.split_whitespace().next().is_some_and(|row| row.len() == width);
    let fresh = ann.value("board", is_custom);
    ann.press(Key::ArrowRight);
    ann.press(Key::B);
    ann.value("board", |board| board != fresh);
    ann.press(Key::F2);
    ann.click("Yes, start again");
    ann.value("board", |board| board == fresh);

    let mut again = ann.launch_again(None);
    again.value("Your match is still on", |room| room.ends_with("Solo · Custom"));
    again.click("Return");
    again.value("variant", |variant| variant == "Solo · Custom");
}
