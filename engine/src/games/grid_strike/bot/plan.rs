//! Where a bot wants to be: on a line with the most pressing planes, and out of the way of bullets.

use heroboard_shared::games::grid_strike::{
    Beams, COLUMNS, Cell, Craft, GridView, MOVE_TICKS, PLANE_ROWS, ROWS, SHIP_ROWS, Ship, Thing, ThingKind,
};
use heroboard_shared::shooter::TICKS_PER_SECOND;
use heroboard_shared::{Seat, Tick};

use super::Skill;

/// What a plane is worth to aim at, and how much more when it is about to break through.
const PLANE_WORTH: i32 = 100;
const URGENCY_WORTH: i32 = 400;
const URGENT_TICKS: Tick = 5 * TICKS_PER_SECOND;
const POWER_UP_WORTH: i32 = 450;

/// A number for each cell.
#[derive(Default)]
struct Chart<T>([[T; COLUMNS as usize]; ROWS as usize]);

impl<T> Chart<T> {
    /// `cell` is on the grid.
    fn on(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.y as usize][cell.x as usize]
    }
}

/// What a bot knows at the tick for which it chooses keys.
pub(super) struct Situation<'a> {
    pub(super) view: &'a GridView,
    pub(super) ship: &'a Ship,
    /// The ship as of the tick before.
    pub(super) craft: Craft,
    seat: Seat,
    noticed: u32,
    tick: Tick,
    /// Its shots that the view does not show yet.
    shots: Vec<(Beams, Tick)>,
}

impl<'a> Situation<'a> {
    pub(super) fn new(view: &'a GridView, seat: Seat, ship: &'a Ship, noticed: u32, tick: Tick) -> Self {
        Self { view, ship, craft: ship.craft, seat, noticed, tick, shots: Vec::new() }
    }

    pub(super) fn assume_shot(&mut self, beams: Beams, tick: Tick) {
        self.shots.push((beams, tick));
    }

    /// The cell to fly to until the next decision: the safest within reach, then the nearest to its goal.
    pub(super) fn choose(&self, skill: Skill, is_careful: bool) -> Cell {
        let (here, goal) = (self.craft.cell(), self.goal());
        let mut danger = if is_careful { self.danger() } else { Chart::default() };
        let within_reach = Cell::all(SHIP_ROWS).filter(|cell| here.distance(*cell) <= skill.reach);
        let best = within_reach.min_by_key(|&cell| {
            let hit_in = self.hits_on_the_way(cell, skill, &mut danger).trailing_zeros();
            (u64::BITS - hit_in, cell.distance(goal), cell.x.abs_diff(goal.x) + cell.y.abs_diff(goal.y))
        });
        best.unwrap_or(here)
    }

    pub(super) fn has_a_target(&self) -> bool {
        let beams = Beams { from: self.craft.cell(), fire: self.ship.fire };
        self.planes().any(|plane| plane.at <= self.tick && beams.cover(plane.origin()))
    }

    /// The cell that is worth most for the time that it takes to get there.
    fn goal(&self) -> Cell {
        let here = self.craft.cell();
        let mut worth = Chart::<i32>::default();
        for plane in self.planes() {
            let ticks_left = plane.breaks_at.unwrap_or(Tick::MAX).saturating_sub(self.tick);
            let urgency =
                URGENCY_WORTH * URGENT_TICKS.saturating_sub(ticks_left) as i32 / URGENT_TICKS as i32;
            for &slope in (Beams { from: here, fire: self.ship.fire }).slopes() {
                let line = (1..SHIP_ROWS).map(|rows| plane.origin().moved(-slope * rows, rows));
                for cell in line.filter(|cell| cell.is_within(SHIP_ROWS)) {
                    *worth.on(cell) += (PLANE_WORTH + urgency) / self.share(plane);
                }
            }
        }
        let mine = self
            .view
            .pickups
            .iter()
            .filter(|(id, thing)| **id <= self.noticed && thing.seat == Some(self.seat));
        for cell in mine.filter_map(|(_, thing)| thing.cell_at(self.tick + 2 * MOVE_TICKS)) {
            *worth.on(cell) += POWER_UP_WORTH;
        }
        let home = Cell::new(COLUMNS / 2, SHIP_ROWS - 3);
        let best = Cell::all(SHIP_ROWS).max_by_key(|&cell| {
            // Close under the planes there is no time to dodge.
            let exposure = 2 * (PLANE_ROWS + 3 - cell.y).max(0);
            let cost = 5 + i32::from(here.distance(cell)) + i32::from(exposure);
            (*worth.on(cell) * 16 / cost, -i32::from(cell.distance(home)))
        });
        best.unwrap_or(here)
    }

    /// What a plane's worth is divided by. Of two partners, the one on the left leaves the right half to the
    /// other, so that they do not chase the same planes.
    fn share(&self, plane: &Thing) -> i32 {
        let partner = self.view.flying(self.seat.other()).filter(|other| other.field == self.ship.field);
        let is_on_the_left = |other: &Ship| (self.craft.x, self.seat) < (other.craft.x, self.seat.other());
        if partner.is_some_and(|other| is_on_the_left(other) == (plane.x > COLUMNS / 2)) { 4 } else { 1 }
    }

    /// For each cell, a bit for each of the next 64 ticks on which something there would hurt.
    fn danger(&self) -> Chart<u64> {
        let mut danger = Chart::<u64>::default();
        let end = self.tick + u64::BITS;
        for thing in self.hazards() {
            let mut from = self.tick.max(thing.at).max(self.ship.safe_until);
            while let Some(cell) = thing.cell_at(from).filter(|_| from < end) {
                let until = from + thing.step_ticks - (from - thing.at) % thing.step_ticks;
                // One tick more, so as not to swap places with it.
                *danger.on(cell) |= self.ticks(from, until + 1);
                from = until;
            }
        }
        danger
    }

    /// The ticks on which it would be hit, flying to `to` and waiting there until it can next get away.
    fn hits_on_the_way(&self, to: Cell, skill: Skill, danger: &mut Chart<u64>) -> u64 {
        let (mut cell, mut since, mut hits) = (self.craft.cell(), self.tick, 0);
        let mut leaves = self.craft.move_at.max(self.tick);
        while cell != to {
            hits |= *danger.on(cell) & self.ticks(since, leaves);
            (cell, since, leaves) = (step_toward(cell, to), leaves, leaves + MOVE_TICKS);
        }
        hits | *danger.on(to) & self.ticks(since, (self.tick + skill.reaction_ticks).max(since) + MOVE_TICKS)
    }

    /// The bits for `from..until`.
    fn ticks(&self, from: Tick, until: Tick) -> u64 {
        let onward = |tick: Tick| u64::MAX.checked_shl(tick - self.tick).unwrap_or(0);
        onward(from) & !onward(until)
    }

    fn hazards(&self) -> impl Iterator<Item = &'a Thing> {
        let is_shot = |thing: &Thing| {
            self.shots.iter().any(|&(beams, tick)| thing.cell_at(tick).is_some_and(|cell| beams.cover(cell)))
        };
        let known = self.view.hazards(self.ship.field).filter(|(id, _)| *id <= self.noticed);
        known.map(|(_, thing)| thing).filter(move |thing| !is_shot(thing))
    }

    fn planes(&self) -> impl Iterator<Item = &'a Thing> {
        // They come first.
        self.hazards().take_while(|thing| thing.kind != ThingKind::Bullet)
    }
}

pub(super) fn step_toward(from: Cell, to: Cell) -> Cell {
    from.moved((to.x - from.x).signum(), (to.y - from.y).signum())
}
