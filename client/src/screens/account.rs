//! The player's own page: name, how they can be found, password, signing in and out, saving their data, and deleting the account.

use egui::Ui;
use heroboard_shared::api::Player;

use crate::language::tr;
use crate::platform;
use crate::route::Route;
use crate::screens::parts::credentials::{self, Credentials};
use crate::screens::parts::farewell::{self, Farewell, Way};
use crate::screens::parts::page;
use crate::screens::parts::rename::Rename;
use crate::screens::parts::standing::player_heading;
use crate::screens::screen::Screen;
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};

#[derive(Default)]
pub(super) struct Account {
    /// The name that `rename` was last filled with.
    name: String,
    rename: Rename,
    credentials: Credentials,
    farewell: Option<Farewell>,
}

impl Account {
    pub(super) fn new(player: &Player) -> Self {
        Self { name: player.name.clone(), rename: Rename::from(&player.name), ..Self::default() }
    }

    fn identity(&mut self, ui: &mut Ui, shell: &mut Shell) {
        player_heading(ui, &shell.player);
        if self.name != shell.player.name {
            (self.name, self.rename) = (shell.player.name.clone(), Rename::from(&shell.player.name));
        }
        self.rename.show(ui, shell, tr!("account-rename"));
        let records = Button::new(tr!("account-records")).icon(Icon::Trophy);
        if ui.add(records.wide()).clicked() {
            shell.open(Route::Player(shell.player.id.clone()));
        }
        farewell::save_data_button(ui, shell);
    }

    fn access(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let guest = shell.player.guest;
        if guest {
            widgets::paragraph(ui, tr!("account-guest-note"));
            if platform::may_lose_storage() {
                widgets::caption(ui, tr!("account-may-be-cleared"));
            }
        }
        let mut offer = |button: Button| ui.add(button.wide()).clicked();
        let password = Button::new(credentials::password_title(guest));
        if offer(if guest { password.primary() } else { password }) {
            self.credentials.ask_for_password(shell);
        }
        if offer(Button::new(tr!("transfer-title"))) {
            shell.open(Route::Transfer(None));
        }
        if guest && offer(Button::new(tr!("account-sign-in"))) {
            let warning = tr!("account-sign-in-warning");
            self.credentials.ask_to_sign_in(shell, warning);
        }
        if !guest && offer(Button::new(Way::LogOut.title())) {
            self.farewell = Some(Farewell::new(Way::LogOut));
        }
        if offer(Button::new(Way::Delete.title()).quiet()) {
            self.farewell = Some(Farewell::new(Way::Delete));
        }
    }
}

fn being_found(ui: &mut Ui, shell: &mut Shell) {
    let before = (!shell.live.me.unlisted, !shell.live.me.refuses_challenges);
    let (mut is_listed, mut takes_challenges) = before;
    widgets::toggle(ui, tr!("account-listed"), &mut is_listed);
    widgets::toggle(ui, tr!("account-challenges"), &mut takes_challenges);
    if (is_listed, takes_challenges) != before {
        shell.live.set_choices(&shell.api, !is_listed, !takes_challenges);
    }
    for player in shell.live.me.blocked.clone() {
        let mut row = page::Row::begin(ui, false);
        if row.button(ui, Button::new(tr!("profile-unblock")), 110.0).clicked() {
            shell.live.set_blocked(&shell.api, &player, false);
        }
        row.finish_named(ui, &player.name, tr!("account-is-blocked"));
    }
}

impl Screen for Account {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.credentials.show(shell) {
            *self = Self::new(&shell.player);
        }
        self.farewell.take_if(|farewell| !farewell.show(ui, shell));
        page::page(ui, shell, tr!("account-account"), 520.0, |ui, shell| {
            widgets::card(ui, |ui| self.identity(ui, shell));
            widgets::card(ui, |ui| self.access(ui, shell));
            widgets::card(ui, |ui| being_found(ui, shell));
        });
    }

    fn route(&self) -> Route {
        Route::Account
    }
}
