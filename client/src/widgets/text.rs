//! Text to read, and text to type.

use egui::{
    Align2, Color32, Event, Id, Key, Label, Margin, Modifiers, Response, RichText, TextEdit, Ui, vec2,
};

use super::button::Button;
use crate::{paint, theme};

pub(crate) fn heading(ui: &mut Ui, text: &str, size: f32, color: Color32) -> Response {
    ui.add(Label::new(RichText::new(text).font(theme::heavy(size)).color(color)).wrap())
}

pub(crate) fn paragraph(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(RichText::new(text).font(theme::body(16.0)).line_height(Some(23.0))).wrap())
}

pub(crate) fn caption(ui: &mut Ui, text: &str) -> Response {
    let text = RichText::new(text).font(theme::body(14.0)).line_height(Some(19.0)).color(theme::MUTED);
    ui.add(Label::new(text).wrap())
}

pub(crate) fn problem(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(RichText::new(text).font(theme::body(15.0)).color(theme::RED)).wrap())
}

/// The small title over a group of controls.
pub(crate) fn section(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    let text = RichText::new(text.to_uppercase()).font(theme::heavy(13.0)).extra_letter_spacing(1.0);
    ui.label(text.color(theme::MUTED));
    ui.add_space(-3.0);
}

/// A line to type in, as wide as there is room for. Returns whether Enter was pressed in it.
///
/// It keeps the keyboard after Enter, so that what is refused can be mended at once. `name` must be unique on screen.
pub(crate) fn field(ui: &mut Ui, name: &str, text: &mut String, secret: bool) -> bool {
    // One slow frame can hold a name, Enter and a password. What follows Enter is for whatever gets the keyboard next.
    let focused = ui.memory(|memory| memory.has_focus(field_id(name)));
    let after_enter: Option<Vec<Event>> = ui.input_mut(|input| {
        let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, .. });
        let enter = input.events.iter().position(is_enter).filter(|_| focused)?;
        Some(input.events.drain(enter..).skip(1).collect())
    });
    let hint_size = paint::size_to_fit(ui.painter(), name, &theme::body(17.0), ui.available_width() - 28.0);
    let edit = TextEdit::singleline(text)
        .id(field_id(name))
        .hint_text(RichText::new(name).font(theme::body(hint_size)))
        .password(secret)
        .char_limit(300)
        .font(theme::body(17.0))
        .margin(Margin::symmetric(12, 6))
        .align(Align2::LEFT_CENTER);
    let response = ui.add_sized(vec2(ui.available_width(), Button::HEIGHT), edit).accessible_name(name);
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    // Esc should not go on to act on the screen around the field.
    if response.lost_focus() {
        ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    }
    let Some(events) = after_enter else { return false };
    ui.input_mut(|input| input.events = events);
    true
}

/// Puts the keyboard in the [`field`] called `name`.
pub(crate) fn focus_field(ui: &Ui, name: &str) {
    ui.memory_mut(|memory| memory.request_focus(field_id(name)));
}

fn field_id(name: &str) -> Id {
    Id::unique(("field", name))
}
