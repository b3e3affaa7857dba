//! Chooses a hint that does not lead into a dead end. Replays run this, so its choice is part of the rules.

use heroboard_shared::games::link::{Board, Point};

use super::tuning::Tuning;

/// The first pair from which the board is seen to clear, or else just the first.
///
/// The play-out that vouches for one hint starts with the next, so once a hint is sound, all that follow are.
pub(super) fn choose(board: &Board, gravity: bool, tuning: &Tuning) -> Option<[Point; 2]> {
    let tries = if board.tiles().count() <= tuning.hint_most_tiles { tuning.hint_tries } else { 0 };
    let sound = board.pairs().take(tries).find(|&pair| clears(board.clone(), pair, gravity));
    sound.or_else(|| board.pairs().next())
}

/// Plays `first`, and then always the first pair that there is.
fn clears(mut board: Board, first: [Point; 2], gravity: bool) -> bool {
    let mut next = Some(first);
    while let Some(pair) = next {
        board.remove(pair, gravity);
        next = board.pairs().next();
    }
    board.tiles().next().is_none()
}
