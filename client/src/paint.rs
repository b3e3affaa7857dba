//! Painting that menus and games share.

use std::f32::consts::TAU;
use std::sync::Arc;

use egui::epaint::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, Direction, FontId, Galley, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind,
    Vec2,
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

/// One line of text. To fit `max_width` it is set smaller, and then cut with an ellipsis.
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
    let size = size_to_fit(painter, text, &font, max_width);
    let mut job = LayoutJob::simple_singleline(text.to_owned(), FontId { size, ..font }, color);
    job.wrap = TextWrapping::truncate_at_width(max_width);
    painter.layout_job(job)
}

/// The size, up to the font's own, at which `text` fits `max_width`, or else the smallest that can still be read.
pub fn size_to_fit(painter: &Painter, text: &str, font: &FontId, max_width: f32) -> f32 {
    let width = painter.layout_no_wrap(text.to_owned(), font.clone(), theme::TEXT).size().x;
    if width <= max_width {
        return font.size;
    }
    let smallest = (font.size * 0.7).max(10.0).min(font.size * 0.8);
    // Whole sizes only: each takes room of its own in the font atlas.
    (font.size * max_width / width).max(smallest).floor().max(1.0)
}

/// As [`line_of_text`], but on two lines where one would have to be a fifth smaller. They are 30 points tall at most.
pub fn label(
    painter: &Painter,
    text: &str,
    font: FontId,
    color: Color32,
    max_width: f32,
    align: Align,
) -> Arc<Galley> {
    let line = line_of_text(painter, text, font.clone(), color, max_width);
    let is_squeezed =
        line.job.sections.iter().any(|section| section.format.font_id.size < (font.size * 0.8).floor());
    if !line.elided && !is_squeezed {
        return line;
    }
    let two_lines = |size: f32| {
        let mut job = LayoutJob::simple(text.to_owned(), FontId { size, ..font.clone() }, color, max_width);
        (job.wrap.max_rows, job.halign) = (2, align);
        painter.layout_job(job)
    };
    // A single long word is better small than broken.
    let breaks_a_word = !line.elided && !text.contains(' ');
    let sizes = [12.0, 11.0, 10.0].into_iter().filter(|size| *size <= (font.size * 0.8).max(10.0));
    sizes.map(two_lines).find(|lines| !lines.elided && !breaks_a_word).unwrap_or(line)
}

/// Paints a galley of any alignment with its `anchor` at `pos`.
pub fn place(painter: &Painter, (pos, anchor): (Pos2, Align2), galley: Arc<Galley>) -> Rect {
    let rect = anchor.anchor_size(pos, galley.size());
    painter.galley(rect.min - galley.rect.min.to_vec2(), galley, theme::TEXT);
    rect
}

/// Dark words on a light plate that is as wide as they need, such as the "YOU" beside a ship.
pub fn tag(painter: &Painter, (pos, anchor): (Pos2, Align2), text: &str, size: f32) -> Rect {
    let galley = painter.layout_no_wrap(text.to_owned(), theme::heavy(size), theme::NIGHT);
    let plate = anchor.anchor_size(pos, Vec2::new((galley.size().x + 10.0).max(32.0), size + 4.5));
    painter.rect_filled(plate, 8.0, theme::TEXT);
    place(painter, (plate.center(), Align2::CENTER_CENTER), galley);
    plate
}

/// Like `Painter::text`, but never wider than `max_width`.
pub fn text_within(
    painter: &Painter,
    at: (Pos2, Align2),
    text: &str,
    font: FontId,
    color: Color32,
    max_width: f32,
) -> Rect {
    place(painter, at, line_of_text(painter, text, font, color, max_width))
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
