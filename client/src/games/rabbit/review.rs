//! The buttons and keys that step through the winning line.

use egui::{FocusDirection, Key, Rect, Response, Ui};

use crate::keys::Action;
use crate::language::tr;
use crate::race::{BoardContext, PuzzleBoard};
use crate::widgets::{Button, Icon};

/// Returns how many of the line's `all` turns are to be `shown` now. None is the player's own game.
pub(super) fn controls(
    ui: &Ui,
    [left, middle, right]: [Rect; 3],
    shown: Option<usize>,
    all: usize,
    context: &BoardContext<impl PuzzleBoard>,
) -> Option<usize> {
    let shown = if context.pressed(Action::Bomb) { shown.xor(Some(0)) } else { shown };
    let Some(turns) = shown else {
        let open = Button::new(tr!("rabbit-solution")).icon(Icon::Eye).unfocusable();
        return context.clicked(&open.at(ui, left.union(right))).then_some(0);
    };
    let back = Button::icon_only(Icon::Back, tr!("rabbit-previous-stone")).unfocusable().at(ui, left);
    let on = Button::icon_only(Icon::Forward, tr!("rabbit-next-stone")).at(ui, middle);
    let close = Button::icon_only(Icon::Close, tr!("rabbit-close-solution")).unfocusable().at(ui, right);
    if context.play.listening && !ui.text_edit_focused() {
        keep_the_arrows(ui, &on);
    }
    let steps = |button, action| usize::from(context.clicked(button) || context.pressed(action));
    let turns = (turns + steps(&on, Action::Right)).saturating_sub(steps(&back, Action::Left));
    (!context.clicked(&close)).then_some(turns.min(all))
}

/// Left and right only step. With nothing in focus they would also enter the menus, or skip in a replay.
fn keep_the_arrows(ui: &Ui, button: &Response) {
    let pressed = |key| ui.input(|input| input.key_pressed(key));
    if ui.memory(|memory| memory.focused().is_none()) && !pressed(Key::Tab) {
        button.request_focus();
    }
    if pressed(Key::ArrowLeft) || pressed(Key::ArrowRight) {
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
}
