//! The arcade's own controls. Each has a name by which screen readers and tests find it.

mod badge;
mod button;
mod choice;
mod focus;
mod icon;
mod surface;
mod text;

pub(crate) use badge::{avatar, logo, qr_code, spinner};
pub use button::Button;
pub(crate) use button::confirmed;
pub(crate) use choice::{menu, segmented, slider, toggle};
use egui::accesskit::Role;
use egui::{Rect, Sense, Ui};
pub(crate) use focus::{FocusKeeper, lend_keys};
pub use icon::Icon;
pub(crate) use surface::{backdrop, card, column, cover, dialog, poster, pressable, spread, within};
pub(crate) use text::{caption, field, focus_field, heading, paragraph, problem, section};

/// Names something that is only painted, such as a board, for screen readers and tests.
///
/// `name` must be unique on screen. `value` is only built when somebody is listening.
pub fn describe(ui: &Ui, rect: Rect, name: &str, value: impl FnOnce() -> String) {
    let id = ui.interact(rect, ui.make_persistent_id(("described", name)), Sense::hover()).id;
    if ui.ctx().accesskit_node_builder(id, |_| ()).is_none() {
        return;
    }
    let value = value();
    ui.ctx().accesskit_node_builder(id, |node| {
        node.set_role(Role::Image);
        node.set_label(name);
        node.set_value(value);
        let [x0, y0, x1, y1] = [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f64::from);
        node.set_bounds(egui::accesskit::Rect { x0, y0, x1, y1 });
    });
}
