//! Keeps the keyboard's place. egui drops the focus whenever its control goes away or is disabled, if only for a frame.
//!
//! A dialog opens with the focus in it. A place that was lost is returned to when it is back, and until then the
//! focus waits on the main button.

use egui::{Context, Event, FocusDirection, Id, Key, LayerId, TextEdit, Ui, WidgetRect};

/// More than screens and dialogs are ever stacked.
const MOST_LOST: usize = 32;

#[derive(Default)]
pub(crate) struct FocusKeeper {
    /// The player last used keys, and not a pointer.
    on_keys: bool,
    /// The player last used a finger. The focus then keeps out of text fields, or a keyboard would cover the dialog.
    on_touch: bool,
    /// Where the focus was in the last pass, unless the player has since let go of it.
    held: Option<Id>,
    /// The controls that went away under the focus, oldest first.
    lost: Vec<Id>,
    /// The focus needs a new place.
    adrift: bool,
    /// The player did not choose the place that it has.
    parked: bool,
    last_dialog: Option<LayerId>,
    were_keys_lent: bool,
    pass: Pass,
}

/// What the widgets of one pass have told.
#[derive(Default)]
struct Pass {
    dialog: Option<LayerId>,
    main_buttons: Vec<Id>,
    lent: bool,
}

pub(super) fn note_dialog(ctx: &Context, layer: LayerId) {
    ctx.with_plugin(|keeper: &mut FocusKeeper| keeper.pass.dialog = Some(layer));
}

pub(super) fn note_main_button(ctx: &Context, id: Id) {
    ctx.with_plugin(|keeper: &mut FocusKeeper| keeper.pass.main_buttons.push(id));
}

/// Leaves the arrows and Space to a game for this frame. Call it before any button is shown.
pub(crate) fn lend_keys(ctx: &Context) {
    ctx.with_plugin(|keeper: &mut FocusKeeper| keeper.pass.lent = true);
    let typing = ctx.text_edit_focused();
    ctx.memory_mut(|memory| {
        memory.move_focus(FocusDirection::None);
        if let Some(id) = memory.focused().filter(|_| !typing) {
            memory.surrender_focus(id);
        }
    });
}

/// Whether a game had the keys in the last pass.
pub(crate) fn were_keys_lent(ctx: &Context) -> bool {
    ctx.with_plugin(|keeper: &mut FocusKeeper| keeper.were_keys_lent) == Some(true)
}

impl FocusKeeper {
    fn hear(&mut self, event: &Event) {
        match event {
            Event::PointerButton { .. } => *self = Self { last_dialog: self.last_dialog, ..Self::default() },
            Event::Key { key, pressed: true, .. } => {
                (self.on_keys, self.on_touch, self.parked) = (true, false, false);
                if matches!(key, Key::Tab | Key::Escape) {
                    (self.held, self.adrift) = (None, false);
                }
            }
            _ => {}
        }
    }

    /// Where the focus should go, if it should move. `controls` are all that the keyboard can get at.
    fn review(&mut self, ctx: &Context, pass: &Pass, controls: &[WidgetRect]) -> Option<Id> {
        let usable = |id: &Id| controls.iter().any(|control| control.id == *id && control.enabled);
        let focused = ctx.memory(|memory| memory.focused()).filter(usable);
        let held = std::mem::replace(&mut self.held, focused);
        if focused.is_some() && !self.parked {
            self.lost.retain(|id| !usable(id));
            self.adrift = false;
            return None;
        }
        if let Some(id) = held.filter(|_| focused.is_none() && self.on_keys) {
            self.lost.drain(..self.lost.len().saturating_sub(MOST_LOST));
            self.lost.push(id);
            self.adrift = true;
        }
        let back = self.lost.iter().rposition(usable).and_then(|at| self.lost.drain(at..).next());
        let place = back.or_else(|| self.adrift.then(|| self.stand_in(ctx, pass, controls)).flatten())?;
        (self.held, self.adrift, self.parked) = (Some(place), false, back.is_none());
        Some(place)
    }

    /// Never a button that does harm, for the player may well press Enter again.
    fn stand_in(&self, ctx: &Context, pass: &Pass, controls: &[WidgetRect]) -> Option<Id> {
        let first = |fits: &dyn Fn(&WidgetRect) -> bool| {
            controls.iter().find(|control| control.enabled && fits(control)).map(|control| control.id)
        };
        let in_dialog = pass.dialog.is_some();
        let disabled = controls.iter().find(|control| Some(&control.id) == self.lost.last());
        first(&|control| in_dialog && !self.on_touch && TextEdit::load_state(ctx, control.id).is_some())
            .or_else(|| first(&|control| pass.main_buttons.contains(&control.id)))
            .or_else(|| {
                first(&|control| disabled.is_some_and(|it| it.rect.y_range() == control.rect.y_range()))
            })
            // That is its cross.
            .or_else(|| first(&|_| in_dialog))
    }
}

impl egui::plugin::Plugin for FocusKeeper {
    fn debug_name(&self) -> &'static str {
        "FocusKeeper"
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        ui.input_mut(|input| {
            // A key that is held down would go on to press whatever gets the focus next.
            let repeats = |event: &Event| {
                matches!(event, Event::Key { key: Key::Enter | Key::Space, repeat: true, .. })
            };
            input.events.retain(|event| !repeats(event));
            input.events.iter().for_each(|event| self.hear(event));
            // After the rest, since a tap comes as a pointer's button too.
            self.on_touch |= input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
        });
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let (ctx, pass) = (ui.ctx(), std::mem::take(&mut self.pass));
        let last_dialog = std::mem::replace(&mut self.last_dialog, pass.dialog);
        self.adrift |= pass.dialog.is_some() && pass.dialog != last_dialog;
        self.were_keys_lent = pass.lent;
        if pass.lent {
            (self.held, self.adrift) = (None, self.adrift && pass.dialog.is_some());
            return;
        }
        let controls: Vec<WidgetRect> = ctx.viewport(|viewport| {
            let layers = viewport.this_pass.widgets.layers();
            let in_reach = layers.filter(|(layer, _)| pass.dialog.is_none_or(|dialog| dialog == **layer));
            in_reach.flat_map(|(_, all)| all).filter(|widget| widget.sense.is_focusable()).copied().collect()
        });
        if let Some(place) = self.review(ctx, &pass, &controls) {
            ctx.memory_mut(|memory| memory.request_focus(place));
            ctx.request_repaint();
        }
    }
}
