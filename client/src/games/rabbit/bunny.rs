//! The rabbit itself, built from ovals so that it can squash, lean and droop its ears.

use std::f32::consts::TAU;

use egui::emath::Rot2;
use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

const FUR: Color32 = Color32::from_rgb(0xFF, 0xFD, 0xF8);
const SHADED_FUR: Color32 = Color32::from_rgb(0xE9, 0xE2, 0xE6);
const PINK: Color32 = Color32::from_rgb(0xFF, 0xB0, 0xC0);
const NOSE: Color32 = Color32::from_rgb(0xF0, 0x62, 0x86);
const INK: Color32 = Color32::from_rgb(0x3A, 0x2A, 0x45);
const WATER: Color32 = Color32::from_rgb(0x5C, 0xC4, 0xFF);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mood {
    Alert,
    /// One hop from the border.
    Sly,
    Worried,
    Sad,
    Gleeful,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Bunny {
    /// The middle of the cell that it stands on, or is over.
    pub(super) ground: Pos2,
    /// About the width of a cell. It is the unit of everything else here.
    pub(super) size: f32,
    pub(super) mood: Mood,
    /// From 0 on the ground to 1 at the top of a hop.
    pub(super) lift: f32,
    /// Where it looks, at most 1 long. It leans that way in a hop.
    pub(super) gaze: Vec2,
}

/// A centre, two radii and a turn.
type Oval = (Vec2, Vec2, f32);

fn oval(x: f32, y: f32, rx: f32, ry: f32) -> Oval {
    (vec2(x, y), vec2(rx, ry), 0.0)
}

impl Bunny {
    pub(super) fn paint(self, painter: &Painter) {
        let shadow = vec2(0.33, 0.12) * self.size * (1.0 - 0.3 * self.lift);
        let under = self.ground + vec2(0.0, 0.33 * self.size);
        painter.add(Shape::ellipse_filled(under, shadow, Color32::from_black_alpha(60)));

        let tail_side = if self.gaze.x > 0.0 { -1.0 } else { 1.0 };
        self.furry(painter, &[oval(tail_side * 0.25, 0.24, 0.085, 0.085)], FUR);
        self.furry(painter, &[oval(0.0, 0.18, 0.225, 0.195)], SHADED_FUR);
        self.fill(painter, oval(0.0, 0.22, 0.14, 0.14), FUR);
        self.furry(painter, &[-1.0, 1.0].map(|side| oval(side * 0.14, 0.345, 0.1, 0.052)), FUR);

        let ears = [self.ear(-1.0), self.ear(1.0)];
        let head = [oval(0.0, -0.11, 0.235, 0.2), oval(0.0, -0.04, 0.28, 0.155)];
        self.furry(painter, &[ears, head].concat(), FUR);
        for (centre, radii, turn) in ears {
            self.fill(
                painter,
                (centre + Rot2::from_angle(turn) * vec2(0.0, -0.015), radii * vec2(0.48, 0.7), turn),
                PINK,
            );
        }
        self.face(painter);
    }

    fn ear(self, side: f32) -> Oval {
        let droop = match self.mood {
            Mood::Alert => 0.2,
            Mood::Sly if side > 0.0 => 0.85,
            Mood::Sly => 0.1,
            Mood::Gleeful => 0.35,
            Mood::Worried => 0.95,
            Mood::Sad => 2.3,
        };
        let turn = side * droop - self.gaze.x * self.lift * 0.6;
        let root = vec2(side * (0.09 + droop * 0.05), -0.25);
        (root + Rot2::from_angle(turn) * vec2(0.0, -0.18), vec2(0.075, 0.2), turn)
    }

    fn face(self, painter: &Painter) {
        let Vec2 { x, y } = self.gaze * vec2(0.04, 0.025);
        for side in [-1.0, 1.0] {
            self.fill(painter, oval(x / 2.0 + side * 0.185, y - 0.02, 0.05, 0.032), PINK);
            self.eye(painter, vec2(x + side * 0.105, y - 0.11), side);
        }
        let mouth = vec2(x, y + 0.01);
        match self.mood {
            Mood::Gleeful => {
                self.fill(painter, oval(x, y + 0.035, 0.055, 0.05), INK);
                self.fill(painter, oval(x, y + 0.058, 0.035, 0.022), NOSE);
            }
            Mood::Worried => {
                self.fill(painter, oval(x, y + 0.035, 0.025, 0.03), INK);
                self.drop(painter, vec2(0.24, -0.17));
            }
            Mood::Sad => {
                self.line(painter, mouth, &[[-0.05, 0.045], [-0.025, 0.02], [0.025, 0.02], [0.05, 0.045]])
            }
            Mood::Alert | Mood::Sly => {
                self.line(painter, mouth, &[[-0.028, 0.01], [-0.025, 0.06], [0.025, 0.06], [0.028, 0.01]]);
                for side in [-1.0, 1.0] {
                    self.line(
                        painter,
                        mouth,
                        &[[0.0, -0.03], [0.0, 0.0], [side * 0.04, 0.014], [side * 0.075, -0.01]],
                    );
                }
            }
        }
        self.fill(painter, oval(x, y - 0.04, 0.034, 0.024), NOSE);
    }

    fn eye(self, painter: &Painter, at: Vec2, side: f32) {
        let arch =
            |up: f32| [[-0.045, up * 0.015], [-0.02, -up * 0.015], [0.02, -up * 0.015], [0.045, up * 0.015]];
        match self.mood {
            Mood::Gleeful => return self.line(painter, at, &arch(1.0)),
            Mood::Sad => {
                self.drop(painter, at + vec2(side * 0.045, 0.08));
                return self.line(painter, at, &arch(-1.0));
            }
            Mood::Sly => self.line(painter, at, &[[-side * 0.05, -0.04], [side * 0.055, -0.075]]),
            Mood::Worried => self.line(painter, at, &[[-side * 0.035, -0.095], [side * 0.05, -0.06]]),
            Mood::Alert => {}
        }
        self.fill(painter, oval(at.x, at.y, 0.036, 0.048), INK);
        self.fill(painter, oval(at.x - 0.01, at.y - 0.018, 0.013, 0.015), FUR);
    }

    /// Of sweat, or a tear.
    fn drop(self, painter: &Painter, at: Vec2) {
        self.fill(painter, oval(at.x, at.y, 0.03, 0.034), WATER);
        self.fill(painter, oval(at.x, at.y - 0.025, 0.015, 0.036), WATER);
    }

    /// Ovals under one outline.
    fn furry(self, painter: &Painter, ovals: &[Oval], color: Color32) {
        for &(centre, radii, turn) in ovals {
            self.fill(painter, (centre, radii + Vec2::splat(0.02), turn), INK);
        }
        ovals.iter().for_each(|&oval| self.fill(painter, oval, color));
    }

    fn fill(self, painter: &Painter, (centre, radii, turn): Oval, color: Color32) {
        const SIDES: usize = 32;
        let rim =
            |nth| centre + Rot2::from_angle(turn) * (Vec2::angled(nth as f32 * TAU / SIDES as f32) * radii);
        painter.add(Shape::convex_polygon(
            (0..SIDES).map(|nth| self.place(rim(nth))).collect(),
            color,
            Stroke::NONE,
        ));
    }

    fn line(self, painter: &Painter, from: Vec2, points: &[[f32; 2]]) {
        let points = points.iter().map(|&point| self.place(from + Vec2::from(point))).collect();
        painter.line(points, Stroke::new(self.size * 0.016, INK));
    }

    /// In a hop it rises, stretches and leans.
    fn place(self, point: Vec2) -> Pos2 {
        let stretch = vec2(1.0 - 0.08 * self.lift, 1.0 + 0.12 * self.lift);
        let lean = Rot2::from_angle(self.gaze.x * self.lift * 0.3);
        self.ground + (lean * (point * stretch) - vec2(0.0, 0.45 * self.lift)) * self.size
    }
}
