//! The games, a folder each.

mod grid_strike;
mod link;
mod mines;
mod rabbit;
mod sky_raid;

use crate::registry::{Registered, Versions};

/// In the order of the menus, each with its rules versions. A version that was released stays for ever.
pub(crate) static GAMES: &[Versions] = &[
    &[&Registered::<grid_strike::GridStrike>::GAME],
    &[&Registered::<sky_raid::SkyRaid>::GAME],
    &[&Registered::<mines::Mines>::GAME],
    &[&Registered::<link::Link>::GAME],
    &[&Registered::<rabbit::Rabbit>::GAME],
];
