//! What a shooter's painter is given for one frame.

use std::rc::Rc;

use heroboard_shared::shooter::Flight;
use heroboard_shared::{Seat, Tick};

use super::geometry::distance;
use super::history::Moment;

/// One of the player's own shots.
#[derive(Debug, Clone, PartialEq)]
pub struct Shot<Craft> {
    pub tick: Tick,
    /// As it was when it had fired.
    pub craft: Craft,
}

/// A ship as it is predicted.
#[derive(Clone)]
pub struct OwnShip<Craft> {
    pub seat: Seat,
    /// After the tick under way, which is the first whole one after the scene's `tick`. None unless it is in the air.
    pub craft: Option<Craft>,
    /// Those of the last second, oldest first. Those after the scene's `view_tick` are not in the view yet.
    pub shots: Vec<Shot<Craft>>,
    /// It has fired since the last frame.
    pub fired: bool,
    pub(super) centre: Option<[f32; 2]>,
}

/// What to draw in one frame.
pub struct Scene<V: Flight> {
    pub view: Rc<V>,
    /// What the last frame showed, if the view has changed since: compare the two to find what has happened.
    /// A jump in time gives none.
    pub previous: Option<Rc<V>>,
    /// The last tick that `view` knows of.
    pub view_tick: Tick,
    /// Where to draw trajectories. It is never before `view_tick`.
    pub tick: f64,
    /// Whose side it is seen from. None for a spectator, and for two who share the screen.
    pub seat: Option<Seat>,
    /// Those that are flown from this device.
    pub own_ships: Vec<OwnShip<V::Craft>>,
    /// Where the server had all the ships a moment ago.
    pub(super) past: Moment<V>,
}

impl<V: Flight> Scene<V> {
    /// None unless that seat is flown from this device.
    pub fn own(&self, seat: Seat) -> Option<&OwnShip<V::Craft>> {
        self.own_ships.iter().find(|ship| ship.seat == seat)
    }

    /// Takes in the ship of the second player at this device.
    pub(crate) fn share_with(&mut self, second: Self) {
        self.seat = None;
        self.own_ships.extend(second.own_ships);
    }

    /// Where to draw a ship's centre: an own one predicted, any other smoothed. None unless it is in the air.
    pub fn ship(&self, seat: Seat) -> Option<[f32; 2]> {
        self.own(seat).and_then(|ship| ship.centre).or_else(|| self.past.ship(&self.view, seat))
    }

    /// The scene of one part of the view, such as one field of a party. `of` finds that part in any view that has
    /// it, and `seat` is the player's own there, if they fly in it.
    pub(crate) fn part<W>(&self, seat: Option<Seat>, of: impl Fn(&V) -> Option<&W>) -> Option<Scene<W>>
    where
        W: Flight<Craft = V::Craft>,
    {
        let of = |view: &V| of(view).cloned().map(Rc::new);
        Some(Scene {
            view: of(&self.view)?,
            previous: self.previous.as_deref().and_then(of),
            view_tick: self.view_tick,
            tick: self.tick,
            seat,
            own_ships: self
                .own_ships
                .iter()
                .zip(seat)
                .map(|(it, seat)| OwnShip { seat, ..it.clone() })
                .collect(),
            past: self.past.part(of),
        })
    }

    /// After ticks stop, the last frames are still played out and the own ship may still slide into place.
    pub(crate) fn has_moved_since(&self, last: &Self) -> bool {
        let mut ways =
            last.own_ships.iter().zip(&self.own_ships).filter_map(|(old, new)| old.centre.zip(new.centre));
        let slides = ways.any(|(from, to)| distance(from, to) > 0.02);
        slides || last.tick != self.tick || last.past.tick != self.past.tick
    }
}
