//! The picture on the home screen: two ships against the first boss.

use egui::{Painter, Rect, Vec2, vec2};
use heroboard_shared::Seat;
use heroboard_shared::games::sky_raid::{Body, BulletKind, PlaneKind, Shot, ShotKind};

use super::art::{self, Pen};
use super::scenery::Coast;
use crate::flight::FieldViewport;
use crate::theme;

/// The picture's height, in the field's pixels.
const HEIGHT: f32 = 330.0;

pub(super) fn paint(painter: &Painter, rect: Rect) {
    let scale = rect.height().max(1.0) / HEIGHT;
    Coast::of_stage(1.0).paint(painter, FieldViewport::fit(rect.size() / scale, rect), 420.0);
    let pen = |at: Vec2| Pen::new(painter, rect.center() + at * scale, scale).at_tick(1.0);
    let boss = vec2(0.0, -76.0);
    art::plane(pen(boss), PlaneKind::Fortress);
    for side in [-1.0, 1.0] {
        for (x, y) in [(160.0, -30.0), (200.0, -66.0), (240.0, -102.0)] {
            art::plane(pen(vec2(side * x, y)).heading(vec2(-side * 0.4, 1.0)), PlaneKind::Scout);
        }
    }
    for (reach, count) in [(92.0, 4), (140.0, 5)] {
        for bullet in 0..count {
            let degrees = 90.0 + (bullet as f32 - (count - 1) as f32 / 2.0) * 30.0;
            art::bullet(pen(boss + Vec2::angled(degrees.to_radians()) * reach), BulletKind::Orb);
        }
    }
    let shot = Shot { kind: ShotKind::Double, body: Body { w: 26, ..Body::default() }, ..Shot::default() };
    for (seat, at) in [(Seat(0), vec2(-46.0, 96.0)), (Seat(1), vec2(50.0, 102.0))] {
        art::shot(pen(at - vec2(0.0, 56.0)).heading(-Vec2::Y), &shot, theme::seat_color(seat), false);
        art::ship(pen(at).heading(-Vec2::Y), seat, 2, 1.2);
    }
}
