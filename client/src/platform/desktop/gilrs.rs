//! Gamepads on macOS and Windows.

use gilrs::{Axis, Button, Gamepad, Gilrs};

use crate::pads::{Feed, Pad, PadButton};

const BUTTONS: [(Button, PadButton); 14] = [
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::LeftTrigger, PadButton::LeftBumper),
    (Button::RightTrigger, PadButton::RightBumper),
    (Button::LeftTrigger2, PadButton::LeftTrigger),
    (Button::RightTrigger2, PadButton::RightTrigger),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
];

/// Reports for as long as the program runs, unless the system has no gamepads to offer.
pub(super) fn watch(feed: &Feed) {
    let Ok(mut gilrs) = Gilrs::new() else { return };
    loop {
        feed.report(gilrs.gamepads().map(|(id, pad)| read(id.into(), &pad)).collect());
        if gilrs.next_event_blocking(None).is_none() {
            std::thread::sleep(super::PAD_LOOK_EVERY);
        }
    }
}

fn read(id: usize, pad: &Gamepad) -> Pad {
    let down = BUTTONS.into_iter().filter(|(button, _)| pad.is_pressed(*button));
    let stick = [pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)];
    Pad::new(id, stick, down.map(|(_, button)| button.bit()).sum())
}
