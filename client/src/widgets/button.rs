//! A chunky arcade button.

use egui::accesskit::Role;
use egui::{
    Color32, CursorIcon, Event, Key, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, Widget,
    WidgetInfo, pos2, vec2,
};

use super::focus;
use super::icon::Icon;
use crate::{paint, theme};

/// Add it with `ui.add`, or lay it over a rect with [`Button::at`].
#[must_use]
pub struct Button<'a> {
    pub(super) label: &'a str,
    icon: Option<Icon>,
    shows_label: bool,
    look: Look,
    selected: Option<bool>,
    height: f32,
    width: Option<f32>,
    sense: Sense,
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Plain,
    Primary,
    Danger,
    Quiet,
}

impl<'a> Button<'a> {
    /// Tall enough for a finger.
    pub const HEIGHT: f32 = 44.0;

    pub fn new(label: &'a str) -> Self {
        Self {
            label,
            icon: None,
            shows_label: true,
            look: Look::Plain,
            selected: None,
            height: Self::HEIGHT,
            width: None,
            sense: Sense::click(),
        }
    }

    /// A square with an icon. The label is its tooltip.
    pub fn icon_only(icon: Icon, label: &'a str) -> Self {
        Self::new(label).icon(icon).compact(true)
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Leaves only the icon, when room is short.
    pub fn compact(self, compact: bool) -> Self {
        Self { shows_label: !compact, ..self }
    }

    /// The one thing to do next. If it is also wide, it is the main button, which stays in view.
    pub fn primary(self) -> Self {
        Self { look: Look::Primary, ..self }
    }

    /// For what cannot be undone.
    pub fn danger(self) -> Self {
        Self { look: Look::Danger, ..self }
    }

    /// Flat until it is pointed at.
    pub fn quiet(self) -> Self {
        Self { look: Look::Quiet, ..self }
    }

    /// A toggle, or one choice of several. A selected button is light and pressed in.
    pub fn selected(self, selected: bool) -> Self {
        Self { selected: Some(selected), ..self }
    }

    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// As wide as there is room for.
    pub fn wide(self) -> Self {
        self.width(f32::INFINITY)
    }

    /// For use during play: it never takes the keyboard, so Space and the arrows stay with the game.
    pub fn unfocusable(self) -> Self {
        Self { sense: Sense::CLICK, ..self }
    }

    /// Fills `rect`, outside any layout.
    pub fn at(self, ui: &Ui, rect: Rect) -> Response {
        let response = ui.interact(rect, ui.make_persistent_id(("button", self.label)), self.sense);
        self.height(rect.height()).finish(ui, response)
    }

    /// Only paints it, as the face of something larger that takes the clicks.
    pub(crate) fn picture(self, ui: &Ui, rect: Rect, whole: &Response) {
        self.height(rect.height()).paint(ui.painter(), &whole.clone().with_new_rect(rect));
    }

    fn font(&self) -> egui::FontId {
        theme::heavy((self.height * 0.37).clamp(14.0, 22.0).round())
    }

    fn icon_size(&self) -> f32 {
        self.icon.map_or(0.0, |_| (self.height * 0.48).clamp(16.0, 26.0))
    }

    /// The width that the icon takes beside a label.
    fn icon_room(&self) -> f32 {
        self.icon.map_or(0.0, |_| self.icon_size() + 7.0)
    }

    fn finish(self, ui: &Ui, response: Response) -> Response {
        response.widget_info(|| match self.selected {
            Some(selected) => WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, self.label),
            None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.label),
        });
        if ui.is_rect_visible(response.rect) {
            self.paint(ui.painter(), &response);
        }
        focus_ring(ui, &response, 10.0);
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if self.shows_label { response } else { response.on_hover_text(self.label) }
    }

    fn paint(&self, painter: &Painter, response: &Response) {
        const DEPTH: f32 = 3.0;
        let selected = self.selected == Some(true);
        let (fill, ink) = match self.look {
            _ if selected => (theme::TEXT, theme::NIGHT),
            Look::Primary => (theme::GOLD, theme::NIGHT),
            Look::Danger => (theme::RED, theme::NIGHT),
            Look::Plain | Look::Quiet => (theme::RAISED, theme::TEXT),
        };
        let fill = if response.hovered() { fill.lerp_to_gamma(Color32::WHITE, 0.14) } else { fill };
        let mut face = response.rect;
        if self.look == Look::Quiet {
            if selected || response.hovered() {
                painter.rect_filled(face, 10.0, fill);
            }
        } else if selected || response.is_pointer_button_down_on() {
            face.min.y += DEPTH;
            painter.rect_filled(face, 10.0, fill);
        } else {
            painter.rect_filled(face, 10.0, fill.lerp_to_gamma(Color32::BLACK, 0.42));
            face.max.y -= DEPTH;
            painter.rect_filled(face, 10.0, fill);
        }

        let mut icon_centre = face.center();
        if self.shows_label {
            let room = face.width() - 10.0 - self.icon_room();
            let galley = paint::label(painter, self.label, self.font(), ink, room, egui::Align::Center);
            let left = face.center().x - (galley.size().x + self.icon_room()) / 2.0;
            icon_centre.x = left + self.icon_size() / 2.0;
            paint::place(
                painter,
                (pos2(left + self.icon_room(), face.center().y), egui::Align2::LEFT_CENTER),
                galley,
            );
        }
        if let Some(icon) = self.icon {
            icon.paint(painter, Rect::from_center_size(icon_centre, Vec2::splat(self.icon_size())), ink);
        }
    }
}

impl Widget for Button<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let width = match self.width {
            Some(width) if width.is_finite() => width,
            Some(_) => ui.available_width(),
            None if self.shows_label => {
                let text = ui.painter().layout_no_wrap(self.label.to_owned(), self.font(), theme::TEXT);
                text.size().x + self.icon_room() + self.height * 0.7
            }
            None => self.height,
        };
        let (id, mut rect) = ui.allocate_space(vec2(width, self.height));
        if self.look == Look::Primary && self.width == Some(f32::INFINITY) {
            focus::note_main_button(ui.ctx(), id);
            rect = dock(ui, rect);
        }
        let response = ui.interact(rect, id, self.sense);
        self.finish(ui, response)
    }
}

/// A place at the bottom edge of what is visible, if `rect` lies below that and its card has begun.
fn dock(ui: &Ui, rect: Rect) -> Rect {
    const MARGIN: f32 = 6.0;
    let top = (ui.clip_rect().bottom() - rect.height() - MARGIN).max(ui.min_rect().top());
    if top + MARGIN >= rect.top() {
        return rect;
    }
    let docked = rect.translate(vec2(0.0, top - rect.top()));
    ui.painter().rect_filled(docked.expand(MARGIN), 0.0, theme::PANEL);
    docked
}

/// Shows where the keyboard is, and keeps that place in sight.
pub(super) fn focus_ring(ui: &Ui, response: &Response, rounding: f32) {
    if response.has_focus() {
        let stroke = Stroke::new(2.0, theme::CYAN);
        ui.painter().rect_stroke(response.rect.expand(2.0), rounding + 2.0, stroke, StrokeKind::Outside);
    }
    if response.gained_focus() {
        // Clear of a main button that is docked.
        ui.scroll_to_rect(response.rect.expand2(vec2(0.0, 64.0)), None);
    }
}

/// Whether a screen's main button was clicked, or Enter was pressed with the keyboard on nothing else.
pub(crate) fn confirmed(response: &Response) -> bool {
    let is_enter =
        |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. });
    let free = response
        .ctx
        .memory(|memory| memory.focused().is_none() && memory.is_above_modal_layer(response.layer_id));
    response.clicked()
        || (free && response.enabled() && response.ctx.input(|input| input.events.iter().any(is_enter)))
}
