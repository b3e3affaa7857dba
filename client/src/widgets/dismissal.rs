//! Lets the window's Back close whichever dialog is open, as Esc would.

use egui::{Context, Id};

#[derive(Clone, Default)]
struct Dismissal {
    dialog_is_open: bool,
    wanted: bool,
}

fn with<R>(ctx: &Context, change: impl FnOnce(&mut Dismissal) -> R) -> R {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::unique("dismissal"))))
}

/// Call it in every pass, before any dialog is shown. Returns whether a dialog is going to close.
pub(crate) fn dismiss_dialog_if(ctx: &Context, wanted: bool) -> bool {
    with(ctx, |dismissal| {
        dismissal.wanted = std::mem::take(&mut dismissal.dialog_is_open) && wanted;
        dismissal.wanted
    })
}

/// A dialog asks this in every pass in which it would stay open.
pub(crate) fn is_dismissed(ctx: &Context) -> bool {
    with(ctx, |dismissal| {
        dismissal.dialog_is_open = !dismissal.wanted;
        dismissal.wanted
    })
}
