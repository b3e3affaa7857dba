//! For spectators, and for players who are out: how they fared, and following any field.

use egui::{Align, Align2, Ui, vec2};
use heroboard_shared::games::grid_strike::PartyView;
use heroboard_shared::protocol::{ClientMessage, Follow};
use heroboard_shared::{Seat, construct};

use super::layout::Layout;
use crate::game::PlayContext;
use crate::keys::Action;
use crate::language::tr;
use crate::widgets::{self, Button};
use crate::{bots, pads, paint, theme, words};

/// `tapped` is a tile that has just been chosen.
pub(super) fn show(ui: &Ui, layout: &Layout, view: &PartyView, tapped: Option<Seat>, play: &mut PlayContext) {
    let flying = || view.seats().filter(|(_, tile)| tile.place.is_none()).map(|(seat, _)| seat);
    if play.result.is_some() || flying().next().is_none() {
        return;
    }
    let is_next = play.listening && pads::pressed(ui, &play.settings.keys, Action::Bomb);
    let next = flying().find(|seat| *seat > view.seat).or(flying().next()).filter(|_| is_next);
    if let Some(seat) = tapped.or(next) {
        play.outbox.request(&ClientMessage::Follow(construct!(Follow { seat: Some(seat) })));
    }

    let mut room = layout.controls;
    let own = play.seat.and_then(|seat| view.tile(seat));
    let is_bot = |seat: Seat| play.room.seats.get(seat.index()).is_some_and(bots::holds_built_in);
    // Nobody has to sit through a match between bots.
    if own.is_some() && flying().all(is_bot) {
        let place;
        (room, place) = match room.height() > 60.0 {
            true => room.split_top_bottom_at_fraction(0.5),
            false => room.split_left_right_at_fraction(0.64),
        };
        if Button::new(tr!("grid-strike-skip")).primary().unfocusable().at(ui, place).clicked()
            && play.listening
        {
            play.outbox.request(&ClientMessage::Resign);
        }
    }
    let hint = match play.touch {
        true => tr!("grid-strike-follow-touch").to_owned(),
        false => tr!("grid-strike-follow-keys", key = play.settings.keys.name(Action::Bomb)),
    };
    let (painter, width) = (ui.painter(), room.width() - 6.0);
    let line = |down: f32| (room.center() + vec2(0.0, down), Align2::CENTER_CENTER);
    let hint = paint::label(painter, &hint, theme::body(13.0), theme::MUTED, width, Align::Center);
    let Some(place) = own.and_then(|tile| tile.place) else {
        paint::place(painter, line(0.0), hint);
        return;
    };
    let fate = tr!("grid-strike-you-are-out", place = words::place(place.into(), view.tiles.len()));
    paint::text_within(painter, line(-12.0), &fate, theme::heavy(16.0), theme::GOLD, width);
    paint::place(painter, line(9.0), hint);
    widgets::describe(ui, room, &fate, String::new);
}
