//! The desktop program: its window, its keys for Back and Forward, and its files.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(any(target_os = "macos", target_os = "windows"))]
mod cpal;
mod dialog;
#[cfg(target_os = "linux")]
mod evdev;
mod fetch;
#[cfg(any(target_os = "macos", target_os = "windows"))]
mod gilrs;
mod mixer;
mod socket;
mod speaker;
mod storage;
mod stream;

use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, thread};

pub(crate) use dialog::FormDialog;
use egui::{Context, Key, Modifiers, PointerButton, ViewportCommand};
pub(crate) use fetch::fetch;
pub(crate) use mixer::Clip;
pub(crate) use socket::Socket;
pub(crate) use speaker::Speaker;
pub use storage::Storage;
pub(crate) use stream::Stream;

use super::events::{HistoryJump, ProbeListener};
use crate::pads::Feed;

const PAD_LOOK_EVERY: Duration = Duration::from_millis(5);

pub(crate) fn watch_pads(feed: Feed) {
    #[cfg(target_os = "linux")]
    thread::spawn(move || evdev::watch(&feed));
    #[cfg(any(target_os = "macos", target_os = "windows"))]
    thread::spawn(move || gilrs::watch(&feed));
}

/// Does the window's own business for one frame.
pub(crate) fn tend_window(ctx: &Context) {
    if ctx.input(|input| input.key_pressed(Key::F11)) {
        set_full_screen(ctx, is_full_screen(ctx) != Some(true));
    }
}

pub(crate) fn is_full_screen(ctx: &Context) -> Option<bool> {
    Some(ctx.input(|input| input.viewport().fullscreen.unwrap_or(false)))
}

pub(crate) fn set_full_screen(ctx: &Context, is_wanted: bool) {
    ctx.send_viewport_cmd(ViewportCommand::Fullscreen(is_wanted));
}

/// A window has no history but the router's.
pub(crate) fn opening_trail() -> Option<Vec<String>> {
    None
}

pub(crate) fn show_trail(_trail: &[String], _is_new: bool) {}

/// Back and Forward are where a browser has them: on Alt with an arrow, and on a mouse's side buttons.
pub(crate) fn take_history_jump(ctx: &Context, at: usize) -> Option<HistoryJump> {
    // On a Mac, those keys move by a word in a text.
    let typing = cfg!(target_os = "macos") && ctx.text_edit_focused();
    let pressed = |key, button| {
        ctx.input_mut(|input| {
            (!typing && input.consume_key(Modifiers::ALT, key)) || input.pointer.button_pressed(button)
        })
    };
    let to = if pressed(Key::ArrowLeft, PointerButton::Extra1) {
        at.saturating_sub(1)
    } else if pressed(Key::ArrowRight, PointerButton::Extra2) {
        at + 1
    } else {
        return None;
    };
    Some(HistoryJump { to, trail: Vec::new() })
}

pub(crate) fn prefers_reduced_motion() -> bool {
    false
}

pub(crate) fn prefers_touch() -> bool {
    false
}

pub(crate) fn copy(ctx: &Context, text: &str) {
    ctx.copy_text(text.to_owned());
}

pub(crate) fn has_share_sheet() -> bool {
    false
}

pub(crate) fn open_share_sheet(_text: &str, _url: &str) {}

/// A program cannot fetch a newer one of itself, so nothing offers this on the desktop.
pub(crate) fn reload() {}

pub(crate) fn look_for_upgrade(_ctx: &Context) {}

pub(crate) fn has_upgrade() -> bool {
    false
}

/// Files stay until their owner deletes them.
pub(crate) fn ask_to_keep_storage() {}

pub(crate) fn may_lose_storage() -> bool {
    false
}

/// The desktop's screen saver is left to its owner.
pub(crate) fn keep_awake(_is_wanted: bool) {}

/// With `HEROBOARD_PROBE` set, each frame's report replaces the file that it names.
pub(crate) fn probe_listener() -> Option<ProbeListener> {
    let path = PathBuf::from(env::var_os("HEROBOARD_PROBE")?);
    let draft = path.with_extension("draft");
    Some(Box::new(move |report| _ = fs::write(&draft, report).and_then(|()| fs::rename(&draft, &path))))
}
