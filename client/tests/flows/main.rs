//! The whole client, without a window, against a real server.

mod accounts;
mod boards;
mod failures;
mod menus;
mod player;
mod rooms;
