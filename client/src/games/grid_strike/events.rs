//! What has happened between two views.

use heroboard_shared::games::grid_strike::{Beams, Cell, GridView, Thing, ThingKind, Things};
use heroboard_shared::{Seat, Tick};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum FieldEvent {
    Shot(Seat, Beams),
    PlaneDown(Thing),
    BulletDown(Thing),
    /// A raider was cancelled before it landed.
    Blocked(Thing),
    /// More raiders are on their way.
    Raiders,
    /// With the raiders that it has sent to the rival.
    Scored {
        points: u32,
        at: Cell,
        sent: usize,
    },
    Hit(Seat),
    Breakthrough(Seat),
    Out(Seat),
    PowerUp {
        seat: Seat,
        with_life: bool,
    },
    Stage,
    /// With its winner.
    RoundOver(Option<Seat>),
}

/// The events of one field. `after` is as of `tick`.
pub(super) fn between(before: &GridView, after: &GridView, tick: Tick, field: u8) -> Vec<FieldEvent> {
    if after.round != before.round {
        return Vec::new();
    }
    let mut events = Vec::new();
    let is_swept = after.next_round_at.is_some();
    let mut last_kill = None;
    for plane in only_in(&before.planes, &after.planes, field) {
        if plane.at <= tick {
            events.push(FieldEvent::PlaneDown(plane));
            last_kill = Some(plane.origin());
        } else if !is_swept {
            events.push(FieldEvent::Blocked(plane));
        }
    }
    let stopped =
        only_in(&before.bullets, &after.bullets, field).filter(|bullet| bullet.cell_at(tick).is_some());
    events.extend(stopped.map(FieldEvent::BulletDown));
    let new_raiders = |field| {
        only_in(&after.planes, &before.planes, field).filter(|plane| plane.kind == ThingKind::Raider).count()
    };
    if new_raiders(field) > 0 {
        events.push(FieldEvent::Raiders);
    }

    let ships = Seat::all(2).zip(before.ships.iter().zip(&after.ships));
    for (seat, (old, new)) in ships.filter(|(_, (_, ship))| ship.field == field) {
        if new.craft.fire_at != old.craft.fire_at {
            events.push(FieldEvent::Shot(seat, new.last_shot()));
        }
        // Partners share their score, so it is told once.
        if let Some(at) = last_kill.take().filter(|_| new.score > old.score) {
            events.push(FieldEvent::Scored {
                points: new.score - old.score,
                at,
                sent: new_raiders(field ^ 1),
            });
        }
        if new.fire > old.fire {
            events.push(FieldEvent::PowerUp { seat, with_life: new.lives > old.lives });
        }
        if new.breakthroughs > old.breakthroughs {
            events.push(FieldEvent::Breakthrough(seat));
        } else if new.safe_until > old.safe_until {
            events.push(FieldEvent::Hit(seat));
        }
        if new.lives == 0 && old.lives > 0 {
            events.push(FieldEvent::Out(seat));
        }
    }
    events.extend((after.stage > before.stage).then_some(FieldEvent::Stage));
    events
        .extend((is_swept && before.next_round_at.is_none()).then(|| FieldEvent::RoundOver(survivor(after))));
    events
}

/// Who has won a round that is over.
pub(super) fn survivor(view: &GridView) -> Option<Seat> {
    Seat::all(2).zip(&view.ships).find(|(_, ship)| ship.lives > 0).map(|(seat, _)| seat)
}

fn only_in<'a>(these: &'a Things, those: &'a Things, field: u8) -> impl Iterator<Item = Thing> + 'a {
    these
        .iter()
        .filter(move |(id, thing)| thing.field == field && !those.contains_key(id))
        .map(|(_, thing)| *thing)
}
