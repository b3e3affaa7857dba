//! Painting that menus and games share.

use std::f32::consts::TAU;
use std::sync::Arc;

use egui::epaint::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, Direction, FontId, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2,
};

use crate::theme;

/// Fills `rect`, from one colour at the top to another at the bottom.
pub fn gradient(painter: &Painter, rect: Rect, top: Color32, bottom: Color32) {
    painter.add(Shape::gradient_rect(rect, Direction::TopDown, [top, bottom]));
}

/// A soft round light that fades to nothing at `radius`.
pub fn glow(painter: &Painter, centre: Pos2, radius: f32, color: Color32) {
    let sides = if radius > 60.0 { 40 } else { 16 };
    let mut mesh = Mesh::default();
    mesh.colored_vertex(centre, color);
    for side in 0..sides {
        let direction = Vec2::angled(side as f32 / sides as f32 * TAU);
        mesh.colored_vertex(centre + direction * radius * 0.45, color.gamma_multiply(0.35));
        mesh.colored_vertex(centre + direction * radius, Color32::TRANSPARENT);
        let (inner, next) = (1 + 2 * side, 1 + 2 * ((side + 1) % sides));
        mesh.add_triangle(0, inner, next);
        mesh.add_triangle(inner, inner + 1, next + 1);
        mesh.add_triangle(inner, next + 1, next);
    }
    painter.add(mesh);
}

/// The plate that HUDs and cards sit on.
pub fn panel(painter: &Painter, rect: Rect) {
    painter.rect(rect, theme::ROUNDING, theme::PANEL, Stroke::new(1.0, theme::OUTLINE), StrokeKind::Inside);
}

/// One line of text. To fit `max_width` it is set up to a fifth smaller, and then cut with an ellipsis.
pub fn line_of_text(
    painter: &Painter,
    text: &str,
    font: FontId,
    color: Color32,
    max_width: f32,
) -> Arc<Galley> {
    let whole = painter.layout_no_wrap(text.to_owned(), font.clone(), color);
    if whole.size().x <= max_width {
        return whole;
    }
    // Whole sizes only: each takes room of its own in the font atlas.
    let size = (font.size * (max_width / whole.size().x).max(0.8)).floor().max(1.0);
    let mut job = LayoutJob::simple_singleline(text.to_owned(), FontId { size, ..font }, color);
    job.wrap = TextWrapping::truncate_at_width(max_width);
    painter.layout_job(job)
}

/// Like `Painter::text`, but never wider than `max_width`: for names.
pub fn text_within(
    painter: &Painter,
    (pos, anchor): (Pos2, Align2),
    text: &str,
    font: FontId,
    color: Color32,
    max_width: f32,
) -> Rect {
    let galley = line_of_text(painter, text, font, color, max_width);
    let rect = anchor.anchor_size(pos, galley.size());
    painter.galley(rect.min, galley, color);
    rect
}

/// The largest rect in the shape of `size` that fits in the middle of `room`.
pub fn fit(size: Vec2, room: Rect) -> Rect {
    Rect::from_center_size(room.center(), size * (room.size() / size).min_elem().max(0.0))
}

/// A number from 0 to 1 that looks random and is always the same for one `seed`: for stars and sparks.
pub fn scatter(seed: u32) -> f32 {
    let mut bits = seed.wrapping_add(0x9E37_79B9).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0xC2B2_AE35);
    ((bits ^ (bits >> 13)) >> 8) as f32 / (1 << 24) as f32
}
