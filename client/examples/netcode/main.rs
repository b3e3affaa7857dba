//! Flies the client's network code over simulated networks, prints the figures, and exits 1 if one misses its target.

mod feel;
mod hands;
mod limits;
mod network;
mod player;
mod report;
mod room;
mod session;
mod shooters;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use clap::Parser;
use heroboard_tests::TestServer;

use crate::feel::Feel;
use crate::network::Network;
use crate::report::{Check, Line};
use crate::shooters::SHOOTERS;

/// Each with the number of hits to count.
const NETWORKS: [(Network, u32); 8] = [
    (Network::Steady(0), 200),
    (Network::Steady(80), 200),
    (Network::Steady(150), 500),
    (Network::Steady(300), 200),
    (Network::Stalling(150), 500),
    (Network::Changing([80, 300]), 200),
    (Network::Lossy(150, 1), 500),
    (Network::Lossy(150, 3), 500),
];

/// Measures how the shooters feel over a network.
#[derive(Parser)]
struct Options {
    /// Left out, every shooter
    game: Option<String>,
    /// Only the 150 ms row, against a real server on loopback and in real time. It needs a machine that is not busy
    #[arg(long)]
    live: bool,
}

fn main() -> ExitCode {
    let Options { game: wanted, live } = Options::parse();
    let is_wanted = |shooter: &&dyn Check| wanted.as_ref().is_none_or(|wanted| wanted == shooter.id());
    let shooters: Vec<&dyn Check> = SHOOTERS.iter().copied().filter(is_wanted).collect();
    if shooters.is_empty() {
        let ids: Vec<_> = SHOOTERS.iter().map(|shooter| shooter.id()).collect();
        eprintln!("there is no shooter {:?}; choose from {}", wanted.unwrap_or_default(), ids.join(", "));
        return ExitCode::from(2);
    }
    let mut misses = 0;
    let mut print = |Line { holds, text }| {
        println!("{:4} {text}", if holds { "ok" } else { "MISS" });
        misses += u32::from(!holds);
    };

    println!("Targets: every press; 99% of inputs; lead at most +60 ms; error under 2 px; 99% of hits");
    println!(
        "With loss: every press; for each percent lost, at most 1.5% of inputs late and 3% of hits unseen"
    );
    println!("{:17} {:15} {}", "", "round trip", Feel::HEADING);
    if live {
        let server = TestServer::with(|config| config.limits.countdown = std::time::Duration::from_secs(3));
        shooters.iter().for_each(|shooter| print(shooter.feel_live(server.url(), 100)));
    } else {
        shooters.iter().for_each(|shooter| {
            NETWORKS.into_iter().for_each(|(network, hits)| print(shooter.feel(network, hits)))
        });
        println!(
            "\n{:31} {:19}{:19}{:19}stamping behind",
            "Best second, shortest reload", "honest", "flooding", "stamping ahead"
        );
        shooters.iter().flat_map(|shooter| shooter.cheats()).for_each(&mut print);
        println!("\n{:53} binary, limit  with pongs  counted", "Payload bytes a second to one client");
        shooters.iter().flat_map(|shooter| shooter.streams()).for_each(&mut print);
    }
    ExitCode::from(u8::from(misses > 0))
}
