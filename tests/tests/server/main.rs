//! The protocol and the HTTP API, against the real server over real sockets.

mod absences;
mod accounts;
mod boards;
mod error_codes;
mod http;
mod inputs;
mod joining;
mod limits;
mod matches;
mod outages;
mod pausing;
mod puzzles;
mod queue;
mod quotas;
mod replays;
mod seats;
mod spectators;
mod upgrades;
mod upkeep;
