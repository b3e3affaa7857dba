//! The dialog that asks before a moderator's act, takes its reason, and carries it out.

use egui::{Context, Ui};
use heroboard_shared::api::{self, Ban, Grounds, MatchResult, NewPassword, PlayerFile, Rename};
use heroboard_shared::construct;

use super::act::{Act, PlayerAct, Wording};
use crate::language::tr;
use crate::net::{Api, Failure, Fetch, Pending};
use crate::screens::parts::career;
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{clock, theme, words};

/// The second tap of a double tap must not answer it.
const DEAF_S: f64 = 0.5;
const BAR_DAYS: [u32; 3] = [1, 7, 30];

pub(super) struct ActDialog {
    act: Act,
    asked_at: f64,
    reason: String,
    new_name: String,
    /// Tells, before a ban, who else a bar would keep out.
    file: Fetch<PlayerFile>,
    bars_address: bool,
    bar_days: u32,
    acting: Pending<api::Act>,
    resetting: Pending<NewPassword>,
    /// From the answer to a reset until the moderator says that they have it.
    password: Option<String>,
    failure: Option<Failure>,
}

impl ActDialog {
    pub(super) fn new(act: Act, api: &Api) -> Self {
        let file = match &act {
            Act::OnPlayer(PlayerAct::Ban, player) => api.get(&format!("/admin/players/{}", player.id)).into(),
            _ => Fetch::default(),
        };
        Self {
            act,
            asked_at: clock::now(),
            reason: String::new(),
            new_name: String::new(),
            file,
            bars_address: false,
            bar_days: BAR_DAYS[0],
            acting: Pending::default(),
            resetting: Pending::default(),
            password: None,
            failure: None,
        }
    }

    /// Returns whether it stays open. It does while the server is at work, since that cannot be called off.
    pub(super) fn show(&mut self, ctx: &Context, shell: &mut Shell) -> bool {
        match self.acting.take() {
            Some(Ok(api::Act { ratings_changed: count, .. })) => {
                shell.say(if count == 0 {
                    tr!("act-done").to_owned()
                } else {
                    tr!("act-done-ratings", count)
                });
                return false;
            }
            Some(Err(failure)) => self.failure = Some(failure),
            None => {}
        }
        match self.resetting.take() {
            Some(Ok(new)) => self.password = Some(new.password),
            Some(Err(failure)) => self.failure = Some(failure),
            None => {}
        }
        if let Some(password) = &self.password {
            return !hand_over(ctx, shell, password);
        }
        let wording = self.act.wording();
        widgets::dialog(ctx, wording.name, |ui| self.ask(ui, &wording, &shell.api)).is_some()
            || self.is_waiting()
    }

    fn is_waiting(&self) -> bool {
        self.acting.is_waiting() || self.resetting.is_waiting()
    }

    fn ask(&mut self, ui: &mut Ui, wording: &Wording, api: &Api) {
        if let Act::OnMatch(_, result) = &self.act {
            name_match(ui, result);
        }
        widgets::paragraph(ui, &wording.effect);
        let mut is_complete = true;
        if self.act.is_rename() {
            widgets::field(ui, tr!("act-new-name"), &mut self.new_name, false);
            is_complete = !self.new_name.trim().is_empty();
        }
        widgets::field(ui, tr!("act-reason"), &mut self.reason, false);
        if let Act::OnPlayer(PlayerAct::Ban, _) = self.act {
            self.offer_bar(ui);
        }
        if let Some(failure) = &self.failure {
            widgets::problem(ui, &words::complaint(failure));
        }
        let deaf_s = self.asked_at + DEAF_S - clock::now();
        if deaf_s > 0.0 {
            ui.request_repaint_after_secs(deaf_s as f32);
        }
        let yes = Button::new(wording.yes).wide();
        let yes = if self.act.is_destructive() { yes.danger() } else { yes.primary() };
        if ui.add_enabled(is_complete && deaf_s <= 0.0 && !self.is_waiting(), yes).clicked() {
            self.carry_out(api);
        }
    }

    fn offer_bar(&mut self, ui: &mut Ui) {
        let note = match self.file.get() {
            Some(Ok(file)) if file.players_at_address > 0 => {
                widgets::toggle(ui, tr!("act-bar"), &mut self.bars_address);
                tr!("file-address-shared", count = file.players_at_address)
            }
            Some(Ok(_)) => tr!("act-bar-unknown").to_owned(),
            Some(Err(failure)) => words::complaint(failure),
            None => tr!("list-loading").to_owned(),
        };
        widgets::caption(ui, &note);
        if self.bars_address {
            let choices = BAR_DAYS.map(|days| (days, tr!("act-bar-days", days)));
            widgets::segmented(ui, &mut self.bar_days, &choices);
        }
    }

    fn carry_out(&mut self, api: &Api) {
        let path = &self.act.path();
        let reason = Some(self.reason.trim().to_owned()).filter(|reason| !reason.is_empty());
        self.failure = None;
        match self.act {
            Act::OnPlayer(PlayerAct::Ban, _) => {
                let bar_days = self.bars_address.then_some(self.bar_days);
                self.acting = api.post(path, &construct!(Ban { reason, bar_days }));
            }
            _ if self.act.is_rename() => {
                self.acting = api.post(path, &construct!(Rename { name: self.new_name.clone(), reason }));
            }
            Act::OnPlayer(PlayerAct::ResetPassword, _) => {
                self.resetting = api.post(path, &construct!(Grounds { reason }));
            }
            _ => self.acting = api.post(path, &construct!(Grounds { reason })),
        }
    }
}

/// In a list of matches that look alike, a finger may have hit the neighbour's button.
fn name_match(ui: &mut Ui, result: &MatchResult) {
    let names: Vec<_> = result.seats.iter().map(|seat| &*seat.player.name).collect();
    let (game, time) = (career::game_and_variant(result), words::moment(&result.finished_at));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::heading(ui, &names.join(" · "), 16.0, theme::GOLD);
        widgets::caption(ui, &format!("{game}\n{time}"));
    });
}

/// Returns whether the moderator has done with it. A stray tap or key does not close it, as it cannot be shown again.
fn hand_over(ctx: &Context, shell: &mut Shell, password: &str) -> bool {
    let contents = |ui: &mut Ui| {
        widgets::paragraph(ui, tr!("act-password-once"));
        ui.vertical_centered(|ui| {
            let shown = widgets::heading(ui, password, 20.0, theme::GOLD);
            widgets::describe(ui, shown.rect, "password", || password.to_owned());
        });
        if ui.add(Button::new(tr!("act-password-copy")).icon(Icon::Copy).primary().wide()).clicked() {
            shell.copy(password);
        }
        ui.add(Button::new(tr!("act-password-done")).wide()).clicked()
    };
    widgets::firm_dialog(ctx, tr!("act-password-title"), contents)
}
