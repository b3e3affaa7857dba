//! The games, a folder each.

mod grid_strike;
mod link;
mod mines;
mod rabbit;
mod sky_raid;

use crate::registry::{DynGame, Registered};

/// In the order of the menus.
pub(crate) static GAMES: &[&dyn DynGame] = &[
    &Registered::<grid_strike::GridStrike>::GAME,
    &Registered::<sky_raid::SkyRaid>::GAME,
    &Registered::<mines::Mines>::GAME,
    &Registered::<link::Link>::GAME,
    &Registered::<rabbit::Rabbit>::GAME,
];
