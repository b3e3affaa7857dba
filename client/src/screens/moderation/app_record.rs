//! What can be done about a record on an app's board: anybody may report it, and a moderator may act.

use egui::Context;
use heroboard_shared::api::{AppPlayer, Holder};
use heroboard_shared::construct;

use super::act::Act;
use super::act_dialog::ActDialog;
use crate::screens::parts::report_form::ReportForm;
use crate::shell::Shell;
use crate::widgets;

pub(crate) struct AppRecordDialog(Step);

enum Step {
    Choosing { board: String, player: AppPlayer },
    Acting(Box<ActDialog>),
    Reporting(Box<ReportForm>),
}

impl AppRecordDialog {
    pub(crate) fn new(shell: &Shell, app: &str, board: &str, Holder { id, name, .. }: Holder) -> Self {
        let player = construct!(AppPlayer { app: app.into(), id: id.to_string(), name, banned: false });
        Self(if shell.is_moderator {
            Step::Choosing { board: board.into(), player }
        } else {
            Step::Reporting(ReportForm::of_app(board.into(), player).into())
        })
    }

    /// Returns whether it stays open.
    pub(crate) fn show(&mut self, ctx: &Context, shell: &mut Shell) -> bool {
        match &mut self.0 {
            Step::Acting(dialog) => dialog.show(ctx, shell),
            Step::Reporting(form) => form.show(ctx, shell),
            Step::Choosing { board, player } => {
                let offers = Act::on_app_record(board, player).into_iter().map(Act::offer).collect();
                let Some(chosen) = widgets::dialog(ctx, &player.name, |ui| widgets::menu(ui, false, offers))
                else {
                    return false;
                };
                if let Some(act) = chosen {
                    self.0 = Step::Acting(ActDialog::new(act, &shell.api).into());
                }
                true
            }
        }
    }
}
