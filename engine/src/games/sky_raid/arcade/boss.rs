//! The bosses: how they patrol, and which patterns each of them cycles through.

use heroboard_shared::Tick;
use heroboard_shared::games::sky_raid::{Body, Plane, PlaneKind, Point, WIDTH};

use super::Sortie;
use super::gunnery::{Battery, Pattern};
use crate::games::sky_raid::field::Field;
use crate::games::sky_raid::tuning::SECOND;
use crate::rng::Rng;

const ENTRY_TICKS: Tick = 2 * SECOND;
const SWING_TICKS: Tick = 4 * SECOND;

/// Each pattern is fired for a while, and followed by a lull in which to close in.
const PATTERN_TICKS: Tick = 5 * SECOND;
const LULL_TICKS: Tick = SECOND;

/// The boss of this stage, which enters, swings from side to side, and leaves when its time is up.
pub(super) fn sortie(field: &Field, at: Tick, rng: &mut Rng) -> Sortie {
    let tuning = &field.tuning.arcade;
    let airframe = tuning.bosses[usize::from(field.sky.stage - 1) % tuning.bosses.len()];
    let [sway, bob] = match airframe.kind {
        PlaneKind::Manta => [140, 70],
        PlaneKind::Carrier => [70, 10],
        _ => [100, 24],
    };
    let from = Point::from_pixels(WIDTH / 2, -i32::from(airframe.size[1]) / 2 - 30);
    let mut body = Body::new(airframe.size, at, from).moving(0, 220).curving(0, -110).after(ENTRY_TICKS);
    let mut side = if rng.chance(50) { 1 } else { -1 };
    for _ in 0..(tuning.boss_ticks - ENTRY_TICKS).div_ceil(SWING_TICKS) {
        body = body.moving(side * sway, bob).curving(-side * sway / 2, -bob / 2).after(SWING_TICKS);
        side = -side;
    }
    let battery = Battery::new(repertoire(airframe.kind)[0], at + ENTRY_TICKS);
    Sortie { airframe, body: body.curving(0, -160), battery: Some(battery) }
}

/// What a boss fires on `tick`: nothing in a lull.
pub(super) fn pattern(boss: &Plane, tick: Tick) -> Option<Pattern> {
    let ticks = tick.checked_sub(boss.body.at + ENTRY_TICKS)?;
    let (turn, within) = (ticks / PATTERN_TICKS, ticks % PATTERN_TICKS);
    let patterns = repertoire(boss.kind);
    // Wounded, it leaves out half of each lull.
    let lull = if boss.hp < boss.max_hp / 2 { LULL_TICKS / 2 } else { LULL_TICKS };
    (within < PATTERN_TICKS - lull).then(|| patterns[turn as usize % patterns.len()])
}

fn repertoire(kind: PlaneKind) -> [Pattern; 4] {
    use Pattern::*;
    match kind {
        PlaneKind::Manta => [Spiral, Scissors, Lances, Bloom],
        PlaneKind::Carrier => [Fountain, Hangar, Curtain, Spiral],
        _ => [Fans, Rings, Lances, Curtain],
    }
}
