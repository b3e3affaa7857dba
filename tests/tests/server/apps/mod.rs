//! Boards for other games.

mod keys;
mod moderation;
mod reading;
mod scores;

fn rows<const N: usize>(rows: [(&str, i64); N]) -> Vec<(String, i64)> {
    rows.map(|(name, score)| (name.into(), score)).into()
}
