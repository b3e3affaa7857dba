//! The Heroboard client, for desktop and browser. It draws views and sends inputs; it knows no rules.
//!
//! Nothing here is a stable API: the library exists for the `heroboard` program and its tests.
#![doc(hidden)]

pub mod clock;
pub mod flight;
pub mod games;
pub mod keys;
pub mod language;
pub mod outbox;
pub mod paint;
pub mod race;
pub mod settings;
pub mod sound;
pub mod theme;
pub mod widgets;
