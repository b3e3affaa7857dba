//! The players' ships: a swept-back interceptor for the first seat, and a forward-swept one for the second.

use heroboard_shared::Seat;

use super::parts::{BONE, IRON, hex};
use crate::flight::Pen;
use crate::theme;

/// `thrust` is 0 for a ship on a badge, and about 1 in flight.
pub(in super::super) fn ship(pen: Pen<'_>, seat: Seat, barrels: usize, thrust: f32) {
    let color = theme::seat_color(seat);
    for engine in pen.both(5, -20) {
        if thrust > 0.0 {
            engine.flame(color, 15.0 * thrust);
        }
        engine.plate(IRON, &[[-3, -1], [3, -1], [4, 10], [-4, 10]]);
    }
    for mount in [13, 19].into_iter().take(barrels - 1) {
        for gun in pen.both(mount, 20 - mount) {
            gun.plate(theme::GOLD, &[[-2, -10], [2, -10], [1, 7], [-1, 7]]);
        }
    }
    if seat == Seat(0) {
        pen.wings(BONE, &[[4, 10], [27, -11], [27, -17], [4, -12]]);
        pen.stripes(color, &[[15, -1], [23, -8], [23, -15], [15, -13]]);
        pen.wings(color, &[[25, -3], [28, -8], [28, -20], [25, -18]]);
        pen.wings(color, &[[4, -10], [14, -21], [13, -25], [4, -19]]);
    } else {
        pen.wings(BONE, &[[4, -1], [27, 5], [25, -4], [10, -16], [4, -16]]);
        pen.stripes(color, &[[15, 1], [23, 3], [22, -6], [15, -11]]);
        pen.wings(color, &[[25, -6], [28, -2], [28, 14], [25, 8]]);
        pen.wings(color, &[[3, 19], [12, 12], [12, 9], [3, 10]]);
    }
    pen.hull(BONE, &[[0, 28], [4, 19], [7, 2], [6, -14], [0, -19]]);
    pen.patch(color, &[[0, 27], [3, 20], [-3, 20]]);
    pen.hull(hex(0x24407A), &[[0, 17], [3, 13], [3, 7], [0, 5]]);
}
