//! Heroboard's manual, in a crate so that packages hold it. Internal: it may change in any release.

#![doc(hidden)]

macro_rules! pages {
    ($($path:literal,)+) => {
        &[$(($path, include_str!($path))),+]
    };
}

/// The path and the Markdown of each page.
pub const PAGES: &[(&str, &str)] = pages![
    "adding-a-game.md",
    "api.md",
    "apps.md",
    "architecture.md",
    "balance.md",
    "cluster.md",
    "daily-and-ghosts.md",
    "events.md",
    "games/grid-strike.md",
    "games/link.md",
    "games/mines.md",
    "games/puzzles.md",
    "games/rabbit.md",
    "games/sky-raid.md",
    "hosting.md",
    "https.md",
    "meeting.md",
    "moderating.md",
    "netcode.md",
    "performance.md",
    "playing.md",
    "protocol.md",
    "reliability.md",
    "translating.md",
];
