//! The drawings. Each is made about its centre, in the field's pixels, with its nose toward +y.

mod bosses;
mod parts;
mod planes;
mod ships;
mod tokens;

pub(super) use self::parts::hex;
pub(super) use self::planes::{color_of, plane};
pub(super) use self::ships::ship;
pub(super) use self::tokens::{DANGER, bomb, bullet, charge, pickup, shot};
pub(super) use crate::flight::Pen;
