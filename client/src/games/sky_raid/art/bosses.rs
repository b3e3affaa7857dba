//! The three bosses. Their wing guns are 72 pixels out, where their fire comes from.

use egui::{Color32, vec2};

use super::parts::{AMBER, BONE, INK, IRON, hex};
use crate::flight::Pen;

const STEEL: Color32 = hex(0x7C869F);

/// A flying castle with an iron jaw.
pub(super) fn fortress(pen: Pen<'_>, color: Color32) {
    pen.wings(color, &[[0, -30], [52, -38], [52, -52], [0, -50]]);
    pen.wings(STEEL, &[[46, -30], [54, -34], [54, -58], [46, -58]]);
    for engine in [pen.both(40, 26), pen.both(58, 23), pen.both(88, 17)].into_iter().flatten() {
        engine.zoomed(1.35).engine();
    }
    pen.wings(color, &[[0, 32], [98, 20], [108, 8], [104, -16], [60, -28], [0, -32]]);
    pen.wings(STEEL, &[[26, 20], [90, 13], [90, -11], [26, -21]]);
    pen.stripes(AMBER, &[[95, 19], [100, 16], [100, -16], [95, -17]]);
    for x in [36, 46, 56] {
        pen.stripes(IRON, &[[x, 10], [x + 4, 10], [x + 4, -11], [x, -11]]);
    }
    pen.both(72, 0).into_iter().for_each(|gun| gun.turret(10.0));
    pen.hull(color, &[[0, 54], [18, 50], [28, 32], [28, -18], [14, -54], [0, -58]]);
    pen.hull(STEEL, &[[0, 55], [18, 51], [26, 34], [0, 31]]);
    pen.hull(IRON, &[[0, -16], [12, -20], [8, -48], [0, -50]]);
    pen.moved(0.0, -3.0).turret(11.0);
    pen.eyes(AMBER, 15, 21, 2.1);
    pen.moved(0.0, 41.0).zoomed(1.4).teeth(3);
}

/// A ray that beats its wings.
pub(super) fn manta(pen: Pen<'_>, color: Color32) {
    let (glow, beat) = (hex(0x8CFFD2), (pen.time * 0.07).sin());
    for link in (0..6u8).rev().map(f32::from) {
        let sway = (pen.time * 0.07 - link * 0.7).sin() * link * 2.0;
        pen.moved(sway, -40.0 - 9.0 * link).disc(color, 8.0 - link);
    }
    for wing in pen.both(60, 0) {
        let tip = wing.heading(wing.along + wing.across * 0.13 * beat);
        let tip = if tip.across.dot(wing.across) < 0.0 { tip.mirrored() } else { tip };
        tip.plate(IRON, &[[-8, 26], [30, 12], [50, -28], [-8, -22]]);
        tip.patch(glow, &[[22, 11], [28, 9], [44, -22], [38, -17]]);
    }
    pen.wings(color, &[[0, 42], [44, 36], [82, 14], [80, -20], [30, -40], [0, -42]]);
    for (x, reach) in [(32, 26), (44, 22), (56, 16)] {
        let gill = glow.gamma_multiply(0.65 + 0.3 * beat);
        pen.both(x, 0)
            .into_iter()
            .for_each(|side| side.line(gill, 2.5, vec2(0.0, reach as f32), vec2(3.0, -20.0)));
    }
    pen.both(72, 0).into_iter().for_each(|gun| gun.turret(8.0));
    pen.wings(BONE, &[[14, 36], [26, 32], [24, 50], [15, 61]]);
    pen.hull(color.lerp_to_gamma(BONE, 0.2), &[[0, 46], [18, 42], [26, 18], [22, -20], [8, -46], [0, -48]]);
    pen.light(glow.gamma_multiply(0.6), 30.0);
    pen.moved(0.0, -3.0).disc(IRON, 13.0);
    pen.moved(0.0, -3.0).dot(glow, 8.0 + beat);
    pen.eyes(glow, 13, 27, 2.0);
}

/// A brass airship with a flight deck on either side, and a skull for a bow.
pub(super) fn carrier(pen: Pen<'_>, color: Color32) {
    pen.wings(IRON, &[[0, 20], [104, 12], [104, -12], [0, -24]]);
    for duct in [pen.both(102, -28), pen.both(102, 24)].into_iter().flatten() {
        duct.disc(color, 17.0);
        duct.rotor(13.5);
    }
    for deck in pen.both(72, 0) {
        deck.hull(color, &[[0, 54], [16, 52], [22, 40], [22, -42], [15, -54], [0, -55]]);
        deck.plate(IRON, &[[-14, 51], [14, 51], [14, -44], [-14, -44]]);
        for mark in 0..6 {
            let is_lit = (pen.time / 6.0) as i16 % 6 == mark;
            let paint = if is_lit { AMBER } else { BONE.gamma_multiply(0.4) };
            deck.moved(0.0, f32::from(mark * 15 - 38)).stripes(paint, &[[0, 3], [8, -2], [8, 1], [0, 6]]);
        }
    }
    pen.wings(hex(0xC2452F), &[[8, -36], [40, -50], [40, -62], [8, -58]]);
    pen.hull(color, &[[0, 60], [20, 55], [36, 38], [42, 8], [38, -26], [20, -54], [0, -62]]);
    for (y, width) in [(-34, 32), (-18, 39), (-2, 41)] {
        pen.patch(INK.gamma_multiply(0.3), &[[-width, y], [width, y], [width, y + 2], [-width, y + 2]]);
    }
    pen.moved(0.0, -12.0).turret(12.0);
    pen.hull(BONE, &[[0, 57], [15, 54], [26, 36], [25, 20], [14, 12], [0, 11]]);
    pen.eyes(INK, 12, 27, 2.6);
    pen.both(12, 30).into_iter().for_each(|pupil| pupil.dot(AMBER, 3.0));
    pen.moved(0.0, 47.0).teeth(3);
}
