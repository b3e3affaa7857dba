//! A form in a drawn dialog.

use egui::{Context, Key, Ui};

use crate::platform::form::{Entries, Field, Form, Reply};
use crate::widgets::{self, Button};

pub(crate) struct FormDialog {
    form: Form,
    entries: Entries,
    revealed: bool,
    submitted: bool,
    problem: Option<String>,
    /// The field that the keyboard should go to.
    next: Option<Field>,
}

impl FormDialog {
    pub(crate) fn open(_ctx: &Context, form: Form) -> Self {
        let next = form.fields.first().map(|&(field, _)| field);
        Self { form, entries: Entries::default(), revealed: false, submitted: false, problem: None, next }
    }

    /// Says what was wrong, and puts the keyboard in `field`.
    pub(crate) fn refuse(&mut self, problem: String, field: Field) {
        (self.submitted, self.problem, self.next) = (false, Some(problem), Some(field));
    }

    pub(crate) fn show(&mut self, ctx: &Context) -> Option<Reply> {
        // A field would keep Esc for itself.
        let escaped = ctx.input(|input| input.key_pressed(Key::Escape));
        match widgets::dialog(ctx, self.form.title, |ui| self.fill_in(ui)).filter(|_| !escaped) {
            None => Some(Reply::Closed),
            Some(true) if !self.submitted => {
                (self.submitted, self.problem) = (true, None);
                // The button is disabled meanwhile, and cannot keep the keyboard.
                self.next = self.form.fields.last().map(|&(field, _)| field);
                Some(Reply::Submitted(self.entries.clone()))
            }
            Some(_) => None,
        }
    }

    /// Returns whether the player has finished.
    fn fill_in(&mut self, ui: &mut Ui) -> bool {
        let mut entered = false;
        for &(field, label) in &self.form.fields {
            // A dialog's first pass only measures it.
            if entered || (ui.is_enabled() && self.next.take_if(|next| *next == field).is_some()) {
                widgets::focus_field(ui, label);
            }
            let text = match field {
                Field::Username => &mut self.entries.username,
                Field::CurrentPassword => &mut self.entries.current_password,
                Field::NewPassword => &mut self.entries.new_password,
            };
            entered = widgets::field(ui, label, text, field != Field::Username && !self.revealed);
        }
        widgets::toggle(ui, self.form.reveal, &mut self.revealed);
        widgets::caption(ui, &self.form.note);
        if let Some(problem) = &self.problem {
            widgets::problem(ui, problem);
        }
        ui.add_enabled(!self.submitted, Button::new(self.form.action).primary().wide()).clicked() || entered
    }
}
