//! Tells a tap from a hold, a drag and a pinch. Only a finger that is alone and keeps still makes a move.

use egui::{Pos2, TouchId, TouchPhase};

use super::gestures::{Gesture, Touch};
use super::viewport::BoardArea;

/// A finger that rests this long is a hold.
const HOLD_S: f64 = 0.35;
/// A finger that strays this many points is dragging the board.
const SLOP: f32 = 12.0;
/// A finger that lands this many points from the board was probably meant for it.
const NEAR_MISS: f32 = 14.0;
const MOST_FINGERS: usize = 10;

#[derive(Default)]
pub(super) struct Fingers {
    /// Also those beside the board: half of a pinch may land on a counter.
    down: Vec<Finger>,
    press: Option<Press>,
    /// The last touch was part of a pinch or just missed the board, so a button under it was not meant.
    pub(super) stray: bool,
}

struct Finger {
    id: TouchId,
    at: Pos2,
    moves_board: bool,
}

/// The only finger, for as long as it stays where it landed.
struct Press {
    at: Pos2,
    since: f64,
    touch: Touch,
}

impl Fingers {
    pub(super) fn any_down(&self) -> bool {
        !self.down.is_empty()
    }

    /// Where on screen a finger rests.
    pub(super) fn resting(&self) -> Option<(Pos2, Touch)> {
        self.press.as_ref().map(|press| (press.at, press.touch))
    }

    /// Seconds until a resting finger becomes a hold.
    pub(super) fn next_hold(&self, now: f64) -> Option<f32> {
        let press = self.press.as_ref().filter(|press| press.touch == Touch::Short)?;
        Some((press.since + HOLD_S - now) as f32)
    }

    /// The hold that has just begun, if one has.
    pub(super) fn hold(&mut self, area: &BoardArea, now: f64) -> Option<Gesture> {
        self.next_hold(now).filter(|seconds| *seconds <= 0.0)?;
        let press = self.press.as_mut()?;
        press.touch = Touch::Long;
        Some(Gesture::Hold(area.viewport.to_board(press.at)))
    }

    /// For fingers that were lifted while another screen was up.
    pub(super) fn forget(&mut self) {
        (self.down, self.press) = (Vec::new(), None);
    }

    pub(super) fn touch(
        &mut self,
        (id, phase, at): (TouchId, TouchPhase, Pos2),
        area: &mut BoardArea,
        now: f64,
    ) -> Option<Gesture> {
        match (phase, self.down.iter().position(|finger| finger.id == id)) {
            (TouchPhase::Start, None) if self.down.len() < MOST_FINGERS => self.land(id, at, area, now),
            (TouchPhase::Move, Some(index)) => self.drag(index, at, area),
            (TouchPhase::End | TouchPhase::Cancel, Some(index)) => {
                self.down.remove(index);
                let press = self.press.take().filter(|_| phase == TouchPhase::End)?;
                return Some(Gesture::Tap(area.viewport.to_board(press.at), press.touch));
            }
            _ => {}
        }
        None
    }

    fn land(&mut self, id: TouchId, at: Pos2, area: &BoardArea, now: f64) {
        let (alone, inside) = (self.down.is_empty(), area.room.contains(at));
        self.down.push(Finger { id, at, moves_board: inside });
        self.press = (alone && inside).then_some(Press { at, since: now, touch: Touch::Short });
        self.stray = !alone || area.viewport.shown_in(area.room).expand(NEAR_MISS).contains(at);
    }

    /// One finger pans, and two also zoom.
    fn drag(&mut self, index: usize, at: Pos2, area: &mut BoardArea) {
        let was_at = std::mem::replace(&mut self.down[index].at, at);
        self.press.take_if(|press| at.distance(press.at) > SLOP);
        if self.press.is_some() || !self.down.iter().any(|finger| finger.moves_board) {
            return;
        }
        if let [first, second] = &self.down[..] {
            let other = if index == 0 { second.at } else { first.at };
            let factor = at.distance(other).max(SLOP) / was_at.distance(other).max(SLOP);
            area.camera.zoom(&area.viewport, factor, at.lerp(other, 0.5));
        }
        area.camera.pan(&area.viewport, (at - was_at) / self.down.len() as f32);
    }
}
