//! Who the player is, from run to run and from device to device.

use egui::Key;
use heroboard_tests::TestServer;

use crate::player::Player;

fn rename(player: &mut Player, name: &str) {
    player.open_account();
    player.fill("Your name", name);
    player.click("Rename");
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
