//! Trajectories and hit boxes. Rules, bots and clients all find a thing's place here, in quarter pixels.

use serde::{Deserialize, Serialize};

use super::{HEIGHT, WIDTH};
use crate::diff::{BadFrame, Diff, put, take};
use crate::shooter::{TICKS_PER_FRAME, TICKS_PER_SECOND};
use crate::{Tick, diff_fields};

const FRAMES_PER_SECOND: i16 = (TICKS_PER_SECOND / TICKS_PER_FRAME) as i16;
const OTHER_TURN: u8 = u8::MAX;

/// A coordinate in quarter pixels, so that a frame of a ship's flight fits one byte. In JSON it is pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Px(i16);

impl Px {
    pub const PER_PIXEL: i32 = 4;

    pub fn new(quarters: i32) -> Self {
        Self(quarters.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    }

    pub fn quarters(self) -> i32 {
        self.0.into()
    }
}

impl From<f64> for Px {
    fn from(pixels: f64) -> Self {
        Self((pixels * f64::from(Self::PER_PIXEL)) as i16)
    }
}

impl From<Px> for f64 {
    fn from(Px(quarters): Px) -> Self {
        f64::from(quarters) / f64::from(Px::PER_PIXEL)
    }
}

impl Diff for Px {
    fn write_diff(&self, new: &Self, out: &mut Vec<u8>) {
        self.0.write_diff(&new.0, out);
    }

    fn apply_diff(&mut self, input: &mut &[u8]) -> Result<(), BadFrame> {
        self.0.apply_diff(input)
    }
}

/// A place on the field, in quarter pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn from_pixels(x: i32, y: i32) -> Self {
        Self { x: x * Px::PER_PIXEL, y: y * Px::PER_PIXEL }
    }

    pub fn pixels(self) -> [f32; 2] {
        [self.x, self.y].map(|part| part as f32 / Px::PER_PIXEL as f32)
    }
}

/// An upright rectangle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct HitBox {
    pub centre: Point,
    /// From the centre to a corner.
    pub half: Point,
}

impl HitBox {
    pub const FIELD: Self = Self::new(Point::from_pixels(WIDTH / 2, HEIGHT / 2), WIDTH, HEIGHT);

    /// `w` and `h` are pixels.
    pub const fn new(centre: Point, w: i32, h: i32) -> Self {
        Self { centre, half: Point { x: w * Px::PER_PIXEL / 2, y: h * Px::PER_PIXEL / 2 } }
    }

    /// Larger by `pixels` on every side.
    pub const fn grown(self, pixels: i32) -> Self {
        let by = pixels * Px::PER_PIXEL;
        Self { half: Point { x: self.half.x + by, y: self.half.y + by }, ..self }
    }

    /// Boxes that only share an edge do not overlap.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.centre.y - other.centre.y).abs() < self.half.y + other.half.y
            && (self.centre.x - other.centre.x).abs() < self.half.x + other.half.x
    }
}

/// A box of `w` × `h` pixels whose centre sets out from `x`, `y` on tick `at`. Until then it touches nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Body {
    pub w: u8,
    pub h: u8,
    pub at: Tick,
    pub x: Px,
    pub y: Px,
    /// Pixels a second.
    pub vx: i16,
    pub vy: i16,
    /// Pixels a second, each second.
    pub ax: i16,
    pub ay: i16,
    pub turns: Vec<Turn>,
}

diff_fields!(Body { at, x, y, vx, vy, w, h, ax, ay, turns });

/// A change of course, `after` ticks on the course before.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    pub after: u16,
    pub vx: i16,
    pub vy: i16,
    pub ax: i16,
    pub ay: i16,
}

/// A classic plane makes ten turns, which would be most of the stream. So each of its kind is one byte, its
/// pixels a frame, and any other follows [`OTHER_TURN`] in full.
impl Diff for Turn {
    fn write_diff(&self, new: &Self, out: &mut Vec<u8>) {
        match u8::try_from(new.vy / FRAMES_PER_SECOND) {
            Ok(fall) if fall != OTHER_TURN && *new == Self::falling(fall) => put(&fall, out),
            _ => put(&(OTHER_TURN, new), out),
        }
    }

    fn apply_diff(&mut self, input: &mut &[u8]) -> Result<(), BadFrame> {
        *self = match take(input)? {
            OTHER_TURN => take(input)?,
            fall => Self::falling(fall),
        };
        Ok(())
    }
}

impl Body {
    /// Standing still.
    pub fn new([w, h]: [u8; 2], at: Tick, from: Point) -> Self {
        Self { w, h, at, x: Px::new(from.x), y: Px::new(from.y), ..Self::default() }
    }

    /// Sets the velocity of the last course.
    pub fn moving(mut self, vx: i32, vy: i32) -> Self {
        let velocity = (vx as i16, vy as i16);
        match self.turns.last_mut() {
            Some(turn) => (turn.vx, turn.vy) = velocity,
            None => (self.vx, self.vy) = velocity,
        }
        self
    }

    /// Sets the acceleration of the last course.
    pub fn curving(mut self, ax: i32, ay: i32) -> Self {
        let acceleration = (ax as i16, ay as i16);
        match self.turns.last_mut() {
            Some(turn) => (turn.ax, turn.ay) = acceleration,
            None => (self.ax, self.ay) = acceleration,
        }
        self
    }

    /// Stops after `ticks` on the last course, and begins another.
    pub fn after(mut self, ticks: Tick) -> Self {
        self.turns.push(Turn { after: ticks as u16, ..Turn::default() });
        self
    }

    /// Before it sets out, this is where it will.
    #[inline]
    pub fn centre(&self, tick: Tick) -> Point {
        let mut place = Point { x: self.x.quarters(), y: self.y.quarters() };
        let mut course = Turn { after: 0, vx: self.vx, vy: self.vy, ax: self.ax, ay: self.ay };
        let mut ticks = tick.saturating_sub(self.at).min(u16::MAX.into()) as u16;
        for turn in &self.turns {
            if ticks <= turn.after {
                break;
            }
            place = course.leads_from(place, turn.after);
            (course, ticks) = (*turn, ticks - turn.after);
        }
        course.leads_from(place, ticks)
    }

    /// None until it sets out.
    #[inline]
    pub fn hit_box(&self, tick: Tick) -> Option<HitBox> {
        (tick >= self.at).then(|| HitBox::new(self.centre(tick), self.w.into(), self.h.into()))
    }

    #[inline]
    pub fn touches(&self, other: HitBox, tick: Tick) -> bool {
        self.hit_box(tick).is_some_and(|own| own.overlaps(other))
    }
}

impl Turn {
    fn falling(pixels_a_frame: u8) -> Self {
        let vy = i16::from(pixels_a_frame) * FRAMES_PER_SECOND;
        Self { after: TICKS_PER_SECOND as u16, vy, ..Self::default() }
    }

    #[inline]
    fn leads_from(self, from: Point, ticks: u16) -> Point {
        const SECOND: i64 = TICKS_PER_SECOND as i64;
        const DIVISOR: i64 = 2 * SECOND * SECOND / Px::PER_PIXEL as i64;
        // Far outside the field, and small enough that no sum of coordinates overflows.
        const FAR: i64 = 1 << 20;
        let ticks = i64::from(ticks);
        let along = |from: i32, speed: i16, acceleration: i16| {
            // Most things fly straight up or down, and each tick asks this of every one of them.
            if speed == 0 && acceleration == 0 {
                return from;
            }
            let way = (2 * SECOND * i64::from(speed) + i64::from(acceleration) * ticks) * ticks / DIVISOR;
            (i64::from(from) + way).clamp(-FAR, FAR) as i32
        };
        Point { x: along(from.x, self.vx, self.ax), y: along(from.y, self.vy, self.ay) }
    }
}
