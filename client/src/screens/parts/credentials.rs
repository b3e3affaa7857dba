//! The forms with a password in them: signing in, and setting a password.

use heroboard_shared::api::{ErrorCode, Login, Me, MeChanges, Session};
use heroboard_shared::construct;

use crate::language::tr;
use crate::net::{Failure, Pending};
use crate::platform::{Entries, Field, Form, FormDialog, Reply};
use crate::shell::Shell;
use crate::words;

#[derive(Default)]
pub(crate) struct Credentials {
    dialog: Option<(Job, FormDialog)>,
    signing_in: Pending<Session>,
    securing: Pending<Me>,
}

#[derive(Clone, Copy)]
enum Job {
    SignIn,
    SetPassword,
}

pub(crate) fn password_title(guest: bool) -> &'static str {
    if guest { tr!("account-add-a-password") } else { tr!("account-change-password") }
}

fn reveal_label() -> &'static str {
    tr!("account-show-password")
}

impl Credentials {
    pub(crate) fn ask_to_sign_in(&mut self, shell: &Shell, note: &str) {
        let form = Form {
            title: tr!("account-sign-in"),
            owner: None,
            fields: vec![
                (Field::Username, tr!("account-name")),
                (Field::CurrentPassword, tr!("account-password")),
            ],
            reveal: reveal_label(),
            note: note.to_owned(),
            action: tr!("account-continue"),
        };
        self.dialog = Some((Job::SignIn, FormDialog::open(&shell.ctx, form)));
    }

    pub(crate) fn ask_for_password(&mut self, Shell { ctx, player, .. }: &Shell) {
        let current = (!player.guest).then(|| (Field::CurrentPassword, tr!("account-current-password")));
        let name = &player.name;
        let form = Form {
            title: password_title(player.guest),
            owner: Some(name.clone()),
            fields: current.into_iter().chain([(Field::NewPassword, tr!("account-new-password"))]).collect(),
            reveal: reveal_label(),
            note: tr!("account-password-rule", name),
            action: tr!("account-save-password"),
        };
        self.dialog = Some((Job::SetPassword, FormDialog::open(ctx, form)));
    }

    pub(crate) fn is_open(&self) -> bool {
        self.dialog.is_some()
    }

    /// Returns whether the player has just signed in.
    pub(crate) fn show(&mut self, shell: &mut Shell) -> bool {
        self.show_for_session(shell).map(|session| shell.adopt(session)).is_some()
    }

    /// Returns whoever has just signed in, and leaves the device's own player as they are.
    pub(crate) fn show_for_session(&mut self, shell: &mut Shell) -> Option<Session> {
        let signed_in = self.take_answers(shell).unwrap_or_else(|failure| {
            self.refuse(&failure, shell);
            None
        });
        if let Some((job, dialog)) = &mut self.dialog {
            let job = *job;
            match dialog.show(&shell.ctx) {
                Some(Reply::Submitted(entries)) => self.submit(job, entries, shell),
                Some(Reply::Closed) => self.dialog = None,
                None => {}
            }
        }
        signed_in
    }

    fn submit(&mut self, job: Job, entries: Entries, Shell { api, player, .. }: &Shell) {
        let Entries { username, current_password, new_password } = entries;
        match job {
            Job::SignIn => {
                let login = construct!(Login { name: username, password: current_password });
                self.signing_in = api.post("/login", &login);
            }
            Job::SetPassword => {
                let current_password = (!player.guest).then_some(current_password);
                let changes =
                    construct!(MeChanges { name: None, password: Some(new_password), current_password, .. });
                self.securing = api.patch("/me", &changes);
            }
        }
    }

    fn take_answers(&mut self, shell: &mut Shell) -> Result<Option<Session>, Failure> {
        if let Some(me) = self.securing.take() {
            shell.player = me?.player;
            shell.say(tr!("account-password-saved"));
            self.dialog = None;
        }
        let session = self.signing_in.take().transpose()?;
        self.dialog.take_if(|_| session.is_some());
        Ok(session)
    }

    fn refuse(&mut self, failure: &Failure, shell: &mut Shell) {
        let problem = words::complaint(failure);
        match &mut self.dialog {
            Some((Job::SetPassword, dialog)) if !failure.is(ErrorCode::WrongPassword) => {
                dialog.refuse(problem, Field::NewPassword);
            }
            Some((_, dialog)) => dialog.refuse(problem, Field::CurrentPassword),
            None => shell.say(problem),
        }
    }
}
