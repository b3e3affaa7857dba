//! What a player can set.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::keys::Keys;
use crate::language::Language;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// None follows the system.
    pub language: Option<Language>,
    /// From 0 to 100.
    pub volume: u8,
    pub muted: bool,
    /// No shake, flashes, scrolling backgrounds or sliding panels.
    pub reduced_motion: bool,
    /// Marking a cell goes on from the flag to `?`.
    pub question_marks: bool,
    pub keys: Keys,
    /// The solo level that each game was last played at, by game id.
    pub levels: BTreeMap<String, String>,
    /// The desktop client goes back to this server when it is given none.
    pub server: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            volume: 70,
            muted: false,
            reduced_motion: false,
            question_marks: true,
            keys: Keys::default(),
            levels: BTreeMap::new(),
            server: None,
        }
    }
}
