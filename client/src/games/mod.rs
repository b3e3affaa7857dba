//! The games that this client can draw. To add one, give it a folder with a [`Game`], and list it here.

mod grid_strike;
mod link;
mod mines;
mod rabbit;
mod sky_raid;

use crate::game::Game;

/// In the order of the home screen.
pub static GAMES: &[&Game] = &[
    // One line a game.
    &grid_strike::GAME,
    &sky_raid::GAME,
    &mines::GAME,
    &link::GAME,
    &rabbit::GAME,
];

/// The game that the server calls `id`.
pub fn find(id: &str) -> Option<&'static Game> {
    GAMES.iter().copied().find(|game| game.id == id)
}
