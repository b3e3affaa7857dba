//! Racing a ghost, from a board, a link, a replay and one's own result.

use heroboard_client::game::Pace;
use heroboard_client::games::GAMES;
use heroboard_shared::api::Outcome;
use heroboard_tests::{TestServer, choice, eventually};

use crate::cases::{guests, wait};
use crate::player::Player;

#[test]
fn a_ghost_is_beaten_from_the_board_and_sent_back() {
    let server = TestServer::start();
    let [ann, bo] = guests(&server, ["Ann", "Bo"]);
    wait(server.resigned_run(&ann));
    let mut bo = Player::known_as(&bo, &server, "/boards/grid-strike.solo.normal");
    bo.click("Beat this");
    bo.see("You get the same deal");
    bo.click("Beat this");
    bo.room("playing");
    bo.value("Ann's ghost", |gap| gap == "Tied");
    bo.earn_points();
    bo.value("Ann's ghost", |gap| gap.ends_with(" ahead"));
    for button in ["Pause", "End the run", "Yes, end it"] {
        bo.click(button);
    }
    bo.see("Ghost beaten!");
    let line = bo.copy_with("Send it back");
    assert!(line.starts_with("I beat the ghost at Grid Strike"), "{line}");

    let mut ann = Player::known_as(&ann, &server, line.split(server.url()).last().unwrap());
    ann.see("This run beat the ghost of Ann (0).");
    ann.click("Watch the replay");
    ann.see("Ann's ghost");
    ann.click("Beat this");
    ann.room("playing");
    for button in ["Pause", "End the run", "Yes, end it"] {
        ann.click(button);
    }
    ann.see("The ghost wins");
    ann.value("Bo's ghost", |gap| gap.ends_with(" behind"));
    ann.click("Beat this");
    ann.value("Ann's ghost", |gap| gap == "Tied");
}

#[test]
fn a_puzzles_ghost_runs_by_the_players_own_clock() {
    let server = TestServer::start();
    let solver = wait(server.program("Solver"));
    for game in GAMES.iter().filter(|game| game.pace == Pace::Puzzle) {
        let mut room = choice(game.id, "solo");
        room["level"] = (game.id == "mines").then_some("beginner-noguess").into();
        let solve = async || {
            let (_, run) = server.play_alone(&solver, room.clone()).await;
            (run.seats[0].outcome == Outcome::Won).then_some(run)
        };
        // On a few deals, the rabbit gets away from the bot.
        let run = wait(eventually("the bot solves a deal", solve));
        let mut ann = Player::at(&format!("{}/beat/{}", server.url(), run.match_id));
        ann.click("Beat this");
        ann.room("playing");
        if game.id == "mines" {
            ann.value("Solver's ghost", |percent| percent == "0");
            (0..2).for_each(|_| ann.press(egui::Key::Space));
            ann.value("progress 0", |percent| percent != "0");
        }
        ann.value("Solver's ghost", |percent| percent == "100");
    }
}

#[test]
fn a_link_that_cannot_be_raced_says_why() {
    let server = TestServer::start();
    let [ann, bo] = guests(&server, ["Ann", "Bo"]);
    let live = wait(server.start_alone(&ann, choice("link", "solo"))).room.match_id.unwrap();
    let duel = wait(server.rated_win(&ann, &bo)).match_id;
    for (path, complaint) in [
        (format!("/beat/{live}"), "This match is not over yet"),
        (format!("/replay/{live}"), "This match is not over yet"),
        (format!("/beat/{duel}"), "This match has no ghost"),
        ("/beat/0".to_owned(), "No such match"),
    ] {
        Player::at(&format!("{}{path}", server.url())).see(complaint);
    }
}
