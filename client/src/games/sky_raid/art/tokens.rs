//! Fire and pick-ups. What can hurt is pink with a white heart and a dark rim, and nothing else is.

use egui::{Color32, Shape, Stroke, Vec2, vec2};
use heroboard_shared::games::sky_raid::{BulletKind, PickupKind, Shot};

use super::parts::{BONE, INK, hex};
use crate::flight::Pen;
use crate::theme;

pub(in super::super) const DANGER: Color32 = hex(0xFF2E9A);

/// Each is drawn a little larger than its hit box, so that a near miss is a miss.
pub(in super::super) fn bullet(pen: Pen<'_>, kind: BulletKind) {
    let radius = if kind == BulletKind::Shell { 13.0 } else { 7.0 };
    pen.light(DANGER.gamma_multiply(0.55), 2.4 * radius);
    if kind == BulletKind::Needle {
        pen.plate(DANGER, &[[0, 11], [5, 3], [0, -16], [-5, 3]]);
        pen.patch(Color32::WHITE, &[[0, 8], [2, 2], [0, -8], [-2, 2]]);
    } else {
        pen.dot(INK, radius + 1.5);
        pen.dot(DANGER, radius);
        pen.dot(Color32::WHITE, radius * 0.55);
    }
}

/// A gun that is about to fire: `readiness` runs from 0 to 1.
pub(in super::super) fn charge(pen: Pen<'_>, readiness: f32) {
    pen.light(DANGER.gamma_multiply(readiness), 8.0 + 14.0 * readiness);
    let ring = Stroke::new(1.5 * pen.scale(), DANGER.gamma_multiply(readiness));
    pen.painter.circle_stroke(pen.centre, (22.0 - 18.0 * readiness) * pen.scale(), ring);
}

/// A bolt for each barrel, across the shot's width. A rival's is as wide as it hurts.
pub(in super::super) fn shot(pen: Pen<'_>, shot: &Shot, color: Color32, is_rivals: bool) {
    let (barrels, width) = (shot.kind.barrels() as f32, f32::from(shot.body.w));
    let bolt_width = if is_rivals { width / barrels } else { (width / barrels).min(11.0) };
    pen.light(color.gamma_multiply(0.3), 14.0 + width / 2.0);
    for barrel in 0..shot.kind.barrels() {
        let bolt = pen.moved(width * ((barrel as f32 + 0.5) / barrels - 0.5), 0.0);
        let bolt = Pen { across: bolt.across * bolt_width / 10.0, ..bolt };
        let corners = &[[0, 14], [5, 7], [3, -10], [0, -18], [-3, -10], [-5, 7]];
        if is_rivals {
            bolt.plate(color, corners);
        } else {
            bolt.patch(color.gamma_multiply(0.85), corners);
        }
        bolt.patch(Color32::WHITE, &[[0, 11], [2, 6], [0, -9], [-2, 6]]);
    }
}

pub(in super::super) fn pickup(pen: Pen<'_>, kind: PickupKind) {
    let pen = pen.zoomed(1.0 + 0.06 * (pen.time * 0.15).sin());
    let color = if kind == PickupKind::Star { theme::GOLD } else { theme::GREEN };
    pen.light(color.gamma_multiply(0.55), 32.0);
    if kind != PickupKind::Star {
        let frame = [[-11, -16], [11, -16], [16, -11], [16, 11], [11, 16], [-11, 16], [-16, 11], [-16, -11]];
        pen.plate(color, &frame);
        pen.zoomed(0.84).patch(hex(0x0E3A2E), &frame);
    }
    match kind {
        PickupKind::Power => {
            for y in [-9.0, -1.0] {
                pen.moved(0.0, y).stripes(BONE, &[[0, 0], [8, 7], [8, 11], [0, 5]]);
            }
        }
        PickupKind::Shield => pen.hull(BONE, &[[0, 11], [7, 5], [9, -7], [0, -10]]),
        PickupKind::Bomb => bomb(pen, BONE),
        PickupKind::Star => star(pen),
    }
}

pub(in super::super) fn bomb(pen: Pen<'_>, color: Color32) {
    pen.moved(-1.0, 2.0).dot(color, 7.5);
    pen.line(color, 3.5, vec2(0.0, 0.0), vec2(5.0, -6.0));
    pen.moved(7.0, -8.0).dot(theme::GOLD, 2.5);
}

fn star(pen: Pen<'_>) {
    let corner = |index: u8| {
        let way = Vec2::angled((f32::from(index) * 36.0 - 90.0).to_radians());
        pen.centre + way * pen.scale() * if index.is_multiple_of(2) { 15.0 } else { 7.0 }
    };
    for facet in 0..10 {
        let color = pen.tint(if facet % 2 == 0 { hex(0xF2A922) } else { hex(0xFFE680) });
        let corners = vec![pen.centre, corner(facet), corner(facet + 1)];
        pen.painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
    }
}
