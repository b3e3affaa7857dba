//! Heroboard's database schema, in a crate so that packages hold it. Internal: it may change in any release.
//!
//! A released migration is never edited. Add the next one.

#![doc(hidden)]

/// The name and SQL of each SQLite migration. The first is schema version 1.
pub const SQLITE: &[(&str, &str)] = &[("arcade", include_str!("../sqlite/0001_arcade.sql"))];
