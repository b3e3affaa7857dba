//! Choosing who gets the player's attacks, by one key or one tap.

use egui::{Event, Key, Painter, Rect, TouchPhase, Ui, pos2, vec2};
use heroboard_shared::games::grid_strike::{Aim, PartyInput};

use super::super::hud;
use crate::flight::key_cap;
use crate::game::PlayContext;
use crate::keys::Action;
use crate::language::tr;
use crate::pads;
use crate::widgets::Button;

/// In the order of [`Aim::ALL`]. One that the player has bound to something else does only that.
const KEYS: [Key; 4] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4];
/// A choice is shown for this long before the server has to have confirmed it.
const TRUSTED_S: f64 = 1.5;

#[derive(Default)]
pub(super) struct AimButtons {
    /// The last choice, and when it was sent.
    sent: Option<(Aim, f64)>,
}

impl AimButtons {
    pub(super) fn show(&mut self, ui: &Ui, rect: Rect, confirmed: Aim, play: &mut PlayContext) {
        let current = self.sent.filter(|(_, at)| play.now - at < TRUSTED_S).map_or(confirmed, |(aim, _)| aim);
        let keys = &play.settings.keys;
        let after_current = Aim::ALL.into_iter().cycle().skip_while(|aim| *aim != current).nth(1);
        let mut chosen = after_current.filter(|_| pads::pressed(ui, keys, Action::Bomb));

        let columns = if rect.height() > 60.0 { 2 } else { 4 };
        let pitch = (rect.size() + vec2(4.0, 4.0)) / vec2(columns as f32, (4 / columns) as f32);
        for (index, (aim, key)) in Aim::ALL.into_iter().zip(KEYS).enumerate() {
            let corner = rect.min + pitch * vec2((index % columns) as f32, (index / columns) as f32);
            let place = Rect::from_min_size(corner, pitch - vec2(4.0, 4.0));
            // One finger is flying, and egui makes clicks of the first finger only.
            let is_touch = |event: &Event| matches!(event, Event::Touch { phase: TouchPhase::Start, pos, .. } if place.contains(*pos));
            let is_pressed = ui.input(|input| {
                input.events.iter().any(is_touch) || (input.key_pressed(key) && keys.action_of(key).is_none())
            });
            if Button::new(label(aim)).selected(aim == current).unfocusable().at(ui, place).clicked()
                || is_pressed
            {
                chosen = Some(aim);
            }
        }
        if let Some(aim) = chosen.filter(|aim| *aim != current && play.in_control()) {
            play.outbox.input(&PartyInput::Aim { aim }, None);
            self.sent = Some((aim, play.now));
        }
    }
}

fn label(aim: Aim) -> &'static str {
    match aim {
        Aim::Random => tr!("grid-strike-aim-random"),
        Aim::Attackers => tr!("grid-strike-aim-attackers"),
        Aim::Weakest => tr!("grid-strike-aim-weakest"),
        Aim::Leader => tr!("grid-strike-aim-leader"),
    }
}

/// The keys that work, or for a finger a place to drag.
pub(super) fn paint_hints(painter: &Painter, footer: Rect, play: &PlayContext) {
    if footer.height() < 28.0 {
        return;
    }
    if play.touch {
        return hud::paint_pad(painter, footer.with_min_y(footer.top() + 8.0));
    }
    let keys = &play.settings.keys;
    let hints = [
        (keys.name(Action::Fire), tr!("shooter-fire")),
        (keys.name(Action::Bomb), tr!("grid-strike-next-aim")),
        ("1–4", tr!("grid-strike-aim")),
    ];
    let hints = &hints[..hints.len().min((footer.width() / 150.0) as usize)];
    for (slot, (key, label)) in hints.iter().enumerate() {
        let left = footer.center().x + (slot as f32 - hints.len() as f32 / 2.0) * 150.0 + 4.0;
        key_cap(
            painter,
            Rect::from_min_size(pos2(left, footer.top() + 7.0), vec2(52.0, 21.0)),
            left + 144.0,
            key,
            label,
        );
    }
}
