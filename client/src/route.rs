//! The places in the client. Each has an address, which is a path with a query.

use std::fmt;

use heroboard_shared::api::{Mode, NewRoom, Strength};
use heroboard_shared::protocol::Role;
use heroboard_shared::{MatchId, PlayerId, RoomCode, TournamentId};
use serde::de::{DeserializeOwned, IntoDeserializer as _, value};

/// A place to go to. It prints as its address, and [`Route::parse`] reads that back.
///
/// `NewRoom`, `FoundMatch` and `TournamentMatch` are steps that must not be taken twice. They print as a place that is safe to come
/// back to, so no reload, Forward or link can repeat them.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Route {
    Home,
    Game(GamePage),
    /// Where two get ready to play that at one device.
    Pair(GamePage),
    Board(BoardPage),
    Player(PlayerId),
    Rooms,
    Lobby,
    /// With the game and level to offer, if one suggests itself.
    Challenge(PlayerId, Option<GamePage>),
    Tournaments,
    Tournament {
        id: TournamentId,
        /// The player waits for a rival in it.
        plays: bool,
    },
    /// The screen for a wall: of one tournament, or of the whole arcade.
    Tv(Option<TournamentId>),
    About,
    Account,
    /// With the code of another device, if its link led here.
    Transfer(Option<String>),
    Settings,
    Queue(Search),
    Room(RoomCode, Role),
    Replay(MatchId),
    Daily,
    /// A solo run, as a ghost to be raced.
    Beat(MatchId),
    Moderation(ModerationTab),
    /// What moderators see of a player.
    PlayerFile(PlayerId),
    NewRoom(NewRoom),
    /// The room that this search has led to.
    FoundMatch(RoomCode, Search),
    TournamentMatch(RoomCode, TournamentId),
    /// An address that names no place.
    Unknown(String),
}

/// A game's page, and what is chosen on it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct GamePage {
    pub game: String,
    pub mode: Mode,
    /// Empty for the mode's default.
    pub level: String,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct BoardPage {
    /// None for the first board.
    pub id: Option<String>,
    /// As the API's `period`. None for all time.
    pub period: Option<String>,
    pub bots: bool,
    /// None for the rules of today.
    pub rules_version: Option<u32>,
    pub start: PageStart,
}

/// Where a page of a board begins.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) enum PageStart {
    #[default]
    Top,
    Cursor(String),
    Around(PlayerId),
}

/// What quick match is asked for.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Search {
    pub wanted: GamePage,
    /// The bot to offer if nobody comes.
    pub bot: Strength,
    /// The last rival did not turn up. It is no part of the address.
    pub after_no_show: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum ModerationTab {
    Queue,
    /// With what is searched for, if anything.
    Players(Option<String>),
    /// Of the acts about one player, or of all.
    Log(Option<PlayerId>),
}

/// The level that stands for a board of the player's own making.
pub(crate) const CUSTOM_LEVEL: &str = "custom";

impl Route {
    /// Skips what it does not know in a query, such as chat apps add.
    pub(crate) fn parse(address: &str) -> Self {
        Self::known(address).unwrap_or_else(|| Self::Unknown(address.to_owned()))
    }

    fn known(address: &str) -> Option<Self> {
        let address = address.split('#').next().unwrap_or_default();
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let query = AddressQuery(query);
        let mut parts = path.split('/').filter(|part| !part.is_empty());
        let kind = parts.next().unwrap_or_default().to_ascii_lowercase();
        if kind == "moderation" {
            return Self::in_moderation(&parts.collect::<Vec<_>>(), &query);
        }
        let (name, None) = (parts.next(), parts.next()) else { return None };
        Some(match (kind.as_str(), name) {
            ("", None) => Self::Home,
            ("rooms", None) => Self::Rooms,
            ("lobby", None) => Self::Lobby,
            ("challenge", Some(player)) => {
                Self::Challenge(id(player)?.into(), query.get("game").map(|game| query.game_page(game)))
            }
            ("tournaments", None) => Self::Tournaments,
            ("t", Some(name)) => {
                Self::Tournament { id: tournament_id(name)?, plays: query.get("play").is_some() }
            }
            ("tv", None) => {
                Self::Tv(query.get("t").map_or(Some(None), |name| tournament_id(&name).map(Some))?)
            }
            ("about", None) => Self::About,
            ("account", None) => Self::Account,
            ("transfer", None) => Self::Transfer(None),
            ("transfer", Some(code)) => Self::Transfer(Some(id(code)?)),
            ("two", Some(game)) => Self::Pair(query.game_page(id(game)?)),
            ("settings", None) => Self::Settings,
            ("games", Some(game)) => Self::Game(query.game_page(id(game)?)),
            ("queue", Some(game)) => {
                let bot = query.word("bot").filter(|bot| *bot != Strength::Unknown).unwrap_or_default();
                Self::Queue(Search { wanted: query.game_page(id(game)?), bot, after_no_show: false })
            }
            ("boards", None) => Self::Board(query.board_page(None)),
            ("boards", Some(board)) => Self::Board(query.board_page(Some(id(board)?))),
            ("players", Some(player)) => Self::Player(id(player)?.into()),
            ("replay", Some(replay)) => Self::Replay(id(replay)?.into()),
            ("daily", None) => Self::Daily,
            ("beat", Some(run)) => Self::Beat(id(run)?.into()),
            ("join", Some(code)) => {
                let role = if query.get("watch").is_some() { Role::Spectator } else { Role::Player };
                Self::Room(code.parse().ok()?, role)
            }
            _ => return None,
        })
    }

    fn in_moderation(path: &[&str], query: &AddressQuery) -> Option<Self> {
        let filled = |key| query.get(key).filter(|value| !value.is_empty());
        Some(match path {
            [] => Self::Moderation(ModerationTab::Queue),
            ["players"] => Self::Moderation(ModerationTab::Players(filled("q"))),
            ["players", player] => Self::PlayerFile(id(player)?.into()),
            ["log"] => Self::Moderation(ModerationTab::Log(filled("player").map(Into::into))),
            _ => return None,
        })
    }
}

/// An id goes into the paths of requests, where it must not lead anywhere else.
fn id(text: &str) -> Option<String> {
    let is_plain = text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter));
    (is_plain && !text.starts_with('.')).then(|| text.to_owned())
}

/// It may have been typed from a wall, in either case.
fn tournament_id(text: &str) -> Option<TournamentId> {
    id(&text.to_ascii_lowercase()).map(Into::into)
}

struct AddressQuery<'a>(&'a str);

impl AddressQuery<'_> {
    fn get(&self, key: &str) -> Option<String> {
        let mut pairs = form_urlencoded::parse(self.0.as_bytes());
        pairs.find(|(found, _)| found == key).map(|(_, value)| value.into_owned())
    }

    fn word<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let word: value::StringDeserializer<value::Error> = self.get(key)?.into_deserializer();
        T::deserialize(word).ok()
    }

    fn game_page(&self, game: String) -> GamePage {
        let mode = self.word("mode").filter(|mode| *mode != Mode::Unknown).unwrap_or(Mode::Solo);
        GamePage { game, mode, level: self.get("level").unwrap_or_default() }
    }

    fn board_page(&self, id: Option<String>) -> BoardPage {
        let around = || self.get("around").map(|player| PageStart::Around(player.into()));
        BoardPage {
            id,
            period: self.get("period"),
            bots: self.get("players").is_some_and(|players| players == "bots"),
            rules_version: self.get("rules_version").and_then(|version| version.parse().ok()),
            start: self.get("cursor").map(PageStart::Cursor).or_else(around).unwrap_or_default(),
        }
    }
}

/// `?key=value&…` for the keys that have a value, or nothing.
pub(crate) fn query<'a>(pairs: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let given = pairs.into_iter().filter_map(|(key, value)| Some((key, value?)));
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(given).finish();
    if query.is_empty() { query } else { format!("?{query}") }
}

impl GamePage {
    fn pairs(&self) -> [(&'static str, Option<String>); 2] {
        let level = Some(self.level.clone()).filter(|level| !level.is_empty());
        [("mode", Some(self.mode.to_string())), ("level", level)]
    }
}

impl Search {
    pub(crate) fn of(wanted: GamePage) -> Self {
        Self { wanted, bot: Strength::default(), after_no_show: false }
    }
}

impl BoardPage {
    /// The top of a board, for all time.
    pub(crate) fn of(id: String) -> Self {
        Self { id: Some(id), ..Self::default() }
    }

    /// The address and the API have the same query, to which a request adds `extra`.
    pub(crate) fn query(&self, extra: &[(&str, &str)]) -> String {
        let start = match &self.start {
            PageStart::Top => None,
            PageStart::Cursor(cursor) => Some(("cursor", Some(cursor.clone()))),
            PageStart::Around(player) => Some(("around", Some(player.to_string()))),
        };
        let selection = [
            ("period", self.period.clone()),
            ("players", self.bots.then(|| "bots".to_owned())),
            ("rules_version", self.rules_version.map(|version| version.to_string())),
        ];
        let extra = extra.iter().map(|&(key, value)| (key, Some(value.to_owned())));
        query(selection.into_iter().chain(start).chain(extra))
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Home => f.write_str("/"),
            Self::Game(page) => write!(f, "/games/{}{}", page.game, query(page.pairs())),
            Self::Board(page) => match &page.id {
                Some(id) => write!(f, "/boards/{id}{}", page.query(&[])),
                None => write!(f, "/boards{}", page.query(&[])),
            },
            Self::Player(id) => write!(f, "/players/{id}"),
            Self::Rooms => f.write_str("/rooms"),
            Self::Lobby => f.write_str("/lobby"),
            Self::Challenge(id, None) => write!(f, "/challenge/{id}"),
            Self::Challenge(id, Some(page)) => {
                write!(
                    f,
                    "/challenge/{id}{}",
                    query([("game", Some(page.game.clone()))].into_iter().chain(page.pairs()))
                )
            }
            Self::Tournaments => f.write_str("/tournaments"),
            Self::Tournament { id, plays } => write!(f, "/t/{id}{}", if *plays { "?play" } else { "" }),
            Self::Tv(id) => write!(f, "/tv{}", query([("t", id.as_ref().map(TournamentId::to_string))])),
            Self::About => f.write_str("/about"),
            Self::Account => f.write_str("/account"),
            Self::Transfer(None) => f.write_str("/transfer"),
            Self::Transfer(Some(code)) => write!(f, "/transfer/{code}"),
            Self::Pair(page) => write!(f, "/two/{}{}", page.game, query(page.pairs())),
            Self::Settings => f.write_str("/settings"),
            Self::Queue(Search { wanted, bot, .. }) => {
                let bot = ("bot", (*bot != Strength::default()).then(|| bot.to_string()));
                write!(f, "/queue/{}{}", wanted.game, query(wanted.pairs().into_iter().chain([bot])))
            }
            Self::Room(code, Role::Spectator) => write!(f, "/join/{code}?watch"),
            Self::Room(code, _) | Self::FoundMatch(code, _) | Self::TournamentMatch(code, _) => {
                write!(f, "/join/{code}")
            }
            Self::Replay(id) => write!(f, "/replay/{id}"),
            Self::Daily | Self::NewRoom(NewRoom { daily: Some(true), .. }) => f.write_str("/daily"),
            Self::Beat(id) | Self::NewRoom(NewRoom { ghost: Some(id), .. }) => write!(f, "/beat/{id}"),
            Self::Moderation(ModerationTab::Queue) => f.write_str("/moderation"),
            Self::Moderation(ModerationTab::Players(text)) => {
                write!(f, "/moderation/players{}", query([("q", text.clone())]))
            }
            Self::Moderation(ModerationTab::Log(player)) => {
                write!(f, "/moderation/log{}", query([("player", player.as_ref().map(PlayerId::to_string))]))
            }
            Self::PlayerFile(id) => write!(f, "/moderation/players/{id}"),
            Self::NewRoom(room) => {
                let level = if room.params.is_some() { Some(CUSTOM_LEVEL) } else { room.level.as_deref() };
                let level = level.unwrap_or_default().to_owned();
                Self::Game(GamePage { game: room.game.clone(), mode: room.mode, level }).fmt(f)
            }
            Self::Unknown(address) => f.write_str(address),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_address_reads_back_as_it_was_printed() {
        for address in [
            "/",
            "/games/mines?mode=versus&level=expert",
            "/boards",
            "/boards/mines.solo.expert",
            "/boards/mines.solo.expert?period=2027-W04&players=bots&rules_version=1&cursor=a%2Bb%26",
            "/boards/mines.solo.expert?around=aB_1",
            "/players/aB_1",
            "/rooms",
            "/lobby",
            "/challenge/aB_1",
            "/challenge/aB_1?game=mines&mode=versus&level=expert",
            "/tournaments",
            "/t/0a1b",
            "/t/0a1b?play",
            "/tv",
            "/tv?t=0a1b",
            "/account",
            "/transfer",
            "/transfer/K7MX-3PK7-MX3P",
            "/two/sky-raid?mode=coop&level=arcade",
            "/settings",
            "/about",
            "/queue/mines?mode=versus&level=expert&bot=hard",
            "/join/K7MX3P",
            "/join/K7MX3P?watch",
            "/replay/aB-1",
            "/daily",
            "/beat/aB-1",
            "/moderation",
            "/moderation/players",
            "/moderation/players?q=a+%26+b",
            "/moderation/players/aB_1",
            "/moderation/log",
            "/moderation/log?player=aB_1",
        ] {
            assert_eq!(Route::known(address).map(|route| route.to_string()).as_deref(), Some(address));
        }
    }

    #[test]
    fn a_last_slash_and_what_is_not_known_in_a_query_make_no_difference() {
        for (typed, address) in [
            ("/Settings/?from=chat#top", "/settings"),
            ("/T/0A1B/", "/t/0a1b"),
            ("/games/mines/?mode=chess", "/games/mines?mode=solo"),
            ("/boards/a.solo.b/?rules_version=x&period=day", "/boards/a.solo.b?period=day"),
        ] {
            assert_eq!(Route::parse(typed).to_string(), address);
        }
    }

    #[test]
    fn other_addresses_name_no_place() {
        for address in [
            "/beat",
            "/players",
            "/players/..",
            "/players/a%2Fb",
            "/rooms/a",
            "/tv?t=a%26b",
            "/boards/a/b",
            "/join/K7",
            "/moderation/players/..",
            "/moderation/log/a",
        ] {
            assert_eq!(Route::parse(address), Route::Unknown(address.to_owned()));
        }
    }

    #[test]
    fn the_address_of_a_new_room_makes_no_room() {
        let mut room = NewRoom::default();
        (room.game, room.params) = ("mines".to_owned(), Some(serde_json::json!({"width": 9})));
        let page = GamePage { game: "mines".to_owned(), mode: Mode::Solo, level: CUSTOM_LEVEL.to_owned() };
        assert_eq!(Route::parse(&Route::NewRoom(room).to_string()), Route::Game(page));
    }
}
