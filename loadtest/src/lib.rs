//! Heroboard's load generator: many clients on real sockets, and a report of what they see.
//!
//! Run it as `heroboard-server loadtest`. The benchmark drives other servers with the same [`Swarm`]. This library is
//! internal to Heroboard's own programs, and may change in any release.

#![doc(hidden)]

mod heroboard;
mod report;
mod script;
mod swarm;
#[cfg(test)]
mod tests;
mod visitor;

pub use heroboard::{HeroboardTarget, InputSource, http_client};
pub use report::{Report, Spread, Tally};
pub use script::Script;
pub use swarm::{ClientSocket, ClientTurn, LoadTarget, Swarm, SwarmClient, connect};
