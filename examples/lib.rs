//! Heroboard's example programs, in a crate so that packages hold them. Internal: it may change in any release.

#![doc(hidden)]

/// The name and the text of each file.
pub const FILES: &[(&str, &str)] = &[
    ("bot.py", include_str!("bot.py")),
    ("guess.py", include_str!("guess.py")),
    ("hero-board.html", include_str!("hero-board.html")),
    ("notifier.py", include_str!("notifier.py")),
    ("requirements.txt", include_str!("requirements.txt")),
];
