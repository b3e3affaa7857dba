//! Numbers and times, as players read them.

use crate::language::tr;

/// Such as `3:07`.
pub(crate) fn minutes(ms: u64) -> String {
    format!("{}:{:02}", ms / 60_000, ms / 1000 % 60)
}

/// Such as `12,300`.
pub(crate) fn grouped(number: i64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => {
            let rest = format!("{:03}", (number % 1000).abs());
            tr!("number-thousands", thousands = grouped(thousands), rest)
        }
    }
}
