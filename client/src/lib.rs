//! The Heroboard client, for desktop and browser. It draws views and sends inputs; it knows no rules.
//!
//! [`App`] shows a stack of `screens`, which share one `Arcade`. A room's screen keeps a `net` session, and hands
//! what it hears to one of the [`games`]. Whatever differs between desktop and browser is in [`platform`].
//!
//! Nothing here is a stable API: the library exists for the `heroboard` program and its tests.

#![doc(hidden)]

mod address;
mod app;
mod arcade;
mod catalog;
pub mod clock;
pub mod flight;
pub mod game;
pub mod games;
pub mod keys;
pub mod language;
mod net;
mod numbers;
pub mod outbox;
pub mod paint;
pub mod platform;
mod probe;
pub mod race;
mod saved;
mod screens;
pub mod settings;
pub mod sound;
pub mod theme;
pub mod widgets;
mod words;

pub use address::Address;
pub use app::App;
