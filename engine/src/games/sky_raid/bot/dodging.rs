//! Weighs every key press against what is coming in the next two thirds of a second.

use heroboard_shared::Tick;
use heroboard_shared::games::sky_raid::{HitBox, Point, Px, Ship, Sky};
use heroboard_shared::shooter::{Controls, TICKS_PER_FRAME};

use super::Sight;

/// How many frames it looks ahead.
const HORIZON: i32 = 13;
/// For how many frames a key may be pressed.
const PRESSES: [i32; 5] = [1, 2, 4, 7, 11];
const DIRECTIONS: [[i32; 2]; 8] = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];
/// The room that it likes to leave, in pixels.
const COMFORT: i32 = 12;
/// A hit within this many frames, whatever it does, calls for a bomb.
const TRAPPED: i32 = 6;

/// For each danger within reach, on each frame ahead, where the ship's centre must not be.
#[derive(Default)]
pub(super) struct Dangers(Vec<(i32, HitBox)>);

pub(super) struct Way {
    pub(super) keys: Controls,
    pub(super) ticks: Tick,
    pub(super) is_trapped: bool,
}

impl Dangers {
    pub(super) fn in_sight(sight: &Sight<'_>) -> Self {
        let Sight { sky, seat, craft, now, .. } = *sight;
        let safe_until = sky.ships[seat.index()].safe_until;
        let tick_of = |frame: i32| now + frame as Tick * TICKS_PER_FRAME;
        let frame_way = Sky::stride(Controls::new(Controls::FULL, 0, false)).x * TICKS_PER_FRAME as i32;
        let reach =
            |frame: i32| HitBox::new(craft.centre, 0, 0).grown(frame * frame_way / Px::PER_PIXEL + COMFORT);
        let mut dangers = Vec::new();
        for body in sky.dangers(seat).filter(|body| sight.notices(body)) {
            let swept = |from: Point, to: Point| sweep(from, to, body.w.into(), body.h.into());
            let mut from = body.centre(now);
            if !swept(from, body.centre(tick_of(HORIZON))).overlaps(reach(HORIZON)) {
                continue;
            }
            for frame in 1..=HORIZON {
                let to = body.centre(tick_of(frame));
                if tick_of(frame) >= safe_until && swept(from, to).overlaps(reach(frame)) {
                    dangers.push((frame, swept(from, to)));
                }
                from = to;
            }
        }
        Self(dangers)
    }

    /// The press that is safest, and among safe ones ends nearest to `goal`.
    pub(super) fn best_way(&self, sight: &Sight<'_>, goal: Point) -> Way {
        let [least, most] = sight.sky.bounds(sight.seat, sight.now);
        let presses = DIRECTIONS.iter().flat_map(|direction| PRESSES.map(|frames| (*direction, frames)));
        let mut best = (i32::MAX, Way { keys: Controls::default(), ticks: 0, is_trapped: false });
        for ([dx, dy], frames) in std::iter::once(([0, 0], 0)).chain(presses) {
            let keys = Controls::new(dx * Controls::FULL, dy * Controls::FULL, false);
            let (from, stride) = (sight.craft.centre, Sky::stride(keys));
            let place = |frame: i32| {
                let ticks = frame.min(frames) * TICKS_PER_FRAME as i32;
                let x = (from.x + stride.x * ticks).min(most.x).max(least.x);
                Point { x, y: (from.y + stride.y * ticks).min(most.y).max(least.y) }
            };
            let end = place(frames);
            let detour = (2 * (end.x - goal.x).abs() + (end.y - goal.y).abs()) / Px::PER_PIXEL + frames;
            if detour >= best.0 {
                continue;
            }
            let (risk, is_trapped) = self.risk(place);
            if detour + risk < best.0 {
                best = (detour + risk, Way { keys, ticks: frames as Tick * TICKS_PER_FRAME, is_trapped });
            }
        }
        best.1
    }

    /// In pixels of detour that it is worth; and whether a hit comes soon.
    fn risk(&self, place: impl Fn(i32) -> Point) -> (i32, bool) {
        let places: [Point; HORIZON as usize + 1] = std::array::from_fn(|frame| place(frame as i32));
        let (mut risk, mut is_trapped) = (0, false);
        for &(frame, danger) in &self.0 {
            let (ship, urgency) = (HitBox::new(places[frame as usize], 0, 0), 2 * HORIZON - frame);
            if danger.overlaps(ship) {
                risk += 200 * urgency;
                is_trapped |= frame <= TRAPPED;
            } else if danger.grown(COMFORT).overlaps(ship) {
                risk += 4 * urgency;
            }
        }
        (risk, is_trapped)
    }
}

/// The centres at which a ship would be touched by a box on its way between two places.
fn sweep(from: Point, to: Point, w: i32, h: i32) -> HitBox {
    let centre = Point { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    let HitBox { half, .. } = HitBox::new(centre, w + Ship::CORE, h + Ship::CORE);
    let half = Point { x: half.x + (from.x - to.x).abs() / 2, y: half.y + (from.y - to.y).abs() / 2 };
    HitBox { centre, half }
}
