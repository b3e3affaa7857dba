//! Who the player is, from run to run and from device to device.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::NodeT as _;
use heroboard_tests::TestServer;

use crate::player::Player;

fn rename(player: &mut Player, name: &str) {
    player.open_account();
    player.fill("Your name", name);
    player.click("Rename");
}

/// Ann at her account's page, with the password "long enough".
fn ann_with_a_password(server: &TestServer) -> Player {
    let mut ann = Player::at(server.url());
    rename(&mut ann, "Ann");
    ann.see("You are now Ann");
    ann.click("Add a password");
    ann.fill("New password", "long enough");
    ann.click("Save password");
    ann.see("Change password");
    ann
}

fn sign_in(player: &mut Player, password: &str) {
    player.click("Sign in");
    player.fill("Name", "Ann");
    player.fill("Password", password);
    player.click("Continue");
}

/// Ann changes her password to "a newer one" on another device, which signs out the rest.
fn change_password_elsewhere(server: &TestServer) {
    let mut phone = Player::at(server.url());
    phone.open_account();
    sign_in(&mut phone, "long enough");
    phone.click("Change password");
    phone.fill("Current password", "long enough");
    phone.fill("New password", "a newer one");
    phone.click("Save password");
    phone.see("Password saved");
}

/// Waits for the keyboard to be on `name`, and types `text` there.
fn type_in(player: &mut Player, name: &str, text: &str) {
    player.see_focus_on(name);
    player.harness.event(Event::Text(text.to_owned()));
    player.harness.step();
}

#[test]
fn a_guest_lasts_between_runs_on_each_server() {
    let servers = [TestServer::start(), TestServer::start()];
    let mut ann = Player::at(servers[0].url());
    rename(&mut ann, "小安");
    ann.see("You are now 小安");
    let elsewhere = ann.launch_again(Some(servers[1].url())).name();
    assert_ne!(elsewhere, "小安");
    assert_eq!(ann.launch_again(None).name(), elsewhere);

    std::fs::write(ann.folder().join("settings.json"), "{").unwrap();
    assert_eq!(ann.launch_again(Some(servers[0].url())).name(), "小安");
}

#[test]
fn a_password_brings_a_player_to_another_device() {
    let server = TestServer::start();
    let mut laptop = Player::at(server.url());
    rename(&mut laptop, "Ann");
    laptop.see("You are now Ann");
    laptop.click("Add a password");
    laptop.fill("New password", "short");
    laptop.press(Key::Enter);
    laptop.see("That password cannot be used");
    laptop.fill("New password", "long enough");
    laptop.click("Save password");
    laptop.see("Change password");

    let mut phone = Player::at(server.url());
    rename(&mut phone, "ann");
    phone.see("That name is taken");
    phone.click("Sign in");
    phone.fill("Name", "Ann");
    phone.fill("Password", "not the one");
    phone.click("Continue");
    phone.see("Wrong name or password");
    phone.fill("Password", "long enough");
    phone.click("Continue");
    phone.see("Log out");
    assert_eq!(phone.launch_again(None).name(), "Ann");

    phone.click("Log out");
    phone.click("Log out now");
    assert_ne!(phone.name(), "Ann");
    assert_eq!(laptop.launch_again(None).name(), "Ann");
}

#[test]
fn a_deleted_player_goes_on_as_a_new_guest() {
    let server = TestServer::start();
    let mut ann = Player::at(server.url());
    rename(&mut ann, "Ann");
    ann.see("You are now Ann");
    ann.click("Delete this player");
    ann.click("Delete for good");
    assert_ne!(ann.name(), "Ann");
    rename(&mut ann, "Ann");
    ann.see("Rename");
    ann.value("Ann", |kind| kind == "Guest");
}

#[test]
fn a_device_that_was_signed_out_deletes_nothing_says_so_and_can_sign_in() {
    let server = TestServer::start();
    let mut laptop = ann_with_a_password(&server);
    change_password_elsewhere(&server);
    laptop.click("Delete this player");
    laptop.click("Delete for good");
    laptop.see("Nothing was deleted");
    laptop.see("You have been logged out");

    let mut later = laptop.launch_again(None);
    later.see("You have been logged out");
    sign_in(&mut later, "a newer one");
    assert_eq!(later.name(), "Ann");
    assert_eq!(laptop.name(), "Ann");
}

#[test]
fn two_windows_that_were_signed_out_go_on_as_one_guest() {
    let server = TestServer::start();
    let mut first = ann_with_a_password(&server);
    let [mut second, mut third] = [(); 2].map(|()| first.launch_again(None));
    second.open_account();
    third.open_account();
    change_password_elsewhere(&server);

    first.click("Rename");
    first.click("Continue as a guest");
    let guest = first.name();
    assert_ne!(guest, "Ann");
    second.click("Rename");
    assert_eq!(second.name(), guest);
    third.click("Log out");
    third.click("Log out now");
    assert_eq!(third.name(), guest);
    assert_eq!(first.launch_again(None).name(), guest);
}

#[test]
fn a_change_in_one_window_keeps_the_settings_of_another() {
    let server = TestServer::start();
    let mut first = Player::at(server.url());
    first.click("Settings");
    let mut second = first.launch_again(None);
    second.click("Settings");
    first.click("Pause 1: F3");
    first.press(Key::Q);
    first.click("简体中文");
    second.click("Mute");

    let mut later = first.launch_again(None);
    later.click("设置");
    later.see("暂停 1: Q");
    assert_eq!(later.control("静音").unwrap().accesskit_node().toggled(), Some(true.into()));
}

#[test]
fn signing_in_takes_only_the_keyboard_and_the_password_can_be_shown() {
    let server = TestServer::start();
    ann_with_a_password(&server);
    let mut phone = Player::at(server.url());
    phone.open_account();
    phone.click("Sign in");
    phone.see_focus_on("Name");
    phone.press(Key::Escape);
    phone.see_no("Show password");
    phone.click("Sign in");

    phone.see_focus_on("Name");
    // All in one frame, as from a quick typist at a slow computer.
    let (key, modifiers) = (Key::Enter, Modifiers::NONE);
    let enter = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    let typed = [Event::Text("Ann".into()), enter(true), enter(false), Event::Text("long".into())];
    phone.harness.input_mut().events.extend(typed);
    type_in(&mut phone, "Password", " enoug");
    phone.value("Password", |shown| shown == "•".repeat(10));
    phone.press(Key::Tab);
    phone.press(Key::Space);
    phone.value("Password", |shown| shown == "long enoug");
    phone.press(Key::Tab);
    phone.press(Key::Enter);
    phone.see("Wrong name or password");
    type_in(&mut phone, "Password", "h");
    phone.press(Key::Enter);
    phone.see("Log out");
}

#[test]
fn a_refused_name_or_key_leaves_the_keyboard_where_it_is_needed() {
    let server = TestServer::start();
    ann_with_a_password(&server);
    let mut bo = Player::at(server.url());
    rename(&mut bo, "Ann");
    bo.see("That name is taken");
    bo.see_focus_on("Your name");

    bo.click("Back");
    bo.click("Settings");
    bo.click("New game 2: –");
    bo.press(Key::Space);
    bo.see("Space is the only key for “Fire, pick”");
    bo.see("Fire, pick 1: Space");
    bo.see_focus_on("New game 2: –");
}

#[test]
fn a_guest_is_carried_to_other_devices_by_a_link_or_a_code_that_works_once() {
    let server = TestServer::start();
    let mut ann = Player::at(server.url());
    let name = ann.name();
    ann.open_account();
    ann.click("Another device");
    ann.click("Show my code");
    let link = ann.value("QR code", |_| true);

    let mut phone = Player::at(&link);
    phone.see("Go on only if that was you");
    phone.click("Play here");
    assert_eq!((phone.name(), phone.address()), (name.clone(), "/".to_owned()));
    assert_eq!(phone.launch_again(None).name(), name);

    let mut tablet = Player::at(&format!("{}/transfer", server.url()));
    tablet.fill("The other device's code", &link);
    tablet.click("Play here");
    tablet.see("That code does not work");
    ann.reload(&server);
    ann.click("Show my code");
    tablet.fill("The other device's code", &format!("{}/?from=chat", ann.value("QR code", |_| true)));
    tablet.click("Play here");
    assert_eq!(tablet.name(), name);
}
