//! The face on the restart button.

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use crate::theme;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mood {
    Happy,
    /// While a cell is held down.
    Anxious,
    Dead,
    Cool,
}

pub(super) fn paint(painter: &Painter, centre: Pos2, radius: f32, mood: Mood) {
    const INK: Color32 = Color32::from_rgb(0x3A, 0x24, 0x08);
    let at = |x: f32, y: f32| centre + vec2(x, y) * radius;
    let pen = Stroke::new(radius * 0.11, INK);
    painter.circle_filled(centre, radius, theme::GOLD.lerp_to_gamma(theme::ORANGE, 0.7));
    painter.circle_filled(at(-0.02, -0.05), radius * 0.93, theme::GOLD);
    for side in [-1.0, 1.0] {
        let eye = at(side * 0.36, -0.24);
        match mood {
            Mood::Happy => {
                painter.circle_filled(eye, radius * 0.13, INK);
            }
            Mood::Anxious => {
                painter.circle_filled(eye, radius * 0.25, Color32::WHITE);
                painter.circle_filled(eye, radius * 0.12, INK);
            }
            Mood::Dead => {
                for arm in [vec2(0.17, 0.17), vec2(0.17, -0.17)] {
                    painter.line_segment([eye - arm * radius, eye + arm * radius], pen);
                }
            }
            Mood::Cool => {
                let viewport =
                    [(0.07, -0.4), (0.74, -0.4), (0.68, -0.06), (0.53, 0.05), (0.27, 0.05), (0.13, -0.08)];
                let mut corners: Vec<Pos2> = viewport.map(|(x, y)| at(side * x, y)).into();
                // Edges are only smoothed on shapes that run clockwise.
                if side < 0.0 {
                    corners.reverse();
                }
                painter.add(Shape::convex_polygon(corners, INK, Stroke::NONE));
                painter.line_segment([at(0.0, -0.35), at(side * 0.92, -0.35)], pen);
            }
        }
    }
    let curve = |middle: Pos2, from: f32, to: f32| {
        let along = |step: u8| Vec2::angled(egui::lerp(from..=to, f32::from(step) / 12.0).to_radians());
        (0..=12).map(|step| middle + along(step) * radius * 0.52).collect()
    };
    match mood {
        Mood::Happy | Mood::Cool => painter.line(curve(at(0.0, 0.06), 30.0, 150.0), pen),
        Mood::Anxious => painter.circle_filled(at(0.0, 0.43), radius * 0.2, INK),
        Mood::Dead => painter.line(curve(at(0.0, 0.85), 222.0, 318.0), pen),
    };
}
