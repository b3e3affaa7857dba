//! The whole client, without a window, against a real server.

mod accounts;
mod apps;
mod boards;
mod cases;
mod daily;
mod emotes;
mod failures;
mod focus;
mod ghosts;
mod history;
mod layouts;
mod legibility;
mod meeting;
mod menus;
mod moderation;
mod parties;
mod phones;
mod player;
mod private;
mod quick_match;
mod ratings;
mod reports;
mod results;
mod rooms;
mod slips;
