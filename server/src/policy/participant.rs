//! Players as a match sees them.

use heroboard_engine::Rejected;
use heroboard_shared::api::{ErrorCode, MatchResult, Mode, Player, Strength, UnrankedReason};
use heroboard_shared::{PlayerId, construct};

/// A player, and whether they may play.
#[derive(Debug, Clone)]
pub(crate) struct Participant {
    pub(crate) player: Player,
    pub(crate) bar: Option<Bar>,
}

/// Why a player may not play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bar {
    Banned,
    Deleted,
}

impl Bar {
    pub(crate) fn refusal(self) -> Rejected {
        match self {
            Self::Banned => Rejected::new(ErrorCode::Banned, "the host has banned this player"),
            Self::Deleted => Rejected::new(ErrorCode::Unauthorized, "this account has been deleted"),
        }
    }
}

impl Participant {
    /// Brings a result that the player is in up to date. A run's record goes with the account of any who made it.
    pub(crate) fn show_in(&self, result: &mut MatchResult) {
        let Some(seat) = result.seats.iter_mut().find(|seat| seat.player.id == self.player.id) else {
            return;
        };
        seat.player = self.player.clone();
        if self.bar == Some(Bar::Deleted) && result.ranked && result.mode != Mode::Versus {
            (result.ranked, result.unranked_reason) = (false, Some(UnrankedReason::PlayerDeleted));
            result.seats.iter_mut().for_each(|seat| seat.records.clear());
        }
    }
}

/// One of the three players that the first migration makes.
pub(crate) fn built_in_bot(strength: Strength) -> Player {
    construct!(Player {
        id: format!("bot-{strength}").into(),
        name: format!("{strength:?} Bot"),
        bot: true,
        ..
    })
}

pub(crate) fn is_built_in_bot(id: &PlayerId) -> bool {
    id.as_str().starts_with("bot-")
}
