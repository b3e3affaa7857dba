//! Gamepads. A game reads them through [`frame`]. Whenever no game has the keys, they press those of the menus.

mod feed;
mod pad;
#[cfg(test)]
mod tests;

use egui::{Context, Event, FocusDirection, Key, Modifiers, RawInput, Ui};

pub use self::feed::Feed;
pub use self::pad::{Pad, PadButton};
use crate::keys::{Action, Keys};
use crate::{clock, platform, widgets};

const FIRST_REPEAT_S: f64 = 0.4;
const REPEAT_S: f64 = 0.11;

/// What the gamepads did in one frame.
#[derive(Clone, Default)]
pub(crate) struct PadFrame {
    /// Each state that they have been in, ending with the present one.
    pub states: Vec<Vec<Pad>>,
    /// What went down, and whether that is only a held direction's repeat.
    pub presses: Vec<(Action, bool)>,
    pub plugged_in: bool,
    pub pulled_out: bool,
}

impl PadFrame {
    pub(crate) fn present(&self) -> &[Pad] {
        self.states.last().map_or(&[], Vec::as_slice)
    }
}

pub(crate) fn frame(ctx: &Context) -> PadFrame {
    ctx.with_plugin(|pads: &mut Pads| pads.frame.clone()).unwrap_or_default()
}

/// Whether the action's key or button went down in this frame.
pub(crate) fn pressed(ui: &Ui, keys: &Keys, action: Action) -> bool {
    ui.input(|input| keys.pressed(input, action)) || frame(ui.ctx()).presses.contains(&(action, false))
}

pub(crate) struct Pads {
    feed: Feed,
    /// As the system last reported them.
    reported: Vec<Pad>,
    frame: PadFrame,
    /// The direction that is held, and when it repeats.
    held: Option<(Action, f64)>,
}

impl Pads {
    pub(crate) fn new(feed: Feed) -> Self {
        Self { feed, reported: Vec::new(), frame: PadFrame::default(), held: None }
    }

    /// Moves on to the next frame, and returns the buttons that have gone down.
    fn advance(&mut self, is_focused: bool, now: f64) -> Vec<PadButton> {
        self.frame = PadFrame::default();
        let mut reports = self.feed.take();
        if reports.is_empty() {
            reports.push(self.reported.clone());
        }
        let mut buttons = Vec::new();
        for report in reports {
            let has_other =
                |pads: &[Pad], than: &[Pad]| pads.iter().any(|it| than.iter().all(|pad| pad.id != it.id));
            self.frame.plugged_in |= has_other(&report, &self.reported);
            self.frame.pulled_out |= has_other(&self.reported, &report);
            for pad in &report {
                // The press by which a browser finds a gamepad, and one that was meant for another window, do nothing.
                let Some(old) = self.reported.iter().find(|old| old.id == pad.id) else { continue };
                // A page's own form takes the focus, and must still close.
                let counts = |button| is_focused || (platform::IS_BROWSER && button == PadButton::East);
                buttons.extend(pad.pressed_since(old).filter(|button| counts(*button)));
            }
            let state =
                Vec::from_iter(report.iter().map(|pad| if is_focused { *pad } else { pad.at_rest() }));
            self.step(&state, now);
            self.frame.states.push(state);
            self.reported = report;
        }
        let actions = buttons.iter().flat_map(|button| button.actions());
        self.frame.presses.extend(actions.map(|&action| (action, false)));
        buttons
    }

    /// Turns a held direction into steps, as a keyboard does.
    fn step(&mut self, pads: &[Pad], now: f64) {
        self.held.take_if(|(way, _)| !pads.iter().any(|pad| pad.leans(*way)));
        if let Some((way, repeats_at)) = &mut self.held {
            if now >= *repeats_at {
                *repeats_at = now + REPEAT_S;
                self.frame.presses.push((*way, true));
            }
        } else if let Some(way) = pads.iter().find_map(Pad::direction) {
            self.held = Some((way, now + FIRST_REPEAT_S));
            self.frame.presses.push((way, false));
        }
    }
}

fn arrow_of(way: Action) -> Option<(Key, FocusDirection)> {
    Some(match way {
        Action::Up => (Key::ArrowUp, FocusDirection::Up),
        Action::Down => (Key::ArrowDown, FocusDirection::Down),
        Action::Left => (Key::ArrowLeft, FocusDirection::Left),
        Action::Right => (Key::ArrowRight, FocusDirection::Right),
        _ => return None,
    })
}

impl egui::plugin::Plugin for Pads {
    fn debug_name(&self) -> &'static str {
        "Pads"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let buttons = self.advance(input.focused, clock::now());
        if (buttons.is_empty() && self.frame.presses.is_empty()) || widgets::were_keys_lent(ctx) {
            return;
        }
        let steps =
            self.frame.presses.iter().filter_map(|(way, _)| Some((arrow_of(*way)?.0, Modifiers::NONE)));
        for (key, modifiers) in steps.chain(buttons.into_iter().filter_map(PadButton::menu_key)) {
            let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
            input.events.extend([event(true), event(false)]);
        }
    }

    /// A text field keeps the arrows for itself, and a gamepad has to get past it.
    fn on_begin_pass(&mut self, ui: &mut Ui) {
        if let Some((_, direction)) = self.frame.presses.iter().find_map(|(way, _)| arrow_of(*way))
            && ui.text_edit_focused()
        {
            ui.memory_mut(|memory| memory.move_focus(direction));
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if let Some((_, repeats_at)) = self.held {
            ui.request_repaint_after_secs((repeats_at - clock::now()).max(0.0) as f32);
        }
    }
}
