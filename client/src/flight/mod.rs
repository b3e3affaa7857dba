//! All that shooters share, so that each of them is only a painter: implement [`Shooter`], and make its screen
//! with [`screen`].

mod attention;
mod backdrop;
mod drag;
mod effects;
mod gap;
mod key_hint;
mod keyboard;
pub mod net;
mod pen;
mod pilot;
mod screen;
#[cfg(test)]
mod tests;
mod viewport;

pub(crate) use attention::notice_focus;
pub use backdrop::Backdrop;
pub use drag::Steering;
pub use effects::Effects;
pub(crate) use key_hint::{key_cap, key_hint};
pub use net::{OwnShip, Scene, Shot};
pub(crate) use pen::Pen;
pub use screen::{Shooter, screen};
pub use viewport::FieldViewport;
