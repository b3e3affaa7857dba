//! The log of what moderators and the host have done, newest first.

use egui::{Context, Ui};
use heroboard_shared::PlayerId;
use heroboard_shared::api::{Act, ActKind, ActLog};

use super::act::{self, PlayerAct};
use super::act_dialog::ActDialog;
use super::pieces::{self, Pages};
use crate::language::tr;
use crate::net::Api;
use crate::route::Route;
use crate::screens::parts::page::{self, Row};
use crate::screens::parts::standing::replay_button;
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{theme, words};

#[derive(Default)]
pub(super) struct Log {
    /// Leaves only the acts about them.
    pub player: Option<PlayerId>,
    pages: Pages<ActLog>,
    dialog: Option<ActDialog>,
}

impl Log {
    pub(super) fn about(player: Option<PlayerId>) -> Self {
        Self { player, ..Self::default() }
    }

    pub(super) fn refresh(&mut self, api: &Api) {
        self.pages.refresh(api, "/admin/log", self.player.as_ref().map(PlayerId::to_string));
    }

    pub(super) fn show_dialog(&mut self, ctx: &Context, shell: &mut Shell) {
        if self.dialog.take_if(|dialog| !dialog.show(ctx, shell)).is_some() {
            self.refresh(&shell.api);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.player.is_some() {
            widgets::caption(ui, tr!("log-one-player"));
            if ui.add(Button::new(tr!("log-show-all")).wide()).clicked() {
                *self = Self::default();
                self.refresh(&shell.api);
            }
        }
        let is_stale = self.pages.show(ui, |ui, page| {
            if page.entries.is_empty() {
                widgets::card(ui, |ui| page::nothing_here(ui, Icon::Clock, (tr!("log-empty"), "")));
            }
            for act in &page.entries {
                pieces::card_of(ui, &act.id.to_string(), |ui| {
                    entry(ui, shell, act);
                    if let Some(undoing) = about_app(ui, act) {
                        self.dialog = Some(ActDialog::new(undoing, &shell.api));
                    }
                });
            }
            page.next_cursor.clone()
        });
        if is_stale {
            self.refresh(&shell.api);
        }
    }
}

fn entry(ui: &mut Ui, shell: &mut Shell, act: &Act) {
    ui.spacing_mut().item_spacing.y = 6.0;
    widgets::heading(ui, title(act.action), 18.0, theme::TEXT);
    let (number, time) = (act.id, words::moment(&act.created_at));
    let by = match &act.moderator {
        Some(moderator) => tr!("log-by-moderator", number, name = moderator.name, time),
        None => tr!("log-by-host", number, time),
    };
    widgets::caption(ui, &by);
    let details = [
        Some(&act.reason).filter(|reason| !reason.is_empty()).map(|reason| tr!("log-reason", reason)),
        act.old_name.as_ref().zip(act.new_name.as_ref()).map(|(old, new)| tr!("log-names", old, new)),
        act.bar_days.map(|days| tr!("log-barred", days)),
        (act.ratings_changed > 0).then(|| tr!("log-ratings", count = act.ratings_changed)),
        (act.records_changed > 0).then(|| tr!("log-records", count = act.records_changed)),
    ];
    for detail in details.iter().flatten() {
        widgets::paragraph(ui, detail);
    }
    match (&act.player, &act.match_id) {
        (Some(player), match_id) => {
            let mut row = Row::begin(ui, false);
            match_id.iter().for_each(|id| replay_button(ui, shell, &mut row, id));
            pieces::finish_player_row(ui, shell, row, player, "");
        }
        (None, Some(id)) => {
            if ui.add(Button::new(tr!("board-watch-the-replay")).icon(Icon::Play).wide()).clicked() {
                shell.open(Route::Replay(id.clone()));
            }
        }
        (None, None) => {}
    }
}

/// An app's player has no file, so a ban or a rename is undone from here. Returns that act if it was asked for.
fn about_app(ui: &mut Ui, act: &Act) -> Option<act::Act> {
    let place = act.board.as_ref().or(act.app.as_ref())?;
    let Some(player) = &act.app_player else {
        widgets::paragraph(ui, place);
        return None;
    };
    Row::begin(ui, false).finish_named(ui, &player.name, place);
    let undoing = match act.action {
        ActKind::Ban if player.banned => PlayerAct::Unban,
        ActKind::Rename => PlayerAct::UnlockName,
        _ => return None,
    };
    widgets::menu(ui, true, vec![act::Act::OnAppPlayer(undoing, player.clone()).offer()])
}

fn title(action: ActKind) -> &'static str {
    match action {
        ActKind::Ban => tr!("log-ban"),
        ActKind::Unban => tr!("log-unban"),
        ActKind::Unbar => tr!("log-unbar"),
        ActKind::Rename => tr!("log-rename"),
        ActKind::LockName => tr!("log-lock"),
        ActKind::UnlockName => tr!("log-unlock"),
        ActKind::ResetPassword => tr!("log-reset"),
        ActKind::Export => tr!("log-export"),
        ActKind::Delete => tr!("log-delete"),
        ActKind::Grant => tr!("log-grant"),
        ActKind::Revoke => tr!("log-revoke"),
        ActKind::VoidMatch => tr!("log-void"),
        ActKind::ApproveMatch => tr!("log-approve"),
        ActKind::Dismiss => tr!("log-dismiss"),
        ActKind::AddApp => tr!("log-add-app"),
        ActKind::ReplaceAppKey => tr!("log-replace-app-key"),
        ActKind::RevokeAppKey => tr!("log-revoke-app-key"),
        ActKind::DeleteApp => tr!("log-delete-app"),
        ActKind::RemoveRecord => tr!("log-remove-record"),
        _ => tr!("log-unknown"),
    }
}
