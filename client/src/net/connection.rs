//! A session with the real requests and sockets that it asks for.

use heroboard_shared::api::{MatchResult, Room};
use heroboard_shared::protocol::{ClientMessage, Role};

use super::api::{Api, Pending};
use super::session::{Command, Heard, Session, Target};
use crate::clock;
use crate::platform::Socket;

pub(crate) struct RoomConnection {
    pub session: Session,
    target: Target,
    /// A replay's result, which says how long it is.
    pub recorded: Option<MatchResult>,
    api: Api,
    room: Pending<Room>,
    result: Pending<MatchResult>,
    socket: Option<Socket>,
}

impl RoomConnection {
    pub(crate) fn new(api: &Api, target: Target) -> Self {
        let role = if let Target::Room(_, role) = target { role } else { Role::Spectator };
        Self {
            session: Session::new(role, api.token.clone()),
            target,
            recorded: None,
            api: api.clone(),
            room: Pending::default(),
            result: Pending::default(),
            socket: None,
        }
    }

    /// The next thing that the server said, and when it arrived.
    pub(crate) fn next(&mut self) -> Option<(Heard, f64)> {
        while let Some((event, at)) = self.socket.as_mut()?.next() {
            if let Some(heard) = self.session.receive(event, at) {
                return Some((heard, at));
            }
        }
        self.session.caught_up(clock::now());
        None
    }

    pub(crate) fn hang_up(&mut self) {
        self.socket = None;
    }

    pub(crate) fn request(&mut self, message: &ClientMessage) {
        self.session.outbox.request(message);
    }

    /// Sends what is in the outbox, and keeps the connection up.
    pub(crate) fn pump(&mut self, now: f64) {
        if let Some(room) = self.room.take() {
            self.session.found(room.map(|room| socket_url(&self.api.server, &room.ws_url)), now);
        }
        if let Some(result) = self.result.take() {
            let url = result.map(|result| {
                let path = format!("/matches/{}/ws", self.recorded.insert(result).match_id);
                self.api.url(&path).replacen("http", "ws", 1)
            });
            self.session.found(url, now);
        }
        for command in self.session.poll(now) {
            match (command, &self.target) {
                (Command::LookUp, Target::Room(code, _)) => {
                    self.room = self.api.get(&format!("/rooms/{code}"))
                }
                (Command::LookUp, Target::Replay(id)) => {
                    self.result = self.api.get(&format!("/matches/{id}"))
                }
                (Command::Open(url), _) => self.socket = Some(Socket::open(&url, self.api.wake.clone())),
                (Command::Send(frame), _) => self.socket.iter().for_each(|socket| socket.send(frame.clone())),
                (Command::Close, _) => self.socket = None,
            }
        }
    }
}

/// A server behind a proxy may not know that it is reached over TLS. The token must not go in the clear then.
fn socket_url(server: &str, offered: &str) -> String {
    match offered.strip_prefix("ws://") {
        Some(rest) if server.starts_with("https://") => format!("wss://{rest}"),
        _ => offered.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secure_server_never_gets_a_plain_socket() {
        assert_eq!(socket_url("https://a.example", "ws://a.example/ws"), "wss://a.example/ws");
        assert_eq!(socket_url("http://a.example", "ws://b.example/ws"), "ws://b.example/ws");
    }
}
