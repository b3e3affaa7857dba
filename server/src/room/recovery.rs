//! Rebuilding a room from the store, after a restart or a crash.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use heroboard_engine::{Match, Playback, Time};
use heroboard_shared::api::Event;
use heroboard_shared::{MatchId, RoomCode, Seat};
use tokio::time::{Duration, Instant};

use super::{Clock, Occupant, Plan, Play, Room, Stage};
use crate::lobby::LobbyError;
use crate::services::Services;
use crate::store::{Epoch, RoomJournal, SavedRoom, SavedSeat, StoreError, StoredLog};
use crate::wall_clock;

impl Room {
    pub(crate) async fn recover(
        services: Arc<Services>,
        code: RoomCode,
        saved: SavedRoom,
        epoch: Epoch,
    ) -> Result<Self, LobbyError> {
        let mut accounts = Vec::new();
        let mut occupants = Vec::new();
        for seat in &saved.seats {
            occupants.push(match seat {
                SavedSeat::Free => Occupant::Nobody,
                SavedSeat::Bot(strength) => Occupant::Bot(*strength),
                SavedSeat::Player(id) | SavedSeat::Left(id) => {
                    let account = services.store.account(id).await?;
                    let account =
                        account.ok_or_else(|| StoreError::Damaged(format!("player {id} is missing")))?;
                    accounts.push(account.clone());
                    Occupant::Player(account.player)
                }
            });
        }
        let SavedRoom { owner, public, from_queue, .. } = saved;
        let mut room = Self::new(
            services,
            code,
            Plan { setup: saved.setup.today()?, occupants, owner, public, from_queue },
        );
        room.journal = RoomJournal::new(room.services.journal.clone(), room.code.clone(), epoch);
        // Other nodes still have the status that its last node left.
        room.news.room = true;
        for (place, seat) in room.seats.iter_mut().zip(&saved.seats) {
            place.left = matches!(seat, SavedSeat::Left(_));
        }
        if let Some(id) = saved.match_id {
            room.recover_match(id).await?;
        }
        // Somebody may have been banned meanwhile.
        accounts.into_iter().for_each(|account| room.player_changed(account));
        Ok(room)
    }

    async fn recover_match(&mut self, id: MatchId) -> Result<(), LobbyError> {
        let services = self.services.clone();
        let result = services.store.result(&id).await?;
        let Some(log) = services.store.log(&id).await? else { return Ok(()) };
        let (started_at, next_chunk) = (log.started_at, log.next_chunk);
        let mut game = services.quotas.dealers.run(None, move || rebuild(&log)).await??;
        self.seat_bots(game.as_mut());
        self.journal.resume(next_chunk);

        // A puzzle's clock has run through the outage. A race may even be counting down still.
        let elapsed_ms = wall_clock::now() - started_at;
        let wait = Duration::from_millis(elapsed_ms.min(0).unsigned_abs()).min(services.limits.countdown);
        let base = Time::try_from(elapsed_ms.max(0)).unwrap_or(Time::MAX).max(game.now());
        let clock = Clock::new(
            base,
            Instant::now() + wait,
            Clock::unit(self.setup.info().pace, services.limits.tick),
        );
        let stage = if wait.is_zero() { Stage::Running } else { Stage::Countdown };
        self.play = Some(Play { id, game, clock, beat: None, stage });

        match result {
            Some(result) => self.conclude(result),
            None => self.pause(None),
        }
        Ok(())
    }
}

/// A log that does not play through ends as aborted, at the place where it failed.
fn rebuild(log: &StoredLog) -> Result<Box<dyn Match>, StoreError> {
    let playback = Playback::new(&log.deal, log.entries.clone());
    let mut playback = playback.map_err(|bad| StoreError::Damaged(bad.message))?;
    let played = catch_unwind(AssertUnwindSafe(|| playback.play_to(log.reached)));
    let mut game = playback.into_game();
    if let Err(cause) = played.unwrap_or_else(|_| Err("the game panicked".into())) {
        tracing::error!(setup = %log.deal.setup, cause, "a match cannot be recovered, and is aborted");
        game.take_log();
        let _ = game.apply_event(Seat(0), Event::Abort);
    }
    Ok(game)
}
