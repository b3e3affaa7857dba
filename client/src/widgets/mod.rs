//! The arcade's own controls. Each has a name by which screen readers and tests find it.

mod badge;
mod button;
mod choice;
mod description;
mod dismissal;
mod focus;
mod icon;
mod surface;
mod text;

pub(crate) use badge::{avatar, logo, qr_code, spinner};
pub use button::Button;
pub(crate) use button::confirmed;
pub(crate) use choice::{menu, number, segmented, slider, toggle};
pub use description::describe;
pub(crate) use dismissal::dismiss_dialog_if;
#[cfg(target_arch = "wasm32")]
pub(crate) use dismissal::is_dismissed;
pub(crate) use focus::{FocusKeeper, lend_keys, were_keys_lent};
pub use icon::Icon;
pub(crate) use surface::{backdrop, card, column, dialog, firm_dialog, popover, pressable, spread, within};
pub(crate) use text::{caption, field, focus_field, heading, paragraph, problem, section};
