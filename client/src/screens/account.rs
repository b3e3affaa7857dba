//! The player's own page: name, password, signing in and out, and deleting the account.

use egui::Ui;
use ehttp::Method;
use heroboard_shared::api::{Login, Me, MeChanges, Player, Session};
use heroboard_shared::build;

use super::profile::{Profile, player_heading};
use super::rename::Rename;
use super::{Screen, page};
use crate::address::Route;
use crate::arcade::Arcade;
use crate::language::tr;
use crate::net::{Failure, Pending};
use crate::widgets::{self, Button, Icon};
use crate::words;

#[derive(Default)]
pub(super) struct Account {
    rename: Rename,
    form: Option<Form>,
    name: String,
    password: String,
    new_password: String,
    failure: Option<Failure>,
    securing: Pending<Me>,
    signing_in: Pending<Session>,
    /// Logging out, or deleting.
    leaving: Pending<()>,
}

#[derive(Clone, Copy)]
enum Form {
    Password,
    SignIn,
    LogOut,
    Delete,
}

impl Form {
    fn title(self, guest: bool) -> &'static str {
        match self {
            Self::Password if guest => tr("Add a password", "设置密码"),
            Self::Password => tr("Change password", "修改密码"),
            Self::SignIn => tr("Sign in", "登录"),
            Self::LogOut => tr("Log out", "退出登录"),
            Self::Delete => tr("Delete this player", "删除此玩家"),
        }
    }
}

impl Account {
    pub(super) fn new(player: &Player) -> Self {
        Self { rename: Rename::from(&player.name), ..Self::default() }
    }

    fn take_answers(&mut self, arcade: &mut Arcade) -> Result<(), Failure> {
        if let Some(me) = self.securing.take() {
            arcade.player = me?.player;
            arcade.say(tr(
                "Password saved. Sign in with it on any device.",
                "密码已保存，可在任何设备上登录。",
            ));
            self.form = None;
        }
        if let Some(session) = self.signing_in.take() {
            arcade.adopt(session?);
            *self = Self::new(&arcade.player);
        }
        if let Some(left) = self.leaving.take() {
            left.or_else(|failure| if failure.code == "unauthorized" { Ok(()) } else { Err(failure) })?;
            arcade.set_token(None);
            arcade.start_over(Route::Home);
        }
        Ok(())
    }

    fn offer(&mut self, ui: &mut Ui, form: Form, guest: bool, look: fn(Button) -> Button) {
        if ui.add(look(Button::new(form.title(guest)).wide())).clicked() {
            *self = Self { rename: std::mem::take(&mut self.rename), form: Some(form), ..Self::default() };
        }
    }

    fn overview(&mut self, ui: &mut Ui, arcade: &mut Arcade) {
        let guest = arcade.player.guest;
        widgets::card(ui, |ui| {
            player_heading(ui, &arcade.player);
            self.rename.show(ui, arcade, tr("Rename", "改名"));
            if ui
                .add(Button::new(tr("My records and matches", "我的纪录与对局")).icon(Icon::Trophy).wide())
                .clicked()
            {
                arcade.open(Profile::new(&arcade.api, arcade.player.id.clone()));
            }
        });
        widgets::card(ui, |ui| {
            if guest {
                widgets::paragraph(
                    ui,
                    tr(
                        "You are a guest, known only to this device. With a password you keep every record and can sign in anywhere.",
                        "你现在是游客，身份只保存在这台设备上。设置密码后，所有纪录都会保留，并可在任何设备上登录。",
                    ),
                );
                self.offer(ui, Form::Password, guest, |button| button.primary());
                self.offer(ui, Form::SignIn, guest, |button| button);
            } else {
                self.offer(ui, Form::Password, guest, |button| button);
                self.offer(ui, Form::LogOut, guest, |button| button);
            }
            self.offer(ui, Form::Delete, guest, |button| button.quiet());
        });
    }

    /// Returns whether Enter was pressed in the last field.
    fn fields(&mut self, ui: &mut Ui, form: Form, player: &Player) -> bool {
        let note = match form {
            Form::Password => {
                if !player.guest {
                    widgets::field(ui, tr("Current password", "当前密码"), &mut self.password, true);
                }
                let entered = widgets::field(ui, tr("New password", "新密码"), &mut self.new_password, true);
                let name = &player.name;
                widgets::caption(
                    ui,
                    &crate::trf!(
                        "At least 8 characters. You sign in as {name}.",
                        "至少 8 个字符。登录名是 {name}。"
                    ),
                );
                return entered;
            }
            Form::SignIn => {
                widgets::field(ui, tr("Name", "名字"), &mut self.name, false);
                let entered = widgets::field(ui, tr("Password", "密码"), &mut self.password, true);
                widgets::caption(
                    ui,
                    tr(
                        "This device forgets its guest. To keep that guest, give it a password first.",
                        "这台设备上的游客身份将被替换。如需保留，请先为它设置密码。",
                    ),
                );
                return entered;
            }
            Form::LogOut => tr(
                "Your records stay. This device goes on as a new guest.",
                "纪录会保留。这台设备将以新游客的身份继续。",
            ),
            Form::Delete => tr(
                "Your name, records and ratings are removed for good.",
                "你的名字、纪录和积分将被永久删除。",
            ),
        };
        widgets::paragraph(ui, note);
        false
    }

    fn fill_in(&mut self, ui: &mut Ui, form: Form, arcade: &Arcade) {
        let entered = self.fields(ui, form, &arcade.player);
        if let Some(failure) = &self.failure {
            widgets::problem(ui, &words::complaint(failure));
        }
        let button = match form {
            Form::Password => Button::new(tr("Save password", "保存密码")).primary(),
            Form::SignIn => Button::new(tr("Continue", "继续")).primary(),
            Form::LogOut => Button::new(tr("Log out now", "确认退出")).primary(),
            Form::Delete => Button::new(tr("Delete for good", "永久删除")).danger(),
        };
        let idle = !(self.securing.is_waiting() || self.signing_in.is_waiting() || self.leaving.is_waiting());
        if ui.add_enabled(idle, button.wide()).clicked() || (entered && idle) {
            self.submit(form, arcade);
        }
    }

    fn submit(&mut self, form: Form, Arcade { api, player, .. }: &Arcade) {
        self.failure = None;
        let password = self.password.clone();
        match form {
            Form::Password => {
                let current_password = (!player.guest).then_some(password);
                let changes =
                    build!(MeChanges { password: Some(self.new_password.clone()), current_password });
                self.securing = api.patch("/me", &changes);
            }
            Form::SignIn => {
                self.signing_in = api.post("/login", &build!(Login { name: self.name.clone(), password }))
            }
            Form::LogOut => self.leaving = api.act(Method::POST, "/logout"),
            Form::Delete => self.leaving = api.act(Method::DELETE, "/me"),
        }
    }
}

impl Screen for Account {
    fn show(&mut self, ui: &mut Ui, arcade: &mut Arcade) {
        if let Err(failure) = self.take_answers(arcade) {
            self.failure = Some(failure);
        }
        if let Some(form) = self.form {
            let open = widgets::dialog(ui.ctx(), form.title(arcade.player.guest), |ui| {
                self.fill_in(ui, form, arcade)
            });
            self.form = open.map(|()| form);
        }
        page::page(ui, arcade, tr("Account", "账号"), 520.0, |ui, arcade| self.overview(ui, arcade));
    }
}
