//! Telling the player of others who come and go.

use heroboard_shared::api::{Mode, Room};

use super::visit::Visit;
use crate::arcade::Arcade;
use crate::sound::cues;
use crate::trf;

/// Tells what has changed since the room was `old`.
pub(super) fn announce(old: &Room, visit: &Visit, arcade: &mut Arcade) {
    for (seat, now) in visit.others() {
        let Some(before) = old.seats.get(seat.index()) else { continue };
        // The seat of somebody who leaves a match is only freed when that ends.
        let has_left = before.connected && (now.player.is_none() || (now.retired && !now.connected));
        let is_out = now.retired && !before.retired && old.mode == Mode::Coop && visit.is_contender();
        match &before.player {
            None if now.player.is_some() => arcade.sounds.push(cues::ARRIVAL),
            Some(player) if has_left => {
                arcade.say(trf!("{} has left the room", "{} 已离开房间", player.name))
            }
            Some(player) if is_out => arcade.say(trf!("{} is out of this run", "{} 已退出本局", player.name)),
            _ => {}
        }
    }
}
