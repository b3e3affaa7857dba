//! Those who have played beside the device's own player. Each is a player of their own, with a token.

use heroboard_shared::api::Session;
use serde::{Deserialize, Serialize};

/// More than ever take turns at one keyboard.
const MOST: usize = 8;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Companion {
    pub id: heroboard_shared::PlayerId,
    /// As last heard.
    pub name: String,
    pub token: String,
}

/// The one who plays now comes first.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Companions(Vec<Companion>);

impl From<Session> for Companion {
    fn from(Session { player, token, .. }: Session) -> Self {
        Self { id: player.id, name: player.name, token }
    }
}

impl Companions {
    pub(crate) fn present(&self) -> Option<&Companion> {
        self.0.first()
    }

    pub(crate) fn others(&self) -> &[Companion] {
        self.0.get(1..).unwrap_or_default()
    }

    pub(crate) fn has_room(&self) -> bool {
        self.0.len() < MOST
    }

    pub(crate) fn choose(&mut self, companion: Companion) {
        self.0.retain(|other| other.id != companion.id);
        self.0.insert(0, companion);
    }

    pub(crate) fn forget(&mut self, token: &str) {
        self.0.retain(|companion| companion.token != token);
    }
}
