//! The real program: its commands, and what happens when it is killed, stopped or frozen.
//!
//! The cluster's tests start PostgreSQL and nginx, and run only with `--include-ignored`.

#![cfg(unix)]
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod admin;
mod arena;
mod backups;
mod cluster;
mod crashes;
mod crowd;
mod fixtures;
mod https;
mod nginx;
mod postgres;
mod program;
mod programmers;
mod replicas;
mod serving;
mod storm;
mod verifying;
