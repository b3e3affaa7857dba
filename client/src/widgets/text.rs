//! Text to read, and text to type.

use egui::{Align2, Color32, Key, Label, Margin, Modifiers, Response, RichText, TextEdit, Ui, vec2};

use super::Button;
use crate::theme;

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
pub(crate) fn field(ui: &mut Ui, name: &str, text: &mut String, secret: bool) -> bool {
    let edit = TextEdit::singleline(text)
        .id_salt(name)
        .hint_text(name.to_owned())
        .password(secret)
        .char_limit(300)
        .font(theme::body(17.0))
        .margin(Margin::symmetric(12, 6))
        .align(Align2::LEFT_CENTER);
    let response = ui.add_sized(vec2(ui.available_width(), Button::HEIGHT), edit).accessible_name(name);
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    // Neither key should go on to act on the screen around the field.
    let took = |key| response.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    !took(Key::Escape) && took(Key::Enter)
}
