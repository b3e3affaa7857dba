//! Records as CSV.

use csv::{Terminator, WriterBuilder};
use heroboard_shared::api::Records;
use unicode_normalization::UnicodeNormalization as _;

use crate::http::{Answer, ApiError};

const COLUMNS: [&str; 6] = ["rank", "players", "score", "subscore", "achieved_at", "match_id"];
/// The names of an app's players need not differ, so its export also has their ids.
const APP_COLUMNS: [&str; 2] = ["player_id", "metadata"];
/// Without it, Excel does not read a file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

#[derive(Clone, Copy, PartialEq)]
pub(in crate::http) enum Part {
    /// What `format=csv` gives.
    Page,
    StartOfExport,
    RestOfExport,
}

pub(in crate::http) fn write(page: &Records, part: Part) -> Answer<Vec<u8>> {
    let start = if part == Part::StartOfExport { BYTE_ORDER_MARK } else { "" };
    let line_end = if part == Part::Page { Terminator::Any(b'\n') } else { Terminator::CRLF };
    let mut csv = WriterBuilder::new().terminator(line_end).from_writer(Vec::from(start));
    let width = COLUMNS.len() + if part == Part::Page || page.verified { 0 } else { APP_COLUMNS.len() };
    if part != Part::RestOfExport {
        csv.write_record(COLUMNS.iter().chain(&APP_COLUMNS).take(width)).map_err(ApiError::internal)?;
    }
    for record in &page.records {
        let metadata =
            record.metadata.as_ref().map(serde_json::to_string).transpose().map_err(ApiError::internal)?;
        let cells = [
            record.rank.to_string(),
            Vec::from_iter(record.players.iter().map(|player| as_text(&player.name))).join(" & "),
            record.score.to_string(),
            record.subscore.to_string(),
            record.achieved_at.clone(),
            record.match_id.to_string(),
            record.players.iter().map(|player| as_text(player.id.as_str())).collect(),
            as_text(&metadata.unwrap_or_default()),
        ];
        csv.write_record(&cells[..width]).map_err(ApiError::internal)?;
    }
    csv.into_inner().map_err(ApiError::internal)
}

/// Keeps a spreadsheet from running a name as a formula, also one that starts full-width, or after a semicolon,
/// where many locales split cells.
fn as_text(name: &str) -> String {
    let is_formula = |part: &str| {
        part.trim_start_matches([' ', '"']).nfkc().next().is_some_and(|first| "=+-@".contains(first))
    };
    name.split_inclusive(';')
        .map(|part| if is_formula(part) { format!("'{part}") } else { part.into() })
        .collect()
}
