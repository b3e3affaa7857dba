//! What has happened between two views.

use heroboard_shared::games::grid_strike::{Beams, Cell, GridView, Kind, Thing, Things};
use heroboard_shared::{Seat, Tick};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum News {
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

/// The news of one field. `after` is as of `tick`.
pub(super) fn between(before: &GridView, after: &GridView, tick: Tick, field: u8) -> Vec<News> {
    if after.round != before.round {
        return Vec::new();
    }
    let mut news = Vec::new();
    let is_swept = after.next_round_at.is_some();
    let mut last_kill = None;
    for plane in only_in(&before.planes, &after.planes, field) {
        if plane.at <= tick {
            news.push(News::PlaneDown(plane));
            last_kill = Some(plane.origin());
        } else if !is_swept {
            news.push(News::Blocked(plane));
        }
    }
    let stopped =
        only_in(&before.bullets, &after.bullets, field).filter(|bullet| bullet.cell_at(tick).is_some());
    news.extend(stopped.map(News::BulletDown));
    let new_raiders = |field| {
        only_in(&after.planes, &before.planes, field).filter(|plane| plane.kind == Kind::Raider).count()
    };
    if new_raiders(field) > 0 {
        news.push(News::Raiders);
    }

    let ships = Seat::all(2).zip(before.ships.iter().zip(&after.ships));
    for (seat, (old, new)) in ships.filter(|(_, (_, ship))| ship.field == field) {
        if new.craft.fire_at != old.craft.fire_at {
            news.push(News::Shot(seat, new.last_shot()));
        }
        // Partners share their score, so it is told once.
        if let Some(at) = last_kill.take().filter(|_| new.score > old.score) {
            news.push(News::Scored { points: new.score - old.score, at, sent: new_raiders(field ^ 1) });
        }
        if new.fire > old.fire {
            news.push(News::PowerUp { seat, with_life: new.lives > old.lives });
        }
        if new.breakthroughs > old.breakthroughs {
            news.push(News::Breakthrough(seat));
        } else if new.safe_until > old.safe_until {
            news.push(News::Hit(seat));
        }
        if new.lives == 0 && old.lives > 0 {
            news.push(News::Out(seat));
        }
    }
    news.extend((after.stage > before.stage).then_some(News::Stage));
    news.extend((is_swept && before.next_round_at.is_none()).then(|| News::RoundOver(survivor(after))));
    news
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
