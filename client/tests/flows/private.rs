//! Getting into a private arcade, and bringing others.

use heroboard_tests::TestServer;

use crate::player::Player;

const DOOR: &str = "This arcade is private";

pub(crate) fn arcade() -> TestServer {
    TestServer::with(|config| {
        config.join_key = Some("open sesame".into());
        config.name = Some("The third floor's arcade, by the kitchen".into());
        config.about = Some("Be kind.\n\nAsk Mo if anything is wrong.".into());
    })
}

fn come_in(player: &mut Player, key: &str) {
    player.fill("Key or link", key);
    player.click("Come in");
}

#[test]
fn a_stranger_types_the_key_and_their_invite_lets_a_newcomer_straight_in() {
    let mut server = arcade();
    let mut ann = Player::at(server.url());
    ann.see(DOOR);
    assert!(!ann.sees("third floor") && !ann.sees("is wrong"));
    come_in(&mut ann, "open barley");
    ann.see("That key or link is wrong");
    come_in(&mut ann, "Open Sesame ");
    ann.click("The third ");
    ann.see("Ask Mo");
    ann.go_back();
    ann.click("Minesweeper modes");
    ann.click("Versus");
    ann.click("Invite a friend");
    let link = ann.copy_with("Copy link");
    assert!(link.contains("#pass=") && !link.contains("sesame"), "{link}");
    Player::at(&link).room("waiting");
    let mut pasting = Player::at(server.url());
    come_in(&mut pasting, &format!("Join me: {link}!"));
    pasting.see("The third floor");

    server.restart_with(|config| config.join_key = Some("open barley".into()));
    Player::at(&link).see("That key or link is wrong");
    ann.launch_again(Some(server.url())).see("The third floor");
}

#[test]
fn a_members_wall_shows_the_lobby_and_a_code_that_lets_people_in() {
    let mut server = arcade();
    let mut wall = Player::at(&format!("{}/tv", server.url()));
    come_in(&mut wall, "open sesame");
    let link = wall.value("QR code", |link| link.contains("#pass="));
    let mut ann = Player::at(&link);
    ann.see("The third floor");
    wall.see("1 online");

    server.restart_with(|config| config.join_key = Some("open barley".into()));
    Player::at(&wall.value("QR code", |now| now != link)).see("The third floor");
}

#[test]
fn a_members_code_gets_another_device_through_the_door() {
    let server = arcade();
    let ann =
        crate::cases::wait(server.new_player(serde_json::json!({"name": "Ann", "join_key": "open sesame"})));
    let transfer = crate::cases::wait(server.call(&ann, "POST /me/transfer", serde_json::Value::Null)).json();
    let mut phone = Player::at(server.url());
    phone.click("Use another device's code");
    phone.fill("The other device's code", transfer["code"].as_str().expect("a code"));
    phone.click("Play here");
    assert_eq!(phone.name(), "Ann");
}
