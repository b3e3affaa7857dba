//! What the server offers, matched to the games that this client can draw.

use heroboard_shared::api::{Board, Choice, GameInfo, Mode, ModeInfo, NewRoom, Strength, Unit};
use heroboard_shared::construct;

use crate::game::{Game, Pace};
use crate::games::GAMES;
use crate::route::GamePage;

/// How many bots a player meets who starts a party alone.
pub(crate) const PARTY_BOTS: u32 = 15;

const DAILY_SUFFIX: &str = ".daily";

pub(crate) fn daily_board_id(game: &Game) -> String {
    format!("{}{DAILY_SUFFIX}", game.id)
}

#[derive(Default)]
pub(crate) struct Catalog {
    pub offered: Vec<GameInfo>,
    pub boards: Vec<Board>,
}

/// A game, one of its modes, and one of that mode's levels.
#[derive(Clone)]
pub(crate) struct Pick {
    pub game: &'static Game,
    pub mode: Mode,
    pub level: String,
}

impl Pick {
    pub(crate) fn choice(&self) -> Choice {
        construct!(Choice { game: self.game.id.to_owned(), mode: self.mode, level: Some(self.level.clone()) })
    }

    pub(crate) fn new_room(&self) -> NewRoom {
        let Choice { game, mode, level, .. } = self.choice();
        construct!(NewRoom { game, mode, level, .. })
    }

    /// A party that is full with the player and its bots, and so starts at once.
    pub(crate) fn party_of_bots(&self, strength: Strength) -> NewRoom {
        let mut room = self.new_room();
        (room.seats, room.bots, room.bot) = (Some(PARTY_BOTS + 1), Some(PARTY_BOTS), Some(strength));
        room
    }

    pub(crate) fn page(&self) -> GamePage {
        GamePage { game: self.game.id.to_owned(), mode: self.mode, level: self.level.clone() }
    }

    pub(crate) fn board_id(&self) -> String {
        format!("{}.{}.{}", self.game.id, self.mode, self.level)
    }
}

impl Catalog {
    pub(crate) fn games(&self) -> impl Iterator<Item = &'static Game> {
        GAMES.iter().copied().filter(|game| self.modes(game).next().is_some())
    }

    pub(crate) fn of_pace(&self, pace: Pace) -> Self {
        let has_pace = |id: &str| crate::games::find(id).is_some_and(|game| game.pace == pace);
        let offered = self.offered.iter().filter(|info| has_pace(&info.id)).cloned().collect();
        Self { offered, boards: self.boards.clone() }
    }

    /// Whether the server has games that only a newer client can draw.
    pub(crate) fn has_unknown_games(&self) -> bool {
        self.offered.iter().any(|info| crate::games::find(&info.id).is_none())
    }

    pub(crate) fn modes(&self, game: &Game) -> impl Iterator<Item = &ModeInfo> {
        let offered = self.offered.iter().filter(|info| info.id == game.id);
        offered.flat_map(|info| &info.modes).filter(|mode| mode.id != Mode::Unknown)
    }

    pub(crate) fn levels(&self, game: &Game, mode: Mode) -> &[String] {
        let info = self.offered.iter().find(|info| info.id == game.id);
        info.and_then(|info| info.modes.iter().find(|info| info.id == mode)).map_or(&[], |mode| &mode.levels)
    }

    /// `level` if the mode has it, and otherwise the mode's default.
    pub(crate) fn pick(&self, game: &'static Game, mode: Mode, level: &str) -> Pick {
        let levels = self.levels(game, mode);
        let level =
            levels.iter().find(|offered| *offered == level).or(levels.first()).cloned().unwrap_or_default();
        Pick { game, mode, level }
    }

    /// What is on offer nearest to `page`. None if its game is not.
    pub(crate) fn find(&self, page: &GamePage) -> Option<Pick> {
        let game = self.games().find(|game| game.id == page.game)?;
        let mode = self.modes(game).find(|mode| mode.id == page.mode).or_else(|| self.modes(game).next())?;
        Some(self.pick(game, mode.id, &page.level))
    }

    /// The first game that has versus, unless `page` names another.
    pub(crate) fn duel(&self, page: Option<&GamePage>) -> Option<Pick> {
        let duels = || self.games().filter(|game| self.modes(game).any(|mode| mode.id == Mode::Versus));
        let game = duels().find(|game| page.is_some_and(|page| page.game == game.id)).or(duels().next())?;
        Some(self.pick(game, Mode::Versus, page.map_or("", |page| &page.level)))
    }

    pub(crate) fn board(&self, id: &str) -> Option<&Board> {
        self.boards.iter().find(|board| board.id == id)
    }

    /// The game whose daily board has this id. The server does not list those.
    pub(crate) fn game_of_daily(&self, board: &str) -> Option<&'static Game> {
        self.games().find(|game| board.strip_suffix(DAILY_SUFFIX) == Some(game.id))
    }

    pub(crate) fn board_of(&self, game: &str, mode: Mode, level: &str) -> Option<&Board> {
        self.boards.iter().find(|board| board.game == game && board.mode == mode && board.level == level)
    }

    /// What the scores in a game's results count. Its versus boards hold ratings instead.
    pub(crate) fn unit(&self, game: &str) -> Unit {
        let board = self.boards.iter().find(|board| board.game == game && board.unit != Unit::Rating);
        board.map_or(Unit::Points, |board| board.unit)
    }
}
