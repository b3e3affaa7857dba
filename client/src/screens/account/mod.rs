//! The player's own page: name, password, signing in and out, and deleting the account.

mod farewell;

use egui::Ui;
use farewell::{Farewell, Way};
use heroboard_shared::api::Player;

use crate::language::tr;
use crate::route::Route;
use crate::screens::parts::credentials::{self, Credentials};
use crate::screens::parts::page;
use crate::screens::parts::rename::Rename;
use crate::screens::parts::standing::player_heading;
use crate::screens::screen::Screen;
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};

#[derive(Default)]
pub(super) struct Account {
    rename: Rename,
    credentials: Credentials,
    farewell: Option<Farewell>,
}

impl Account {
    pub(super) fn new(player: &Player) -> Self {
        Self { rename: Rename::from(&player.name), ..Self::default() }
    }

    fn identity(&mut self, ui: &mut Ui, shell: &mut Shell) {
        player_heading(ui, &shell.player);
        self.rename.show(ui, shell, tr("Rename", "改名"));
        let records = Button::new(tr("My records and matches", "我的纪录与对局")).icon(Icon::Trophy);
        if ui.add(records.wide()).clicked() {
            shell.open(Route::Player(shell.player.id.clone()));
        }
    }

    fn access(&mut self, ui: &mut Ui, shell: &Shell) {
        let guest = shell.player.guest;
        if guest {
            widgets::paragraph(
                ui,
                tr(
                    "You are a guest, known only to this device. With a password you keep every record and can sign in anywhere.",
                    "你现在是游客，身份只保存在这台设备上。设置密码后，所有纪录都会保留，并可在任何设备上登录。",
                ),
            );
        }
        let mut offer = |button: Button| ui.add(button.wide()).clicked();
        let password = Button::new(credentials::password_title(guest));
        if offer(if guest { password.primary() } else { password }) {
            self.credentials.ask_for_password(shell);
        }
        if guest && offer(Button::new(tr("Sign in", "登录"))) {
            let warning = tr(
                "This device forgets its guest. To keep that guest, give it a password first.",
                "这台设备上的游客身份将被替换。如需保留，请先为它设置密码。",
            );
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

impl Screen for Account {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.credentials.show(shell) {
            *self = Self::new(&shell.player);
        }
        self.farewell.take_if(|farewell| !farewell.show(ui, shell));
        page::page(ui, shell, tr("Account", "账号"), 520.0, |ui, shell| {
            widgets::card(ui, |ui| self.identity(ui, shell));
            widgets::card(ui, |ui| self.access(ui, shell));
        });
    }

    fn route(&self) -> Route {
        Route::Account
    }
}
