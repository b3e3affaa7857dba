//! Pauses a shooter for a player who flies alone and has turned to another tab or window.

use std::cell::Cell;

use heroboard_shared::Seat;
use heroboard_shared::api::{Phase, Room};
use heroboard_shared::protocol::ClientMessage;

use crate::bots;
use crate::outbox::Outbox;

thread_local! {
    static FOCUSED: Cell<bool> = const { Cell::new(true) };
}

/// Says whether the window has the keyboard. A hidden one draws nothing, so its screen cannot find out by itself.
pub(crate) fn notice_focus(focused: bool) {
    FOCUSED.set(focused);
}

#[derive(Default)]
pub(super) struct Attention {
    has_asked: bool,
}

impl Attention {
    pub(super) fn check(&mut self, room: &Room, seat: Option<Seat>, outbox: &mut Outbox) {
        let is_due = !FOCUSED.get() && seat.is_some_and(|seat| flies_alone(room, seat));
        if is_due && !self.has_asked {
            outbox.request(&ClientMessage::Pause);
        }
        self.has_asked = is_due;
    }
}

/// Whether a pause would be granted now, and keep nobody waiting.
fn flies_alone(room: &Room, seat: Seat) -> bool {
    let mut others = room.seats.iter().enumerate().filter(|(index, _)| *index != seat.index());
    matches!(room.phase, Phase::Countdown | Phase::Playing)
        && (room.one_device
            || (!room.mode.has_rivals()
                && !room.from_queue
                && others.all(|(_, other)| bots::holds_built_in(other))))
}

#[cfg(test)]
mod tests {
    use heroboard_shared::api::{Mode, Player, SeatInfo};
    use heroboard_shared::construct;
    use heroboard_shared::wire::Frame;

    use super::*;

    #[test]
    fn only_a_player_who_keeps_nobody_waiting_asks_for_a_pause_and_only_once() {
        notice_focus(false);
        for (mode, bots, seat, pauses) in [
            (Mode::Solo, &[false][..], Some(Seat(0)), true),
            (Mode::Coop, &[true, false], Some(Seat(1)), true),
            (Mode::Coop, &[false, false], Some(Seat(0)), false),
            (Mode::Versus, &[false, true], Some(Seat(0)), false),
            (Mode::Party, &[false, true, true], Some(Seat(0)), false),
            (Mode::Solo, &[true], None, false),
        ] {
            let player = |bot| {
                construct!(Player { id: if bot { "bot-easy" } else { "ann" }.to_owned().into(), bot, .. })
            };
            let taken = |&bot| construct!(SeatInfo { player: Some(player(bot)), .. });
            let room =
                construct!(Room { phase: Phase::Playing, mode, seats: bots.iter().map(taken).collect(), .. });
            let (mut attention, mut outbox) = (Attention::default(), Outbox::default());
            (0..3).for_each(|_| attention.check(&room, seat, &mut outbox));
            let expected = Vec::from_iter(pauses.then(|| Frame::message(&ClientMessage::Pause)));
            assert_eq!(outbox.take(), expected, "{mode} with {bots:?}");
        }
    }
}
