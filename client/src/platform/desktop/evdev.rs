//! Gamepads on Linux, straight from the kernel's devices. A desktop lets its user read those of gamepads.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use evdev::raw_stream::RawDevice;
use evdev::{AbsoluteAxisCode as Axis, AttributeSetRef, KeyCode};

use crate::pads::{Feed, Pad, PadButton};

const SEARCH_EVERY: Duration = Duration::from_secs(1);

/// The kernel's layout for gamepads, and then what plain USB pads call their first ten buttons.
const BUTTONS: [(&[KeyCode], PadButton); 14] = [
    (&[KeyCode::BTN_SOUTH, KeyCode::BTN_THUMB2], PadButton::South),
    (&[KeyCode::BTN_EAST, KeyCode::BTN_THUMB], PadButton::East),
    (&[KeyCode::BTN_WEST, KeyCode::BTN_TOP], PadButton::West),
    (&[KeyCode::BTN_NORTH, KeyCode::BTN_TRIGGER], PadButton::North),
    (&[KeyCode::BTN_TL, KeyCode::BTN_TOP2], PadButton::LeftBumper),
    (&[KeyCode::BTN_TR, KeyCode::BTN_PINKIE], PadButton::RightBumper),
    (&[KeyCode::BTN_TL2, KeyCode::BTN_BASE], PadButton::LeftTrigger),
    (&[KeyCode::BTN_TR2, KeyCode::BTN_BASE2], PadButton::RightTrigger),
    (&[KeyCode::BTN_SELECT, KeyCode::BTN_BASE3], PadButton::Select),
    (&[KeyCode::BTN_START, KeyCode::BTN_BASE4], PadButton::Start),
    (&[KeyCode::BTN_DPAD_UP], PadButton::Up),
    (&[KeyCode::BTN_DPAD_DOWN], PadButton::Down),
    (&[KeyCode::BTN_DPAD_LEFT], PadButton::Left),
    (&[KeyCode::BTN_DPAD_RIGHT], PadButton::Right),
];

/// Reports for as long as the program runs.
pub(super) fn watch(feed: &Feed) {
    // By the number in their names. None is a device of another kind, which is slow to open and so is not asked again.
    let mut devices: BTreeMap<usize, Option<RawDevice>> = BTreeMap::new();
    loop {
        let found = search();
        devices.retain(|id, _| found.contains_key(id));
        for (id, path) in found {
            // A new device may be ours to read only a moment later.
            if !devices.contains_key(&id)
                && let Ok(device) = RawDevice::open(path)
            {
                devices.insert(id, Some(device).filter(is_pad));
            }
        }
        let searched_at = Instant::now();
        while searched_at.elapsed() < SEARCH_EVERY {
            let mut pads = Vec::new();
            devices.retain(|id, device| {
                device.as_ref().is_none_or(|device| read(*id, device).map(|pad| pads.push(pad)).is_ok())
            });
            let rest = if pads.is_empty() { SEARCH_EVERY } else { super::PAD_LOOK_EVERY };
            feed.report(pads);
            thread::sleep(rest);
        }
    }
}

fn search() -> BTreeMap<usize, PathBuf> {
    let entries = fs::read_dir("/dev/input").into_iter().flatten().flatten();
    let number = |entry: &fs::DirEntry| entry.file_name().to_str()?.strip_prefix("event")?.parse().ok();
    entries.filter_map(|entry| Some((number(&entry)?, entry.path()))).collect()
}

fn is_pad(device: &RawDevice) -> bool {
    device.supported_keys().is_some_and(|keys| BUTTONS[0].0.iter().any(|key| keys.contains(*key)))
}

fn read(id: usize, device: &RawDevice) -> io::Result<Pad> {
    let axes = device.get_abs_state()?;
    let axis = |axis: Axis| {
        let state = axes[usize::from(axis.0)];
        [state.minimum, state.value, state.maximum]
    };
    Ok(interpret(id, &device.get_key_state()?, axis))
}

/// `axis` gives the least, the present and the greatest value, which are all 0 for one that the device lacks.
fn interpret(id: usize, keys: &AttributeSetRef<KeyCode>, axis: impl Fn(Axis) -> [i32; 3]) -> Pad {
    let place = |code| match axis(code).map(|value| value as f32) {
        [least, value, most] if most > least => 2.0 * (value - least) / (most - least) - 1.0,
        _ => 0.0,
    };
    let [across, down] = [Axis::ABS_HAT0X, Axis::ABS_HAT0Y].map(place);
    // Without axes of its own for a right stick, a pad uses those of the triggers for it.
    let has_triggers = axis(Axis::ABS_RX) != [0; 3];
    let of_axes = [
        (across < -0.5, PadButton::Left),
        (across > 0.5, PadButton::Right),
        (down < -0.5, PadButton::Up),
        (down > 0.5, PadButton::Down),
        (has_triggers && place(Axis::ABS_Z) > 0.1, PadButton::LeftTrigger),
        (has_triggers && place(Axis::ABS_RZ) > 0.1, PadButton::RightTrigger),
    ];
    let of_keys = BUTTONS.map(|(codes, button)| (codes.iter().any(|code| keys.contains(*code)), button));
    let held = of_keys.into_iter().chain(of_axes).filter(|(is_down, _)| *is_down);
    Pad::new(id, [Axis::ABS_X, Axis::ABS_Y].map(place), held.fold(0, |bits, (_, button)| bits | button.bit()))
}

#[cfg(test)]
mod tests {
    use evdev::AttributeSet;

    use super::*;

    #[test]
    fn an_xbox_pad_and_a_plain_one_are_read_alike() {
        let xbox = |axis| match axis {
            Axis::ABS_X => [-32768, 32767, 32767],
            Axis::ABS_Y | Axis::ABS_RX => [-32768, 900, 32767],
            Axis::ABS_RZ => [0, 1023, 1023],
            Axis::ABS_Z => [0, 0, 1023],
            _ => [-1, 0, 1],
        };
        let plain = |axis| match axis {
            Axis::ABS_X | Axis::ABS_Z => [0, 255, 255],
            Axis::ABS_Y => [0, 127, 255],
            _ => [0; 3],
        };
        let expected = Pad::new(3, [1.0, 0.0], PadButton::South.bit() | PadButton::RightTrigger.bit());
        assert_eq!(interpret(3, &AttributeSet::from_iter([KeyCode::BTN_SOUTH]), xbox), expected);
        let keys = AttributeSet::from_iter([KeyCode::BTN_THUMB2, KeyCode::BTN_BASE2]);
        assert_eq!(interpret(3, &keys, plain), expected);
    }

    #[test]
    fn a_hat_is_the_cross() {
        let hat = |axis| if axis == Axis::ABS_HAT0Y { [-1, -1, 1] } else { [0; 3] };
        assert_eq!(interpret(0, &AttributeSet::new(), hat), Pad::new(0, [0.0; 2], PadButton::Up.bit()));
    }
}
