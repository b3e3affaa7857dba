//! The whole client, without a window, against a real server.

mod accounts;
mod boards;
mod failures;
mod focus;
mod menus;
mod phones;
mod player;
mod results;
mod rooms;
mod slips;
