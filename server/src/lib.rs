//! The Heroboard server.
//!
//! Its interface is its command line, HTTP API and WebSocket protocol. This library is internal to Heroboard's
//! own programs and tests, and may change in any release.

#![doc(hidden)]

mod backups;
mod barred_words;
mod bus;
pub mod cli;
mod config;
mod door;
mod events;
mod grounds;
mod http;
mod links;
mod lobby;
mod names;
mod own_address;
mod policy;
mod quotas;
mod random;
mod room;
mod room_task;
mod server;
mod services;
mod slug;
mod socket;
mod store;
mod telemetry;
mod tick_slots;
mod tls;
mod upkeep;
mod wall_clock;

pub use barred_words::BlockedWords;
pub use cli::apps::add_app;
pub use config::{Acme, Backups, Config, Https, Limits, PemFiles, Rate};
pub use policy::arena::{Contender, pairs as arena_pairs};
pub use server::Server;
pub use store::{BoardProbe, install_drivers, pack_log, reread_cursor};
