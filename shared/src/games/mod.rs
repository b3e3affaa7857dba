//! Each game's input and view, in a folder of its own.

pub mod grid_strike;
pub mod link;
pub mod mines;
pub mod rabbit;
pub mod sky_raid;
