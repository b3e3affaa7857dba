//! The games, a folder each.

mod grid_strike;
mod link;
mod mines;
mod rabbit;
mod sky_raid;

use crate::registry::{Kind, Registered};

/// In the order of the menus.
pub(crate) static GAMES: &[&dyn Kind] = &[
    &Registered::<grid_strike::GridStrike>::KIND,
    &Registered::<sky_raid::SkyRaid>::KIND,
    &Registered::<mines::Mines>::KIND,
    &Registered::<link::Link>::KIND,
    &Registered::<rabbit::Rabbit>::KIND,
];
