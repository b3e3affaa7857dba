//! A form in a dialog of the page's own, over the canvas.

use std::cell::Cell;
use std::rc::Rc;

use egui::{Context, Key, Modifiers};
use heroboard_shared::wire::to_json;
use wasm_bindgen::prelude::*;

use crate::language::tr;
use crate::platform::form::{Field, Form, Reply};
use crate::widgets;

/// It is given the entries as JSON, or nothing when the dialog is closed.
type Listener = Closure<dyn Fn(Option<String>)>;

#[wasm_bindgen]
extern "C" {
    type PageForm;
    #[wasm_bindgen(js_namespace = heroboard, js_name = openForm)]
    fn open_form(form: &str, close_label: &str, listener: &Listener) -> PageForm;
    #[wasm_bindgen(method)]
    fn refuse(this: &PageForm, problem: &str, field: &str);
    #[wasm_bindgen(method)]
    fn remove(this: &PageForm);
}

/// Dropping it takes the dialog off the page.
pub(crate) struct FormDialog {
    page: PageForm,
    reply: Rc<Cell<Option<Reply>>>,
    _listener: Listener,
}

impl FormDialog {
    pub(crate) fn open(ctx: &Context, form: Form) -> Self {
        // The form is there before the next frame, and Back may be too.
        widgets::is_dismissed(ctx);
        let reply = Rc::new(Cell::new(None));
        let (ctx, slot) = (ctx.clone(), reply.clone());
        let listener = Listener::new(move |entries: Option<String>| {
            let entries = entries.map(|json| serde_json::from_str(&json).unwrap_or_default());
            slot.set(Some(entries.map_or(Reply::Closed, Reply::Submitted)));
            ctx.request_repaint();
        });
        let page = open_form(&to_json(&form).to_string(), tr!("dialog-close"), &listener);
        Self { page, reply, _listener: listener }
    }

    /// Says what was wrong, and puts the keyboard in `field`.
    pub(crate) fn refuse(&mut self, problem: String, field: Field) {
        self.page.refuse(&problem, to_json(&field).as_str().unwrap_or_default());
    }

    pub(crate) fn show(&mut self, ctx: &Context) -> Option<Reply> {
        // Only a gamepad's Esc gets past the form.
        let escaped = ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        match self.reply.take() {
            Some(Reply::Closed) => Some(Reply::Closed),
            _ if escaped || widgets::is_dismissed(ctx) => Some(Reply::Closed),
            reply => reply,
        }
    }
}

impl Drop for FormDialog {
    fn drop(&mut self) {
        self.page.remove();
    }
}
