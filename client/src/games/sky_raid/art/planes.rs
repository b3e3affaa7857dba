//! The enemy's planes. Each fills its hit box, and none wears a player's colour or that of enemy fire.

use egui::Color32;
use heroboard_shared::games::sky_raid::PlaneKind;

use super::bosses;
use super::parts::{AMBER, BONE, INK, IRON, hex};
use crate::flight::Pen;

const BRICK: Color32 = hex(0xC2452F);

pub(in super::super) fn color_of(kind: PlaneKind) -> Color32 {
    hex(match kind {
        PlaneKind::Scout => 0x93CF4F,
        PlaneKind::Diver => 0xF2CE3A,
        PlaneKind::Gunship => 0x9683E6,
        PlaneKind::Bomber => 0x8FA3B8,
        PlaneKind::Fortress => 0xB5533C,
        PlaneKind::Manta => 0x6F5FD0,
        PlaneKind::Carrier => 0xC9A35A,
        PlaneKind::Freighter => 0xA8B2C9,
        PlaneKind::Raider => 0xC4B173,
    })
}

pub(in super::super) fn plane(pen: Pen<'_>, kind: PlaneKind) {
    let draw = match kind {
        PlaneKind::Scout => scout,
        PlaneKind::Diver => diver,
        PlaneKind::Gunship => gunship,
        PlaneKind::Bomber => bomber,
        PlaneKind::Fortress => bosses::fortress,
        PlaneKind::Manta => bosses::manta,
        PlaneKind::Carrier => bosses::carrier,
        PlaneKind::Freighter => freighter,
        PlaneKind::Raider => raider,
    };
    draw(pen, color_of(kind));
}

/// A stubby little trainer.
fn scout(pen: Pen<'_>, color: Color32) {
    pen.wings(color, &[[0, -10], [10, -13], [10, -17], [0, -17]]);
    pen.wings(color, &[[0, 9], [18, 7], [21, 3], [19, -2], [0, -4]]);
    pen.stripes(BONE, &[[13, 7], [16, 7], [16, -2], [13, -2]]);
    pen.hull(color, &[[0, 17], [5, 15], [8, 6], [6, -4], [2, -18], [0, -19]]);
    pen.eyes(BONE, 4, 7, 0.85);
    pen.moved(0.0, 18.0).propeller(10.0);
}

/// A wasp.
fn diver(pen: Pen<'_>, color: Color32) {
    pen.moved(0.0, -16.0).flame(AMBER, 12.0);
    pen.wings(hex(0xCFD8EA), &[[3, 7], [17, -9], [17, -18], [3, -5]]);
    pen.hull(color, &[[0, 23], [7, 9], [8, -4], [4, -16], [0, -18]]);
    pen.patch(INK, &[[-8, -1], [8, -1], [7, -5], [-7, -5]]);
    pen.patch(INK, &[[-6, -9], [6, -9], [5, -12], [-5, -12]]);
    pen.eyes(BRICK, 4, 7, 0.85);
}

/// Two ducted rotors, and a cannon under its one eye.
fn gunship(pen: Pen<'_>, color: Color32) {
    pen.wings(IRON, &[[0, -17], [14, -21], [14, -26], [0, -24]]);
    pen.wings(IRON, &[[0, 6], [22, 5], [22, -5], [0, -8]]);
    for duct in pen.both(21, -1) {
        duct.disc(color, 13.0);
        duct.rotor(10.0);
    }
    pen.plate(IRON, &[[-3, 14], [3, 14], [3, 28], [-3, 28]]);
    pen.hull(color, &[[0, 22], [8, 19], [12, 6], [9, -10], [3, -24], [0, -25]]);
    let eye = pen.moved(0.0, 7.0);
    eye.light(AMBER.gamma_multiply(0.5), 14.0);
    eye.disc(AMBER, 6.5);
    eye.patch(INK, &[[0, -5], [2, 0], [0, 5], [-2, 0]]);
}

/// Four engines, and a grin.
fn bomber(pen: Pen<'_>, color: Color32) {
    pen.wings(color, &[[0, -20], [26, -26], [26, -34], [0, -32]]);
    pen.wings(BRICK, &[[24, -22], [28, -24], [28, -37], [24, -37]]);
    pen.wings(color, &[[0, 18], [56, 9], [61, 3], [58, -5], [0, -12]]);
    pen.stripes(BRICK, &[[48, 10], [54, 9], [54, -5], [48, -6]]);
    for engine in [pen.both(22, 10), pen.both(38, 7)].into_iter().flatten() {
        engine.engine();
    }
    pen.hull(color, &[[0, 38], [9, 34], [13, 20], [12, -8], [5, -35], [0, -37]]);
    pen.moved(0.0, -6.0).turret(6.0);
    pen.eyes(AMBER, 6, 16, 1.15);
    pen.moved(0.0, 28.0).teeth(2);
}

/// The classic plane: twin booms, and a shark's mouth.
fn raider(pen: Pen<'_>, color: Color32) {
    pen.plate(color, &[[-40, -39], [40, -39], [38, -49], [-38, -49]]);
    pen.wings(color, &[[0, 25], [39, 20], [44, 12], [41, 0], [0, -7]]);
    pen.stripes(BRICK, &[[35, 20], [39, 19], [39, 0], [35, 0]]);
    for boom in pen.both(26, 0) {
        boom.hull(color, &[[0, 42], [5, 40], [7, 22], [3, -50], [0, -52]]);
        boom.hull(BRICK, &[[0, 46], [5, 41], [6, 34], [0, 34]]);
        boom.patch(BRICK, &[[-3, -36], [3, -36], [2, -50], [-2, -50]]);
        boom.moved(0.0, 45.0).propeller(13.0);
    }
    pen.hull(color, &[[0, 51], [8, 46], [13, 30], [12, 0], [5, -22], [0, -25]]);
    pen.hull(hex(0x9CD3E8), &[[0, 12], [5, 8], [5, -4], [0, -10]]);
    pen.eyes(BONE, 6, 24, 1.15);
    pen.moved(0.0, 37.0).teeth(2);
}

/// A blimp with a crate on its back.
fn freighter(pen: Pen<'_>, color: Color32) {
    pen.moved(0.0, -42.0).propeller(9.0);
    pen.wings(BRICK, &[[4, -22], [20, -32], [20, -40], [4, -37]]);
    pen.hull(color, &[[0, 40], [11, 36], [19, 25], [22, 8], [21, -10], [14, -28], [4, -40], [0, -41]]);
    pen.patch(BRICK, &[[-19, 24], [19, 24], [20, 19], [-20, 19]]);
    pen.plate(hex(0x5BB983), &[[-11, -13], [11, -13], [11, 9], [-11, 9]]);
    pen.patch(BONE, &[[-2, -9], [2, -9], [2, 5], [-2, 5]]);
    pen.patch(BONE, &[[-7, -4], [7, -4], [7, 0], [-7, 0]]);
}

/// Parts that several planes have.
impl Pen<'_> {
    pub(super) fn engine(self) {
        self.hull(IRON, &[[0, 14], [4, 12], [5, 2], [3, -12], [0, -14]]);
        self.moved(0.0, 14.0).propeller(8.0);
    }

    /// Seen from above.
    pub(super) fn rotor(self, radius: f32) {
        self.dot(INK, radius);
        for blade in [0.0, 1.57].map(|angle| egui::Vec2::angled(angle + self.time * 0.45) * radius) {
            self.line(BONE.gamma_multiply(0.7), radius / 4.0, -blade, blade);
        }
        self.dot(IRON, radius / 4.0);
    }

    pub(super) fn turret(self, radius: f32) {
        let turret = self.zoomed(radius / 6.0);
        turret.wings(IRON, &[[1, 0], [4, 0], [4, 12], [1, 12]]);
        turret.disc(IRON, 6.0);
        turret.moved(-1.0, -1.0).dot(hex(0x77809F), 3.0);
    }

    /// A grin with so many teeth on each side.
    pub(super) fn teeth(self, count: i16) {
        let width = 4 * count;
        self.plate(hex(0x4A1016), &[[-width - 1, -3], [width + 1, -3], [width - 3, 5], [3 - width, 5]]);
        for x in (-width..width).step_by(4) {
            self.patch(BONE, &[[x, -3], [x + 4, -3], [x + 2, 3]]);
        }
    }
}
