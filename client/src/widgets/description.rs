//! Names for what is only painted.

use egui::accesskit::Role;
use egui::{Rect, Sense, Ui};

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
