//! Many clients on real sockets, and what they see. The benchmark drives other servers with the same [`Swarm`].

mod arcade;
mod report;
mod script;
mod swarm;
#[cfg(test)]
mod tests;
mod visitor;

pub use arcade::{Arcade, Play, http_client};
pub use report::{Report, Spread, Tally};
pub use script::Script;
pub use swarm::{Client, Moment, Socket, Swarm, Target, connect};
