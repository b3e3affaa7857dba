//! The world below: a night sea, islands, and two layers of cloud. Each stage flies over another coast.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, lerp, vec2};

use super::art::hex;
use crate::flight::{Backdrop, FieldViewport};
use crate::paint::{glow, scatter};

/// Sea at the top and the bottom, shallows, beach, lowland, highland and cloud. All are dark, under the fight.
#[derive(Clone, Copy)]
pub(super) struct Coast([Color32; 7]);

const COASTS: [[u32; 7]; 3] = [
    [0x0A2147, 0x0D3A5C, 0x14566E, 0x56684F, 0x1D4B3C, 0x2A5F45, 0x9DC4EE],
    [0x171838, 0x33293A, 0x4A3A40, 0x735C3E, 0x4F3A28, 0x684B2E, 0xF0BE86],
    [0x08141F, 0x10303A, 0x1A4852, 0x55707F, 0x3A5266, 0x5B768A, 0xB9F0E4],
];

impl Coast {
    /// Stages count from 1. Between two whole numbers, one coast fades into the next.
    pub(super) fn of_stage(stage: f32) -> Self {
        let [from, to] = [2, 3].map(|ahead| COASTS[(stage as usize + ahead) % COASTS.len()]);
        Self(std::array::from_fn(|part| hex(from[part]).lerp_to_gamma(hex(to[part]), stage.fract())))
    }

    /// Its light, on whatever is around the field.
    pub(super) fn paint_surround(self, painter: &Painter, rect: Rect) {
        glow(painter, rect.center(), rect.size().max_elem() * 0.7, self.0[2].gamma_multiply(0.7));
    }

    pub(super) fn paint(self, painter: &Painter, viewport: FieldViewport, tick: f64) {
        let Self([top, bottom, shallows, .., cloud]) = self;
        Backdrop { top, bottom, haze: shallows, stars: cloud.gamma_multiply(0.5) }
            .paint_at(painter, viewport, tick);
        let scale = viewport.scale();
        for (centre, seed) in drifting(viewport, tick * 0.5, 190.0) {
            self.paint_island(painter, centre, lerp(22.0..=105.0, scatter(seed + 1).powi(2)) * scale, seed);
        }
        for (speed, spacing, size, opacity) in [(1.1, 330.0, 60.0, 0.13), (2.2, 620.0, 110.0, 0.11)] {
            for (centre, seed) in drifting(viewport, tick * speed, spacing) {
                for puff in 0..6 {
                    let place = vec2(puff as f32 * 0.42 - 1.05, 0.6 * scatter(seed + 2 + puff) - 0.3);
                    let radius = size * scale * (1.25 - 0.5 * place.x.abs());
                    glow(painter, centre + place * size * scale, radius, cloud.gamma_multiply(opacity));
                }
            }
        }
    }

    fn paint_island(self, painter: &Painter, centre: Pos2, radius: f32, seed: u32) {
        let Self([_, sea, shallows, beach, lowland, highland, _]) = self;
        let reef = shallows.lerp_to_gamma(sea, 0.6);
        for (size, color) in [(1.45, reef), (1.2, shallows), (1.0, beach), (0.92, lowland)] {
            blob(painter, centre, radius * size, seed, color);
        }
        let peak = centre + Vec2::angled(scatter(seed + 9) * TAU) * radius * 0.14;
        blob(
            painter,
            peak + Vec2::splat(radius * 0.05),
            radius * 0.5,
            seed + 3,
            lowland.lerp_to_gamma(sea, 0.5),
        );
        blob(painter, peak, radius * 0.5, seed + 3, highland);
        blob(painter, peak, radius * 0.22, seed + 6, highland.lerp_to_gamma(beach, 0.5));
    }
}

/// One thing in each row of a layer that has scrolled by `way` pixels: its place, and a seed for its looks.
fn drifting(viewport: FieldViewport, way: f64, spacing: f32) -> impl Iterator<Item = (Pos2, u32)> {
    let (passed, shift) = ((way / f64::from(spacing)) as u32, (way % f64::from(spacing)) as f32);
    let rows = (viewport.size.y / spacing) as u32 + 4;
    (0..rows).map(move |row| {
        let index = passed.wrapping_add(rows - row);
        let seed = (index % 10_000) * 16 + spacing as u32 * 1000;
        // Left and right by turns, so that neighbours keep apart.
        let x = ((index % 2) as f32 * 0.6 + 0.4 * scatter(seed)) * viewport.size.x;
        (viewport.rect.min + vec2(x, (row as f32 - 2.0) * spacing + shift) * viewport.scale(), seed)
    })
}

/// A round shape with bays and headlands.
fn blob(painter: &Painter, centre: Pos2, radius: f32, seed: u32, color: Color32) {
    const CORNERS: u32 = 36;
    let waves = [(2, 0.17), (3, 0.12), (5, 0.07), (8, 0.035)]
        .map(|(lobes, depth)| (lobes, depth, scatter(seed + lobes)));
    let mut mesh = Mesh::default();
    for corner in 0..CORNERS {
        let turn = corner as f32 / CORNERS as f32;
        let swell: f32 = waves
            .iter()
            .map(|&(lobes, depth, phase)| depth * ((lobes as f32 * turn + phase) * TAU).sin())
            .sum();
        mesh.colored_vertex(centre + Vec2::angled(turn * TAU) * radius * (1.0 + swell), color);
        mesh.add_triangle(corner, (corner + 1) % CORNERS, CORNERS);
    }
    // A mesh has hard edges, which its outline smooths.
    painter.add(Shape::closed_line(
        mesh.vertices.iter().map(|vertex| vertex.pos).collect(),
        Stroke::new(1.5, color),
    ));
    mesh.colored_vertex(centre, color);
    painter.add(mesh);
}
