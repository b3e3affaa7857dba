//! Telling the player of others who come and go.

use heroboard_shared::api::{Mode, Room};

use super::state::RoomState;
use crate::language::tr;
use crate::shell::Shell;
use crate::sound::cues;

/// Tells what has changed since the room was `old`.
pub(super) fn announce(old: &Room, state: &RoomState, shell: &mut Shell) {
    for (seat, now) in state.others() {
        let Some(before) = old.seats.get(seat.index()) else { continue };
        // The seat of somebody who leaves a match is only freed when that ends.
        let has_left = before.connected && (now.player.is_none() || (now.retired && !now.connected));
        let is_out = now.retired && !before.retired && old.mode == Mode::Coop && state.is_contender();
        match &before.player {
            None if now.player.is_some() => shell.sounds.push(cues::ARRIVAL),
            Some(player) if has_left => shell.say(tr!("room-player-left", name = player.name)),
            Some(player) if is_out => shell.say(tr!("room-player-out", name = player.name)),
            _ => {}
        }
    }
}
