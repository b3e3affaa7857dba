//! The numbers of each rules version. Lengths are pixels, and speeds are pixels a second.

use heroboard_shared::Tick;
use heroboard_shared::games::sky_raid::{BulletKind, Gun, PlaneKind, ShotKind};
use heroboard_shared::shooter::TICKS_PER_SECOND;

pub(super) const SECOND: Tick = TICKS_PER_SECOND;

#[derive(Debug, PartialEq)]
pub(super) struct Tuning {
    pub(super) lives: u8,
    pub(super) start_y: i32,
    /// After a hit or a bomb.
    pub(super) safe_ticks: Tick,
    pub(super) most_bombs: u8,
    pub(super) bomb_damage: u16,
    /// Of a single, a double and a triple shot.
    pub(super) shot_damage: [u16; 3],
    pub(super) pickup_size: u8,
    /// How far beyond its hit box a ship takes pick-ups, and grazes bullets.
    pub(super) reach: i32,
    pub(super) classic: ClassicTuning,
    pub(super) arcade: ArcadeTuning,
    pub(super) duel: DuelTuning,
}

#[derive(Debug, PartialEq)]
pub(super) struct ClassicTuning {
    pub(super) guns: [Gun; 1],
    pub(super) raider: Airframe,
    pub(super) wave_ticks: Tick,
    pub(super) first_wave: u32,
    /// Waves grow by one plane this often.
    pub(super) growth_ticks: Tick,
    /// The rightmost place for a plane's left edge.
    pub(super) last_left: i32,
    /// A plane falls at up to `fall_steps` times `fall_step`.
    pub(super) fall_steps: i32,
    pub(super) fall_step: i32,
    pub(super) slips_per_life: u8,
    /// Beyond `bounty_from`, a plane's points fall by a step for each `bounty_pixels`, down to one step.
    pub(super) bounty_from: u32,
    pub(super) bounty_pixels: u32,
    pub(super) bounty_step: u32,
}

#[derive(Debug, PartialEq)]
pub(super) struct ArcadeTuning {
    pub(super) guns: [Gun; 3],
    pub(super) bombs: u8,
    pub(super) scout: Airframe,
    pub(super) diver: Airframe,
    pub(super) gunship: Airframe,
    pub(super) bomber: Airframe,
    /// In the order in which they come.
    pub(super) bosses: [Airframe; 3],
    pub(super) orb: Ammunition,
    pub(super) needle: Ammunition,
    pub(super) shell: Ammunition,
    /// How long a stage's waves last, and how long its boss stays.
    pub(super) waves_ticks: Tick,
    pub(super) boss_ticks: Tick,
    /// Pressure starts at 100 per cent, and rises by one this often.
    pub(super) pressure_ticks: Tick,
    /// Per cent of the hit points of all but the smallest planes, while two ships fly.
    pub(super) coop_hp: u32,
    pub(super) chain_ticks: Tick,
    pub(super) links_per_multiplier: u16,
    pub(super) top_multiplier: u8,
    /// A kill from this near counts twice.
    pub(super) point_blank: u32,
    pub(super) graze_points: u32,
    pub(super) star_points: u32,
    pub(super) formation_points: u32,
    /// For each second that a boss would have stayed.
    pub(super) haste_points: u32,
    /// Every so many formations that are wiped out drop supplies, and the others a star.
    pub(super) formations_per_supply: u32,
}

#[derive(Debug, PartialEq)]
pub(super) struct DuelTuning {
    pub(super) guns: [Gun; 3],
    pub(super) freighter: Airframe,
    pub(super) freighter_ticks: Tick,
    pub(super) band: u16,
    /// Before a round, and after it.
    pub(super) ready_ticks: Tick,
    pub(super) rest_ticks: Tick,
    /// From the start of a round.
    pub(super) walls_ticks: Tick,
    pub(super) closed_ticks: Tick,
    pub(super) round_ticks: Tick,
    pub(super) gap: u16,
    pub(super) wins_needed: u8,
    pub(super) most_rounds: u8,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Airframe {
    pub(super) kind: PlaneKind,
    pub(super) size: [u8; 2],
    pub(super) hp: u16,
    pub(super) points: u32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Ammunition {
    pub(super) kind: BulletKind,
    pub(super) size: u8,
    pub(super) speed: i32,
}

impl Tuning {
    /// A setup has checked that the version exists.
    pub(super) fn of(rules_version: u32) -> &'static Self {
        VERSIONS[rules_version as usize - 1]
    }
}

const VERSIONS: [&Tuning; 1] = [&V1];

const V1: Tuning = Tuning {
    lives: 3,
    start_y: 700,
    safe_ticks: 2 * SECOND,
    most_bombs: 4,
    bomb_damage: 50,
    shot_damage: [2, 3, 4],
    pickup_size: 32,
    reach: 20,
    classic: ClassicTuning {
        guns: [gun(8, 20, 200, 12)],
        raider: airframe(PlaneKind::Raider, [80, 100], 1, 100),
        wave_ticks: 3 * SECOND,
        first_wave: 2,
        growth_ticks: 9 * SECOND,
        last_left: 411,
        fall_steps: 9,
        fall_step: 20,
        slips_per_life: 10,
        bounty_from: 150,
        bounty_pixels: 50,
        bounty_step: 10,
    },
    arcade: ArcadeTuning {
        guns: barrels(gun(12, 28, 900, 8), [28, 44]),
        bombs: 2,
        scout: airframe(PlaneKind::Scout, [34, 30], 2, 100),
        diver: airframe(PlaneKind::Diver, [28, 34], 4, 150),
        gunship: airframe(PlaneKind::Gunship, [58, 46], 14, 400),
        bomber: airframe(PlaneKind::Bomber, [112, 64], 64, 1500),
        bosses: [
            airframe(PlaneKind::Fortress, [200, 92], 440, 10_000),
            airframe(PlaneKind::Manta, [190, 84], 470, 15_000),
            airframe(PlaneKind::Carrier, [220, 100], 500, 20_000),
        ],
        orb: Ammunition { kind: BulletKind::Orb, size: 8, speed: 150 },
        needle: Ammunition { kind: BulletKind::Needle, size: 6, speed: 240 },
        shell: Ammunition { kind: BulletKind::Shell, size: 18, speed: 115 },
        waves_ticks: 60 * SECOND,
        boss_ticks: 40 * SECOND,
        pressure_ticks: 150,
        coop_hp: 170,
        chain_ticks: 2 * SECOND,
        links_per_multiplier: 12,
        top_multiplier: 8,
        point_blank: 130,
        graze_points: 20,
        star_points: 250,
        formation_points: 500,
        haste_points: 200,
        formations_per_supply: 3,
    },
    duel: DuelTuning {
        guns: barrels(Gun { heat_ticks: 26, jam_ticks: 110, ..gun(24, 24, 420, 9) }, [40, 56]),
        freighter: airframe(PlaneKind::Freighter, [76, 44], 6, 0),
        freighter_ticks: 6 * SECOND,
        band: 272,
        ready_ticks: SECOND,
        rest_ticks: 2 * SECOND,
        walls_ticks: 45 * SECOND,
        closed_ticks: 60 * SECOND,
        round_ticks: 80 * SECOND,
        gap: 96,
        wins_needed: 2,
        most_rounds: 5,
    },
};

const fn airframe(kind: PlaneKind, size: [u8; 2], hp: u16, points: u32) -> Airframe {
    Airframe { kind, size, hp, points }
}

const fn gun(w: u8, h: u8, speed: u16, reload_ticks: u8) -> Gun {
    Gun { kind: ShotKind::Single, w, h, speed, reload_ticks, heat_ticks: 0, jam_ticks: 0 }
}

/// The gun with one barrel, and with two and three, whose shots have these widths.
const fn barrels(single: Gun, [double, triple]: [u8; 2]) -> [Gun; 3] {
    [
        single,
        Gun { kind: ShotKind::Double, w: double, ..single },
        Gun { kind: ShotKind::Triple, w: triple, ..single },
    ]
}
