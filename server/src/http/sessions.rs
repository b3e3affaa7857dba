//! The tokens that open sockets were let in with, so that signing a token out ends them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use heroboard_shared::PlayerId;
use tokio_util::sync::CancellationToken;

use crate::store::{Store, StoreError, TokenHash};

/// Cancelled when its token has been signed out.
pub(super) type Session = Arc<CancellationToken>;

type Open = BTreeMap<PlayerId, BTreeMap<TokenHash, Weak<CancellationToken>>>;

#[derive(Default)]
pub(crate) struct Sessions(Mutex<Open>);

impl Sessions {
    fn open(&self) -> MutexGuard<'_, Open> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn begin(&self, player: PlayerId, token: TokenHash) -> Session {
        let mut open = self.open();
        let known = open.entry(player).or_default().entry(token).or_default();
        let session = known.upgrade().unwrap_or_default();
        *known = Arc::downgrade(&session);
        session
    }

    /// Ends those of the player's sessions whose tokens are gone.
    pub(super) async fn review(&self, store: &Store, player: &PlayerId) -> Result<(), StoreError> {
        let sessions = self.open().get(player).cloned().unwrap_or_default();
        for (token, session) in sessions {
            if let Some(session) = session.upgrade()
                && store.account_by_token(&token).await?.is_none()
            {
                session.cancel();
            }
        }
        Ok(())
    }

    pub(super) fn end_all(&self, player: &PlayerId) {
        let sessions = self.open().remove(player).unwrap_or_default();
        sessions.values().filter_map(Weak::upgrade).for_each(|session| session.cancel());
    }

    /// Forgets those whose sockets have closed.
    pub(super) fn tidy(&self) {
        self.open().retain(|_, sessions| {
            sessions.retain(|_, session| session.strong_count() > 0);
            !sessions.is_empty()
        });
    }
}
