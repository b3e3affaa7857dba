//! Servers, and links to places on them.

use std::str::FromStr;

use crate::route::Route;

const DEFAULT_PORT: u16 = 7878;
pub(crate) const PASS_MARK: &str = "#pass=";
/// A path that holds one of these is a mistyped link, and not the place where an arcade is served.
const OUR_FOLDERS: [&str; 10] =
    ["api", "beat", "boards", "challenge", "docs", "embed", "join", "players", "replay", "t"];

/// A server, and where to begin on it.
#[derive(Debug, Clone, PartialEq)]
pub struct Address {
    /// Such as `http://host:7878` or `https://host/arcade`, with the host in lower case and no last slash.
    pub(crate) server: String,
    pub(crate) route: Route,
    /// To a private arcade.
    pub(crate) pass: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadAddress {
    #[error("a server is a host, a host and a port, or an http or https URL")]
    Server,
    #[error("the link leads to no page of an arcade, as /join/CODE, /replay/ID or /boards/ID would")]
    Path,
}

impl Address {
    /// The server that `cargo xtask serve` starts.
    pub fn local() -> Self {
        Self { server: format!("http://127.0.0.1:{DEFAULT_PORT}"), route: Route::Home, pass: None }
    }

    fn host_and_port(&self) -> (&str, Option<&str>) {
        split_port(self.server.split('/').nth(2).unwrap_or_default())
    }

    /// The port that it names, or else the one that servers start on.
    pub(crate) fn port(&self) -> u16 {
        self.host_and_port().1.and_then(|port| port.parse().ok()).unwrap_or(DEFAULT_PORT)
    }

    /// Whether only the machine that runs the server can open it.
    pub(crate) fn is_loopback(&self) -> bool {
        let (host, _) = self.host_and_port();
        let ip = host.trim_matches(['[', ']']).parse::<std::net::IpAddr>();
        host == "localhost" || ip.is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
    }
}

/// Takes `host`, `host:port` or a URL, with stray spaces or full-width characters. A bare host means port 7878.
impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        let text: String = text.chars().filter(|letter| !letter.is_whitespace()).map(narrow).collect();
        let (scheme, rest) =
            text.split_once("://").map_or((None, &*text), |(scheme, rest)| (Some(scheme), rest));
        let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let authority = authority.to_ascii_lowercase();
        let (host, port) = split_port(&authority);
        let port = port.map(str::parse::<u16>).transpose().map_err(|_| BadAddress::Server)?;
        let allowed = if host.starts_with('[') && host.ends_with(']') { "[]:." } else { "-._" };
        if host.is_empty()
            || !host.chars().all(|letter| letter.is_ascii_alphanumeric() || allowed.contains(letter))
        {
            return Err(BadAddress::Server);
        }
        let server = match (scheme.map(str::to_ascii_lowercase).as_deref(), port) {
            (None, None) => format!("http://{host}:{DEFAULT_PORT}"),
            (None | Some("https"), Some(443)) | (Some("https"), None) => format!("https://{host}"),
            (None | Some("http"), Some(80)) | (Some("http"), None) => format!("http://{host}"),
            (None | Some("http"), Some(port)) => format!("http://{host}:{port}"),
            (Some("https"), Some(port)) => format!("https://{host}:{port}"),
            _ => return Err(BadAddress::Server),
        };
        let (base, route) = split_base(path).ok_or(BadAddress::Path)?;
        Ok(Self { server: server + base, route, pass: pass_in(path) })
    }
}

/// The path under which the arcade is served is the shortest that leaves one of our routes.
fn split_base(path: &str) -> Option<(&str, Route)> {
    let end = path.find(['?', '#']).unwrap_or(path.len());
    let cuts = path[..end].match_indices('/').map(|(at, _)| at).chain([end]);
    let mut splits = cuts.map(|at| (path[..at].trim_end_matches('/'), Route::parse(&path[at..])));
    let is_foreign =
        |folder: &str| !OUR_FOLDERS.contains(&&*folder.to_ascii_lowercase()) && !folder.starts_with('.');
    splits
        .find(|(_, route)| !matches!(route, Route::Unknown(_)))
        .filter(|(base, _)| base.split('/').all(is_foreign))
}

/// It leaves out what a sentence has put after the link.
pub(crate) fn pass_in(link: &str) -> Option<String> {
    let letters = link.split_once(PASS_MARK)?.1.chars();
    Some(letters.take_while(char::is_ascii_alphanumeric).collect())
}

fn split_port(authority: &str) -> (&str, Option<&str>) {
    match authority.rsplit_once(':') {
        Some((host, port)) if !authority.ends_with(']') => (host, Some(port)),
        _ => (authority, None),
    }
}

/// A Chinese keyboard types its own full stop for a dot.
fn narrow(letter: char) -> char {
    if letter == '。' { '.' } else { heroboard_shared::narrow(letter) }
}

#[cfg(test)]
mod tests {
    use heroboard_shared::RoomCode;
    use heroboard_shared::protocol::Role;

    use super::*;

    #[test]
    fn a_server_is_read_however_it_was_typed() {
        for (typed, server) in [
            ("arcade.example", "http://arcade.example:7878"),
            (" Arcade.Example:9000/ ", "http://arcade.example:9000"),
            ("HTTPS://arcade.example/", "https://arcade.example"),
            ("arcade.example:443", "https://arcade.example"),
            ("http://arcade.example:80", "http://arcade.example"),
            ("１９２。１６８。１。５：７８７８", "http://192.168.1.5:7878"),
            ("[::1]", "http://[::1]:7878"),
            ("https://Example.org/Fun/arcade/", "https://example.org/Fun/arcade"),
            ("[::1]:81", "http://[::1]:81"),
        ] {
            assert_eq!(
                typed.parse(),
                Ok(Address { server: server.to_owned(), route: Route::Home, pass: None }),
                "{typed}"
            );
        }
        for typed in ["", "ftp://arcade.example", "host:99999", "host:port", "me@host", "http://", "::1"] {
            assert_eq!(typed.parse::<Address>(), Err(BadAddress::Server), "{typed}");
        }
    }

    #[test]
    fn a_link_leads_to_its_room_or_replay() {
        let code: RoomCode = "K7MX3P".parse().unwrap();
        let route = |link: &str| link.parse::<Address>().map(|address| address.route);
        assert_eq!(
            route("https://a.example/join/k7m-x3p/?from=chat"),
            Ok(Route::Room(code.clone(), Role::Player))
        );
        for there in
            [Route::Home, Route::Room(code, Role::Spectator), Route::Replay("aB_1".to_owned().into())]
        {
            assert_eq!(route(&format!("a.example{there}")), Ok(there));
        }
        for link in ["a.example/join/K7", "a.example/replay/..", "a.example/docs"] {
            assert_eq!(route(link), Err(BadAddress::Path), "{link}");
        }
    }

    #[test]
    fn a_link_may_lead_under_a_path_and_carry_a_pass() {
        for (link, route) in
            [("/join/K7MX3P?watch", "/join/K7MX3P?watch"), ("/boards", "/boards"), ("", "/"), ("/", "/")]
        {
            let Address { server, route: found, pass } =
                format!("https://a.example/our/fun{link}#pass=5a1f.").parse().unwrap();
            assert_eq!(
                (&*server, &*found.to_string(), pass.as_deref()),
                ("https://a.example/our/fun", route, Some("5a1f"))
            );
        }
    }

    #[test]
    fn only_this_machines_own_addresses_are_loopback() {
        let loopback = |typed: &str| typed.parse::<Address>().unwrap().is_loopback();
        assert!(
            ["localhost", "127.0.0.1:80", "http://[::1]:7878/arcade", "0.0.0.0"].into_iter().all(loopback)
        );
        assert!(!["192.168.1.5", "localhost.example", "127.example"].into_iter().any(loopback));
    }
}
