//! The arcade's decisions, as pure functions: who may play, whom they meet, and what a match counts for.
//!
//! Nothing here reads a clock or a database, so each rule can be read and tested by itself.

pub(crate) mod allowance;
pub(crate) mod arena;
pub(crate) mod counting;
mod daily;
pub(crate) mod dodging;
pub(crate) mod duel;
pub(crate) mod ghost;
pub(crate) mod keeping;
#[cfg(test)]
mod league;
pub(crate) mod pairing;
mod participant;
pub(crate) mod rating;
pub(crate) mod reserving;
mod spec;
pub(crate) mod suspicion;
pub(crate) mod undoing;

pub(crate) use daily::{DailyTry, Day};
pub(crate) use participant::{Bar, Participant, built_in_bot, is_built_in_bot, unrank};
pub(crate) use spec::{Absence, CountsFor, DealFrom, MatchSpec, Origin, Roster, Terms};
