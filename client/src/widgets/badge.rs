//! Small pictures: the logo, avatars, the spinner and QR codes.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};
use qrcodegen::{QrCode, QrCodeEcc};

use super::description::describe;
use super::icon::Icon;
use crate::theme;

/// A ship over a podium, and the name. It is about 4.6 times as wide as it is high.
pub(crate) fn logo(painter: &Painter, left_centre: Pos2, height: f32) {
    let mark = Align2::LEFT_CENTER.anchor_size(left_centre, Vec2::splat(height));
    let at = |x: f32, y: f32| mark.lerp_inside([x / 48.0, y / 48.0]);
    painter.rect_filled(mark, height / 4.0, theme::GOLD);
    for (left, top) in [(8.0, 29.0), (19.0, 22.0), (30.0, 33.0)] {
        painter.rect_filled(Rect::from_min_max(at(left, top), at(left + 10.0, 40.0)), 0.0, theme::NIGHT);
    }
    for wing in
        [[at(24.0, 6.0), at(31.0, 19.0), at(23.5, 16.0)], [at(24.0, 6.0), at(24.5, 16.0), at(17.0, 19.0)]]
    {
        painter.add(Shape::convex_polygon(wing.to_vec(), theme::NIGHT, Stroke::NONE));
    }
    let word = |start, text, color| {
        painter.text(start, Align2::LEFT_CENTER, text, theme::heavy(height * 0.6), color)
    };
    let hero = word(mark.right_center() + vec2(height * 0.24, 0.0), "HERO", theme::TEXT);
    word(pos2(hero.right(), left_centre.y), "BOARD", theme::GOLD);
}

/// A disc with a name's first letter.
pub(crate) fn avatar(painter: &Painter, centre: Pos2, radius: f32, name: &str, color: Color32) {
    painter.circle(centre, radius, color.lerp_to_gamma(theme::NIGHT, 0.8), Stroke::new(2.0, color));
    match name.chars().find(|letter| letter.is_alphanumeric()) {
        Some(letter) => {
            _ = painter.text(
                centre,
                Align2::CENTER_CENTER,
                letter.to_uppercase(),
                theme::heavy(radius),
                color,
            )
        }
        None => Icon::Person.paint(painter, Rect::from_center_size(centre, Vec2::splat(radius)), color),
    }
}

/// Eight dots in a ring. It takes a few frames a second, not every frame.
pub(crate) fn spinner(ui: &mut Ui) {
    const STEP_S: f32 = 0.125;
    let (_, rect) = ui.allocate_space(Vec2::splat(52.0));
    let lead = (ui.input(|input| input.time) / f64::from(STEP_S)) as u32;
    for age in 0..8u8 {
        let turn = (lead.wrapping_sub(age.into()) % 8) as f32 / 8.0;
        let centre = rect.center() + Vec2::angled(turn * std::f32::consts::TAU) * 19.0;
        ui.painter().circle_filled(centre, 4.5, theme::GOLD.gamma_multiply(1.0 - f32::from(age) * 0.12));
    }
    ui.request_repaint_after_secs(STEP_S);
}

/// Black on white, with every module a whole number of pixels, so that cameras read it. `name` is for screen readers.
pub(crate) fn qr_code(ui: &mut Ui, name: &str, text: &str, side: f32) {
    const QUIET_MODULES: i32 = 3;
    let Ok(code) = QrCode::encode_text(text, QrCodeEcc::Low) else { return };
    let (_, rect) = ui.allocate_space(Vec2::splat(side));
    let pixels = ui.pixels_per_point();
    let module = (side * pixels / (code.size() + 2 * QUIET_MODULES) as f32).floor() / pixels;
    let origin = ((rect.center() - Vec2::splat(module * code.size() as f32 / 2.0)) * pixels).round() / pixels;
    let mut mesh = Mesh::default();
    for (x, y) in (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))) {
        if code.get_module(x, y) {
            let corner = origin + vec2(x as f32, y as f32) * module;
            mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(module)), Color32::BLACK);
        }
    }
    ui.painter().rect_filled(rect, 10.0, Color32::WHITE);
    ui.painter().add(mesh);
    describe(ui, rect, name, || text.to_owned());
}
