//! The Heroboard client, for desktop and browser. It draws views and sends inputs; it knows no rules.
//!
//! [`App`] runs the `router`, which shows one of the `screens` for each `route`. They share one `Shell`. A room's
//! screen keeps a `net` session, and hands what it hears to one of the [`games`]. Whatever differs between desktop
//! and browser is in [`platform`] and `launch`.
//!
//! Nothing here is a stable API: the library exists for the `heroboard` program and its tests.

#![doc(hidden)]

mod address;
mod app;
mod bots;
mod catalog;
pub mod clock;
mod companions;
pub mod flight;
pub mod game;
pub mod games;
mod jukebox;
pub mod keys;
pub mod language;
mod launch;
mod live;
mod net;
mod numbers;
pub mod outbox;
pub mod pads;
pub mod paint;
pub mod platform;
mod probe;
pub mod race;
mod right_to_left;
mod route;
mod router;
mod saved;
mod screens;
pub mod settings;
mod shell;
pub mod sound;
pub mod theme;
mod venue;
pub mod widgets;
mod words;

pub use address::Address;
pub use app::App;
pub use launch::run;
