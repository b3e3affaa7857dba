//! Every failure says what is happening, and offers the way on.

use std::io::{Read as _, Write as _};
use std::net::TcpListener;

use heroboard_client::game::Pace;
use heroboard_tests::TestServer;

use crate::player::{Player, first, slow_server};
use crate::rooms::{pair, start};

#[test]
fn a_server_that_is_down_is_named_and_then_found() {
    let mut server = slow_server();
    server.stop();
    let mut ann = Player::at(server.url());
    ann.see("Cannot reach the server");
    ann.see(server.url());
    server.restart();
    ann.see("Join or watch");
}

#[test]
fn a_server_whose_answers_cannot_be_read_is_said_to_be_upgraded() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut ann = Player::at(&listener.local_addr().unwrap().to_string());
    // The client asks for the games, the boards and the arcade, and waits for all three answers.
    for mut stream in listener.incoming().take(3).map(Result::unwrap) {
        let mut request = Vec::new();
        while !request.ends_with(b"\r\n\r\n") {
            request.push(0);
            stream.read_exact(request.last_chunk_mut::<1>().unwrap()).unwrap();
        }
        let answer = b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 8\r\n\r\n{\"v2\":0}";
        stream.write_all(answer).unwrap();
    }
    ann.see("The server has been upgraded");
}

#[test]
fn a_server_that_never_answers_is_given_up_on() {
    // The system takes the connections, and nobody reads them.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut ann = Player::at(&listener.local_addr().unwrap().to_string());
    ann.see("Connecting…");
    ann.see("Cannot reach the server");
    ann.see("timeout");
}

#[test]
fn dead_links_say_so_and_lead_home() {
    let server = slow_server();
    for (path, complaint) in [("/join/K7MX3P", "No such room"), ("/replay/nothing", "No such match")] {
        let mut ann = Player::at(&format!("{}{path}", server.url()));
        ann.see(complaint);
        ann.click("Back");
        ann.see("Join or watch");
    }
}

#[test]
fn a_full_room_can_be_watched() {
    let server = slow_server();
    let (mut ann, _bo, link) = pair(&server, "Co-op");
    let mut cy = Player::at(&link);
    cy.see("This room is full");
    cy.click("Watch");
    assert_eq!(cy.room("playing"), ann.room("playing"));
}

#[test]
fn a_second_window_takes_the_seat_and_the_first_can_take_it_back() {
    let server = slow_server();
    let mut ann = Player::at(server.url());
    ann.play(first(Pace::Puzzle));
    let mut again = ann.launch_again(None);
    again.see("Your match is still on");
    again.click("Return");
    let code = again.room("playing");
    ann.see("You are playing elsewhere");
    ann.click("Play here instead");
    assert_eq!(ann.room("playing"), code);
    again.see("You are playing elsewhere");
}

#[test]
fn a_match_outlasts_a_restart_and_a_crash() {
    let mut server = slow_server();
    let (mut ann, mut bo, _) = pair(&server, "Co-op");
    for (stop, statement) in [
        (TestServer::stop as fn(&mut TestServer), "The server is restarting"),
        (TestServer::crash, "Reconnecting…"),
    ] {
        stop(&mut server);
        ann.see(statement);
        bo.see(statement);
        server.restart();
        ann.see_no(statement);
        bo.see_no(statement);
        start(&mut ann, &mut bo, "Resume");
    }
}
